//! How a submission itself writes boards: in its sample files, its source and its README.

use std::collections::HashSet;

use tile_core::puzzle::Size;

use super::catalogue::{BoardLayout, CATALOGUE, CluePattern, Cost, PartList, distinct};
use super::usage;
use crate::judge::literals;
use crate::judge::sources::strings_in;

/// A longer file is a log or a report, and no sample input.
const LONGEST_SAMPLE: usize = 1000;
/// What a layout or a blank saves when the source or the README hints at it.
const HINTED: Cost = 3;

/// A short file with boards in it.
pub struct Sample {
    pub name: String,
    text: String,
    /// A program for any size may come with a sample of another than the suite's.
    size: Size,
}

impl Sample {
    pub fn new(name: &str, text: String, suite_size: Size) -> Option<Sample> {
        if text.len() > LONGEST_SAMPLE {
            return None;
        }
        let size = literals::largest_size(&text, suite_size)?;
        Some(Sample { name: name.to_owned(), text, size })
    }

    /// Its lines with placeholders for the boards and the size, unless it holds several puzzles.
    fn template(&self) -> Option<Vec<String>> {
        let rows = self.size.rows().to_string();
        let line = |line: &str| if line.trim() == rows { "{rows}" } else { line }.to_owned();
        let template = usage::with_placeholders(&self.text, self.size);
        (literals::find(&self.text, self.size).len() <= 2)
            .then(|| template.trim_end().lines().map(line).collect())
    }
}

pub struct Examples<'a> {
    pub size: Size,
    pub code: &'a str,
    pub readme: &'a str,
    pub samples: &'a [Sample],
}

impl Examples<'_> {
    fn hints(&self, clue: &Option<CluePattern>) -> bool {
        clue.as_ref().is_some_and(|clue| clue.is_match(self.code) || clue.is_match(self.readme))
    }

    /// How much cheaper the clues make a layout.
    pub fn saving(&self, layout: &BoardLayout) -> Cost {
        let shows = |text: &str, size| {
            literals::find(text, size).iter().any(|literal| {
                let (tiles, rows) = literal.separators(text);
                let rows = if rows.contains('\n') { "\n" } else { rows };
                (tiles, rows) == (&layout.tiles, &layout.rows)
            })
        };
        let mut texts = strings_in(self.code).into_iter().chain([self.readme]);
        if self.samples.iter().any(|sample| shows(&sample.text, sample.size)) {
            2 * HINTED
        } else if self.hints(&layout.clue) || texts.any(|text| shows(text, self.size)) {
            HINTED
        } else {
            0
        }
    }

    pub fn blanks(&self) -> Vec<(Cost, String)> {
        let mut blanks = Vec::new();
        let samples = self.samples.iter().map(|sample| (-2, &*sample.text, sample.size));
        let others = [(-1, self.code, self.size), (1, self.readme, self.size)];
        for (cost, text, size) in samples.chain(others) {
            let written = literals::find(text, size).into_iter().map(|board| board.blank(text));
            let typed =
                written.filter(|blank| blank.trim().len() == 1 || blank.parse::<i32>().is_ok());
            // The number of cells stands for the blank in a board of any size.
            let resized = |blank: &str| match blank.parse::<usize>() {
                Ok(cells) if size.cells() == cells => self.size.cells().to_string(),
                _ => blank.to_owned(),
            };
            blanks.extend(typed.map(|blank| (cost, resized(blank))));
        }
        for blank in &CATALOGUE.blanks {
            let saving = if self.hints(&blank.clue) { HINTED } else { 0 };
            let text = blank.text.replace("{cells}", &self.size.cells().to_string());
            blanks.push((blank.cost - saving, text));
        }
        blanks.sort_by_key(|&(cost, _)| cost);
        let mut seen = HashSet::new();
        blanks.retain(|(_, blank)| seen.insert(blank.clone()));
        blanks
    }

    pub fn file_contents(&self) -> Vec<PartList> {
        let templates = distinct(self.samples.iter().filter_map(Sample::template));
        let samples = templates.take(2).map(|parts| PartList { cost: 0, parts });
        samples.chain(CATALOGUE.files.iter().cloned()).collect()
    }
}
