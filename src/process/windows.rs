//! On Windows, a job is a job object, which its processes cannot leave.
//!
//! Not even a daemon outlives a job. However, a job shares gridwalk's console, and its stack size
//! is the one in its executable's header.

#![allow(unsafe_code)]

pub use super::fallback::*;

use super::{JobExit, PeakMemory};
use std::ffi::c_void;
use std::os::windows::io::{AsHandle, BorrowedHandle, HandleOrNull, OwnedHandle};
use std::os::windows::process::CommandExt;
use std::process::{Child, Command};
use std::{io, ptr::null};

/// `ERROR_BAD_EXE_FORMAT`: the file is not an executable.
pub const EXEC_FORMAT_ERROR: i32 = 193;
const CREATE_SUSPENDED: u32 = 4;
const PROCESS_QUERY_LIMITED_INFORMATION: u32 = 0x1000;
const BASIC_PROCESS_ID_LIST: i32 = 3;
const EXTENDED_LIMIT_INFORMATION: i32 = 9;
/// Without this flag, a crash blocks until the user closes a dialog.
const DIE_ON_UNHANDLED_EXCEPTION: u32 = 0x400;
const KILL_ON_JOB_CLOSE: u32 = 0x2000;
const INFINITE: u32 = u32::MAX;

/// `JOBOBJECT_EXTENDED_LIMIT_INFORMATION`, of which only `flags` is used.
#[derive(Default)]
#[repr(C)]
struct JobLimits {
    time_limits: [i64; 2],
    flags: u32,
    working_set_limits: [usize; 2],
    process_limit: u32,
    affinity: usize,
    scheduling_classes: [u32; 2],
    io_counters: [u64; 6],
    memory_counters: [usize; 4],
}

/// `JOBOBJECT_BASIC_PROCESS_ID_LIST`.
#[repr(C)]
struct ProcessIdList {
    assigned_count: u32,
    listed_count: u32,
    pids: [usize; 1024],
}

/// `PROCESS_MEMORY_COUNTERS`.
#[derive(Default)]
#[repr(C)]
struct MemoryCounters {
    size_and_page_faults: [u32; 2],
    peak_working_set: usize,
    working_set: usize,
    other_counters: [usize; 6],
}

// A function is `safe` if no argument can violate memory safety.
#[link(name = "kernel32")]
unsafe extern "system" {
    safe fn GetCurrentProcess() -> BorrowedHandle<'static>;
    safe fn OpenProcess(access: u32, inherit: i32, pid: u32) -> HandleOrNull;
    safe fn AssignProcessToJobObject(job: BorrowedHandle, process: BorrowedHandle) -> i32;
    safe fn TerminateJobObject(job: BorrowedHandle, exit_code: u32) -> i32;
    safe fn WaitForSingleObject(object: BorrowedHandle, timeout_ms: u32) -> u32;
    fn CreateJobObjectW(security: *const c_void, name: *const u16) -> HandleOrNull;
    fn SetInformationJobObject(job: BorrowedHandle, class: i32, info: &JobLimits, size: u32)
    -> i32;
    fn QueryInformationJobObject(
        job: BorrowedHandle,
        class: i32,
        info: &mut ProcessIdList,
        size: u32,
        returned_size: Option<&mut u32>,
    ) -> i32;
    fn K32GetProcessMemoryInfo(process: BorrowedHandle, out: &mut MemoryCounters, size: u32)
    -> i32;
}

// `ResumeThread` needs the main thread's handle, which the standard library does not expose.
#[link(name = "ntdll")]
unsafe extern "system" {
    safe fn NtResumeProcess(process: BorrowedHandle) -> i32;
}

/// Proof that gridwalk itself is in a job object, which closes when gridwalk terminates. That kills
/// even a child that has not yet been assigned to its own job object.
pub struct Watchdog(());

impl Watchdog {
    pub fn new() -> io::Result<Self> {
        // Closing the handle earlier would kill gridwalk.
        std::mem::forget(create_job_object(GetCurrentProcess())?);
        Ok(Self(()))
    }
}

pub struct Job {
    job_object: OwnedHandle,
    first_process: Child,
    sampled_peak: u64,
}

impl Job {
    pub fn spawn_command(_: &Watchdog, mut command: Command) -> io::Result<Self> {
        // The process must not spawn a child before it is in the job object.
        let first_process = command.creation_flags(CREATE_SUSPENDED).spawn()?;
        let job_object = create_job_object(first_process.as_handle())?;
        match NtResumeProcess(first_process.as_handle()) {
            0.. => Ok(Self { job_object, first_process, sampled_peak: 0 }),
            status => Err(io::Error::other(format!("NtResumeProcess returned {status:#x}"))),
        }
    }

    /// Returns a function that blocks until the first process exits, for use on another thread.
    pub fn create_exit_waiter(&self) -> io::Result<impl FnOnce() + Send + use<>> {
        let process = self.first_process.as_handle().try_clone_to_owned()?;
        Ok(move || _ = WaitForSingleObject(process.as_handle(), INFINITE))
    }

    /// Measures the sum of all working sets, and returns its peak so far in bytes. A job object's
    /// own memory counters would include pages that were never touched.
    pub fn sample_peak_memory(&mut self, _limit_bytes: u64) -> io::Result<u64> {
        let mut list = ProcessIdList { assigned_count: 0, listed_count: 0, pids: [0; _] };
        let (job, size) = (self.job_object.as_handle(), size_of::<ProcessIdList>() as u32);
        // SAFETY: the class, the structure and its size agree.
        check_os_result(unsafe {
            QueryInformationJobObject(job, BASIC_PROCESS_ID_LIST, &mut list, size, None)
        })?;
        let open_process = |&pid| OpenProcess(PROCESS_QUERY_LIMITED_INFORMATION, 0, pid as u32);
        let handles = list.pids[..list.listed_count as usize].iter().map(open_process);
        let processes = handles.flat_map(OwnedHandle::try_from);
        let counters = processes.map(|process| read_memory_counters(process.as_handle()));
        let total_bytes = counters.map(|counters| counters.working_set as u64).sum();
        self.sampled_peak = self.sampled_peak.max(total_bytes);
        Ok(self.sampled_peak)
    }

    /// Kills all remaining processes, and waits for the first process.
    pub fn kill_and_reap(mut self) -> io::Result<JobExit> {
        check_os_result(TerminateJobObject(self.job_object.as_handle(), 1))?;
        let status = self.first_process.wait()?;
        let counters = read_memory_counters(self.first_process.as_handle());
        let bytes = self.sampled_peak.max(counters.peak_working_set as u64);
        let peak_memory = (bytes > 0).then_some(PeakMemory { bytes, is_upper_bound: false });
        Ok(JobExit { status, peak_memory })
    }
}

/// Creates a job object that contains `process`.
fn create_job_object(process: BorrowedHandle) -> io::Result<OwnedHandle> {
    // SAFETY: both arguments may be null.
    let job_object = OwnedHandle::try_from(unsafe { CreateJobObjectW(null(), null()) });
    let job_object = job_object.map_err(|_| io::Error::last_os_error())?;
    let flags = KILL_ON_JOB_CLOSE | DIE_ON_UNHANDLED_EXCEPTION;
    let (limits, size) = (JobLimits { flags, ..Default::default() }, size_of::<JobLimits>() as u32);
    // SAFETY: the class, the structure and its size agree.
    check_os_result(unsafe {
        SetInformationJobObject(job_object.as_handle(), EXTENDED_LIMIT_INFORMATION, &limits, size)
    })?;
    check_os_result(AssignProcessToJobObject(job_object.as_handle(), process))?;
    Ok(job_object)
}

fn read_memory_counters(process: BorrowedHandle) -> MemoryCounters {
    let mut counters = MemoryCounters::default();
    // SAFETY: the size is that of the structure. On failure, `counters` stays zeroed.
    unsafe { K32GetProcessMemoryInfo(process, &mut counters, size_of::<MemoryCounters>() as u32) };
    counters
}

fn check_os_result(return_value: i32) -> io::Result<()> {
    if return_value == 0 { Err(io::Error::last_os_error()) } else { Ok(()) }
}
