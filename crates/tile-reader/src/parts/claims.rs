//! What a sentence says about whether there is a path.
//!
//! A clause says that there is none if it speaks of solving and has exactly one negation:
//! `unsolvable`, `cannot be reached`, `no path exists`. With two it claims nothing. Its other words
//! change nothing, unless they ask, suppose, instruct, speak of other boards or name a limit.

use std::ops::Range;

use tile_core::answer::{Asked, ReadContext};

use super::{Statement, StatementKind};
use crate::tokens::Meaning::{self, *};
use crate::tokens::{CONNECTOR, Kind, Line, Meanings, Role, split_after};

const NEGATIONS: &[Meaning] = &[Not, Cannot, No, NoAnswer, Failure];

/// A sentence without any of these claims nothing.
#[rustfmt::skip]
const CLAIM_WORDS: &[Meaning] = &[
    Not, Cannot, No, NoAnswer, Failure, GaveUp, Solvable, Solved, Finding, Existing, Already,
    AlreadySolved, Nothing,
];

/// What answers `answer: solvable` when it stands alone, or after a label.
const YES_WORDS: &[&str] = &[
    "yes", "y", "true", "t", "1", "✓", "✔", "✅", "possible", "是", "是的", "能", "可以", "有",
    "存在",
];
const NO_WORDS: &[&str] =
    &["no", "n", "false", "f", "0", "否", "不是", "不能", "不可以", "不行", "没有", "无", "不存在"];

/// A clause with one of these in it reports an error.
#[rustfmt::skip]
const ERRORS: &[&str] = &[
    "error", "exception", "traceback", "panic", "overflow", "segmentation", "segfault", "crash",
    "killed", "interrupt", "错误", "出错", "异常", "溢出",
];

/// What a search may run out of, other than depth.
#[rustfmt::skip]
const RESOURCES: &[&str] = &[
    "time", "second", "minute", "memory", "heap", "stack", "recursion", "node", "states", "iteration",
    "expansion", "queue", "frontier", "fringe", "too long", "too many", "超时", "超時", "时间", "時間",
    "秒", "内存", "递归", "节点", "结点", "状态数", "次数", "tiempo", "temp", "zeit", "врем", "zaman",
    "waktu", "thời gian", "タイム", "시간",
];

/// Adds the sentence's claims to `statements`, in which its own begin at the index `first`.
pub fn read(
    line: &mut Line,
    context: &ReadContext<'_>,
    statements: &mut Vec<Statement>,
    first: usize,
) {
    use StatementKind::*;
    if line.meanings.has_any(CLAIM_WORDS) || context.rules.max_depth.is_some() {
        read_clauses(line, context, statements);
    }
    let says_no_path =
        |said: &Statement| matches!(said.kind, NoPath | Denial | ReachedLimit | GaveUp | Progress);
    if statements[first..].iter().any(says_no_path) {
        // The numbers in `no solution at depth 3` are no lengths.
        let is_length = |said: &mut Statement| matches!(said.kind, Length(_) | Total(_) | Cost(_));
        statements.extract_if(first.., is_length).for_each(drop);
    } else if statements.len() == first {
        statements.extend(bare_reply(line).or_else(|| empty_list(line)));
    }
    if let max_depth @ Some(_) = context.rules.max_depth {
        let has_stop = statements[first..].iter().any(says_no_path);
        let first_depth = first_depth(line);
        statements.extend(line.clauses(line.all()).into_iter().filter_map(|tokens| {
            let place = line.place(tokens.start);
            let kind = Clause { line, tokens, first_depth, max_depth }.other_ending(has_stop)?;
            Some(Statement { kind, place })
        }));
    }
}

fn read_clauses(line: &mut Line, context: &ReadContext<'_>, statements: &mut Vec<Statement>) {
    // A condition reaches no further than this.
    let ends_reach = |at| {
        line.ends_sentence(at) || line.is_sign(at, &['(', ')']) || line.means(at, &[Because, But])
    };
    let first_depth = first_depth(line);
    // Where a label's value begins, if that is no yes and no no.
    let mut value = None;
    let (clean_exit, max_depth) = (context.clean_exit, context.rules.max_depth);
    // Among other words, a claim in quotes is only mentioned, and a numbered one is a step to take.
    let is_step =
        line.tokens[0].role == Some(Role::StepNumber) && !line.meanings.has_any(&[Parity, Because]);
    let is_quote = |at: usize| line.is_sign(at, &['"', '\'']) && line.means(at + 1, NEGATIONS);
    let is_mentioned =
        (is_step || line.all().any(is_quote)) && line.free_meanings(line.all()).has(Unknown);
    for reach in split_after(line.all(), ends_reach) {
        let is_conditional = line.free_meanings(reach.clone()).has(Condition);
        for tokens in line.clauses(reach.clone()) {
            let clause = Clause { line, tokens: tokens.clone(), first_depth, max_depth };
            let reply = clause.reply();
            let Some(mut kind) = clause.claim(reply, clean_exit) else { continue };
            let is_asked = clause.has(&[Whether]) || line.is_sign(tokens.end - 1, &['?']);
            let is_hedged = clause.has(&[Doubt, General, Elsewhere]) || is_mentioned;
            let is_stop = matches!(kind, StatementKind::GaveUp | StatementKind::ReachedLimit);
            let key =
                tokens.clone().find(|&at| line.means(at, CLAIM_WORDS)).unwrap_or(tokens.start);
            // In `solvable puzzle checker`, the word describes something, and claims nothing.
            let is_title = (kind, context.asked) == (StatementKind::Solvable, Asked::Solvable)
                && line.free_meanings(key..tokens.end).has(Unknown);
            // So it does in the value of `solvable: <function is_solvable>`.
            let from = value.or_else(|| (0..key).find(|&at| line.is_sign(at, &['<'])));
            let is_name = from.is_some_and(|from| (from..key).any(|at| line.means(at, &[Unknown])));
            let own_value = clause.unknown_value(key, kind).filter(|_| reply.is_none());
            value = value.or(own_value);
            let is_label = context.asked == Asked::Solvable && (is_name || own_value.is_some());
            let lacks_reply = (is_asked || is_title || is_label) && reply.is_none();
            if is_conditional || is_hedged && !is_stop || lacks_reply {
                kind = StatementKind::Hedged;
            }
            let place = line.place(key);
            statements.push(Statement { kind, place });
            for index in tokens.start..reply.map_or(tokens.end, |reply| reply + 1) {
                if line.means(index, NEGATIONS) && kind != StatementKind::Hedged {
                    line.explain_one(index, Role::Claim);
                }
            }
        }
    }
}

fn first_depth(line: &Line) -> Option<(usize, usize)> {
    line.all().find_map(|index| Some((index, named_depth(line, index)?)))
}

/// The number in a `depth 3` or `limit = 3` that begins here.
fn named_depth(line: &Line, index: usize) -> Option<usize> {
    let number = line.skip(index + 1, &['=', ':']);
    let is_name = line.means(index, &[Total, Limit]) || line.text(index) == "iteration";
    line.number_at(number).filter(|_| is_name).map(|(depth, _)| depth as usize)
}

struct Clause<'a> {
    line: &'a Line,
    /// With the token that ends it.
    tokens: Range<usize>,
    /// The first place in the sentence that names a depth, and that depth.
    first_depth: Option<(usize, usize)>,
    max_depth: Option<usize>,
}

impl Clause<'_> {
    fn has(&self, meanings: &[Meaning]) -> bool {
        self.tokens.clone().any(|index| self.line.is_free_word(index, meanings))
    }

    /// The index of the `no` in `Solvable? No.`
    fn reply(&self) -> Option<usize> {
        let line = self.line;
        let reply = line.skip(self.tokens.end, &['"', '\'']);
        let is_whole = line.meaning(reply + 1).is_none();
        let is_asked = line.is_sign(self.tokens.end - 1, &[':', '=', '?']);
        (is_asked && line.means(reply, &[Yes, No]) && is_whole).then_some(reply)
    }

    /// The index of the `None` in `Solvable: None`, where the word at `key` would claim `kind`.
    /// A reason or a length is no such value.
    fn unknown_value(&self, key: usize, kind: StatementKind) -> Option<usize> {
        let (line, last) = (self.line, self.tokens.end - 1);
        let closing = line.onwards(last).find(|&at| line.is_sign(at, &[')']));
        let mark = closing.filter(|_| line.is_sign(last, &['('])).map_or(last, |at| at + 1);
        let is_bare =
            |&at: &usize| line.meaning(at).is_none() || line.means(at, &[Nothing, Letter]);
        let value = if line.is_sign(mark, &[':', '=', '-', '|', '\t', '→', CONNECTOR]) {
            Some(mark + 1).filter(|&at| line.kind(at).is_some() || line.is_sign(mark, &['=']))?
        } else {
            let is_item = |&at: &usize| {
                line.tokens[at].role != Some(Role::Board)
                    && !matches!(line.kind(at), Some(Kind::Sign(_)))
                    && !line.is_sign(at, &['*', '-', '_', '.', '#'])
                    && !line.is_word(at, &["is"])
            };
            line.onwards(key + 1).find(is_item).filter(is_bare)?
        };
        let rest = line.clauses(line.onwards(value)).into_iter().next().unwrap_or_default();
        let words: Meanings = rest.clone().filter_map(|at| line.meaning(at)).collect();
        let is_prose = rest.take(3).filter(|at| !is_bare(at)).count() == 3;
        let agrees = if kind == StatementKind::Solvable {
            words.has_any(&[Yes, Parity, Moves]) && !words.is_negative() && !words.has(Nothing)
        } else {
            words.has(Parity) || is_prose
        };
        (!agrees).then_some(value)
    }

    /// Finds a sign that the search did not end at the case's depth. `has_stop` is whether the
    /// sentence says that it ended.
    fn other_ending(&self, has_stop: bool) -> Option<StatementKind> {
        let line = self.line;
        let own = self.tokens.clone().filter(|&at| !line.means(at, &[NoAnswer]));
        let text = String::from_iter(own.map(|at| line.text(at)));
        let names = |words: &[&str]| words.iter().any(|word| text.contains(word));
        let is_depth = |at| line.is_word(at, &["depth", "深度"]);
        let is_other_limit = |at: usize| {
            let is_of_depth =
                line.text(at).contains("depth") || is_depth(at + 1) || at > 0 && is_depth(at - 1);
            (line.means(at, &[GaveUp]) || line.means(at, &[Limit]) && has_stop)
                && (!is_of_depth || names(&["recursion", "递归", "stack"]))
        };
        let is_setting = self.names_a_count() && !names(&["exceeded", "reached"]);
        let runs_out = names(RESOURCES) && self.tokens.clone().any(is_other_limit) && !is_setting;
        let is_found = names(&["found", "找到"])
            && self.first_depth.is_some()
            && !(has_stop || line.meanings.has_any(&[Statistic, Nothing]));
        let goes_on = names(&["continuing", "retrying", "increasing", "继续"]);
        if line.meanings.has_any(&[Prompt, Condition]) && !has_stop {
            None
        } else if runs_out || names(ERRORS) && !self.has(&[No]) {
            Some(StatementKind::Breakdown)
        } else {
            (is_found || goes_on).then_some(StatementKind::GoesOn)
        }
    }

    fn claim(&self, reply: Option<usize>, clean_exit: bool) -> Option<StatementKind> {
        let line = self.line;
        if self.names_a_count() || self.has(&[Shortest]) && self.has(&[Not, Cannot, No, NoAnswer]) {
            return None;
        }
        if self.only_names_max_depth() {
            return None;
        }
        if self.has(&[GaveUp]) && !line.means(self.tokens.start, &[Not]) {
            // The phrase `i have no answer` holds its subject.
            let has_subject = self.tokens.clone().any(|index| line.text(index).starts_with("i "));
            let is_writer = line.meanings.has(Writer) || has_subject;
            return Some(if is_writer {
                StatementKind::GaveUp
            } else {
                StatementKind::ReachedLimit
            });
        }
        let mut negations = self.tokens.clone().filter(|&at| line.is_free_word(at, NEGATIONS));
        let is_double = self.has(&[Nothing]) && self.has(&[NoAnswer]);
        let count = negations.clone().count() + usize::from(is_double);
        if self.says_zero_moves(count) {
            return Some(StatementKind::Length(0));
        }
        let is_sought = self.has(&[Finding, Existing, No]) || reply.is_some();
        let is_about_solving =
            self.has(&[NoAnswer, Solvable, Solving]) || self.has(&[Solution]) && is_sought;
        let is_bare_failure = self.has(&[Failure]) && !self.has(&[Unknown, Statistic, Input]);
        let names_limit = self.first_depth.is_some() || line.meanings.has(Limit);
        let fails_at_limit =
            self.max_depth.is_some() && names_limit && self.has(&[Failure, Finding]);
        match count + usize::from(reply.is_some_and(|reply| line.means(reply, &[No]))) {
            0 if self.reaches_max_depth() => Some(StatementKind::ReachedLimit),
            0 => self.is_affirmation().then_some(StatementKind::Solvable),
            1 if negations.any(|negation| self.negates_something_else(negation)) => None,
            1 if is_about_solving || fails_at_limit || is_bare_failure && clean_exit => {
                Some(self.kind_of_no_path())
            }
            1 if self.has(&[Solved, Finding]) && !self.has(&[Parity, Unknown]) => {
                let kind = self.kind_of_no_path();
                Some(if kind == StatementKind::NoPath { StatementKind::Denial } else { kind })
            }
            2.. if is_about_solving => Some(StatementKind::Hedged),
            _ => None,
        }
    }

    /// Whether the negation is of a word such as `easy`: `no easy solution`, `not hard to solve`.
    fn negates_something_else(&self, negation: usize) -> bool {
        let line = self.line;
        let next = (negation + 1..self.tokens.end).find(|&index| !line.means(index, &[Filler]));
        let is_other = next.is_some_and(|next| line.means(next, &[Unknown, Qualifier, Searched]));
        is_other && line.means(negation, &[Not, No])
    }

    /// Whether the clause is the name in `unsolvable: 0` or `timeout = 30 s`.
    fn names_a_count(&self) -> bool {
        let (line, value) = (self.line, self.tokens.end);
        let is_number = matches!(line.kind(value), Some(Kind::Number(_) | Kind::Decimal));
        let has_unit = line.means(value + 1, &[Parity, Statistic, Moves]);
        // `impossible: 7 and 8 are swapped`
        let begins_reason = line.means(value + 1, &[Filler]) && line.meanings.has(Parity);
        let is_limit = value > 1 && line.means(value - 2, &[Total, Limit]);
        line.is_sign(value - 1, &[':', '='])
            && is_number
            && !(has_unit || begins_reason || is_limit)
    }

    /// `reached the depth limit`, in a case that has one.
    fn reaches_max_depth(&self) -> bool {
        let verbs = ["reached", "hit", "exceeds", "stopped", "达到", "到达", "已达到", "已到达"];
        self.max_depth.is_some()
            && self.has(&[Limit])
            && !self.has(&[Goal, Solution])
            && self.tokens.clone().any(|at| self.line.is_word(at, &verbs))
    }

    /// `cutoff depth 10` and `depth limit not reached`, which report no stop.
    fn only_names_max_depth(&self) -> bool {
        let line = self.line;
        let is_setting = |at| line.text(at) == "cutoff" && line.means(at + 1, &[Total, Limit]);
        let is_denied = |at| line.means(at, &[Not]) && line.follows(at, &[Limit]);
        let is_setting =
            self.tokens.clone().any(is_setting) && !self.has(&[Solved, Finding, Failure]);
        let is_denied = self.tokens.clone().any(is_denied) && self.reaches_max_depth();
        self.max_depth.is_some() && is_setting || is_denied
    }

    fn is_affirmation(&self) -> bool {
        let is_found = self.tokens.clone().any(|at| matches!(self.line.text(at), "found" | "找到"));
        let has_solution = self.has(&[Solution]) && (is_found || self.has(&[Existing]));
        (self.has(&[Solvable, Solved]) || has_solution) && !self.has(&[Prompt, Parity])
    }

    fn says_zero_moves(&self, negations: usize) -> bool {
        let is_at_goal = self.has(&[Already]) && self.has(&[Solved, Goal]) && negations == 0;
        let needs_no_move = self.has(&[No])
            && self.has(&[Moves, Move])
            && !self.has(&[Solving, Existing, Solution, Finding, Left, Correct, Qualifier]);
        let is_said = self.has(&[AlreadySolved]) || is_at_goal || needs_no_move && negations == 1;
        is_said && !self.has(&[Parity])
    }

    /// Tells the claim that no path exists from a report that the search or the writer stopped.
    fn kind_of_no_path(&self) -> StatementKind {
        let line = self.line;
        let is_figure = |index: usize| {
            let token = &line.tokens[index];
            let is_name = (index + 1..index + 3).any(|at| line.is_word(at, &["puzzle", "数码"]));
            let is_setup = matches!(token.role, Some(Role::Prompt | Role::StepNumber));
            let is_number = matches!(token.kind, Kind::Number(_) | Kind::Decimal);
            is_number && !(token.is_cell() || is_name || is_setup)
        };
        let is_exhaustive = self.tokens.clone().any(|at| matches!(line.text(at), "all" | "所有"));
        let has_reason = line.meanings.has(Parity) || is_exhaustive;
        let states_a_fact = self.has(&[NoAnswer])
            || self.has(&[Existing]) && !self.has(&[Finding, Failure, Solved, Solving]);
        let is_passive = self.tokens.clone().any(|at| line.text(at).starts_with("be "));
        let is_writers = self.has(&[Writer]) && !is_passive
            || self.has(&[Finding]) && line.meanings.has(Writer) && !has_reason;
        if self.has(&[Limit]) {
            StatementKind::ReachedLimit
        } else if let Some((at, depth)) = self.first_depth
            && at < self.tokens.end
            && !has_reason
        {
            let is_last = self.max_depth.is_some_and(|limit| depth >= limit);
            if is_last { StatementKind::ReachedLimit } else { StatementKind::Progress }
        } else if is_writers && !states_a_fact && !self.has(&[Solvable]) {
            StatementKind::GaveUp
        } else if !has_reason && (line.meanings.has(Limit) || self.tokens.clone().any(is_figure)) {
            StatementKind::ReachedLimit
        } else {
            StatementKind::NoPath
        }
    }
}

/// The index of the line's last token that is no punctuation.
fn last_item(line: &Line) -> Option<usize> {
    line.all().rfind(|&index| !line.is_sign(index, &['.', '!', '。', ',', '"', '}', '*']))
}

/// Reads a sentence that is only `yes`, `0` or the like, or has that after a prompt or a label such
/// as `Solvable:`. The label then claims nothing.
pub fn yes_or_no(line: &mut Line) -> Option<Statement> {
    let end = last_item(line)? + 1;
    let is_mark = |at: &usize| line.is_sign(*at, &[':', '=', '?', '>']);
    let mark = (0..end).rfind(is_mark);
    let first = line.skip(mark.map_or(0, |mark| mark + 1), &['"', '*']);
    let reply = String::from_iter((first..end).map(|at| line.text(at)));
    let kind = match reply.trim_end_matches('.') {
        word if YES_WORDS.contains(&word) => StatementKind::Solvable,
        word if NO_WORDS.contains(&word) => StatementKind::NoPath,
        _ => return None,
    };
    let earlier_mark = (0..mark.unwrap_or(0)).rfind(is_mark).filter(|at| Some(at + 1) != mark);
    let label = line.free_meanings(earlier_mark.unwrap_or(0)..first);
    let is_other =
        [NoAnswer, Not, Cannot, Failure, Statistic, Searched, Length, Total, Moves, Parity];
    let is_asked = label.has_any(&[Solvable, Solution, Solving]) && !label.has_any(&is_other)
        || label.has(Prompt) && !line.is_sign(first.saturating_sub(1), &['?', '='])
        || (0..first).any(|at| line.text(at) == "solvability");
    (mark.is_none() || is_asked).then(|| {
        line.tokens[first..end].iter_mut().for_each(|token| token.role = Some(Role::Claim));
        Statement { kind, place: line.place(first) }
    })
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
