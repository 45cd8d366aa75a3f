//! A folder in which to run programs through the `judge` binary.
#![allow(dead_code, reason = "each test file uses a part of it")]

use std::fs;
use std::os::unix::fs::{MetadataExt, PermissionsExt};
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::Command;

use serde_json::Value;

/// The right answer to it is `no answer`.
pub const UNSOLVABLE: &str = "start: 3 2 1 8 0 4 7 6 5\ngoal: 1 2 3 8 0 4 7 6 5\n";

const NOBODY: u32 = 65534;

pub struct Lab {
    folder: tempfile::TempDir,
    as_nobody: bool,
}

pub struct Ran {
    pub code: i32,
    /// The terminal report, and any warning or error.
    pub said: String,
    pub json: Value,
}

impl Lab {
    /// One with the unsolvable case in `cases/`, and these further keys.
    pub fn new(keys: &str) -> Lab {
        Lab::create(keys, false)
    }

    /// One for the current user and, if that is root, one for an ordinary user.
    pub fn for_each_user(keys: &str) -> Vec<Lab> {
        let mut labs = vec![Lab::new(keys)];
        if labs[0].path("").metadata().unwrap().uid() == 0 {
            labs.push(Lab::create(keys, true));
        }
        labs
    }

    fn create(keys: &str, as_nobody: bool) -> Lab {
        let lab = Lab { folder: tempfile::tempdir().unwrap(), as_nobody };
        lab.write("cases/case.yaml", format!("{UNSOLVABLE}{keys}"));
        fs::create_dir(lab.path("tmp")).unwrap();
        if as_nobody {
            // The build folder may be in root's home. A copy made by another process is never
            // still open for writing when it is started.
            let mut copy = Command::new("cp");
            assert!(
                copy.arg(env!("CARGO_BIN_EXE_judge")).arg(lab.path("")).status().unwrap().success()
            );
            lab.hand_over(&lab.path("tmp"));
        }
        lab
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.path().canonicalize().unwrap().join(name)
    }

    pub fn write(&self, name: &str, bytes: impl AsRef<[u8]>) -> String {
        let path = self.path(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(&path, bytes).unwrap();
        self.hand_over(&path);
        path.display().to_string()
    }

    pub fn write_script(&self, name: &str, text: &str) {
        let path = self.write(name, format!("#!/bin/sh\n{text}\n"));
        fs::set_permissions(path, fs::Permissions::from_mode(0o755)).unwrap();
    }

    /// Copies a sample file in, and gives its name there.
    pub fn copy<'a>(&self, name: &'a str) -> &'a str {
        self.write(name, fs::read(sample(name)).unwrap());
        name
    }

    fn hand_over(&self, path: &Path) {
        let ours = path.ancestors().take_while(|it| it.starts_with(self.path("")));
        for path in ours.filter(|_| self.as_nobody) {
            std::os::unix::fs::chown(path, Some(NOBODY), Some(NOBODY)).unwrap();
        }
    }

    pub fn judge(&self) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_judge"));
        if self.as_nobody {
            command = Command::new(self.path("judge"));
            command.uid(NOBODY).gid(NOBODY).env("PATH", "/usr/local/bin:/usr/bin:/bin");
            command.env("HOME", self.path(""));
        }
        command
            .current_dir(self.path(""))
            .env("TMPDIR", self.path("tmp"))
            .env_remove("GITHUB_ACTIONS");
        command
    }

    /// `judge run cases`, with these further arguments.
    pub fn run(&self, arguments: &[&str]) -> Ran {
        self.run_with(arguments, &[])
    }

    pub fn run_with(&self, arguments: &[&str], environment: &[(&str, &str)]) -> Ran {
        let mut judge = self.judge();
        judge.args(["run", "cases", "--json", "-"]).args(arguments);
        let output = judge.envs(environment.iter().copied()).output().unwrap();
        assert_eq!(fs::read_dir(self.path("tmp")).unwrap().count(), 0, "temporary files are left");
        Ran {
            code: output.status.code().unwrap(),
            said: String::from_utf8(output.stderr).unwrap(),
            json: serde_json::from_slice(&output.stdout).unwrap_or_default(),
        }
    }

    /// The user's `PATH`, after a folder of this lab's.
    pub fn path_with(&self, folder: &str) -> String {
        format!("{}:{}", self.path(folder).display(), std::env::var("PATH").unwrap())
    }
}

impl Ran {
    pub fn submission(&self) -> &Value {
        &self.json["submissions"][0]
    }

    pub fn result(&self) -> &Value {
        &self.submission()["results"][0]
    }

    pub fn verdicts(&self) -> Vec<&str> {
        let results = self.submission()["results"].as_array().expect(&self.said);
        results.iter().map(|result| result["verdict"].as_str().unwrap()).collect()
    }

    #[track_caller]
    pub fn is(&self, verdict: &str) -> &Ran {
        assert_eq!(self.result()["verdict"], verdict, "{}", self.said);
        self
    }

    #[track_caller]
    pub fn says(&self, text: &str) -> &Ran {
        assert!(self.said.contains(text), "`{text}` is not in:\n{}", self.said);
        self
    }

    #[track_caller]
    pub fn notes(&self, note: &str) -> &Ran {
        let notes = self.result()["notes"].as_array().unwrap();
        assert!(notes.iter().any(|it| it == note), "no note {note}:\n{}", self.said);
        self
    }
}

pub fn sample(name: &str) -> String {
    format!("{}/tests/programs/{name}", env!("CARGO_MANIFEST_DIR"))
}
