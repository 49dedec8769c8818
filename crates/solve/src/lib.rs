#![doc = include_str!("../README.md")]
#![forbid(unsafe_code)]

pub mod aeroporto;
pub mod baralho;
pub mod camisetas;
pub mod round_robin;
pub mod shellsort;
pub mod spelling;
pub mod text;

mod diagnostic;
mod frame;
mod output;
mod parallel;
mod pile;

pub use diagnostic::{ErrorKind, Place, ReadError, Warning};
