use crate::answer::{Answer, Note, Path, Place};
use crate::intake::Text;
use crate::puzzle::{Board, Move};
use crate::results::CaseResult;
use crate::solver::Solver;
use crate::suite::{Case, Settings};
use crate::verdict::{self, Judgement, Optimum, Standard, Written, count_moves};
use crate::{digest, yaml};

/// A case with what the solver proved about it.
#[derive(Debug)]
pub struct Problem {
    pub case: Case,
    pub optimum: Optimum,
}

impl Problem {
    pub fn judge(
        &self,
        solver: &Solver,
        text: &Text,
        clean_exit: bool,
        explain: bool,
    ) -> Judgement {
        let written = Written { text: &text.text, first_line: text.first_line };
        let (question, format) = (self.case.question(clean_exit), self.case.settings.format);
        let mut judgement = self.by_standard(solver, |standard| {
            verdict::judge_text(written, &question, format, standard, explain)
        });
        judgement.notes.extend(text.is_malformed.then_some(Note::BadEncoding));
        judgement
    }

    /// Judges an answer that was never text: the blank's moves, or that there is no path.
    pub fn judge_moves(&self, solver: &Solver, moves: Option<&[Move]>) -> Judgement {
        let answer =
            moves.map_or(Answer::NoPath(Place::default()), |it| Answer::Path(Path::of_moves(it)));
        let judgement = self.by_standard(solver, |standard| verdict::judge(&answer, standard));
        Judgement { place: None, ..judgement }
    }

    fn by_standard(
        &self,
        solver: &Solver,
        judge: impl FnOnce(&Standard<'_>) -> Judgement,
    ) -> Judgement {
        let Case { puzzle, settings, .. } = &self.case;
        let reach = |board: &Board, moves| {
            solver.reach(&puzzle.continued_from(board.clone()), moves, settings.max_nodes)
        };
        judge(&Standard { puzzle, optimum: &self.optimum, accept: settings.accept, reach: &reach })
    }

    /// Of all that a result depends on. What only scores it is left out.
    pub(super) fn digest(&self) -> String {
        let Case { id, puzzle, settings, .. } = &self.case;
        let Settings { points, credit, hidden, give_up_after, .. } = Settings::default();
        let settings =
            Settings { points, credit, hidden, give_up_after, ..Settings::clone(settings) };
        digest::of((id, puzzle, settings, &self.optimum))
    }

    pub fn result(&self, judgement: Judgement) -> CaseResult {
        CaseResult::new(&self.case.id, &self.optimum, judgement)
    }

    pub(super) fn wrong_optimal(&self) -> Option<yaml::Error> {
        let stated = self.case.optimal?;
        let truth = match (&self.optimum, stated.moves()) {
            (Optimum::Unsolvable, None) => return None,
            (Optimum::Unsolvable, Some(_)) => "the board is unsolvable".into(),
            (Optimum::Proven(path), moves) if moves == Some(path.len()) => return None,
            (Optimum::Proven(path), _) => {
                format!("the shortest path takes {}", count_moves(path.len()))
            }
            (&Optimum::Unproven { at_least, .. }, moves) => {
                if moves.is_some_and(|moves| moves >= at_least && moves % 2 == at_least % 2) {
                    return None;
                }
                let kind = if at_least % 2 == 0 { "even" } else { "odd" };
                format!("the shortest path takes an {kind} number of moves, at least {at_least}")
            }
        };
        let message =
            format!("optimal: the case states {stated}, but {truth}; correct or remove it");
        Some(self.case.error_at("optimal", message))
    }
}
