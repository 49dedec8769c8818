//! The real binary, end to end.

mod basics;
mod check;
mod comparisons;
mod diagnosis;
mod explain;
mod export;
mod grade;
mod library;
mod machine;
mod manual;
mod packages;
mod problems;
mod rosters;
mod sandbox;
mod saved_tests;
mod solve;
mod statements;
mod submissions;
mod support;
mod toolchains;
mod trace;
mod warm;
mod workbench;
