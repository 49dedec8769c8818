//! `gabarito doctor`.

use gabarito_judge::{Role, parallel};
use gabarito_runner::{Guard, LANGUAGES, Language, Runner};

use crate::fatal::Result;
use crate::messages::{faults, notes};
use crate::terminal::{self, BAD, BOLD, GOOD, clipped};

pub fn run() -> Result<()> {
    let runner = Runner::default();
    let languages: Vec<&'static Language> = LANGUAGES.iter().collect();
    let mut text = format!("{BOLD}{}{BOLD:#}\n", tr!("Languages", "Linguagens"));
    text.extend(parallel::map(&languages, |&language| {
        let (works, detail) =
            match runner.toolchain(language).map(|toolchain| (runner.check_toolchain(language), toolchain)) {
                None => (false, tr!("not found: {}", "não encontrado: {}", language.install)),
                Some((Ok(()), toolchain)) => (true, clipped(&toolchain.version(), 64)),
                Some((Err(error), _)) => (false, faults::build(Role::Solution, &error)),
            };
        format!("{} {:11} {detail}\n", mark(works), language.name)
    }));

    let missing = gabarito_runner::missing_guards();
    text +=
        &format!("\n{BOLD}{}{BOLD:#}\n", tr!("The sandbox stops a program from", "O isolamento impede um programa de"));
    text.extend(Guard::ALL.map(|guard| format!("{} {}\n", mark(!missing.contains(&guard)), notes::guard(guard))));
    if !missing.is_empty() {
        text += &terminal::filled(&tr!(
            "The whole sandbox needs Linux 5.13 or later, with Landlock and seccomp turned on. On Windows, use WSL 2 and run `wsl --update`.",
            "O isolamento completo exige Linux 5.13 ou mais novo, com Landlock e seccomp ativos. No Windows, use o WSL 2 e rode `wsl --update`."
        ));
    }
    Ok(terminal::print(&text)?)
}

fn mark(is_good: bool) -> String {
    if is_good { format!("{GOOD}✓{GOOD:#}") } else { format!("{BAD}✗{BAD:#}") }
}
