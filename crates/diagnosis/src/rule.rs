//! What a rule is.

use gabarito_syntax::Family;

use crate::code::Code;
use crate::evidence::{Case, Submission};
use crate::findings::{Findings, Proof};

/// One thing to look for.
pub(crate) struct Rule {
    /// All that it may say.
    pub codes: &'static [Code],
    pub stage: Stage,
    /// It runs only if all of these are met.
    pub needs: &'static [Need],
    pub check: Examine,
}

/// What a rule looks at.
pub(crate) enum Examine {
    /// The source and the judgement, whatever that is.
    Source(for<'a> fn(&Submission<'a>, &mut Findings<'a>)),
    /// One run.
    Run(for<'a> fn(&Case<'a>, &mut Findings<'a>)),
}

/// When a rule runs. The cheap and the sure come first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Stage {
    /// What the failed run shows from outside.
    Symptom,
    /// What needs no run.
    Source,
    /// Why it does not compile.
    Compiling,
    /// What is wrong with a run whether or not it failed. Only these run on a program that passed.
    Defect,
    /// Whether the output varies.
    Variation,
    /// Known slips, each with a fix. The fixes are tried together, when the stage ends.
    Slip,
    /// The lines that print.
    Text,
    /// Mistakes of logic.
    Logic,
    /// How the run ended, and what it left unread.
    Ending,
    /// What is worth saying only when nothing else is known.
    LastResort,
    /// What to add to the findings that there are.
    Advice,
}

impl Stage {
    pub const ALL: [Self; 11] = [
        Self::Symptom,
        Self::Source,
        Self::Compiling,
        Self::Defect,
        Self::Variation,
        Self::Slip,
        Self::Text,
        Self::Logic,
        Self::Ending,
        Self::LastResort,
        Self::Advice,
    ];

    /// Whether its rules could add anything to these findings.
    pub fn is_worth_running(self, findings: &Findings<'_>) -> bool {
        match self {
            Self::Source | Self::Advice => true,
            _ if findings.is_closed => false,
            Self::Compiling | Self::Slip => !findings.reaches(Proof::Confirmed),
            Self::LastResort => !findings.reaches(Proof::Observed),
            _ => true,
        }
    }
}

/// A condition for a rule to run.
pub(crate) enum Need {
    /// The program is in one of these.
    Language(&'static [Family]),
    /// Its language lets it read memory that was never set, or that is outside an array.
    RawMemory,
    /// The run has a profile.
    Profile,
    /// The output is the same on each run.
    SteadyOutput,
    /// No cause has been confirmed.
    Unsettled,
    /// No rule has found this.
    Absent(Code),
}

impl Need {
    pub fn is_met(&self, family: Family, case: Option<&Case<'_>>, findings: &Findings<'_>) -> bool {
        match self {
            Self::Language(families) => families.contains(&family),
            Self::RawMemory => crate::evidence::has_raw_memory(family),
            Self::Profile => case.is_some_and(|case| case.profile().is_some()),
            Self::SteadyOutput => !findings.output_varies,
            Self::Unsettled => !findings.reaches(Proof::Confirmed),
            Self::Absent(code) => !findings.has(*code),
        }
    }
}
