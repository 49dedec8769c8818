//! A format of `printf` or `scanf` that does not fit its arguments: `scanf("%d", n)`, `printf("%d", 1.5)`.

use gabarito_message::{Message, msg};
use gabarito_runner::regex;
use gabarito_syntax::{Conversion, Edits, Family, Kind, Node, conversions, in_code};

use crate::code::Code;
use crate::evidence::Case;
use crate::finding::Finding;
use crate::findings::{Findings, Proof};
use crate::rule::{Examine, Need, Rule, Stage};
use crate::rules::compiler_warnings::{self, Warning};

pub static RULE: Rule = Rule {
    codes: &[Code::FormatArguments, Code::MissingAmpersand, Code::WrongConversion],
    stage: Stage::Defect,
    needs: &[Need::Language(&[Family::C])],
    check: Examine::Run(check),
};

fn check<'a>(case: &Case<'a>, findings: &mut Findings<'a>) {
    for warning in compiler_warnings::matching(case, regex!(r"\[-Wformat[\w-]*=?\]$")) {
        let is_formatted = |up: &Node<'a>| up.is(Kind::Call) && regex!("(?:printf|scanf)$").is_match(&up.callee());
        let Some(call) = warning.node.outwards().find(is_formatted) else { continue };
        let is_read = call.callee().ends_with("scanf");
        let could_show = is_read || case.ended_badly() || case.printer() == Some(call);
        let is_at_fault = case.has_failed() && case.may_have_run(call) && could_show;
        let proof = if is_at_fault { Proof::Confirmed } else { Proof::Unrelated };
        let mismatch = Mismatch { case, warning, call, is_read, proof };
        if let Some((proof, finding)) = mismatch.of_count().or_else(|| mismatch.of_type()) {
            findings.add(proof, finding);
        }
    }
}

struct Mismatch<'a, 'c> {
    case: &'c Case<'a>,
    warning: Warning<'a>,
    call: Node<'a>,
    is_read: bool,
    /// What the run alone says of the call.
    proof: Proof,
}

impl<'a> Mismatch<'a, '_> {
    fn of_count(&self) -> Option<(Proof, Finding)> {
        let finding = |message| Finding::defect(Code::FormatArguments, message).at(self.call);
        if regex!("expects a matching|more '%' conversions").is_match(&self.warning.text) {
            let all = conversions(self.call);
            let unmatched = in_code(all.iter().find(|conversion| conversion.argument.is_none())?.text());
            let message = msg!(
                "The format has {unmatched}, and no variable goes with it.",
                "O formato tem {unmatched}, e nenhuma variável o acompanha."
            );
            // What it prints there is arbitrary, so the recording copy's output cannot tie it to the failure.
            let has_run = self.case.has_failed() && self.case.profile().is_some_and(|profile| profile.ran(self.call));
            return Some((if has_run { self.proof.max(Proof::Observed) } else { self.proof }, finding(message)));
        }
        let has_extra = regex!("too many arguments for format|data argument not used").is_match(&self.warning.text);
        let matters = self.is_read || self.proof == Proof::Confirmed;
        let message = msg!(
            "This call has more variables than its format has `%`, so the last is left out.",
            "Esta chamada tem mais variáveis do que o formato tem `%`, então a última fica de fora."
        );
        (has_extra && matters && !self.call.text().contains("%I64"))
            .then(|| (self.proof.min(Proof::Observed), finding(message)))
    }

    fn of_type(&self) -> Option<(Proof, Finding)> {
        let pattern = regex!(r"type '([^']+)'.* but (?:argument (\d+)|the argument) has type '([^']+)'");
        let found = pattern.captures(&self.warning.text)?;
        let (wanted, given) = (&found[1], &found[3]);
        // GCC numbers the argument, and clang points at it.
        let argument = match found.get(2) {
            Some(nth) => *self.call.arguments().get(nth.as_str().parse::<usize>().ok()?.checked_sub(1)?)?,
            None => self.call.arguments().into_iter().find(|argument| argument.contains(self.warning.node))?,
        };
        let conversion = conversions(self.call).into_iter().find(|conversion| conversion.argument == Some(argument))?;
        if self.is_read && !given.contains('*') {
            let name = argument.shown();
            let message = msg!(
                "scanf needs the address of {name}: the `&` before it is missing.",
                "O scanf precisa do endereço de {name}: falta o `&` antes."
            );
            let finding = Finding::defect(Code::MissingAmpersand, message).with("name", argument.text());
            return Some((self.proof, finding.at(argument)));
        }
        if conversion.text().contains("I64") {
            return None;
        }
        let (proof, message) = if kind_of(wanted, self.is_read) != kind_of(given, self.is_read) {
            (self.proof, self.other_kind(&conversion, argument, wanted, given))
        } else if self.is_read {
            return None;
        } else {
            self.other_width(&conversion, argument, wanted, given)?
        };
        Some((
            proof,
            Finding::defect(Code::WrongConversion, message).with("conversion", conversion.text()).at(argument),
        ))
    }

    fn other_kind(&self, conversion: &Conversion<'a>, argument: Node<'a>, wanted: &str, given: &str) -> Message {
        let name = argument.shown();
        if !self.is_read && argument.text().starts_with('&') {
            return msg!(
                "With `&`, printf gets the address in {name}, and not the value.",
                "Com `&`, o printf recebe o endereço em {name}, e não o valor."
            );
        }
        // What scanf gets is an address, and the student thinks of the variable.
        let shown =
            |type_name: &str| in_code(if self.is_read { type_name.trim_end_matches([' ', '*']) } else { type_name });
        let [wanted, given] = [wanted, given].map(shown);
        let name = name.replacen("`&", "`", 1);
        let written = in_code(conversion.text());
        msg!("{written} is for {wanted}, and {name} is {given}.", "{written} serve para {wanted}, e {name} é {given}.")
    }

    /// `%d` for a `long long`, or the reverse. Small values come out right, so it is the cause only if a run says so.
    fn other_width(
        &self,
        conversion: &Conversion<'a>,
        argument: Node<'a>,
        wanted: &str,
        given: &str,
    ) -> Option<(Proof, Message)> {
        let is_long = given.contains("long");
        let right = regex!("[hlLzjt]*([diuxX])$").replace(conversion.text(), if is_long { "ll$1" } else { "$1" });
        if is_long == wanted.contains("long") || right == conversion.text() {
            return None;
        }
        let edits = Edits::replacing(conversion.format, conversion.rewritten(&right));
        let proof = compiler_warnings::proof_by_fix(self.case, argument, &edits);
        // A `long` here is mostly the size of something, which an `int` holds.
        if proof != Proof::Confirmed && !given.contains("long long") {
            return None;
        }
        let [written, wanted, given, right] = [conversion.text(), wanted, given, &right].map(in_code);
        let message = msg!(
            "{written} is for {wanted}, and {} is {given}, which takes {right}. Large or negative values come out wrong.",
            "{written} serve para {wanted}, e {} é {given}, que pede {right}. Valores grandes ou negativos saem errados.",
            argument.shown()
        );
        Some((proof, message))
    }
}

/// Types of one kind can stand in for each other on a judge's machine.
fn kind_of(type_name: &str, is_read: bool) -> &'static str {
    let kinds: &[&str] = if is_read {
        &["char", "long double", "double", "float", "short", "long"]
    } else {
        &["*", "long double", "double", "float"]
    };
    match kinds.iter().find(|kind| type_name.contains(**kind)) {
        Some(&"float") if !is_read => "double",
        kind => kind.copied().unwrap_or("int"),
    }
}
