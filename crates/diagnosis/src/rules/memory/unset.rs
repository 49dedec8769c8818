//! A variable that is read before it is given a value: `int sum; sum += x;`.
//!
//! It is a defect if the result changes with what that variable's memory held, and the cause if some value there makes
//! the failure go away.

use gabarito_message::{Message, msg};
use gabarito_syntax::{Kind, Node, Variable};

use crate::code::Code;
use crate::evidence::{Case, Fill, Profile, Role, Settings, Stop};
use crate::finding::Finding;
use crate::findings::{Findings, Proof};
use crate::rule::{Examine, Need, Rule, Stage};

pub static RULE: Rule = Rule {
    codes: &[Code::UnsetVariable],
    stage: Stage::Defect,
    needs: &[Need::RawMemory, Need::Profile, Need::Absent(Code::UnsetLength)],
    check: Examine::Run(check),
};

/// Each costs a run.
const MAX_CANDIDATES: usize = 12;

/// The runs with other bytes than zeros in unset memory.
struct Fills<'a, 'c> {
    case: &'c Case<'a>,
    zero: &'c Profile<'a>,
    others: Vec<(Fill, Profile<'a>)>,
}

/// A variable's name in its declaration, or a call of `malloc`.
#[derive(Clone, Copy)]
struct Candidate<'a> {
    site: usize,
    node: Node<'a>,
}

fn check<'a>(case: &Case<'a>, findings: &mut Findings<'a>) {
    let Some(zero) = case.profile() else { return };
    let mut candidates = candidates(case, zero);
    if candidates.is_empty() || zero.stop == Stop::Unknown || zero.stop == Stop::OutOfSteps && !case.ended_badly() {
        return;
    }
    let filled = |fill| Some((fill, run(case, fill, None)?));
    let others = [Fill::Negative, Fill::Positive, Fill::One].into_iter().filter_map(filled).collect();
    let fills = Fills { case, zero, others };
    candidates.sort_by_key(|candidate| fills.first_use(candidate.node).is_none());
    let Some(Candidate { node, .. }) = fills.changing_result(&candidates).or_else(|| fills.crashing(&candidates))
    else {
        return;
    };
    let used = fills.first_use(node);
    // Where some path does give it a value, the declaration is not what is at fault.
    let at_fault = used.filter(|used| used.is(Kind::Index) || is_set_between(node, *used)).unwrap_or(node);
    let message = describe(node, case.subject.variables.meant_by(node), used.map(Node::line));
    let finding = Finding::defect(Code::UnsetVariable, message)
        .with("name", node.text())
        .with("read_in_line", used.map(Node::line));
    findings.add(fills.proof(node), finding.at(at_fault));
}

fn run<'a>(case: &Case<'a>, fill: Fill, fill_site: Option<usize>) -> Option<Profile<'a>> {
    case.subject.profile(&case.trial.input, Settings { fill, fill_site, ..Settings::default() })
}

/// What was filled in this run.
fn candidates<'a>(case: &Case<'a>, profile: &Profile<'a>) -> Vec<Candidate<'a>> {
    let is_declared =
        |node: Node<'a>| case.subject.variables.meant_by(node).is_some_and(|variable| variable.name == node);
    let is_filled = |node: Node<'a>| is_declared(node) || node.is(Kind::Call) && node.callee() == "malloc";
    let filled = profile.counts.iter().filter(|count| count.role == Role::Watched && is_filled(count.node));
    filled.filter_map(|count| Some(Candidate { site: count.site?, node: count.node })).collect()
}

impl<'a> Fills<'a, '_> {
    fn variable(&self, name: Node<'a>) -> Option<&Variable<'a>> {
        self.case.subject.variables.meant_by(name)
    }

    /// Where the variable was first read while it still held its fill.
    fn first_use(&self, name: Node<'a>) -> Option<Node<'a>> {
        let mut uses = self.others.first()?.1.unset_uses.iter().copied();
        uses.find(|used| {
            self.case.subject.variables.indexed_by(*used).is_some_and(|(variable, _)| variable.name == name)
        })
    }

    /// The one whose fill alone changes the result.
    fn changing_result(&self, candidates: &[Candidate<'a>]) -> Option<Candidate<'a>> {
        let differs = |profile: &Profile<'a>| !profile.looks_like(&self.zero.execution);
        let (fill, _) = self.others.iter().find(|(_, profile)| differs(profile))?;
        // A program whose results vary anyway proves nothing.
        let repeats = if self.case.subject.source_of_chance().is_some() { 40 } else { 1 };
        if !(0..repeats).all(|_| run(self.case, Fill::Zero, None).is_some_and(|again| !differs(&again))) {
            return None;
        }
        let matters = |candidate: &Candidate<'a>| {
            run(self.case, *fill, Some(candidate.site)).is_some_and(|profile| differs(&profile))
        };
        candidates.iter().copied().take(MAX_CANDIDATES).find(matters)
    }

    /// An unset pointer crashes whatever it held.
    fn crashing(&self, candidates: &[Candidate<'a>]) -> Option<Candidate<'a>> {
        let crashes = |candidate: &Candidate<'a>| {
            let is_pointer = self.variable(candidate.node).is_some_and(|variable| variable.pointers > 0);
            is_pointer && self.first_use(candidate.node).and_then(Node::statement) == self.zero.last
        };
        if self.zero.stop == Stop::Crashed { candidates.iter().copied().find(crashes) } else { None }
    }

    fn proof(&self, name: Node<'a>) -> Proof {
        let case = self.case;
        // What a failed read leaves unset is that read's fault.
        let is_unread = self
            .zero
            .reads
            .iter()
            .any(|read| read.node.is_discarded() && read.is_short() && read.node.mentions(name.text()));
        // An odd value may skip a crash, and leave the fault that led to it.
        let helps = |(fill, run): &(Fill, Profile<'a>)| match case.ended_badly() && *fill != Fill::One {
            true => case.is_mended_by(run.execution.clone()),
            false => case.is_eased_by(&run.execution),
        };
        let some_value_helps = case.is_eased_by(&self.zero.execution) || self.others.iter().any(helps);
        // No fill makes a pointer point at anything, so a crash where it is first used is the proof.
        let is_pointer = self.variable(name).is_some_and(|variable| variable.pointers > 0);
        let crashes_at_use =
            self.zero.stop == Stop::Crashed && self.first_use(name).and_then(Node::statement) == self.zero.last;
        let is_cause = case.has_failed() && (some_value_helps || is_pointer && crashes_at_use);
        if !is_cause || is_unread {
            return Proof::Unrelated;
        }
        // A loop that runs past the filled part of an array is better told by a change that mends it.
        if self.variable(name).is_none_or(|variable| variable.dimensions > 0) {
            Proof::Observed
        } else {
            Proof::Confirmed
        }
    }
}

fn is_set_between(name: Node<'_>, used: Node<'_>) -> bool {
    name.file.find(Kind::Assignment).any(|assignment| {
        let is_of_itself = assignment.field("right").is_some_and(|value| value.mentions(name.text()));
        let gives_value = assignment.operator() == "=" && assignment.field_text("left") == name.text() && !is_of_itself;
        gives_value && (name.end()..used.start()).contains(&assignment.end())
    })
}

fn describe(node: Node<'_>, variable: Option<&Variable<'_>>, read_in_line: Option<usize>) -> Message {
    let name = node.shown();
    match (variable, read_in_line) {
        (None, _) => msg!(
            "Part of this memory is read before it is given a value. malloc does not clear it, so the result depends on what was there before.",
            "Parte desta memória é lida antes de receber um valor. malloc não a limpa, então o resultado depende do que havia ali antes."
        ),
        (Some(variable), Some(line)) if variable.pointers > 0 => msg!(
            "The pointer {name} is used in line {line} before it points at anything.",
            "O ponteiro {name} é usado na linha {line} antes de apontar para alguma coisa."
        ),
        (Some(variable), Some(line)) if variable.dimensions > 0 && variable.type_name != "char" => msg!(
            "Line {line} reads a place of {name} that was never given a value. It does not start at 0: it holds whatever was in memory.",
            "A linha {line} lê uma posição de {name} que nunca recebeu valor. Ela não começa em 0: guarda o que havia na memória."
        ),
        (Some(variable), _) if variable.dimensions > 0 && variable.type_name == "char" => msg!(
            "The program reads places of {name} that were never given a value. A text needs a \\0 after its last character, and nothing past that may be read.",
            "O programa lê posições de {name} que nunca receberam valor. Um texto precisa de um \\0 após o último caractere, e nada depois dele pode ser lido."
        ),
        (_, Some(line)) => msg!(
            "{name} is read in line {line} before it is given a value. It does not start at 0: it holds whatever was in its memory.",
            "{name} é lida na linha {line} antes de receber um valor. Ela não começa em 0: guarda o que havia na memória."
        ),
        (Some(variable), None) if variable.dimensions > 0 => msg!(
            "The program reads places of {name} that were never given a value. They do not start at 0: they hold whatever was in memory.",
            "O programa lê posições de {name} que nunca receberam valor. Elas não começam em 0: guardam o que havia na memória."
        ),
        _ => msg!(
            "{name}, or part of it, is read before it is given a value, so the result depends on what was in its memory.",
            "{name}, ou parte dela, é lida antes de receber um valor, então o resultado depende do que havia na memória."
        ),
    }
}
