//! Settles a verdict. [`settle`] returns a [`Ruling`], which holds typed facts and no sentence.
//!
//! An answer goes through these checks, and a later one outranks an earlier one: the answer itself,
//! the lab format, the values of g, h and f, the depth of a start that the author chose, how the
//! program ended, and its counts of boards.

use std::borrow::Cow;
use std::collections::BTreeMap;

use encoding_rs::Encoding;
use serde_json::Number;
use tile_core::answer::{Action, Answer, Asked, NO_ANSWER, Path, Place, ReadContext, Tiles};
use tile_core::puzzle::Board;
use tile_core::search::{
    Counted, ExpandedRange, ModelSearch, SearchCheck, SearchFinding, ShownBoard,
};
use tile_core::seen::{as_seen, without_struck};
use tile_core::verdict::{
    self, Finding, Format, FormatDeviation, Optimum, Verdict, format_deviation,
};
use tile_reader::{self as reader, Note, Reading, Reason, Unreadable};
use tile_runner::language::CrashCause;
use tile_runner::process::{Ending, Run, Stage};

use super::printed::exception_message;
use super::solved::{SolvedCase, solver};
use crate::intake::answers::{AnswerFile, Text};
use crate::lab::suite::Case;

/// What is judged.
#[derive(Clone, Copy)]
pub enum Work<'a> {
    /// An answer that a person typed in, to which `extract` does not apply.
    Answer(&'a Text),
    /// A program's output, of which nothing else is known. Its count of boards is not checked.
    Output(&'a Text),
    /// An output that is not text, or is too long.
    Unreadable(&'a Unreadable),
    /// All the saved texts that answer the case. There is at least one.
    Saved(&'a [AnswerFile]),
    Run(&'a FinishedRun<'a>),
    /// What a Rust function returned.
    Returned(&'a Answer),
    /// The solver's answer, and a run of the named search if the case asks for its counts.
    Reference(&'a Text, Option<&'a ModelSearch>),
}

/// A run of a program, with its output decoded.
pub struct FinishedRun<'a> {
    pub run: &'a Run,
    pub cause: Option<&'a CrashCause>,
    /// The name of the output file, unless stdout is judged.
    pub file_name: Option<&'a str>,
    /// That file, if the program left it.
    file: Option<Text>,
    stdout: Text,
}

impl<'a> FinishedRun<'a> {
    pub fn new(
        solved: &'a SolvedCase,
        run: &'a Run,
        cause: Option<&'a CrashCause>,
        encoding: &'static Encoding,
    ) -> FinishedRun<'a> {
        let stdout = Text::decode(&run.stdout, encoding);
        let file = run.file.as_ref().map(|file| Text::decode(file, encoding));
        let (settings, referee) = (&solved.case.settings, Referee::new(solved, run.ending));
        let file_name = settings.output.as_deref().filter(|_| {
            settings.format == Format::Strict || !referee.answers_on_stdout(file.as_ref(), &stdout)
        });
        FinishedRun { run, cause, stdout, file: file_name.and(file), file_name }
    }

    /// Returns the text that is judged: the output file, or else stdout.
    pub fn output(&self) -> &Text {
        self.file.as_ref().unwrap_or(&self.stdout)
    }
}

/// What one check found.
pub enum Ground<'a> {
    Answer(Finding),
    /// The answer is right, but not in the lab format.
    BadFormat(FormatDeviation),
    /// The finding on a trace, a tree, an estimate, or the values along a path.
    Search(SearchFinding),
    /// The author's start has this depth, which is less than `min_depth`.
    TooShallow(usize),
    DepthUnproven,
    Count(Counted, SearchFinding, Option<ExpandedRange>),
    Unreadable(Unreadable),
    /// This pattern of `extract` matches nothing.
    NothingExtracted(&'a str),
    NoOutputFile(&'a str),
    /// The way that the program ended outranks its answer.
    Ended(&'a FinishedRun<'a>),
}

/// A verdict with all that it rests on.
pub struct Ruling<'a> {
    /// The case, or a copy with the start that the author chose.
    pub solved: Cow<'a, SolvedCase>,
    /// In the order of the checks. The last one gives the verdict.
    pub grounds: Vec<Ground<'a>>,
    pub read: Option<(Cow<'a, Text>, Reading)>,
    /// The answer, where it was never text.
    returned: Option<&'a Answer>,
    /// The saved text that was judged.
    pub saved: Option<&'a AnswerFile>,
    /// False where the answer stands on no line of the text.
    pub has_place: bool,
    pub breaks_format: bool,
    /// The notes beyond the reader's.
    pub notes: Vec<Note>,
    pub stats: BTreeMap<String, Number>,
}

pub fn settle<'a>(solved: &'a SolvedCase, work: Work<'a>) -> Ruling<'a> {
    let referee = Referee::new(solved, Ending::Exited(0));
    match work {
        Work::Answer(text) => referee.of_answer(Cow::Borrowed(text)).counted(solved, &[&text.text]),
        Work::Output(text) => {
            Ruling { stats: stats(solved, &[&text.text]), ..referee.of_output(Cow::Borrowed(text)) }
        }
        Work::Unreadable(why) => referee.ruling(Ground::Unreadable(why.clone())),
        Work::Saved(texts) => referee.of_saved_texts(texts),
        Work::Run(finished) => Referee::new(solved, finished.run.ending).of_run(finished),
        Work::Returned(answer) => {
            let finding = solved.with_criteria(|criteria| verdict::judge(answer, criteria));
            let ruling = referee.ruling(Ground::Answer(finding));
            Ruling { returned: Some(answer), has_place: false, ..ruling }
        }
        Work::Reference(text, model) => {
            let mut ruling = referee.of_answer(Cow::Borrowed(text));
            for (counted, _) in solved.needed_counts() {
                let count = model.map(|model| model.count(counted).into());
                ruling.stats.extend(count.map(|count| (counted.name().into(), count)));
            }
            ruling.counted(solved, &[])
        }
    }
}

impl Ground<'_> {
    pub fn verdict(&self, asked: Asked) -> Verdict {
        match self {
            Ground::Answer(finding) => finding.verdict(asked),
            Ground::BadFormat(_) => Verdict::BadFormat,
            Ground::Search(finding) | Ground::Count(_, finding, _) => finding.verdict(),
            Ground::TooShallow(_) => Verdict::WrongStart,
            Ground::DepthUnproven => Verdict::Unproven,
            Ground::Unreadable(_) | Ground::NothingExtracted(_) => Verdict::Unreadable,
            Ground::NoOutputFile(_) => Verdict::Missing,
            Ground::Ended(finished) => match finished.run.ending {
                Ending::Exited(_) | Ending::Signalled(_) | Ending::TaskLimit => Verdict::Crash,
                Ending::CpuLimit | Ending::WallLimit => Verdict::TimeLimit,
                Ending::MemoryLimit => Verdict::MemoryLimit,
                Ending::OutputLimit | Ending::FileLimit => Verdict::OutputLimit,
            },
        }
    }
}

impl<'a> Ruling<'a> {
    fn new(solved: Cow<'a, SolvedCase>, grounds: Vec<Ground<'a>>) -> Ruling<'a> {
        Ruling {
            solved,
            grounds,
            read: None,
            returned: None,
            saved: None,
            has_place: true,
            breaks_format: false,
            notes: Vec::new(),
            stats: BTreeMap::new(),
        }
    }

    pub fn verdict(&self) -> Verdict {
        let last = self.grounds.last().expect("a ruling has a ground");
        last.verdict(self.solved.case.settings.answer)
    }

    /// Whether the answer is right, in the lab format or not.
    pub fn is_right(&self) -> bool {
        matches!(self.verdict(), Verdict::Accepted | Verdict::BadFormat)
    }

    pub fn answer(&self) -> Option<&Answer> {
        self.returned.or_else(|| self.read.as_ref()?.1.answer.as_ref().ok())
    }

    /// Returns the length that the answer has, states, or shows by a right search.
    pub fn moves(&self) -> Option<usize> {
        let is_estimate = self.solved.case.settings.answer == Asked::Heuristic;
        match (&self.grounds[0], self.answer()?) {
            (Ground::Answer(_), Answer::Path(path)) => Some(path.steps.len()),
            (Ground::Answer(_), Answer::Length(moves, _)) => Some(*moves),
            (Ground::Search(SearchFinding::Right), _) if !is_estimate => {
                self.solved.optimum.moves()
            }
            _ => None,
        }
    }

    /// Returns the start that the author chose, if the case asks for one.
    pub fn chosen_start(&self) -> Option<&Board> {
        matches!(self.solved, Cow::Owned(_)).then(|| self.solved.case.puzzle.start())
    }

    /// Records the `stats` in `streams`, and checks the counts of an answer that is right so far.
    fn counted(mut self, solved: &SolvedCase, streams: &[&str]) -> Ruling<'a> {
        self.stats.extend(stats(solved, streams));
        if self.is_right() {
            let checks = solved.needed_counts().map(|(counted, _)| {
                let range = solved.expanded_range().map(|range| range.of(counted));
                let count = self.stats.get(counted.name()).and_then(Number::as_f64);
                (counted, solved.search_check().count(count, range), range)
            });
            // A wrong count outranks one that is missing or cannot be judged.
            let worst = checks
                .filter(|(_, finding, _)| *finding != SearchFinding::Right)
                .min_by_key(|(_, finding, _)| finding.verdict() != Verdict::WrongSearch);
            self.grounds
                .extend(worst.map(|(counted, why, range)| Ground::Count(counted, why, range)));
        }
        self
    }

    /// Whether a program got to the end of an answer, right or wrong, before it failed.
    fn is_complete(&self) -> bool {
        let puzzle = &self.solved.case.puzzle;
        match (self.verdict(), self.answer()) {
            (Verdict::Missing | Verdict::Unreadable | Verdict::NotAtGoal, _) => false,
            _ if matches!(self.grounds.last(), Some(Ground::TooShallow(_))) => false,
            (Verdict::WrongStart | Verdict::IllegalMove, Some(Answer::Path(path))) => {
                path.last_board(puzzle.start()).as_ref() == Some(puzzle.goal())
            }
            _ => true,
        }
    }
}

/// A case, with all that the reader may know of it and of how the program ended.
#[derive(Clone, Copy)]
pub struct Referee<'a> {
    solved: &'a SolvedCase,
    context: ReadContext<'a>,
}

impl<'a> Referee<'a> {
    pub fn new(solved: &'a SolvedCase, ending: Ending) -> Referee<'a> {
        Referee { solved, context: solved.case.context(ending == Ending::Exited(0)) }
    }

    /// Returns a referee that ignores `take`, so a text with several different answers is unreadable.
    pub fn without_take(self) -> Referee<'a> {
        Referee { context: ReadContext { take: None, ..self.context }, ..self }
    }

    fn ruling(self, ground: Ground<'a>) -> Ruling<'a> {
        Ruling::new(Cow::Borrowed(self.solved), vec![ground])
    }

    /// Judges a text that is all answer.
    fn of_answer(self, text: Cow<'a, Text>) -> Ruling<'a> {
        let settings = &self.solved.case.settings;
        let mut judged = Cow::Borrowed(self.solved);
        if settings.has_own_start {
            judged = match reader::own_start(&text.text, text.first_line, &self.context) {
                Ok(puzzle) => {
                    Cow::Owned(SolvedCase::solve(Case { puzzle, ..self.solved.case.clone() }))
                }
                Err(unreadable) => return self.ruling(Ground::Unreadable(unreadable)),
            };
        }
        let read = if settings.search.is_some() { reader::read_with_values } else { reader::read };
        let context = ReadContext { puzzle: &judged.case.puzzle, ..self.context };
        let reading = read(&text.text, text.first_line, &context);

        let (grounds, breaks_format) = check_reading(&judged, &text, &reading);
        let read = Some((text, reading));
        let mut ruling = Ruling { read, breaks_format, ..Ruling::new(judged, grounds) };
        if settings.has_own_start {
            ruling.grounds.extend(check_depth(&ruling.solved, ruling.verdict()));
        }
        ruling
    }

    /// Judges the part of an output that the case's `extract` picks.
    pub fn of_output(self, output: Cow<'a, Text>) -> Ruling<'a> {
        let Some(pattern) = &self.solved.case.settings.extract else {
            return self.of_answer(output);
        };
        let shown = without_struck(&output.text);
        if let Some(part) = pattern.find_last(&shown) {
            let lines_before = as_seen(&shown[..part.start]).matches('\n').count() as u32;
            let text = format!("{}\n", shown[part].trim_end_matches(['\r', '\n']));
            let first_line = output.first_line.saturating_add(lines_before);
            self.of_answer(Cow::Owned(Text { text, first_line, ..*output }))
        } else if output.text.trim().is_empty() || self.says_no_path(&output) {
            self.of_answer(output)
        } else {
            self.ruling(Ground::NothingExtracted(pattern.as_str()))
        }
    }

    fn read_answer(self, text: &Text) -> Result<Answer, Unreadable> {
        reader::read(&text.text, text.first_line, &self.context).answer
    }

    fn says_no_path(self, text: &Text) -> bool {
        matches!(self.read_answer(text), Ok(Answer::NoPath(_)))
    }

    /// Several texts are `unreadable` unless they give one answer. A text that attempts no answer,
    /// such as a note on the case, counts only if no text attempts one.
    fn of_saved_texts(self, texts: &'a [AnswerFile]) -> Ruling<'a> {
        let rule = |saved: &'a AnswerFile| {
            let ruling = match &saved.text {
                Ok(text) => self.of_output(Cow::Borrowed(text)).counted(self.solved, &[&text.text]),
                Err(unreadable) => self.ruling(Ground::Unreadable(unreadable.clone())),
            };
            Ruling { saved: Some(saved), ..ruling }
        };
        if let [only] = texts {
            return rule(only);
        }
        let read =
            |saved: &AnswerFile| self.read_answer(saved.text.as_ref().map_err(Clone::clone)?);
        let mut attempts = texts
            .iter()
            .map(|saved| (saved, read(saved)))
            .filter(|(_, answer)| !answer.as_ref().is_err_and(Unreadable::attempts_nothing));
        let Some((first, first_answer)) = attempts.next() else { return rule(&texts[0]) };
        let mut ruling = rule(first);
        for (other, other_answer) in attempts {
            let gist = |of: &Ruling<'_>| (of.verdict(), of.moves(), of.chosen_start().cloned());
            let is_same = match (&first_answer, &other_answer) {
                (Ok(one), Ok(other)) => reader::are_one_answer(one, other, &self.context),
                // Two unreadable texts make a question already.
                (one, other) => one.is_err() && other.is_err(),
            };
            if !is_same || gist(&ruling) != gist(&rule(other)) {
                let ground = Ground::Unreadable(answered_twice(first, other));
                return Ruling { saved: Some(first), ..self.ruling(ground) };
            }
            ruling.notes.push(Note::SeveralAnswers);
        }
        ruling
    }

    /// Whether stdout is judged in place of the output `file`. Many programs save only a path, and say
    /// on the screen that there is none, perhaps after they have saved the start.
    fn answers_on_stdout(self, file: Option<&Text>, stdout: &Text) -> bool {
        match file {
            // The empty path needs no text.
            Some(_) if self.context.puzzle.start() == self.context.puzzle.goal() => false,
            Some(file) if !file.text.trim().is_empty() => {
                let is_empty =
                    |answer| matches!(answer, Answer::Path(path) if path.steps.is_empty());
                self.says_no_path(stdout) && self.read_answer(file).is_ok_and(is_empty)
            }
            _ => !stdout.text.trim().is_empty(),
        }
    }

    /// Judges a run. The verdict on the answer stands, unless the program failed before the answer was complete.
    fn of_run(self, finished: &'a FinishedRun<'a>) -> Ruling<'a> {
        let (run, output) = (finished.run, finished.output());
        let ended = || self.ruling(Ground::Ended(finished));
        if run.stage == Stage::WarmUp {
            return ended();
        }
        let is_tolerant = self.solved.case.settings.format != Format::Strict;
        let claim = is_tolerant.then(|| self.of_exception(finished)).flatten();
        let ruling = claim.unwrap_or_else(|| {
            let mut answer = match finished.file_name.filter(|_| finished.file.is_none()) {
                Some(name) => self.ruling(Ground::NoOutputFile(name)),
                None => self.of_output(Cow::Borrowed(output)),
            };
            match run.ending {
                Ending::Exited(0) => answer,
                Ending::Exited(_) if is_tolerant && answer.is_complete() => {
                    answer.notes.push(Note::ExitCode);
                    answer
                }
                _ if answer.is_right() => Ruling { notes: vec![Note::AnswerWasRight], ..ended() },
                _ => ended(),
            }
        });
        ruling.counted(self.solved, &[&output.text, &finished.stdout.text, &run.stderr])
    }

    /// Takes an exception that says "not solvable" for the answer `no answer`, unless the output
    /// gives another answer.
    fn of_exception(self, finished: &FinishedRun<'_>) -> Option<Ruling<'a>> {
        let has_failed = matches!(finished.run.ending, Ending::Exited(1..) | Ending::Signalled(_));
        let message = has_failed.then(|| exception_message(&finished.run.stderr))??;
        if !reader::says_no_path(message, &self.context) {
            return None;
        }
        let output = finished.output();
        let text = Text { text: format!("{}\n{NO_ANSWER}", output.text), ..*output };
        let mut ruling = self.without_take().of_output(Cow::Owned(text));
        ruling.notes.push(Note::ExitCode);
        let is_the_claim = ruling.moves().is_none()
            && matches!(ruling.verdict(), Verdict::Accepted | Verdict::FalseNoAnswer);
        is_the_claim.then_some(Ruling { has_place: false, ..ruling })
    }
}

/// Checks the answer, its format and its values. Also returns whether it breaks a strict format.
fn check_reading(
    solved: &SolvedCase,
    text: &Text,
    reading: &Reading,
) -> (Vec<Ground<'static>>, bool) {
    let settings = &solved.case.settings;
    let answer = match &reading.answer {
        Ok(Answer::Path(path)) if settings.answer.is_about_search() => {
            return (vec![check_search(solved, path, reading)], false);
        }
        Ok(answer) => answer,
        Err(unreadable) => return (vec![Ground::Unreadable(unreadable.clone())], false),
    };
    let is_strict = settings.format == Format::Strict && !settings.answer.is_about_search();
    let (finding, deviation) = solved.with_criteria(|criteria| {
        let deviation =
            is_strict.then(|| format_deviation(&text.text, text.first_line, answer, criteria));
        (verdict::judge(answer, criteria), deviation.flatten())
    });
    let is_right = finding.verdict(settings.answer) == Verdict::Accepted;
    if is_right && let Some(doubt) = reading.doubt_of_cost(&solved.case.context(true)) {
        return (vec![Ground::Unreadable(doubt)], false);
    }
    let (mut grounds, breaks_format) = (vec![Ground::Answer(finding)], deviation.is_some());
    grounds.extend(deviation.filter(|_| is_right).map(Ground::BadFormat));
    if let Answer::Path(path) = answer
        && is_right
        && reading.has_values()
    {
        match check_search(solved, path, reading) {
            Ground::Search(SearchFinding::Right) => {}
            doubt @ Ground::Unreadable(_) => return (vec![doubt], false),
            wrong_value => grounds.push(wrong_value),
        }
    }
    (grounds, breaks_format)
}

/// Checks a trace, a tree, an estimate, or the values along a path.
fn check_search(solved: &SolvedCase, path: &Path, reading: &Reading) -> Ground<'static> {
    let asked = solved.case.settings.answer;
    let start = Tiles::Board(solved.case.puzzle.start().clone());
    let SearchAnswer { check, boards, places, .. } =
        SearchAnswer::new(solved, &start, path, reading);
    let finding = check.judge(asked, &boards);
    if finding.step().is_some()
        && let Some(doubt) = reading.doubt_of_fault()
    {
        Ground::Unreadable(doubt)
    } else if let SearchFinding::WrongValue(wrong) = &finding
        && let Some(place) = places[wrong.step]
        && check.is_right_with_earlier_values(asked, &boards)
    {
        Ground::Unreadable(Unreadable::at(place, Reason::ValuesBetweenBoards))
    } else {
        Ground::Search(finding)
    }
}

/// The boards of an answer about a search. Each list has an item for each step.
pub struct SearchAnswer<'a> {
    pub check: SearchCheck<'a>,
    pub asked: Asked,
    pub tiles: Vec<&'a Tiles>,
    pub places: Vec<Option<Place>>,
    pub boards: Vec<ShownBoard<'a>>,
}

impl<'a> SearchAnswer<'a> {
    /// `start` is the first board of an answer that leaves it out.
    pub fn new(
        solved: &'a SolvedCase,
        start: &'a Tiles,
        path: &'a Path,
        reading: &Reading,
    ) -> SearchAnswer<'a> {
        let first = path.first.as_ref().map_or((start, None), |(tiles, at)| (tiles, Some(*at)));
        let later = path.steps.iter().map_while(|step| match &step.action {
            Action::Show(tiles) => Some((tiles, Some(step.place))),
            _ => None,
        });
        let (tiles, places): (Vec<_>, Vec<_>) = [first].into_iter().chain(later).unzip();
        let boards = Vec::from_iter((0..tiles.len()).map(|step| ShownBoard {
            board: tiles[step].board(),
            values: places[step].map(|place| reading.values_at(place)).unwrap_or_default(),
            parent: reading.parent_of(step),
        }));
        let (mut check, asked) = (solved.search_check(), solved.case.settings.answer);
        if asked == Asked::Tree && solved.expanded_range().is_none() {
            // The budget would only run out again.
            check.max_nodes = 0;
        }
        SearchAnswer { check, asked, tiles, places, boards }
    }
}

/// Checks that a start that the author chose is at least `min_depth` moves from the goal.
fn check_depth(chosen: &SolvedCase, so_far: Verdict) -> Option<Ground<'static>> {
    let Case { puzzle, settings, .. } = &chosen.case;
    let min_depth = settings.min_depth;
    // A cheapest path may have more moves than the depth.
    let by_moves = || Optimum::of(solver().solve(puzzle, settings.max_nodes), None);
    match if chosen.has_costs() { by_moves() } else { chosen.optimum.clone() } {
        Optimum::Proven(ref path) if path.len() < min_depth && so_far != Verdict::Unreadable => {
            Some(Ground::TooShallow(path.len()))
        }
        Optimum::Unproven { at_least, .. } if at_least < min_depth => {
            (so_far == Verdict::Accepted).then_some(Ground::DepthUnproven)
        }
        _ => None,
    }
}

/// Returns each statistic's last value in the first of `streams` that has one.
fn stats(solved: &SolvedCase, streams: &[&str]) -> BTreeMap<String, Number> {
    let found = solved.case.settings.stats.iter().filter_map(|(name, pattern)| {
        let value_in = |stream: &&str| {
            let shown = without_struck(stream);
            number(&as_seen(&shown[pattern.find_last(&shown)?]))
        };
        Some((name.clone(), streams.iter().find_map(value_in)?))
    });
    found.collect()
}

/// Parses a number that may have commas between its thousands.
fn number(text: &str) -> Option<Number> {
    let mut groups = text.trim().split('.').next()?.split(',').skip(1);
    if groups.any(|group| group.len() != 3) {
        return None;
    }
    let digits = text.trim().replace(',', "");
    match digits.parse::<i64>() {
        Ok(whole) => Some(whole.into()),
        Err(_) => Number::from_f64(digits.parse().ok()?),
    }
}

fn answered_twice(first: &AnswerFile, second: &AnswerFile) -> Unreadable {
    let line_of = |saved: &AnswerFile| saved.text.as_ref().ok().map(|text| text.first_line);
    let reason = match line_of(second).filter(|_| first.file == second.file) {
        Some(line) => Reason::AlsoAnsweredOn { line },
        None => Reason::AlsoAnsweredIn { file: second.file.clone() },
    };
    let place = line_of(first).map(|line| Place { line, column: 1 });
    Unreadable { place, ..Unreadable::new(reason) }
}
