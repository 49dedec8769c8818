//! Choosing the language of messages.

use std::ffi::OsString;

use gabarito_engine::Locale;

/// Chooses by `--lang`, else `GABARITO_LANG`, else the locale. This runs before the arguments are
/// parsed, since the parser's own help and errors need it.
pub fn locale(arguments: &[OsString]) -> Locale {
    let options: Vec<&str> =
        arguments.iter().filter_map(|word| word.to_str()).take_while(|&word| word != "--").collect();
    let flag = options.iter().enumerate().rev().find_map(|(at, word)| match word.strip_prefix("--lang")? {
        "" => options.get(at + 1).copied(),
        rest => rest.strip_prefix('='),
    });
    flag.and_then(Locale::from_tag)
        .or_else(|| Locale::from_tag(&std::env::var("GABARITO_LANG").ok()?))
        .or_else(|| Locale::from_tag(&system_locale()?))
        .unwrap_or_default()
}

fn system_locale() -> Option<String> {
    let variable = |name| std::env::var(name).ok().filter(|value| !value.is_empty());
    ["LC_ALL", "LC_MESSAGES", "LANG"].into_iter().find_map(variable).or_else(sys_locale::get_locale)
}
