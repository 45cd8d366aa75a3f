//! The scratch folder and the protections that all runs share, and what programs may read.

use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use walkdir::WalkDir;

use super::facts::{Protections, Status};
use super::folder::Folder;
use super::protocol::{Grants, Setup, Supervisor};
use crate::digest;
use crate::error::{ProcessError, Result};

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
    /// Run them, since the user wrote them.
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
    pub(super) setup: Setup,
    private: Vec<PathBuf>,
    always_readable: Vec<PathBuf>,
    /// What the user lets programs read.
    allowed: Vec<PathBuf>,
    /// Why no program may be started, as the end of a clause. It may be empty.
    refusal: Option<String>,
    fingerprint: OnceLock<String>,
    /// A rule of Landlock's on a file of `/proc` holds only while the kernel remembers that file.
    _held_open: Vec<fs::File>,
    scratch: Folder,
    /// Runs nothing. It removes the scratch folder if the judge is killed between runs.
    _keeper: Supervisor,
}

impl Sandbox {
    pub fn open(policy: &Policy) -> Result<Sandbox> {
        let (mut allowed, mut writable) = (Vec::new(), Vec::new());
        for path in &policy.allow_read {
            let doing = format!("allow reading {}", path.display());
            allowed.push(path.canonicalize().map_err(ProcessError::io(doing))?);
        }
        for path in &policy.allow_write {
            let made = if path.exists() { Ok(()) } else { fs::create_dir_all(path) };
            let doing = format!("allow writing {}", path.display());
            let real = made.and_then(|()| path.canonicalize()).map_err(ProcessError::io(doing))?;
            writable.push(OsString::from(real));
        }
        let scratch = Folder::temporary().map_err(ProcessError::io("make a temporary folder"))?;
        let mut setup = Setup { scratch: scratch.path().into(), ..Setup::default() };
        let keeper = Supervisor::start(&setup)?;

        let is_plain = std::env::var_os(PLAIN_UNIX).is_some();
        let may_change_user = matches!(policy.if_unconfined, IfUnconfined::RunAsOtherUser { .. });
        let (protections, forbids_moves) = match !is_plain || may_change_user {
            #[cfg(target_os = "linux")]
            true => {
                let confine = !policy.disabled && !is_plain;
                super::confine::probe(confine, scratch.path(), &keeper.process)
            }
            _ => (Protections::basic(), false),
        };
        if policy.required && !protections.meet_requirement() {
            return Err(ProcessError::Unprotected(protections.gaps().unwrap_or_default()));
        }

        let mut private: Vec<_> = policy.private.iter().flat_map(fs::canonicalize).collect();
        setup.follow_tree = protections.processes == Status::Enforced;
        setup.filter_system_calls = protections.network == Status::Enforced;
        setup.writable = writable;
        let refusal = match &policy.if_unconfined {
            _ if policy.disabled || protections.confine() => None,
            IfUnconfined::Run => None,
            #[cfg(target_os = "linux")]
            // Root must not tidy a program's folder while a stray descendant can still change it.
            IfUnconfined::RunAsOtherUser { results } if setup.follow_tree => {
                let prepared = super::other_user::prepare(scratch.path(), &private, results);
                setup.as_other_user = prepared.is_ok();
                prepared.err().map(|why| format!(" ({why})"))
            }
            _ => Some(String::new()),
        };
        private.extend(scratch.path().canonicalize());
        // `judge solve` would answer for a student.
        private.extend(std::env::current_exe().and_then(fs::canonicalize));
        let system = without_private(&[SYSTEM, MACHINE].concat(), &private);
        Ok(Sandbox {
            forbids_moves,
            reuses_processes: policy.reuses_processes,
            setup,
            protections,
            private,
            always_readable: [&allowed[..], &system].concat(),
            allowed,
            refusal,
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
    pub fn check_permitted(&self) -> Result<()> {
        self.refusal.clone().map_or(Ok(()), |why| Err(ProcessError::Unconfined(why)))
    }

    /// Whether programs run as another user, for want of Landlock. Such a program can leave files
    /// for later runs in `/tmp`.
    pub fn runs_as_other_user(&self) -> bool {
        self.setup.as_other_user
    }

    /// The first executable of this name on the user's `PATH` that programs can start. Links stay
    /// unresolved: a virtual environment is one.
    pub(crate) fn find_command(&self, name: &str) -> Option<PathBuf> {
        let mut found = which::which_all(name).ok()?.flat_map(std::path::absolute);
        #[cfg(target_os = "linux")]
        if self.setup.as_other_user {
            return found.find(|tool| super::other_user::can_reach(tool));
        }
        found.next()
    }

    /// A digest of the protections, and of the files that the user lets programs read.
    pub(crate) fn fingerprint(&self) -> &str {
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
    pub(crate) fn readable(&self, wanted: &[PathBuf]) -> Vec<PathBuf> {
        without_private(wanted, &self.private)
    }

    /// A new empty folder that no program can reach unless it is granted. Its name cannot be
    /// guessed, since Landlock lets any program ask for the size of a file or the target of a link.
    pub fn folder(&self) -> Result<Folder> {
        let number = getrandom::u64().map_err(|error| std::io::Error::other(error.to_string()));
        let path = number.map(|number| self.scratch.path().join(format!("{number:016x}")));
        path.and_then(Folder::create).map_err(ProcessError::io("make a temporary folder"))
    }

    /// Returns all that a program may reach if it may `read` these paths and works in `folder`.
    /// None where there is no Landlock to enforce it.
    pub(super) fn grants(&self, read: &[PathBuf], folder: &Path) -> Option<Grants> {
        (self.protections.files != Status::Off).then(|| Grants {
            read: self.always_readable.iter().chain(read).map(OsString::from).collect(),
            write: [&[folder.into(), "/dev/null".into()], &self.setup.writable[..]].concat(),
        })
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
