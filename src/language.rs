//! The language of messages.

use std::cell::Cell;
use std::ffi::OsString;
use std::sync::OnceLock;

/// Formats a message, given in English and then in Portuguese, in the user's language. The
/// compiler checks that both exist and that their placeholders do.
macro_rules! tr {
    ($en:literal, $pt:literal $(, $($arguments:tt)*)?) => {
        match $crate::language::current() {
            $crate::language::Language::En => format!($en $(, $($arguments)*)?),
            $crate::language::Language::Pt => format!($pt $(, $($arguments)*)?),
        }
    };
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Language {
    Pt,
    En,
}

impl Language {
    pub fn code(self) -> &'static str {
        match self {
            Self::Pt => "pt",
            Self::En => "en",
        }
    }

    /// Reads tags and locale names such as `pt`, `pt-BR` and `en_US.UTF-8`.
    pub fn from_tag(tag: &str) -> Option<Self> {
        let code = tag.split(['_', '-', '.', ':', '@']).next()?;
        [Self::Pt, Self::En].into_iter().find(|language| language.code().eq_ignore_ascii_case(code))
    }
}

static CHOSEN: OnceLock<Language> = OnceLock::new();

thread_local! {
    static OVERRIDE: Cell<Option<Language>> = const { Cell::new(None) };
}

/// Chooses by `--lang`, else `GABARITO_LANG`, else the locale. This runs before the arguments are
/// parsed, since the parser's own help and errors need it.
pub fn choose(arguments: &[OsString]) {
    let options: Vec<&str> =
        arguments.iter().filter_map(|word| word.to_str()).take_while(|&word| word != "--").collect();
    let flag = options.iter().enumerate().rev().find_map(|(at, word)| match word.strip_prefix("--lang")? {
        "" => options.get(at + 1).copied(),
        rest => rest.strip_prefix('='),
    });
    let chosen = flag
        .and_then(Language::from_tag)
        .or_else(|| Language::from_tag(&std::env::var("GABARITO_LANG").ok()?))
        .or_else(|| Language::from_tag(&locale()?));
    CHOSEN.get_or_init(|| chosen.unwrap_or(Language::En));
}

fn locale() -> Option<String> {
    let variable = |name| std::env::var(name).ok().filter(|value| !value.is_empty());
    ["LC_ALL", "LC_MESSAGES", "LANG"].into_iter().find_map(variable).or_else(sys_locale::get_locale)
}

/// Calls `speak` with messages in `language`, whatever the user chose.
pub fn speaking<T>(language: Language, speak: impl FnOnce() -> T) -> T {
    let before = OVERRIDE.replace(Some(language));
    let spoken = speak();
    OVERRIDE.set(before);
    spoken
}

pub fn current() -> Language {
    OVERRIDE.get().or_else(|| CHOSEN.get().copied()).unwrap_or(Language::En)
}

/// A number with its thousands marked as the language marks them.
pub fn grouped(number: impl TryInto<u64>) -> String {
    let digits = number.try_into().unwrap_or(u64::MAX).to_string();
    let groups: Vec<_> = digits.as_bytes().rchunks(3).rev().map(String::from_utf8_lossy).collect();
    groups.join(&tr!(",", "."))
}

/// A number with at most `places` decimals, and the language's decimal mark.
pub fn decimal(number: f64, places: usize) -> String {
    let digits = format!("{number:.places$}");
    let digits = if places > 0 { digits.trim_end_matches('0').trim_end_matches('.') } else { &digits };
    digits.replace('.', &tr!(".", ","))
}

/// A count and its noun, given as "singular|plural".
pub fn counted(count: usize, nouns: &str) -> String {
    let (one, many) = nouns.split_once('|').unwrap_or((nouns, nouns));
    format!("{} {}", grouped(count), if count == 1 { one } else { many })
}

/// Source text whose comments start with `en:` or `pt:`, with only those in the user's language.
pub fn own_comments(source: &str) -> String {
    let own = format!(" {}: ", current().code());
    let is_tagged = |line: &String| ["// en: ", "// pt: ", "# en: ", "# pt: "].iter().any(|tag| line.contains(tag));
    source.lines().map(|line| line.replacen(&own, " ", 1) + "\n").filter(|line| !is_tagged(line)).collect()
}
