//! From what a statement says to a problem's files.

use gabarito_format::infer::infer;
use gabarito_message::{Locale, Message, clipped, msg, tr};
use gabarito_runner::Files;

use super::stated::Stated;
use super::{companion, page};

const MOST_BYTES: usize = 4 << 20;

/// A problem made from a statement.
pub struct Pasted {
    /// Its examples, settings, statement and draft `input.format`.
    pub files: Files,
    /// What was understood.
    pub findings: Vec<Message>,
    /// What may make a right solution look wrong, or a wrong one right.
    pub doubts: Vec<Message>,
}

/// Reads a pasted statement or Competitive Companion's JSON. Comments in the files are in `locale`.
pub fn read(text: &str, locale: Locale) -> Result<Pasted, Message> {
    if text.len() > MOST_BYTES {
        return Err(msg!("a statement may have up to {} MiB", "um enunciado pode ter até {} MiB", MOST_BYTES >> 20));
    }
    let text = text.replace("\r\n", "\n");
    let stated = if text.trim_start().starts_with('{') { companion::read(&text)? } else { page::read(&text) };
    let Stated { title, text, examples, mut doubts, .. } = stated;
    if stated.is_interactive {
        return Err(msg!(
            "this problem is interactive, which takes a package with its interactor, and not only a statement",
            "este problema é interativo, o que exige um pacote com o interator, e não só o enunciado"
        ));
    } else if examples.is_empty() {
        return Err(doubts.into_iter().next().unwrap_or_else(|| msg!(
            "no example was found. Copy the whole page; or write \"Example\", and then \"Input\" and \"Output\" on lines of their own above each part",
            "nenhum exemplo foi encontrado. Copie a página inteira; ou escreva \"Exemplo\", e depois \"Entrada\" e \"Saída\" em linhas próprias acima de cada parte"
        )));
    }
    let mut files = Files::from([(
        "statement.md".into(),
        format!("# {}\n\n{}\n", clipped(&title, 100), text.trim().replace("\n", "  \n")).into(),
    )]);
    let mut findings =
        vec![Message::new(|locale| locale.counted(examples.len(), "example|examples", "exemplo|exemplos") + ".")];
    for (number, example) in (1..).zip(&examples) {
        let ended = |text: &str| format!("{}\n", text.strip_suffix('\n').unwrap_or(text)).into_bytes();
        files.extend([
            (format!("example{number}.in"), ended(&example.input)),
            (format!("example{number}.ans"), ended(&example.answer)),
        ]);
    }

    let mut settings = tr!(
        locale,
        "version: 1\n# A copy may lose spaces and blank lines, so they fail nobody.\nlayout: note\n",
        "version: 1\n# Uma cópia pode perder espaços e linhas em branco, então eles não reprovam ninguém.\nlayout: note\n"
    );
    match stated.seconds.filter(|seconds| (0.001..=3600.0).contains(seconds)) {
        Some(seconds) => {
            settings += &format!("time_limit: {seconds}\n");
            findings.push(msg!(locale => "A time limit of {} s.", "Tempo limite de {} s.", locale.decimal(seconds, 3)));
        }
        None => findings.push(msg!(
            "No time limit was found, so slowness is only a suspicion.",
            "Nenhum tempo limite foi encontrado, então lentidão é só suspeita."
        )),
    }
    if let Some(megabytes) = stated.megabytes.map(f64::ceil).filter(|megabytes| (8.0..=65_536.0).contains(megabytes)) {
        settings += &format!("memory_limit: {megabytes}\n");
        findings.push(msg!("A memory limit of {megabytes} MB.", "Limite de memória de {megabytes} MB."));
    }
    if let Some(bound) = stated.tolerance {
        settings += &format!("float_tolerance: {bound}\n");
        findings.push(msg!("Numbers may be off by {bound}.", "Os números podem errar por até {bound}."));
    }
    for (key, name) in [("input_file", stated.input_file), ("output_file", stated.output_file)] {
        // A JSON string is a YAML string.
        settings.extend(name.map(|name| format!("{key}: {}\n", serde_json::Value::from(name))));
    }
    files.insert("gabarito.yaml".into(), settings.into());

    match infer(&examples, &text) {
        Some(draft) => {
            let mark = locale.pick(
                "draft  # A guess. Hold it against the statement, and then delete this line.",
                "draft  # Um palpite. Confira-o com o enunciado, e depois apague esta linha.",
            );
            files.insert("input.format".into(), format!("{mark}\n{}", draft.source(locale)).into());
            findings.push(
                msg!(locale => "The input seems to be: {}.", "A entrada parece ser: {}.", draft.meaning().get(locale)),
            );
            findings.extend(draft.has_guessed_bounds.then(|| {
                msg!(
                    "Some of those bounds are not the statement's; they only stay near the examples.",
                    "Alguns desses limites não são do enunciado; só ficam perto dos exemplos."
                )
            }));
        }
        None => doubts.push(msg!(
            "The shape of the input was not understood; describe it in an input.format file.",
            "O formato da entrada não foi entendido; descreva-o em um arquivo input.format."
        )),
    }
    Ok(Pasted { files, findings, doubts })
}
