//! From a page of any kind to what its statements say.

use gabarito_message::{Message, msg};
use gabarito_runner::regex;

use crate::blocks::{Block, text_of};
use crate::stated::Stated;
use crate::{companion, examples, html, limits, markdown, pdf, several};

/// The largest page, in bytes.
pub const MAX_BYTES: usize = 16 << 20;
/// The most text in one, without its markup.
const MAX_TEXT_BYTES: usize = 4 << 20;

/// Where a statement comes from.
#[derive(Clone, Copy)]
pub enum Page<'a> {
    /// Plain text, Markdown, HTML, or Competitive Companion's JSON.
    Text(&'a str),
    /// A PDF file.
    Pdf(&'a [u8]),
}

fn refuse_over(bytes: usize, limit: usize) -> Result<(), Message> {
    if bytes > limit {
        return Err(msg!("a statement may have up to {} MiB", "um enunciado pode ter até {} MiB", limit >> 20));
    }
    Ok(())
}

/// Refuses a file of this many bytes, if it is too large to be read as a page.
pub fn check_size(bytes: usize) -> Result<(), Message> {
    refuse_over(bytes, MAX_BYTES)
}

fn lines(text: &str) -> Result<Vec<Block>, Message> {
    refuse_over(text.len(), MAX_TEXT_BYTES)?;
    Ok(text.lines().map(|line| Block::Line(line.replace(['\u{A0}', '\u{202F}'], " "))).collect())
}

impl Page<'_> {
    /// One for each problem.
    pub(crate) fn statements(self) -> Result<Vec<Stated>, Message> {
        match self {
            Self::Text(text) => of_text(&text.replace("\r\n", "\n").replace('\r', "\n")),
            Self::Pdf(bytes) => {
                let mut statements = of_blocks(&lines(&pdf::text(bytes)?)?);
                // A PDF keeps only where each letter is drawn, so its lines and spaces are guesses.
                let all_examples = statements.iter_mut().flat_map(|stated| &mut stated.examples);
                all_examples.for_each(|example| example.is_doubtful = true);
                Ok(statements)
            }
        }
    }
}

fn of_text(text: &str) -> Result<Vec<Stated>, Message> {
    if text.trim_start().starts_with('{') {
        return Ok(vec![companion::read(text)?]);
    }
    // In any other text, tags may be an example's own lines.
    if text.trim_start().starts_with('<') && html::is_html(text) {
        let statements = of_blocks(&html::blocks(text)?);
        // Markdown may start with a tag too.
        if !markdown::is_markdown(text)
            || statements[0].examples.iter().any(|example| !example.is_doubtful) && !text.contains("\n```")
        {
            return Ok(statements);
        }
    }
    if markdown::is_markdown(text) || html::is_html(text) {
        let blocks = html::blocks(&markdown::to_html(text))?;
        if !examples::of_markup(&blocks).is_empty() {
            return Ok(of_blocks(&blocks));
        }
    }
    Ok(of_blocks(&lines(text)?))
}

fn of_blocks(blocks: &[Block]) -> Vec<Stated> {
    for division in several::divisions(blocks) {
        let mut problems: Vec<Stated> = division.into_iter().map(|range| stated(&blocks[range])).collect();
        problems.retain(|problem| !problem.examples.is_empty() && examples::is_title(&problem.title));
        if problems.len() > 1 {
            return problems;
        }
    }
    vec![stated(blocks)]
}

fn stated(blocks: &[Block]) -> Stated {
    let text = text_of(blocks);
    let mut examples = examples::read(blocks, &text);
    let mut doubts = Vec::new();
    if allows_several_answers(&text) {
        examples.iter_mut().for_each(|example| example.is_doubtful = true);
        doubts.push(msg!(
            "The statement seems to allow several answers. A right one that is not the example's needs --any-order or --checker.",
            "O enunciado parece admitir várias respostas. Uma resposta certa que não seja a do exemplo precisa de --any-order ou --checker."
        ));
    }
    Stated {
        title: title(blocks, &text),
        is_interactive: regex!(r"(?i)this is an interactive (?:problem|task)|problema (?:é )?interativo")
            .is_match(&text),
        input_file: None,
        output_file: None,
        seconds: limits::seconds(&text),
        megabytes: limits::megabytes(&text),
        tolerance: limits::tolerance(&text),
        examples,
        doubts,
        text,
    }
}

fn title(blocks: &[Block], text: &str) -> String {
    let is_title = |line: &&str| !line.is_empty() && !regex!(r"(?i)^(?:beecrowd|uri online)\b").is_match(line);
    let heading =
        blocks.iter().find_map(|block| if let Block::Heading(title, 1) = block { Some(title.as_str()) } else { None });
    let lines = text.lines().map(|line| line.trim_start_matches('#').trim());
    heading.into_iter().chain(lines).find(is_title).unwrap_or_default().into()
}

fn allows_several_answers(text: &str) -> bool {
    const ENGLISH: &str = r"(?:print|output) any\b|any (?:one )?of them (?:will|is|can|may)|(?:print|output)[^.]{0,80}in any order|any \w+ (?:will be|is) accepted";
    const PORTUGUESE: &str = r"(?:imprim|escrev|apresent|mostr)[^.]{0,80}qualquer (?:uma? (?:del[ae]s|d[ao]s)|ordem)|qualquer uma? del[ae]s (?:será|é|serve)";
    regex!(&format!("(?i){ENGLISH}|{PORTUGUESE}")).is_match(text)
}
