//! The T-shirt lists: each class ordered by colour, size and name, with ShellSort.
//!
//! ```
//! use gabarito_solve::camisetas::{self, Names, Options};
//! use gabarito_solve::text::Text;
//!
//! let text = Text::read("2\nZeca\nbranco P\nÁlvaro\nbranco P\n0\n".as_bytes(), None)?;
//! let (input, _warnings) = camisetas::read(&text)?;
//! let mut options = Options::default();
//! options.names = Names::Alphabetical;
//!
//! let mut output = Vec::new();
//! camisetas::write(&camisetas::solve(&input, &options), &mut output)?;
//! assert_eq!(output, "branco P Álvaro\nbranco P Zeca\n".as_bytes());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod lists;
mod names;
mod numbers;
mod order;
mod read;
mod shirt;

pub use lists::{Answer, BlankLine, Input, Options, solve, write};
pub use names::Names;
pub use read::read;
pub use shirt::{Colour, Shirt, Size};
