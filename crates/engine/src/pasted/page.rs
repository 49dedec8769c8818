//! The title, the limits and the promises of a pasted statement.

use gabarito_message::msg;
use gabarito_runner::regex;

use super::examples;
use super::stated::Stated;

pub(super) fn read(text: &str) -> Stated {
    let text = text.replace(['\u{A0}', '\u{202F}'], " ").replace('\u{200B}', "");
    let is_title = |line: &&str| !line.is_empty() && !regex!(r"(?i)^(?:beecrowd|uri online judge)\b").is_match(line);
    let amount = |pattern: &regex::Regex| {
        let found = pattern.captures(&text)?;
        Some((
            found[1].replace(',', ".").parse::<f64>().ok()?,
            found.get(2).map_or(String::new(), |unit| unit.as_str().to_lowercase()),
        ))
    };
    let time = amount(regex!(
        r"(?i)(?:time ?limit(?: per test)?|limite de tempo|tempo limite)[^\d\n]{0,12}\s*(\d+(?:[.,]\d+)?) ?(ms|mil)?"
    ));
    let memory =
        amount(regex!(r"(?i)(?:memory ?limit(?: per test)?|limite de mem[oó]ria)[^\d\n]{0,12}\s*(\d+) ?([kmg])"));
    let error = regex!(
        r"(?i)(?:absolute or relative|relative or absolute|erro absoluto)[^.]{0,80}?(?:10 ?\^?\{? ?[-−]|1e-)(\d)"
    )
    .captures(&text);
    let (examples, mut doubts) = examples::read(&text);
    if regex!(
        r"(?i)(?:print|output) any\b|any of them|any one of|in any order|qualquer (?:uma? (?:del[ae]s|d[ao]s)|ordem)"
    )
    .is_match(&text)
    {
        doubts.push(msg!(
            "The statement seems to allow several answers. A right one that is not the example's needs --any-order or --checker.",
            "O enunciado parece admitir várias respostas. Uma resposta certa que não seja a do exemplo precisa de --any-order ou --checker."
        ));
    }
    Stated {
        input_file: None,
        output_file: None,
        title: text.lines().map(|line| line.trim_start_matches('#').trim()).find(is_title).unwrap_or_default().into(),
        is_interactive: regex!(r"(?i)this is an interactive problem|problema (?:é )?interativo").is_match(&text),
        seconds: time.map(|(amount, unit)| if unit.is_empty() { amount } else { amount / 1000.0 }),
        megabytes: memory.map(|(amount, unit)| {
            amount
                * if unit == "k" {
                    1.0 / 1024.0
                } else if unit == "g" {
                    1024.0
                } else {
                    1.0
                }
        }),
        tolerance: error.map(|found| format!("1e-{}", &found[1])),
        examples,
        doubts,
        text,
    }
}
