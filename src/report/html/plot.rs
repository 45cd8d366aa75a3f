//! CPU time against depth, a line for each program.

use std::collections::BTreeMap;

use maud::{Markup, html};

use crate::report::text::visible;
use crate::results::{Results, Submission};

const LEFT: f64 = 60.0;
const RIGHT: f64 = 620.0;
const TOP: f64 = 16.0;
const BOTTOM: f64 = 276.0;
/// Shorter times are noise.
const LEAST_SECONDS: f64 = 1e-4;
/// With the colour, these tell the lines apart.
const MARKERS: [char; 6] = ['●', '■', '▲', '◆', '▼', '★'];

pub fn time_by_depth(results: &Results) -> Option<Markup> {
    let lines: Vec<_> =
        results.submissions.iter().map(|it| slowest_by_depth(results, it)).collect();
    let points = || lines.iter().flatten();
    let deepest = points().map(|(&depth, _)| depth).max()?.max(1);
    let powers = || points().map(|(_, seconds)| seconds.log10());
    let low = powers().fold(f64::INFINITY, f64::min).floor();
    let high = powers().fold(low + 1.0, f64::max).ceil().min(low + 12.0);
    let x = |depth: usize| (LEFT + (RIGHT - LEFT) * depth as f64 / deepest as f64).round();
    let y = |power: f64| (BOTTOM - (BOTTOM - TOP) * (power - low) / (high - low)).round();
    let style =
        |index: usize| (format!("line{}", index % MARKERS.len()), MARKERS[index % MARKERS.len()]);
    Some(html! {
        h2 { "CPU time against depth" }
        svg.plot viewBox="0 0 640 320" role="img" aria-label="The slowest run at each depth, for each program" {
            @for power in low as i32..=high as i32 {
                line x1=(LEFT) x2=(RIGHT) y1=(y(power.into())) y2=(y(power.into())) {}
                text x=(LEFT - 10.0) y=(y(power.into())) text-anchor="end" { (time(power)) }
            }
            @for depth in (0..=deepest).step_by(deepest.div_ceil(40) * 5) {
                text x=(x(depth)) y=(BOTTOM + 16.0) { (depth) }
            }
            text x=(LEFT.midpoint(RIGHT)) y=(BOTTOM + 34.0) { "moves in the shortest path" }
            @for (index, line) in lines.iter().enumerate() {
                @let places: Vec<_> = line.iter().map(|(&depth, it)| (x(depth), y(it.log10()))).collect();
                g.(style(index).0) {
                    polyline points={ @for (x, y) in &places { (x) "," (y) " " } } {}
                    @for (x, y) in &places { text x=(x) y=(y) { (style(index).1) } }
                }
            }
        }
        ul.legend {
            @for (index, submission) in results.submissions.iter().enumerate() {
                li { span.(style(index).0) { (style(index).1) } " " (visible(&submission.name)) }
            }
        }
    })
}

fn slowest_by_depth(results: &Results, submission: &Submission) -> BTreeMap<usize, f64> {
    let mut slowest = BTreeMap::new();
    for (case, result) in results.cases.iter().zip(&submission.results) {
        if let Some((depth, run)) = case.optimal.filter(|_| !case.hidden).zip(result.run.as_ref()) {
            let seconds = slowest.entry(depth).or_insert(LEAST_SECONDS);
            *seconds = run.cpu_seconds.max(*seconds);
        }
    }
    slowest
}

fn time(power: i32) -> String {
    if power < 0 {
        format!("{} ms", 10_f64.powi(power + 3))
    } else {
        format!("{} s", 10_f64.powi(power))
    }
}
