//! The exit codes and the XML report of a testlib checker.

use tile_core::verdict::Verdict;

/// Each variant's number is its exit code.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CheckerOutcome {
    Accepted = 0,
    WrongAnswer = 1,
    PresentationError = 2,
    OwnFailure = 3,
}

impl From<Verdict> for CheckerOutcome {
    fn from(verdict: Verdict) -> CheckerOutcome {
        match verdict {
            Verdict::Accepted => CheckerOutcome::Accepted,
            Verdict::Unreadable | Verdict::BadFormat => CheckerOutcome::PresentationError,
            _ => CheckerOutcome::WrongAnswer,
        }
    }
}

/// The report that `-appes` asks for. It is all ASCII, so it is right in the encoding that testlib
/// declares and in any other.
pub fn xml_report(outcome: CheckerOutcome, message: &str) -> String {
    let outcome = match outcome {
        CheckerOutcome::Accepted => "accepted",
        CheckerOutcome::WrongAnswer => "wrong-answer",
        CheckerOutcome::PresentationError => "presentation-error",
        CheckerOutcome::OwnFailure => "fail",
    };
    let escape = |character: char| match character {
        '<' | '>' | '&' | '"' => format!("&#{};", u32::from(character)),
        '\n' | ' '..='~' => character.to_string(),
        // XML has no way to write these.
        '\0'..' ' | '\u{FFFE}' | '\u{FFFF}' => " ".to_owned(),
        _ => format!("&#{};", u32::from(character)),
    };
    let text: String = message.chars().map(escape).collect();
    format!(
        r#"<?xml version="1.0" encoding="windows-1251"?><result outcome = "{outcome}">{text}</result>"#
    )
}
