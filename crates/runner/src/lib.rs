//! Internal to gabarito, with no stable API. All OS-specific code and all `unsafe` live here.

mod allocator;
mod stdout;

pub use allocator::HugePageAllocator;
pub use stdout::unbuffered_stdout;
