//! Turns a [`Ruling`] into a result with sentences and evidence. No verdict is decided here.

mod answer;
mod path;
mod search;
#[cfg(test)]
mod tests;
mod unreadable;

use tile_core::answer::{Answer, Place, Tiles, lines};
use tile_core::document::{Figure, FigureKind};
use tile_core::verdict::Verdict;
use tile_reader::Note;
use tile_runner::language::CrashCause;
use tile_runner::process::{Ending, Stage, TASK_LIMIT, signal_name};

use super::printed::error_line;
use super::ruling::{FinishedRun, Ground, Ruling, SearchAnswer};
use crate::intake::answers::{AnswerFile, Text};
use crate::lab::suite::Settings;
use crate::record::{CaseResult, Excerpt};
use crate::texts::{InWords, text};
use crate::words::amount;

/// Characters of a long line that are kept on either side of the fault.
const EXCERPT_MARGIN: usize = 40;

/// With `explain`, the evidence also tells what each line was read as.
pub fn describe(ruling: &Ruling<'_>, explain: bool) -> CaseResult {
    let mut result = ruling.solved.result(ruling.verdict(), "");
    result.stats.clone_from(&ruling.stats);
    result.breaks_format = ruling.breaks_format;
    for ground in &ruling.grounds {
        result.message = describe_ground(&mut result, ground, ruling);
        if let Some(((text, _), place)) = ruling.read.as_ref().zip(result.place())
            && ground.verdict(ruling.solved.case.settings.answer) != Verdict::Accepted
        {
            result.evidence.excerpt = excerpt(text, place).filter(|_| ruling.has_place);
        }
    }
    result.moves = ruling.moves();
    if !ruling.has_place {
        result.set_place(None);
    }
    if let Some((text, reading)) = &ruling.read {
        result.notes.splice(0..0, reading.notes.iter().copied());
        result.notes.extend(text.is_malformed.then_some(Note::BadEncoding));
        if explain {
            let puzzle = &ruling.solved.case.puzzle;
            result.evidence.reading = reading.explain(&text.text, text.first_line, puzzle);
        }
    }
    ruling.notes.iter().for_each(|&note| result.add_note(note));
    result.start = ruling.chosen_start().cloned();
    if let Some(saved) = ruling.saved {
        cite(&mut result, saved, ruling);
    }
    result
}

/// Adds the evidence for one ground to that of the grounds before it, and returns its message.
fn describe_ground(result: &mut CaseResult, ground: &Ground<'_>, ruling: &Ruling<'_>) -> String {
    let solved = &*ruling.solved;
    let (start, settings) = (solved.case.puzzle.start(), &solved.case.settings);
    let (reading, locale) = (ruling.read.as_ref().map(|(_, reading)| reading), settings.locale);
    match ground {
        Ground::Answer(finding) => {
            let answer = ruling.answer().expect("a finding is about an answer");
            solved.with_criteria(|criteria| {
                answer::describe(result, finding, answer, criteria, locale)
            });
            result.set_place(reading.zip(result.place()).map(|(read, at)| read.with_label(at)));
            if ruling.breaks_format && finding.verdict(settings.answer) != Verdict::Accepted {
                result.evidence.remarks.push(text!(locale, "also-bad-format"));
            }
            std::mem::take(&mut result.message)
        }
        Ground::BadFormat(deviation) => {
            result.set_place(Some(deviation.place));
            result.evidence.finding = Some(match &deviation.expected {
                Some(line) => text!(locale, "expected-line", line = line),
                None => text!(locale, "expected-end"),
            });
            text!(locale, "right-but-bad-format")
        }
        Ground::Search(finding) => {
            let (Some(reading), Some(Answer::Path(path))) = (reading, ruling.answer()) else {
                unreachable!("a search is read as a path");
            };
            let start = Tiles::Board(start.clone());
            search::describe(
                result,
                finding,
                &SearchAnswer::new(solved, &start, path, reading),
                locale,
            )
        }
        Ground::TooShallow(depth) => {
            // The evidence on the path is beside the point.
            let notes = std::mem::take(&mut result.notes);
            let (stats, bare) = (ruling.stats.clone(), solved.result(ruling.verdict(), ""));
            *result = CaseResult { step: Some(0), notes, stats, ..bare };
            let (start, least) = (start.to_string(), settings.min_depth);
            text!(locale, "start-too-shallow", start = start, moves = depth, least = least)
        }
        Ground::DepthUnproven => text!(locale, "depth-unproven", least = settings.min_depth),
        Ground::Count(counted, finding, range) => {
            result.set_place(None);
            search::describe_count(
                result,
                *counted,
                finding,
                *range,
                &solved.search_check(),
                locale,
            )
        }
        Ground::Unreadable(unreadable) => unreadable::describe(result, unreadable, ruling),
        Ground::NothingExtracted(pattern) => {
            text!(locale, "nothing-extracted", pattern = pattern.to_string())
        }
        Ground::NoOutputFile(name) => text!(locale, "no-output-file", file = *name),
        Ground::Ended(finished) => {
            describe_ending(finished, ground.verdict(settings.answer), settings)
        }
    }
}

fn describe_ending(finished: &FinishedRun<'_>, verdict: Verdict, settings: &Settings) -> String {
    let FinishedRun { run, cause, .. } = finished;
    let Settings { limits, locale, .. } = *settings;
    let ending = match run.ending {
        Ending::CpuLimit | Ending::WallLimit if run.stage == Stage::WarmUp => {
            return text!(locale, "run-startup-limit", seconds = settings.startup.as_secs_f64());
        }
        Ending::Exited(code) => text!(locale, "run-exited", code = code),
        Ending::Signalled(signal) => text!(locale, "run-signalled", signal = signal_name(signal)),
        Ending::TaskLimit => text!(locale, "run-task-limit", limit = TASK_LIMIT),
        Ending::CpuLimit => text!(locale, "run-cpu-limit", seconds = limits.time.as_secs_f64()),
        Ending::WallLimit => text!(locale, "run-wall-limit", seconds = limits.wall().as_secs_f64()),
        Ending::MemoryLimit => text!(locale, "run-memory-limit", limit = amount(limits.memory)),
        Ending::OutputLimit => text!(locale, "run-output-limit", limit = amount(limits.output)),
        Ending::FileLimit => text!(locale, "run-file-limit", limit = amount(limits.files())),
    };
    if run.stage == Stage::WarmUp {
        return text!(locale, "run-on-warm-up", ending = ending);
    }
    let why = match cause {
        _ if verdict != Verdict::Crash => None,
        // For these two causes the program's error says more, as it names the file or the command.
        None | Some(CrashCause::Refused | CrashCause::MissingCommand) => error_line(&run.stderr),
        Some(cause) => Some(cause.in_words(locale)),
    };
    why.map(|why| text!(locale, "run-with-cause", ending = &ending, cause = why)).unwrap_or(ending)
}

/// Names the file and the place in a document, and a figure that may hold a better answer.
fn cite(result: &mut CaseResult, saved: &AnswerFile, ruling: &Ruling<'_>) {
    let locale = ruling.solved.case.settings.locale;
    result.file = Some(saved.file.clone());
    let (Some(document), Ok(text)) = (&saved.document, &saved.text) else { return };
    let figure = document.main_figure().filter(|_| result.verdict != Verdict::Accepted);
    if let Some(figure @ Figure { kind: FigureKind::Picture | FigureKind::Drawing, .. }) = figure
        && ruling.grounds.last().is_some_and(unreadable::has_no_answer)
    {
        // The place where the reader stopped is only prose or code.
        result.set_place(None);
        result.evidence.excerpt = None;
        result.message = unreadable::about_picture(figure, document, text, locale);
        return;
    }
    let location_of = |line| Some(document.location_of(line)?.in_words(locale));
    // A fault in a board is reported at its label.
    let above = |line| Some(text!(locale, "location-just-above", location = location_of(line)?));
    result.evidence.location = result.line.and_then(|line| location_of(line).or(above(line + 1)));
    if let Some(figure) = figure.map(|figure| figure.in_words(locale)) {
        result.message =
            text!(locale, "figure-was-not-read", message = &result.message, figure = figure);
    }
}

/// Returns the part of the answer's line around `place`.
fn excerpt(text: &Text, place: Place) -> Option<Excerpt> {
    let line = lines(&text.text).nth(place.line.checked_sub(text.first_line)? as usize)?;
    let column = (place.column as usize).saturating_sub(1);
    let skipped = column.saturating_sub(EXCERPT_MARGIN);
    let mut characters = line.chars().skip(skipped);
    let mut before = String::from(if skipped > 0 { "..." } else { "" });
    before.extend(characters.by_ref().take(column - skipped));
    let mut from: String = characters.by_ref().take(EXCERPT_MARGIN).collect();
    from.push_str(characters.next().map_or("", |_| "..."));
    Some(Excerpt { before, from })
}
