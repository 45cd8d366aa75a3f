//! Brings what earlier releases stored up to date as it is loaded, so that no other code has to know
//! of them. `tests/integration/formats.rs` opens such files.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use serde::Deserialize;
use serde::de::IgnoredAny;
use tile_runner::digest;

use super::{
    Concern, GradedWith, Question, QuestionKind, Results, StoredJob, Submission, TiedEntry, rounded,
};
use crate::intake::download::Platform;
use crate::lab::grading_folder::STATE;
use crate::lab::overrides::Decision;

/// The fields of a stored submission that earlier releases wrote in another way, or not at all.
#[derive(Default, Deserialize)]
#[serde(default)]
struct OldFields {
    questions: Option<IgnoredAny>,
    computed_score: Option<IgnoredAny>,
    needs_person: Vec<String>,
    obstacle: Option<String>,
    doubts: Vec<String>,
}

/// `json` is the text that the `results` were read from.
pub(super) fn results(results: &mut Results, json: &str) -> serde_json::Result<()> {
    #[derive(Deserialize)]
    struct OldResults {
        submissions: Vec<OldFields>,
    }
    let OldResults { submissions } = serde_json::from_str(json)?;
    results.submissions.iter_mut().zip(submissions).for_each(|(new, old)| submission(new, old));
    Ok(())
}

fn submission(submission: &mut Submission, old: OldFields) {
    if old.computed_score.is_none() {
        submission.computed_score = rounded(submission.score - submission.points_by_hand());
    }
    if old.questions.is_none() {
        add_questions(submission, old);
    }
    add_overrides_entry(submission);
    if let Some(handed_in) = submission.handed_in.as_mut().filter(|it| it.moodle_folder.is_some()) {
        handed_in.platform.get_or_insert(Platform::Moodle);
    }
    // Without a digest of the whole output, runs can be told apart only by the part that was kept.
    let runs = submission.results.iter_mut().filter(|result| result.run.is_some());
    for printed in runs.flat_map(|result| &mut result.printed).filter(|it| it.digest.is_empty()) {
        printed.digest = digest::of(("shortened", &printed.output));
    }
}

/// Concerns and questions were once stored as text alone.
fn add_questions(submission: &mut Submission, old: OldFields) {
    let obstacle = old.obstacle.map(|message| (QuestionKind::NothingToJudge, message));
    let doubts = old.doubts.into_iter().map(|message| (QuestionKind::OverlookedWork, message));
    let concerns = obstacle.into_iter().chain(doubts);
    submission.concerns = concerns.map(|(kind, message)| Concern::new(kind, message)).collect();
    for message in old.needs_person {
        let concern = submission.concerns.iter().find(|concern| concern.message == message);
        // Only grading again can tell the kind of any other question.
        let kind = concern.map_or(QuestionKind::OutdatedResults, |concern| concern.kind);
        let id = Question::id(submission.student_name(), kind, &message);
        submission.questions.push(Question::about_whole(id, kind, message));
    }
}

/// What `--overrides` decided was first stored only as its effect, and then without its entry.
fn add_overrides_entry(submission: &mut Submission) {
    let (score, comment) = (submission.set_score, submission.comment.clone());
    if submission.graded_with.is_none() && (score.is_some() || comment.is_some()) {
        let overrides = Decision { score, comment, ..Decision::default() };
        submission.graded_with = Some(GradedWith { overrides, ..GradedWith::default() });
    }
    if let Some(GradedWith { overrides, overrides_entry: entry @ None, .. }) =
        &mut submission.graded_with
        && *overrides != Decision::default()
    {
        *entry = Some(TiedEntry { revision: digest::of(&*overrides), ..TiedEntry::default() });
    }
}

/// In results that do not name their judge, the digest of the work lacks the part for an upload that
/// could not be unpacked. If the `stored` digest is such a part of `work`, this completes it and
/// returns what it was. It takes the student's files, so it alone cannot be done at load.
pub fn work_digest(
    stored: &mut Option<String>,
    graded_with: &GradedWith,
    work: Option<&str>,
) -> Option<String> {
    let (unpacked, _) = work?.split_once('-')?;
    let is_same = graded_with.judge.is_empty() && stored.as_deref() == Some(unpacked);
    if is_same { stored.replace(work?.to_owned()) } else { None }
}

/// A grading folder once kept the last command lines in place of a job. This returns what `convert`
/// makes of the arguments of the command with this `name`.
pub fn stored_job<Arguments: clap::Args, Job>(
    folder: &Path,
    name: &str,
    convert: fn(Arguments) -> Job,
) -> Option<StoredJob<Job>> {
    #[derive(Deserialize)]
    struct CommandLine {
        directory: PathBuf,
        arguments: Vec<String>,
    }
    let bytes = std::fs::read(folder.join(STATE).join("commands.json")).ok()?;
    let mut commands: HashMap<&str, Option<CommandLine>> = serde_json::from_slice(&bytes).ok()?;
    let CommandLine { directory, arguments } = commands.remove(name)??;
    let command = Arguments::augment_args(clap::Command::new("judge").no_binary_name(true));
    let parsed = Arguments::from_arg_matches(&command.try_get_matches_from(arguments).ok()?);
    Some(StoredJob { directory, job: convert(parsed.ok()?) })
}

#[cfg(test)]
mod tests {
    use serde_json::{Value, json};

    use crate::record::{QuestionKind, Results};

    #[test]
    fn questions_that_were_stored_as_text_stay_open() {
        let stored = include_str!("../../tests/format-1/results.json");
        let mut stored: Value = serde_json::from_str(stored).unwrap();
        let lines = json!(["a.py was left out", "two: found no moves"]);
        stored["submissions"][2]["doubts"] = json!([lines[0]]);
        stored["submissions"][2]["needs_person"] = lines.clone();

        let results = Results::parse(stored.to_string().as_bytes()).unwrap();
        let [_, scan, typed] = &results.submissions[..] else { panic!("three students") };
        let kinds = Vec::from_iter(typed.questions.iter().map(|question| question.kind));
        assert_eq!(kinds, [QuestionKind::OverlookedWork, QuestionKind::OutdatedResults]);
        assert_eq!(json!(typed)["needs_person"], lines);
        assert!(scan.has_obstacle());
        assert_eq!((scan.score, scan.overruled_score()), (1.5, Some(0.0)));
        assert_eq!(Results::parse(json!(results).to_string().as_bytes()).unwrap(), results);
    }
}
