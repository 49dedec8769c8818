//! What sets one small run apart from another. A question is worth as much as the traits that no example has.

use std::collections::BTreeSet;

use gabarito_message::{Message, escaped, msg};
use gabarito_runner::regex;

/// In the order in which they make a reason for a question.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Trait {
    NotANumber,
    EmptyOutput,
    NegativeOutput,
    /// This line runs.
    Line(usize),
    AllEqual,
    Tie,
    /// A count is 1.
    Single,
    Zero,
    Negative,
    /// A value is this constant.
    On(String),
    /// A value is one away from this constant.
    Beside(String),
    /// The output, with one sign for each number.
    OutputShape(String),
    /// Just these lines run.
    Path(Vec<usize>),
    /// For each of the first few values, whether the next is less, equal or greater.
    Order(Vec<i8>),
    /// Each of the first few values' signs.
    Signs(Vec<i8>),
    /// The length of the longest value.
    Width(usize),
    Output(String),
}

impl Trait {
    /// By how often it showed a fault in real students' programs.
    pub fn weight(&self) -> u32 {
        match self {
            Self::NotANumber => 20,
            Self::Path(_) | Self::OutputShape(_) => 14,
            Self::Line(_) | Self::On(_) | Self::EmptyOutput | Self::NegativeOutput => 10,
            Self::Signs(_) | Self::Output(_) => 6,
            Self::Zero | Self::Order(_) | Self::Width(_) => 4,
            Self::Beside(_) | Self::Tie | Self::Negative => 3,
            Self::AllEqual | Self::Single => 2,
        }
    }

    pub fn line(&self) -> Option<usize> {
        if let Self::Line(line) = self { Some(*line) } else { None }
    }

    /// Why it is worth a question, given that no example has it.
    pub fn reason(&self) -> Message {
        match self {
            Self::Line(line) => msg!("no example runs line {line}", "nenhum exemplo executa a linha {line}"),
            Self::Path(_) => {
                msg!("no example takes this way through the program", "nenhum exemplo segue este caminho no programa")
            }
            Self::NotANumber => msg!("the output is not a number", "a saída não é um número"),
            Self::EmptyOutput => msg!("nothing is printed", "nada é impresso"),
            Self::NegativeOutput => msg!("no example has a negative output", "nenhum exemplo tem saída negativa"),
            Self::OutputShape(_) => msg!("no example's output looks like this", "nenhum exemplo tem uma saída assim"),
            Self::On(value) => {
                msg!("exactly {}; no example has it", "exatamente {}; nenhum exemplo tem", escaped(value))
            }
            Self::Beside(value) => msg!("a value next to {}", "um valor vizinho de {}", escaped(value)),
            Self::AllEqual => msg!("all values are equal", "todos os valores são iguais"),
            Self::Tie => msg!("two equal values; no example has them", "dois valores iguais; nenhum exemplo tem"),
            Self::Zero => msg!("a zero; no example has one", "um zero; nenhum exemplo tem"),
            Self::Negative => msg!("a negative value; no example has one", "um valor negativo; nenhum exemplo tem"),
            Self::Single => msg!("a single element", "um só elemento"),
            Self::Order(_) => msg!("the values are in another order", "os valores estão em outra ordem"),
            Self::Width(_) => msg!("values of another size", "valores de outro tamanho"),
            Self::Output(_) => msg!("no example has this output", "nenhum exemplo tem esta saída"),
            Self::Signs(_) => msg!("zeros or negatives in other places", "zeros ou negativos em outros lugares"),
        }
    }
}

/// Those that show from outside.
pub(super) fn of_run(input: &str, output: &str, constants: &[String]) -> BTreeSet<Trait> {
    let mut traits = of_values(&values(input), constants);
    let is_counted_once = input.lines().count() > 1 && input.split_whitespace().next() == Some("1");
    let printed: Vec<f64> =
        regex!(r"-?\d+(?:\.\d+)?").find_iter(output).filter_map(|number| number.as_str().parse().ok()).collect();
    let shown = [
        (is_counted_once, Trait::Single),
        (
            regex!(r"(?i)\b(?:nan|inf|infinity|none|null|undefined)\b|-0\.0+\b|\de[-+]\d").is_match(output),
            Trait::NotANumber,
        ),
        (output.trim().is_empty(), Trait::EmptyOutput),
        (printed.iter().any(|value| *value < 0.0), Trait::NegativeOutput),
        (true, Trait::Width(input.split_whitespace().map(str::len).max().unwrap_or(0))),
        (true, Trait::Output(Vec::from_iter(output.split_whitespace()).join(" "))),
        (true, Trait::OutputShape(shape(output, input))),
    ];
    traits.extend(shown.into_iter().filter_map(|(applies, own)| applies.then_some(own)));
    let characters =
        constants.iter().filter(|constant| constant.parse::<f64>().is_err() && input.contains(constant.as_str()));
    traits.extend(characters.cloned().map(Trait::On));
    traits
}

/// The input's numbers, without a count at its start.
fn values(input: &str) -> Vec<f64> {
    let numbers: Vec<f64> =
        input.split_whitespace().filter_map(|word| word.parse().ok()).filter(|value: &f64| value.is_finite()).collect();
    let is_counted = input.lines().count() > 1
        && numbers.first().is_some_and(|count| *count >= 1.0 && (numbers.len() - 1) as f64 % count == 0.0);
    numbers[usize::from(is_counted)..].to_vec()
}

fn of_values(values: &[f64], constants: &[String]) -> BTreeSet<Trait> {
    const FIRST_FEW: usize = 4;
    let steps: Vec<i8> = values.array_windows().map(|[one, next]| next.total_cmp(one) as i8).collect();
    let shown = [
        (!steps.is_empty() && steps.iter().all(|step| *step == 0), Trait::AllEqual),
        ((0..values.len()).any(|nth| values[..nth].contains(&values[nth])), Trait::Tie),
        (values.contains(&0.0), Trait::Zero),
        (values.iter().any(|value| *value < 0.0), Trait::Negative),
        (!steps.is_empty(), Trait::Order(steps.iter().copied().take(FIRST_FEW - 1).collect())),
        (
            !values.is_empty(),
            Trait::Signs(values.iter().take(FIRST_FEW).map(|value| value.total_cmp(&0.0) as i8).collect()),
        ),
    ];
    let mut traits: BTreeSet<Trait> = shown.into_iter().filter_map(|(applies, own)| applies.then_some(own)).collect();
    for constant in constants {
        let Some(number) = constant.parse::<f64>().ok().filter(|number| *number != 0.0) else { continue };
        if values.contains(&number) {
            traits.insert(Trait::On(constant.clone()));
        } else if number.abs() > 3.0 && values.iter().any(|value| (value - number).abs() == 1.0) {
            traits.insert(Trait::Beside(constant.clone()));
        }
    }
    traits
}

/// The kinds of words that an output has. A word of the input is only an echo.
fn shape(output: &str, input: &str) -> String {
    let kind = |word: &str| match input.split_whitespace().any(|own| own == word && own.parse::<f64>().is_err()) {
        true => String::new(),
        false => regex!(r"\d").replace_all(&regex!(r"(^|[^.\d])-?\d+").replace_all(word, "$1#"), "9").into_owned(),
    };
    Vec::from_iter(output.split_whitespace().map(kind).collect::<BTreeSet<_>>()).join(" ")
}

#[test]
fn a_count_is_no_value() {
    let traits = of_run("2\n5 5\n", "-1\n", &["4".into(), "2".into()]);
    assert!([Trait::AllEqual, Trait::NegativeOutput, Trait::Beside("4".into())].iter().all(|own| traits.contains(own)));
    assert!(!traits.contains(&Trait::On("2".into())));
}
