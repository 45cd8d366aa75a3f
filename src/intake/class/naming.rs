//! How course platforms name what each student handed in.

use std::sync::LazyLock;

use regex_lite::Regex;

use super::archive;

/// Each has a `name`, and may have an `id`, a `late` mark, a `version` and the student's own name
/// for the `file`.
static PLATFORMS: LazyLock<[(Platform, Regex); 5]> = LazyLock::new(|| {
    let patterns = [
        (Platform::Moodle, r"(?<name>.+)_(?<id>\d+)_assignsubmission_[a-z]+_?(?<file>.*)"),
        (
            Platform::Blackboard,
            r"(?<name>.+)_attempt_(?<version>\d{4}(-\d\d){5})(_(?<file>.+)|\.txt)",
        ),
        (Platform::Canvas, r"(?<name>[^_]+)_(?<late>LATE_)?(?<id>\d+)_(?<version>\d+)_(?<file>.+)"),
        (Platform::Canvas, r"(?<name>[^_]+)_(?<late>LATE_)?(?<id>\d+)_(?<file>(text|link)\.html)"),
        (
            Platform::Canvas,
            r"(?<name>\D+?)_(?<late>(LATE|late)_)?(?<id>\d+)_(?<version>\d{4,})_(?<file>.+)",
        ),
    ];
    let compiled = |pattern| Regex::new(&format!("^(?:{pattern})$")).expect("it is valid");
    patterns.map(|(platform, pattern)| (platform, compiled(pattern)))
});

/// Chaoxing's `{student number}-{name}`, and the `(1)` of a second download.
static NUMBERED: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"^([A-Za-z]{0,3}\d{4,})-(\D.*?)(?: ?\(\d\))?$").expect("it is valid")
});

/// What Canvas adds to the name of a file that is handed in again.
static RESUBMITTED: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"(-\d{1,2})+((\.[A-Za-z0-9]+)+)$").expect("it is valid"));

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Platform {
    Moodle,
    Blackboard,
    Canvas,
    Chaoxing,
    Plain,
}

/// What the name of a file or folder at the top of a download says.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Label {
    pub platform: Platform,
    /// On Blackboard, with the assignment's title before it.
    pub name: String,
    pub id: Option<String>,
    pub late: bool,
    /// Orders a student's attempts.
    pub version: (usize, String),
    /// The student's own name for it. Empty for their folder, and for a receipt.
    pub file: String,
}

impl Label {
    pub fn of(text: &str, is_folder: bool) -> Label {
        let found =
            PLATFORMS.iter().find_map(|(platform, it)| Some((*platform, it.captures(text)?)));
        let Some((platform, parts)) = found else { return Label::plain(text, is_folder) };
        let part = |name| parts.name(name).map(|part| part.as_str().to_owned());
        let version = part("version").unwrap_or_default();
        Label {
            platform,
            name: part("name").unwrap_or_default(),
            id: part("id"),
            late: part("late").is_some(),
            version: (version.len(), version),
            file: part("file").unwrap_or_default(),
        }
    }

    fn plain(text: &str, is_folder: bool) -> Label {
        let of_file = || archive::stem(text).or(text.rsplit_once('.').map(|(stem, _)| stem));
        let stem = if is_folder { text } else { of_file().unwrap_or(text) };
        let numbered = NUMBERED.captures(stem);
        Label {
            platform: if numbered.is_some() { Platform::Chaoxing } else { Platform::Plain },
            name: numbered.as_ref().map_or(stem, |parts| &parts[2]).to_owned(),
            id: numbered.map(|parts| parts[1].to_owned()),
            late: false,
            version: Default::default(),
            file: if is_folder { "" } else { text }.to_owned(),
        }
    }
}

/// The name that a file had before Canvas numbered it: `Main.java` for `Main-1.java`.
pub fn original_name(file: &str) -> String {
    RESUBMITTED.replace(file, "$2").into_owned()
}

/// Takes the assignment's title off Blackboard's names. Both it and a user's name may have
/// underscores, so the title is what all names begin with.
pub fn shorten_blackboard_names(labels: &mut [&mut Label]) {
    let mut names =
        labels.iter().filter(|it| it.platform == Platform::Blackboard).map(|it| &it.name);
    let Some(first) = names.next().cloned() else { return };
    let mut titles = first.rmatch_indices('_').map(|(end, _)| &first[..=end]);
    let length = titles.find(|title| names.clone().all(|it| it.starts_with(title))).map(str::len);
    for label in labels.iter_mut().filter(|it| it.platform == Platform::Blackboard) {
        label.name.drain(..length.unwrap_or(0));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_platforms_names_are_taken_apart() {
        let names = [
            ("s1_LATE_12_345_a_1_2_b.py", "s1 12 late a_1_2_b.py"),
            ("s1_12_text.html", "s1 12 text.html"),
            ("s_one_late_12_3456_a.py", "s_one 12 late a.py"),
            ("S One_77_assignsubmission_file_", "S One 77"),
            ("S One_77_assignsubmission_file_a_1_2_b.c", "S One 77 a_1_2_b.c"),
            ("Lab_1_s1_attempt_2026-03-01-10-00-00_a.py", "Lab_1_s1 a.py"),
            ("Lab_1_s1_attempt_2026-03-01-10-00-00.txt", "Lab_1_s1"),
            ("20260001-学生甲.zip", "学生甲 20260001 20260001-学生甲.zip"),
            ("s.one.tar.gz", "s.one s.one.tar.gz"),
        ];
        for (text, expected) in names {
            let Label { name, id, late, file, .. } = Label::of(text, false);
            let parts = [Some(name), id, late.then(|| "late".into()), Some(file)];
            assert_eq!(parts.into_iter().flatten().collect::<Vec<_>>().join(" ").trim(), expected);
        }
    }

    #[test]
    fn canvas_numbers_are_undone() {
        let names = ["Main-1.java", "x.tar-1.gz", "x-2.tar.gz", "a-1-1.c", "lab-2026.py", "a-1"];
        let expected = ["Main.java", "x.tar.gz", "x.tar.gz", "a.c", "lab-2026.py", "a-1"];
        assert_eq!(names.map(original_name), expected);
    }
}
