//! What this system's sandbox does not stop.

use gabarito_message::{Message, msg};
use gabarito_runner::Guard;

use crate::code::Code;
use crate::evidence::Submission;
use crate::finding::Finding;
use crate::findings::Findings;
use crate::rule::{Examine, Rule, Stage};

pub static RULE: Rule =
    Rule { codes: &[Code::MissingGuards], stage: Stage::Source, needs: &[], check: Examine::Source(check) };

fn check(_: &Submission<'_>, findings: &mut Findings<'_>) {
    if let Some(finding) = missing_guards() {
        findings.remark(finding);
    }
}

/// The note that says which guards are missing here, if any is.
pub fn missing_guards() -> Option<Finding> {
    if cfg!(windows) || gabarito_runner::missing_guards() == Guard::ALL {
        let message = msg!(
            "This system has no sandbox: a program runs with your own permissions, as it does from your editor.",
            "Este sistema não tem isolamento: um programa roda com as suas permissões, como quando você o roda pelo editor."
        );
        return Some(Finding::note(Code::MissingGuards, message));
    }
    let missing: Vec<Message> = gabarito_runner::missing_guards().into_iter().map(guard).collect();
    let message = msg!(locale =>
        "This system's sandbox cannot stop a program from: {}.",
        "O isolamento deste sistema não impede um programa de: {}.",
        missing.iter().map(|guard| guard.get(locale)).collect::<Vec<_>>().join("; ")
    );
    (!missing.is_empty()).then(|| Finding::note(Code::MissingGuards, message))
}

/// What a guard keeps a program from.
pub fn guard(guard: Guard) -> Message {
    match guard {
        Guard::Files => msg!("reading or changing your files", "ler ou alterar seus arquivos"),
        Guard::Network => msg!("using the network", "usar a rede"),
        Guard::Signals => msg!("signalling other processes", "enviar sinais a outros processos"),
        Guard::Processes => msg!("hiding processes from the limits", "esconder processos dos limites"),
    }
}
