//! Whose problem it is, and how its solutions are run.

/// The layout that a problem came in, which says whose rules judge it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Kind {
    /// A folder of tests, or what was made of a statement.
    #[default]
    Folder,
    /// One of gabarito's own exercises.
    BuiltIn,
    /// An ICPC package.
    Icpc,
    /// A package from Polygon.
    Polygon,
    /// A package for BOCA.
    Boca,
    /// Moodle VPL's cases.
    Vpl,
}

impl Kind {
    /// Whether inputs may be guessed from its tests. A contest's own tests are thorough, and its inputs keep promises
    /// that no guess knows of.
    pub fn allows_guesses(self) -> bool {
        !matches!(self, Self::Icpc | Self::Polygon)
    }
}

/// How a solution gets its input, and where its output goes.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum Running {
    /// Standard input and standard output.
    #[default]
    Streams,
    /// VPL's terminal, which is typed into a line at a time, and where standard error is output too.
    Terminal,
    /// Files of these names in its working folder, each in place of its stream.
    Files {
        /// The file that it reads.
        input: Option<String>,
        /// The file that it writes.
        output: Option<String>,
    },
    /// It talks to an interactor.
    Dialogue,
}

impl Running {
    /// Whether the input is on standard input from the start, and the output on standard output.
    pub fn uses_streams(&self) -> bool {
        matches!(self, Self::Streams | Self::Terminal)
    }
}

/// What a judge makes of a program's exit code.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum ExitCode {
    /// Any other than 0 is a runtime error.
    #[default]
    Zero,
    /// Only the output counts.
    Ignored,
    /// This code passes whatever the output is. With any other, only the output counts.
    Suffices(i32),
    /// It takes this code, and the right output.
    Required(i32),
}
