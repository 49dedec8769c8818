//! The warnings of GCC and clang that mean a bug: `scanf("%d", n)`, `if (a = 1)`, `a < b < c`.

use gabarito_message::{Message, msg};
use gabarito_runner::{Ending, regex};

use crate::case::Case;
use crate::clue::{Clue, Weight};
use crate::code::{CALLS, Conversion, Edits, Spot, conversions, in_code};

pub(crate) fn find(case: &Case<'_>, warnings: &str) -> Vec<Clue> {
    let clue = |found: regex::Captures<'_>| {
        let spot = Spot::at_column(case.subject.file(&found[1])?, found[2].parse().ok()?, found[3].parse().ok()?)?;
        let text = found[4].replace(['‘', '’'], "'");
        if found[5].starts_with("format") {
            of_format(case, spot, &text)
        } else if regex!(
            "^passing argument .* makes pointer from integer|^incompatible integer to pointer conversion passing"
        )
        .is_match(&text)
        {
            of_argument(case, spot)
        } else {
            of_expression(case, spot, &text)
        }
    };
    regex!(r"(?m)^(.+?):(\d+):(\d+): warning: (.*) \[-W([\w-]+)=?\]$")
        .captures_iter(warnings)
        .filter_map(clue)
        .take(8)
        .collect()
}

fn of_format<'a>(case: &Case<'a>, spot: Spot<'a>, text: &str) -> Option<Clue> {
    let call = spot.outwards().find(|up| up.is(CALLS) && regex!("(?:printf|scanf)$").is_match(&up.callee()))?;
    let is_read = call.callee().ends_with("scanf");
    let is_at_fault =
        case.has_failed() && case.may_have_run(call) && (is_read || case.ended_badly() || case.printer() == Some(call));
    let weight = if is_at_fault { Weight::Proven } else { Weight::Defect };
    let all = conversions(call);
    if regex!("expects a matching|more '%' conversions").is_match(text) {
        let unmatched = in_code(all.iter().find(|conversion| conversion.argument.is_none())?.text());
        let message = msg!(
            "The format has {unmatched}, and no variable goes with it.",
            "O formato tem {unmatched}, e nenhuma variável o acompanha."
        );
        // What it prints there is arbitrary, so the recording copy's output cannot tie it to the failure.
        let has_run = case.has_failed() && case.trace.as_ref().is_some_and(|trace| trace.ran(call));
        return Some(Clue::defect(
            if has_run { weight.max(Weight::Observed) } else { weight },
            "format-arguments",
            Some(call),
            message,
        ));
    } else if regex!("too many arguments for format|data argument not used").is_match(text)
        && !call.text().contains("%I64")
        && (is_read || is_at_fault)
    {
        let message = msg!(
            "This call has more variables than its format has `%`, so the last is left out.",
            "Esta chamada tem mais variáveis do que o formato tem `%`, então a última fica de fora."
        );
        return Some(Clue::defect(weight.min(Weight::Observed), "format-arguments", Some(call), message));
    }
    let types = regex!(r"type '([^']+)'.* but (?:argument (\d+)|the argument) has type '([^']+)'").captures(text)?;
    let by_number = types
        .get(2)
        .and_then(|number| call.arguments().get(number.as_str().parse::<usize>().ok()?.checked_sub(1)?).copied());
    let conversion = all.iter().find(|conversion| {
        conversion.argument.is_some_and(|argument| by_number.map_or(argument.contains(spot), |meant| meant == argument))
    })?;
    let (argument, wanted, given) = (conversion.argument?, &types[1], &types[3]);
    let (name, written) = (argument.shown(), in_code(conversion.text()));
    if is_read && !given.contains('*') {
        let message = msg!(
            "scanf needs the address of {name}: the `&` before it is missing.",
            "O scanf precisa do endereço de {name}: falta o `&` antes."
        );
        return Some(Clue::defect(weight, "missing-ampersand", Some(argument), message).with("name", argument.text()));
    } else if conversion.text().contains("I64") {
        return None;
    }
    if kind_of(wanted, is_read) == kind_of(given, is_read) {
        return if is_read { None } else { of_other_width(case, conversion, wanted, given) };
    }
    let message = if !is_read && argument.text().starts_with('&') {
        msg!(
            "With `&`, printf gets the address in {name}, and not the value.",
            "Com `&`, o printf recebe o endereço em {name}, e não o valor."
        )
    } else {
        let [wanted, given] =
            [wanted, given].map(|name| in_code(if is_read { name.trim_end_matches([' ', '*']) } else { name }));
        let name = if is_read { name.replacen("`&", "`", 1) } else { name };
        msg!("{written} is for {wanted}, and {name} is {given}.", "{written} serve para {wanted}, e {name} é {given}.")
    };
    Some(Clue::defect(weight, "wrong-conversion", Some(argument), message).with("conversion", conversion.text()))
}

/// `%d` for a `long long`, or the reverse. Small values come out right, so it is the cause only if a run says so.
fn of_other_width<'a>(case: &Case<'a>, conversion: &Conversion<'a>, wanted: &str, given: &str) -> Option<Clue> {
    let (argument, is_long) = (conversion.argument?, given.contains("long"));
    let right = regex!("[hlLzjt]*([diuxX])$").replace(conversion.text(), if is_long { "ll$1" } else { "$1" });
    if is_long == wanted.contains("long") || right == conversion.text() {
        return None;
    }
    let is_proven = case.has_failed()
        && case.may_have_run(argument)
        && case.passes_with(&Edits::replacing(conversion.format, conversion.rewritten(&right)));
    let [written, wanted, given, right] = [conversion.text(), wanted, given, &right].map(in_code);
    let message = msg!(
        "{written} is for {wanted}, and {} is {given}, which takes {right}. Large or negative values come out wrong.",
        "{written} serve para {wanted}, e {} é {given}, que pede {right}. Valores grandes ou negativos saem errados.",
        argument.shown()
    );
    // A `long` here is mostly the size of something, which an `int` holds.
    let weight = if is_proven { Weight::Proven } else { given.contains("long long").then_some(Weight::Defect)? };
    Some(Clue::defect(weight, "wrong-conversion", Some(argument), message).with("conversion", conversion.text()))
}

/// `f(*p)` or `f(x)` where `f` takes an address.
fn of_argument<'a>(case: &Case<'a>, spot: Spot<'a>) -> Option<Clue> {
    let argument = spot.outwards().find(|up| up.parent().is_some_and(|list| list.kind() == "argument_list"))?;
    let call = argument.enclosing(&["argument_list"])?.parent()?;
    let message = msg!(
        "{} takes an array or an address here, and {} is a single value, which it will use as an address.",
        "{} recebe aqui um vetor ou um endereço, e {} é um valor só, que será usado como endereço.",
        in_code(&call.callee()),
        argument.shown()
    );
    let has_crashed = matches!(case.trial.execution.ending, Ending::Signalled(_)) && case.may_have_run(call);
    Some(Clue::defect(
        if has_crashed { Weight::Proven } else { Weight::Defect },
        "value-for-address",
        Some(argument),
        message,
    ))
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

fn of_expression<'a>(case: &Case<'a>, spot: Spot<'a>, text: &str) -> Option<Clue> {
    let around = |kind| spot.enclosing(&[kind]).or_else(|| spot.statement()?.find(&[kind]).first().copied());
    let (code, spot, message, mended): (_, _, Message, _) = if regex!(
        "assignment (?:used )?as (?:truth value|a condition)"
    )
    .is_match(text)
    {
        let assignment = spot
            .enclosing(&["if_statement"])?
            .condition()
            .filter(|condition| condition.kind() == "assignment_expression" && condition.contains(spot))?;
        assignment.field("right").filter(|value| !value.has_effects())?;
        let message = msg!(
            "{} gives a value, and does not compare: that is `==`.",
            "{} atribui um valor, e não compara: para comparar é `==`.",
            assignment.shown()
        );
        ("assignment-in-condition", assignment, message, Some(Edits::replacing(assignment.field("operator")?, "==")))
    } else if text.contains("mathematical meaning") {
        let chain = spot
            .outwards()
            .filter(|up| up.kind() == "binary_expression" && up.operator().starts_with(['<', '>']))
            .last()?;
        let inner = chain.field("left")?;
        let message = msg!(
            "{} is not the range that it is in mathematics: {} gives 0 or 1, and that is compared next. Join two comparisons with `&&`.",
            "{} não é o intervalo que é na matemática: {} dá 0 ou 1, e é isso que se compara depois. Junte duas comparações com `&&`.",
            chain.shown(),
            inner.shown()
        );
        (
            "chained-comparison",
            chain,
            message,
            Some(Edits::wrapping(inner, "", format!("&&{}", inner.field_text("right")))),
        )
    } else if regex!("comparison (?:with|against a) string literal").is_match(text) {
        let message = msg!(
            "`==` compares where two texts are in memory, and not their letters: that is strcmp.",
            "`==` compara onde dois textos estão na memória, e não suas letras: para isso há strcmp."
        );
        ("text-compared-by-address", around("binary_expression")?, message, None)
    } else if regex!("empty body in an 'if'|if statement has empty body").is_match(text) {
        let message = super::slips::stray_semicolon("if");
        ("stray-semicolon", spot, message, Some(Edits::replacing(spot, " ")))
    } else if regex!("statement with no effect|statement has no effect|equality comparison result unused")
        .is_match(text)
    {
        let idle = around("expression_statement")
            .filter(|statement| statement.contains(spot))?
            .children()
            .pop()
            .filter(|idle| idle.kind() == "binary_expression")?;
        let message = msg!(
            "{} works out a value and drops it: no variable changes.",
            "{} calcula um valor e o descarta: nenhuma variável muda.",
            idle.shown()
        );
        let operator = if idle.operator() == "==" { "=".into() } else { format!("{}=", idle.operator()) };
        ("no-effect", idle, message, Some(Edits::replacing(idle.field("operator")?, operator)))
    } else {
        return None;
    };
    let weight = match case.has_failed() && case.may_have_run(spot.parent()?) {
        true if mended.is_some_and(|edits| case.passes_with(&edits)) => Weight::Proven,
        _ => Weight::Defect,
    };
    Some(Clue::defect(weight, code, Some(spot), message))
}
