//! The verdict on a text: read it, judge what was read, and point into it.

use super::{Excerpt, Judgement, Standard, Verdict, judge};
use crate::answer::{self, Answer, Asked, Place, Question};

/// Characters of a long line that are kept on either side of the fault.
const EXCERPT_MARGIN: usize = 40;

/// How closely an answer must keep to the lab format.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Format {
    #[default]
    Tolerant,
    Strict,
}

/// An answer's text, which may be a part of a file.
#[derive(Clone, Copy, Debug)]
pub struct Written<'a> {
    pub text: &'a str,
    pub first_line: u32,
}

/// With `explain`, the evidence also tells what each line was read as.
pub fn judge_text(
    written: Written<'_>,
    question: &Question<'_>,
    format: Format,
    standard: &Standard<'_>,
    explain: bool,
) -> Judgement {
    let reading = answer::read(written.text, written.first_line, question);
    let mut judgement = match &reading.answer {
        Ok(answer) => {
            let judgement = judge_as_asked(answer, question.asked, standard);
            Judgement { place: judgement.place.map(|place| reading.with_label(place)), ..judgement }
        }
        Err(unreadable) => unreadable.clone().into(),
    };
    if let (Ok(answer), Format::Strict, Verdict::Accepted) =
        (&reading.answer, format, judgement.verdict)
    {
        demand_lab_format(&mut judgement, written, answer, standard);
    }
    judgement.notes.splice(0..0, reading.notes.iter().copied());
    if judgement.verdict != Verdict::Accepted {
        judgement.evidence.excerpt = judgement.place.and_then(|place| excerpt(written, place));
    }
    if explain {
        judgement.evidence.reading =
            reading.explain(written.text, written.first_line, question.puzzle);
    }
    judgement
}

/// A path where only its length was asked for stands for that length.
fn judge_as_asked(answer: &Answer, asked: Asked, standard: &Standard<'_>) -> Judgement {
    if asked == Asked::Path {
        return judge(answer, standard);
    }
    let mut judgement = judge(answer, &Standard { accept: super::Accept::Optimal, ..*standard });
    if judgement.verdict == Verdict::Suboptimal {
        judgement.verdict = Verdict::WrongLength;
    }
    judgement
}

fn demand_lab_format(
    judgement: &mut Judgement,
    written: Written<'_>,
    answer: &Answer,
    standard: &Standard<'_>,
) {
    let start = standard.puzzle.start();
    let Some(deviation) = answer::lab_deviation(written.text, written.first_line, answer, start)
    else {
        return;
    };
    judgement.verdict = Verdict::BadFormat;
    judgement.message = "the answer is right, but not in the lab format".into();
    judgement.place = Some(deviation.place);
    judgement.evidence.finding = Some(match deviation.expected {
        Some(line) => format!("expected the line `{line}`"),
        None => "expected the answer to end before this line".into(),
    });
}

fn excerpt(written: Written<'_>, place: Place) -> Option<Excerpt> {
    let line =
        answer::lines(written.text).nth(place.line.checked_sub(written.first_line)? as usize)?;
    let column = (place.column as usize).saturating_sub(1);
    let skipped = column.saturating_sub(EXCERPT_MARGIN);
    let mut characters = line.chars().skip(skipped);
    let mut before = String::from(if skipped > 0 { "..." } else { "" });
    before.extend(characters.by_ref().take(column - skipped));
    let mut from: String = characters.by_ref().take(EXCERPT_MARGIN).collect();
    from.push_str(characters.next().map_or("", |_| "..."));
    Some(Excerpt { before, from })
}
