//! A problem in the form that another judge reads.

mod boca;
mod icpc;
mod latex;
mod students;
mod suite;
mod vpl;

pub use boca::boca;
pub use icpc::icpc_legacy;
pub use students::{list_kit, students_kit};
pub use suite::Exported;
pub use vpl::vpl_cases;
