//! `gabarito explain`.

use gabarito_engine::Exercise;
use gabarito_message::{Locale, msg, shown_path, tr};
use gabarito_solve::{aeroporto, baralho, camisetas};
use serde_json::json;

use crate::cli::Explain;
use crate::explain::aeroporto::Landing;
use crate::explain::baralho::Trick;
use crate::explain::camisetas::Sorting;
use crate::explain::{Explanation, MOST_ITEMS};
use crate::fatal::Result;
use crate::source::Source;
use crate::{files, pages, terminal};

pub fn run(arguments: &Explain, locale: Locale) -> Result<()> {
    let (exercise, rules) = (Exercise::required(&arguments.problem)?, &arguments.rules);
    rules.check_for(Some(exercise))?;
    let source = Source::new(arguments.input.file.as_deref(), locale);
    let text = source.text(rules.encoding)?;
    match exercise {
        Exercise::Aeroporto => {
            let (input, options) = (source.accept(aeroporto::read(&text))?, rules.aeroporto());
            check_size(aeroporto::solve(&input, &options).planes().count())?;
            present(locale, arguments, exercise, &Landing::new(&input, &options))
        }
        Exercise::Baralho => {
            let input = source.accept(baralho::read(&text))?;
            check_size(input.cards().len())?;
            present(locale, arguments, exercise, &Trick::new(&input, &rules.baralho()))
        }
        Exercise::Camisetas => {
            let input = source.accept(camisetas::read(&text))?;
            check_size(input.classes().map(|class| class.len()).sum())?;
            present(locale, arguments, exercise, &Sorting::new(&input, &rules.camisetas()))
        }
    }
}

fn check_size(items: usize) -> Result<()> {
    if items <= MOST_ITEMS {
        return Ok(());
    }
    Err(msg!(locale =>
        "explain shows at most {} planes, cards or shirts; solve has no such limit",
        "explain mostra no máximo {} aviões, cartas ou camisetas; solve não tem esse limite", locale.grouped(MOST_ITEMS)
    )
    .into())
}

fn present(locale: Locale, arguments: &Explain, exercise: Exercise, explanation: &dyn Explanation) -> Result<()> {
    if let Some(path) = &arguments.html {
        files::write_own(path, pages::explanation(exercise, explanation, locale).as_bytes())?;
        terminal::tell(&tr!(
            locale,
            "Wrote {}; open it in a browser.",
            "{} foi escrito; abra-o em um navegador.",
            shown_path(path)
        ));
    }
    if arguments.json {
        let mut result = explanation.json();
        result["exercise"] = json!(exercise.name());
        terminal::print(&format!("{result}\n"))?;
    } else if arguments.html.is_none() {
        terminal::print(&explanation.text(locale))?;
    }
    Ok(())
}
