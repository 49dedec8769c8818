//! What diagnosis can do in each language. In any other it has only the output and the stack trace.

use gabarito_runner::languages::{C, CPP, JAVA, JAVASCRIPT, PYPY, PYTHON};
use gabarito_runner::{Language, SourceFile, Sources};

use crate::analysers::slips::{self, Slip};
use crate::case::Case;
use crate::probe::{self, Sites};

pub(crate) struct Support {
    pub recording_copy: for<'a> fn(&Sources, &'a [SourceFile], &mut Sites<'a>) -> Sources,
    pub slips: for<'a> fn(&Case<'a>) -> Vec<Slip<'a>>,
    /// Whether it is C or C++, where memory can be unset or overrun, and small changes are cheap to try.
    pub is_native: bool,
}

const NATIVE: Support = Support { recording_copy: probe::c::copy, slips: slips::c::find, is_native: true };

const ANY_PYTHON: Support =
    Support { recording_copy: probe::python::copy, slips: slips::python::find, is_native: false };

static SUPPORTED: [(&Language, Support); 6] = [
    (&C, NATIVE),
    (&CPP, NATIVE),
    (&PYTHON, ANY_PYTHON),
    (&PYPY, ANY_PYTHON),
    (&JAVA, Support { recording_copy: probe::java::copy, slips: slips::java::find, is_native: false }),
    (
        &JAVASCRIPT,
        Support { recording_copy: probe::javascript::copy, slips: slips::javascript::find, is_native: false },
    ),
];

pub(crate) fn support(language: &Language) -> Option<&'static Support> {
    SUPPORTED.iter().find(|(known, _)| *known == language).map(|(_, support)| support)
}
