//! A problem in the form that another judge reads.

mod boca;
mod icpc;
mod latex;
mod suite;
mod vpl;

pub use boca::boca;
pub use icpc::icpc_legacy;
pub use suite::Exported;
pub use vpl::vpl_cases;
