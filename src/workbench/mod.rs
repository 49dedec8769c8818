//! `gabarito open`: a page on this machine that checks solutions.

mod advice;
mod api;
mod browser;
mod folder;
mod job;
mod memory;
mod problems;
mod result;
mod server;
mod trash;

pub use server::serve;
