//! Telling what only clang refuses from what a judge's GCC would refuse too.
//!
//! On macOS `gcc` and `g++` are clang. The patterns here are in clang's words, so none matches what GCC says.

use std::sync::LazyLock;

use regex::Regex;

use crate::language::Refusal;
use crate::regex;

pub(super) const C_TOOLS: &[&str] = &["gcc", "clang", "cc"];
pub(super) const CPP_TOOLS: &[&str] = &["g++", "clang++", "c++"];

/// How much GCC lets pass, given the course's flags. Each level lets pass all that the later ones do.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Strictness {
    /// With no flags from a course, warnings are off, and so are some errors.
    Quiet,
    Usual,
    WarningsAreErrors,
}

/// Something that GCC compiles and clang does not.
struct Difference {
    /// Matches one of clang's errors, with the lines and notes that follow it.
    error: &'static str,
    /// The strictest that GCC can be and still compile it.
    up_to: Strictness,
    /// What makes clang compile it as GCC does, if anything can.
    flag: Option<&'static str>,
}

const fn with_flag(error: &'static str, up_to: Strictness, flag: &'static str) -> Difference {
    Difference { error, up_to, flag: Some(flag) }
}

const fn without_flag(error: &'static str, up_to: Strictness) -> Difference {
    Difference { error, up_to, flag: None }
}

use Strictness::{Quiet, Usual, WarningsAreErrors};

const IN_C_AND_CPP: &[Difference] = &[
    // Headers of GCC's own library, and of Linux's.
    without_flag(
        r"'(?:(?:bits|ext|tr1|tr2)/[^']+|malloc\.h|stdio_ext\.h|values\.h)' file not found",
        WarningsAreErrors,
    ),
    without_flag(r"This header is only meant to be used on x86", WarningsAreErrors),
    without_flag(r"parameter of 'main' \(argument \w+\) must be of type", Usual),
];

const IN_C: &[Difference] = &[
    // A function inside another. If a brace is missing instead, a second error says so.
    without_flag(r"function definition is not allowed here", WarningsAreErrors),
];

const IN_CPP: &[Difference] = &[
    with_flag(r"non-constant-expression cannot be narrowed", Usual, "-Wno-c++11-narrowing"),
    // `Item item = {x}` from a `double` gets the same words whether or not `x` is a constant.
    with_flag(r"type '[^\n]+ cannot be narrowed to '", Usual, "-Wno-c++11-narrowing"),
    with_flag(r"evaluates to [^\n]+ cannot be narrowed", Quiet, "-Wno-c++11-narrowing"),
    with_flag(r"does not allow 'register' storage class", Usual, "-Wno-register"),
    with_flag(r"requires a space between literal and identifier", Usual, "-Wno-reserved-user-defined-literal"),
    with_flag(
        r"(?:undeclared identifier|no member named) 'random_shuffle'",
        Usual,
        "-D_LIBCPP_ENABLE_CXX17_REMOVED_RANDOM_SHUFFLE",
    ),
    // `int v[n] = {0}`, but not `int v[n] = 0`.
    without_flag(r#"variable-sized object may not be initialized\n[^\n]*\]\s*=?\s*[{"]"#, WarningsAreErrors),
    without_flag(
        r"(?:type specifier is required|requires a type specifier) for all declarations\n[\d |]*main\s*\(",
        Usual,
    ),
    without_flag(r"cannot pass (?:non-trivial object|object of non-trivial type)[^\n]+ through variadic", Usual),
    // GCC works out `acos(-1)` while it compiles.
    without_flag(
        r"non-constexpr function '(?:a?(?:sin|cos|tan)2?|sqrt|cbrt|pow|exp|log(?:2|10)?|floor|ceil|round|f?abs)[fl]?[<']",
        WarningsAreErrors,
    ),
    without_flag(
        r"(?:undeclared identifier|no \w+ named) '(?:__gcd|__lg|_Find_first|_Find_next|__gnu_cxx|__gnu_pbds)'",
        WarningsAreErrors,
    ),
    // GCC's library sorts with an `operator<` that is not `const`. Its sets and maps refuse one too.
    without_flag(
        r"(?s)invalid operands to binary expression.*'std::(?:\w+::)?(?:sort|m(?:in|ax)_element)<.*is not marked const",
        WarningsAreErrors,
    ),
    // What only follows from an error in the comparison.
    without_flag(r"no matching function for call to '__sort\d", WarningsAreErrors),
];

type Compiled = Vec<(Regex, &'static Difference)>;

fn compiled(own: &'static [Difference]) -> Compiled {
    let differences = IN_C_AND_CPP.iter().chain(own);
    differences.map(|difference| (Regex::new(difference.error).expect("the pattern is valid"), difference)).collect()
}

static C: LazyLock<Compiled> = LazyLock::new(|| compiled(IN_C));
static CPP: LazyLock<Compiled> = LazyLock::new(|| compiled(IN_CPP));

/// Reads what a C compiler said, under a course's flags.
pub(super) fn read_c(said: &str, course_flags: &[String]) -> Refusal {
    read(&C, said, strictness(course_flags))
}

/// Reads what a C++ compiler said, under a course's flags.
pub(super) fn read_cpp(said: &str, course_flags: &[String]) -> Refusal {
    read(&CPP, said, strictness(course_flags))
}

fn strictness(course_flags: &[String]) -> Strictness {
    if course_flags.is_empty() {
        return Quiet;
    }
    if course_flags.iter().any(|flag| flag == "-Werror" || flag == "-pedantic-errors") {
        return WarningsAreErrors;
    }
    Usual
}

fn read(differences: &Compiled, said: &str, strictness: Strictness) -> Refusal {
    // What comes before the first error is no part of one.
    let errors: Vec<&str> = regex!(r"(?m)^[^\n|]+:\d+:\d+: (?:fatal )?error: ").split(said).skip(1).collect();
    let mut refusal = Refusal { flags: Vec::new(), is_only_clang_s: !errors.is_empty() };
    for error in errors {
        let known = differences.iter().find(|(pattern, known)| strictness <= known.up_to && pattern.is_match(error));
        match known {
            Some((_, difference)) => refusal.flags.extend(difference.flag),
            None => refusal.is_only_clang_s = false,
        }
    }
    refusal
}
