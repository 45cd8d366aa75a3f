//! Puts a student's attempts in order, by the date or the number in their files' names.

use std::sync::LazyLock;

use regex_lite::Regex;

/// How each month's name begins in English, French, Spanish, Portuguese, Dutch and German.
const MONTHS: [&[&str]; 12] = [
    &["jan", "ene"],
    &["feb", "fév", "fev"],
    &["mar", "mrt", "maa", "mär"],
    &["apr", "avr", "abr"],
    &["may", "mai", "mei"],
    &["jun", "juin"],
    &["jul", "juil"],
    &["aug", "aoû", "ago"],
    &["sep", "set"],
    &["oct", "okt", "out"],
    &["nov"],
    &["dec", "déc", "dic", "dez"],
];

static TOKEN: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"\d+|[^\d\s,._:/-]+").expect("it is valid"));

/// Numbers that compare as the attempts do, or nothing if the text does not show their order.
pub fn order_of(attempt: &str) -> Option<Vec<u64>> {
    // The dots of `p.m.` would split it.
    let text = attempt.to_lowercase().replace(".m", "m").replace(". m", "m");
    let (mut numbers, mut words) = (Vec::new(), Vec::new());
    for token in TOKEN.find_iter(&text).map(|token| token.as_str()) {
        match token.parse::<u64>() {
            Ok(number) => numbers.push(number),
            Err(_) => words.push(token),
        }
    }
    let is_named = |starts: &&[&str]| {
        words.iter().any(|word| starts.iter().any(|start| word.starts_with(start)))
    };
    let month = MONTHS.iter().position(is_named).map(|index| index as u64 + 1);
    let (date, time) = match (month, &numbers[..]) {
        (None, [] | [_]) => return Some(numbers),
        (None, &[year @ 1900..=9999, month, day, ref time @ ..]) => ([year, month, day], time),
        (Some(month), &[day @ ..=31, year, ref time @ ..] | &[year, day, ref time @ ..]) => {
            ([year, month, day], time)
        }
        _ => return None,
    };
    // Brightspace drops the colon: `900 AM`.
    let (hour, rest) = match *time {
        [] => (0, Vec::new()),
        [joined] => (joined / 100, vec![joined % 100]),
        [hour, ref rest @ ..] => (hour, rest.to_vec()),
    };
    let has_any =
        |marks: [&str; 2]| words.iter().any(|word| marks.iter().any(|mark| word.ends_with(mark)));
    let hour = if has_any(["pm", "下午"]) {
        hour % 12 + 12
    } else if has_any(["am", "上午"]) {
        hour % 12
    } else {
        hour
    };
    Some([&date[..], &[hour], &rest].concat())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn dates_are_ordered_by_time_and_not_by_spelling() {
        let in_order = [
            "Dec 31, 2025 1159 PM",
            "Feb 9, 2026 1205 AM",
            "Feb 9, 2026 900 AM",
            "9 févr. 2026 10 00",
            "Feb 9, 2026 1201 PM",
            "February 9, 2026 1_05 p.m.",
            "2026-02-09-13-06-00",
            "10 February 2026 0800",
            "Apr 1, 2026 100 AM",
        ];
        let orders = in_order.map(|date| order_of(date).unwrap());
        assert!(orders.is_sorted_by(|earlier, later| earlier < later), "{orders:?}");
        assert!(order_of("999") < order_of("1000"));
        assert_eq!(order_of("01-02-2026 900"), None);
    }
}
