//! The answer to a case that asks for the number of moves alone.

use crate::answer::scan::{Claim, ClaimKind, Found};
use crate::answer::{Place, Unreadable};

/// The one length that the text states. Words such as `5 moves` go before a bare number.
pub fn stated(found: &Found) -> Result<Option<(usize, Place)>, Unreadable> {
    let in_board = |claim: &Claim| {
        let above = found.grids.partition_point(|grid| grid.place.line <= claim.place.line);
        above > 0 && claim.place.line <= found.grids[above - 1].last_line
    };
    let (mut worded, mut bare) = (Vec::new(), Vec::new());
    for claim in &found.claims {
        match claim.kind {
            ClaimKind::Length(moves) => worded.push((moves, claim.place)),
            ClaimKind::LoneNumber(moves) if !in_board(claim) => bare.push((moves, claim.place)),
            _ => {}
        }
    }
    let lengths = if worded.is_empty() { bare } else { worded };
    let Some(&(moves, place)) = lengths.first() else { return Ok(None) };
    if let Some((other, at)) = lengths.iter().find(|(other, _)| *other != moves) {
        let cause =
            format!("this gives {other} as the length, but line {} gives {moves}", place.line);
        return Err(Unreadable::at(*at, cause));
    }
    if let Some(claim) = found.last_claim(ClaimKind::NoAnswer) {
        let cause =
            format!("this says that there is no answer, but line {} gives a length", place.line);
        return Err(Unreadable::at(claim, cause));
    }
    Ok(Some((moves, place)))
}
