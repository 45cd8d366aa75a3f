//! Runs one program on one case, as the current user or as an ordinary one.

use std::fs;
use std::os::unix::fs::{MetadataExt, PermissionsExt};
use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::Command;

use super::{Ran, Workspace};

/// The right answer to it is `no answer`.
pub const UNSOLVABLE: &str = "start: 3 2 1 8 0 4 7 6 5\ngoal: 1 2 3 8 0 4 7 6 5\n";

const NOBODY: u32 = 65534;

impl Workspace {
    /// A workspace with the unsolvable case in `cases/`, and these further keys.
    pub fn with_unsolvable_case(keys: &str) -> Workspace {
        Workspace::create(keys, false)
    }

    /// A workspace for the current user and, if that is root, one for an ordinary user.
    pub fn for_each_user(keys: &str) -> Vec<Workspace> {
        let mut workspaces = vec![Workspace::with_unsolvable_case(keys)];
        if workspaces[0].path("").metadata().unwrap().uid() == 0 {
            workspaces.push(Workspace::create(keys, true));
        }
        workspaces
    }

    fn create(keys: &str, as_nobody: bool) -> Workspace {
        let workspace = Workspace { folder: tempfile::tempdir().unwrap(), as_nobody };
        workspace.write("cases/case.yaml", format!("{UNSOLVABLE}{keys}"));
        fs::create_dir(workspace.path("tmp")).unwrap();
        if as_nobody {
            // The build folder may be in root's home. A copy made by another process is never
            // still open for writing when it is started.
            let mut copy = Command::new("cp");
            assert!(
                copy.arg(env!("CARGO_BIN_EXE_judge"))
                    .arg(workspace.path(""))
                    .status()
                    .unwrap()
                    .success()
            );
            workspace.hand_over(&workspace.path("tmp"));
        }
        workspace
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

    pub(super) fn hand_over(&self, path: &Path) {
        let ours = path.ancestors().take_while(|above| above.starts_with(self.path("")));
        for path in ours.filter(|_| self.as_nobody) {
            std::os::unix::fs::chown(path, Some(NOBODY), Some(NOBODY)).unwrap();
        }
    }

    pub fn judge_command(&self) -> Command {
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
    pub fn run_program(&self, arguments: &[&str]) -> Ran {
        self.run_program_with(arguments, &[])
    }

    pub fn run_program_with(&self, arguments: &[&str], environment: &[(&str, &str)]) -> Ran {
        let mut judge = self.judge_command();
        judge.args(["run", "cases", "--json", "-"]).args(arguments);
        let output = judge.envs(environment.iter().copied()).output().unwrap();
        assert_eq!(fs::read_dir(self.path("tmp")).unwrap().count(), 0, "temporary files are left");
        Ran::of(output)
    }

    /// The user's `PATH`, after a folder of this workspace's.
    pub fn path_with(&self, folder: &str) -> String {
        format!("{}:{}", self.path(folder).display(), std::env::var("PATH").unwrap())
    }
}

pub fn sample(name: &str) -> String {
    format!("{}/tests/programs/{name}", env!("CARGO_MANIFEST_DIR"))
}
