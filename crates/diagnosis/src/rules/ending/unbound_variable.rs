//! A variable of a Python function that is read before it has a value, and why it has none.

use gabarito_message::{Message, msg};
use gabarito_runner::regex;
use gabarito_syntax::{Kind, Node, in_code};

use crate::code::Code;
use crate::evidence::Case;
use crate::finding::Finding;
use crate::findings::{Findings, Proof};
use crate::rule::{Examine, Rule, Stage};

pub static RULE: Rule =
    Rule { codes: &[Code::UnsetVariable], stage: Stage::Ending, needs: &[], check: Examine::Run(check) };

fn check<'a>(case: &Case<'a>, findings: &mut Findings<'a>) {
    let Some(exception) = case.trial.exception.as_ref().filter(|it| it.name == "UnboundLocalError") else { return };
    let Some(statement) = case.subject.innermost(&exception.frames) else { return };
    let Some(name) = regex!(r"'(\w+)'").captures(&exception.message).and_then(|found| found.get(1)) else { return };
    let message = describe(case, name.as_str(), statement);
    findings
        .add(Proof::Confirmed, Finding::note(Code::UnsetVariable, message).with("name", name.as_str()).at(statement));
}

fn describe<'a>(case: &Case<'a>, name: &str, statement: Node<'a>) -> Message {
    let function = statement.enclosing(Kind::Function).unwrap_or(statement);
    let bindings = statement.file.find(Kind::Name).filter(|other| other.text() == name && other.is_bound());
    let (own, outer): (Vec<Node<'a>>, Vec<Node<'a>>) = bindings.partition(|binding| function.contains(*binding));
    let name = in_code(name);
    let earlier = own.iter().filter_map(|binding| binding.statement()).rfind(|giver| giver.start() < statement.start());
    match earlier {
        Some(looping) if looping.is(Kind::Loop) && case.may_have_run(looping) => msg!(
            "{name} has no value here: it gets one at each turn of the loop in line {}, and that loop never ran a turn.",
            "{name} não tem valor aqui: ela recebe um a cada volta do laço da linha {}, e esse laço não deu nenhuma volta.",
            looping.line()
        ),
        Some(giver) => msg!(
            "{name} has no value here: line {}, which gives it one, did not run before this.",
            "{name} não tem valor aqui: a linha {}, que lhe dá um, não rodou antes.",
            giver.line()
        ),
        None if outer.iter().any(|binding| binding.enclosing(Kind::Function).is_none()) => msg!(
            "This reads {name} before the function has given it a value. To change the one from outside the function, declare it `global`.",
            "Aqui {name} é lida antes de a função lhe dar um valor. Para alterar a de fora da função, declare-a `global`."
        ),
        None => msg!("This reads {name} before it is given a value.", "Aqui {name} é lida antes de receber um valor."),
    }
}
