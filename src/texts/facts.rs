//! Puts the crates' typed facts into words. The crates know no language.

use serde_json::Value;
use tile_core::document::{Figure, FigureKind, Location};
use tile_reader::{Cause, FileKind, MAX_MOVES, Note, Reason};
use tile_runner::language::{BuildFailure, CrashCause, NotBuilt, Unclear};
use tile_runner::process::Ending;

use super::{Locale, text};
use crate::words::amount;

pub trait InWords {
    /// Returns a clause or a phrase, with no capital and no full stop.
    fn in_words(&self, locale: Locale) -> String;
}

impl InWords for Note {
    fn in_words(&self, locale: Locale) -> String {
        text!(locale, &format!("note-{self}"))
    }
}

impl InWords for Cause {
    fn in_words(&self, locale: Locale) -> String {
        use Reason::*;
        let key = &format!("unreadable-{}", name_of(&self.reason));
        let word = match &self.word {
            Some(word) => text!(locale, "quoted-word", word = word),
            None => text!(locale, "unknown-word"),
        };
        let reason = match &self.reason {
            Document(sentence) => sentence.clone(),
            NotText(kind) => kind.in_words(locale),
            TooLarge { mebibytes } => text!(locale, key, mebibytes = mebibytes),
            TooManyMoves => text!(locale, key, moves = MAX_MOVES),
            AlsoAnsweredIn { file } => text!(locale, key, file = file),
            AlsoAnsweredOn { line } | Contradicts { line } | SecondAnswer { line } => {
                text!(locale, key, word = word, line = line)
            }
            NothingFound(asked, size) => {
                text!(locale, key, word = word, asked = asked.to_string(), size = size.to_string())
            }
            OtherCost { stated, cost } => text!(locale, key, stated = stated, cost = cost),
            NoBoardOfSize(size) => text!(locale, key, size = size.to_string()),
            OnlyPuzzle(asked) | LoneBoard(asked) | OnlySolvable(asked) => {
                text!(locale, key, asked = asked.to_string())
            }
            _ => text!(locale, key, word = word),
        };
        // Chinese sets a quoted word off with spaces, which may come first.
        let reason = reason.trim_start().to_owned();
        if self.has_replaced_bytes {
            return text!(locale, "with-malformed-bytes", reason = reason);
        }
        reason
    }
}

/// The variant's name, such as `too-large`.
fn name_of(reason: &Reason) -> String {
    match serde_json::to_value(reason) {
        Ok(Value::String(name)) => name,
        Ok(Value::Object(variant)) => variant.into_iter().map(|(name, _)| name).collect(),
        _ => unreachable!("an enum is written as its variant's name, or under it"),
    }
}

impl InWords for FileKind {
    fn in_words(&self, locale: Locale) -> String {
        match *self {
            FileKind::Picture(format) => text!(locale, "not-text-picture", format = format),
            FileKind::Document(format) => text!(locale, "not-text-document", format = format),
            FileKind::Archive(format) => text!(locale, "not-text-archive", format = format),
            FileKind::Other => text!(locale, "not-text-other"),
        }
    }
}

impl InWords for Location {
    fn in_words(&self, locale: Locale) -> String {
        use Location::*;
        match self {
            Page(number) => text!(locale, "location-page", number = number),
            Table { number, row } => text!(locale, "location-table", number = number, row = row),
            Sheet { name, row } => text!(locale, "location-sheet", name = &**name, row = row),
            NotebookCell(number) => text!(locale, "location-cell", number = number),
        }
    }
}

impl InWords for Figure {
    fn in_words(&self, locale: Locale) -> String {
        let figure = match self.kind {
            FigureKind::Picture => text!(locale, "figure-picture"),
            FigureKind::Drawing => text!(locale, "figure-drawing"),
            FigureKind::UnknownCharacters => text!(locale, "figure-unknown-font"),
            FigureKind::Unclear => text!(locale, "figure-unclear"),
        };
        let Some(location) = &self.location else { return figure };
        let is_page = matches!(location, Location::Page(_));
        let key = if is_page { "figure-on-page" } else { "figure-in-location" };
        text!(locale, key, figure = figure, location = location.in_words(locale))
    }
}

impl InWords for CrashCause {
    fn in_words(&self, locale: Locale) -> String {
        use CrashCause::*;
        match self {
            MissingModule { name, .. } => text!(locale, "crash-missing-module", name = name),
            WrongVersion { written_in } => text!(locale, "crash-version", language = written_in),
            MissingCommand => text!(locale, "crash-missing-command"),
            Refused => text!(locale, "crash-refused"),
            WantsMoreInput => text!(locale, "crash-wants-more-input"),
            OpensWindow => text!(locale, "crash-opens-window"),
            Other { description } => description.clone(),
        }
    }
}

impl InWords for NotBuilt {
    fn in_words(&self, locale: Locale) -> String {
        match self {
            NotBuilt::Unclear(unclear) => unclear.in_words(locale),
            NotBuilt::Failed { why, .. } => why.in_words(locale),
            NotBuilt::Judge(error) => error.to_string(),
        }
    }
}

impl InWords for Unclear {
    fn in_words(&self, locale: Locale) -> String {
        use Unclear::*;
        match self {
            NoProgram => text!(locale, "no-program"),
            NoEntryPoint(files) => text!(locale, "no-entry-point", files = locale.list(files)),
            SeveralEntryPoints(files) => text!(locale, "entry-points", files = locale.list(files)),
            NoSuchMain(file) => text!(locale, "no-such-main", file = file),
            TooLarge(limit) => text!(locale, "program-too-large", limit = *limit),
        }
    }
}

impl InWords for BuildFailure {
    fn in_words(&self, locale: Locale) -> String {
        use BuildFailure::*;
        match self {
            Rejected(Some(line)) => line.clone(),
            Rejected(None) => text!(locale, "build-failed-silently"),
            Known(cause) => cause.in_words(locale),
            Stopped(Ending::CpuLimit, limits) => {
                text!(locale, "build-cpu-limit", seconds = limits.time.as_secs())
            }
            Stopped(Ending::MemoryLimit, limits) => {
                text!(locale, "build-memory-limit", limit = amount(limits.memory))
            }
            Stopped(Ending::WallLimit, _) => text!(locale, "build-wall-limit"),
            Stopped(Ending::TaskLimit, _) => text!(locale, "build-task-limit"),
            Stopped(..) => text!(locale, "build-output-limit"),
            ReplacedItsFolder => text!(locale, "build-replaced-folder"),
            NoExecutable => text!(locale, "build-made-nothing"),
            NothingToReplace { size } => text!(locale, "build-nothing-to-replace", size = size),
        }
    }
}

#[cfg(test)]
mod tests {
    use regex_lite::Regex;

    use super::*;
    use crate::texts::tests::keys;

    /// The names of an enum's variants in kebab case, from its source.
    fn variants(file: &str, name: &str) -> Vec<String> {
        let source = std::fs::read_to_string(format!("crates/{file}")).unwrap();
        let body = source.split(&format!("pub enum {name} {{")).nth(1).unwrap();
        let body = body.split("\n}").next().unwrap();
        let (variant, capital) = (Regex::new(r"(?m)^    ([A-Z]\w*)"), Regex::new(r"\B[A-Z]"));
        let (variant, capital) = (variant.unwrap(), capital.unwrap());
        let names = variant.captures_iter(body);
        names.map(|found| capital.replace_all(&found[1], "-$0").to_lowercase()).collect()
    }

    #[test]
    fn every_variant_that_names_its_key_has_a_text() {
        let (keys, worded_elsewhere) = (keys(Locale::En), ["not-text", "document"]);
        for (prefix, names) in [
            ("unreadable", variants("tile-reader/src/unreadable.rs", "Reason")),
            ("note", variants("tile-reader/src/note.rs", "Note")),
            ("meaning", variants("tile-core/src/verdict.rs", "Verdict")),
        ] {
            assert!(names.len() > 10);
            for name in names.iter().filter(|name| !worded_elsewhere.contains(&name.as_str())) {
                assert!(keys.contains_key(&*format!("{prefix}-{name}")), "{prefix}-{name}");
            }
        }
    }
}
