//! What the teacher gets: a spreadsheet, a page, and a file for each student.

mod feedback;
mod folder;
mod row;
mod spreadsheet;
mod without_receipts;
mod write;

pub use folder::{FEEDBACK, Folder, OVERVIEW, SPREADSHEET};
pub use write::write;
