//! The program in a chatbot's reply.

use gabarito_runner::regex;
use pulldown_cmark::{CodeBlockKind, Event, Parser, Tag, TagEnd};

/// A name for its file, and its text. Of several blocks of code, it is the last that is a whole program: a reply that
/// corrects itself does so at its end. One that was copied with a block's own button has no fence.
pub(crate) fn program_in(reply: &str) -> Option<(String, String)> {
    let mut blocks: Vec<(String, String)> = Vec::new();
    let mut is_in_fence = false;
    for event in Parser::new(reply) {
        match (event, blocks.last_mut()) {
            (Event::Start(Tag::CodeBlock(CodeBlockKind::Fenced(tag))), _) => {
                blocks.push((tag.to_lowercase(), String::new()));
                is_in_fence = true;
            }
            (Event::End(TagEnd::CodeBlock), _) => is_in_fence = false,
            (Event::Text(text), Some((_, code))) if is_in_fence => *code += &text,
            _ => {}
        }
    }
    if blocks.is_empty() {
        blocks.push((String::new(), reply.into()));
    }
    blocks.into_iter().rev().find_map(|(tag, code)| Some((format!("Main.{}", ending(&tag, &code)?), code)))
}

/// The ending of its language's files, if the code has the marks of a whole program.
fn ending(tag: &str, code: &str) -> Option<&'static str> {
    let is_cpp = tag.starts_with("c+") || tag == "cpp" || regex!(r"#include *<[\w/+]+>|stdc\+\+|std::").is_match(code);
    let marks = [
        (regex!(r"(?s)#\s*include.*\bmain\s*\("), if is_cpp { "cpp" } else { "c" }),
        (regex!(r"\bstatic\s+(?:public\s+)?void\s+main\b"), "java"),
        (regex!(r"\bstatic\s+\w+\s+Main\b|Console\.Write"), "cs"),
        (regex!(r"\bfn\s+main\b"), "rs"),
        (regex!(r"\bpackage\s+main\b"), "go"),
        (regex!(r"console\.log|process\.stdout"), "js"),
        (
            regex!(
                r"(?s)(?:\binput\b|stdin|open\(0).*(?:\bprint\s*\(|stdout)|(?:\bprint\s*\(|stdout).*(?:\binput\b|stdin|open\(0)"
            ),
            "py",
        ),
    ];
    marks.into_iter().find(|(mark, _)| mark.is_match(code)).map(|(_, ending)| ending)
}

#[test]
fn the_program_is_the_last_whole_one() {
    let reply = "Try:\n```python\nprint(input())\n```\nNo, rather:\n```\nprint(input()[0])\n```\nRun it:\n```sh\npython a.py\n```\n";
    assert_eq!(program_in(reply), Some(("Main.py".into(), "print(input()[0])\n".into())));
    assert_eq!(program_in("#include <iostream>\nint main() {}\n").unwrap().0, "Main.cpp");
    assert_eq!(program_in("I cannot help with that."), None);
}
