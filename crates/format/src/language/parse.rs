//! Parsing a format's statements and blocks.

use std::iter::Peekable;
use std::vec::IntoIter;

use super::condition::Condition;
use super::cursor::{Cursor, Names, Parsed};
use super::error::{SyntaxError, SyntaxErrorKind as Error};
use super::number::Expression;
use super::parse_item;
use super::tree::Format;
use super::tree::{Graph, Kind, Repeat, Statement, Until, Variable, has_own_size};

/// The newest version of the language. A file says which it uses with a first line `format 1`.
pub const VERSION: u32 = 1;

const MOST_BYTES: usize = 64 << 10;
const DEEPEST: usize = 16;

struct Parser<'a> {
    /// Each one stands after its indentation.
    lines: Peekable<IntoIter<Cursor<'a>>>,
    names: Names,
    depth: usize,
}

impl Format {
    /// Parses the text of an `input.format` file.
    pub fn parse(source: &str) -> Result<Self, SyntaxError> {
        let start = Cursor::new(1, "");
        if source.len() > MOST_BYTES {
            return Err(start.error(Error::TooLarge));
        }
        let lines = (1..).zip(source.lines()).map(|(line, text)| Cursor::new(line, text));
        let lines: Vec<Cursor<'_>> = lines.filter_map(|mut line| (!line.is_done()).then_some(line)).collect();
        let mut parser = Parser { lines: lines.into_iter().peekable(), names: Names::default(), depth: 0 };
        if let Some(mut line) = parser.lines.next_if(|line| { *line }.keyword("format")) {
            line.keyword("format");
            let at_number = *line.spaces();
            match line.word().parse() {
                Ok(1..=VERSION) if line.is_done() => {}
                Ok(version) if version > VERSION => return Err(at_number.error(Error::NewerVersion)),
                _ => return Err(at_number.error(Error::Expected("1"))),
            }
        }
        let is_mark = |line: &Cursor<'_>| {
            let mut line = *line;
            line.keyword("draft") && line.is_done()
        };
        let is_draft = parser.lines.next_if(is_mark).is_some();
        let body = parser.block()?;
        if let Some(line) = parser.lines.next() {
            return Err(line.error(Error::Indentation));
        } else if body.is_empty() {
            return Err(start.error(Error::Empty));
        }
        Ok(Self { body, variables: parser.names.variables, is_draft })
    }
}

fn indentation(line: &Cursor<'_>) -> usize {
    line.text.chars().take_while(|found| found.is_whitespace()).map(|space| if space == '\t' { 4 } else { 1 }).sum()
}

impl<'a> Parser<'a> {
    /// The lines that are indented like the next one.
    fn block(&mut self) -> Parsed<Vec<Statement>> {
        let indent = self.lines.peek().map_or(0, indentation);
        let mut block = Vec::new();
        while let Some(line) = self.lines.next_if(|line| indentation(line) >= indent) {
            if indentation(&line) > indent {
                return Err(line.error(Error::Indentation));
            }
            block.extend(self.statement(line)?);
        }
        Ok(block)
    }

    /// What follows a colon: the rest of the line, or else the indented lines below.
    fn body(&mut self, mut line: Cursor<'a>) -> Parsed<Vec<Statement>> {
        line.expect(":")?;
        self.depth += 1;
        if self.depth > DEEPEST {
            return Err(line.error(Error::TooLarge));
        }
        let outer_names = self.names.in_scope.len();
        let body = if !line.is_done() {
            self.statement(line)?.into_iter().collect()
        } else if self.lines.peek().is_some_and(|next| indentation(next) > indentation(&line)) {
            self.block()?
        } else {
            Vec::new()
        };
        self.names.in_scope.truncate(outer_names);
        self.depth -= 1;
        if body.is_empty() { Err(line.error(Error::Indentation)) } else { Ok(body) }
    }

    fn statement(&mut self, mut line: Cursor<'a>) -> Parsed<Option<Statement>> {
        // `sum: 1..9` names a value; `sum n <= 9` is a statement.
        let mut ahead = line;
        let is_name = !ahead.word().is_empty() && ahead.rest().starts_with(':');
        let kind = if line.keyword("either") {
            let mut blocks = vec![self.body(line)?];
            while let Some(mut next) =
                self.lines.next_if(|next| indentation(next) == indentation(&line) && { *next }.keyword("or"))
            {
                next.keyword("or");
                blocks.push(self.body(next)?);
            }
            Kind::Either(blocks)
        } else if line.keyword("repeat") {
            Kind::Repeat(self.repeat(line)?)
        } else if !is_name && line.keyword("if") {
            self.conditional(line)?
        } else if !is_name && line.keyword("require") {
            let condition = Condition::parse(&mut line, &self.names)?;
            if !line.is_done() {
                return Err(line.error(Error::Misplaced(line.rest().into())));
            }
            Kind::Require(condition)
        } else if !is_name && line.keyword("tree") {
            Kind::Graph(self.graph(line, true)?)
        } else if !is_name && line.keyword("graph") {
            Kind::Graph(self.graph(line, false)?)
        } else if !is_name && line.keyword("sum") {
            return self.sum(line).map(|()| None);
        } else {
            parse_item::line(line, &mut self.names)?
        };
        Ok(Some(Statement { line: line.line, kind }))
    }

    fn conditional(&mut self, mut line: Cursor<'a>) -> Parsed<Kind> {
        let condition = Condition::parse(&mut line, &self.names)?;
        let then = self.body(line)?;
        let Some(mut next) =
            self.lines.next_if(|next| indentation(next) == indentation(&line) && { *next }.keyword("else"))
        else {
            return Ok(Kind::If(condition, then, Vec::new()));
        };
        next.keyword("else");
        if !next.keyword("if") {
            return Ok(Kind::If(condition, then, self.body(next)?));
        }
        self.depth += 1;
        let kind = self.conditional(next)?;
        self.depth -= 1;
        Ok(Kind::If(condition, then, vec![Statement { line: next.line, kind }]))
    }

    fn size(&mut self, line: &mut Cursor<'a>) -> Parsed<Expression> {
        let size = line.spaces().expression(&self.names, false)?;
        self.names.mark_sizes(&size).map_err(|kind| line.error(kind))?;
        Ok(size)
    }

    fn repeat(&mut self, mut line: Cursor<'a>) -> Parsed<Repeat> {
        let (mut least, mut most, mut until) = (Expression::whole(1), None, Until::Count);
        if !{ line }.keyword("until") {
            least = self.size(&mut line)?;
            most = Some(least.clone());
            if line.eat("..") {
                (most, until) = (Some(self.size(&mut line)?), Until::Misfit);
            }
        }
        if line.keyword("until") {
            until = if line.keyword("end") {
                Until::End
            } else if line.spaces().eat("\"") {
                Until::Sentinel(line.delimited("\"")?)
            } else {
                let digits = line.take_while(|found| found.is_ascii_digit() || found == '-');
                Until::Sentinel(
                    Some(digits).filter(|digits| !digits.is_empty()).ok_or(line.error(Error::Expected("end")))?.into(),
                )
            };
        }
        let (distinct, outer_names, mut index) = (line.keyword("distinct"), self.names.in_scope.len(), None);
        if line.keyword("as") {
            let (start, name) = (*line.spaces(), line.word());
            if !name.starts_with(char::is_alphabetic) || self.names.find(name).is_some() {
                return Err(start.error(if name.is_empty() {
                    Error::ExpectedNumber
                } else {
                    Error::NameTaken(name.into())
                }));
            }
            index = Some(self.names.variables.len());
            self.names.in_scope.extend(index);
            self.names.variables.push(Variable { name: name.into(), places: Some(0), ..Variable::default() });
        }
        let body = self.body(line)?;
        self.names.in_scope.truncate(outer_names);
        if let Expression::Variable(count) = least {
            self.names.variables[count].counts_cases |= has_own_size(&body, &self.names.variables);
        }
        Ok(Repeat { least, most, until, distinct, index, body })
    }

    fn graph(&mut self, mut line: Cursor<'a>, is_tree: bool) -> Parsed<Graph> {
        let vertices = self.size(&mut line)?;
        let edges = if is_tree {
            Expression::apply('-', vertices.clone(), Expression::whole(1))
        } else {
            self.size(&mut line)?
        };
        let mut graph =
            Graph { vertices, edges, first: 1, directed: false, connected: is_tree, acyclic: false, rest: Vec::new() };
        while !line.is_done() && !line.eat(":") {
            let start = line;
            match line.word() {
                "directed" if !is_tree => graph.directed = true,
                "connected" if !is_tree => graph.connected = true,
                "acyclic" if !is_tree => graph.acyclic = true,
                "from" if line.keyword("0") => graph.first = 0,
                "from" if line.keyword("1") => graph.first = 1,
                "" => return Err(start.error(Error::Expected(":"))),
                word => return Err(start.error(Error::Misplaced(word.into()))),
            }
        }
        let outer_names = self.names.in_scope.len();
        graph.rest = parse_item::items(&mut line, &mut self.names)?;
        self.names.in_scope.truncate(outer_names);
        Ok(graph)
    }

    fn sum(&mut self, mut line: Cursor<'a>) -> Parsed<()> {
        let (start, name) = (*line.spaces(), line.word());
        line.expect("<=")?;
        let bound = line.spaces().expression(&self.names, true)?;
        if !line.is_done() {
            return Err(line.error(Error::Misplaced(line.rest().into())));
        }
        // The bound holds from the first case on, so it cannot use what is read later.
        let summed = self.names.variables.iter().rposition(|variable| !name.is_empty() && variable.name == name);
        let summed = summed.ok_or_else(|| start.error(Error::UnknownName(name.into())))?;
        let mut late = None;
        bound.leaves(&mut |leaf| match leaf {
            Expression::Variable(index) if *index >= summed => late = Some(*index),
            _ => {}
        });
        if let Some(late) = late {
            return Err(start.error(Error::UnknownName(self.names.variables[late].name.clone())));
        }
        self.names.variables[summed].most_in_total = Some(bound);
        Ok(())
    }
}
