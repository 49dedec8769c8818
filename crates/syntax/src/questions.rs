//! What is asked of a tree in every language.

use gabarito_message::clipped;

use crate::grammar::Family;
use crate::kind::{Kind, Pattern};
use crate::tree::{Node, SourceFile};

/// The nodes of these files that fit `pattern`, in the order of the text.
pub fn nodes(files: &[SourceFile], pattern: impl Pattern) -> Vec<Node<'_>> {
    files.iter().flat_map(|file| file.find(pattern)).collect()
}

/// Their literal strings and characters.
pub fn literals(files: &[SourceFile]) -> Vec<Node<'_>> {
    files.iter().flat_map(|file| file.root().literals()).collect()
}

/// Code, for use inside a sentence.
pub fn in_code(text: &str) -> String {
    format!("`{}`", clipped(&text.split_whitespace().collect::<Vec<_>>().join(" "), 40))
}

impl SourceFile {
    /// The nodes that fit `pattern`, in the order of the text.
    pub fn find(&self, pattern: impl Pattern) -> impl Iterator<Item = Node<'_>> {
        self.root().descendants().filter(move |node| node.is(pattern))
    }

    /// The words and signs, comments aside.
    pub fn tokens(&self) -> impl Iterator<Item = Node<'_>> {
        self.root().descendants().filter(|node| node.is_token())
    }

    /// The first of these tokens in a row. This finds things even where macros confuse the tree.
    pub fn sequence(&self, words: &[&str]) -> Option<Node<'_>> {
        let tokens: Vec<Node<'_>> = self.tokens().collect();
        let matches = |window: &&[Node<'_>]| window.iter().map(|token| token.text()).eq(words.iter().copied());
        tokens.windows(words.len()).find(matches).map(|window| window[0])
    }

    /// The innermost node at this line and byte of it, both from 1.
    pub fn at_column(&self, line: usize, column: usize) -> Option<Node<'_>> {
        let byte = self.line_bytes(line)?.start + column.checked_sub(1)?;
        self.node_at(byte).filter(|node| node.line() == line)
    }

    /// The first statement that starts on this line, or else the innermost one that spans it.
    pub fn statement_at(&self, line: usize) -> Option<Node<'_>> {
        let bytes = self.line_bytes(line)?;
        let mut starting = self.starting_in(bytes.clone()).filter(|node| node.is_statement());
        match (starting.next(), starting.next()) {
            (Some(first), Some(_)) => Some(first.as_whole_line()),
            (Some(only), None) => Some(only),
            // Not every statement of these languages is known as one, and the loop around it would be the wrong line.
            _ if self.family() == Family::Other => self.starting_in(bytes).next().map(Node::as_whole_line),
            _ => self.node_at(bytes.start)?.outwards().find(|node| node.is_statement()),
        }
    }
}

impl<'a> Node<'a> {
    /// Its text, for use inside a sentence.
    pub fn shown(self) -> String {
        in_code(self.text())
    }

    /// The word that it starts with, such as `for` or `while`.
    pub fn keyword(self) -> &'a str {
        self.descendants().find(|part| part.is_token()).map_or("", Self::text)
    }

    /// Its operator, or nothing.
    pub fn operator(self) -> &'a str {
        self.named_sign().map_or("", Self::text)
    }

    fn named_sign(self) -> Option<Self> {
        // Java's grammar has no name for the sign of `i++`.
        let is_own_step = |part: &Self| ["++", "--"].contains(&part.text()) && part.parent() == Some(self);
        let step = || self.is(Kind::Update).then(|| self.descendants().find(is_own_step))?;
        self.field("operator").or_else(|| self.field("operators")).or_else(step)
    }

    /// The sign between its operands, which for a plain assignment is `=`.
    pub fn sign(self) -> Option<Self> {
        let is_own_equals = |part: &Self| part.text() == "=" && part.parent() == Some(self);
        self.named_sign().or_else(|| self.is(Kind::Assignment).then(|| self.descendants().find(is_own_equals))?)
    }

    /// Whether it is a call that prints.
    pub fn is_print(self) -> bool {
        let callee = if self.is(Kind::Call) { self.callee() } else { return false };
        let name = callee.rsplit('.').next().unwrap_or_default();
        ["print", "println", "printf", "puts", "putchar", "write"].contains(&name) || callee == "console.log"
    }

    /// Whether it takes anything from the input.
    pub fn reads_input(self) -> bool {
        let names = ["scanf", "getchar", "gets", "fgets", "getline", "input", "readline", "readLine", "readFileSync"];
        let reads = |call: Self| {
            let callee = call.callee();
            let name = callee.rsplit('.').next().unwrap_or_default();
            names.contains(&name) || callee.contains("stdin") || name.starts_with("next") && callee.contains('.')
        };
        self.find(Kind::Call).into_iter().any(reads) || self.mentions("cin")
    }

    /// Whether it compares two values.
    pub fn is_comparison(self) -> bool {
        self.is(Kind::Binary) && ["<", "<=", ">", ">=", "==", "!=", "===", "!=="].contains(&self.operator())
    }

    /// Whether it is a statement that does something itself, unlike a block or a label.
    pub fn is_statement(self) -> bool {
        if self.is(Kind::Block) || self.is(&["labeled_statement", "init_statement", "export_statement"]) {
            return false;
        }
        self.is(&[Kind::Loop, Kind::If, Kind::Declaration]) || self.is_named() && self.symbol().ends_with("_statement")
    }

    /// The statement that it is part of. A loop's own declaration is part of the loop.
    pub fn statement(self) -> Option<Self> {
        let starts_loop =
            |node: Self| node.parent().is_some_and(|up| up.is(Kind::Loop)) && node.field_name() != Some("body");
        self.outwards().find(|node| node.is_statement() && !starts_loop(*node))
    }

    /// Itself and what is inside it, but for the statements that it holds.
    pub fn own_parts(self) -> Vec<Self> {
        let mut parts = Vec::new();
        let mut pending = vec![self];
        while let Some(part) = pending.pop() {
            parts.push(part);
            let is_own = |child: &Self| !child.is_statement() || child.statement() == Some(self);
            pending.extend(part.children().into_iter().rev().filter(is_own));
        }
        parts
    }

    /// The innermost loop around it, itself aside.
    pub fn outer_loop(self) -> Option<Self> {
        self.parent()?.enclosing(Kind::Loop)
    }

    /// Without the parentheses around it.
    pub fn bare(self) -> Self {
        let mut node = self;
        while node.is(Kind::Parentheses)
            && let Some(inner) = node.children().pop()
        {
            node = inner;
        }
        node
    }

    /// The test of an `if` or a loop.
    pub fn condition(self) -> Option<Self> {
        self.field("condition").map(Self::bare)
    }

    /// What an `if` or a loop runs when its test holds.
    pub fn body(self) -> Option<Self> {
        self.field("body").or_else(|| self.field("consequence"))
    }

    /// What follows the `else` of an `if`.
    pub fn otherwise(self) -> Option<Self> {
        let other = self.field("alternative")?;
        if other.is("else_clause") { other.children().pop() } else { Some(other) }
    }

    /// Whether it is an expression whose value nothing uses.
    pub fn is_discarded(self) -> bool {
        self.parent().is_some_and(|up| up.is(Kind::ExpressionStatement))
    }

    /// Whether evaluating it twice could do harm.
    pub fn has_effects(self) -> bool {
        let is_pure = |callee: String| ["strlen", "abs"].contains(&callee.as_str()) || callee.ends_with(".size");
        let acts = |part: Self| part.target().is_some() || part.is(Kind::Call) && !is_pure(part.callee());
        self.descendants().any(acts)
    }

    /// What a call calls, as written and without spaces: `sort`, `std::sort`, `list.sort`.
    pub fn callee(self) -> String {
        let end = self.field("arguments").map_or(self.end(), Self::start);
        // The start of a long chain of calls says nothing about the last one.
        let start = self.file.text().ceil_char_boundary(self.start().max(end.saturating_sub(200)));
        self.file.text()[start..end].split_whitespace().collect()
    }

    /// A call's arguments.
    pub fn arguments(self) -> Vec<Self> {
        self.field("arguments").map(Self::children).unwrap_or_default()
    }

    /// The name of the function that it defines.
    pub fn function_name(self) -> &'a str {
        let innermost = std::iter::successors(Some(self), |node| node.field("declarator")).last();
        self.field("name").or(innermost).map_or("", Self::text)
    }

    /// What it gives a value to, if it is an assignment, an increment or a decrement.
    pub fn target(self) -> Option<Self> {
        match self.kind() {
            Kind::Update => self.children().first().copied(),
            Kind::Assignment => self.field("left"),
            _ => None,
        }
    }

    /// The variable that it is, or that it is an element or a field of.
    pub fn base_name(self) -> Option<Self> {
        std::iter::successors(Some(self), |node| node.children().first().copied()).find(|node| node.is(Kind::Name))
    }

    /// Whether this name appears in it.
    pub fn mentions(self, name: &str) -> bool {
        self.descendants().any(|part| part.is(Kind::Name) && part.text() == name)
    }

    /// The literal strings and characters in it.
    pub fn literals(self) -> Vec<Self> {
        self.find(&[Kind::String, Kind::Character])
    }

    /// Whether calls can be added here. Macros confuse the tree, and C++ may run a function while compiling.
    pub fn is_rewritable(self) -> bool {
        let outer = |function: &Self| function.parent()?.enclosing(Kind::Function);
        let functions: Vec<Self> = std::iter::successors(self.enclosing(Kind::Function), outer).collect();
        let is_constant =
            |function: &Self| function.children().iter().any(|part| ["constexpr", "consteval"].contains(&part.text()));
        // `EACH(i) { ... }` reads as a function inside another.
        let is_macro_loop = functions.len() > 1 && self.file.family() == crate::grammar::Family::C;
        let is_understood = self.enclosing(Kind::Block).is_some_and(|block| !block.has_error());
        is_understood && !is_macro_loop && !functions.iter().any(is_constant)
    }
}
