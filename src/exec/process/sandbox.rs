use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicU64, Ordering};

use super::folder::Folder;
use super::supervisor_client::SupervisorClient;
use super::wire::Setup;
use super::{ProcessError, Protections, Status};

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
    // Landlock itself keeps other processes' memory, environment and open files out of reach.
    "/proc",
    "/sys/devices/system/cpu",
];

/// What the user asked of the confinement.
#[derive(Clone, Debug, Default)]
pub struct Policy {
    /// No confinement; the limits still hold.
    #[cfg_attr(not(target_os = "linux"), allow(dead_code))]
    pub disabled: bool,
    /// Refuse to run where the confinement is missing.
    pub required: bool,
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
    folders_made: AtomicU64,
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
        let mut always_readable = allowed.collect::<Result<Vec<_>, _>>()?;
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
            writable: Vec::new(),
        };
        let keeper =
            SupervisorClient::start(&setup).map_err(ProcessError::io("start a supervisor"))?;

        let (protections, forbids_moves) = match std::env::var_os(PLAIN_UNIX) {
            #[cfg(target_os = "linux")]
            None => {
                let found = super::confine::probe(!policy.disabled, scratch.path(), keeper.pid());
                (found.protections, found.forbids_moves)
            }
            _ => (Protections::basic(), false),
        };
        if policy.required && !protections.suffice() {
            return Err(ProcessError::Unprotected(protections.gaps().unwrap_or_default()));
        }

        let mut private: Vec<_> = policy.private.iter().flat_map(fs::canonicalize).collect();
        private.extend(scratch.path().canonicalize());
        // `judge solve` would answer for a student.
        private.extend(std::env::current_exe().and_then(fs::canonicalize));
        always_readable.extend(without_private(SYSTEM, &private));
        Ok(Sandbox {
            forbids_moves,
            reuses_processes: policy.reuses_processes,
            writable,
            protections,
            private,
            always_readable,
            folders_made: AtomicU64::new(0),
            scratch,
            _keeper: keeper,
        })
    }

    pub fn protections(&self) -> Protections {
        self.protections
    }

    /// The private paths, canonical.
    pub fn private(&self) -> &[PathBuf] {
        &self.private
    }

    /// Paths that cover all that exists of `wanted`, but nothing private below it.
    pub fn readable(&self, wanted: &[PathBuf]) -> Vec<PathBuf> {
        without_private(wanted, &self.private)
    }

    /// A new empty folder that no program can reach unless it is granted.
    pub fn folder(&self) -> Result<Folder, ProcessError> {
        let number = self.folders_made.fetch_add(1, Ordering::Relaxed);
        Folder::create(self.scratch.path().join(number.to_string()))
            .map_err(ProcessError::io("make a temporary folder"))
    }

    pub(super) fn always_readable(&self) -> &[PathBuf] {
        &self.always_readable
    }

    pub(super) fn setup(&self) -> Setup {
        Setup {
            scratch: self.scratch.path().into(),
            follow_tree: self.protections.processes == Status::Enforced,
            filter_system_calls: self.protections.network == Status::Enforced,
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

#[cfg(all(test, unix))]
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
