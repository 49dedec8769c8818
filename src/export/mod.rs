//! A problem in the form that another judge reads.

mod icpc;
mod latex;
mod suite;
mod vpl;

pub use icpc::icpc_legacy;
pub use suite::Exported;
pub use vpl::vpl_cases;
