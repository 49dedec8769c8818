//! The three built-in exercises: packages embedded from `problems/`, and what a package cannot say.

mod aeroporto;
mod baralho;
mod camisetas;
mod ordinary;

use std::path::Path;

use include_dir::{Dir, include_dir};

use gabarito_judge::tree::Tree;
use gabarito_judge::{Cause, Failure, Problem};

use crate::fatal::Result;
use crate::{language, messages, terminal};

static PACKAGES: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/problems");

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Exercise {
    Aeroporto,
    Baralho,
    Camisetas,
}

impl Exercise {
    pub const ALL: [Self; 3] = [Self::Aeroporto, Self::Baralho, Self::Camisetas];

    pub fn name(self) -> &'static str {
        match self {
            Self::Aeroporto => "aeroporto",
            Self::Baralho => "baralho",
            Self::Camisetas => "camisetas",
        }
    }

    pub fn summary(self) -> String {
        match self {
            Self::Aeroporto => {
                tr!("the landing order of four queues of planes", "a ordem de pouso de quatro filas de aviões")
            }
            Self::Baralho => tr!("the pile for a spelling card trick", "a pilha de um truque de soletrar cartas"),
            Self::Camisetas => tr!("T-shirt lists ordered by ShellSort", "listas de camisetas ordenadas com ShellSort"),
        }
    }

    pub fn named(typed: &Path) -> Option<Self> {
        Self::ALL.into_iter().find(|exercise| typed.as_os_str().eq_ignore_ascii_case(exercise.name()))
    }

    /// The exercise of that name, or an error that lists them.
    pub fn required(typed: &Path) -> Result<Self> {
        Self::named(typed).ok_or_else(|| {
            let name = terminal::quoted(&typed.to_string_lossy());
            let message = tr!(
                "{name} is not a built-in exercise: aeroporto, baralho or camisetas",
                "{name} não é um exercício embutido: aeroporto, baralho ou camisetas"
            );
            (message + &Self::suggestion(typed)).into()
        })
    }

    /// A line that offers the exercise with a name like `typed`, or nothing.
    pub fn suggestion(typed: &Path) -> String {
        let typed = typed.to_string_lossy().to_lowercase();
        let near = Self::ALL.map(Self::name).into_iter().find(|name| strsim::osa_distance(name, &typed) <= 3);
        near.map(|name| format!("\n{}", messages::did_you_mean(name))).unwrap_or_default()
    }

    /// The package's files.
    pub fn tree(self) -> Tree {
        let files = embedded_files(&PACKAGES).into_iter().map(|(name, bytes)| (name, bytes.to_vec().into()));
        Tree { files: files.collect(), ..Tree::default() }.inside(self.name())
    }

    fn knowledge(self) -> &'static dyn ordinary::Knowledge {
        match self {
            Self::Aeroporto => &aeroporto::Aeroporto,
            Self::Baralho => &baralho::Baralho,
            Self::Camisetas => &camisetas::Camisetas,
        }
    }

    /// Gives the package's problem a reference, a validator, a generator and edge inputs, all in-process.
    pub fn equip(self, problem: &mut Problem) {
        ordinary::equip(self.knowledge(), problem);
    }

    /// For items in the wrong order, the rule that they break.
    pub fn broken_rule(self, failure: &Failure) -> Option<String> {
        let Cause::WrongOrder { expected, actual, .. } = &failure.cause else { return None };
        self.knowledge().broken_rule(&String::from_utf8_lossy(&failure.trial.input), expected, actual)
    }

    /// The bound of ours, and not of the statement, that `input` relies on.
    pub fn assumption(self, input: &[u8]) -> Option<String> {
        self.knowledge().assumption(&String::from_utf8_lossy(input))
    }

    /// The solution for students to study, with its comments in the user's language alone.
    pub fn rust_program(self) -> String {
        let source = PACKAGES.get_file(format!("{0}/submissions/accepted/{0}.rs", self.name()));
        language::own_comments(source.and_then(|file| file.contents_utf8()).expect("each package has one"))
    }
}

/// Every file under an embedded folder, by its path.
pub fn embedded_files(folder: &Dir<'static>) -> Vec<(String, &'static [u8])> {
    let own = folder.files().map(|file| (file.path().to_string_lossy().replace('\\', "/"), file.contents()));
    own.chain(folder.dirs().flat_map(embedded_files)).collect()
}
