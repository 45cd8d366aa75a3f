//! Text up to a `:` or a `?` is a prompt or a label, whatever its words. It never explains a word
//! of negation, doubt or rejection, and it hides no move and no claim.

use std::ops::Range;

use crate::tokens::Meaning::*;
use crate::tokens::{Kind, Line, Role};

/// A prompt has a word such as `enter`. It may offer choices, so it also explains `or` and `if`.
pub fn read_prompts(line: &mut Line) {
    if !line.meanings.has(Prompt) {
        return;
    }
    let mut from = 0;
    while let Some(label) = next_label(line, from, &[':', '?', '>']) {
        from = label.end;
        let Some(first) = label.clone().find(|&index| line.means(index, &[Prompt])) else {
            continue;
        };
        let follows_answer = (label.start..first).any(|index| may_be_answer(line, index));
        for index in if follows_answer { first..label.end } else { label } {
            let is_offer =
                line.means(index, &[Condition, Whether, Contrast, Solvable, Limit, Qualifier]);
            if is_offer || is_plain_text(line, index) {
                line.explain_one(index, Role::Prompt);
            }
        }
    }
}

/// Explains the harmless words before each `:` or `?`, such as the `Foo` of `Foo: UULDR`.
pub fn read_labels(line: &mut Line) {
    if line.meanings.is_empty() {
        return;
    }
    let (mut from, mut follows_answer) = (0, false);
    let has_cells = line.has_cells();
    while let Some(mut label) = next_label(line, from, &[':', '?']) {
        from = label.end;
        let is_answer = |index: &usize| {
            if has_cells { line.tokens[*index].is_cell() } else { may_be_answer(line, *index) }
        };
        let last_answer = label.clone().rfind(is_answer);
        follows_answer |= last_answer.is_some();
        if follows_answer && line.is_sign(label.end - 1, &['?']) {
            continue;
        }
        // Words that follow an answer may be about it, so only their last clause is a label.
        if let Some(answer) = last_answer {
            let clause_end = (answer..label.end - 1).rfind(|&index| line.ends_clause(index));
            label.start = clause_end.map_or(label.end - 2, |end| end + 1).max(answer + 1);
        }
        for index in label {
            if is_plain_text(line, index) {
                line.explain_one(index, Role::Label);
            }
        }
    }
}

/// The tokens from `from` up to and including the next of `ends`.
fn next_label(line: &Line, from: usize, ends: &[char]) -> Option<Range<usize>> {
    let end = line.onwards(from).find(|&index| line.is_sign(index, ends))?;
    Some(from..end + 1)
}

fn may_be_answer(line: &Line, index: usize) -> bool {
    line.free(index) == Some(Kind::MoveLetters)
        || line.is_sign(index, &['↑', '↓', '←'])
        || line.means(index, &[Up, Down, Left, Right, NoAnswer, No])
}

/// Whether the token has no meaning that a later reader needs.
fn is_plain_text(line: &Line, index: usize) -> bool {
    match line.tokens[index].kind {
        Kind::Word(meaning) => matches!(meaning, Unknown | Letter | Numeral | Example),
        Kind::MoveLetters | Kind::Sign('↑' | '↓' | '←' | '→') => false,
        _ => true,
    }
}
