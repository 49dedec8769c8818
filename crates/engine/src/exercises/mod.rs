//! The three built-in exercises: packages embedded from `problems/`, and what a package cannot say.

mod aeroporto;
mod baralho;
mod camisetas;
mod ordinary;

use std::path::Path;

use include_dir::Dir;

use gabarito_judge::Problem;
use gabarito_judge::tree::Tree;
use gabarito_message::{Locale, Message, msg, quoted};

use crate::error::did_you_mean;

/// A built-in exercise.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Exercise {
    /// A round-robin landing queue.
    Aeroporto,
    /// The stack for a spelling card trick.
    Baralho,
    /// T-shirt lists ordered by ShellSort.
    Camisetas,
}

impl Exercise {
    /// All three.
    pub const ALL: [Self; 3] = [Self::Aeroporto, Self::Baralho, Self::Camisetas];

    /// What the command line calls it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Aeroporto => "aeroporto",
            Self::Baralho => "baralho",
            Self::Camisetas => "camisetas",
        }
    }

    /// What it is about, in a few words.
    pub fn summary(self) -> Message {
        match self {
            Self::Aeroporto => {
                msg!("the landing order of four queues of planes", "a ordem de pouso de quatro filas de aviões")
            }
            Self::Baralho => msg!("the pile for a spelling card trick", "a pilha de um truque de soletrar cartas"),
            Self::Camisetas => {
                msg!("T-shirt lists ordered by ShellSort", "listas de camisetas ordenadas com ShellSort")
            }
        }
    }

    /// The exercise of that name, in any letter case.
    pub fn named(typed: &Path) -> Option<Self> {
        Self::ALL.into_iter().find(|exercise| typed.as_os_str().eq_ignore_ascii_case(exercise.name()))
    }

    /// The exercise of that name, or an error that lists them.
    pub fn required(typed: &Path) -> Result<Self, Message> {
        Self::named(typed).ok_or_else(|| {
            let name = quoted(&typed.to_string_lossy());
            msg!(locale =>
                "{name} is not a built-in exercise: aeroporto, baralho or camisetas{}",
                "{name} não é um exercício embutido: aeroporto, baralho ou camisetas{}", Self::suggestion(typed, locale))
        })
    }

    /// A line that offers the exercise with a name like `typed`, or nothing.
    pub(crate) fn suggestion(typed: &Path, locale: Locale) -> String {
        let typed = typed.to_string_lossy().to_lowercase();
        let near = Self::ALL.map(Self::name).into_iter().find(|name| strsim::osa_distance(name, &typed) <= 3);
        near.map(|name| format!("\n{}", did_you_mean(name).get(locale))).unwrap_or_default()
    }

    /// The package's files.
    pub(crate) fn tree(self) -> Tree {
        let files = embedded_files(self.folder()).into_iter().map(|(name, bytes)| (name, bytes.to_vec().into()));
        Tree { files: files.collect(), ..Tree::default() }
    }

    fn folder(self) -> &'static Dir<'static> {
        match self {
            Self::Aeroporto => &gabarito_problems::AEROPORTO,
            Self::Baralho => &gabarito_problems::BARALHO,
            Self::Camisetas => &gabarito_problems::CAMISETAS,
        }
    }

    fn rules(self) -> &'static dyn ordinary::ExerciseRules {
        match self {
            Self::Aeroporto => &aeroporto::Aeroporto,
            Self::Baralho => &baralho::Baralho,
            Self::Camisetas => &camisetas::Camisetas,
        }
    }

    /// Gives the package's problem a reference, a validator, a generator and edge inputs, all in-process.
    pub(crate) fn equip(self, problem: &mut Problem) {
        ordinary::equip(self.rules(), problem);
    }

    /// The solution for students to study, with its comments in one language.
    pub fn rust_program(self, locale: Locale) -> String {
        let source = self.folder().get_file(format!("submissions/accepted/{}.rs", self.name()));
        locale.own_comments(source.and_then(|file| file.contents_utf8()).expect("each package has one"))
    }
}

/// Every file under an embedded folder, by its path.
pub fn embedded_files(folder: &Dir<'static>) -> Vec<(String, &'static [u8])> {
    let own = folder.files().map(|file| (file.path().to_string_lossy().replace('\\', "/"), file.contents()));
    own.chain(folder.dirs().flat_map(embedded_files)).collect()
}
