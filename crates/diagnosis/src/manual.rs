//! The manual's list of findings.

use gabarito_message::{Locale, Localize, tr};

use crate::code::TOPICS;

/// The page that lists every code, in Markdown.
pub fn reference(locale: Locale) -> String {
    let mut page = introduction(locale);
    for topic in TOPICS {
        let [en, pt] = topic.titles;
        let headings = locale.pick("| Code | Meaning |", "| Código | Significado |");
        page += &format!("\n## {}\n\n{headings}\n|---|---|\n", locale.pick(en, pt));
        for code in topic.codes {
            page += &format!("| `{}` | {} |\n", code.name(), code.localize(locale));
        }
    }
    page
}

fn introduction(locale: Locale) -> String {
    tr!(
        locale,
        "# Look up a finding\n\n\
        `gabarito check main.c --json` gives each [finding](findings.md) a `code`, such as `missing-ampersand`. Find it below.\n\n\
        <!-- Made from crates/diagnosis/src/code.rs, by: GABARITO_UPDATE=1 cargo test --test findings reference -->\n",
        "# Procure um achado\n\n\
        `gabarito check main.c --json` dá a cada [achado](achados.md) um `code`, como `missing-ampersand`. Procure-o abaixo.\n\n\
        <!-- Feita de crates/diagnosis/src/code.rs, com: GABARITO_UPDATE=1 cargo test --test findings reference -->\n"
    )
}
