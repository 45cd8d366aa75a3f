//! The calls to Windows for which neither the standard library nor `win32job` has a safe form.
#![allow(unsafe_code)]

use std::ffi::OsStr;
use std::io::{self, PipeReader, PipeWriter};
use std::os::windows::io::{AsRawHandle, FromRawHandle, OwnedHandle};
use std::process::Child;
use std::time::Duration;

use win32job::Job;
use windows::Win32::Foundation::{HANDLE, NTSTATUS};
use windows::Win32::Storage::FileSystem::GetDiskFreeSpaceExW;
use windows::Win32::System::Diagnostics::Debug::{
    SEM_FAILCRITICALERRORS, SEM_NOGPFAULTERRORBOX, SetErrorMode,
};
use windows::Win32::System::JobObjects::{
    JOBOBJECT_BASIC_ACCOUNTING_INFORMATION, JobObjectBasicAccountingInformation,
    QueryInformationJobObject, TerminateJobObject,
};
use windows::Win32::System::Pipes::{CreatePipe, PeekNamedPipe};
use windows::Win32::System::Threading::{OpenProcess, PROCESS_QUERY_LIMITED_INFORMATION};
use windows::core::HSTRING;

// The documented way needs the main thread's handle, which the standard library keeps to itself.
#[link(name = "ntdll")]
unsafe extern "system" {
    fn NtResumeProcess(process: HANDLE) -> NTSTATUS;
}

/// Keeps a crash from opening a dialog and waiting for a click. Children inherit this.
pub fn silence_crashes() {
    // SAFETY: the call takes no pointers.
    unsafe { SetErrorMode(SEM_FAILCRITICALERRORS | SEM_NOGPFAULTERRORBOX) };
}

pub fn resume(child: &Child) -> io::Result<()> {
    // SAFETY: `child` keeps its handle open.
    Ok(unsafe { NtResumeProcess(HANDLE(child.as_raw_handle())) }.ok()?)
}

/// A handle through which a process can only be looked at.
pub fn open_process(id: usize) -> io::Result<OwnedHandle> {
    // SAFETY: the call takes no pointers, and nothing else owns the handle that it returns.
    unsafe {
        let handle = OpenProcess(PROCESS_QUERY_LIMITED_INFORMATION, false, id as u32)?;
        Ok(OwnedHandle::from_raw_handle(handle.0))
    }
}

pub fn terminate(job: &Job) -> io::Result<()> {
    // SAFETY: `job` keeps its handle open.
    Ok(unsafe { TerminateJobObject(HANDLE(job.handle() as _), 1) }?)
}

/// The CPU time of all processes that have been in the job. Wine lacks the call that `win32job`
/// makes for this.
pub fn cpu_time(job: &Job) -> io::Result<Duration> {
    let mut used = JOBOBJECT_BASIC_ACCOUNTING_INFORMATION::default();
    let (handle, size) = (Some(HANDLE(job.handle() as _)), size_of_val(&used) as u32);
    let kind = JobObjectBasicAccountingInformation;
    // SAFETY: `job` keeps its handle open, and `used` has the type and size that `kind` calls for.
    unsafe { QueryInformationJobObject(handle, kind, (&raw mut used).cast(), size, None) }?;
    Ok(Duration::from_nanos((used.TotalUserTime + used.TotalKernelTime) as u64 * 100))
}

pub fn pipe_holding(bytes: u32) -> io::Result<(PipeReader, PipeWriter)> {
    let (mut reader, mut writer) = (HANDLE::default(), HANDLE::default());
    // SAFETY: the call writes two new handles, which nothing else owns.
    unsafe {
        CreatePipe(&mut reader, &mut writer, None, bytes)?;
        Ok((PipeReader::from_raw_handle(reader.0), PipeWriter::from_raw_handle(writer.0)))
    }
}

/// How much can be read without waiting. It fails once the other end is closed, and would block
/// while another process is reading this end.
pub fn bytes_waiting(pipe: &impl AsRawHandle) -> io::Result<u32> {
    let mut bytes = 0;
    // SAFETY: `pipe` keeps its handle open, and the call writes only `bytes`.
    unsafe { PeekNamedPipe(HANDLE(pipe.as_raw_handle()), None, 0, None, Some(&mut bytes), None) }?;
    Ok(bytes)
}

pub fn free_bytes(folder: &OsStr) -> Option<u64> {
    let mut bytes = 0;
    // SAFETY: the name outlives the call, which writes only `bytes`.
    unsafe { GetDiskFreeSpaceExW(&HSTRING::from(folder), Some(&mut bytes), None, None) }.ok()?;
    Some(bytes)
}
