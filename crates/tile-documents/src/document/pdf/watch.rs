//! Stops the PDF library where no budget can count its work. It follows references by itself, and
//! parses an object again for each of them, but it asks for the file's bytes every time.

use std::cell::Cell;
use std::panic;
use std::time::{Duration, Instant};

use crate::document::error::{DocumentError, Limit, Work, without_panic};

/// A chain of references takes stack for each link.
const MAX_STACK_BYTES: usize = 256 << 10;

thread_local! {
    /// The deadline of the call that is being watched, and where the stack was when it began.
    static WATCH: Cell<Option<(Instant, usize)>> = const { Cell::new(None) };
}

pub struct WatchedBytes(pub Vec<u8>);

impl AsRef<[u8]> for WatchedBytes {
    fn as_ref(&self) -> &[u8] {
        if let Some((deadline, stack)) = WATCH.get()
            && (Instant::now() > deadline || stack.abs_diff(stack_address()) > MAX_STACK_BYTES)
        {
            panic::resume_unwind(Box::new(()));
        }
        &self.0
    }
}

/// Runs a call into the library, and takes its time off `time_left`.
pub fn watched<T>(
    time_left: &Cell<Duration>,
    read: impl FnOnce() -> Result<T, DocumentError>,
) -> Result<T, DocumentError> {
    Work::Element.spend(1)?;
    if !time_left.get().is_zero() {
        let deadline = Instant::now() + time_left.get();
        WATCH.set(Some((deadline, stack_address())));
        let outcome = without_panic(read);
        WATCH.set(None);
        time_left.set(deadline.saturating_duration_since(Instant::now()));
        if !time_left.get().is_zero() {
            return outcome;
        }
    }
    Work::Pixel.spend(Limit::Work.most())?;
    Err(DocumentError::PastLimit(Limit::Work))
}

fn stack_address() -> usize {
    let local = 0_u8;
    std::ptr::from_ref(std::hint::black_box(&local)).addr()
}
