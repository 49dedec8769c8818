//! The totals of a run, and how two runs differ.

use crate::outcome::Outcome;

pub fn totals(outcomes: &[Outcome]) -> String {
    let (right, wrong): (Vec<&Outcome>, Vec<&Outcome>) = outcomes.iter().partition(|outcome| outcome.is_right);
    let failed: Vec<&Outcome> = wrong.iter().copied().filter(|outcome| outcome.has_failed()).collect();
    let corrected: Vec<&Outcome> = failed.iter().copied().filter(|outcome| outcome.changed_lines.is_some()).collect();
    let small: Vec<&Outcome> = failed.iter().copied().filter(|outcome| outcome.has_small_correction).collect();
    let rows = [
        ("wrong programs that fail", share(&wrong, Outcome::has_failed)),
        (
            "  with a cause on some line",
            share(&failed, |outcome| outcome.cause().is_some_and(|cause| cause.line.is_some())),
        ),
        ("  hits", share(&corrected, Outcome::is_hit)),
        ("  with the cause on a corrected line", share(&corrected, Outcome::is_exact)),
        ("    where the correction is small", share(&small, Outcome::is_exact)),
        ("  mended by a small change", share(&failed, Outcome::is_mended)),
        ("right programs that fail", share(&right, Outcome::has_failed)),
        ("  with a suspect", share(&right, |outcome| outcome.has_suspect)),
        ("  with a warning", share(&right, Outcome::has_warning)),
        ("seconds", times(outcomes)),
    ];
    rows.map(|(label, figure)| format!("{label:<38}{figure}\n")).concat()
}

fn share(outcomes: &[&Outcome], counts: impl Fn(&Outcome) -> bool) -> String {
    format!("{} of {}", outcomes.iter().filter(|outcome| counts(outcome)).count(), outcomes.len())
}

fn times(outcomes: &[Outcome]) -> String {
    let mut seconds: Vec<f64> = outcomes.iter().map(|outcome| outcome.seconds).collect();
    seconds.sort_by(f64::total_cmp);
    let Some(most) = seconds.last() else { return String::new() };
    let percentile = |percent: usize| seconds[(seconds.len() * percent).div_ceil(100) - 1];
    format!("median {:.2}, 19 in 20 within {:.2}, at most {most:.2}", percentile(50), percentile(95))
}

/// Each program whose verdict or findings changed, marked `+` if it became a hit and `-` if it ceased to be one.
pub fn differences(earlier: &[Outcome], later: &[Outcome]) -> String {
    let mut text = String::new();
    for new in later {
        let Some(old) = earlier.iter().find(|old| old.name == new.name) else { continue };
        if outline(old) == outline(new) {
            continue;
        }
        let mark = match (new.is_exact(), new.is_hit()).cmp(&(old.is_exact(), old.is_hit())) {
            std::cmp::Ordering::Less => '-',
            std::cmp::Ordering::Equal => '~',
            std::cmp::Ordering::Greater => '+',
        };
        text += &format!("{mark} {}\n    was {}\n    now {}\n", new.name, outline(old), outline(new));
    }
    text
}

fn outline(outcome: &Outcome) -> String {
    let findings = outcome.findings.iter().map(|finding| match finding.line {
        Some(line) => format!(", {} {}:{line}", finding.level, finding.code),
        None => format!(", {} {}", finding.level, finding.code),
    });
    let suspect = if outcome.has_suspect { " (suspect)" } else { "" };
    format!("{}{suspect}{}", outcome.verdict, findings.collect::<String>())
}
