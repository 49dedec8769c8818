//! The landing queue: planes wait in four queues, which take turns.
//!
//! ```
//! use gabarito_solve::aeroporto::{self, Options};
//! use gabarito_solve::text::Text;
//!
//! let text = Text::read("N\nB1\nB2\nO\nB007\n0\n".as_bytes(), None)?;
//! let (input, _warnings) = aeroporto::read(&text)?;
//! let mut options = Options::default();
//! options.priority = "OLSN".parse()?;
//! assert!(aeroporto::solve(&input, &options).planes().eq(["B007", "B1", "B2"]));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod landing;
mod queue;
mod read;

pub use landing::{Answer, Direction, Input, InvalidPriority, Options, Priority, solve, write};
pub use read::read;
