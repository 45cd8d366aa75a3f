//! The programs of one submission. Each folder of cases may ask for another.

use std::path::Path;
use std::sync::OnceLock;

use tile_reader::Note;
use tile_runner::language::{BuildOptions, NotBuilt, Program, Unclear};
use tile_runner::process::Runner;

use crate::grade::adapt::StartReplacement;
use crate::judge::{SolvedCase, SolvedSuite};
use crate::lab::overrides::RunKeys;
use crate::record::{CaseResult, Concern, ProgramRecord, QuestionKind};

pub type BuildResult<'a> = Result<Program<'a>, NotBuilt>;
type BuildFunction<'a> = Box<dyn Fn(&BuildOptions) -> BuildResult<'a> + Send + Sync + 'a>;

/// Builds each program when a case first needs it.
pub struct Builds<'a> {
    own: BuildOptions,
    build: BuildFunction<'a>,
    replacement: Option<StartReplacement<'a>>,
    parts: Vec<Part<'a>>,
    /// Whether the submission's own entry point replaces only those of the suite that are missing.
    replaces_only_missing: bool,
}

/// The cases that have one `program`.
struct Part<'a> {
    program: BuildOptions,
    built: OnceLock<BuiltPart<'a>>,
}

struct BuiltPart<'a> {
    options: BuildOptions,
    result: BuildResult<'a>,
    /// Whether the submission's own entry point stands for a missing one.
    is_replaced: bool,
}

impl SolvedSuite {
    /// The submission's `own` options win over each case's `program`. But where the suite names
    /// several entry points, the submission's own replaces only those that are missing.
    pub fn builds<'a>(
        &self,
        own: BuildOptions,
        build: impl Fn(&BuildOptions) -> BuildResult<'a> + Send + Sync + 'a,
    ) -> Builds<'a> {
        let own = BuildOptions { encoding: own.encoding.or(Some(self.source_encoding())), ..own };
        let mut parts: Vec<Part<'a>> = Vec::new();
        for program in self.solved_cases.iter().map(|solved| &solved.case.settings.program) {
            if parts.iter().all(|known| known.program != *program) {
                parts.push(Part { program: program.clone(), built: OnceLock::new() });
            }
        }
        let replaces_only_missing = own.entry_point().is_some() && self.entry_points.len() > 1;
        Builds { own, build: Box::new(build), replacement: None, parts, replaces_only_missing }
    }
}

impl<'a> Builds<'a> {
    pub fn for_case(&self, solved: &SolvedCase) -> &BuildResult<'a> {
        &self.built(self.part_of(solved)).result
    }

    /// The case must have the `program` of one of the suite's.
    fn part_of(&self, solved: &SolvedCase) -> &Part<'a> {
        let found = self.parts.iter().find(|part| part.program == solved.case.settings.program);
        found.expect("the suite has a case with this program")
    }

    fn built<'s>(&self, part: &'s Part<'a>) -> &'s BuiltPart<'a> {
        part.built.get_or_init(|| {
            let is_replaced = self.replaces_only_missing && self.lacks(&part.program);
            let mut own = self.own.clone();
            if self.replaces_only_missing && !is_replaced {
                (own.main, own.command) = (None, None);
            }
            let options = own.over(&part.program);
            BuiltPart { result: (self.build)(&options), options, is_replaced }
        })
    }

    /// Whether the submission has no file that this `program` names, or has several of that name
    /// among which its own `main` chooses.
    fn lacks(&self, program: &BuildOptions) -> bool {
        program.entry_files().into_iter().all(|file| {
            match (self.build)(&BuildOptions { main: Some(file.into()), ..program.clone() }) {
                Err(NotBuilt::Unclear(Unclear::NoSuchMain(_))) => true,
                Err(NotBuilt::Unclear(Unclear::SeveralEntryPoints(_))) => self.own_names(file),
                _ => false,
            }
        })
    }

    fn own_names(&self, file: &Path) -> bool {
        self.own.entry_files().iter().any(|own| own.ends_with(file) || file.ends_with(own))
    }

    /// Whether the submission's own entry point runs for this part, and for another entry point too.
    fn is_shared(&self, part: &Part<'a>) -> bool {
        let runs_it_too = |other: &Part<'a>| {
            other.program.entry_point() != part.program.entry_point()
                && (self.built(other).is_replaced
                    || other.program.entry_files().iter().any(|file| self.own_names(file)))
        };
        self.built(part).is_replaced && self.parts.iter().any(runs_it_too)
    }

    pub(super) fn replacing(self, replacement: Option<StartReplacement<'a>>) -> Builds<'a> {
        Builds { replacement, ..self }
    }

    /// Runs the case's program, or records why there is none.
    pub fn run_case(
        &self,
        suite: &SolvedSuite,
        solved: &SolvedCase,
        io: &RunKeys,
        runner: &mut Runner<'_>,
    ) -> CaseResult {
        let part = self.part_of(solved);
        let BuiltPart { options, result: built, .. } = self.built(part);
        let replacement = self.replacement.as_ref().filter(|_| built.is_ok());
        let rebuilt = replacement.map(|it| it.build(options, solved.case.puzzle.start()));
        let mut result = match rebuilt.as_ref().unwrap_or(built) {
            Ok(program) => suite.run_one(solved, program, io, runner),
            Err(why) => return solved.not_built(why),
        };
        if self.is_shared(part) {
            result.add_note(Note::SharedProgram);
        }
        result
    }

    pub fn build_all(&self) {
        for part in &self.parts {
            self.built(part);
        }
    }

    /// Those that have been built so far, or have failed to.
    pub fn attempted(&self) -> impl Iterator<Item = &BuildResult<'a>> {
        self.parts.iter().filter_map(|part| Some(&part.built.get()?.result))
    }

    /// One record for all the programs that gave these results.
    pub fn record(&self, results: &[CaseResult]) -> ProgramRecord {
        merged_record(self.attempted().map(program_record), results)
    }

    /// What a person must clear up before there is a program for every case.
    pub fn concerns(&self) -> Vec<Concern> {
        let obstacles = self.attempted().filter_map(|built| built.as_ref().err()?.obstacle());
        let mut concerns =
            Vec::from_iter(obstacles.map(|why| Concern::new(QuestionKind::UnclearEntryPoint, why)));
        concerns.dedup();
        concerns
    }
}

pub fn program_record(built: &BuildResult<'_>) -> ProgramRecord {
    match built {
        Ok(program) => ProgramRecord {
            language: program.language().map(str::to_owned),
            main: program.entry().map(str::to_owned),
            repairs: program.repairs().to_vec(),
        },
        Err(NotBuilt::Failed { repairs, .. }) => {
            ProgramRecord { repairs: repairs.clone(), ..ProgramRecord::default() }
        }
        Err(_) => ProgramRecord::default(),
    }
}

/// One record for all of a submission's programs: the first entry point, and every repair.
pub fn merged_record(
    programs: impl IntoIterator<Item = ProgramRecord>,
    results: &[CaseResult],
) -> ProgramRecord {
    let mut merged = ProgramRecord::default();
    let mut repairs = Vec::new();
    for program in programs {
        merged.language = merged.language.or(program.language);
        merged.main = merged.main.or(program.main);
        repairs.extend(program.repairs);
    }
    repairs.extend(results.iter().filter_map(|result| result.run.as_ref()?.repair.clone()));
    for repair in repairs {
        if !merged.repairs.contains(&repair) {
            merged.repairs.push(repair);
        }
    }
    merged
}
