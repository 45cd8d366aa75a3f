//! Linux's confinement: Landlock for files and signals, seccomp for what Landlock leaves open.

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
use rustix::process::{Pid, test_kill_process};
use rustix::thread::{self, CapabilitySet, CapabilitySets};
use seccompiler::{
    BpfProgram, SeccompAction, SeccompCmpArgLen, SeccompCmpOp, SeccompCondition, SeccompFilter,
    SeccompRule,
};

use super::wire::Grants;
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

/// Landlock would let these change any file's extended attributes. Tools that copy files carry on
/// when they are told that there are none.
const ATTRIBUTES: &[libc::c_long] = &[
    libc::SYS_setxattr,
    libc::SYS_lsetxattr,
    libc::SYS_fsetxattr,
    libc::SYS_removexattr,
    libc::SYS_lremovexattr,
    libc::SYS_fremovexattr,
    463, // setxattrat
    466, // removexattrat
    469, // file_setattr
];

/// What trying each layer has shown.
pub struct Probed {
    pub protections: Protections,
    /// Before Linux 5.19, Landlock forbids every move of a file from one folder to another.
    pub forbids_moves: bool,
}

/// Tries each layer. `outsider` is a process of ours that a confined thread should not reach.
pub fn probe(confine: bool, scratch: &Path, outsider: Pid) -> Probed {
    let mut found = Probed { protections: Protections::basic(), forbids_moves: false };
    if fs::read(format!("/proc/self/task/{}/children", std::process::id())).is_ok() {
        found.protections.memory = Status::Enforced;
        found.protections.processes = Status::Enforced;
    }
    if confine {
        // Both layers bind only the thread that asks for them.
        let trial = || try_layers(&mut found, scratch, outsider);
        std::thread::scope(|scope| drop(scope.spawn(trial)));
    }
    found
}

fn try_layers(found: &mut Probed, scratch: &Path, outsider: Pid) {
    let (inside, outside) = (scratch.join("granted"), scratch.join("withheld"));
    let grants = Grants { write: vec![inside.clone().into()], ..Grants::default() };
    let is_denied = |result: io::Result<()>| {
        result.is_err_and(|error| error.kind() == io::ErrorKind::PermissionDenied)
    };
    let protections = &mut found.protections;

    if filter_system_calls().is_ok() && is_denied(UnixDatagram::unbound().map(drop)) {
        protections.network = Status::Enforced;
    }
    let confine = || {
        fs::create_dir_all(inside.join("below"))?;
        fs::write(&outside, "")?;
        rules(&grants).and_then(RulesetCreated::restrict_self).map_err(io::Error::other)?;
        fs::write(inside.join("file"), "")
    };
    if confine().is_err() || !is_denied(fs::read(&outside).map(drop)) {
        return;
    }
    let is_whole = !can_truncate(&outside) && protections.network == Status::Enforced;
    protections.files = if is_whole { Status::Enforced } else { Status::BestEffort };
    if test_kill_process(outsider).is_err() {
        protections.signals = Status::Enforced;
    }
    found.forbids_moves = fs::rename(inside.join("file"), inside.join("below/file")).is_err();
}

/// Whether a file can be emptied by its name, without being opened.
#[allow(unsafe_code)]
fn can_truncate(file: &Path) -> bool {
    let path = std::ffi::CString::new(file.as_os_str().as_encoded_bytes()).unwrap_or_default();
    // SAFETY: `path` is a live C string.
    unsafe { libc::truncate(path.as_ptr(), 0) == 0 }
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
pub fn filter_system_calls() -> io::Result<()> {
    let other_process = SeccompCondition::new(0, SeccompCmpArgLen::Dword, SeccompCmpOp::Ne, 0)
        .and_then(|condition| SeccompRule::new(vec![condition]))
        .map_err(io::Error::other)?;
    answer_with(DENIED, &[], libc::EPERM)?;
    answer_with(ATTRIBUTES, &[], libc::EOPNOTSUPP)?;
    answer_with(&[libc::SYS_prlimit64], &[other_process], libc::EPERM)
}

/// Makes these calls do nothing and fail with `errno`, or seem to succeed if that is 0.
pub fn answer_with(calls: &[libc::c_long], when: &[SeccompRule], errno: i32) -> io::Result<()> {
    let program = filter(calls, when, SeccompAction::Errno(errno as u32));
    seccompiler::apply_filter(&program.map_err(io::Error::other)?).map_err(io::Error::other)
}

pub fn filter(
    calls: &[libc::c_long],
    when: &[SeccompRule],
    action: SeccompAction,
) -> Result<BpfProgram, seccompiler::BackendError> {
    // x86-64 offers each call again under an x32 number.
    const X32: libc::c_long = 0x4000_0000;
    let calls = calls.iter().flat_map(|call| [*call, call | X32]);
    let rules: BTreeMap<_, _> = calls.map(|call| (call as _, when.to_vec())).collect();
    let architecture = std::env::consts::ARCH.try_into()?;
    SeccompFilter::new(rules, SeccompAction::Allow, action, architecture)?.try_into()
}

/// Gives up root's powers for good, except over file modes: Landlock still binds those, and a
/// toolchain may lie in another user's home.
pub fn drop_privileges() -> io::Result<()> {
    thread::set_no_new_privs(true)?;
    let over_modes = CapabilitySet::DAC_OVERRIDE | CapabilitySet::DAC_READ_SEARCH;
    let kept = thread::capabilities(None)?.permitted & over_modes;
    let sets =
        CapabilitySets { effective: kept, permitted: kept, inheritable: CapabilitySet::empty() };
    Ok(thread::set_capabilities(None, sets)?)
}
