//! Output folders of the first release, which kept its receipts in the cache. Its page and its stored
//! results say what each file held, so an unedited file can still be told from an edited one.

use std::fs;
use std::path::Path;

use gabarito::{Locale, RESULTS_FOLDER};
use gabarito_runner::digest;
use serde::Deserialize;

use super::row::Row;
use super::{feedback, spreadsheet};

/// Digests of that release's page without its data.
const PAGES: [(Locale, &str); 2] =
    [(Locale::En, "67216592026993488b16c1f29526f123"), (Locale::Pt, "f8a281569addb81a95eb95563785bb9f")];

#[derive(Deserialize)]
struct Page {
    title: String,
    rows: Vec<PageRow>,
}

#[derive(Deserialize)]
struct PageRow {
    #[serde(flatten)]
    row: Row,
    feedback: Vec<String>,
}

/// The names and contents that such a folder's files may have had; nothing for any other folder.
pub fn expected_files(out: &Path, [sheet, overview]: [&str; 2]) -> Vec<(String, Vec<u8>)> {
    let html = fs::read_to_string(out.join(overview)).unwrap_or_default();
    let Some((page, locale)) = read_page(&html) else { return Vec::new() };
    let results = out.join(RESULTS_FOLDER).read_dir().into_iter().flatten().flatten();
    let stored: Vec<Row> =
        results.filter_map(|entry| serde_json::from_slice(&fs::read(entry.path()).ok()?).ok()).collect();
    let present = fs::read(out.join(sheet)).unwrap_or_default();
    let mut records = csv::ReaderBuilder::new()
        .delimiter(spreadsheet::delimiter(locale))
        .from_reader(present.as_slice())
        .into_records();

    let (mut files, mut rows) = (vec![(overview.to_owned(), html.into_bytes())], Vec::new());
    for PageRow { row, feedback } in page.rows {
        // Only the stored results have the counts and the input, and several may have this report.
        let alike = stored.iter().filter(|result| result.report == row.report);
        let whole = alike.map(|result| Row { tests: result.tests, input: result.input.clone(), ..row.clone() });
        let candidates: Vec<Row> = whole.chain([row.clone()]).collect();
        files.extend(
            candidates.iter().map(|row| (feedback.join("/"), feedback::text(&page.title, row, locale).into_bytes())),
        );
        let record = records.next().and_then(Result::ok).unwrap_or_default();
        let cell = |column| record.get(column).unwrap_or_default();
        let tests = cell(4).parse().ok().zip(cell(5).parse().ok());
        let id = cell(7).matches(|found: char| found.is_ascii_digit()).collect();
        rows.push(Row { id, ..candidates.into_iter().find(|candidate| candidate.tests == tests).unwrap_or(row) });
    }
    files.push((sheet.to_owned(), spreadsheet::csv(&rows, locale)));
    files
}

fn read_page(html: &str) -> Option<(Page, Locale)> {
    let (before, rest) = html.split_once(r#"id="data">"#)?;
    let (data, after) = rest.split_once("</script>")?;
    let frame = digest([before.as_bytes(), after.as_bytes()]);
    Some((serde_json::from_str(data).ok()?, PAGES.into_iter().find(|(_, known)| *known == frame)?.0))
}
