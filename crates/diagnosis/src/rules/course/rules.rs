//! The course's own rules: what is forbidden, what is required, and leaks. A breach costs marks, so each needs proof.

use gabarito_message::{Message, msg};
use gabarito_syntax::{Family, Node, in_code};

use crate::code::Code;
use crate::evidence::{Leaks, Recursion, Subject, Submission, uses};
use crate::finding::Finding;
use crate::findings::Findings;
use crate::rule::{Examine, Rule, Stage};

pub static RULE: Rule = Rule {
    codes: &[Code::BrokenRule, Code::UncheckedRule],
    stage: Stage::Source,
    needs: &[],
    check: Examine::Source(check),
};

const RECURSION: &str = "recursion";

enum Standing<'a> {
    Kept,
    Broken(Message, Option<Node<'a>>),
    Unknown,
}

fn check<'a>(submission: &Submission<'a>, findings: &mut Findings<'a>) {
    let rules = &submission.check.problem.course_rules;
    let Some(solution) = submission.judgement.solution.as_ref().filter(|_| rules.exist()) else { return };
    let subject = Subject::new(submission.check, solution, submission.sources, submission.files);
    let mut standings = Vec::new();
    standings.extend(rules.forbid.iter().map(|name| (format!("forbid: {name}"), forbidden(&subject, name))));
    standings.extend(rules.require.iter().map(|name| (format!("require: {name}"), required(&subject, name))));
    standings.extend(rules.no_leaks.then(|| ("no_leaks".to_owned(), without_leaks(&subject))));
    let mut penalty = rules.penalty;
    for (rule, standing) in standings {
        let finding = match standing {
            Standing::Kept => continue,
            Standing::Unknown => Finding::note(Code::UncheckedRule, unchecked(&rule)),
            Standing::Broken(breach, node) => {
                let cost = std::mem::take(&mut penalty);
                Finding::defect(Code::BrokenRule, with_cost(breach, cost)).with("penalty", cost).at(node)
            }
        };
        findings.remark(finding.with("kind", rule));
    }
}

/// Whether its source can be searched.
fn is_readable(subject: &Subject<'_>) -> bool {
    subject.family() != Family::Other
}

fn forbidden<'a>(subject: &Subject<'a>, name: &str) -> Standing<'a> {
    if name == RECURSION {
        return match Recursion::of(subject) {
            Recursion::Seen(function) => Standing::Broken(recurses(), function),
            Recursion::Absent => Standing::Kept,
            Recursion::Unknown => Standing::Unknown,
        };
    }
    match uses(subject, name).first() {
        Some(&node) => Standing::Broken(uses_forbidden(name), Some(node)),
        None if is_readable(subject) => Standing::Kept,
        None => Standing::Unknown,
    }
}

fn required<'a>(subject: &Subject<'a>, name: &str) -> Standing<'a> {
    if name == RECURSION {
        return match Recursion::of(subject) {
            Recursion::Seen(_) => Standing::Kept,
            Recursion::Absent => Standing::Broken(never_recurses(), None),
            Recursion::Unknown => Standing::Unknown,
        };
    }
    // Under any guise, such as a macro or another name, the word itself is somewhere.
    let word = name.rsplit(['.', ':']).next().unwrap_or(name);
    let has_word = subject.files.iter().any(|file| {
        file.tokens().any(|token| token.text() == word || token.is("preproc_arg") && token.text().contains(word))
    });
    if has_word || !uses(subject, name).is_empty() {
        Standing::Kept
    } else if is_readable(subject) && subject.files.iter().all(|file| !file.root().has_error()) {
        Standing::Broken(lacks(name), None)
    } else {
        Standing::Unknown
    }
}

fn without_leaks<'a>(subject: &Subject<'a>) -> Standing<'a> {
    match Leaks::of(subject) {
        Leaks::From(allocation) => Standing::Broken(leaks(), Some(allocation)),
        Leaks::None => Standing::Kept,
        Leaks::Unknown => Standing::Unknown,
    }
}

fn uses_forbidden(name: &str) -> Message {
    let name = in_code(name);
    msg!("This uses {name}, which this exercise forbids.", "Isto usa {name}, que este exercício proíbe.")
}

fn lacks(name: &str) -> Message {
    let name = in_code(name);
    msg!(
        "This exercise requires {name}, and the program does not use it.",
        "Este exercício exige {name}, e o programa não o usa."
    )
}

fn recurses() -> Message {
    msg!(
        "This function is called again while it is still running, and this exercise forbids recursion.",
        "Esta função é chamada de novo enquanto ainda está rodando, e este exercício proíbe recursão."
    )
}

fn never_recurses() -> Message {
    msg!(
        "This exercise requires recursion, and on its tests no function of yours calls itself.",
        "Este exercício exige recursão, e nos testes dele nenhuma função sua chama a si mesma."
    )
}

fn leaks() -> Message {
    msg!(
        "Memory that is allocated here is never freed, and this exercise forbids leaks.",
        "A memória alocada aqui nunca é liberada, e este exercício proíbe vazamentos."
    )
}

fn with_cost(breach: Message, penalty: f64) -> Message {
    if penalty == 0.0 {
        return breach;
    }
    msg!(locale => "{} It costs {}% of the grade.", "{} Isso custa {}% da nota.", breach.get(locale), locale.decimal(penalty, 2))
}

fn unchecked(rule: &str) -> Message {
    let rule = in_code(rule);
    msg!(
        "The rule {rule} could not be checked for this program on this machine, so it costs nothing.",
        "A regra {rule} não pôde ser conferida para este programa nesta máquina, então não tira pontos."
    )
}
