//! Grades a class, from its download to its results.

use std::collections::{HashMap, HashSet};
use std::io;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, bail};
use encoding_rs::Encoding;
use tile_core::parallel;
use tile_runner::process::Protections;

use super::copies::WorkCopies;
use super::folder::{self, EVIDENCE, FEEDBACK, GradingFolder};
use super::places::Places;
use super::redecide::{keep_earlier, read_entries, seen_in};
use super::student::digest_of_work;
use super::warning::Warning;
use super::{AdaptMode, Grader, Instructions, SeenResults, rerun};
use crate::intake::download::{Class, Download, DownloadLayout, Platform, StrayFile, Student};
use crate::judge::load::{CaseChoice, ChosenCases, ShardBy, suite_root};
use crate::judge::{Confinement, Event, Listener, try_each, warn};
use crate::lab::overrides::{Override, StudentName, find_student};
use crate::lab::suite;
use crate::record::{CaseRecord, DownloadRecord, Results, Submission};

/// All that `judge grade` is asked to do.
#[derive(Clone, Debug)]
pub struct ClassJob {
    pub cases: PathBuf,
    pub choice: CaseChoice,
    pub submissions: PathBuf,
    /// The download's layout, if it is not to be recognised.
    pub layout: Option<DownloadLayout>,
    pub name_encoding: &'static Encoding,
    pub out: PathBuf,
    pub overrides: Option<PathBuf>,
    pub gradebook: Option<PathBuf>,
    /// The names or ids of the students to grade again. With none, everyone is graded.
    pub only: Vec<String>,
    pub fresh: bool,
    pub adapt: AdaptMode,
    pub confinement: Confinement,
}

impl ClassJob {
    fn places(&self) -> Places {
        let teachers_files = self.overrides.iter().chain(&self.gradebook);
        Places::new(&self.cases, &self.submissions, &self.out, teachers_files)
    }
}

/// The students of a class who are graded together.
struct Batch<'a> {
    class: &'a Class,
    /// One for each of the class's students.
    instructions: &'a [Instructions],
    chosen: &'a [usize],
    /// Whether their cached results are forgotten first.
    is_fresh: bool,
}

/// Returns the results with the folder, still locked, that their reports belong in.
pub fn grade_class(job: &ClassJob, listener: Listener<'_>) -> Result<(Results, GradingFolder)> {
    job.submissions
        .metadata()
        .with_context(|| format!("cannot read {}", job.submissions.display()))?;
    let cases = solve_cases(job, listener)?;
    let folder = GradingFolder::open(&job.out, job.gradebook.is_some())?;
    let class = read_class(job, &cases.ids, &folder, listener)?;
    let mut instructions = read_instructions(job, &class, &cases.ids, &folder)?;
    let chosen = choose_students(job, &class)?;
    let kept = use_earlier(job, &class, &chosen, &mut instructions, &cases, &folder, listener)?;

    if job.fresh && job.only.is_empty() {
        folder.clear_caches()?;
    }
    let batch = Batch {
        class: &class,
        instructions: &instructions,
        chosen: &chosen,
        is_fresh: !job.only.is_empty(),
    };
    let (graded, protections) = grade_batch(job, &cases, &batch, &folder, listener)?;

    let submissions = in_class_order(&class, kept, graded);
    copy_work(job, &batch, &submissions, &folder, listener)
        .and_then(|()| folder::outputs_in(folder.path()).keep_only(&submissions))
        .with_context(|| format!("cannot write into {}", job.out.display()))?;
    let has_programs = submissions.iter().any(|submission| submission.program.is_some());
    let results = Results {
        is_class: true,
        download: Some(DownloadRecord {
            layout: class.layout.to_string(),
            left_out: class.strays.iter().map(|stray| stray.name.clone()).collect(),
        }),
        part: cases.part(|| identify_work(&class, &instructions)),
        protections: has_programs.then_some(protections),
        ..cases.suite.results(submissions)
    };
    Ok((results, folder))
}

/// Adds what the folder's last results showed to the `instructions` of each student with an entry.
/// Returns the results that `--only` keeps.
fn use_earlier(
    job: &ClassJob,
    class: &Class,
    chosen: &[usize],
    instructions: &mut [Instructions],
    cases: &ChosenCases,
    folder: &GradingFolder,
    listener: Listener<'_>,
) -> Result<Vec<Submission>> {
    let is_needed = !job.only.is_empty() || instructions.iter().any(Instructions::has_entry);
    let earlier = if is_needed { folder.results()? } else { None };
    let mut last_ties = folder.last_ties()?;
    let students = class.students.iter().zip(student_names(class));
    for ((student, name), own) in
        students.zip(&mut *instructions).filter(|(_, own)| own.has_entry())
    {
        own.earlier = seen_in(earlier.as_ref(), name);
        own.last_ties = last_ties.remove(&student.title()).unwrap_or_default();
    }
    let Some(earlier) = earlier.filter(|_| !job.only.is_empty()) else { return Ok(Vec::new()) };
    let graded: HashSet<_> = earlier.submissions.iter().map(Submission::title).collect();
    let others = class.students.iter().enumerate().filter(|(index, _)| !chosen.contains(index));
    let mut students = Vec::from_iter(others.map(|(_, student)| student.title()));
    students.retain(|title| !graded.contains(title));
    if !students.is_empty() {
        warn(listener, Warning::NotGraded { students });
    }
    let work_of = |student: &Student| {
        let unpacked = tempfile::tempdir_in(folder.scratch())?;
        let files = student.files.clone().unpacked(job.name_encoding, unpacked.path())?;
        digest_of_work(student, &files)
    };
    keep_earlier(earlier, class, chosen, instructions, &cases.suite, work_of, listener)
}

/// A student whom `judge review` wants graded again.
pub struct Regrade {
    pub title: String,
    /// It stands in place of their entry in `decisions.yaml`.
    pub entry: Override,
    pub earlier: SeenResults,
}

/// Grades some students, and writes no report. It fails unless the cases still have one of the
/// `cases_digests` that the class was graded with. Their points are those of the stored `records`.
pub fn grade_students_again(
    job: &ClassJob,
    cases_digests: &[String],
    records: Vec<CaseRecord>,
    students: Vec<Regrade>,
    listener: Listener<'_>,
) -> Result<Vec<Submission>> {
    let mut cases = solve_cases(job, listener)?;
    if !cases_digests.contains(&cases.suite.digest()) {
        bail!("the cases have changed since the class was graded; run `judge grade` again");
    }
    cases.suite.records = records;
    let folder = GradingFolder::open(&job.out, false)?;
    let class = read_class(job, &cases.ids, &folder, listener)?;
    let names = student_names(&class);
    let overrides = read_entries(job.overrides.as_deref(), &names, &cases.ids)?;
    let mut instructions = Vec::from_iter(
        overrides
            .into_iter()
            .map(|overrides| Instructions { overrides, ..Instructions::default() }),
    );
    let mut chosen = Vec::new();
    for Regrade { title, entry, earlier } in students {
        let student = class.students.iter().position(|student| student.title() == title);
        let student = student
            .with_context(|| format!("{title} is no longer in {}", job.submissions.display()))?;
        instructions[student].decisions = entry;
        instructions[student].earlier = Some(earlier);
        chosen.push(student);
    }
    let batch =
        Batch { class: &class, instructions: &instructions, chosen: &chosen, is_fresh: job.fresh };
    Ok(grade_batch(job, &cases, &batch, &folder, listener)?.0)
}

/// Also returns the protections that programs ran under.
fn grade_batch(
    job: &ClassJob,
    cases: &ChosenCases,
    batch: &Batch<'_>,
    folder: &GradingFolder,
    listener: Listener<'_>,
) -> Result<(Vec<Submission>, Protections)> {
    let private = vec![suite_root(&job.cases), job.submissions.clone(), job.out.clone()];
    let builder = job.confinement.builder(private, listener)?;
    let grader = Grader {
        suite: &cases.suite,
        ids: &cases.ids,
        builder: &builder,
        setup: job.confinement.digest(),
        cases_digest: cases.suite.digest(),
        name_encoding: job.name_encoding,
        scratch: &folder.scratch(),
        adapt: job.adapt,
        rerun: &|keys, is_program| {
            rerun::for_student(&job.cases, &job.choice.keys, keys, is_program)
        },
        listener,
    };
    let graded = grade_students(&grader, batch, folder).with_context(|| {
        format!(
            "stopped while grading into {}; the same command goes on from here",
            job.out.display()
        )
    })?;
    Ok((graded, builder.sandbox().protections()))
}

/// Leaves the unpacked work of the batch's students in the folder.
fn copy_work(
    job: &ClassJob,
    batch: &Batch<'_>,
    submissions: &[Submission],
    folder: &GradingFolder,
    listener: Listener<'_>,
) -> io::Result<()> {
    let stems =
        folder::student_stems(&Vec::from_iter(submissions.iter().map(Submission::student_name)));
    let (copies, scratch) = (WorkCopies::of(folder.path()), folder.scratch());
    copies.keep_only(&stems)?;
    let chosen = batch.chosen.iter().map(|&index| &batch.class.students[index]);
    let files: HashMap<_, _> = chosen.map(|student| (student.title(), &student.files)).collect();
    parallel::for_each(
        job.choice.options.jobs,
        submissions.iter().zip(&stems),
        |(submission, stem)| {
            let work = submission.handed_in.as_ref().and_then(|handed_in| handed_in.work.as_ref());
            let Some((&files, work)) = files.get(&submission.title()).zip(work) else { return };
            let copied = copies.update(stem, work, &scratch, |copy| {
                let unpacked = tempfile::tempdir_in(&scratch)?;
                files.clone().unpacked(job.name_encoding, unpacked.path())?.lay_out(copy)
            });
            if let Err(why) = copied {
                warn(
                    listener,
                    Warning::NotCopied { student: submission.title(), why: why.to_string() },
                );
            }
        },
    );
    Ok(())
}

fn solve_cases(job: &ClassJob, listener: Listener<'_>) -> Result<ChosenCases> {
    let places = job.places();
    places.check_apart()?;
    let suite = places.own_files_of(suite::load(&job.cases, job.choice.options.jobs))?;
    let mut cases = job.choice.solve(suite, ShardBy::Students, listener)?;
    if job.gradebook.is_some() && cases.suite.records.len() < cases.ids.len() {
        warn(listener, Warning::FilteredGradebook);
    }
    for (record, solved) in cases.suite.records.iter_mut().zip(&cases.suite.solved_cases) {
        record.student_copy = rerun::student_copy(&solved.case, &job.cases);
    }
    Ok(cases)
}

fn read_class(
    job: &ClassJob,
    ids: &[String],
    folder: &GradingFolder,
    listener: Listener<'_>,
) -> Result<Class> {
    let (path, encoding) = (&job.submissions, job.name_encoding);
    let places = job.places();
    let other_grading_folders = places.other_grading_folders();
    let left_out = [places.apart_from_class(), other_grading_folders.clone()].concat();
    let download = Download {
        ids,
        layout: job.layout.as_ref(),
        encoding,
        scratch: &folder.scratch(),
        left_out: &left_out,
    };
    let mut class = Class::at(path, download)
        .with_context(|| format!("cannot read the submissions in {}", path.display()))?;
    class.strays.extend(other_grading_folders.iter().map(|folder| StrayFile {
        name: folder.file_name().unwrap_or_default().to_string_lossy().into_owned(),
        may_be_work: true,
    }));
    let is_guess = job.layout.is_none() && class.layout.platform() == Some(Platform::Plain);
    match &class.students[..] {
        [] => bail!(
            "{} holds no submission; it needs a file or a folder for each student",
            path.display()
        ),
        [only] if is_guess && only.files.paths.len() + only.files.remarks.len() > 1 => {
            warn(listener, Warning::OneStudent { student: only.title() });
        }
        _ => {}
    }
    let unclaimed = class.strays.iter().filter(|stray| stray.may_be_work);
    let names = Vec::from_iter(unclaimed.map(|stray| stray.name.clone()));
    if !names.is_empty() {
        warn(listener, Warning::NobodysWork { names });
    }
    if let Some(example) = class.malformed_name.clone() {
        warn(listener, Warning::MalformedNames { example, encoding: encoding.name() });
    }
    for pages in [FEEDBACK, EVIDENCE] {
        folder::page_files(pages, &student_names(&class))
            .iter()
            .try_for_each(|page| folder.check_free(page))?;
    }
    Ok(class)
}

fn student_names(class: &Class) -> Vec<StudentName<'_>> {
    class
        .students
        .iter()
        .map(|student| StudentName { name: &student.name, id: student.id.as_deref() })
        .collect()
}

/// Reads the overrides and the decisions, for each student in turn.
fn read_instructions(
    job: &ClassJob,
    class: &Class,
    ids: &[String],
    folder: &GradingFolder,
) -> Result<Vec<Instructions>> {
    let read = |file: Option<&Path>| read_entries(file, &student_names(class), ids);
    let entries =
        read(job.overrides.as_deref())?.into_iter().zip(read(folder.decisions().as_deref())?);
    Ok(entries
        .map(|(overrides, decisions)| Instructions {
            overrides,
            decisions,
            ..Instructions::default()
        })
        .collect())
}

/// The indices of the students to grade.
fn choose_students(job: &ClassJob, class: &Class) -> Result<Vec<usize>> {
    let names = student_names(class);
    let only = job
        .only
        .iter()
        .map(|name| find_student(&names, name).map_err(|why| anyhow!("--only: {why}")));
    let only = only.collect::<Result<Vec<_>>>()?;
    let chosen =
        (0..class.students.len()).filter(|index| only.is_empty() || only.contains(index)).collect();
    Ok(match job.choice.shard {
        Some(shard) => shard.share(chosen),
        None => chosen,
    })
}

/// Grades several students at once. A worker who finds none left joins in another's cases. The
/// machine's first error stops them all.
fn grade_students(
    grader: &Grader<'_>,
    batch: &Batch<'_>,
    folder: &GradingFolder,
) -> io::Result<Vec<Submission>> {
    let Batch { class, instructions, chosen, is_fresh } = *batch;
    (grader.listener)(Event::Judging(chosen.len() * grader.suite.solved_cases.len()));
    let outputs = folder::outputs_in(folder.path());
    try_each(grader.suite.options.jobs, chosen, |&index| {
        let student = &class.students[index];
        let cache = folder.cache(&student.title(), is_fresh)?;
        grader.grade(student, &instructions[index], Some((&cache, &outputs)))
    })
}

/// Students who are no longer in the download come last.
fn in_class_order(
    class: &Class,
    kept: Vec<Submission>,
    graded: Vec<Submission>,
) -> Vec<Submission> {
    let places: HashMap<_, _> =
        class.students.iter().map(|student| student.title()).zip(0..).collect();
    let mut submissions = Vec::from_iter(kept.into_iter().chain(graded));
    submissions.sort_by_cached_key(|submission| {
        places.get(&submission.title()).copied().unwrap_or(usize::MAX)
    });
    submissions
}

/// What shards must agree on. Their decisions may differ, as each has a folder of its own.
fn identify_work<'a>(
    class: &Class,
    instructions: &'a [Instructions],
) -> impl serde::Serialize + 'a {
    let students = class.students.iter().zip(instructions);
    Vec::from_iter(students.map(|(student, own)| {
        (student.title(), student.files.digests(|_| true).ok(), &own.overrides)
    }))
}
