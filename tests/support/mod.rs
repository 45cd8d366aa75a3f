//! What the tests share: a scratch folder to write files in and run the judge from.

#[cfg(unix)]
pub mod browser;
pub mod class;
pub mod habits;
#[cfg(feature = "documents")]
#[allow(dead_code, reason = "the benchmark uses the rest")]
pub mod paper;
#[cfg(unix)]
mod programs;
pub mod review;
pub mod tools;

use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Output, Stdio};

#[cfg(unix)]
pub use programs::{UNSOLVABLE, sample};
use serde_json::Value;

pub const START: &str = "2 8 3 1 6 4 7 0 5";
pub const GOAL: &str = "1 2 3 8 0 4 7 6 5";
pub const TEXTBOOK: &str = "start: 2 8 3 1 6 4 7 0 5\ngoal: 1 2 3 8 0 4 7 6 5\n";

pub struct Workspace {
    folder: tempfile::TempDir,
    /// Whether the judge runs as an ordinary user, although the tests run as root.
    as_nobody: bool,
}

#[derive(Clone, Debug)]
pub struct Ran {
    pub code: i32,
    pub stdout: String,
    pub stderr: String,
}

impl Workspace {
    pub fn with(files: &[(&str, &str)]) -> Workspace {
        let workspace = Workspace { folder: tempfile::tempdir().unwrap(), as_nobody: false };
        files.iter().for_each(|(name, text)| drop(workspace.write(name, text)));
        workspace
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.path().canonicalize().unwrap().join(name)
    }

    /// Returns the file's whole path.
    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) -> String {
        let path = self.path(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(&path, content).unwrap();
        #[cfg(unix)]
        self.hand_over(&path);
        path.display().to_string()
    }

    pub fn judge(&self, args: &[&str]) -> Ran {
        judge_in(self.folder.path(), args, b"")
    }

    pub fn judge_with(&self, args: &[&str], stdin: &str) -> Ran {
        judge_in(self.folder.path(), args, stdin.as_bytes())
    }

    /// Runs the judge with the words of `line`.
    pub fn run(&self, line: &str) -> Ran {
        self.judge(&line.split(' ').collect::<Vec<_>>())
    }

    /// Runs a line as a user would type it, with the judge on the `PATH`.
    pub fn shell(&self, line: &str) -> Ran {
        let folder = Path::new(env!("CARGO_BIN_EXE_judge")).parent().unwrap().display();
        let mut shell = Command::new("sh");
        shell.args(["-c", line]).current_dir(self.path("")).env_remove("GITHUB_ACTIONS");
        shell.env("PATH", format!("{folder}:{}", std::env::var("PATH").unwrap()));
        Ran::of(shell.output().unwrap())
    }

    pub fn command(&self, line: &str) -> Command {
        let mut command = command_in(self.folder.path());
        command.args(line.split(' '));
        command
    }

    pub fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.path(name)).unwrap_or_else(|error| panic!("{name}: {error}"))
    }

    pub fn json(&self, name: &str) -> Value {
        serde_json::from_str(&self.read(name)).unwrap()
    }

    /// The results of a command, by way of `--json -`.
    pub fn results(&self, args: &[&str]) -> Vec<Value> {
        self.judge(&[args, &["--json", "-"]].concat()).results()
    }
}

impl Ran {
    pub fn of(output: Output) -> Ran {
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Ran {
            code: output.status.code().unwrap(),
            stdout: text(output.stdout),
            stderr: text(output.stderr),
        }
    }

    #[track_caller]
    pub fn exits(&self, code: i32) -> Ran {
        assert_eq!(self.code, code, "{}{}", self.stdout, self.stderr);
        self.clone()
    }

    /// On either stream.
    #[track_caller]
    pub fn says(&self, text: &str) -> Ran {
        let said = format!("{}{}", self.stdout, self.stderr);
        assert!(said.contains(text), "`{text}` is not in:\n{said}");
        self.clone()
    }

    pub fn json(&self) -> Value {
        serde_json::from_str(&self.stdout).unwrap_or_else(|error| panic!("{error}: {self:?}"))
    }

    pub fn submission(&self) -> Value {
        self.json()["submissions"][0].take()
    }

    pub fn results(&self) -> Vec<Value> {
        self.submission()["results"].as_array().unwrap().clone()
    }

    pub fn result(&self) -> Value {
        self.results().remove(0)
    }

    pub fn verdicts(&self) -> Vec<String> {
        column(&self.results(), "verdict")
    }

    /// Checks the first result's verdict.
    #[track_caller]
    pub fn is(&self, verdict: &str) -> Ran {
        assert_eq!(self.result()["verdict"], verdict, "{}", self.stderr);
        self.clone()
    }

    /// Checks that the first result has this note.
    #[track_caller]
    pub fn notes(&self, note: &str) -> Ran {
        let has_note = self.result()["notes"].as_array().unwrap().iter().any(|it| it == note);
        assert!(has_note, "no note {note}:\n{}", self.stderr);
        self.clone()
    }
}

/// Runs the judge in the repository.
pub fn judge(args: &[&str], stdin: impl AsRef<[u8]>) -> Ran {
    judge_in(Path::new(env!("CARGO_MANIFEST_DIR")), args, stdin.as_ref())
}

/// Checks one typed answer to the textbook board.
pub fn check_textbook(answer: impl AsRef<[u8]>, flags: &[&str]) -> Ran {
    judge(&[&["check", "--start", START, "--goal", GOAL, "-"], flags].concat(), answer)
}

fn command_in(folder: &Path) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_judge"));
    command.current_dir(folder).env_remove("GITHUB_ACTIONS").env_remove("CLICOLOR_FORCE");
    command
}

fn judge_in(folder: &Path, args: &[&str], stdin: &[u8]) -> Ran {
    let mut child = command_in(folder)
        .args(args)
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    // The judge may refuse the input before it has read all of it.
    let _ = child.stdin.take().unwrap().write_all(stdin);
    Ran::of(child.wait_with_output().unwrap())
}

/// One field of each result, as text.
pub fn column(results: &[Value], field: &str) -> Vec<String> {
    let text = |value: &Value| value.as_str().map_or_else(|| value.to_string(), str::to_owned);
    results.iter().map(|result| text(&result[field])).collect()
}

/// Boards such as `283164705`, set apart by spaces, in the lab format.
pub fn lab(boards: &str) -> String {
    let board = |(step, digits): (usize, &str)| {
        let label = if step == 0 { "initial".into() } else { format!("step {step}") };
        let cell = |(index, digit)| format!("{digit}{}", if index % 3 == 2 { '\n' } else { ' ' });
        format!("{label}\n{}", digits.chars().enumerate().map(cell).collect::<String>())
    };
    boards.split(' ').enumerate().map(board).collect()
}

pub const SHORTEST: &str = "283164705 283104765 203184765 023184765 123084765 123804765";
pub const DETOUR: &str =
    "283164705 283104765 283140765 283104765 203184765 023184765 123084765 123804765";

pub fn habit(name: &str) -> habits::Habit {
    habits::HABITS.into_iter().find(|habit| habit.name == name).unwrap()
}
