//! The program that holds every change, and runs with the one that it is told.

use std::collections::HashSet;

use gabarito_runner::{Execution, Limits, Program, regex};

use super::change::{Change, Host};
use super::{repeated, statements};
use crate::code::Edits;
use crate::probe::{self, Settings, Sites, Trace};
use crate::subject::Subject;

const MOST_CHANGES: usize = 600;
/// Over all the changes, on one input.
const MOST_STEPS: u64 = 150_000_000;
/// Each change gets this many line numbers of its own, by which the compiler's errors name it.
const LINES_EACH: usize = 1000;

pub(crate) struct Changed<'a> {
    subject: &'a Subject<'a>,
    program: Program,
    pub changes: Vec<Change<'a>>,
}

/// A changed program that takes much longer than the original is taken to be endless.
fn allowed_steps(original: &Trace<'_>) -> u64 {
    if original.stop == probe::Stop::Ended { 20_000 + 10 * original.steps } else { 100_000 }
}

impl<'a> Changed<'a> {
    /// With the likeliest changes to what ran in `trace`.
    pub fn build(subject: &'a Subject<'a>, trace: &Trace<'a>) -> Option<Self> {
        let mut changes = statements::changes(trace, &subject.variables);
        changes.extend(repeated::changes(trace, &subject.variables));
        changes.sort_by_key(|change| change.rarity);
        changes.truncate(MOST_CHANGES.min((MOST_STEPS / allowed_steps(trace)) as usize));
        // Those that do not compile are dropped, once.
        for _ in 0..2 {
            if changes.is_empty() {
                break;
            }
            let sources = probe::c::with_recorder(subject.sources(), subject.files, edits(subject, &changes));
            let said = match subject.build_unoptimised(sources) {
                Ok(program) => return Some(Self { subject, program, changes }),
                Err(said) => said,
            };
            let refused = regex!(r"(?m)^gabarito-change:(\d+):\d+: error")
                .captures_iter(&said)
                .filter_map(|found| found[1].parse::<usize>().ok());
            let (refused, mut numbers): (HashSet<usize>, _) = (refused.map(|line| line / LINES_EACH).collect(), 0..);
            changes.retain(|_| !refused.is_empty() && numbers.next().is_some_and(|number| !refused.contains(&number)));
        }
        None
    }

    /// Runs the change of this number on an input, of which `original` is the unchanged run.
    pub fn run(&self, number: usize, input: &[u8], expected: &[u8], original: &Trace<'a>) -> Option<Execution> {
        let mut environment = Settings { steps: allowed_steps(original), ..Settings::default() }.environment();
        environment.push(("GABARITO_CHANGE", number.to_string()));
        let limits = Limits {
            output: 4096 + 2 * expected.len() as u64,
            time: self.subject.limits().time / 10,
            ..self.subject.limits()
        };
        self.subject.run_within(limits, &self.program, input, &environment)
    }
}

fn edits<'a>(subject: &Subject<'a>, changes: &[Change<'a>]) -> Edits<'a> {
    let mut edits = probe::c::counting_steps(subject.files, &mut Sites::default());
    let mut hosts: Vec<Host<'a>> = Vec::new();
    for (host, _) in changes.iter().flat_map(|change| &change.rewrites) {
        if !hosts.contains(host) {
            hosts.push(*host);
        }
    }
    // What goes before a statement must not end up inside that statement's own choice.
    hosts.sort_by_key(|host| !matches!(host, Host::Before(_)));
    for host in hosts {
        let versions = |form: &dyn Fn(&str) -> String| -> String {
            let own = changes
                .iter()
                .enumerate()
                .filter_map(|(number, change)| Some((number, change.rewrites.iter().find(|(own, _)| *own == host)?)));
            let numbered = own.map(|(number, (_, text))| {
                format!(
                    "\n#line {} \"gabarito-change\"\n{}",
                    number * LINES_EACH + 1,
                    form(text).replacen('@', &format!("gabarito_change=={number}"), 1)
                )
            });
            numbered.collect::<String>() + "\n#line 1 \"gabarito-original\"\n"
        };
        match host {
            Host::Test(spot) => edits.wrap(spot, format!("({}!!(", versions(&|text| format!("@?!!({text}):"))), "))"),
            Host::Value(spot) => edits.wrap(spot, format!("({}(", versions(&|text| format!("@?({text}):"))), "))"),
            Host::Clause(spot) => {
                edits.wrap(spot, format!("({}(void)(", versions(&|text| format!("@?(void)({text}):"))), "))")
            }
            Host::Before(spot) => edits.wrap(spot, versions(&|text| format!("if(@){text}")), ""),
            Host::Statements(first, last) => {
                let before = format!("{{{}{{", versions(&|text| format!("if(@){{{text}}}else")));
                edits.wrap_bytes(first.file, first.node.start_byte()..last.node.end_byte(), before, "}}");
            }
        }
    }
    edits
}
