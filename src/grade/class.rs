//! Grades a class, from its download to its results.

use std::collections::{BTreeSet, HashMap, HashSet};
use std::io;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, bail};
use encoding_rs::Encoding;
use serde::{Deserialize, Serialize};
use tile_runner::language::Builder;

use super::adapt::AdaptMode;
use super::copies::WorkCopies;
use super::decisions::{Rescorer, read_entries, read_instructions, warn_about};
use super::folder::{self, EVIDENCE, FEEDBACK, GradingFolder, RESULTS, STATE, page_files};
use super::rerun;
use super::score::scoring_of;
use super::student::{Grader, UnpackedWork, name_of};
use super::ties::{Instructions, SeenResults};
use super::typed::AnswerChecker;
use crate::intake::download::{Class, Download, DownloadLayout, Platform, StrayFile, Student};
use crate::judge::load::{CaseChoice, ChosenCases, ShardBy, suite_root};
use crate::judge::{Confinement, Event, Listener, Proofs, Store, THIS_BUILD, try_each, warn};
use crate::lab::grading_folder::is_grading_folder;
use crate::lab::overrides::find_student;
use crate::lab::suite::scoring::Scoring;
use crate::lab::suite::{self, Suite};
use crate::record::{CaseRecord, DownloadRecord, Results, Submission};

/// All that `judge grade` is asked to do. The grading folder keeps it for `judge review`, so a
/// later release must still read this form.
#[derive(Clone, Debug, Serialize, Deserialize)]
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

/// Grades the class. The folder stays locked until the caller has written the reports.
pub fn grade_class(job: &ClassJob, listener: Listener<'_>) -> Result<(Results, GradingFolder)> {
    let download = &job.submissions;
    download.metadata().with_context(|| format!("cannot read {}", download.display()))?;
    let run = ClassRun::open(job, job.gradebook.is_some(), listener)?;
    let ClassRun { cases, scoring, class, folder, .. } = &run;
    let names = Vec::from_iter(class.students.iter().map(name_of));
    let instructions =
        read_instructions(job.overrides.as_deref(), folder, &names, &cases.ids, scoring, true)?;
    let only = job.only.iter().map(|name| find_student(&names, name));
    let only = only.collect::<Result<Vec<_>, _>>().map_err(|why| anyhow!("--only: {why}"))?;
    let mut chosen = Vec::from_iter(0..names.len());
    chosen.retain(|index| only.is_empty() || only.contains(index));
    if let Some(shard) = job.choice.shard {
        chosen = shard.share(chosen);
    }
    let mut submissions = run.keep_others(&only, &instructions)?;

    let builder = run.builder()?;
    if job.fresh && only.is_empty() {
        folder.clear_caches()?;
    }
    // Students who are no longer in the download come last.
    let place = |title: &String| run.places.get(title).copied().unwrap_or(usize::MAX);
    let mut everyone = Vec::from_iter(submissions.iter().map(Submission::student_name));
    everyone.extend(chosen.iter().map(|&index| names[index]));
    everyone.sort_by_cached_key(|student| place(&student.title()));
    let unwritable = || format!("cannot write into {}", job.out.display());
    let copies = WorkCopies::of(folder.path());
    let stems = folder::student_stems(&everyone);
    copies.keep_only(&stems).with_context(unwritable)?;
    let stems: HashMap<_, _> = everyone.iter().map(|student| student.title()).zip(stems).collect();
    let copy = |student: &Student, work: &UnpackedWork| {
        let name = student.title();
        if let Err(why) = copies.update(&stems[&name], &work.digest, &work.files, &folder.scratch())
        {
            let lead = format!("the work of {name} is graded, but not copied into `submissions`");
            warn(listener, format!("{lead}: {why}"));
        }
    };

    let students = Vec::from_iter(chosen.iter().map(|&index| (index, instructions[index].clone())));
    submissions.extend(run.grade(&builder, &students, !only.is_empty(), &copy)?);
    submissions.sort_by_cached_key(|student| place(&student.title()));
    folder::outputs_in(folder.path()).keep_only(&submissions).with_context(unwritable)?;

    let has_programs = submissions.iter().any(|submission| submission.program.is_some());
    let left_out = class.strays.iter().map(|stray| stray.name.clone()).collect();
    // Shards must agree on all this. Their decisions may differ, as each has a folder of its own.
    let work = class.students.iter().zip(&instructions).map(|(student, instructions)| {
        (student.title(), student.files.digests(|_| true).ok(), &instructions.overrides)
    });
    let results = Results {
        is_class: true,
        scoring: scoring.clone(),
        download: Some(DownloadRecord { layout: class.layout.to_string(), left_out }),
        part: cases.part(|| Vec::from_iter(work)),
        protections: has_programs.then(|| builder.sandbox().protections()),
        ..cases.suite.results(submissions)
    };
    Ok((results, run.folder))
}

/// Grades the students with these titles for `judge review`, and writes no report. Their entries in
/// `--overrides` are added to their instructions. It fails unless each student's work is the one
/// that was graded, and the cases still have one of the `cases_digests` that the class was graded
/// with. The points are those of the stored `records` and `scoring`.
pub fn grade_students_again(
    job: &ClassJob,
    cases_digests: &[String],
    records: Vec<CaseRecord>,
    scoring: Scoring,
    students: Vec<(String, Instructions)>,
    listener: Listener<'_>,
) -> Result<Vec<Submission>> {
    let mut run = ClassRun::open(job, false, listener)?;
    if !cases_digests.contains(&run.cases.suite.digest()) {
        bail!("the cases have changed since the class was graded; run `judge grade` again");
    }
    (run.cases.suite.records, run.scoring) = (records, scoring);
    let names = Vec::from_iter(run.class.students.iter().map(name_of));
    let overrides = read_entries(job.overrides.as_deref(), &names, &run.cases.ids, &run.scoring)?;
    let mut chosen = Vec::new();
    for (title, instructions) in students {
        let gone = || format!("{title} is no longer in {}", job.submissions.display());
        let index = *run.places.get(&title).with_context(gone)?;
        let work = run.unpack(&run.class.students[index])?.digest;
        if instructions.earlier.as_ref().is_some_and(|seen| !seen.is_of_work(&work)) {
            bail!("{title} has handed in other work than was graded; run `judge grade` again");
        }
        chosen.push((index, Instructions { overrides: overrides[index].clone(), ..instructions }));
    }
    run.grade(&run.builder()?, &chosen, job.fresh, &|_, _| ())
}

/// A job whose cases are solved, whose folder is locked and whose download is read.
struct ClassRun<'a> {
    job: &'a ClassJob,
    cases: ChosenCases,
    scoring: Scoring,
    folder: GradingFolder,
    class: Class,
    /// Each student's index in the class, by title.
    places: HashMap<String, usize>,
    listener: Listener<'a>,
}

impl<'a> ClassRun<'a> {
    fn open(job: &'a ClassJob, writes_gradebook: bool, listener: Listener<'a>) -> Result<Self> {
        job.check_apart()?;
        let suite = job.load_suite()?;
        let mut cases = job.choice.solve(Proofs::Needed, suite, ShardBy::Students, listener)?;
        if job.gradebook.is_some() && cases.suite.records.len() < cases.ids.len() {
            warn(listener, "with --filter, the gradebook gets the scores on only some cases");
        }
        for (record, solved) in cases.suite.records.iter_mut().zip(&cases.suite.solved_cases) {
            record.student_copy = rerun::student_copy(&solved.case, &job.cases);
        }
        let folder = GradingFolder::open(&job.out, writes_gradebook)?;
        let class = job.read_class(&cases.ids, &folder.scratch())?;
        warn_of_layout(job, &class, listener);
        let scoring = scoring_of(&cases.suite);
        if scoring.late.is_some() && !class.students.iter().any(Student::can_be_seen_late) {
            let remedy = "give `days_late` to those who were, in `judge review` or decisions.yaml";
            warn(listener, format!("the download states no times, so nobody is late; {remedy}"));
        }
        let names = Vec::from_iter(class.students.iter().map(name_of));
        for page in [FEEDBACK, EVIDENCE].iter().flat_map(|pages| page_files(pages, &names)) {
            folder.check_free(&page)?;
        }
        let places = class.students.iter().map(Student::title).zip(0..).collect();
        Ok(ClassRun { job, cases, scoring, folder, class, places, listener })
    }

    fn builder(&self) -> Result<Builder> {
        let ClassJob { cases, submissions, out, confinement, .. } = self.job;
        let private = vec![suite_root(cases), submissions.clone(), out.clone()];
        confinement.builder(private, self.listener)
    }

    fn unpack(&self, student: &Student) -> io::Result<UnpackedWork> {
        UnpackedWork::of(student, self.job.name_encoding, &self.folder.scratch())
    }

    /// Grades the students at these indices, several at once, and then hands each one's work to
    /// `copy`. If `is_fresh`, their cached results are forgotten first.
    fn grade(
        &self,
        builder: &Builder,
        students: &[(usize, Instructions)],
        is_fresh: bool,
        copy: &(dyn Fn(&Student, &UnpackedWork) + Sync),
    ) -> Result<Vec<Submission>> {
        let ClassRun { job, cases: ChosenCases { suite, ids, .. }, folder, listener, .. } = self;
        let (checker, cases_digest) = (AnswerChecker::new(suite, ids, listener), suite.digest());
        let rerun = Some((&*job.cases, &job.choice.keys));
        let (scoring, adapt) = (&self.scoring, job.adapt);
        let grader = Grader { checker, builder, cases_digest, scoring, adapt, rerun };
        let (outputs, setup) = (folder::outputs_in(folder.path()), job.confinement.digest());
        listener(Event::Judging(students.len() * suite.solved_cases.len()));
        let graded = try_each(job.choice.options.jobs, students, |(index, instructions)| {
            let student = &self.class.students[*index];
            let (work, cache) = (self.unpack(student)?, folder.cache(&student.title(), is_fresh)?);
            // What an override's `main` replaces in one case depends on the other cases.
            let identity = tile_runner::digest::of((&setup, &work.digest, &suite.entry_points));
            let store = Store { cache: &cache, outputs: &outputs, identity };
            let graded = grader.grade(student, &work, instructions.clone(), Some(store))?;
            copy(student, &work);
            io::Result::Ok(graded)
        });
        let out = job.out.display();
        graded.with_context(|| {
            format!("stopped while grading into {out}; the same command goes on from here")
        })
    }

    /// Returns the last results of everyone but the students at the indices `only`, scored by the
    /// cases and the decisions as they are now. Without `--only`, nothing is kept.
    fn keep_others(&self, only: &[usize], all: &[Instructions]) -> Result<Vec<Submission>> {
        let last = if only.is_empty() { None } else { self.folder.results()? };
        let Some(Results { cases, submissions, .. }) = last else { return Ok(Vec::new()) };
        let (suite, digest) = (&self.cases.suite, self.cases.suite.digest());
        if cases.iter().map(CaseRecord::identity).ne(suite.records.iter().map(CaseRecord::identity))
        {
            bail!("the earlier results have other cases; grade everyone, without --only");
        }
        let graded = HashSet::<_>::from_iter(submissions.iter().map(Submission::title));
        let others = self.class.students.iter().enumerate().filter(|(at, _)| !only.contains(at));
        let mut new = Vec::from_iter(others.map(|(_, student)| student.title()));
        new.retain(|title| !graded.contains(title));
        let lead = "these students have handed in work that is not graded yet";
        warn_about(self.listener, lead, &new, "grade without --only");

        let (mut kept, mut instructions, mut with_other_settings) = (vec![], vec![], vec![]);
        for mut stored in submissions {
            let title = stored.title();
            let index = self.places.get(&title).copied();
            if index.is_some_and(|index| only.contains(&index)) {
                continue;
            }
            let work = index.map(|index| self.unpack(&self.class.students[index])).transpose()?;
            let has_other_work = work.is_some_and(|work| stored.work() != Some(&work.digest));
            // The same files may have been handed in again, later.
            if let Some((index, handed_in)) = index.zip(stored.handed_in.as_mut()) {
                let Student { late, time, .. } = &self.class.students[index];
                (handed_in.late, handed_in.time) = (*late, time.clone());
            }
            let then = stored.graded_with.get_or_insert_default();
            then.is_outdated = has_other_work || then.cases != digest || then.judge != *THIS_BUILD;
            with_other_settings.extend((then.cases != digest).then_some(title));
            // The person saw the points that the cases had then.
            let earlier = Some(SeenResults::of(&stored, &cases));
            let entries = index.map(|index| all[index].clone()).unwrap_or_default();
            instructions.push(Instructions { earlier, ..entries });
            kept.push(stored);
        }
        let lead = "the cases' settings may have changed since these students were graded";
        let remedy = "grade without --only to judge everyone alike";
        warn_about(self.listener, lead, &with_other_settings, remedy);
        Rescorer::of_suite(suite, &self.scoring, self.listener)
            .rescore_all(kept.iter_mut().zip(instructions).collect());
        Ok(kept)
    }
}

/// Warns where the download may have been read in another way than was meant.
fn warn_of_layout(job: &ClassJob, class: &Class, listener: Listener<'_>) {
    let is_guess = job.layout.is_none() && class.layout.platform() == Some(Platform::Plain);
    if let [only] = &class.students[..]
        && is_guess
        && only.files.paths.len() + only.files.remarks.len() > 1
    {
        let remedy = "for a class, give the folder that has one file or folder for each";
        let name = only.title();
        warn(listener, format!("all files were taken as one student's, {name}; {remedy}"));
    }
    let unclaimed = class.strays.iter().filter(|stray| stray.may_be_work);
    let names = Vec::from_iter(unclaimed.map(|stray| stray.name.clone()));
    let remedy = "if they are students' work, move or rename them, or give --layout";
    warn_about(listener, "these were not graded, as they do not fit the layout", &names, remedy);
    if let Some(example) = &class.malformed_name {
        let (encoding, remedy) = (job.name_encoding.name(), "set --name-encoding (gbk, say)");
        warn(listener, format!("names such as {example} are not {encoding}; {remedy}"));
    }
}

/// A path that does not exist yet stays as it is.
fn canonical(path: &Path) -> PathBuf {
    path.canonicalize().unwrap_or_else(|_| path.to_owned())
}

/// These keep the suite, the class and the grading folder from being read as part of one another.
impl ClassJob {
    /// The canonical paths of the cases, the submissions and the grading folder.
    fn paths(&self) -> [PathBuf; 3] {
        [&self.cases, &self.submissions, &self.out].map(|path| canonical(path))
    }

    /// The canonical paths of the overrides, the gradebook and the decisions.
    fn teachers_files(&self) -> Vec<PathBuf> {
        let files = [&self.overrides, &self.gradebook, &folder::decisions_in(&self.out)];
        files.into_iter().flatten().map(|file| canonical(file)).collect()
    }

    /// Refuses the layouts in which nobody can tell whose a file is. Every command that loads the
    /// suite would take a student's YAML file for a case, so leaving out the class would not do.
    fn check_apart(&self) -> Result<()> {
        let [cases, class, out] = self.paths();
        if class == out {
            bail!("--out is the folder of the submissions; choose another");
        }
        if class.is_dir() && class.starts_with(&cases) {
            bail!(
                "the submissions in {} are inside the folder of the cases, where a student's YAML \
                 file would become a case; move the cases into a folder of their own",
                class.display()
            );
        }
        for folder in [WorkCopies::of(&out).root, out.join(STATE)] {
            if let Some(given) = [&cases, &class].iter().find(|given| given.starts_with(&folder)) {
                let (given, folder) = (given.display(), folder.display());
                bail!(
                    "{given} is in {folder}, whose files the judge replaces; move it, or choose another --out"
                );
            }
        }
        Ok(())
    }

    /// Loads the suite without the errors about the teacher's other YAML files, which are no cases.
    /// Fails if a case comes from the class or the grading folder, as through a link.
    fn load_suite(&self) -> Result<Suite> {
        let ([cases, class, out], teachers_files) = (self.paths(), self.teachers_files());
        let mut suite = suite::load(&self.cases, self.choice.options.jobs);
        let is_teachers = |file: &PathBuf| teachers_files.contains(&canonical(file));
        suite.errors.retain(|error| !error.file.as_ref().is_some_and(is_teachers));
        let origins = suite.cases.iter().flat_map(|case| &case.origin);
        let mut files = Vec::from_iter(origins.map(|origin| &origin.file));
        files.dedup();
        for file in files.into_iter().map(|file| canonical(file)) {
            for (folder, name) in [(&class, "the submissions"), (&out, "--out")] {
                if file.starts_with(folder) && !cases.starts_with(folder) {
                    let file = file.display();
                    bail!(
                        "the case file {file} is in the folder of {name}; keep the cases apart from it"
                    );
                }
            }
        }
        Ok(suite)
    }

    /// Reads the download without the teacher's files, and without the grading folders of other runs.
    fn read_class(&self, ids: &[String], scratch: &Path) -> Result<Class> {
        let [cases, class, out] = self.paths();
        let children = class.read_dir().into_iter().flatten().flatten().map(|child| child.path());
        let has_results = |path: &PathBuf| is_grading_folder(path) && path.join(RESULTS).exists();
        let other_runs = BTreeSet::from_iter(children.filter(|it| *it != out && has_results(it)));
        let mut left_out = self.teachers_files();
        left_out.extend(cases.ancestors().filter_map(suite::defaults_file));
        left_out.extend([suite_root(&cases), cases, out].into_iter().chain(other_runs.clone()));

        let (path, layout, encoding) =
            (&self.submissions, self.layout.as_ref(), self.name_encoding);
        let download = Download { ids, layout, encoding, scratch, left_out: &left_out };
        let mut class = Class::at(path, download)
            .with_context(|| format!("cannot read the submissions in {}", path.display()))?;
        if class.students.is_empty() {
            let path = path.display();
            bail!("{path} holds no submission; it needs a file or a folder for each student");
        }
        class.strays.extend(other_runs.iter().map(|folder| StrayFile {
            name: folder.file_name().unwrap_or_default().to_string_lossy().into_owned(),
            may_be_work: true,
        }));
        Ok(class)
    }
}
