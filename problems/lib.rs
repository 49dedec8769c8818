//! Internal to gabarito, with no stable API: the packages of the built-in exercises, embedded.

use include_dir::{Dir, include_dir};

/// The package of aeroporto.
pub static AEROPORTO: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/aeroporto");
/// The package of baralho.
pub static BARALHO: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/baralho");
/// The package of camisetas.
pub static CAMISETAS: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/camisetas");
