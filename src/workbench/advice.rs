//! Advice that names an option of the command line, put in terms of the page.

use gabarito_message::{Locale, tr};
use gabarito_runner::regex;

/// `text`, with each sentence that names an option replaced by one that names a control, or else cut short of it.
pub fn for_page(text: &str, locale: Locale) -> String {
    let sentences = regex!(r"(?s).+?(?:\.\s+|\z)").find_iter(text);
    let kept: String = sentences.map(|sentence| rewritten(sentence.as_str(), locale)).collect();
    kept.trim_end().to_owned()
}

fn rewritten(sentence: &str, locale: Locale) -> String {
    let panel = locale.pick("“Other solutions”", "“Outras soluções”");
    let option = regex!(
        r" --(?:opinion|against|no-sandbox|shrink-time|runs|encoding|compare|generator|input|ignore-\w+|any-order|float-tolerance|time-limit|memory-limit|checker|ask)\b|^--[a-z]|`gabarito [a-z]+"
    );
    let Some(found) = option.find(sentence) else {
        return about_the_input(sentence);
    };
    if sentence.contains("--no-sandbox") {
        return tr!(
            locale,
            "To run them anyway, tick that under {panel}. ",
            "Para executá-las mesmo assim, marque isso em {panel}. "
        );
    }
    // What comes before a `;` or a `:` is the fact, and the rest is the advice.
    let fact = sentence[..found.start()].rsplit_once([';', ':']).filter(|(fact, _)| !fact.contains(", "));
    let fact = fact.map(|(fact, _)| format!("{fact}. ")).unwrap_or_default();
    if sentence.contains("--opinion") {
        fact + &tr!(
            locale,
            "Add an opinion or a brute force under {panel}. ",
            "Acrescente uma opinião ou uma força bruta em {panel}. "
        )
    } else if sentence.contains("--against") {
        fact + &tr!(
            locale,
            "For that, add a brute force under {panel}. ",
            "Para isso, acrescente uma força bruta em {panel}. "
        )
    } else {
        fact
    }
}

/// On the page, the file `input.format` is a box with a button.
fn about_the_input(sentence: &str) -> String {
    const PHRASES: [(&str, &str); 8] = [
        ("An input.format file", "A description under “The input”"),
        ("an input.format file", "a description under “The input”"),
        ("from input.format, which", "from the description under “The input”, which"),
        ("delete its line `draft`", "save it"),
        ("Um arquivo input.format", "Uma descrição em “A entrada”"),
        ("um arquivo input.format", "uma descrição em “A entrada”"),
        ("de input.format, que", "da descrição em “A entrada”, que"),
        ("o com o enunciado, e apague a linha `draft`", "a com o enunciado, e salve-a"),
    ];
    PHRASES.iter().fold(sentence.into(), |sentence, (of_file, of_page)| sentence.replace(of_file, of_page))
}

#[test]
fn no_finding_names_an_option() {
    let fixtures = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("crates/diagnosis/fixtures");
    let mut rewritten = 0;
    for folder in fixtures.read_dir().unwrap() {
        let said = std::fs::read_to_string(folder.unwrap().path().join("said.txt")).unwrap_or_default();
        for (tag, text) in said.lines().filter_map(|line| line.split_once(": ")) {
            let Some(locale) = Locale::from_tag(tag) else { continue };
            let on_page = for_page(text, locale);
            assert!(!regex!(r"(?:^| )--[a-z]").is_match(&on_page) && !on_page.is_empty(), "{text} became {on_page}");
            rewritten += usize::from(on_page != text);
        }
    }
    assert!(rewritten >= 8);
    let own = "Line 1 of the output has \"a --b\" where the answer has \"1. 2\".";
    assert_eq!(for_page(own, Locale::En), own);
}
