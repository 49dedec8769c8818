//! Formats that keep all their tests in one file.

mod classroom;
mod shared;
mod tko;
mod tst;

pub use classroom::CLASSROOM_FILES;

use super::contents::Package;
use super::error::PackageError;
use super::supplies::Arguments;

pub(super) fn load(package: &mut Package, arguments: &mut Arguments) -> Result<(), PackageError> {
    tko::load(package)?;
    tst::load(package)?;
    classroom::load(package, arguments)
}

/// The text of one of these files with only the tests that students may see. `None` if its format cannot be so cut.
pub fn without_hidden_tests(package: &Package, file: &str) -> Option<String> {
    let own = package.problem.tests.iter().filter(|test| !test.is_hidden && test.files.iter().any(|path| path == file));
    let names: Vec<&str> = own.map(|test| test.name.as_str()).collect();
    let text = package.text(file).ok()??;
    match file {
        tko::FILE => tko::keeping(&text, &names),
        tst::FILE => tst::keeping(&text, &names),
        _ => None,
    }
}
