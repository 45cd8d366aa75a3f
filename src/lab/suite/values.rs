//! The values of keys and of the flags that override them. Each error says what to write instead.

use std::fmt;
use std::path::{Component, Path, PathBuf};
use std::time::Duration;

use encoding_rs::Encoding;
use serde::de::value::{Error, StrDeserializer};
use serde::{Deserialize, Serialize};
use tile_core::answer::{Asked, Directions, MoveCost, Take};
use tile_core::puzzle::narrow;
use tile_core::search::{CountBlank, SearchAlgorithm, SearchHeuristic};
use tile_core::verdict::{Accept, Format, Verdict};

use wildmatch::WildMatch;

use crate::texts::Locale;
use crate::words::alternatives;

/// The text as it is compared: trimmed, in lower case and of ASCII width.
pub fn plain(text: &str) -> String {
    text.chars().map(narrow).collect::<String>().trim().to_lowercase()
}

/// Returns the key that a person wrote, who may spell `days_late` as `Days late` or `days-late`.
pub fn key_name(written: &str) -> String {
    plain(written).replace(['-', ' '], "_")
}

/// Returns the runs of letters in lower case, also split where a capital follows a small letter.
/// So `OptimalMoves`, `optimal_moves` and `Optimal moves` have the same words.
pub fn words_of(name: &str) -> Vec<String> {
    let letters: Vec<char> = name.chars().collect();
    let belong_together = |a: &char, b: &char| {
        a.is_alphabetic() && b.is_alphabetic() && !(a.is_lowercase() && b.is_uppercase())
    };
    let words = letters.chunk_by(belong_together).filter(|word| word[0].is_alphabetic());
    words.map(|word| String::from_iter(word).to_lowercase()).collect()
}

pub fn as_written(text: &str) -> Result<String, String> {
    Ok(text.to_owned())
}

pub fn trimmed(text: &str) -> Result<String, String> {
    Ok(text.trim().to_owned())
}

/// The path of a program's main file, whose folders may be parted by backslashes.
pub fn entry_point(text: &str) -> Result<PathBuf, String> {
    Ok(text.trim().replace('\\', "/").into())
}

fn expected(text: &str, what: &str) -> String {
    format!("`{text:.40}` is not {what}")
}

/// The value of the word that `text` is. An error names only the first word for each value.
fn one_of<T: Copy + PartialEq>(text: &str, choices: &[(&str, T)]) -> Result<T, String> {
    let word = plain(text);
    if let Some(&(_, value)) = choices.iter().find(|(known, _)| *known == word) {
        return Ok(value);
    }
    let synonyms = choices.chunk_by(|a, b| a.1 == b.1);
    let words = Vec::from_iter(synonyms.map(|same| format!("`{}`", same[0].0)));
    Err(expected(text, &alternatives(&words)))
}

fn amount(text: &str) -> Option<f64> {
    text.trim().parse().ok().filter(|number: &f64| number.is_finite() && *number >= 0.0)
}

/// A whole number from 0, which a script may have written as `4.0`.
fn whole_number(text: &str) -> Option<usize> {
    let is_whole = |number: &f64| number.fract() == 0.0 && *number <= f64::from(u32::MAX);
    amount(&plain(text)).filter(is_whole).map(|number| number as usize)
}

/// A whole number from 1, which may be written `500_000`, `500,000` or `5e5`.
pub fn count(text: &str) -> Result<u64, String> {
    amount(&plain(text).replace(['_', ','], ""))
        .filter(|number| *number >= 1.0 && number.fract() == 0.0)
        .map(|number| number as u64)
        .ok_or_else(|| expected(text, "a whole number of 1 or more"))
}

/// A bare number means seconds.
pub fn duration(text: &str) -> Result<Duration, String> {
    let plain = plain(text);
    let seconds = amount(&plain).and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    seconds
        .or_else(|| humantime::parse_duration(&plain).ok())
        .filter(|time| !time.is_zero() && time.as_secs() <= 24 * 3600)
        .ok_or_else(|| expected(text, "a time of up to a day, such as 2s, 500ms or 1m"))
}

/// A bare number means MiB. `MB` does too, as it does in every online judge.
pub fn bytes(text: &str) -> Result<u64, String> {
    let plain = plain(text);
    let (number, unit) =
        plain.split_at(plain.find(|c: char| c.is_alphabetic()).unwrap_or(plain.len()));
    let shift = match unit {
        "b" => Some(0),
        "k" | "kb" | "kib" => Some(10),
        "" | "m" | "mb" | "mib" => Some(20),
        "g" | "gb" | "gib" => Some(30),
        _ => None,
    };
    amount(number)
        .zip(shift)
        .map(|(number, shift)| (number * f64::from(1 << shift)) as u64)
        .filter(|bytes| (1..=1 << 40).contains(bytes))
        .ok_or_else(|| expected(text, "a size of up to 1024GiB, such as 256MiB or 64KiB"))
}

pub fn encoding(text: &str) -> Result<&'static Encoding, String> {
    Encoding::for_label_no_replacement(plain(text).replace('_', "-").as_bytes())
        .or_else(|| Encoding::for_label_no_replacement(text.as_bytes()))
        .ok_or_else(|| expected(text, "an encoding such as utf-8, gbk, big5 or windows-1252"))
}

/// The `optimal` that a case states.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub enum Stated {
    Moves(usize),
    Unsolvable,
}

impl Stated {
    pub fn moves(self) -> Option<usize> {
        match self {
            Stated::Moves(moves) => Some(moves),
            Stated::Unsolvable => None,
        }
    }
}

impl fmt::Display for Stated {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Stated::Moves(moves) => moves.fmt(f),
            Stated::Unsolvable => f.write_str("unsolvable"),
        }
    }
}

pub fn optimal(text: &str) -> Result<Stated, String> {
    match plain(text).as_str() {
        "unsolvable" => Ok(Stated::Unsolvable),
        other => whole_number(other)
            .map(Stated::Moves)
            .ok_or_else(|| expected(text, "a number of moves or `unsolvable`")),
    }
}

pub fn accept(text: &str) -> Result<Accept, String> {
    match plain(text).as_str() {
        other if other == "optimal" || amount(other) == Some(1.0) => Ok(Accept::Optimal),
        "any" => Ok(Accept::Any),
        other => amount(other).filter(|ratio| *ratio >= 1.0).map(Accept::Ratio).ok_or_else(|| {
            expected(text, "`optimal`, `any` or a ratio of 1 or more, such as 1.25")
        }),
    }
}

pub fn asked(text: &str) -> Result<Asked, String> {
    use Asked::{Heuristic, Length, Path, Solvable, Trace, Tree};
    let all = [Path, Length, Solvable, Trace, Tree, Heuristic];
    let found = all.into_iter().find(|asked| asked.to_string() == plain(text));
    found.ok_or_else(|| {
        expected(text, "`path`, `length`, `solvable`, `trace`, `tree` or `heuristic`")
    })
}

/// An override cannot name a search, so it cannot ask for an answer about one.
pub fn path_or_length(text: &str) -> Result<Asked, String> {
    one_of(text, &[("path", Asked::Path), ("length", Asked::Length)])
}

pub fn format(text: &str) -> Result<Format, String> {
    one_of(text, &[("tolerant", Format::Tolerant), ("strict", Format::Strict)])
}

pub fn locale(text: &str) -> Result<Locale, String> {
    one_of(text, &Locale::ALL)
}

pub fn take(text: &str) -> Result<Take, String> {
    one_of(text, &[("first", Take::First), ("last", Take::Last)])
}

pub fn algorithm(text: &str) -> Result<SearchAlgorithm, String> {
    use SearchAlgorithm::{Astar, Bfs, Idastar, Iddfs, Ucs};
    let best_first =
        [("bfs", Bfs), ("ucs", Ucs), ("astar", Astar), ("a*", Astar), ("a-star", Astar)];
    let deepening = [("iddfs", Iddfs), ("ids", Iddfs), ("idastar", Idastar), ("ida*", Idastar)];
    one_of(text, &[&best_first[..], &deepening].concat())
}

pub fn directions(text: &str) -> Result<Directions, String> {
    use Directions::{Blank, Either, Tile};
    one_of(text, &[("blank", Blank), ("tile", Tile), ("either", Either)])
}

pub fn move_cost(text: &str) -> Result<MoveCost, String> {
    one_of(text, &[("1", MoveCost::One), ("one", MoveCost::One), ("tile", MoveCost::Tile)])
}

/// `none` undoes an inherited limit.
pub fn depth_or_none(text: &str) -> Result<Option<usize>, String> {
    if plain(text) == "none" { Ok(None) } else { depth(text).map(Some) }
}

pub fn heuristic(text: &str) -> Result<SearchHeuristic, String> {
    use SearchHeuristic::{Manhattan, Misplaced};
    one_of(text, &[("misplaced", Misplaced), ("hamming", Misplaced), ("manhattan", Manhattan)])
}

pub fn count_blank(text: &str) -> Result<CountBlank, String> {
    use CountBlank::{Either, False, True};
    let words =
        [("true", True), ("yes", True), ("false", False), ("no", False), ("either", Either)];
    one_of(text, &words)
}

pub fn depth(text: &str) -> Result<usize, String> {
    whole_number(text).ok_or_else(|| expected(text, "a number of moves"))
}

pub fn yes_or_no(text: &str) -> Result<bool, String> {
    one_of(text, &[("true", true), ("yes", true), ("false", false), ("no", false)])
}

pub fn points(text: &str) -> Result<f64, String> {
    amount(&plain(text))
        .filter(|points| *points <= 1e9)
        .ok_or_else(|| expected(text, "a number of points, such as 2.5"))
}

pub fn share(text: &str) -> Result<f64, String> {
    amount(&plain(text))
        .filter(|share| *share <= 1.0)
        .ok_or_else(|| expected(text, "a share from 0 to 1, such as 0.5"))
}

pub fn verdict(text: &str) -> Result<Verdict, String> {
    Verdict::deserialize(StrDeserializer::<Error>::new(&plain(text).replace(['_', ' '], "-")))
        .map_err(|error| error.to_string().replace("variant", "verdict"))
}

pub fn tile_width(text: &str) -> Result<usize, String> {
    let width = whole_number(text).filter(|width| (1..=20).contains(width));
    width.ok_or_else(|| expected(text, "a width from 1 to 20"))
}

/// The name of a file, from the program's working folder. It may begin with `../`.
pub fn file_name(text: &str) -> Result<String, String> {
    let name = text.trim().trim_start_matches("./");
    if !leads_down(name.trim_start_matches("../")) {
        return Err(expected(text, "the name of a file in the program's folder, such as out.txt"));
    }
    Ok(name.to_owned())
}

/// The name of a folder inside a submission, or `.` for the submission itself.
pub fn folder_name(text: &str) -> Result<String, String> {
    let with_slashes = text.trim().replace('\\', "/");
    match with_slashes.trim_end_matches('/').trim_start_matches("./") {
        name if name == "." || leads_down(name) => Ok(name.to_owned()),
        _ => Err(expected(text, "the name of a folder inside the submission, such as src")),
    }
}

/// Whether `name` is a relative path that never leaves the folder that it starts from.
fn leads_down(name: &str) -> bool {
    let is_inside = Path::new(name).components().all(|part| matches!(part, Component::Normal(_)));
    !name.is_empty() && is_inside && !name.contains(|c: char| c.is_control() || c == '\\')
}

/// The line that ends an answer. Trailing spaces are ignored, as they are in the output.
pub fn end_line(text: &str) -> Result<String, String> {
    let line = text.trim_ascii_end();
    if line.contains(['\n', '\r']) {
        return Err(expected(&text.escape_debug().to_string(), "one line, such as END"));
    }
    Ok(line.to_owned())
}

pub fn variable_name(text: &str) -> Result<String, String> {
    if text.is_empty() || !text.chars().all(|c| c.is_ascii_alphanumeric() || c == '_') {
        return Err(expected(text, "the name of an environment variable, such as ALGORITHM"));
    }
    Ok(text.to_owned())
}

/// A case's name becomes a part of an answer file's name.
pub fn case_name(text: &str) -> Result<String, String> {
    let name = text.trim();
    if name.trim_matches('.').is_empty()
        || name.contains(|c: char| c.is_control() || c == '/' || c == '\\')
    {
        return Err("write a name that a file could have, without slashes".into());
    }
    Ok(name.to_owned())
}

/// The globs of `--filter`, or of a part's `filter`. A glob that matches a folder matches its cases.
#[derive(Debug)]
pub struct IdFilter(Vec<WildMatch>);

impl IdFilter {
    pub fn new(globs: &[String]) -> IdFilter {
        let with_folder =
            |glob: &String| [glob.clone(), format!("{}/*", glob.trim_end_matches('/'))];
        IdFilter(globs.iter().flat_map(with_folder).map(|glob| WildMatch::new(&glob)).collect())
    }

    /// With no glob, every id matches.
    pub fn matches(&self, id: &str) -> bool {
        self.0.is_empty() || self.0.iter().any(|glob| glob.matches(id))
    }
}
