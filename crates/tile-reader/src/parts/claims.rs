//! What a line says about whether there is a path.
//!
//! A clause says that there is none if it speaks of solving and has exactly one negation:
//! `unsolvable`, `cannot be reached`, `no path exists`. With two it claims nothing.

use std::ops::Range;

use super::{Statement, StatementKind};
use crate::tokens::Meaning::{self, *};
use crate::tokens::{Kind, Line, Meanings, Role, split_after};

const NEGATIONS: &[Meaning] = &[Not, No, NoAnswer, Failure];

/// A line without any of these claims nothing.
#[rustfmt::skip]
const CLAIM_WORDS: Meanings = Meanings::of(&[
    Not, No, NoAnswer, Failure, GaveUp, Solvable, Solved, Finding, Existing, Already, AlreadySolved,
    Nothing,
]);

/// Adds the line's claims to `statements`. The statements of this line begin at the index `first`.
pub fn read(line: &mut Line, clean_exit: bool, statements: &mut Vec<Statement>, first: usize) {
    if line.meanings.meets(CLAIM_WORDS) {
        read_clauses(line, clean_exit, statements);
    }
    if statements[first..].iter().any(|said| says_no_path(said.kind)) {
        explain_reasons(line);
        // The numbers in `no solution at depth 3` are no lengths.
        let is_length = |said: &mut Statement| {
            matches!(said.kind, StatementKind::Length(_) | StatementKind::Total(_))
        };
        statements.extract_if(first.., is_length).for_each(drop);
    } else if statements.len() == first {
        statements.extend(bare_reply(line).or_else(|| empty_list(line)));
    }
}

fn says_no_path(kind: StatementKind) -> bool {
    use StatementKind::*;
    matches!(kind, NoPath | Denial | ReachedLimit | GaveUp | Progress)
}

fn read_clauses(line: &mut Line, clean_exit: bool, statements: &mut Vec<Statement>) {
    // A condition reaches no further than this.
    let ends_reach =
        |at| line.ends_sentence(at) || line.is_sign(at, &['(', ')']) || line.means(at, &[Because]);
    let first_depth = line.all().find(|&index| names_a_depth(line, index));
    for sentence in split_after(line.all(), ends_reach) {
        let is_conditional = line.free_meanings(sentence.clone()).has(Condition);
        for tokens in line.clauses(sentence) {
            let words = line.free_meanings(tokens.clone());
            let clause = Clause { line, tokens: tokens.clone(), words, first_depth };
            let reply = clause.reply();
            let Some(mut kind) = clause.claim(reply, clean_exit) else { continue };
            let is_asked = words.has(Whether) || line.is_sign(tokens.end - 1, &['?']);
            if is_conditional || is_asked && reply.is_none() {
                kind = StatementKind::Hedged;
            }
            let is_key =
                |&index: &usize| line.meaning(index).is_some_and(|word| CLAIM_WORDS.has(word));
            let place = line.place(tokens.clone().find(is_key).unwrap_or(tokens.start));
            statements.push(Statement { kind, place });
            if kind != StatementKind::Hedged {
                explain_claim(line, tokens.start..reply.map_or(tokens.end, |reply| reply + 1));
            }
        }
    }
}

/// Whether `depth 3` or `limit = 3` begins here.
fn names_a_depth(line: &Line, index: usize) -> bool {
    let number = line.skip(index + 1, &['=', ':']);
    let is_name = line.means(index, &[Total, Limit]) || line.text(index) == "iteration";
    is_name && line.number_at(number).is_some()
}

struct Clause<'a> {
    line: &'a Line,
    /// With the token that ends it.
    tokens: Range<usize>,
    words: Meanings,
    /// The first place on the line that names a depth.
    first_depth: Option<usize>,
}

impl Clause<'_> {
    /// The index of the `no` in `Solvable? No.`
    fn reply(&self) -> Option<usize> {
        let line = self.line;
        let reply = line.skip(self.tokens.end, &['"', '\'']);
        let is_whole = line.meaning(reply + 1).is_none();
        let is_asked = line.is_sign(self.tokens.end - 1, &[':', '=', '?']);
        (is_asked && line.means(reply, &[Yes, No]) && is_whole).then_some(reply)
    }

    fn claim(&self, reply: Option<usize>, clean_exit: bool) -> Option<StatementKind> {
        let (line, words) = (self.line, self.words);
        if self.names_a_count() {
            return None;
        }
        if words.has(GaveUp) {
            // The phrase `i have no answer` holds its subject.
            let has_subject = self.tokens.clone().any(|index| line.text(index).starts_with("i "));
            let is_writer = line.meanings.has(Writer) || has_subject;
            let kind = if is_writer { StatementKind::GaveUp } else { StatementKind::ReachedLimit };
            return Some(kind);
        }
        let is_negation = |&index: &usize| line.is_free_word(index, NEGATIONS);
        let is_double = words.has(Nothing) && words.has(NoAnswer);
        let negations = self.tokens.clone().filter(is_negation).count() + usize::from(is_double);
        let is_denied = reply.is_some_and(|reply| line.means(reply, &[No]));
        if self.says_zero_moves(negations) {
            return Some(StatementKind::Length(0));
        }
        let is_about_solving = self.is_about_solving(reply.is_some());
        match negations + usize::from(is_denied) {
            0 => self.is_affirmation().then_some(StatementKind::Solvable),
            1 if is_about_solving || words.has(Failure) && clean_exit => {
                Some(self.kind_of_no_path())
            }
            1 if words.has_any(&[Solved, Finding]) && !words.has(Parity) => {
                let kind = self.kind_of_no_path();
                Some(if kind == StatementKind::NoPath { StatementKind::Denial } else { kind })
            }
            2.. if is_about_solving => Some(StatementKind::Hedged),
            _ => None,
        }
    }

    /// Whether the clause is the name in `unsolvable: 0` or `timeout = 30 s`.
    fn names_a_count(&self) -> bool {
        let (line, value) = (self.line, self.tokens.end);
        let is_number = matches!(line.kind(value), Some(Kind::Number(_) | Kind::Decimal));
        let has_unit = line.means(value + 1, &[Parity, Statistic, Moves]);
        let is_limit = value > 1 && line.means(value - 2, &[Total, Limit]);
        line.is_sign(value - 1, &[':', '=']) && is_number && !has_unit && !is_limit
    }

    fn is_about_solving(&self, is_asked: bool) -> bool {
        let words = self.words;
        let is_sought = words.has_any(&[Finding, Existing, No]) || is_asked;
        words.has_any(&[NoAnswer, Solvable, Solving]) || words.has(Solution) && is_sought
    }

    fn is_affirmation(&self) -> bool {
        let words = self.words;
        let is_found = self.tokens.clone().any(|at| matches!(self.line.text(at), "found" | "找到"));
        let has_solution = words.has(Solution) && (is_found || words.has(Existing));
        (words.has_any(&[Solvable, Solved]) || has_solution) && !words.has_any(&[Prompt, Parity])
    }

    fn says_zero_moves(&self, negations: usize) -> bool {
        let words = self.words;
        let is_at_goal = words.has(Already) && words.has_any(&[Solved, Goal]) && negations == 0;
        let needs_no_move = words.has(No)
            && words.has_any(&[Moves, Move])
            && !words.has_any(&[Solving, Existing, Solution, Finding, Left]);
        let is_said = words.has(AlreadySolved) || is_at_goal || needs_no_move && negations == 1;
        is_said && !words.has(Parity)
    }

    /// Tells the claim that no path exists from a report that the search or the writer stopped.
    fn kind_of_no_path(&self) -> StatementKind {
        let (line, words) = (self.line, self.words);
        let is_figure = |index: usize| {
            let token = &line.tokens[index];
            let is_name = (index + 1..index + 3).any(|at| line.is_word(at, &["puzzle"]));
            let is_setup = matches!(token.role, Some(Role::Prompt | Role::StepNumber));
            let is_number = matches!(token.kind, Kind::Number(_) | Kind::Decimal);
            is_number && !(token.is_cell() || is_name || is_setup)
        };
        let is_exhaustive = self.tokens.clone().any(|at| matches!(line.text(at), "all" | "所有"));
        let has_reason = line.meanings.has(Parity) || is_exhaustive;
        let states_a_fact = words.has(NoAnswer) || words.has(Existing) && words.has(No);
        if words.has(Limit) {
            StatementKind::ReachedLimit
        } else if self.first_depth.is_some_and(|depth| depth < self.tokens.end) && !has_reason {
            StatementKind::Progress
        } else if has_reason {
            StatementKind::NoPath
        } else if line.meanings.has(Limit) || self.tokens.clone().any(is_figure) {
            StatementKind::ReachedLimit
        } else if words.has(Writer) && !states_a_fact {
            StatementKind::GaveUp
        } else {
            StatementKind::NoPath
        }
    }
}

/// Explains the words that make the claim, and no others.
fn explain_claim(line: &mut Line, tokens: Range<usize>) {
    for index in tokens {
        let is_key = line.means(index, NEGATIONS) || line.means(index, &[GaveUp, Whether, Nothing]);
        if is_key || line.is_sign(index, &['?']) {
            line.explain_one(index, Role::Claim);
        }
    }
}

/// On a line that says there is no path, explains what supports that: a clause about parity, a
/// leading `no`, and a question or a guess that the claim then settles.
fn explain_reasons(line: &mut Line) {
    for clause in line.clauses(line.all()) {
        let words = line.free_meanings(clause.clone());
        let is_reason = words.has(Parity) && !words.has_any(&[Doubt, Rejection]);
        let is_leading_no = clause.start == 0 && words == Meanings::of(&[No]);
        let is_question = words.has(Whether) && !words.has(Not);
        let is_same_guess = words.has(NoAnswer) && !words.has_any(&[Not, No]);
        for index in clause {
            let is_figure = line.meanings.has(Parity)
                && (line.number_at(index).is_some() || line.means(index, &[Contrast]));
            let is_hedge = line.means(index, &[Condition, Whether, NoAnswer]);
            let is_settled = is_hedge && (is_question || is_same_guess);
            if is_reason || is_leading_no || is_figure || is_settled {
                line.explain_one(index, Role::Claim);
            }
        }
    }
}

/// The index of the line's last token that is no punctuation.
fn last_item(line: &Line) -> Option<usize> {
    line.all().rfind(|&index| !line.is_sign(index, &['.', '!', '。', ',', '"', '}', '*']))
}

/// `No`, `None` or `path: null`.
fn bare_reply(line: &mut Line) -> Option<Statement> {
    let index = last_item(line).filter(|&index| line.is_free_word(index, &[No, Nothing]))?;
    let before = line.free_meanings(0..index);
    let is_after_label = index > 0 && line.is_sign(index - 1, &[':', '=']);
    let kind = if is_after_label && before.has(Moves) && line.means(index, &[Nothing]) {
        StatementKind::EmptyList
    } else if index == 0 || is_after_label && before.has_any(&[Solution, Prompt]) {
        StatementKind::Denial
    } else {
        return None;
    };
    line.explain_one(index, Role::Claim);
    Some(Statement { kind, place: line.place(index) })
}

fn empty_list(line: &Line) -> Option<Statement> {
    let last = last_item(line)?;
    let is_pair =
        last > 0 && line.is_sign(last - 1, &['[', '(']) && line.is_sign(last, &[']', ')']);
    let is_labelled = line.meanings.has_any(&[Solution, Moves, Tile]) && !line.meanings.has(Prompt);
    let is_bare_label = is_labelled && (line.is_sign(last, &[':', '=']) || line.text(last) == "□");
    let is_empty = is_pair && (is_labelled || last == 1) || is_bare_label;
    is_empty.then(|| Statement { kind: StatementKind::EmptyList, place: line.place(last) })
}
