//! How statements sit inside each other.

use crate::kind::Kind;
use crate::tree::Node;

impl<'a> Node<'a> {
    /// The statements of a block, or a statement that stands alone as a body.
    pub fn statements(self) -> Vec<Self> {
        if self.is(Kind::Block) { self.children() } else { vec![self] }
    }

    /// Those of a loop, of a function, or of an `if` when its test holds.
    pub fn body_statements(self) -> Vec<Self> {
        self.body().map(Self::statements).unwrap_or_default()
    }

    /// The loop or the `if` of which this statement is directly a part.
    pub fn controller(self) -> Option<Self> {
        let is_wrapper = |node: &Self| node.is(Kind::Block) || node.is("else_clause");
        self.outwards().skip(1).find(|up| !is_wrapper(up)).filter(|up| up.is(&[Kind::Loop, Kind::If]))
    }

    /// The first `if` of the chain of `else if` that it is in. Anything else is its own.
    pub fn chain_start(self) -> Self {
        let previous = |link: &Self| {
            let parent = link.parent().filter(|_| link.is(Kind::If))?;
            if parent.is("else_clause") {
                return parent.parent();
            }
            (link.field_name() == Some("alternative")).then_some(parent)
        };
        std::iter::successors(Some(self), previous).last().unwrap_or(self)
    }

    /// This `if` and each `else if` after it, and then the body of the last `else`.
    pub fn chain(self) -> (Vec<Self>, Option<Self>) {
        let mut links = vec![self];
        let mut pending = self.fields("alternative");
        while !pending.is_empty() {
            let next = pending.remove(0);
            let next = if next.is("else_clause") { next.children().pop().unwrap_or(next) } else { next };
            if !next.is(Kind::If) {
                return (links, Some(next));
            }
            links.push(next);
            pending.extend(next.fields("alternative"));
        }
        (links, None)
    }

    /// Whether it is a statement after which the next one does not run.
    pub fn is_jump(self) -> bool {
        self.is(&[Kind::Return, Kind::Break, Kind::Continue, Kind::Jump])
    }

    /// What a loop such as `for x in items` goes through.
    pub fn iterated(self) -> Option<Self> {
        self.field("right").or(self.field("value")).filter(|_| self.is(Kind::Loop))
    }

    /// The blank space before it on its line, if nothing else is there.
    pub fn indentation(self) -> Option<&'a str> {
        let before = &self.file.text()[self.start() - self.column()..self.start()];
        before.trim().is_empty().then_some(before)
    }
}

#[test]
fn a_chain_is_the_same_in_every_language() {
    use crate::grammar::{C, JAVA, JAVASCRIPT, PYTHON};
    let braces = "if (a) x(); else if (b) y(); else { z(); }";
    let sources = [
        (&C, format!("void f() {{ {braces} }}")),
        (&JAVA, format!("class A {{ void f() {{ {braces} }} }}")),
        (&JAVASCRIPT, braces.into()),
        (&PYTHON, "if a:\n  x()\nelif b:\n  y()\nelse:\n  z()\n".into()),
    ];
    for (grammar, text) in sources {
        let file = crate::tree::SourceFile::parse("a", text, Some(grammar));
        let ifs = file.root().find(Kind::If);
        let (links, last) = ifs[0].chain();
        let only = last.unwrap().statements()[0];
        assert!(links == ifs && ifs.len() == 2 && only.text().starts_with("z()"));
        assert!(only.controller().unwrap().chain_start() == ifs[0]);
    }
}
