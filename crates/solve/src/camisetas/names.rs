//! The two orders of names.

use std::cmp::Ordering;
use std::sync::LazyLock;

use icu_collator::CollatorBorrowed;
use icu_normalizer::ComposingNormalizerBorrowed;

const NFC: ComposingNormalizerBorrowed<'static> = ComposingNormalizerBorrowed::new_nfc();

/// Portuguese uses Unicode's root collation unchanged.
static DICTIONARY: LazyLock<CollatorBorrowed<'static>> = LazyLock::new(|| {
    CollatorBorrowed::try_new(Default::default(), Default::default()).expect("the root collation is compiled in")
});

/// How names are ordered. Either way, a decomposed accent is ordered like a composed one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Names {
    /// By UTF-8 bytes, as judges do: `Zeca` comes before `Álvaro`.
    #[default]
    Bytes,
    /// As in a Portuguese dictionary, by Unicode collation.
    Alphabetical,
}

impl Names {
    /// Compares two names as [`solve`](super::solve) does.
    ///
    /// ```
    /// use gabarito_solve::camisetas::Names;
    ///
    /// assert!(Names::Bytes.compare("Zeca", "Álvaro").is_lt());
    /// assert!(Names::Alphabetical.compare("Zeca", "Álvaro").is_gt());
    /// ```
    pub fn compare(self, a: &str, b: &str) -> Ordering {
        let order = match self {
            Self::Bytes => NFC.normalize(a).cmp(&NFC.normalize(b)),
            Self::Alphabetical => DICTIONARY.compare(a, b),
        };
        // Names that look the same still get one order, so that the gaps never change the answer.
        order.then_with(|| a.cmp(b))
    }

    /// For each name, a piece of the returned bytes that orders as [`compare`](Self::compare) does.
    pub(super) fn sort_keys<'a>(self, names: impl Iterator<Item = &'a str>) -> (Vec<u8>, Vec<(usize, usize)>) {
        let mut bytes = Vec::new();
        let keys = names
            .map(|name| {
                let start = bytes.len();
                match self {
                    Self::Bytes => bytes.extend_from_slice(NFC.normalize(name).as_bytes()),
                    Self::Alphabetical => {
                        let Ok(()) = DICTIONARY.write_sort_key_to(name, &mut bytes);
                    }
                }
                bytes.push(0);
                bytes.extend_from_slice(name.as_bytes());
                (start, bytes.len())
            })
            .collect();
        (bytes, keys)
    }
}

pub(super) fn is_composed(text: &str) -> bool {
    NFC.is_normalized(text)
}
