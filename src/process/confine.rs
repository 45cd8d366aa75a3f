//! Linux's confinement: Landlock for files and signals, seccomp for what Landlock leaves open.
#![allow(unsafe_code)]

use std::collections::BTreeMap;
use std::fs;
use std::io;
use std::os::fd::OwnedFd;
use std::os::unix::net::UnixDatagram;
use std::path::Path;

use landlock::{
    ABI, Access, AccessFs, Ruleset, RulesetAttr, RulesetCreated, RulesetCreatedAttr, RulesetError,
    Scope, path_beneath_rules,
};
use seccompiler::{
    BpfProgram, SeccompAction, SeccompCmpArgLen, SeccompCmpOp, SeccompCondition, SeccompFilter,
    SeccompRule,
};

use super::wire::{Grants, Purpose};
use super::{Protections, Status};

/// The rights asked for. An older kernel enforces those that it knows.
const LANDLOCK: ABI = ABI::V9;

/// The network, ways round the filter, and kernel objects that would outlive the run.
const DENIED: &[libc::c_long] = &[
    libc::SYS_socket,
    libc::SYS_io_uring_setup,
    libc::SYS_shmget,
    libc::SYS_shmat,
    libc::SYS_shmctl,
    libc::SYS_msgget,
    libc::SYS_semget,
    libc::SYS_mq_open,
    libc::SYS_add_key,
    libc::SYS_keyctl,
    libc::SYS_request_key,
];

/// Landlock lets these change any file's mode, owner, times or attributes.
const METADATA: &[libc::c_long] = &[
    #[cfg(target_arch = "x86_64")]
    libc::SYS_chmod,
    #[cfg(target_arch = "x86_64")]
    libc::SYS_chown,
    #[cfg(target_arch = "x86_64")]
    libc::SYS_lchown,
    #[cfg(target_arch = "x86_64")]
    libc::SYS_utime,
    #[cfg(target_arch = "x86_64")]
    libc::SYS_utimes,
    #[cfg(target_arch = "x86_64")]
    libc::SYS_futimesat,
    libc::SYS_fchmod,
    libc::SYS_fchmodat,
    libc::SYS_fchown,
    libc::SYS_fchownat,
    libc::SYS_utimensat,
    libc::SYS_setxattr,
    libc::SYS_lsetxattr,
    libc::SYS_fsetxattr,
    libc::SYS_removexattr,
    libc::SYS_lremovexattr,
    libc::SYS_fremovexattr,
    452, // fchmodat2
    463, // setxattrat
    466, // removexattrat
    469, // file_setattr
];

/// Tries each layer. `outsider` is a process of ours that a confined thread should not reach.
pub fn probe(confine: bool, scratch: &Path, outsider: u32) -> Protections {
    let mut found = Protections::plain();
    if fs::read(format!("/proc/self/task/{}/children", std::process::id())).is_ok() {
        (found.memory, found.processes) = (Status::Enforced, Status::Enforced);
    }
    if confine {
        // Both layers bind only the thread that asks for them.
        let trial = || try_layers(&mut found, scratch, outsider);
        std::thread::scope(|scope| drop(scope.spawn(trial)));
    }
    found
}

fn try_layers(found: &mut Protections, scratch: &Path, outsider: u32) {
    let (inside, outside) = (scratch.join("granted"), scratch.join("withheld"));
    let grants = Grants { write: vec![inside.clone().into()], ..Grants::default() };
    let denied = |result: io::Result<()>| {
        result.is_err_and(|error| error.kind() == io::ErrorKind::PermissionDenied)
    };

    if filter_system_calls(Purpose::Run).is_ok() && denied(UnixDatagram::unbound().map(drop)) {
        found.network = Status::Enforced;
    }
    let confined = fs::create_dir(&inside).and_then(|()| fs::write(&outside, "")).is_ok()
        && rules(&grants).and_then(RulesetCreated::restrict_self).is_ok()
        && fs::write(inside.join("file"), "").is_ok()
        && denied(fs::read(&outside).map(drop));
    if !confined {
        return;
    }
    let path = std::ffi::CString::new(outside.as_os_str().as_encoded_bytes()).unwrap_or_default();
    // SAFETY: `path` is a live C string, and signal 0 only asks whether one could be sent.
    let (truncates, signals) =
        unsafe { (libc::truncate(path.as_ptr(), 0) == 0, libc::kill(outsider as i32, 0) == 0) };
    let whole = !truncates && found.network == Status::Enforced;
    found.files = if whole { Status::Enforced } else { Status::BestEffort };
    found.signals = if signals { Status::Off } else { Status::Enforced };
}

fn rules(grants: &Grants) -> Result<RulesetCreated, RulesetError> {
    let write = AccessFs::from_all(LANDLOCK) & !(AccessFs::MakeChar | AccessFs::MakeBlock);
    // Without `ReadDir`, a program cannot learn the names of what others keep there.
    let share = AccessFs::MakeReg
        | AccessFs::ReadFile
        | AccessFs::WriteFile
        | AccessFs::Truncate
        | AccessFs::RemoveFile;
    Ruleset::default()
        .handle_access(AccessFs::from_all(LANDLOCK))?
        .scope(Scope::from_all(LANDLOCK))?
        .create()?
        .add_rules(path_beneath_rules(&grants.read, AccessFs::from_read(LANDLOCK)))?
        .add_rules(path_beneath_rules(&grants.write, write))?
        .add_rules(path_beneath_rules(grants.shared_memory.then_some("/dev/shm"), share))
}

/// A Landlock ruleset, for a child to enter between `clone` and `exec`.
pub fn ruleset(grants: &Grants) -> io::Result<OwnedFd> {
    let descriptor: Option<OwnedFd> = rules(grants).map_err(io::Error::other)?.into();
    descriptor.ok_or_else(|| io::Error::other("Landlock is not available"))
}

/// Binds this thread and all that it starts. A supervisor does it once, to itself, because
/// compiling a filter costs a good part of a small program's run.
pub fn filter_system_calls(purpose: Purpose) -> io::Result<()> {
    let refusal = libc::EPERM as u32;
    // A build runs students' code too, in build scripts and macros. But compilers give up when
    // `chmod` fails, so they are told that it worked.
    let metadata_errno = if purpose == Purpose::Build { 0 } else { refusal };
    let compile = || -> Result<_, seccompiler::BackendError> {
        let of_another = SeccompCondition::new(0, SeccompCmpArgLen::Dword, SeccompCmpOp::Ne, 0)?;
        Ok([
            filter(DENIED, &[], refusal)?,
            filter(METADATA, &[], metadata_errno)?,
            filter(&[libc::SYS_prlimit64], &[SeccompRule::new(vec![of_another])?], refusal)?,
        ])
    };
    let programs = compile().map_err(io::Error::other)?;
    programs.iter().try_for_each(|it| seccompiler::apply_filter(it)).map_err(io::Error::other)
}

fn filter(
    calls: &[libc::c_long],
    when: &[SeccompRule],
    errno: u32,
) -> Result<BpfProgram, seccompiler::BackendError> {
    // x86-64 offers each call again under an x32 number.
    const X32: libc::c_long = 0x4000_0000;
    let calls = calls.iter().flat_map(|call| [*call, call | X32]);
    let rules: BTreeMap<_, _> = calls.map(|call| (call as _, when.to_vec())).collect();
    let architecture = std::env::consts::ARCH.try_into()?;
    SeccompFilter::new(rules, SeccompAction::Allow, SeccompAction::Errno(errno), architecture)?
        .try_into()
}

/// Gives up root's powers for good, except over file modes: Landlock still binds those, and a
/// toolchain may lie in another user's home.
pub fn drop_privileges() -> io::Result<()> {
    const VERSION_3: u32 = 0x2008_0522;
    const DAC_OVERRIDE_AND_READ_SEARCH: u32 = 0b110;
    let mut header = [VERSION_3, 0];
    // Effective, permitted and inheritable, for the low and then the high 32 capabilities.
    let mut sets = [0_u32; 6];
    // SAFETY: both arrays have the layout that version 3 of these calls reads and writes.
    let failed = unsafe {
        libc::prctl(libc::PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) != 0
            || libc::syscall(libc::SYS_capget, header.as_mut_ptr(), sets.as_mut_ptr()) != 0
            || {
                let kept = sets[1] & DAC_OVERRIDE_AND_READ_SEARCH;
                sets = [kept, kept, 0, 0, 0, 0];
                libc::syscall(libc::SYS_capset, header.as_mut_ptr(), sets.as_ptr()) != 0
            }
    };
    if failed { Err(io::Error::last_os_error()) } else { Ok(()) }
}
