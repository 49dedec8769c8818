//! The real binary, end to end.

mod basics;
mod check;
mod explain;
mod export;
mod grade;
mod manual;
mod problems;
mod sandbox;
mod solve;
mod submissions;
mod support;
