//! Keeps a library that reads a stranger's file from stopping or stalling the judge: a guard against
//! panics, a [`Budget`] of work, and the [`Limit`]s on documents.

use std::cell::Cell;
use std::fmt;
use std::panic::{self, AssertUnwindSafe};
use std::sync::Once;

/// The budget for reading one document. A step is about the work of decoding one pixel.
pub const FILE_STEPS: u64 = 1_000_000_000;

pub type Result<T, E = DocumentError> = std::result::Result<T, E>;

thread_local! {
    static IS_GUARDED: Cell<bool> = const { Cell::new(false) };
    static STEPS_SPENT: Cell<u64> = const { Cell::new(0) };
    /// The number of steps spent at which the narrowest open budget ends.
    static BUDGET_END: Cell<u64> = const { Cell::new(u64::MAX) };
}

/// Returns what `read` returns, or `None` if it panics. Nothing is printed then.
pub fn without_panic<T>(read: impl FnOnce() -> T) -> Option<T> {
    static QUIET_HOOK: Once = Once::new();
    QUIET_HOOK.call_once(|| {
        let usual_hook = panic::take_hook();
        panic::set_hook(Box::new(move |info| {
            if !IS_GUARDED.get() {
                usual_hook(info);
            }
        }));
    });
    let was_guarded = IS_GUARDED.replace(true);
    let outcome = panic::catch_unwind(AssertUnwindSafe(read));
    IS_GUARDED.set(was_guarded);
    outcome.ok()
}

/// For `map_err`. Whatever a decoder complains of, the user can only ask for the file again.
pub fn damaged<E>(_cause: E) -> DocumentError {
    DocumentError::Damaged
}

/// Runs a decoder on a user's file. If the decoder panics, the file counts as damaged.
pub fn damaged_on_panic<T>(decode: impl FnOnce() -> Result<T>) -> Result<T> {
    without_panic(decode).unwrap_or(Err(DocumentError::Damaged))
}

/// Limits the steps that this thread may [`spend`] until the budget is dropped. Budgets nest, so a
/// file's steps count against its submission too. Steps are counted and not timed, so that every
/// machine refuses the same files.
#[must_use]
pub struct Budget {
    outer_end: u64,
}

impl Budget {
    pub fn of(steps: u64) -> Budget {
        let end = STEPS_SPENT.get().saturating_add(steps).min(BUDGET_END.get());
        Budget { outer_end: BUDGET_END.replace(end) }
    }
}

impl Drop for Budget {
    fn drop(&mut self) {
        BUDGET_END.set(self.outer_end);
    }
}

/// Counts work that is about to be done. Work that is too much uses up only the narrowest budget.
pub fn spend(steps: u64) {
    // Outside any budget, one absurd amount must not use up what is left for ever.
    STEPS_SPENT.set(STEPS_SPENT.get() + steps.min(steps_left()).min(4 * FILE_STEPS));
}

pub fn steps_left() -> u64 {
    BUDGET_END.get().saturating_sub(STEPS_SPENT.get())
}

/// Why a document or a picture was not read.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum DocumentError {
    #[error("the file is damaged or cut short; ask for it again")]
    Damaged,
    #[error("the file is protected by a password; ask for a copy without one")]
    Encrypted,
    #[error("the file is past a limit: {0}")]
    PastLimit(Limit),
    #[error("the judge was built without the feature `documents`")]
    NotBuiltIn,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Limit {
    /// A scan, which may hold a whole class.
    FileBytes,
    /// One student's document.
    AnswerBytes,
    /// All that is unpacked from one file, apart from a PDF's pictures.
    UnpackedBytes,
    /// One XML part, one HTML file or notebook, or the instructions of one page.
    PartBytes,
    TextBytes,
    Nesting,
    /// The elements of one part, the cells of one table, or the pieces of one page.
    Elements,
    Pages,
    Pixels,
    /// The steps of a [`Budget`] for one file.
    Work,
}

impl Limit {
    pub const fn most(self) -> usize {
        match self {
            Limit::FileBytes => 1 << 30,
            Limit::AnswerBytes => 128 << 20,
            Limit::UnpackedBytes => 256 << 20,
            Limit::PartBytes => 32 << 20,
            Limit::TextBytes => 16 << 20,
            Limit::Nesting => 200,
            Limit::Elements => 1_000_000,
            Limit::Pages => 2_000,
            Limit::Pixels => 64_000_000,
            Limit::Work => FILE_STEPS as usize,
        }
    }

    pub fn check(self, amount: usize) -> Result<()> {
        if amount > self.most() { Err(DocumentError::PastLimit(self)) } else { Ok(()) }
    }
}

impl fmt::Display for Limit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (most, mebibytes) = (self.most(), self.most() >> 20);
        match self {
            Limit::FileBytes | Limit::AnswerBytes => write!(f, "it is larger than {mebibytes} MiB"),
            Limit::UnpackedBytes => write!(f, "it unpacks to more than {mebibytes} MiB"),
            Limit::PartBytes => write!(f, "a part of it unpacks to more than {mebibytes} MiB"),
            Limit::TextBytes => write!(f, "it has more than {mebibytes} MiB of text"),
            Limit::Nesting => write!(f, "its elements are nested more than {most} deep"),
            Limit::Elements => write!(f, "it has more than {most} elements or cells"),
            Limit::Pages => write!(f, "it has more than {most} pages"),
            Limit::Pixels => write!(f, "a picture has more than {} megapixels", most / 1_000_000),
            Limit::Work => write!(f, "it takes too much work to read; ask for a smaller file"),
        }
    }
}

/// The price of some work, in steps. Text is priced far above its cost, as no answer has much text.
#[derive(Clone, Copy)]
pub enum Work {
    /// Decoding one pixel, or work of that size.
    Step = 1,
    UnpackedByte = 6,
    /// An element, a cell, a PDF's instruction or a glyph.
    Element = 250,
}

impl Work {
    /// Fails once the budget is used up.
    pub fn spend(self, count: usize) -> Result<()> {
        spend((count as u64).saturating_mul(self as u64));
        if steps_left() == 0 { Err(DocumentError::PastLimit(Limit::Work)) } else { Ok(()) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_panic_gives_nothing() {
        assert_eq!(without_panic::<()>(|| panic!("a decoder's bug")), None);
        assert_eq!(without_panic(|| 1), Some(1));
    }

    #[test]
    fn a_file_costs_its_submission_no_more_than_its_own_budget() {
        let _submission = Budget::of(25);
        for expected in [10, 10, 5, 0] {
            let _file = Budget::of(10);
            assert_eq!(steps_left(), expected);
            spend(u64::MAX);
        }
    }
}
