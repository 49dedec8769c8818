//! The two languages of messages, and how each writes numbers.

use std::time::Duration;

/// The language of messages.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Locale {
    /// English.
    #[default]
    En,
    /// Brazilian Portuguese.
    Pt,
}

impl Locale {
    /// Its two-letter code.
    pub fn code(self) -> &'static str {
        self.pick("en", "pt")
    }

    /// Reads tags and locale names such as `pt`, `pt-BR` and `en_US.UTF-8`.
    pub fn from_tag(tag: &str) -> Option<Self> {
        let code = tag.split(['_', '-', '.', ':', '@']).next()?;
        [Self::Pt, Self::En].into_iter().find(|locale| locale.code().eq_ignore_ascii_case(code))
    }

    /// Whichever of the two is for this language.
    pub fn pick<T>(self, en: T, pt: T) -> T {
        match self {
            Self::En => en,
            Self::Pt => pt,
        }
    }

    /// A number with its thousands marked.
    pub fn grouped(self, number: impl TryInto<u64>) -> String {
        let digits = number.try_into().unwrap_or(u64::MAX).to_string();
        let groups: Vec<_> = digits.as_bytes().rchunks(3).rev().map(String::from_utf8_lossy).collect();
        groups.join(self.pick(",", "."))
    }

    /// A number with at most `places` decimals.
    pub fn decimal(self, number: f64, places: usize) -> String {
        let digits = format!("{number:.places$}");
        let digits = if places > 0 { digits.trim_end_matches('0').trim_end_matches('.') } else { &digits };
        digits.replace('.', self.pick(".", ","))
    }

    /// A time, in seconds.
    pub fn seconds(self, time: Duration) -> String {
        format!("{} s", self.decimal(time.as_secs_f64(), 2))
    }

    /// A count and its noun, given in each language as "singular|plural".
    pub fn counted(self, count: usize, en: &str, pt: &str) -> String {
        let nouns = self.pick(en, pt);
        let (one, many) = nouns.split_once('|').unwrap_or((nouns, nouns));
        format!("{} {}", self.grouped(count), if count == 1 { one } else { many })
    }

    /// Source text whose comments start with `en:` or `pt:`, with only those in this language.
    pub fn own_comments(self, source: &str) -> String {
        let own = format!(" {}: ", self.code());
        let is_tagged = |line: &String| ["// en: ", "// pt: ", "# en: ", "# pt: "].iter().any(|tag| line.contains(tag));
        source.lines().map(|line| line.replacen(&own, " ", 1) + "\n").filter(|line| !is_tagged(line)).collect()
    }
}
