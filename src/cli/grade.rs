use std::collections::BTreeMap;
use std::io;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, bail};
use encoding_rs::Encoding;

use super::destination::{self, Destination};
use super::gradebook::GradebookFlags;
use super::judging::{Dealt, Judging};
use super::loading::whole_suite;
use super::output::warn;
use super::progress::Progress;
use super::report_flags::{Reports, read_results};
use super::sandbox::Confinement;
use super::words::{build_flags, operand};
use crate::build::Builder;
use crate::grade::{Exam, Grader, OutFolder};
use crate::intake::{self, Class, Download, Override, Student};
use crate::report::html;
use crate::results::{CaseRecord, Outcome, Results, Submission};
use crate::suite::{InputKeys, values};

const HELP: &str = "\
DIR gets results.json, grades.csv, index.html and feedback/<student>.html. Progress is saved
there, so the same command goes on after an interruption, and reruns only what has changed.
Exits with 0 when every submission got its verdicts.

Examples:
  judge grade cases/eight examples/class --out lab1
  judge grade cases/eight submissions.zip --out lab1 --gradebook canvas.csv";

/// Grade a whole class
#[derive(clap::Args)]
#[command(after_help = HELP)]
pub struct Args {
    /// A folder of cases, or one YAML file
    cases: PathBuf,
    /// A folder, zip or tar.gz: plain, or as Canvas, Moodle, Blackboard or Chaoxing name things
    submissions: PathBuf,
    /// The folder for the grades, the pages and the saved progress
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    /// A YAML file of students who need another entry point, input, encoding or score
    #[arg(long, value_name = "FILE")]
    overrides: Option<PathBuf>,
    /// Grade this student again, by name or id, and leave the others as they are; may be repeated
    #[arg(long, value_name = "STUDENT", conflicts_with = "shard")]
    only: Vec<String>,
    /// Forget the saved progress, and run everything again
    #[arg(long)]
    fresh: bool,
    /// The encoding of the file names in archives, such as gbk
    #[arg(long, value_name = "LABEL", value_parser = values::encoding, default_value = "utf-8")]
    name_encoding: &'static Encoding,
    #[command(flatten)]
    gradebook: GradebookFlags,
    #[command(flatten)]
    judging: Judging,
    #[command(flatten)]
    confinement: Confinement,
    #[command(flatten)]
    reports: Reports,
}

pub fn run(args: Args) -> Result<Outcome> {
    let reporter = args.reports.prepare(args.judging.explain)?;
    args.submissions
        .metadata()
        .with_context(|| format!("cannot read {}", args.submissions.display()))?;
    if args.gradebook.gradebook.is_some() && args.judging.shard.is_some() {
        bail!("a shard has only some students; give --gradebook to `judge report` instead");
    }
    let progress = Progress::start();
    let loaded = args.judging.load(&args.cases, Dealt::Students, &|event| progress.show(event))?;
    drop(progress);
    if args.gradebook.gradebook.is_some() && loaded.exam.problems.len() < loaded.ids.len() {
        warn("with --filter, the gradebook gets the scores on only some of the cases");
    }
    let destination = Destination::open(&args.out, &args.gradebook)?;
    let folder = &destination.folder;
    let class = args.class(folder, &loaded.ids)?;
    let overrides = match &args.overrides {
        Some(file) => intake::overrides(file, &class)?,
        None => vec![Override::default(); class.students.len()],
    };
    let students: Vec<_> = class.students.iter().zip(&overrides).collect();
    let chosen = args.chosen(&class)?.into_iter().map(|index| students[index]).collect::<Vec<_>>();
    let earlier = args.earlier(&loaded.exam)?;

    let private = vec![whole_suite(&args.cases), args.submissions.clone(), args.out.clone()];
    let builder = cfg!(unix).then(|| args.confinement.builder(private)).transpose()?;
    let stopped = || {
        format!(
            "stopped while grading into {}; the same command goes on from here",
            args.out.display()
        )
    };
    let graded = args
        .grade(&loaded.exam, &loaded.ids, builder.as_ref(), folder, &chosen)
        .with_context(stopped)?;

    let submissions = with_earlier(graded, earlier, &class);
    let has_programs = submissions.iter().any(|submission| submission.program.is_some());
    let results = reporter.compared(Results {
        is_class: true,
        part: loaded.part(|| {
            Vec::from_iter(
                students.iter().map(|(it, own)| (it.title(), it.files.digests(|_| true).ok(), own)),
            )
        }),
        protections: builder.filter(|_| has_programs).map(|it| it.sandbox().protections()),
        ..loaded.exam.results(submissions)
    });
    destination.write(&results, &reporter)
}

impl Args {
    fn class(&self, folder: &OutFolder, ids: &[String]) -> Result<Class> {
        let (path, encoding) = (&self.submissions, self.name_encoding);
        let ours = [&self.out].into_iter().chain(&self.overrides).chain(&self.gradebook.gradebook);
        let ours: Vec<_> =
            ours.flat_map(|path| path.canonicalize()).chain([whole_suite(&self.cases)]).collect();
        if path.canonicalize().ok() == self.out.canonicalize().ok() {
            bail!("--out is the folder of the submissions; choose another");
        }
        let download = Download { ids, encoding, scratch: &folder.scratch(), left_out: &ours };
        let class = Class::at(path, download)
            .with_context(|| format!("cannot read the submissions in {}", path.display()))?;
        if let [only] = &class.students[..]
            && only.files.paths.len() + only.files.remarks.len() > 1
        {
            warn(&format!(
                "all files were taken as one student's, {}; for a class, give the folder that has one file or folder for each",
                only.title()
            ));
        }
        if class.students.is_empty() {
            bail!(
                "{} holds no submission; it needs a file or a folder for each student",
                path.display()
            );
        }
        if let Some(name) = &class.malformed_name {
            warn(&format!(
                "names such as {name} are not {}; set --name-encoding (gbk, say)",
                encoding.name()
            ));
        }
        let named = |it: &Student| Submission {
            name: it.name.clone(),
            id: it.id.clone(),
            ..Submission::default()
        };
        let pages = html::feedback_files(&Vec::from_iter(class.students.iter().map(named)));
        pages.iter().try_for_each(|page| folder.check_free(page))?;
        Ok(class)
    }

    /// The indices of the students to grade.
    fn chosen(&self, class: &Class) -> Result<Vec<usize>> {
        let only =
            self.only.iter().map(|name| class.find(name).map_err(|why| anyhow!("--only: {why}")));
        let only = only.collect::<Result<Vec<_>>>()?;
        let all = (0..class.students.len()).filter(|index| only.is_empty() || only.contains(index));
        Ok(self
            .judging
            .shard
            .map_or_else(|| all.clone().collect(), |shard| shard.share(all.clone().collect())))
    }

    /// With `--only`, everyone's results of the last run, scored by the cases as they are now.
    fn earlier(&self, exam: &Exam) -> Result<Vec<Submission>> {
        let path = self.out.join(destination::RESULTS);
        if self.only.is_empty() || !path.exists() {
            return Ok(Vec::new());
        }
        let Results { cases, submissions, .. } = read_results(&path)?;
        if cases.iter().map(CaseRecord::identity).ne(exam.records.iter().map(CaseRecord::identity))
        {
            bail!("{} has other cases than these; grade everyone, without --only", path.display());
        }
        Ok(submissions.into_iter().map(|submission| submission.assessed(&exam.records)).collect())
    }

    fn grade(
        &self,
        exam: &Exam,
        ids: &[String],
        builder: Option<&Builder>,
        folder: &OutFolder,
        students: &[(&Student, &Override)],
    ) -> io::Result<Vec<Submission>> {
        if self.fresh && self.only.is_empty() {
            folder.start_over()?;
        }
        let progress = Progress::start();
        let grader = Grader {
            exam,
            ids,
            builder,
            setup: self.confinement.digest(),
            name_encoding: self.name_encoding,
            scratch: &folder.scratch(),
            jobs: (exam.options.jobs / students.len().max(1)).max(1),
            listener: &|event| progress.show(event),
        };
        let mut graded = grader.grade_all(students, folder, !self.only.is_empty())?;
        for (graded, (_, own)) in graded.iter_mut().zip(students) {
            graded.rerun = self.rerun(graded, own);
            if graded.score > graded.max_score {
                warn(&format!(
                    "{} is given {} of {} points",
                    graded.title(),
                    graded.score,
                    graded.max_score
                ));
            }
        }
        Ok(graded)
    }

    /// For the student to run among their own files, where flags can say what their overrides do.
    fn rerun(&self, graded: &Submission, own: &Override) -> Vec<String> {
        let has_keys =
            own.output.is_some() || own.encoding.is_some() || own.input != InputKeys::default();
        let (command, options) = match &graded.program {
            _ if has_keys || own.command.is_some() => return Vec::new(),
            Some(_) => ("run", build_flags(own.main.as_deref(), &own.flags)),
            None => ("check", Vec::new()),
        };
        let words = [command.to_owned(), operand(&self.cases), operand(Path::new("."))];
        self.judging.rerun(words.into_iter().chain(options))
    }
}

/// The whole class in its order, where `graded` are some of it and `earlier` may be the rest.
fn with_earlier(
    graded: Vec<Submission>,
    earlier: Vec<Submission>,
    class: &Class,
) -> Vec<Submission> {
    let by_title =
        earlier.into_iter().chain(graded).map(|it| ((it.name.clone(), it.id.clone()), it));
    let mut latest: BTreeMap<_, _> = by_title.collect();
    let present =
        class.students.iter().filter_map(|it| latest.remove(&(it.name.clone(), it.id.clone())));
    let mut submissions: Vec<_> = present.collect();
    submissions.extend(latest.into_values());
    submissions
}
