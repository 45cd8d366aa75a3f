//! One file that answers several cases, each under a heading such as `# basics/textbook`.
//!
//! A heading that names no case ends the answer above it too, so that nothing written under it can
//! change that answer's verdict. Only headings such as `## Step 3`, the parts of a lab report and
//! the comments in its code stay inside an answer.

use std::ops::Range;

use tile_core::answer::lines;
use tile_reader::{AnswerPart, answer_part};

use crate::lab::case_names::Names;
use crate::lab::suite::values::plain;
use crate::words::bare_words;

/// A title that names no case is compared with every id, which is slow, so only this many titles are.
const MAX_GUESSES: usize = 200;

/// A longer line is no heading.
const LONGEST_HEADING: usize = 300;

/// In words. A longer title is a sentence.
const LONGEST_PART_TITLE: usize = 4;

/// The words by which the heading of each part of a lab report is known.
const REPORT_PARTS: [(ReportPart, &str); 3] = [
    (ReportPart::Code, "code pseudocode program listing implementation source 代码 程序"),
    (
        ReportPart::Ending,
        "conclusion discussion analysis summary reflection reference bibliography appendix \
         总结 结论 分析 心得 体会 参考 附录",
    ),
    (
        ReportPart::Other,
        "aim objective purpose abstract introduction background theory problem description \
         requirement apparatus algorithm approach method methodology procedure design complexity \
         input output result observation screenshot \
         目的 要求 内容 原理 环境 描述 算法 思路 设计 步骤 过程 输入 输出 结果 截图",
    ),
];

#[derive(Clone, Copy, PartialEq, Eq)]
enum ReportPart {
    Code,
    /// It may be about all of the cases above it.
    Ending,
    Other,
}

/// The text under a heading.
pub struct Section<'a> {
    /// The case, or the title where it names none.
    pub case: Result<&'a str, String>,
    pub heading_line: u32,
    pub bytes: Range<usize>,
    /// Whether the heading is a lab report's, and so was not meant to name a case.
    pub is_report_part: bool,
    level: usize,
}

/// A line that may be a heading.
struct Heading<'t> {
    /// Without the marks that make it a heading.
    text: &'t str,
    /// How many `#` it has, or none for a line that is only bold or ends with a colon.
    level: Option<usize>,
}

pub fn sections<'a>(text: &str, names: &Names<'a>) -> Vec<Section<'a>> {
    let mut sections: Vec<Section<'a>> = Vec::new();
    let mut guesses = 0..MAX_GUESSES;
    let (mut has_answer, mut is_fenced) = (false, false);
    // The part of a report that the line is in, within the last section.
    let mut part_above = None;
    for (heading_line, line) in (1..).zip(lines(text)) {
        let end_of_line = offset(line, text) + line.len();
        is_fenced ^= line.matches("```").count() == 1;
        let heading =
            Heading::of(line).filter(|heading| heading.level.is_some() || names.has_several());
        let section = heading.and_then(|heading| {
            let (title, level) = (title(heading.text), heading.level.unwrap_or(1));
            let part = heading.level.filter(|_| !is_fenced).and_then(|_| report_part(&title));
            let (case, begin) = match (heading.case(names), part) {
                (Some((id, "")), _) => (Ok(id), end_of_line),
                (Some((id, rest)), _) => (Ok(id), offset(rest, text)),
                (None, Some(part)) => {
                    let above = sections.last()?;
                    let is_ending = part == ReportPart::Ending && names.has_several();
                    // In a listing, `# print the result` is a comment.
                    let is_comment = part_above == Some(ReportPart::Code) && level < above.level;
                    part_above = Some(part).filter(|_| !is_comment).or(part_above);
                    let is_outside = level < above.level || level == above.level && is_ending;
                    (is_outside && !is_comment).then_some((Err(title), end_of_line))?
                }
                (None, None) => {
                    let above = sections.last().filter(|_| has_answer && !is_fenced);
                    let is_mistyped = heading.may_name_a_case(&title)
                        && guesses.next().is_some()
                        && names.resembles_id(&title);
                    let ends_answer = above.is_some_and(|above| {
                        let is_in_report = part_above
                            .is_some_and(|part| part == ReportPart::Code || level > above.level);
                        !is_in_report && heading.ends(above, &title)
                    });
                    (is_mistyped || ends_answer).then_some((Err(title), end_of_line))?
                }
            };
            let is_report_part = case.is_err() && part.is_some();
            part_above = part.filter(|_| is_report_part);
            Some(Section { case, heading_line, bytes: begin..text.len(), is_report_part, level })
        });
        let Some(section) = section else {
            has_answer |= !line.trim().is_empty();
            continue;
        };
        if let Some(above) = sections.last_mut() {
            above.bytes.end = offset(line, text);
        }
        has_answer = false;
        sections.push(section);
    }
    sections
}

/// The text above the first of `sections`, or all of it if there is none.
pub fn preamble<'t>(text: &'t str, sections: &[Section<'_>]) -> &'t str {
    let heading =
        sections.first().and_then(|first| lines(text).nth(first.heading_line as usize - 1));
    &text[..heading.map_or(text.len(), |line| offset(line, text))]
}

/// Returns the title, the line and the text of each `#` heading that has text and may be meant for a case.
pub fn headed_parts(text: &str) -> impl Iterator<Item = (String, u32, &str)> {
    let mut is_fenced = false;
    let headings = Vec::from_iter((1..).zip(lines(text)).filter_map(|(number, line)| {
        is_fenced ^= line.matches("```").count() == 1;
        let heading = Heading::of(line).filter(|it| it.level.is_some() && !is_fenced)?;
        let title = title(heading.text);
        heading.may_name_a_case(&title).then_some((title, number, line))
    }));
    let ends = headings.iter().skip(1).map(|(.., line)| offset(line, text));
    let ends = Vec::from_iter(ends.chain([text.len()]));
    headings.into_iter().zip(ends).filter_map(move |((title, number, line), end)| {
        let body = &text[offset(line, text) + line.len()..end];
        (report_part(&title).is_none() && !body.trim().is_empty()).then_some((title, number, body))
    })
}

impl<'t> Heading<'t> {
    fn of(line: &'t str) -> Option<Heading<'t>> {
        let line = Some(line.trim()).filter(|line| line.len() < LONGEST_HEADING)?;
        let text = line.trim_start_matches(['#', '＃']);
        let level = line[..line.len() - text.len()].chars().count();
        let is_bold = line.starts_with("**") && line.trim_end_matches([':', '：']).ends_with("**");
        let is_heading = level > 0 || is_bold || line.ends_with([':', '：']);
        is_heading.then_some(Heading { text, level: Some(level).filter(|level| *level > 0) })
    }

    /// The case that it names, and what follows the name, as in `textbook (5 moves)`.
    fn case<'a>(&self, names: &Names<'a>) -> Option<(&'a str, &'t str)> {
        let is_cut = |&(at, mark): &(usize, char)| {
            "(（:：,—–".contains(mark) || self.text[at..].starts_with(" - ")
        };
        let cuts = self.text.char_indices().filter(is_cut).map(|(at, _)| at);
        [self.text.len()].into_iter().chain(cuts.rev()).find_map(|cut| {
            let (name, rest) = self.text.split_at(cut);
            let name = title(name);
            let is_name = self.level.is_some() || self.may_name_a_case(&name);
            Some((names.id(&name).filter(|_| is_name)?, rest.trim_start_matches([':', '：', ','])))
        })
    }

    fn may_name_a_case(&self, title: &str) -> bool {
        title.contains(char::is_alphabetic) && answer_part(title).is_none()
    }

    /// Whether it ends the answer `above`, though it names no case.
    fn ends(&self, above: &Section<'_>, title: &str) -> bool {
        let Some(level) = self.level else { return false };
        // In `# 2 3` and `#23`, the `#` is the blank.
        let is_number = self.text.starts_with(' ') && title.parse::<f32>().is_ok();
        let is_row = !is_number && !title.contains(char::is_alphabetic);
        match answer_part(title) {
            Some(AnswerPart::Step) => false,
            Some(AnswerPart::Whole) => level <= above.level,
            None => !is_row,
        }
    }
}

/// The part of a lab report that a short title names.
fn report_part(title: &str) -> Option<ReportPart> {
    let words = bare_words(title);
    let is_named = |name: &str| {
        let is_name = |word: &String| word == name || word.strip_suffix('s') == Some(name);
        words.iter().any(is_name) || !name.is_ascii() && title.contains(name)
    };
    let mut parts = REPORT_PARTS.iter().filter(|_| words.len() <= LONGEST_PART_TITLE);
    parts.find(|(_, names)| names.split(' ').any(is_named)).map(|(part, _)| *part)
}

fn offset(part: &str, text: &str) -> usize {
    part.as_ptr().addr() - text.as_ptr().addr()
}

fn title(heading: &str) -> String {
    let title = plain(heading);
    let title = title.trim_matches(['#', ' ', '\t', '`', '*', ':']);
    let title = title.strip_suffix(".yaml").unwrap_or(title);
    let title = title.strip_prefix("case ").or(title.strip_prefix("case: ")).unwrap_or(title);
    title.to_owned()
}
