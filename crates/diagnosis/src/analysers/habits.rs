//! Things that work on a student's Windows machine, and not on a judge.

use gabarito_message::msg;
use gabarito_runner::languages::{C, CPP};
use gabarito_runner::{Language, SourceFile};

use crate::clue::{Clue, Weight};
use crate::code::{arguments, library_calls};
use crate::finding::{Finding, Level, Place};

const HEADERS: [&str; 3] = ["conio.h", "windows.h", "dos.h"];
const FUNCTIONS: [&str; 9] =
    ["getch", "getche", "clrscr", "scanf_s", "gets_s", "strlwr", "strupr", "stricmp", "strcmpi"];
const COMMANDS: [&str; 3] = ["pause", "cls", "color"];

/// `#include <conio.h>`, `getch()`, `system("pause")`, `fflush(stdin)`, `void main`, and C++ in a `.c` file.
pub(crate) fn find(language: &Language, files: &[SourceFile]) -> Vec<Finding> {
    if ![&C, &CPP].contains(&language) {
        return Vec::new();
    }
    // On Windows it compiles, so nothing else would tell that the judge refuses it.
    let level = if cfg!(windows) { Level::Warning } else { Level::Note };
    let windows_only = |name: &str| {
        Finding::new(
            level,
            "windows-only",
            msg!(
                "{name} exists only on Windows, and judges run Linux.",
                "{name} só existe no Windows, e os juízes usam Linux."
            ),
        )
        .with("name", name)
    };
    let mut findings = Vec::new();
    for file @ SourceFile { tree, .. } in files {
        for path in tree.find(&["preproc_include"]).filter_map(|include| include.child_by_field_name("path")) {
            let header = tree.text(path).trim_matches(['<', '>', '"']).to_lowercase();
            if HEADERS.contains(&header.as_str()) {
                findings.push(windows_only(&header).at(Place::of(file, path)));
            } else if *language == C
                && tree.text(path).starts_with('<')
                && (!header.contains('.') || header == "bits/stdc++.h")
            {
                let message = msg!(
                    "this header is C++, but the file is named as C; end its name with .cpp.",
                    "este cabeçalho é de C++, mas o arquivo tem nome de C; termine o nome com .cpp."
                );
                findings.push(Finding::note("cpp-in-c", message).at(Place::of(file, path)));
            }
        }
        findings.extend(tree.sequence(&["void", "main", "("]).filter(|_| tree.sequence(&["exit", "("]).is_none()).map(
            |void| {
                let message = msg!(
                    "`void main` leaves the exit code to chance, and a judge wants 0. Write `int main`, and return 0.",
                    "`void main` deixa o código de saída ao acaso, e o juiz exige 0. Escreva `int main` e retorne 0."
                );
                Finding::note("void-main", message).at(Place::of(file, void))
            },
        ));
    }
    for name in FUNCTIONS {
        findings.extend(
            library_calls(files, name).first().map(|&(file, call)| windows_only(name).at(Place::of(file, call))),
        );
    }
    for (file, call) in library_calls(files, "system") {
        let typed = arguments(call)
            .first()
            .map(|&command| file.tree.text(command).trim_matches('"').to_lowercase())
            .unwrap_or_default();
        findings.extend(COMMANDS.into_iter().find(|command| typed.starts_with(command)).map(|name| {
            let message = msg!(
                "system(\"{name}\") is a Windows habit; remove it before you submit.",
                "system(\"{name}\") é um hábito do Windows; tire-o antes de submeter."
            );
            Finding::note("windows-command", message).with("name", name).at(Place::of(file, call))
        }));
    }
    let flushes =
        library_calls(files, "fflush").into_iter().filter(|&(file, call)| file.tree.text(call).contains("stdin"));
    findings.extend(flushes.map(|(file, call)| {
        let message = msg!(
            "fflush(stdin) is a Windows habit; on a judge, and in gabarito, it does not discard the rest of the line.",
            "fflush(stdin) é um hábito do Windows; no juiz, e no gabarito, ele não descarta o resto da linha."
        );
        Finding::note("flush-stdin", message).at(Place::of(file, call))
    }));
    let mut said = std::collections::HashSet::new();
    findings.retain(|finding| said.insert(finding.message.to_string()));
    findings
}

/// Takes out the habit that the compiler's output is about, as the cause.
pub(crate) fn take_cause_of_refusal(habits: &mut Vec<Finding>, output: &str) -> Option<Finding> {
    let first_error =
        output.lines().find(|line| line.contains("error") || line.contains("undefined reference"))?.to_lowercase();
    let is_meant = |habit: &Finding| match habit.code.as_str() {
        "windows-only" => habit.values["name"].as_str().is_some_and(|name| first_error.contains(name)),
        "cpp-in-c" => first_error.contains("no such file") || first_error.contains("not found"),
        "void-main" => first_error.contains("must return"),
        _ => false,
    };
    Some(Finding { level: Level::Cause, ..habits.remove(habits.iter().position(is_meant)?) })
}

/// Takes out `void main`, if the run's fault is its exit code.
pub(crate) fn take_cause_of_exit_code(habits: &mut Vec<Finding>, symptom: &Finding) -> Option<Clue> {
    let index = habits.iter().position(|habit| habit.code == "void-main" && symptom.code == "exit-code")?;
    Some(Clue { finding: habits.remove(index), weight: Weight::Proven })
}
