//! Setting aside the code with which a student tries out a function, where a driver calls that. Every line keeps its number.

use std::collections::HashSet;

use gabarito_runner::{Sources, regex};
use gabarito_syntax::{Edits, Family, Kind, Node, SourceFile, nodes};

/// What a student's own `main` is renamed to.
pub const OWN_MAIN: &str = "gabarito_own_main";

/// `None` if there is no such code.
pub(crate) fn set_aside(sources: &Sources) -> Option<Sources> {
    let files = sources.parse();
    let mut edits = Edits::default();
    match files.first()?.family() {
        Family::C => rename_main(&files, &mut edits),
        Family::Python => files.iter().for_each(|file| quieten(file, &mut edits)),
        Family::JavaScript => {
            for file in &files {
                quieten(file, &mut edits);
                export_functions(file, &mut edits);
            }
        }
        Family::Java | Family::Other => {}
    }
    (!edits.is_empty()).then(|| sources.edited(&edits))
}

/// Renamed, it still uses whatever only it used, of which a strict compiler would complain.
fn rename_main<'a>(files: &'a [SourceFile], edits: &mut Edits<'a>) {
    for main in nodes(files, Kind::Function).into_iter().filter(|function| function.function_name() == "main") {
        let Some(name) = main.descendants().find(|node| node.is_token() && node.text() == "main") else { continue };
        edits.replace(name, OWN_MAIN);
        // Only `main` may leave out its result.
        if let Some(body) = main.body().filter(|_| main.field_text("type") != "void") {
            edits.wrap_inside(body, "", " return 0; ");
        }
    }
}

/// A student who is asked for a function seldom knows that Node wants it exported.
fn export_functions<'a>(file: &'a SourceFile, edits: &mut Edits<'a>) {
    if regex!(r"\bexports?\b|(?m)^import\b").is_match(file.text()) {
        return;
    }
    for statement in file.root().children() {
        let declared = statement.children().into_iter().find(|part| part.is("variable_declarator"));
        let is_function = |part: &Node<'a>| part.is(&["arrow_function", "function_expression"]);
        let name = match declared {
            Some(declared) => declared.field("value").filter(is_function).and(declared.field("name")),
            None => statement.field("name").filter(|_| statement.is(Kind::Function)),
        };
        if let Some(name) = name.map(Node::text) {
            edits.wrap(statement, "", format!(";module.exports = {{ ...module.exports, {name} }};"));
        }
    }
}

/// The names of the functions that do something, themselves or through others.
pub(crate) fn functions_that<'a>(file: &'a SourceFile, does: impl Fn(Node<'a>) -> bool) -> HashSet<&'a str> {
    let functions: Vec<Node<'a>> = file.find(Kind::Function).collect();
    let mut names = HashSet::new();
    while let Some(next) = functions
        .iter()
        .find(|&&function| !names.contains(function.function_name()) && (does(function) || calls_any(function, &names)))
    {
        names.insert(next.function_name());
    }
    names
}

fn calls_any(node: Node<'_>, names: &HashSet<&str>) -> bool {
    node.find(Kind::Call).iter().any(|call| names.contains(call.callee().as_str()))
}

pub(crate) fn prints(node: Node<'_>) -> bool {
    node.find(Kind::Call).into_iter().any(Node::is_print)
}

/// Takes out of a script's top level what reads, prints or asserts, and what then lacks a value.
fn quieten<'a>(file: &'a SourceFile, edits: &mut Edits<'a>) {
    let functions: Vec<Node<'a>> = file.find(Kind::Function).collect();
    if functions.is_empty() && file.find(&["arrow_function", "function_expression"]).next().is_none() {
        return;
    }
    let readers = functions_that(file, Node::reads_input);
    let printers = functions_that(file, prints);
    let does_print = |node: Node<'a>| prints(node) || calls_any(node, &printers);
    let defines = |statement: &Node<'a>| {
        statement
            .descendants()
            .any(|part| part.is(Kind::Function) && part.body().is_some_and(|body| body.is(Kind::Block)))
    };
    let mut unset: HashSet<&str> = HashSet::new();
    for statement in file.root().children().into_iter().filter(|statement| !defines(statement)) {
        // This one does not run when a driver imports the file.
        if statement.mentions("__name__")
            || statement
                .find(&["lambda", "arrow_function"])
                .iter()
                .any(|part| !part.outwards().any(|up| up.is(Kind::Call)))
        {
            continue;
        }
        let names = statement.find(Kind::Name);
        let bound: Vec<&str> = names.iter().filter(|name| name.is_bound()).map(|name| name.text()).collect();
        let lacks_value = names.iter().any(|name| !name.is_bound() && unset.contains(name.text()));
        let cannot_run = statement.reads_input() || calls_any(statement, &readers) || lacks_value;
        let only_prints = statement.is(Kind::ExpressionStatement) && bound.is_empty();
        let is_shared = |name: &Node<'a>| is_global_of_some_function(name.text(), &functions);
        let is_only_a_trial = does_print(statement) && (only_prints || !names.iter().any(is_shared));
        if cannot_run || is_only_a_trial || statement.is("assert_statement") {
            unset.extend(bound);
            edits.replace(statement, nothing_for(statement));
            continue;
        }
        unset.retain(|name| !bound.contains(name));
        // It sets up something that a function needs, so only its prints go.
        for inner in statement.find(Kind::ExpressionStatement) {
            if inner.children().first().is_some_and(|call| call.is_print()) {
                edits.replace(inner, nothing_for(inner));
            }
        }
    }
}

/// Whether a function uses a variable of this name that it does not set itself.
fn is_global_of_some_function(name: &str, functions: &[Node<'_>]) -> bool {
    functions.iter().any(|function| {
        let mut uses = function.find(Kind::Name);
        uses.retain(|other| other.text() == name && other.is_variable());
        !uses.is_empty() && (function.mentions("global") || !uses.iter().any(|other| other.is_bound()))
    })
}

fn nothing_for(statement: Node<'_>) -> String {
    let nothing = if statement.file.family() == Family::Python { "pass" } else { ";" };
    nothing.to_owned() + &"\n".repeat(statement.text().matches('\n').count())
}

#[test]
fn what_functions_need_stays() {
    let python = |text: &str| {
        let copy = set_aside(&Sources::of_file(&gabarito_runner::languages::PYTHON, "a.py", text))?;
        String::from_utf8(copy.files["a.py"].clone()).ok()
    };
    let function = "def f(n):\n    return TABLE[n]\n";
    let trial = "n = int(input())\nTABLE = []\nfor i in range(3):\n    TABLE.append(i)\n    print(i)\nm = f(n)\nprint(\n  m)\nassert f(1) == 2\n";
    let quiet = "pass\nTABLE = []\nfor i in range(3):\n    TABLE.append(i)\n    pass\npass\npass\n\npass\n";
    assert_eq!(python(&format!("{function}{trial}")), Some(format!("{function}{quiet}")));
    assert_eq!(python("def main():\n    print(input())\nmain()\n").unwrap(), "def main():\n    print(input())\npass\n");
    assert_eq!(
        python("def f(): return 1\nshow = lambda x: print(x)\nX = f()\nif __name__ == '__main__':\n    print(X)\n"),
        None
    );
}
