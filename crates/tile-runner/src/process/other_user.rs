//! What root can do where the kernel lacks Landlock: run programs as another user, whom the modes
//! of files keep from the cases and the results.

use std::fs::{self, Permissions};
use std::io;
use std::os::unix::fs::{MetadataExt, PermissionsExt, lchown};
use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::Command;

use walkdir::WalkDir;

/// A user's and a group's id that no system hands out by default, and that containers still map.
pub const ID: u32 = 60_917;

const STICKY: u32 = 0o1000;

/// Arranges that the other user can enter `scratch`, but cannot read what is `private`, nor replace
/// `results`. Fails unless a process of that user has shown this to hold.
pub fn prepare(scratch: &Path, private: &[impl AsRef<Path>], results: &Path) -> io::Result<()> {
    if !rustix::process::geteuid().is_root() {
        return Err(io::Error::other("only root can run programs as another user"));
    }
    set_mode(scratch, 0o711)?;
    for root in private.iter().map(AsRef::as_ref) {
        if scratch.starts_with(root) {
            return Err(io::Error::other("the temporary folder lies among the cases"));
        }
        // A link may lead to a case file elsewhere.
        let entries = WalkDir::new(root).follow_links(true).into_iter().flatten();
        let files = entries.flat_map(|entry| entry.path().canonicalize());
        let is_yaml =
            |path: &Path| path.extension().is_some_and(|end| end == "yaml" || end == "yml");
        let elsewhere = files.filter(|path| !path.starts_with(root) && is_yaml(path));
        for path in elsewhere.chain([root.to_owned()]) {
            withhold(&path, &["-r", "-w", "-x"], 0o077)?;
        }
    }
    let results = results.canonicalize()?;
    for path in results.ancestors() {
        // In a sticky folder, a user can replace only that user's own files.
        if path.metadata()?.mode() & STICKY == 0 {
            withhold(path, &["-w"], 0o022)?;
        }
    }
    if !passes_any(scratch, &["-x"])? {
        return Err(io::Error::other("other users cannot enter the temporary folder"));
    }
    // The judge writes the results again and again, and programs must read their toolchain's files.
    rustix::process::umask(rustix::fs::Mode::from_raw_mode(0o022));
    Ok(())
}

/// Takes these `bits` from the mode of `path` if the other user passes one of the shell's `tests`.
fn withhold(path: &Path, tests: &[&str], bits: u32) -> io::Result<()> {
    if passes_any(path, tests)? {
        let changed = set_mode(path, path.metadata()?.mode() & !bits);
        if changed.is_err() || passes_any(path, tests)? {
            return Err(io::Error::other(format!("{} stays open to all users", path.display())));
        }
    }
    Ok(())
}

fn passes_any(path: &Path, tests: &[&str]) -> io::Result<bool> {
    let script = r#"for each; do test "$each" "$0" && exit; done"#;
    let mut shell = Command::new("/bin/sh");
    shell.args(["-c", script]).arg(path).args(tests).env_clear().uid(ID).gid(ID);
    Ok(shell.status()?.success())
}

/// Whether the modes let any user enter this folder, or start this tool.
pub fn can_reach(path: &Path) -> bool {
    let is_open = |above: &Path| above.metadata().is_ok_and(|it| it.mode() & 0o001 != 0);
    path.ancestors().all(is_open)
        && path.canonicalize().is_ok_and(|real| real.ancestors().all(is_open))
}

/// Makes a working folder, with all that it holds, the other user's.
pub fn hand_over(folder: &Path) -> io::Result<()> {
    let mut entries = WalkDir::new(folder).into_iter();
    entries.try_for_each(|entry| lchown(entry?.path(), Some(ID), Some(ID)))
}

/// Undoes [`hand_over`] once the program is dead, so that no later run can change a build.
pub fn take_back(folder: &Path) -> io::Result<()> {
    let entries: Vec<_> = WalkDir::new(folder).into_iter().collect::<Result<_, _>>()?;
    let owners = entries.iter().map(|entry| Ok(entry.path().symlink_metadata()?.uid()));
    let owners: Vec<u32> = owners.collect::<io::Result<_>>()?;
    for (entry, owner) in entries.iter().zip(owners) {
        // Any other file is a hard link, through which the judge would read for the program.
        if owner == ID {
            lchown(entry.path(), Some(0), Some(0))
        } else {
            fs::remove_file(entry.path())
        }?;
    }
    share(folder)
}

/// Lets the other user read all that is in one of the judge's folders, and change none of it.
pub fn share(folder: &Path) -> io::Result<()> {
    for entry in WalkDir::new(folder) {
        let entry = entry?;
        let is_executable =
            entry.file_type().is_dir() || entry.path().symlink_metadata()?.mode() & 0o100 != 0;
        if !entry.path_is_symlink() {
            set_mode(entry.path(), if is_executable { 0o755 } else { 0o644 })?;
        }
    }
    Ok(())
}

fn set_mode(path: &Path, mode: u32) -> io::Result<()> {
    fs::set_permissions(path, Permissions::from_mode(mode))
}
