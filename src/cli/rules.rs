//! The options of the three exercises, shared by `solve` and `explain`.

use clap::Args;
use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use gabarito_engine::Exercise;
use gabarito_message::{Message, msg};
use gabarito_solve::aeroporto::{self, Priority};
use gabarito_solve::baralho::{self, Reveal};
use gabarito_solve::camisetas::{self, BlankLine, Names};
use gabarito_solve::shellsort::Gaps;
use gabarito_solve::text::Encoding;

use crate::fatal::Result;

#[derive(Args, Default)]
pub struct Rules {
    #[arg(long, value_name = "NSLO", value_parser = priority, help = both!(
        "aeroporto: the order of the turns",
        "aeroporto: a ordem dos turnos"
    ))]
    priority: Option<Priority>,
    #[arg(long, value_name = "on|after", value_parser = choice([("on", Reveal::On), ("after", Reveal::After)]), help = both!(
        "baralho: show the card on its last letter (default) or after it",
        "baralho: mostra a carta na última letra (padrão) ou depois dela"
    ))]
    reveal: Option<Reveal>,
    #[arg(long, value_name = both!("NAME", "NOME"), value_parser = choice(Gaps::ALL.iter().map(|&gaps| (gaps.name(), gaps))), help = both!(
        "camisetas: ShellSort's gaps: ciura (default), tokuda, sedgewick, knuth or shell",
        "camisetas: os saltos do ShellSort: ciura (padrão), tokuda, sedgewick, knuth ou shell"
    ))]
    gaps: Option<Gaps>,
    #[arg(long, value_name = both!("ORDER", "ORDEM"), value_parser = choice([("bytes", Names::Bytes), ("alphabetical", Names::Alphabetical)]), help = both!(
        "camisetas: bytes, as judges do (default), or alphabetical, as a dictionary does",
        "camisetas: bytes, como os juízes (padrão), ou alphabetical, como um dicionário"
    ))]
    names: Option<Names>,
    #[arg(long, value_name = both!("WHERE", "ONDE"), value_parser = choice([("between", BlankLine::Between), ("after", BlankLine::After)]), help = both!(
        "camisetas: a blank line between classes (default) or after each",
        "camisetas: linha em branco entre as turmas (between, padrão) ou após cada uma (after)"
    ))]
    blank_line: Option<BlankLine>,
    #[arg(long, value_name = both!("NAME", "NOME"), ignore_case = true, value_parser = choice(ENCODINGS), help = both!(
        "The input's encoding: utf-8, utf-16le, utf-16be, windows-1252 or cp850",
        "A codificação da entrada: utf-8, utf-16le, utf-16be, windows-1252 ou cp850"
    ))]
    pub encoding: Option<Encoding>,
}

pub(super) const ENCODINGS: [(&str, Encoding); 5] = [
    ("utf-8 utf8", Encoding::Utf8),
    ("utf-16le utf-16 utf16", Encoding::Utf16Le),
    ("utf-16be", Encoding::Utf16Be),
    ("windows-1252 cp1252 latin1 latin-1 iso-8859-1 ansi", Encoding::Windows1252),
    ("cp850 ibm850", Encoding::Cp850),
];

/// A parser for a fixed set of words. Each entry is a name, then its aliases, split by spaces.
pub(super) fn choice<T: Copy + Send + Sync + 'static>(
    entries: impl IntoIterator<Item = (&'static str, T)>,
) -> impl TypedValueParser<Value = T> {
    let entries: Vec<(PossibleValue, T)> = entries
        .into_iter()
        .map(|(names, value)| {
            let mut names = names.split(' ');
            (PossibleValue::new(names.next().unwrap_or_default()).aliases(names), value)
        })
        .collect();
    PossibleValuesParser::new(entries.iter().map(|(name, _)| name.clone())).map(move |typed| {
        entries.iter().find(|(name, _)| name.matches(&typed, true)).expect("clap passes only listed names").1
    })
}

fn priority(typed: &str) -> std::result::Result<Priority, Message> {
    typed.parse().map_err(|_| msg!("the letters N, S, L and O, once each", "as letras N, S, L e O, uma vez cada"))
}

impl Rules {
    /// Refuses an option that `exercise` does not have, since ignoring it would mislead.
    pub fn check_for(&self, exercise: Option<Exercise>) -> Result<()> {
        let given = [
            ("--priority", self.priority.is_some(), Exercise::Aeroporto),
            ("--reveal", self.reveal.is_some(), Exercise::Baralho),
            ("--gaps", self.gaps.is_some(), Exercise::Camisetas),
            ("--names", self.names.is_some(), Exercise::Camisetas),
            ("--blank-line", self.blank_line.is_some(), Exercise::Camisetas),
        ];
        match given.into_iter().find(|&(_, given, owner)| given && Some(owner) != exercise) {
            None => Ok(()),
            Some((flag, _, owner)) => {
                Err(msg!("{flag} is an option of {} only", "{flag} é uma opção só de {}", owner.name()).into())
            }
        }
    }

    pub fn aeroporto(&self) -> aeroporto::Options {
        let mut options = aeroporto::Options::default();
        options.priority = self.priority.unwrap_or_default();
        options
    }

    pub fn baralho(&self) -> baralho::Options {
        let mut options = baralho::Options::default();
        options.reveal = self.reveal.unwrap_or_default();
        options
    }

    pub fn camisetas(&self) -> camisetas::Options {
        let mut options = camisetas::Options::default();
        options.gaps = self.gaps.unwrap_or_default();
        options.names = self.names.unwrap_or_default();
        options.blank_line = self.blank_line.unwrap_or_default();
        options
    }
}
