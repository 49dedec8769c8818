//! Internal to gabarito, with no stable API: sentences in English and Portuguese, with users' text
//! kept harmless inside them. The language is always a value; nothing here is global.

mod escape;
mod locale;
mod message;
mod snippet;

pub use escape::{clipped, escaped, indented, place, quoted, shown_path};
pub use locale::Locale;
pub use message::{Localize, Message};
pub use snippet::snippet;

/// Formats a sentence, given in English and then in Portuguese, in one [`Locale`]. The compiler
/// checks that both exist and that their placeholders do.
#[macro_export]
macro_rules! tr {
    ($locale:expr, $en:literal, $pt:literal $(, $($arguments:tt)*)?) => {
        match $locale {
            $crate::Locale::En => format!($en $(, $($arguments)*)?),
            $crate::Locale::Pt => format!($pt $(, $($arguments)*)?),
        }
    };
}

/// As [`tr!`], but makes a [`Message`] with both. `msg!(locale => ...)` lets the arguments use the locale.
#[macro_export]
macro_rules! msg {
    ($locale:ident => $($rest:tt)*) => {
        $crate::Message::new(|$locale| $crate::tr!($locale, $($rest)*))
    };
    ($($rest:tt)*) => {
        $crate::Message::new(|locale| $crate::tr!(locale, $($rest)*))
    };
}
