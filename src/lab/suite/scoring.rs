//! [`Scoring`]: the keys that hold for a lab as a whole, and turn its cases' points into a score.

use std::fmt;
use std::ops::RangeInclusive;
use std::sync::LazyLock;

use jiff::civil::DateTime;
use jiff::tz::{Offset, TimeZone};
use regex_lite::Regex;
use serde::{Deserialize, Serialize};

use super::field::{Field, FieldError};
use super::values::{self, plain};

const SECONDS_A_DAY: u64 = 24 * 3600;
/// The offsets of the earth's first and last clocks, in hours.
const FARTHEST_ZONES: [i8; 2] = [-12, 14];

static TIME: LazyLock<Regex> = LazyLock::new(|| {
    let date = r"(?<year>\d{4})[-/.年](?<month>\d\d?)[-/.月](?<day>\d\d?)日?";
    let rest = r"(:(?<minute>\d\d)(:(?<second>\d\d)(\.\d+)?)?)? *((?<half>[ap])\.?m\b\.?)?";
    let pattern = format!(r"^{date}([t, ]*(?<hour>\d\d?){rest})? *(?<zone>.*)$");
    Regex::new(&pattern).expect("the pattern is valid")
});
static OFFSET: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"^(?:utc|gmt)? *([-+])(\d\d?):?([0-5]\d)?$").expect("the pattern is valid")
});

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct Scoring {
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub rubric: Vec<RubricItem>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub late: Option<LateRule>,
}

/// Something that a person marks.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct RubricItem {
    pub name: String,
    pub points: f64,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub description: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct LateRule {
    #[cfg_attr(test, schemars(with = "String"))]
    pub due: StatedTime,
    /// The share of the score that each day begun costs.
    pub per_day: f64,
}

impl Scoring {
    /// Sets the key `rubric` or `late`.
    pub(super) fn set(&mut self, key: &str, field: &Field<'_>) -> Result<(), FieldError> {
        match key {
            "rubric" => self.rubric = read_rubric(field)?,
            _late => self.late = Some(read_late_rule(field)?),
        }
        Ok(())
    }
}

fn read_rubric(field: &Field<'_>) -> Result<Vec<RubricItem>, FieldError> {
    let mut rubric: Vec<RubricItem> = Vec::new();
    for (name, item) in field.entries("report: {points: 5}")? {
        let (points, description) = points_and_text(&item, "description")?;
        if points == 0.0 {
            return Err(item.problem("an item needs more than 0 points; give some, or remove it"));
        } else if plain(name).is_empty() || rubric.iter().any(|it| plain(&it.name) == plain(name)) {
            return Err(item.problem("each item needs a name that no other item has"));
        }
        rubric.push(RubricItem { name: name.trim().to_owned(), points, description });
    }
    Ok(rubric)
}

/// Reads a number of points, or the keys `points` and `text_key`.
pub fn points_and_text(
    field: &Field<'_>,
    text_key: &'static str,
) -> Result<(f64, Option<String>), FieldError> {
    if field.text().is_ok() {
        return Ok((field.parse(values::points)?, None));
    }
    let keys = field.keys(&["points", text_key], "points: 5")?;
    let missing = || field.problem("`points` is missing; write, say, `points: 5`");
    let points = keys.parse("points", values::points)?.ok_or_else(missing)?;
    Ok((points, keys.parse(text_key, values::trimmed)?))
}

fn read_late_rule(field: &Field<'_>) -> Result<LateRule, FieldError> {
    const EXAMPLE: &str = "{due: 2027-03-01 23:59, per_day: 0.1}";
    let keys = field.keys(&["due", "per_day"], EXAMPLE)?;
    let missing = |key| field.problem(format!("`{key}` is missing; write, say, `{EXAMPLE}`"));
    Ok(LateRule {
        due: keys.parse("due", StatedTime::parse)?.ok_or_else(|| missing("due"))?,
        per_day: keys.parse("per_day", share_of_score)?.ok_or_else(|| missing("per_day"))?,
    })
}

fn share_of_score(text: &str) -> Result<f64, String> {
    let share = match plain(text).strip_suffix('%') {
        Some(percent) => values::points(percent).map(|percent| percent / 100.0),
        None => values::points(text),
    };
    share.ok().filter(|share| *share > 0.0 && *share <= 1.0).ok_or_else(|| {
        format!("`{text:.40}` is not a share above 0 and up to 1, such as 0.1 or 10%")
    })
}

/// A time as a teacher or a platform wrote it, with or without a zone.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct StatedTime {
    text: String,
    /// The last second that the text covers, so work at 23:59:30 meets a deadline of 23:59.
    clock: DateTime,
    zone: Option<TimeZone>,
}

impl StatedTime {
    pub fn parse(text: &str) -> Result<StatedTime, String> {
        let problem = |why| format!("`{text:.60}` {why}");
        let no_time = || problem("is not a time such as 2027-03-01 23:59, with the year first");
        let plain = plain(text);
        let parts = TIME.captures(&plain).ok_or_else(no_time)?;
        let number = |name| parts.name(name).and_then(|part| part.as_str().parse::<i8>().ok());
        let half = parts.name("half").map(|half| if half.as_str() == "p" { 12 } else { 0 });
        let (hour, minute) = match (number("hour"), number("minute"), half) {
            (None, ..) | (Some(24), Some(0), None) => (23, 59),
            (Some(hour), Some(minute), None) => (hour, minute),
            (Some(hour @ 1..=12), minute, Some(half)) => (hour % 12 + half, minute.unwrap_or(0)),
            _ => return Err(no_time()),
        };
        let second = number("second").filter(|_| number("hour") != Some(24)).unwrap_or(59);
        let [month, day] = ["month", "day"].map(|name| number(name).unwrap_or(0));
        let year = parts["year"].parse().map_err(|_| no_time())?;
        let clock = DateTime::new(year, month, day, hour, minute, second, 0)
            .map_err(|_| problem("is not on the calendar; write year-month-day hour:minute"))?;
        let no_zone = || problem("does not end in a zone such as America/Chicago, UTC or +08:00");
        let zone = match parts["zone"].trim_matches(['[', ']', '(', ')']) {
            "" => None,
            name => Some(zone_named(name).ok_or_else(no_zone)?),
        };
        Ok(StatedTime { text: text.trim().to_owned(), clock, zone })
    }

    pub fn has_zone(&self) -> bool {
        self.zone.is_some()
    }

    /// Returns the days begun from `due` to this time. Two times without a zone are taken to be on
    /// one clock. Where only one has a zone, the other may be anywhere, so there is a range.
    pub fn days_after(&self, due: &StatedTime) -> RangeInclusive<u32> {
        let days = |hours: i8| {
            let unknown = TimeZone::fixed(Offset::constant(hours));
            let [from, to] = [&self.zone, &due.zone].map(|zone| zone.as_ref().unwrap_or(&unknown));
            // On the course's clock, a day ends at the same hour after summer time begins.
            let clock = from.to_timestamp(self.clock).map_or(self.clock, |at| to.to_datetime(at));
            let seconds = u64::try_from(clock.duration_since(due.clock).as_secs()).unwrap_or(0);
            seconds.div_ceil(SECONDS_A_DAY) as u32
        };
        let [west, east] = FARTHEST_ZONES.map(days);
        west.min(east)..=west.max(east)
    }
}

/// Abbreviations are refused: CST is in Chicago and in Shanghai, and EST is often written in summer.
fn zone_named(name: &str) -> Option<TimeZone> {
    if let Some(parts) = OFFSET.captures(name) {
        let number = |index| parts.get(index).and_then(|it| it.as_str().parse().ok()).unwrap_or(0);
        let seconds: i32 = number(2) * 3600 + number(3) * 60;
        let offset = Offset::from_seconds(if &parts[1] == "-" { -seconds } else { seconds });
        return offset.ok().map(TimeZone::fixed);
    }
    match name {
        "z" | "utc" | "gmt" => Some(TimeZone::UTC),
        "aoe" => Some(TimeZone::fixed(Offset::constant(FARTHEST_ZONES[0]))),
        _ => TimeZone::get(&name.replace(' ', "_")).ok().filter(|_| name.contains('/')),
    }
}

impl fmt::Display for StatedTime {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text)
    }
}

impl TryFrom<String> for StatedTime {
    type Error = String;

    fn try_from(text: String) -> Result<StatedTime, String> {
        StatedTime::parse(&text)
    }
}

impl From<StatedTime> for String {
    fn from(time: StatedTime) -> String {
        time.text
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn days_are_begun_on_the_clock_of_the_deadline() {
        for (due, handed_in, days) in [
            ("2027-03-01 23:59", "2027-03-01 23:59:59", 0..=0),
            ("2027-03-01 23:59:00", "2027-03-01 23:59:01", 1..=1),
            ("2027-03-01", "2027-03-02 00:00:00", 1..=1),
            ("2027/3/1 11:59 PM", "2027-03-02 23:59:59", 1..=1),
            ("2027年3月1日 24:00", "2027-03-03 00:00:00", 2..=2),
            ("2027-03-01, 5pm", "2027-03-01 17:01", 1..=1),
            ("2027-03-01 12:00 a.m.", "2027-03-01 11:00", 1..=1),
            ("2027-03-01 23:59 America/Chicago", "2027-03-02T05:59:30.5Z", 0..=0),
            ("2027-03-01 23:59 America/Chicago", "2027-03-01 22:00:00 -08:00", 1..=1),
            // Summer time began on the 14th, so the second day has 23 hours.
            ("2027-03-12 23:59 America/New_York", "2027-03-15 04:30:00 Z", 3..=3),
            ("2027-03-01 23:59 UTC+8", "2027-03-01 16:00:00 UTC", 1..=1),
            ("2027-03-01 AoE", "2027-03-02 11:59:00 Z", 0..=0),
            ("2027-03-01 23:59", "2027-03-02 03:00:00 Z", 0..=1),
            ("2027-03-01 23:59", "2027-03-01 09:00:00 Z", 0..=0),
            ("2027-03-01 23:59 +08:00", "2027-03-02 08:00:00", 1..=2),
        ] {
            let [due, time] = [due, handed_in].map(|text| StatedTime::parse(text).unwrap());
            assert_eq!(time.days_after(&due), days, "{time} after {due}");
        }
    }

    #[test]
    fn a_time_that_could_mean_two_things_is_refused() {
        let dates = ["03/01/2027", "2027-02-30", "2027-03-01 5", "2027-03-01 13:00 pm", "friday"];
        let zones = ["2027-03-01 23:59 EST", "2027-03-01 23:59 Mars/Base", "2027-03-01 1:00 +99"];
        for text in dates.into_iter().chain(zones) {
            assert!(StatedTime::parse(text).is_err(), "{text}");
        }
    }
}
