//! A mistake of logic, found by trying mutants: `<=` for `<`, `j` for `i`, a statement out of its loop.

use gabarito_judge::Verdict;
use gabarito_message::{Message, msg};
use gabarito_syntax::{Kind, Node};

use super::chance::is_telling;
use super::mistake::mistake;
use super::mutant_wording::{change, group};
use crate::code::Code;
use crate::evidence::{Case, Exams, Mend, Recheck, Role, Search, recheck};
use crate::finding::Finding;
use crate::findings::{Findings, Proof};
use crate::mutation::{Genre, Mutant, Prior, splices};
use crate::rule::{Examine, Need, Rule, Stage};

pub static RULE: Rule = Rule {
    codes: &[Code::SmallChange, Code::OtherFault, Code::DecidingCondition, Code::PartialChange],
    stage: Stage::Logic,
    needs: &[Need::Profile],
    check: Examine::Run(check),
};

/// Each costs a build, and a whole check.
const MAX_RECHECKS: usize = 2;

fn check<'a>(case: &Case<'a>, findings: &mut Findings<'a>) {
    // An overrun shows where it happens, and its mistake is often in the loop around it.
    if findings.reaches(Proof::Confirmed) && !findings.has(Code::IndexOutside) {
        return;
    }
    // Mutants run with zeros in unset memory, so only a program that asks for chance varies there.
    if findings.has(Code::OutputVaries) {
        return;
    }
    let Some(exams) = case.mutants().and_then(|mutants| Exams::new(case, mutants)) else { return };
    let mends = Search::run(case.subject, &exams);
    for mend in mends.iter().take(12) {
        let changes: Vec<_> = mend.mutants.iter().map(|it| (it.node.line(), it.prior, &it.genre)).collect();
        tracing::debug!(?changes, mend.mended, mend.broken, mend.left, mend.doubts, of = exams.count());
    }
    // A lesser one that passes fewer tests proves nothing while a better one may be chance.
    let best = mends.iter().take_while(|mend| (mend.mended, mend.broken) == (mends[0].mended, mends[0].broken));
    for mend in best.filter(|mend| is_telling(case, mend, &exams)).take(MAX_RECHECKS) {
        if add_cause(case, mend, &mends, findings) {
            return;
        }
    }
    add_hint(case, &mends, exams.count(), findings);
}

/// Unless a real copy with the change still fails the input.
fn add_cause<'a>(case: &Case<'a>, mend: &Mend<'a>, all: &[Mend<'a>], findings: &mut Findings<'a>) -> bool {
    let (first, others) = (&mend.mutants[0], &mend.mutants[1..]);
    let (rechecked, mistake) = rayon::join(|| recheck(case, &mend.mutants), || mistake(case, first));
    let result = match &rechecked {
        Recheck::Accepted(count) => passes_all(*count, case.subject.check.is_for_class()),
        Recheck::OtherFault(..) => msg!("this failure goes away", "esta falha desaparece"),
        Recheck::Unproven => return false,
    };
    let stray_jump = stray_jump(case, mend, all);
    let message = cause(stray_jump.map(falls_through), mistake, first, others.len(), &result);
    let message = match rival_line(mend, all).filter(|_| stray_jump.is_none()) {
        Some(line) => msg!(locale =>
            "{} A change in line {line} passes the small tests too, so look at both.",
            "{} Uma mudança na linha {line} também passa nos testes pequenos, então confira as duas.",
            message.get(locale)
        ),
        None => message,
    };
    let finding = Finding::note(Code::SmallChange, message).with("kind", group(&first.genre));
    findings.weaken(Code::IndexOutside, Proof::Observed);
    findings.add(Proof::Mended, finding.at(stray_jump.unwrap_or(first.node)));
    for other in others {
        let message = msg!(locale =>
            "Another fault remains here. {} as well, {}.",
            "Resta outra falha aqui. {} também, {}.",
            change(other).get(locale), result.get(locale)
        );
        findings.remark(Finding::note(Code::OtherFault, message).at(other.node));
    }
    if let Recheck::OtherFault(verdict, shown) = rechecked {
        findings.remark(Finding::note(Code::OtherFault, remaining(verdict, &shown.message)));
    }
    true
}

/// Where another change does as well, and undoes a mistake that is just as common. The tests cannot tell between them.
fn rival_line(mend: &Mend<'_>, all: &[Mend<'_>]) -> Option<usize> {
    let line = |mend: &Mend<'_>| mend.mutants[0].node.line();
    let is_as_good =
        |other: &&Mend<'_>| other.is_complete() && other.prior() <= mend.prior() && other.doubts <= mend.doubts;
    let singles = all.iter().filter(|other| other.mutants.len() == 1 && mend.mutants.len() == 1);
    singles.filter(is_as_good).map(line).find(|other| other.abs_diff(line(mend)) > 1)
}

fn passes_all(count: usize, is_for_class: bool) -> Message {
    match is_for_class {
        true => msg!("the program passes the tests that you can see", "o programa passa nos testes que você pode ver"),
        false => msg!(locale =>
            "the program passes all {} tests tried",
            "o programa passa em todos os {} testes tentados",
            locale.grouped(count)
        ),
    }
}

fn cause(
    jump: Option<Message>,
    mistake: Option<Message>,
    first: &Mutant<'_>,
    others: usize,
    result: &Message,
) -> Message {
    let place = match jump {
        Some(_) => msg!(" in line {}", " na linha {}", first.node.line()),
        None => Message::default(),
    };
    let more = match others {
        0 => Message::default(),
        1 => msg!(", and one more change", ", e mais uma mudança"),
        _ => msg!(", and {others} more changes", ", e mais {others} mudanças"),
    };
    Message::new(|locale| {
        let sentences = jump.iter().chain(&mistake).map(|sentence| format!("{} ", sentence.get(locale)));
        let edit = [&change(first), &place, &more].map(|part| part.get(locale)).concat();
        format!("{}{edit}, {}.", sentences.collect::<String>(), result.get(locale))
    })
}

fn remaining(verdict: Verdict, shown: &Message) -> Message {
    if verdict == Verdict::PresentationError {
        return msg!(locale =>
            "With that mended, a fault of layout remains. {}",
            "Com isso corrigido, resta uma falha de formatação. {}",
            shown.get(locale)
        );
    }
    msg!(
        "With that mended, the program still fails on another input. Mend this first, and check again.",
        "Com isso corrigido, o programa ainda falha em outra entrada. Corrija isto primeiro, e verifique de novo."
    )
}

/// A last `else` that only jumps, which ran, where widening either of two tests before it mends the program. Then no
/// one test is at fault: a case was not foreseen.
fn stray_jump<'a>(case: &Case<'a>, mend: &Mend<'a>, all: &[Mend<'a>]) -> Option<Node<'a>> {
    let branch = mend.mutants[0].node.statement().filter(|statement| statement.is(Kind::If))?;
    let (links, last) = branch.chain_start().chain();
    let [jump] = last?.statements()[..] else { return None };
    let is_in_other_link = |other: &Mend<'a>| {
        let link = other.mutants[0].node.statement().filter(|link| *link != branch);
        other.is_complete() && link.is_some_and(|link| links.contains(&link))
    };
    (jump.is(&[Kind::Break, Kind::Continue]) && case.may_have_run(jump) && all.iter().any(is_in_other_link))
        .then_some(jump)
}

fn falls_through(jump: Node<'_>) -> Message {
    msg!(
        "A case that none of the conditions takes comes to this `else`, and its `{}` skips the answer.",
        "Um caso que nenhuma das condições trata chega a este `else`, e o `{}` dele pula a resposta.",
        jump.keyword()
    )
}

/// A change that may pass by chance, or a test that decides the result.
fn add_hint<'a>(case: &Case<'a>, mends: &[Mend<'a>], tests: usize, findings: &mut Findings<'a>) {
    let is_inversion = |mend: &&Mend<'a>| mend.mutants.len() == 1 && mend.mutants[0].genre == Genre::Invert;
    let is_worth_a_look = |mend: &&Mend<'a>| {
        let is_plausible = match tests {
            1 => mend.prior() <= Prior::Likely,
            _ => mend.is_complete() || mend.mended > 1 && mend.prior() <= Prior::Likely,
        };
        mend.mutants.len() == 1 && mend.broken == 0 && is_plausible && !is_inversion(mend)
    };
    // Turning around a test that runs many times changes too much to tell anything.
    let runs_once = |mend: &&Mend<'a>| {
        let statement = mend.mutants[0].node.statement();
        case.profile().zip(statement).is_some_and(|(profile, it)| profile.times(it, Role::Statement) == Some(1))
    };
    let deciding = || mends.iter().filter(is_inversion).find(runs_once);
    let Some(mend) = mends.iter().find(is_worth_a_look).or_else(deciding) else { return };
    let mutant = &mend.mutants[0];
    let copy = case.subject.build_unoptimised(splices::applied(case.subject.sources(), &mend.mutants));
    if !copy.ok().and_then(|copy| case.subject.run(&copy, &case.trial.input)).is_some_and(|run| case.is_mended_by(run))
    {
        return;
    }
    let finding = match mutant.genre {
        Genre::Invert => Finding::note(Code::DecidingCondition, decides()),
        _ => Finding::note(Code::PartialChange, may_be_chance(mutant, tests, mend.left)),
    };
    findings.add(Proof::Hint, finding.with("kind", group(&mutant.genre)).at(mutant.node));
}

fn decides() -> Message {
    msg!(
        "This condition decides the result: had it come out the other way, the output would be right on this input.",
        "Esta condição decide o resultado: se desse o contrário, a saída estaria certa nesta entrada."
    )
}

fn may_be_chance(mutant: &Mutant<'_>, tests: usize, left: usize) -> Message {
    let others = match left {
        _ if tests == 1 => msg!("the only one tried", "a única tentada"),
        0 => msg!("and on the few others tried", "e nas outras poucas tentadas"),
        _ => msg!("though not on all the others", "mas não em todas as outras"),
    };
    msg!(locale =>
        "{}, the output is right on this input, {}. That may be chance, but it is worth a look.",
        "{}, a saída fica certa nesta entrada, {}. Pode ser acaso, mas vale conferir.",
        change(mutant).get(locale), others.get(locale)
    )
}
