//! How a mark was reached, group by group.

use gabarito_engine::{Aggregation, GroupMark, Mark, Verdict};
use gabarito_message::{Locale, Localize, clipped, tr};

use crate::terminal::{BAD, GOOD};

/// A line for each group, and one for the whole.
pub fn marks(mark: &Mark, locale: Locale) -> String {
    let out_of = |points: f64, most: Option<f64>| {
        // Rounded down, as the grade is.
        locale.decimal((points * 100.0 + 1e-4).floor() / 100.0, 2)
            + &most.map(|most| tr!(locale, " of {}", " de {}", locale.decimal(most, 2))).unwrap_or_default()
    };
    let line = |group: &GroupMark| {
        let has_passed = group.verdict == Verdict::Accepted;
        let details = [
            Some(tr!(locale, "{}/{} tests", "{}/{} testes", group.passed, group.tests)),
            (!has_passed).then(|| group.verdict.localize(locale).to_lowercase()),
            (!has_passed && matches!(group.aggregation, Aggregation::AllOrNothing | Aggregation::Min))
                .then(|| tr!(locale, "all or nothing", "tudo ou nada")),
            group.is_hidden.then(|| tr!(locale, "hidden", "ocultos")),
        ];
        let sign = if has_passed { format!("{GOOD}✓{GOOD:#}") } else { format!("{BAD}✗{BAD:#}") };
        let name = match group.name.as_str() {
            "*" => tr!(locale, "all tests", "todos os testes"),
            number if number.parse::<usize>().is_ok() => tr!(locale, "subtask {number}", "subtarefa {number}"),
            name => clipped(name, 40),
        };
        let details = details.into_iter().flatten().collect::<Vec<_>>().join(", ");
        if mark.lacks_points {
            format!("{sign} {name}: {details}\n")
        } else {
            format!("{sign} {name}: {} ({details})\n", out_of(group.points, group.most_points))
        }
    };
    let mut text: String = mark.groups.iter().map(line).collect();
    if mark.lacks_points {
        return text;
    }
    text += &tr!(locale, "Points: {}\n", "Pontos: {}\n", out_of(mark.points, mark.most_points));
    if mark.penalty > 0.0 {
        text += &tr!(
            locale,
            "Less {}% for the layout of the output\n",
            "Menos {}% pela apresentação da saída\n",
            locale.decimal(mark.penalty, 2)
        );
    }
    if mark.rule_penalty > 0.0 {
        let percentage = locale.decimal(mark.rule_penalty, 2);
        text += &tr!(locale, "Less {percentage}% for a broken rule\n", "Menos {percentage}% por uma regra quebrada\n");
    }
    if mark.penalty + mark.rule_penalty > 0.0 || mark.max_grade != mark.most_points {
        text += &tr!(locale, "Grade: {}\n", "Nota: {}\n", out_of(mark.grade, mark.max_grade));
    }
    text
}
