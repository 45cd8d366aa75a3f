//! All of one submission's failures, hidden cases too. This is for the teacher or the developer.

use maud::{Markup, html};
use tile_core::verdict::Verdict;

use super::wording::prose;
use super::{badge, failure, feedback};
use crate::record::{CaseRecord, Submission};
use crate::report::table;
use crate::report::text::visible;

/// The failure on the case at an index has the id `anchor`, followed by that index. The first
/// `in_full` failures have their evidence, and the others their message.
pub fn section(
    cases: &[CaseRecord],
    submission: &Submission,
    anchor: &str,
    in_full: usize,
) -> Markup {
    let judged = cases.iter().zip(&submission.results).enumerate();
    let failures = judged.filter(|(_, (_, result))| result.verdict != Verdict::Accepted);
    html! {
        header {
            h1 { (visible(&submission.title())) }
            p.lead {
                strong.score { (submission.score) " of " (submission.max_score) } " points. "
                (visible(&table::labels(submission).join(", ")))
            }
        }
        @for question in &submission.needs_person { p.card.attention { (prose(question)) } }
        (feedback::likely_causes(submission))
        @for (place, (index, (case, result))) in failures.enumerate() {
            details.card id={ (anchor) (index) } open[place == 0] {
                summary {
                    (visible(&case.id)) " " (badge(result.verdict))
                    @if case.hidden { " " small { "hidden" } }
                }
                @if place < in_full {
                    (failure::card(case, result))
                } @else {
                    p { (prose(&result.message)) }
                    p.quiet { "This page has no room for more evidence. The JSON has all of it." }
                }
            }
        }
        (feedback::handed_in(submission))
    }
}
