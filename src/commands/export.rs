//! `gabarito export`.

use std::path::Path;

use gabarito_engine::export::{Exported, boca, icpc_legacy, list_kit, students_kit, vpl_cases};
use gabarito_engine::{Exercise, List, Problem};
use gabarito_message::{Locale, msg, shown_path, tr};
use gabarito_runner::Files;

use crate::cli::{Export, Form};
use crate::fatal::{Fatal, Result};
use crate::progress::Progress;
use crate::{files, terminal};

pub fn run(arguments: &Export, locale: Locale) -> Result<()> {
    let (problem, out) = (&arguments.target.problem, arguments.out.as_deref());
    // Before the slow part.
    if let Some(out) =
        out.filter(|out| out.exists() && !out.read_dir().is_ok_and(|mut entries| entries.next().is_none()))
    {
        return Err(Fatal::at(out, &std::io::ErrorKind::AlreadyExists.into()));
    }
    let one_file =
        |text: &str| out.map_or_else(|| Ok(terminal::print(text)?), |out| files::write_new(out, text.as_bytes()));
    let open = || Problem::open(problem, arguments.judging.options(), &Progress::new(locale));
    let left_out = match arguments.to {
        Form::Rust => return one_file(&Exercise::required(problem)?.rust_program(locale)),
        Form::Vpl => {
            let Exported { content, left_out } = vpl_cases(&open()?, locale, &Progress::new(locale))?;
            match out {
                Some(folder) if folder.is_dir() => {
                    files::write_new(&folder.join("vpl_evaluate.cases"), content.as_bytes())?
                }
                _ => one_file(&content)?,
            }
            left_out
        }
        Form::IcpcLegacy | Form::Boca | Form::Students => {
            let out = out.ok_or_else(|| {
                msg!(
                    "a package needs --out: a folder, or a name that ends in .zip",
                    "um pacote precisa de --out: uma pasta, ou um nome terminado em .zip"
                )
            })?;
            let Exported { content, left_out } = match (arguments.to, List::at(problem)?) {
                (Form::Students, Some(list)) => list_kit(&list, &arguments.judging.options(), &Progress::new(locale))?,
                (Form::Students, None) => students_kit(&open()?)?,
                (Form::Boca, _) => boca(&open()?, locale, &Progress::new(locale))?,
                _ => icpc_legacy(&open()?, locale, &Progress::new(locale))?,
            };
            write_package(out, &content, arguments.to, locale)?;
            left_out
        }
    };
    if let Some(out) = out {
        terminal::tell(&tr!(locale, "Wrote {}.", "{} foi escrito.", shown_path(out)));
    }
    let list: String = left_out.iter().map(|item| format!("\n  - {}", item.get(locale))).collect();
    terminal::warn(locale, &tr!(locale, "left out:{list}", "ficou de fora:{list}"));
    Ok(())
}

fn write_package(out: &Path, content: &Files, form: Form, locale: Locale) -> Result<()> {
    let name = out.file_stem().unwrap_or_default().to_string_lossy();
    if form == Form::IcpcLegacy && !name.bytes().all(|byte| byte.is_ascii_lowercase() || byte.is_ascii_digit()) {
        terminal::warn(
            locale,
            &tr!(
                locale,
                "problemtools wants a package's name to be only a-z and 0-9",
                "o problemtools exige um nome de pacote só com a-z e 0-9"
            ),
        );
    }
    if !out.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("zip")) {
        return files::write_folder(out, content);
    }
    files::write_new(out, &files::zipped(content))
}
