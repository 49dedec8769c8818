//! Reading a doctest.

use std::collections::HashSet;
use std::sync::Arc;

use gabarito_runner::regex;

use crate::test::Test;

/// A statement, and what stands under it.
#[derive(Default)]
struct Example {
    /// With its prompts.
    source: String,
    result: String,
}

/// Whether a test's input is one. A line of data may start with `>>>` too, but not as the first and with a name after it.
pub(crate) fn is_doctest(text: &str) -> bool {
    regex!(r"\A\s*>>> (?:[^\W\d][\w.]*(?:\(|, ?\w| ?= ?\S)|import |from )").is_match(text)
}

/// A test for each statement that has a result. `answers` is a file of results, for a doctest that has none.
pub(crate) fn tests_of(name: &str, text: &str, answers: Option<&str>) -> Vec<Test> {
    let mut examples = examples(text);
    let asked: Vec<usize> = (0..examples.len()).filter(|&index| examples[index].is_test()).collect();
    let lacks_results = examples.iter().all(|example| example.result.is_empty());
    if let Some(answers) = answers.filter(|answers| lacks_results && answers.lines().count() == asked.len()) {
        asked.iter().zip(answers.lines()).for_each(|(&index, line)| examples[index].result = format!("{line}\n"));
    }
    let examples = Arc::new(examples);
    let test = |(number, index): (usize, usize)| {
        let example = &examples[index];
        let mut test = Test::new(
            format!("{name}#{number}"),
            input(&examples, index).into_bytes().into(),
            example.answer().into_bytes().into(),
        );
        test.unsupported = example.source.contains("IGNORE_EXCEPTION_DETAIL").then(|| "IGNORE_EXCEPTION_DETAIL".into());
        // A function may count on the calls before it, through a global variable.
        let all = Arc::clone(&examples);
        if index > 0 {
            test.other_reading = Some(Arc::new(move || session(all[..index].iter(), &all[index]).into_bytes()));
        }
        test
    };
    (1..).zip(asked).map(test).collect()
}

fn examples(text: &str) -> Vec<Example> {
    // Dodona's blocks say how to draw a result.
    let text =
        regex!(r"(?ms)^<(?:DEFINITION|OUTPUTPROCESSOR)>.*?</(?:DEFINITION|OUTPUTPROCESSOR)>\n?").replace_all(text, "");
    let mut examples: Vec<Example> = Vec::new();
    // The indentation of the example that is being read.
    let mut margin = None;
    for line in text.lines() {
        if line.trim_start().starts_with(">>> ") {
            margin = Some(&line[..line.len() - line.trim_start().len()]);
            examples.push(Example { source: format!("{}\n", line.trim()), ..Example::default() });
            continue;
        }
        let rest = margin.and_then(|margin| line.strip_prefix(margin)).filter(|rest| !rest.trim().is_empty());
        let Some((example, rest)) = examples.last_mut().zip(rest) else {
            margin = None;
            continue;
        };
        if example.result.is_empty() && (rest.starts_with("... ") || rest == "...") {
            example.source += &format!("... {}\n", rest.get(4..).unwrap_or_default());
        } else {
            example.result += &format!("{}\n", if rest.trim() == "<BLANKLINE>" { "" } else { rest });
        }
    }
    examples.retain(|example| !example.source.contains("+SKIP"));
    examples
}

impl Example {
    /// A call with nothing under it must give `None`. An assignment or an import only prepares others.
    fn is_test(&self) -> bool {
        !self.result.is_empty() || regex!(r"^>>> [\w.]+\(.*\)\s*(?:#.*)?\n$").is_match(&self.source)
    }

    fn raises(&self) -> bool {
        self.result.starts_with("Traceback (")
    }

    fn answer(&self) -> String {
        if self.raises() {
            let exception = self.result.lines().skip(1).skip_while(|line| !line.starts_with(char::is_alphabetic));
            let text: String = exception.map(|line| format!("{line}\n")).collect();
            return regex!(r"^(?:\w+\.)+").replace(&text, "").into_owned();
        }
        if self.result.is_empty() { "None\n".into() } else { self.result.clone() }
    }

    /// Its words outside strings and comments.
    fn names(&self) -> HashSet<&str> {
        let tokens = regex!(r#"'(?:\\.|[^'\\])*'|"(?:\\.|[^"\\])*"|#.*|([^\W\d]\w*)"#).captures_iter(&self.source);
        tokens.filter_map(|token| Some(token.get(1)?.as_str())).collect()
    }

    /// Those to which it gives a value.
    fn bound_names(&self) -> Vec<&str> {
        let binding = regex!(r"^>>> (?:([\w, ]+?) ?=[^=]|(?:def|class|for) (\w+)|(?:from \S+ )?import (.+))");
        let names = binding.captures(&self.source).and_then(|found| found.iter().skip(1).flatten().next());
        names
            .map(|names| names.as_str().split([',', ' ', '.']).filter(|name| !name.is_empty()).collect())
            .unwrap_or_default()
    }
}

/// An example, after the earlier ones that set or use its variables.
fn input(examples: &[Example], index: usize) -> String {
    let earlier = &examples[..index];
    let is_import = |example: &Example| regex!(r"^>>> (?:from|import) ").is_match(&example.source);
    let is_wildcard = |example: &Example| is_import(example) && example.source.contains('*');
    let variables: HashSet<&str> = earlier.iter().filter(|it| !is_import(it)).flat_map(Example::bound_names).collect();
    let mut wanted = examples[index].names();
    let mut needed = Vec::new();
    for example in earlier.iter().rev().filter(|example| !variables.is_empty() || is_import(example)) {
        let (bound, names) = (example.bound_names(), example.names());
        let may_change_one = names.iter().any(|name| variables.contains(name) && wanted.contains(name));
        if may_change_one || is_wildcard(example) || bound.iter().any(|name| wanted.contains(name)) {
            wanted.extend(names);
            // Whatever a variable held before it was set anew does not matter.
            let uses = |name: &str| example.source.matches(name).count();
            wanted.retain(|name| !bound.contains(name) || uses(name) > 1 && is_used_in_value(example, name));
            needed.push(example);
        }
    }
    session(needed.into_iter().rev(), &examples[index])
}

fn is_used_in_value(example: &Example, name: &str) -> bool {
    let value = example.source.split_once('=').map_or(example.source.as_str(), |(_, value)| value);
    value.split(|found: char| !found.is_alphanumeric() && found != '_').any(|word| word == name)
}

fn session<'a>(earlier: impl Iterator<Item = &'a Example>, last: &Example) -> String {
    let text: String = earlier.map(|example| example.source.as_str()).collect();
    format!("{text}{}{}\n", last.source.trim_end(), if last.raises() { "  # raises" } else { "" })
}

#[test]
fn each_call_gets_the_statements_that_it_needs() {
    let text = "Prose.\n\n  >>> s = Stack()\n  >>> s.push(1)\n  >>> f('s')\n  2\n\nMore.\n>>> s.pop()\n1\n>>> s = Stack()\n\
        >>> s.pop()\nTraceback (most recent call last):\n  ...\nIndexError: empty\n>>> f(1)  # doctest: +SKIP\n3\n";
    let tests = tests_of("a", text, None);
    let read = Vec::from_iter(tests.iter().map(|test| test.input.text().unwrap() + &test.answer.text().unwrap()));
    let expected = [
        ">>> s = Stack()\n>>> s.push(1)\nNone\n",
        ">>> f('s')\n2\n",
        ">>> s = Stack()\n>>> s.push(1)\n>>> s.pop()\n1\n",
        ">>> s = Stack()\n>>> s.pop()  # raises\nIndexError: empty\n",
    ];
    assert_eq!(read, expected);
}
