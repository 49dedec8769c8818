//! From what a statement says to a problem's files.

use gabarito_format::infer::{Example, infer, is_shortened};
use gabarito_message::{Locale, Message, clipped, msg, tr};
use gabarito_runner::Files;

use crate::page::Page;
use crate::stated::{Sample, Stated};

/// A problem made from a statement.
pub struct Pasted {
    /// Its title.
    pub title: String,
    /// Its examples, as they were read.
    pub examples: Vec<Sample>,
    /// Its examples, settings, statement and draft `input.format`.
    pub files: Files,
    /// What was understood of its limits.
    pub findings: Vec<Message>,
    /// What each line of its input seems to be. A line is indented under the one that repeats it.
    pub input: Vec<Message>,
    /// What may make a right solution look wrong, or a wrong one right.
    pub doubts: Vec<Message>,
}

/// The problems of a page, one at least. Comments in their files are in `locale`.
pub fn read(page: Page<'_>, locale: Locale) -> Result<Vec<Pasted>, Message> {
    page.statements()?.into_iter().map(|stated| Pasted::new(stated, locale)).collect()
}

fn example_name(index: usize) -> String {
    format!("example{}", index + 1)
}

impl Pasted {
    fn new(stated: Stated, locale: Locale) -> Result<Self, Message> {
        if stated.is_interactive {
            return Err(interactive());
        } else if stated.examples.is_empty() {
            return Err(no_example());
        }
        let (settings, findings) = settings(&stated, locale);
        let title = clipped(&stated.title, 100);
        let statement = format!("# {title}\n\n{}\n", stated.text.trim().replace('\n', "  \n"));
        let mut files =
            Files::from([("statement.md".into(), statement.into()), ("gabarito.yaml".into(), settings.into())]);
        let ended = |text: &str| {
            if text.is_empty() || text.ends_with('\n') { text.into() } else { format!("{text}\n").into_bytes() }
        };
        for (index, example) in stated.examples.iter().enumerate() {
            files.insert(example_name(index) + ".in", ended(&example.input));
            files.insert(example_name(index) + ".ans", ended(&example.answer));
        }
        let mut problem =
            Self { title, examples: stated.examples, files, findings, input: Vec::new(), doubts: stated.doubts };
        problem.add_draft(&stated.text, locale);
        Ok(problem)
    }

    /// How many examples it has, and how many of those are in doubt.
    pub fn count_of_examples(&self) -> Message {
        let doubtful = self.examples.iter().filter(|example| example.is_doubtful).count();
        Message::new(|locale| {
            let all = locale.counted(self.examples.len(), "example|examples", "exemplo|exemplos");
            match doubtful {
                0 => format!("{all}."),
                _ => tr!(
                    locale,
                    "{all}, {doubtful} in doubt. Failing such a one is no verdict: hold it against the page.",
                    "{all}, {doubtful} em dúvida. Falhar em um desses não é um veredito: confira-o com a página."
                ),
            }
        })
    }

    /// A name for its folder, from its title.
    pub fn folder_name(&self) -> String {
        let words: Vec<&str> =
            self.title.split(|found: char| !found.is_alphanumeric()).filter(|word| !word.is_empty()).collect();
        if words.is_empty() { "problema".into() } else { words.join("-").to_lowercase().chars().take(40).collect() }
    }

    fn add_draft(&mut self, statement: &str, locale: Locale) {
        if self.examples.iter().all(|example| example.input.is_empty()) {
            return self.findings.push(msg!("The problem has no input.", "O problema não tem entrada."));
        }
        let example = |sample: &Sample| Example { input: sample.input.clone(), answer: sample.answer.clone() };
        let whole = self.examples.iter().filter(|example| !is_shortened(&example.input, statement));
        let examples: Vec<Example> = whole.map(example).collect();
        if examples.len() < self.examples.len() {
            self.findings.push(shortened_input());
        }
        let Some(draft) = infer(&examples, statement) else {
            return self.doubts.extend((!examples.is_empty()).then(no_shape));
        };
        let mark = locale.pick(
            "draft  # A guess. Hold it against the statement, and then delete this line.",
            "draft  # Um palpite. Confira-o com o enunciado, e depois apague esta linha.",
        );
        self.files.insert("input.format".into(), format!("{mark}\n{}", draft.source(locale)).into());
        self.input = draft.meanings();
        if draft.has_guessed_bounds {
            self.findings.push(guessed_bounds());
        }
    }
}

/// The text of `gabarito.yaml`, and the same in words.
fn settings(stated: &Stated, locale: Locale) -> (String, Vec<Message>) {
    let mut text = tr!(
        locale,
        "version: 1\n# A copy may lose spaces and blank lines, so they fail nobody.\nlayout: note\n",
        "version: 1\n# Uma cópia pode perder espaços e linhas em branco, então eles não reprovam ninguém.\nlayout: note\n"
    );
    let mut findings = Vec::new();
    match stated.seconds.filter(|seconds| (0.01..=3600.0).contains(seconds)) {
        Some(seconds) => {
            text += &format!("time_limit: {seconds}\n");
            findings.push(msg!(locale => "A time limit of {} s.", "Tempo limite de {} s.", locale.decimal(seconds, 3)));
        }
        None => findings.push(no_time_limit()),
    }
    if let Some(megabytes) = stated.megabytes.map(f64::ceil).filter(|megabytes| (8.0..=65_536.0).contains(megabytes)) {
        text += &format!("memory_limit: {megabytes}\n");
        findings.push(msg!("A memory limit of {megabytes} MB.", "Limite de memória de {megabytes} MB."));
    }
    if let Some(bound) = &stated.tolerance {
        text += &format!("float_tolerance: {bound}\n");
        findings.push(msg!("Numbers may be off by {bound}.", "Os números podem errar por até {bound}."));
    }
    for (key, name) in [("input_file", &stated.input_file), ("output_file", &stated.output_file)] {
        // A JSON string is a YAML string.
        text.extend(name.as_deref().map(|name| format!("{key}: {}\n", serde_json::Value::from(name))));
    }
    let doubtful = stated.examples.iter().enumerate().filter(|(_, example)| example.is_doubtful);
    let names: Vec<String> = doubtful.map(|(index, _)| example_name(index)).collect();
    if !names.is_empty() {
        text += locale.pick(
            "# These may have been read wrongly. Hold their files against the page, and then delete the line below.\n",
            "# Estes podem ter sido mal lidos. Confira os arquivos deles com a página, e depois apague a linha abaixo.\n",
        );
        text += &format!("doubtful: [{}]\n", names.join(", "));
    }
    (text, findings)
}

fn interactive() -> Message {
    msg!(
        "this problem is interactive, which takes a package with its interactor, and not only a statement",
        "este problema é interativo, o que exige um pacote com o interator, e não só o enunciado"
    )
}

fn no_example() -> Message {
    msg!(
        "no example was found. Copy the whole page; or write \"Example\", and then \"Input\" and \"Output\" on lines of their own above each part",
        "nenhum exemplo foi encontrado. Copie a página inteira; ou escreva \"Exemplo\", e depois \"Entrada\" e \"Saída\" em linhas próprias acima de cada parte"
    )
}

fn shortened_input() -> Message {
    msg!(
        "An example's input is shortened with \"...\", so it is not run. To use it, type it out in full in its file, such as example1.in, with its output in example1.ans.",
        "A entrada de um exemplo está abreviada com \"...\", então não é executada. Para usá-la, digite-a por inteiro no arquivo dela, como example1.in, com a saída em example1.ans."
    )
}

fn no_shape() -> Message {
    msg!(
        "The shape of the input was not understood, so new inputs are only the examples with other numbers.",
        "O formato da entrada não foi entendido, então as entradas novas são só os exemplos com outros números."
    )
}

fn guessed_bounds() -> Message {
    msg!(
        "Some of the input's bounds are not the statement's; they only stay near the examples.",
        "Alguns limites da entrada não são do enunciado; só ficam perto dos exemplos."
    )
}

fn no_time_limit() -> Message {
    msg!(
        "No time limit was found, so slowness is only a suspicion.",
        "Nenhum tempo limite foi encontrado, então lentidão é só suspeita."
    )
}
