//! Linux's confinement: Landlock for files and signals, seccomp for what Landlock leaves open.

use std::collections::BTreeMap;
use std::fs;
use std::io;
use std::os::fd::OwnedFd;
use std::os::unix::net::UnixDatagram;
use std::path::Path;
use std::process::Child;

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

use super::facts::{Protections, Status};
use super::protocol::Grants;

/// The rights asked for. An older kernel enforces those that it knows.
const LANDLOCK: ABI = ABI::V9;

/// The network, ways round the filter, kernel objects that outlive a run, and ways to watch the
/// files that another run uses.
const DENIED: &[libc::c_long] = &[
    libc::SYS_socket,
    libc::SYS_io_uring_setup,
    libc::SYS_shmget,
    libc::SYS_shmat,
    libc::SYS_shmctl,
    libc::SYS_msgget,
    libc::SYS_msgsnd,
    libc::SYS_msgrcv,
    libc::SYS_msgctl,
    libc::SYS_semget,
    libc::SYS_semop,
    libc::SYS_semtimedop,
    libc::SYS_semctl,
    libc::SYS_mq_open,
    libc::SYS_mq_unlink,
    libc::SYS_add_key,
    libc::SYS_keyctl,
    libc::SYS_request_key,
    libc::SYS_inotify_add_watch,
    libc::SYS_fanotify_mark,
];

/// A program may use these on itself, as process 0. The supervisor would pass on to later runs
/// whatever was set for it.
const ON_A_PROCESS: &[libc::c_long] = &[
    libc::SYS_prlimit64,
    libc::SYS_sched_setaffinity,
    libc::SYS_sched_setattr,
    libc::SYS_sched_setparam,
    libc::SYS_sched_setscheduler,
];

/// Each of these `ioctl`s stores a value on a file that is open only for reading.
const FILE_MARKS: [u64; 4] = [
    0x4008_6602, // FS_IOC_SETFLAGS
    0x4008_7602, // FS_IOC_SETVERSION
    0x4008_6604, // EXT4_IOC_SETVERSION
    0x401c_5820, // FS_IOC_FSSETXATTR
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

/// Tries each layer, and returns the protections that hold. `outsider` is a process of ours that a
/// confined thread should not reach.
///
/// Also returns whether Landlock forbids every move of a file from one folder to another, as it
/// does before Linux 5.19.
pub fn probe(confine: bool, scratch: &Path, outsider: &Child) -> (Protections, bool) {
    let (mut protections, mut forbids_moves) = (Protections::basic(), false);
    if fs::read(format!("/proc/self/task/{}/children", std::process::id())).is_ok() {
        protections.memory = Status::Enforced;
        protections.processes = Status::Enforced;
    }
    if confine {
        // Both layers bind only the thread that asks for them.
        let trial = || forbids_moves = try_layers(&mut protections, scratch, outsider);
        std::thread::scope(|scope| drop(scope.spawn(trial)));
    }
    (protections, forbids_moves)
}

/// Confines this thread, notes what it can no longer do, and returns whether moves are forbidden.
fn try_layers(protections: &mut Protections, scratch: &Path, outsider: &Child) -> bool {
    let (inside, outside) = (scratch.join("granted"), scratch.join("withheld"));
    let grants = Grants { write: vec![inside.clone().into()], ..Grants::default() };
    let is_denied = |result: io::Result<()>| {
        result.is_err_and(|error| error.kind() == io::ErrorKind::PermissionDenied)
    };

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
        return false;
    }
    let is_whole = !can_truncate(&outside) && protections.network == Status::Enforced;
    protections.files = if is_whole { Status::Enforced } else { Status::BestEffort };
    if test_kill_process(Pid::from_child(outsider)).is_err() {
        protections.signals = Status::Enforced;
    }
    fs::rename(inside.join("file"), inside.join("below/file")).is_err()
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
    Ruleset::default()
        .handle_access(AccessFs::from_all(LANDLOCK))?
        .scope(Scope::from_all(LANDLOCK))?
        .create()?
        .add_rules(path_beneath_rules(&grants.read, AccessFs::from_read(LANDLOCK)))?
        .add_rules(path_beneath_rules(&grants.write, write))
}

/// A Landlock ruleset, for a child to enter between `clone` and `exec`.
pub fn ruleset(grants: &Grants) -> io::Result<OwnedFd> {
    let descriptor: Option<OwnedFd> = rules(grants).map_err(io::Error::other)?.into();
    descriptor.ok_or_else(|| io::Error::other("Landlock is not available"))
}

/// Binds this thread and all that it starts. A supervisor does it once, to itself, because
/// compiling a filter costs a good part of a small program's run.
pub fn filter_system_calls() -> io::Result<()> {
    use SeccompCmpOp::{Eq, Ne};
    let when = |argument, comparison, value| {
        SeccompCondition::new(argument, SeccompCmpArgLen::Dword, comparison, value)
            .and_then(|condition| SeccompRule::new(vec![condition]))
            .map_err(io::Error::other)
    };
    let mut refused = always(DENIED.iter().copied());
    for &call in ON_A_PROCESS {
        refused.insert(call, vec![when(0, Ne, 0)?]);
    }
    // These two first say whether they mean a process, a group or a user.
    for (call, process) in [(libc::SYS_setpriority, 0), (libc::SYS_ioprio_set, 1)] {
        refused.insert(call, vec![when(0, Ne, process)?, when(1, Ne, 0)?]);
    }
    let marks = FILE_MARKS.into_iter().map(|request| when(1, Eq, request));
    refused.insert(libc::SYS_ioctl, marks.collect::<io::Result<_>>()?);
    // It would hide the program's memory and open files from the supervisor.
    refused.insert(libc::SYS_prctl, vec![when(0, Eq, libc::PR_SET_DUMPABLE as u64)?]);
    answer_with(refused, libc::EPERM)?;
    answer_with(always(ATTRIBUTES.iter().copied()), libc::EOPNOTSUPP)
}

/// System calls, each with the conditions of which one must hold, if it has any.
pub type Calls = BTreeMap<libc::c_long, Vec<SeccompRule>>;

pub fn always(calls: impl Iterator<Item = libc::c_long>) -> Calls {
    calls.map(|call| (call, Vec::new())).collect()
}

/// Makes these calls do nothing and fail with `errno`, or seem to succeed if that is 0.
pub fn answer_with(calls: Calls, errno: i32) -> io::Result<()> {
    let program = filter(calls, SeccompAction::Errno(errno as u32))?;
    seccompiler::apply_filter(&program).map_err(io::Error::other)
}

/// Compiles a filter that takes `action` on these calls, and allows all others.
pub fn filter(calls: Calls, action: SeccompAction) -> io::Result<BpfProgram> {
    // x86-64 offers each call again under an x32 number.
    const X32: libc::c_long = 0x4000_0000;
    let calls =
        calls.into_iter().flat_map(|(call, when)| [(call, when.clone()), (call | X32, when)]);
    let rules: BTreeMap<_, _> = calls.map(|(call, when)| (call as _, when)).collect();
    let architecture = std::env::consts::ARCH.try_into().map_err(io::Error::other)?;
    let filter = SeccompFilter::new(rules, SeccompAction::Allow, action, architecture);
    filter.and_then(BpfProgram::try_from).map_err(io::Error::other)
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
