use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use walkdir::WalkDir;

use super::facts::{Protections, Status};
use super::folder::Folder;
use super::protocol::{Setup, SupervisorClient};
use crate::digest;
use crate::error::ProcessError;

/// Set to anything, it leaves out Linux's layers, so that the plain Unix one can be tested.
const PLAIN_UNIX: &str = "TILE_JUDGE_PLAIN_UNIX";

/// What any program may read: the system's own software, and nothing that belongs to a user.
const SYSTEM: &[&str] = &[
    "/usr",
    "/bin",
    "/sbin",
    "/lib",
    "/lib32",
    "/lib64",
    "/nix/store",
    "/home/linuxbrew/.linuxbrew",
    "/etc/ld.so.cache",
    "/etc/ld.so.conf",
    "/etc/ld.so.conf.d",
    "/etc/localtime",
    "/etc/mime.types",
    "/etc/ssl/openssl.cnf",
    "/dev/random",
    "/dev/urandom",
    "/dev/zero",
    "/sys/devices/system/cpu",
];

/// The parts of `/proc` that describe the machine. The rest tells of other processes.
const MACHINE: &[&str] = &[
    "/proc/cgroups",
    "/proc/cpuinfo",
    "/proc/filesystems",
    "/proc/loadavg",
    "/proc/meminfo",
    "/proc/stat",
    "/proc/sys",
    "/proc/uptime",
    "/proc/version",
    "/proc/vmstat",
];

/// What becomes of programs where the user's files and the network cannot be protected.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum IfUnconfined {
    #[default]
    Refuse,
    /// For the user's own programs.
    Run,
    /// Run them as a user who cannot read what is private or write this file, or else refuse.
    RunAsOtherUser { results: PathBuf },
}

/// What the user asked of the confinement.
#[derive(Clone, Debug, Default)]
pub struct Policy {
    /// No confinement; the limits still hold.
    pub disabled: bool,
    /// Refuse to run where the confinement is missing.
    pub required: bool,
    pub if_unconfined: IfUnconfined,
    /// Readable by every program, whatever lies below.
    pub allow_read: Vec<PathBuf>,
    /// Writable by every program. A folder is made where there is nothing.
    pub allow_write: Vec<PathBuf>,
    /// Whether one process may answer the inputs of several runs, and so carry one to the next.
    pub reuses_processes: bool,
    /// Cases, submissions and results: unreadable even below a toolchain's folder.
    pub private: Vec<PathBuf>,
}

/// The scratch folder and the protections that all runs share.
pub struct Sandbox {
    protections: Protections,
    pub(super) forbids_moves: bool,
    pub(super) reuses_processes: bool,
    pub(super) writable: Vec<OsString>,
    private: Vec<PathBuf>,
    always_readable: Vec<PathBuf>,
    allowed: Vec<PathBuf>,
    /// Why no program may be started, as the end of a clause. It may be empty.
    refusal: Option<String>,
    as_other_user: bool,
    fingerprint: OnceLock<String>,
    /// A rule of Landlock's on a file of `/proc` holds only while the kernel remembers that file.
    _held_open: Vec<fs::File>,
    scratch: Folder,
    /// Runs nothing. It removes the scratch folder if the judge is killed between runs.
    _keeper: SupervisorClient,
}

impl Sandbox {
    pub fn open(policy: &Policy) -> Result<Sandbox, ProcessError> {
        let allowed = policy.allow_read.iter().map(|path| {
            path.canonicalize()
                .map_err(ProcessError::io(format!("allow reading {}", path.display())))
        });
        let allowed = allowed.collect::<Result<Vec<_>, _>>()?;
        let writable = policy.allow_write.iter().map(|path| {
            let made = if path.exists() { Ok(()) } else { fs::create_dir_all(path) };
            made.and_then(|()| path.canonicalize())
                .map(OsString::from)
                .map_err(ProcessError::io(format!("allow writing {}", path.display())))
        });
        let writable = writable.collect::<Result<Vec<_>, _>>()?;
        let scratch = Folder::temporary().map_err(ProcessError::io("make a temporary folder"))?;
        let setup = Setup {
            scratch: scratch.path().into(),
            follow_tree: false,
            filter_system_calls: false,
            as_other_user: false,
            writable: Vec::new(),
        };
        let keeper =
            SupervisorClient::start(&setup).map_err(ProcessError::io("start a supervisor"))?;

        let is_plain = std::env::var_os(PLAIN_UNIX).is_some();
        let may_change_user = matches!(policy.if_unconfined, IfUnconfined::RunAsOtherUser { .. });
        let (protections, forbids_moves) = match !is_plain || may_change_user {
            #[cfg(target_os = "linux")]
            true => {
                let confine = !policy.disabled && !is_plain;
                let found = super::confine::probe(confine, scratch.path(), keeper.pid());
                (found.protections, found.forbids_moves)
            }
            _ => (Protections::basic(), false),
        };
        if policy.required && !protections.suffice() {
            return Err(ProcessError::Unprotected(protections.gaps().unwrap_or_default()));
        }

        let mut private: Vec<_> = policy.private.iter().flat_map(fs::canonicalize).collect();
        let (refusal, as_other_user) = match &policy.if_unconfined {
            _ if policy.disabled || protections.confine() => (None, false),
            IfUnconfined::Run => (None, false),
            #[cfg(target_os = "linux")]
            // Root must not tidy a program's folder while a stray descendant can still change it.
            IfUnconfined::RunAsOtherUser { results }
                if protections.processes == Status::Enforced =>
            {
                match super::other_user::prepare(scratch.path(), &private, results) {
                    Ok(()) => (None, true),
                    Err(why) => (Some(format!(" ({why})")), false),
                }
            }
            _ => (Some(String::new()), false),
        };
        private.extend(scratch.path().canonicalize());
        // `judge solve` would answer for a student.
        private.extend(std::env::current_exe().and_then(fs::canonicalize));
        let system = without_private(&[SYSTEM, MACHINE].concat(), &private);
        Ok(Sandbox {
            forbids_moves,
            reuses_processes: policy.reuses_processes,
            writable,
            protections,
            private,
            always_readable: [&allowed[..], &system].concat(),
            allowed,
            refusal,
            as_other_user,
            fingerprint: OnceLock::new(),
            _held_open: MACHINE.iter().flat_map(fs::File::open).collect(),
            scratch,
            _keeper: keeper,
        })
    }

    pub fn protections(&self) -> Protections {
        self.protections
    }

    /// Fails where no program may be started.
    pub fn check_permitted(&self) -> Result<(), ProcessError> {
        self.refusal.clone().map_or(Ok(()), |why| Err(ProcessError::Unconfined(why)))
    }

    /// Whether programs run as another user, for want of Landlock. Such a program can leave files
    /// for later runs in `/tmp`.
    pub fn runs_as_other_user(&self) -> bool {
        self.as_other_user
    }

    /// The first executable of this name on the user's `PATH` that programs can start. Links stay
    /// unresolved: a virtual environment is one.
    pub fn find_command(&self, name: &str) -> Option<PathBuf> {
        let mut found = which::which_all(name).ok()?.flat_map(std::path::absolute);
        #[cfg(target_os = "linux")]
        if self.as_other_user {
            return found.find(|tool| super::other_user::can_reach(tool));
        }
        found.next()
    }

    /// A digest of the protections, and of the files that the user lets programs read.
    pub fn fingerprint(&self) -> &str {
        self.fingerprint.get_or_init(|| {
            let is_public = |entry: &walkdir::DirEntry| {
                entry.depth() == 0 || self.private.iter().all(|path| path != entry.path())
            };
            let entries = self.allowed.iter().flat_map(|path| {
                let walk = WalkDir::new(path).same_file_system(true).sort_by_file_name();
                walk.into_iter().filter_entry(is_public).flatten()
            });
            let files = entries.filter(|entry| entry.file_type().is_file());
            let stamps = Vec::from_iter(files.map(|file| digest::of_stamp(file.path())));
            let allowed = Vec::from_iter(self.allowed.iter().map(|path| path.as_os_str()));
            digest::of((self.protections, allowed, stamps))
        })
    }

    /// The private paths, canonical.
    pub fn private(&self) -> &[PathBuf] {
        &self.private
    }

    /// Paths that cover all that exists of `wanted`, but nothing private below it.
    pub fn readable(&self, wanted: &[PathBuf]) -> Vec<PathBuf> {
        without_private(wanted, &self.private)
    }

    /// A new empty folder that no program can reach unless it is granted. Its name cannot be
    /// guessed, since Landlock lets any program ask for the size of a file or the target of a link.
    pub fn folder(&self) -> Result<Folder, ProcessError> {
        let number = getrandom::u64().map_err(|error| std::io::Error::other(error.to_string()));
        number
            .and_then(|number| Folder::create(self.scratch.path().join(format!("{number:016x}"))))
            .map_err(ProcessError::io("make a temporary folder"))
    }

    #[cfg(target_os = "linux")]
    pub(super) fn scratch(&self) -> &Path {
        self.scratch.path()
    }

    pub(super) fn always_readable(&self) -> &[PathBuf] {
        &self.always_readable
    }

    pub(super) fn setup(&self) -> Setup {
        Setup {
            scratch: self.scratch.path().into(),
            follow_tree: self.protections.processes == Status::Enforced,
            filter_system_calls: self.protections.network == Status::Enforced,
            as_other_user: self.as_other_user,
            writable: self.writable.clone(),
        }
    }
}

/// Landlock has no deny rules, so a folder above a private path gives way to its other entries.
fn without_private(wanted: &[impl AsRef<Path>], private: &[PathBuf]) -> Vec<PathBuf> {
    let mut pending: Vec<_> = wanted.iter().flat_map(fs::canonicalize).collect();
    let mut granted = Vec::new();
    while let Some(path) = pending.pop() {
        if !private.iter().any(|secret| secret.starts_with(&path)) {
            granted.push(path);
        } else if !private.contains(&path) {
            // A link is left out: its target is granted, or not, in its own right.
            let entries = fs::read_dir(&path).into_iter().flatten().flatten();
            pending.extend(entries.map(|entry| entry.path()).filter(|path| !path.is_symlink()));
        }
    }
    granted.sort();
    granted.dedup_by(|inner, outer| inner.starts_with(outer));
    granted
}

#[cfg(unix)]
#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_private_folder_is_cut_out_of_a_grant_above_it() {
        let folder = Folder::temporary().unwrap();
        let at = |name: &str| folder.path().join(name);
        for name in ["bin", "src/app/cases", "src/app/lib"] {
            fs::create_dir_all(at(name)).unwrap();
        }
        super::super::symlink(&at("src"), &at("shortcut")).unwrap();
        let granted = without_private(&[folder.path()], &[at("src/app/cases")]);
        assert_eq!(granted, [at("bin"), at("src/app/lib")]);
    }
}
