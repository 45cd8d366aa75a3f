//! Makes a whole lab: the teacher's cases and note, and the folder that students are given.

mod cases;
mod starters;
mod texts;

use anyhow::Result;
use tile_core::puzzle::Board;

use self::cases::LabCases;
pub use self::starters::{STARTERS, Starter};
pub use self::texts::{LOCALES, Locale};
use super::generate::{Plan, case_lists};

pub const TEACHERS_NOTE: &str = "README.md";

pub struct Kit {
    /// Each file's path within the lab, and its text.
    pub files: Vec<(String, String)>,
    pub public_cases: usize,
    pub hidden_cases: usize,
}

impl Kit {
    /// `seed` decides the hidden cases, and the first of the `starters` is the one in `starter`.
    pub fn new(
        goal: &Board,
        seed: u64,
        starters: &[&'static Starter],
        locale: &Locale,
        threads: usize,
    ) -> Result<Kit> {
        let cases = LabCases::new(goal, seed, threads)?;
        let starters = starters::with_folders(starters);
        let mut values = texts::public_values(&cases, &starters, locale);
        let mut files = Vec::new();

        for suite in ["cases", "students/cases"] {
            files
                .push((format!("{suite}/suite.yaml"), texts::fill(texts::SUITE_DEFAULTS, &values)));
            files.extend(case_files(&format!("{suite}/public"), &cases.public));
        }
        files.push(("students/handout.html".into(), texts::fill(locale.handout, &values)));
        for (folder, starter) in &starters {
            files.push((format!("students/{folder}/{}", starter.file), starter.source.into()));
        }

        // The students' files are complete, so only the teacher's can hold the seed.
        values.push(("command", format!("judge init DIR --goal \"{goal}\" --seed {seed}")));
        files
            .push(("cases/hidden/suite.yaml".into(), texts::fill(texts::HIDDEN_DEFAULTS, &values)));
        files.extend(case_files("cases/hidden", &cases.hidden));
        files.push((TEACHERS_NOTE.into(), texts::fill(locale.teachers_note, &values)));
        Ok(Kit { files, public_cases: cases.public.cases(), hidden_cases: cases.hidden.cases() })
    }
}

fn case_files(folder: &str, plan: &Plan) -> impl Iterator<Item = (String, String)> {
    case_lists(plan).map(move |file| (format!("{folder}/{}", file.name), file.text))
}
