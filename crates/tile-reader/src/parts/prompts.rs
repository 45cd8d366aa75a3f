//! Text up to a `:` or a `?` is a prompt or a label, whatever its words. It never explains a word
//! of negation, doubt or rejection, and it hides no move and no claim.

use std::ops::Range;

use crate::tokens::{Kind, Line, Meaning, Role};

/// A prompt has a word such as `enter`. It may offer choices, so it also explains `or` and `if`.
pub fn read_prompts(line: &mut Line) {
    use Meaning::*;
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
                line.explain(index..index + 1, Role::Prompt);
            }
        }
    }
}

pub fn read_labels(line: &mut Line) {
    if line.meanings.is_empty() {
        return;
    }
    let (mut from, mut follows_answer) = (0, false);
    let has_cells = line.has_role(Role::Board) || line.has_role(Role::Row);
    while let Some(mut label) = next_label(line, from, &[':', '?']) {
        from = label.end;
        let is_answer = |index: &usize| {
            if has_cells { is_cell(line, *index) } else { may_be_answer(line, *index) }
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
                line.explain(index..index + 1, Role::Label);
            }
        }
    }
}

/// The tokens from `from` up to the next of `ends`, and that one too.
fn next_label(line: &Line, from: usize, ends: &[char]) -> Option<Range<usize>> {
    let end = (from..line.tokens.len()).find(|&index| line.is_sign(index, ends))?;
    Some(from..end + 1)
}

fn is_cell(line: &Line, index: usize) -> bool {
    matches!(line.tokens[index].role, Some(Role::Board | Role::Row))
}

fn may_be_answer(line: &Line, index: usize) -> bool {
    use Meaning::*;
    line.free(index) == Some(Kind::MoveLetters)
        || line.is_sign(index, &['↑', '↓', '←'])
        || line.means(index, &[Up, Down, Left, Right, NoAnswer, No])
}

/// Whether the token has no meaning that a later reader needs.
fn is_plain_text(line: &Line, index: usize) -> bool {
    use Meaning::*;
    match line.tokens[index].kind {
        Kind::Word(meaning) => matches!(meaning, Unknown | Letter | Numeral | Example),
        Kind::MoveLetters | Kind::Sign('↑' | '↓' | '←' | '→') => false,
        _ => true,
    }
}
