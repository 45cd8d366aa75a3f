//! What one line claims: a length, that there is no answer, or that there is one.

use std::ops::Range;

use super::found::{Claim, ClaimKind};
use super::labels::chinese_number;
use super::line::{Kind, Line};
use super::words::Meaning;

/// Takes stated lengths out of the line: `5 moves`, `length: 5`, `共5步`.
pub fn take_lengths(line: &mut Line, claims: &mut Vec<Claim>) {
    if let [token] = &line.tokens[..]
        && let Kind::Number(number) = token.kind
    {
        return claims
            .push(Claim { kind: ClaimKind::LoneNumber(number as usize), place: line.place(0) });
    }
    let mut index = 0;
    while index < line.tokens.len() {
        let number = match line.tokens[index].kind {
            Kind::Number(number) => Some((number, index + 1)),
            Kind::Word(Meaning::Other) => chinese_number(line, index),
            _ => None,
        };
        let Some((number, end)) = number else {
            index += 1;
            continue;
        };
        let has_unit = is_unit(line, end);
        let is_digits = line.meaning(index).is_none();
        if (has_unit || is_digits && is_introduced(line, index)) && !counts_effort(line, index, end)
        {
            let kind = match is_exact(line, index) {
                true => ClaimKind::Length(number as usize),
                false => ClaimKind::Hedged,
            };
            claims.push(Claim { kind, place: line.place(index) });
            let repeats = has_unit && number > 1 && repeats_a_move(line, index, number);
            let taken = if repeats { Kind::Word(Meaning::Qualifier) } else { Kind::Taken };
            line.mark(index..end + usize::from(has_unit), taken);
        }
        index = end;
    }
}

/// The word or sign before `index`, past a few that only link.
fn lead(line: &Line, index: usize) -> Option<usize> {
    (0..index).rev().take(4).find(|&at| line.meaning(at) != Some(Meaning::Filler))
}

/// Whether the number is meant as it stands, unlike in `4 or 5`, `more than 5`, `-5` or `1,005`.
fn is_exact(line: &Line, index: usize) -> bool {
    let Some(mut lead) = lead(line, index) else { return true };
    if line.kind(lead) == Some(Kind::Sign(':')) {
        lead = lead.saturating_sub(1);
    }
    let joins_numbers =
        matches!(line.kind_before(lead), Some(Kind::Number(_))) && line.is_glued(lead);
    match line.tokens[lead].kind {
        Kind::Word(Meaning::Not | Meaning::Condition | Meaning::Qualifier) => false,
        Kind::Sign('<' | '+' | '~') => false,
        Kind::Sign('-') | Kind::Blank => !line.is_glued(index),
        Kind::Sign(',') => !(joins_numbers && line.is_glued(index)),
        _ => true,
    }
}

/// The count in `up 2 steps`, as opposed to the one in `up up left 3 steps`.
fn repeats_a_move(line: &Line, index: usize, count: u32) -> bool {
    let is_direction = |&at: &usize| matches!(line.meaning(at), Some(Meaning::Direction(_)));
    let is_counted =
        |at| matches!(line.kind(at), Some(Kind::Taken | Kind::Word(Meaning::Qualifier)));
    let earlier = (0..index).rev().take_while(|&at| !is_counted(at));
    lead(line, index).is_some_and(|at| is_direction(&at))
        && earlier.filter(is_direction).count() != count as usize
}

fn is_unit(line: &Line, index: usize) -> bool {
    let is_verb = matches!(line.meaning(index + 1), Some(Meaning::Direction(_)));
    match line.meaning(index) {
        Some(Meaning::Moves | Meaning::Step) => !is_verb,
        Some(Meaning::Move) => !is_verb && line.text(index) == "move",
        _ => false,
    }
}

/// Whether a word such as `length` leads to the number, and no list of numbers goes on from it.
fn is_introduced(line: &Line, index: usize) -> bool {
    let is_link = |at: &usize| {
        matches!(line.tokens[*at].kind, Kind::Sign(':' | '=' | '\t') | Kind::Word(Meaning::Filler))
            && line.text(*at).len() + usize::from(line.meaning(*at).is_none()) > 1
    };
    let Some(word) = (0..index).rev().take(5).find(|at| !is_link(at)) else { return false };
    let next = (index + 1..line.tokens.len())
        .take(3)
        .find(|&at| !matches!(line.kind(at), Some(Kind::Sign(_))));
    let goes_on = next.is_some_and(|at| {
        matches!(line.tokens[at].kind, Kind::Number(_) | Kind::Word(Meaning::Direction(_)))
    });
    match line.meaning(word) {
        Some(Meaning::Total | Meaning::Moves | Meaning::Step) => !goes_on,
        // `solution 1:` numbers a solution, and `solution: 1` measures one.
        Some(Meaning::Heading) => word + 1 < index && next.is_none(),
        _ => false,
    }
}

/// Whether the clause around the number speaks of the search: `nodes expanded in total: 12`.
fn counts_effort(line: &Line, index: usize, end: usize) -> bool {
    let in_clause = |at: &usize| {
        !matches!(
            line.tokens[*at].kind,
            Kind::Sign(',' | ';' | '.' | '。' | '!') | Kind::Number(_) | Kind::Taken
        )
    };
    let before = (0..index).rev().take(6).take_while(in_clause);
    let after = (end..line.tokens.len()).take(1 + usize::from(is_unit(line, end)));
    let is_next_name =
        |at: usize| at >= end && matches!(line.kind(at + 1), Some(Kind::Sign(':' | '=')));
    before.chain(after).any(|at| line.meaning(at) == Some(Meaning::Effort) && !is_next_name(at))
}

/// Adds what the line says about whether the puzzle can be solved.
pub fn solvability(line: &Line, clean_exit: bool, claims: &mut Vec<Claim>) {
    if is_minus_one(line) {
        let place = line.place(line.tokens.len() - 1);
        return claims.push(Claim { kind: ClaimKind::NoAnswer, place });
    }
    let is_denial = line.meaning(0) == Some(Meaning::No) || line.text(0) == "none";
    if is_denial && clean_exit && line.meanings().count() == 1 && line.tokens.len() <= 2 {
        return claims.push(Claim { kind: ClaimKind::Denial, place: line.place(0) });
    }
    let mut from = 0;
    for end in 0..=line.tokens.len() {
        if end == line.tokens.len() || ends_sentence(line, end) {
            sentence(line, from..end, clean_exit, claims);
            from = end + 1;
        }
    }
}

/// A lone `-1`, or one given as the answer or the length.
fn is_minus_one(line: &Line) -> bool {
    let Some(last) = line.tokens.len().checked_sub(1) else { return false };
    let asks_for_it = |meaning| {
        matches!(meaning, Meaning::Heading | Meaning::Moves | Meaning::Total | Meaning::Prompt)
    };
    let is_given = matches!(line.kind_before(last), Some(Kind::Sign(':' | '=')))
        && line.meanings().any(asks_for_it)
        && line
            .meanings()
            .all(|meaning| !matches!(meaning, Meaning::Effort | Meaning::Gap | Meaning::Condition));
    line.text(last) == "-1" && (last == 0 || is_given)
}

fn ends_sentence(line: &Line, index: usize) -> bool {
    match line.tokens[index].kind {
        Kind::Sign('.' | '。' | '!' | '?' | ';' | '(' | ')' | '…') => true,
        Kind::Blank | Kind::Number(_) => line.text(index).ends_with('.'),
        _ => false,
    }
}

fn sentence(line: &Line, tokens: Range<usize>, clean_exit: bool, claims: &mut Vec<Claim>) {
    let meanings = || tokens.clone().filter_map(|index| line.meaning(index));
    let is_conditional = meanings().any(|meaning| meaning == Meaning::Condition);
    let is_question = line.kind(tokens.end) == Some(Kind::Sign('?'))
        || tokens.clone().any(|index| line.text(index) == "吗");
    let is_bare = meanings().all(|meaning| {
        meaning.is_light() || matches!(meaning, Meaning::Failure | Meaning::Heading)
    });
    let (mut is_asked, mut negation) = (false, None);
    for index in tokens.clone() {
        let says_solvable = match line.tokens[index].kind {
            Kind::Word(Meaning::Not | Meaning::No) => {
                negation = Some(index);
                continue;
            }
            Kind::Word(Meaning::Whether) => {
                // `This is the end` asks nothing.
                is_asked |= !line.text(index).starts_with("is ") || index == tokens.start;
                continue;
            }
            Kind::Sign(':' | ',') | Kind::Word(Meaning::Therefore) => {
                (is_asked, negation) = (false, None);
                continue;
            }
            Kind::Word(Meaning::AlreadySolved)
                if !is_conditional && !is_question && negation.is_none() =>
            {
                claims.push(Claim { kind: ClaimKind::Length(0), place: line.place(index) });
                continue;
            }
            Kind::Word(Meaning::Failure) if is_bare && clean_exit => false,
            Kind::Word(Meaning::NoAnswer) => false,
            Kind::Word(Meaning::Solvable) => true,
            Kind::Word(Meaning::Solving) if negation.is_some() => true,
            _ => continue,
        };
        let kind = match (reply(line, index), negation) {
            _ if is_conditional => ClaimKind::Hedged,
            (Some(yes), None) if yes == says_solvable => ClaimKind::Solvable,
            (Some(_), None) => ClaimKind::NoAnswer,
            _ if is_asked || is_question => ClaimKind::Hedged,
            (_, None) if says_solvable => ClaimKind::Solvable,
            (_, None) => ClaimKind::NoAnswer,
            (None, Some(not)) if says_solvable && index - not <= 3 && is_single(line, not) => {
                ClaimKind::NoAnswer
            }
            (_, Some(_)) => ClaimKind::Hedged,
        };
        claims.push(Claim { kind, place: line.place(index) });
    }
}

/// Whether a `not` is itself free of negation, unlike in `not true that it cannot be solved`.
fn is_single(line: &Line, not: usize) -> bool {
    let in_clause = |at: &usize| line.meaning(*at).is_some_and(|m| m != Meaning::Therefore);
    (0..not).rev().take(8).take_while(in_clause).all(|at| line.meaning(at) != Some(Meaning::Not))
}

/// The yes or no that ends `solvable: no`, `"solvable": 0` or `Is it solvable? Yes`.
fn reply(line: &Line, index: usize) -> Option<bool> {
    let mark = index + 1 + usize::from(line.kind(index + 1) == Some(Kind::Sign('"')));
    let asks = matches!(line.kind(mark)?, Kind::Sign(':' | '=' | '?'));
    if asks && line.kind(mark + 1) == Some(Kind::Number(0)) && line.tokens.len() == mark + 2 {
        return Some(false);
    }
    let word = (mark + 1..mark + 3).find(|&at| line.meaning(at).is_some()).filter(|_| asks)?;
    match line.meaning(word).filter(|_| line.meaning(word + 1).is_none())? {
        Meaning::Yes => Some(true),
        Meaning::No => Some(false),
        _ => None,
    }
}
