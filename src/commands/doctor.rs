//! `gabarito doctor`.

use gabarito_judge::{JudgeError, Role};
use gabarito_message::{Locale, Localize, clipped, shown_path, tr};
use gabarito_runner::{BuildError, Executor, Guard, Runner, languages};
use rayon::prelude::*;

use crate::fatal::Result;
use crate::terminal::{self, BAD, BOLD, DIM, GOOD};

pub fn run(locale: Locale) -> Result<()> {
    let runner = Runner::default();
    let mut text = format!("{BOLD}{}{BOLD:#}\n", tr!(locale, "Languages", "Linguagens"));
    text.par_extend(languages::ALL.par_iter().map(|&language| {
        let (works, detail) =
            match runner.toolchain(language).and_then(|toolchain| runner.check_toolchain(language).map(|()| toolchain))
            {
                Ok(toolchain) => (
                    true,
                    format!(
                        "{}\n{:14}{DIM}{}{DIM:#}",
                        clipped(&toolchain.version(), 64),
                        "",
                        shown_path(&toolchain.program)
                    ),
                ),
                Err(BuildError::MissingTool(_)) => {
                    (false, tr!(locale, "not found: {}", "não encontrado: {}", language.install))
                }
                Err(error) => (false, JudgeError::Build(Role::Solution, error).localize(locale)),
            };
        format!("{} {:11} {detail}\n", mark(works), language.name)
    }));

    text += &match runner.toolchain(&languages::GDB) {
        Ok(gdb) => format!("{} {:11} {}\n", mark(true), "gdb (trace)", clipped(&gdb.version(), 64)),
        Err(_) => tr!(
            locale,
            "{} gdb (trace) not found: {}\n",
            "{} gdb (trace) não encontrado: {}\n",
            mark(false),
            languages::GDB.install
        ),
    };
    let missing = gabarito_runner::missing_guards();
    text += &format!(
        "\n{BOLD}{}{BOLD:#}\n",
        tr!(locale, "The sandbox stops a program from", "O isolamento impede um programa de")
    );
    text.extend(Guard::ALL.map(|guard| {
        format!("{} {}\n", mark(!missing.contains(&guard)), gabarito_diagnosis::guard(guard).get(locale))
    }));
    if !missing.is_empty() {
        text += &terminal::filled(&tr!(
            locale,
            "The whole sandbox needs Linux 5.13 or later, with Landlock and seccomp turned on. On Windows, use WSL 2 and run `wsl --update`.",
            "O isolamento completo exige Linux 5.13 ou mais novo, com Landlock e seccomp ativos. No Windows, use o WSL 2 e rode `wsl --update`."
        ));
    }
    Ok(terminal::print(&text)?)
}

fn mark(is_good: bool) -> String {
    if is_good { format!("{GOOD}✓{GOOD:#}") } else { format!("{BAD}✗{BAD:#}") }
}
