//! One case with its optimum, and the verdict on an answer to it.

mod search;

use std::sync::Arc;

use tile_core::answer::{Answer, Asked, Path, Place, ReadContext};
use tile_core::puzzle::{Board, BoardError, Move, Puzzle};
use tile_core::solver::{DEFAULT_MAX_NODES, Solver};
use tile_core::verdict::{self, Criteria, Format, Optimum, Verdict, Written, format_deviation};
use tile_reader::{Note, Unreadable};
use tile_runner::digest;

use super::Proofs;
use super::describe::{bare_result, describe, describe_bad_format, excerpt};
use crate::intake::answers::Text;
use crate::lab::suite::{Case, Settings, Stated};
use crate::lab::yaml;
use crate::record::{AnswerRules, CaseRecord, CaseResult, OwnBoards};
use crate::words::counted;

/// A case with what the solver proved about it.
#[derive(Debug)]
pub struct SolvedCase {
    pub case: Case,
    pub optimum: Optimum,
}

impl SolvedCase {
    pub fn solve(case: Case, solver: &Solver) -> SolvedCase {
        let solution = solver.solve(&case.puzzle, Proofs::Needed.budget(&case));
        SolvedCase { optimum: Optimum::of(solution, case.optimal.and_then(Stated::moves)), case }
    }

    /// Reads the answer in `text` and judges it. With `explain`, the evidence also tells what each
    /// line was read as.
    pub fn judge(
        &self,
        solver: &Solver,
        text: &Text,
        clean_exit: bool,
        explain: bool,
    ) -> CaseResult {
        let mut result = self.judge_in(solver, text, &self.case.context(clean_exit), explain);
        result.stats = self.stats(&[&text.text]);
        self.check_count(&mut result);
        result
    }

    /// Like [`SolvedCase::judge`], for a student who may have had boards of their own.
    pub fn judge_from(
        &self,
        solver: &Solver,
        own_boards: Option<&OwnBoards>,
        text: &Text,
        explain: bool,
    ) -> CaseResult {
        let puzzle = own_boards.and_then(|OwnBoards { start, goal }| {
            let goal = goal.as_ref().unwrap_or(self.case.puzzle.goal());
            Puzzle::new(start.clone(), goal.clone()).ok()
        });
        let Some((OwnBoards { start, goal }, puzzle)) = own_boards.zip(puzzle) else {
            return self.judge(solver, text, true, explain);
        };
        let own = SolvedCase::solve(Case { puzzle, ..self.case.clone() }, solver);
        let mut result = own.judge(solver, text, true, explain);
        if goal.is_none() {
            // Reports play these moves from the case's start, unless it had a stand-in.
            result.evidence.nearest = None;
        }
        CaseResult { start: Some(start.clone()), goal: goal.clone(), ..result }
    }

    /// Like [`SolvedCase::judge`], where an override has changed what the reader is told.
    pub fn judge_in(
        &self,
        solver: &Solver,
        text: &Text,
        context: &ReadContext<'_>,
        explain: bool,
    ) -> CaseResult {
        if !self.case.settings.has_own_start {
            return self.judge_on_case_board(solver, text, context, explain);
        }
        let puzzle = match tile_reader::own_start(&text.text, text.first_line, context) {
            Ok(puzzle) => puzzle,
            Err(unreadable) => return self.unreadable(&unreadable),
        };
        let own = SolvedCase::solve(Case { puzzle, ..self.case.clone() }, solver);
        let context = ReadContext { puzzle: &own.case.puzzle, ..*context };
        let mut result = own.judge_on_case_board(solver, text, &context, explain);
        own.demand_depth(&mut result);
        // Reports play these moves from the case's start.
        result.evidence.nearest = None;
        CaseResult { start: Some(own.case.puzzle.start().clone()), ..result }
    }

    /// A start of the author's own must be at least `min_depth` moves from the goal.
    fn demand_depth(&self, result: &mut CaseResult) {
        let min_depth = self.case.settings.min_depth;
        let start = self.case.puzzle.start();
        match self.optimum {
            _ if result.verdict == Verdict::Unreadable => {}
            Optimum::Proven(ref path) if path.len() < min_depth => {
                let depth = counted(path.len(), "move");
                let message = format!(
                    "{start} is {depth} from the goal, and the case asks for {min_depth} or more"
                );
                let too_near = self.result(Verdict::WrongStart, message);
                let (notes, moves) = (std::mem::take(&mut result.notes), result.moves);
                *result = CaseResult { step: Some(0), notes, moves, ..too_near };
            }
            Optimum::Unproven { at_least, .. }
                if at_least < min_depth && result.verdict == Verdict::Accepted =>
            {
                result.verdict = Verdict::Unproven;
                result.message =
                    format!("the solver's budget ran out before it proved a depth of {min_depth}");
            }
            _ => {}
        }
    }

    fn judge_on_case_board(
        &self,
        solver: &Solver,
        text: &Text,
        context: &ReadContext<'_>,
        explain: bool,
    ) -> CaseResult {
        let written = Written { text: &text.text, first_line: text.first_line };
        let has_search = self.case.settings.search.is_some();
        let read = if has_search { tile_reader::read_with_values } else { tile_reader::read };
        let reading = read(written.text, written.first_line, context);
        let mut result = match &reading.answer {
            Ok(Answer::Path(path)) if context.asked.is_about_search() => {
                self.judge_search(path, &reading)
            }
            Ok(answer) => self.with_criteria(solver, |criteria| {
                let mut result = self.judge_answer(answer, criteria);
                result.set_place(result.place().map(|place| reading.with_label(place)));
                if self.case.settings.format == Format::Strict && !context.asked.is_about_search() {
                    demand_lab_format(&mut result, written, answer, criteria);
                }
                if let Answer::Path(path) = answer {
                    self.check_values(&mut result, path, &reading);
                }
                result
            }),
            Err(unreadable) => self.unreadable(unreadable),
        };
        result.notes.splice(0..0, reading.notes.iter().copied());
        if text.is_malformed {
            result.notes.push(Note::BadEncoding);
        }
        if result.verdict != Verdict::Accepted {
            result.evidence.excerpt = result.place().and_then(|place| excerpt(written, place));
        }
        if explain {
            result.evidence.reading =
                reading.explain(written.text, written.first_line, &self.case.puzzle);
        }
        result
    }

    /// Judges an answer that was never text: the blank's moves, or that there is no path.
    pub fn judge_moves(&self, solver: &Solver, moves: Option<&[Move]>) -> CaseResult {
        let answer = moves
            .map_or(Answer::NoPath(Place::default()), |moves| Answer::Path(Path::of_moves(moves)));
        let result = self.with_criteria(solver, |criteria| self.judge_answer(&answer, criteria));
        CaseResult { line: None, column: None, ..result }
    }

    fn judge_answer(&self, answer: &Answer, criteria: &Criteria<'_>) -> CaseResult {
        describe(&self.case.id, &verdict::judge(answer, criteria), answer, criteria)
    }

    fn with_criteria(
        &self,
        solver: &Solver,
        judge: impl FnOnce(&Criteria<'_>) -> CaseResult,
    ) -> CaseResult {
        let Case { puzzle, settings, .. } = &self.case;
        let reach = &|board: &Board, moves| {
            solver.reach(&puzzle.continued_from(board.clone()), moves, settings.max_nodes)
        };
        let (asked, accept) = (settings.answer, settings.accept);
        judge(&Criteria { puzzle, optimum: &self.optimum, asked, accept, reach })
    }

    /// A result for which no answer was checked.
    pub fn result(&self, verdict: Verdict, message: impl Into<String>) -> CaseResult {
        bare_result(&self.case.id, &self.optimum, verdict, message.into())
    }

    pub fn unreadable(&self, unreadable: &Unreadable) -> CaseResult {
        let mut result = self.result(Verdict::Unreadable, unreadable.cause.to_string());
        result.set_place(unreadable.place);
        result.rivals.clone_from(&unreadable.cause.rivals);
        result
    }

    /// Hashes all that a verdict depends on. The keys that only score it are left out.
    pub fn digest(&self) -> String {
        let Case { id, puzzle, settings, optimal, .. } = &self.case;
        let Settings { points, credit, adapted_credit, hidden, give_up_after, .. } =
            Settings::default();
        let settings = Settings {
            points,
            credit,
            adapted_credit,
            hidden,
            give_up_after,
            ..Settings::clone(settings)
        };
        let stated = optimal.filter(|_| matches!(self.optimum, Optimum::Unproven { .. }));
        digest::of((id, puzzle.start(), puzzle.goal(), settings, stated))
    }

    pub fn record(&self) -> CaseRecord {
        let Case { id, description, puzzle, settings, origin, .. } = &self.case;
        CaseRecord {
            id: id.clone(),
            file: origin.as_ref().map(|origin| origin.file.display().to_string()),
            line: origin.as_ref().and_then(|origin| origin.line),
            description: description.clone(),
            start: puzzle.start().clone(),
            goal: puzzle.goal().clone(),
            optimal: self.optimum.moves(),
            solvable: self.optimum != Optimum::Unsolvable,
            points: settings.points,
            credit: settings.credit.clone(),
            adapted_credit: Some(settings.adapted_credit).filter(|&share| share != 1.0),
            hidden: settings.hidden,
            give_up_after: settings.give_up_after,
            rules: AnswerRules {
                accept: settings.accept,
                asks_length: settings.answer == Asked::Length,
                search_answer: Some(settings.answer).filter(|asked| asked.is_about_search()),
                search: settings.search,
                expanded_pattern: self.count_pattern().map(|pattern| pattern.as_str().to_owned()),
                format: settings.format,
                no_answer: settings.no_answer.clone(),
                take: settings.take,
                min_depth: Some(settings.min_depth).filter(|_| settings.has_own_start),
                max_nodes: Some(settings.max_nodes).filter(|&nodes| nodes != DEFAULT_MAX_NODES),
                stated_optimal: match self.optimum {
                    Optimum::Unproven { stated, .. } => stated,
                    _ => None,
                },
            },
            expanded_range: self.expanded_range(),
            student_copy: None,
        }
    }

    /// Rebuilds as much of a case as it takes to judge a typed answer.
    pub fn from_record(record: &CaseRecord, solver: &Solver) -> Result<SolvedCase, BoardError> {
        let rules = &record.rules;
        let settings = Settings {
            accept: rules.accept,
            answer: rules.search_answer.unwrap_or(if rules.asks_length {
                Asked::Length
            } else {
                Asked::Path
            }),
            search: rules.search,
            stats: search::count_stat(rules.expanded_pattern.as_deref()),
            format: rules.format,
            no_answer: rules.no_answer.clone(),
            take: rules.take,
            has_own_start: rules.min_depth.is_some(),
            min_depth: rules.min_depth.unwrap_or_default(),
            max_nodes: rules.max_nodes.unwrap_or(DEFAULT_MAX_NODES),
            ..Settings::default()
        };
        let puzzle = Puzzle::new(record.start.clone(), record.goal.clone())?;
        let case = Case::new(&record.id, puzzle, Arc::new(settings));
        Ok(SolvedCase::solve(
            Case { optimal: rules.stated_optimal.map(Stated::Moves), ..case },
            solver,
        ))
    }

    pub fn wrong_optimal(&self) -> Option<yaml::Error> {
        let stated = self.case.optimal.filter(|stated| !self.optimum.allows(stated.moves()))?;
        let truth = self.optimum.in_words();
        let message =
            format!("optimal: the case states {stated}, but {truth}; correct or remove it");
        Some(self.case.error_at("optimal", message))
    }
}

fn demand_lab_format(
    result: &mut CaseResult,
    written: Written<'_>,
    answer: &Answer,
    criteria: &Criteria<'_>,
) {
    let Some(deviation) = format_deviation(written, answer, criteria) else { return };
    result.breaks_format = true;
    if result.verdict == Verdict::Accepted {
        result.verdict = Verdict::BadFormat;
        describe_bad_format(result, deviation);
    } else {
        let remark =
            "It is not in the lab format either, so it earns no more than `bad-format` does.";
        result.evidence.remarks.push(remark.into());
    }
}
