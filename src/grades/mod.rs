//! What the teacher gets: a spreadsheet, a page, and a file for each student.

mod feedback;
mod feedback_page;
mod folder;
mod list;
mod overview;
mod owners;
mod row;
mod spreadsheet;
mod worksheet;
mod write;

pub use folder::{FEEDBACK, Folder, OVERVIEW, SPREADSHEET, SUGGESTED};
pub use list::ListResults;
pub use overview::describe;
pub use worksheet::Worksheet;
pub use write::write;
