//! `gabarito open`: a page on this machine that checks solutions.

mod api;
mod browser;
mod folder;
mod job;
mod server;

pub use server::serve;
