//! The programs of one submission. Each folder of cases may ask for another.

use std::sync::OnceLock;

use crate::exec::language::{BuildOptions, NotBuilt, Program};
use crate::exec::process::Runner;
use crate::grade::adapt::StartReplacement;
use crate::grade::{IoOverrides, SolvedCase, SolvedSuite};
use crate::record::{CaseResult, Concern, ProgramRecord, QuestionKind};

pub type BuildResult<'a> = Result<Program<'a>, NotBuilt>;
type BuildFunction<'a> = Box<dyn Fn(&BuildOptions) -> BuildResult<'a> + Send + Sync + 'a>;

/// Builds each program when a case first needs it.
pub struct Builds<'a> {
    own: BuildOptions,
    build: BuildFunction<'a>,
    replacement: Option<StartReplacement<'a>>,
    programs: Vec<(BuildOptions, OnceLock<BuildResult<'a>>)>,
}

impl SolvedSuite {
    /// The submission's `own` options win over each case's `program`.
    pub fn builds<'a>(
        &self,
        own: BuildOptions,
        build: impl Fn(&BuildOptions) -> BuildResult<'a> + Send + Sync + 'a,
    ) -> Builds<'a> {
        let own = BuildOptions { encoding: own.encoding.or(Some(self.source_encoding())), ..own };
        let mut programs: Vec<(BuildOptions, _)> = Vec::new();
        for solved in &self.solved_cases {
            let options = own.over(&solved.case.settings.program);
            if programs.iter().all(|(known, _)| *known != options) {
                programs.push((options, OnceLock::new()));
            }
        }
        Builds { own, build: Box::new(build), replacement: None, programs }
    }
}

impl<'a> Builds<'a> {
    /// The case must have the `program` of one of the suite's.
    pub fn for_case(&self, solved: &SolvedCase) -> &BuildResult<'a> {
        let wanted = self.own.over(&solved.case.settings.program);
        let found = self.programs.iter().find(|(options, _)| *options == wanted);
        let (options, built) = found.expect("the suite has a case with this program");
        built.get_or_init(|| (self.build)(options))
    }

    pub(super) fn replacing(self, replacement: Option<StartReplacement<'a>>) -> Builds<'a> {
        Builds { replacement, ..self }
    }

    /// Runs the case's program, or records why there is none.
    pub fn run_case(
        &self,
        suite: &SolvedSuite,
        solved: &SolvedCase,
        io: &IoOverrides,
        runner: &mut Runner<'_>,
    ) -> CaseResult {
        let built = self.for_case(solved);
        let rebuilt = self.replacement.as_ref().filter(|_| built.is_ok()).map(|replacement| {
            let options = self.own.over(&solved.case.settings.program);
            replacement.build(&options, solved.case.puzzle.start())
        });
        match rebuilt.as_ref().unwrap_or(built) {
            Ok(program) => suite.run_one(solved, program, io, runner),
            Err(why) => solved.not_built(why),
        }
    }

    pub fn build_all(&self) {
        for (options, built) in &self.programs {
            built.get_or_init(|| (self.build)(options));
        }
    }

    /// Those that have been built so far, or have failed to.
    pub fn attempted(&self) -> impl Iterator<Item = &BuildResult<'a>> {
        self.programs.iter().filter_map(|(_, built)| built.get())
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
