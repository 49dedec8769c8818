//! What a test has besides its standard input: arguments, files to read and files to write.
//!
//! They are written as last lines of the input's own text:
//!
//! ```text
//! 3 4
//! » args: -n 7
//! » files: 1.files/
//! » writes: copy.txt
//! ```
//!
//! So whatever shows, saves, hides or repeats an input does the same for these. In the same way, each file that a
//! program writes follows its output, under a line `» file: copy.txt`.

use std::collections::BTreeMap;

use gabarito_runner::regex;

/// What the heading of a written file starts with.
const FILE_HEADING: &str = "» file: ";

/// The files that a problem gives to the programs that it runs.
#[derive(Debug, Default)]
pub(crate) struct Supplies {
    /// For every test.
    pub shared: Vec<DataFile>,
    /// By what a test's line `» files:` says.
    pub of_tests: BTreeMap<String, Vec<DataFile>>,
    /// Whether any test has such lines.
    pub has_setups: bool,
    /// Whether any test has a line `» writes:`.
    pub expects_files: bool,
}

#[derive(Clone, Debug)]
pub(crate) struct DataFile {
    /// Its path in the program's folder.
    pub name: String,
    pub blob: crate::Blob,
}

/// The lines that follow one input.
#[derive(Debug, Default, PartialEq)]
pub(crate) struct Setup {
    pub arguments: Vec<String>,
    pub files: Option<String>,
    pub writes: Vec<String>,
    /// Whether only those files are judged, as in a test that has no answer for what is printed.
    pub ignores_printed: bool,
    /// Whether text files keep their line ends and byte order marks.
    pub is_as_saved: bool,
}

impl Setup {
    pub fn of(input: &[u8]) -> Self {
        let mut setup = Self::default();
        for line in String::from_utf8_lossy(split_input(input).1).lines() {
            match line.split_once(": ") {
                Some(("» args", words)) => setup.arguments = shlex::split(words).unwrap_or_default(),
                Some(("» files", names)) => setup.files = Some(names.into()),
                Some(("» writes", names)) => setup.writes = names.split(' ').map(String::from).collect(),
                Some(("» printed", _)) => setup.ignores_printed = true,
                _ => setup.is_as_saved = true,
            }
        }
        setup
    }

    /// Its lines. `None` if one of them could not be read back.
    pub fn text(&self) -> Option<String> {
        let mut text = String::new();
        if !self.arguments.is_empty() {
            text += &format!("» args: {}\n", shlex::try_join(self.arguments.iter().map(String::as_str)).ok()?);
        }
        if let Some(files) = &self.files {
            text += &format!("» files: {files}\n");
        }
        if !self.writes.is_empty() {
            text += &format!("» writes: {}\n", self.writes.join(" "));
        }
        if self.ignores_printed {
            text += "» printed: not judged\n";
        }
        if self.is_as_saved {
            text += "» line ends: as saved\n";
        }
        (Self::of(text.as_bytes()) == *self).then_some(text)
    }
}

/// A test's standard input, and the lines after it that name its arguments and its files.
pub fn split_input(input: &[u8]) -> (&[u8], &[u8]) {
    /// So that a huge line is not searched.
    const MAX_BYTES: usize = 1 << 16;
    static LINES: std::sync::LazyLock<regex::bytes::Regex> = std::sync::LazyLock::new(|| {
        regex::bytes::Regex::new(r"(?:» (?:args|files|writes|printed|line ends): .*\n)+\z")
            .expect("the pattern is valid")
    });
    let tail = input.len().saturating_sub(MAX_BYTES);
    if !input[tail..].contains(&"»".as_bytes()[1]) {
        return (input, &[]);
    }
    input.split_at(LINES.find_at(input, tail).map_or(input.len(), |lines| lines.start()))
}

/// The same test with what is printed kept in the output, if this one leaves it out.
pub fn keeping_printed(input: &[u8]) -> Option<Vec<u8>> {
    let setup = Some(Setup::of(input)).filter(|setup| setup.ignores_printed)?;
    let lines = Setup { ignores_printed: false, ..setup }.text()?;
    Some([split_input(input).0, lines.as_bytes()].concat())
}

/// Adds a written file to an output, or to an answer.
pub(crate) fn add_file(output: &mut Vec<u8>, name: &str, content: &[u8]) {
    if output.last().is_some_and(|&last| last != b'\n') {
        output.push(b'\n');
    }
    output.extend(format!("{FILE_HEADING}{name}\n").bytes());
    output.extend(content);
}

/// The written file that this byte of an output or an answer is in, and the byte at which its content starts.
pub fn written_file_at(text: &[u8], byte: usize) -> Option<(String, usize)> {
    let before = &text[..byte.min(text.len())];
    let heading = before.windows(FILE_HEADING.len()).rposition(|part| part == FILE_HEADING.as_bytes())?;
    let line = String::from_utf8_lossy(&before[heading..]);
    let found = regex!(r"^» file: (.+)\n").captures(&line)?;
    Some((found[1].to_owned(), heading + found[0].len()))
}

/// How many bytes of an output were printed, and are not a file's.
pub fn printed_len(output: &[u8]) -> usize {
    output.windows(FILE_HEADING.len()).position(|part| part == FILE_HEADING.as_bytes()).unwrap_or(output.len())
}

/// What was printed, and then each written file under its heading.
pub fn output_parts(output: &[u8]) -> Vec<&[u8]> {
    let mut parts = vec![&output[..printed_len(output)]];
    let mut rest = &output[parts[0].len()..];
    while !rest.is_empty() {
        let (file, later) = rest.split_at(1 + printed_len(&rest[1..]));
        parts.push(file);
        rest = later;
    }
    parts
}

#[cfg(test)]
proptest::proptest! {
    #[test]
    fn an_input_and_its_setup_come_apart_as_they_were(stdin in "[a-z »:\n]{0,20}", arguments in proptest::collection::vec("[a-z '\"$é]{0,5}", 0..4)) {
        let setup = Setup { arguments, files: Some("1.files/".into()), ..Setup::default() };
        let input = stdin.clone() + &setup.text().unwrap();
        proptest::prop_assert_eq!(split_input(input.as_bytes()).0, stdin.as_bytes());
        proptest::prop_assert_eq!(Setup::of(input.as_bytes()), setup);
    }
}
