//! Cutting a list of exercises into its problems.

use std::ops::Range;

use gabarito_runner::regex;

use crate::blocks::Block;

/// The ways in which the blocks may divide into problems, the likeliest first. Each problem starts at its title.
pub(crate) fn divisions(blocks: &[Block]) -> Vec<Vec<Range<usize>>> {
    let text = |at: usize| match blocks.get(at) {
        Some(Block::Line(line) | Block::Heading(line, _)) => line.trim(),
        _ => "",
    };
    let next_text = |at: usize| (at + 1..at + 4).map(text).find(|line| !line.is_empty()).unwrap_or_default();
    let is_numbered = |at: usize| {
        regex!(r"^(?i:problema?|exerc[ií]cio|exercise|quest[aã]o|question|tarefa|task) (?:\d{1,2}|[A-Z])(?:$|\s*[-–—:.)]|\s+\p{Lu})").is_match(text(at))
    };
    // As in OBI's booklets.
    let precedes_file_name =
        |at: usize| !text(at).is_empty() && next_text(at).to_lowercase().starts_with("nome do arquivo");
    let is_item = |at: usize| regex!(r"^(?:\d{1,2}|[A-Z])[.)] +\p{Lu}\p{Ll}").is_match(text(at));
    let is_heading = |level: u8| move |at: usize| matches!(&blocks[at], Block::Heading(_, own) if *own == level);
    let titles: [&dyn Fn(usize) -> bool; 5] =
        [&is_numbered, &precedes_file_name, &is_heading(1), &is_heading(2), &is_item];
    let division = |is_title: &&dyn Fn(usize) -> bool| {
        let starts: Vec<usize> = (0..blocks.len()).filter(|&at| is_title(at)).chain([blocks.len()]).collect();
        starts.windows(2).map(|pair| pair[0]..pair[1]).collect::<Vec<_>>()
    };
    titles.iter().map(division).filter(|problems| problems.len() > 1).collect()
}
