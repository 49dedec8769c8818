//! `printf("n")` for the value of `n`.

use gabarito_message::msg;
use gabarito_runner::regex;
use gabarito_syntax::{Edits, Family};

use crate::code::Code;
use crate::evidence::Case;
use crate::findings::Findings;
use crate::rule::{Examine, Need, Rule, Stage};

pub static RULE: Rule = Rule {
    codes: &[Code::VariableInQuotes],
    stage: Stage::Slip,
    needs: &[Need::Language(&[Family::C])],
    check: Examine::Run(check),
};

fn check<'a>(case: &Case<'a>, findings: &mut Findings<'a>) {
    for call in case.subject.calls(regex!("^printf$")) {
        let [format] = call.arguments()[..] else { continue };
        let Some(found) = regex!(r#"^"\s*(\w+)(?:\s|\\n)*"$"#).captures(format.text()) else { continue };
        let name = &found[1];
        let mut visible = case.subject.variables.visible_at(call);
        if visible.any(|variable| variable.name.text() == name && variable.holds_integers() && variable.is_number()) {
            let message = msg!(
                "Between quotes, `{name}` is only text. To print the variable's value, the format needs a `%d`.",
                "Entre aspas, `{name}` é só texto. Para imprimir o valor da variável, o formato precisa de um `%d`."
            );
            let fixed = format!("{},{name}", format.text().replacen(name, "%d", 1));
            findings.propose(Code::VariableInQuotes, format, message, Edits::replacing(format, fixed));
        }
    }
}
