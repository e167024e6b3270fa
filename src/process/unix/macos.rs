//! macOS's constants, and its process information from `libproc`.

#![allow(unsafe_code)]

use super::syscalls::Pid;
use std::ffi::c_int;
use std::io;

pub const SIGCHLD: c_int = 20;
pub const SIGCONT: c_int = 19;
pub const SIGTSTP: c_int = 18;
pub const WNOWAIT: c_int = 0x20;
pub const MAXRSS_UNIT_BYTES: u64 = 1;
const RUSAGE_INFO_V0: c_int = 0;
/// The index of `ri_phys_footprint` among the twelve words of `rusage_info_v0`.
const FOOTPRINT_INDEX: usize = 9;
const MAX_PROCESS_COUNT: usize = 1 << 15;

unsafe extern "C" {
    fn proc_listallpids(buffer: *mut c_int, size_bytes: c_int) -> c_int;
    fn proc_listchildpids(parent: c_int, buffer: *mut c_int, size_bytes: c_int) -> c_int;
    fn proc_pid_rusage(pid: c_int, version: c_int, info: &mut [u64; 12]) -> c_int;
}

pub fn list_processes() -> io::Result<Vec<Pid>> {
    // SAFETY: `collect_pids` passes a valid buffer and its size.
    Ok(collect_pids(|buffer, size_bytes| unsafe { proc_listallpids(buffer, size_bytes) }))
}

pub fn list_children(parent: Pid) -> Vec<Pid> {
    // SAFETY: `collect_pids` passes a valid buffer and its size.
    collect_pids(|buffer, size| unsafe { proc_listchildpids(parent.as_raw(), buffer, size) })
}

fn collect_pids(fill_buffer: impl FnOnce(*mut c_int, c_int) -> c_int) -> Vec<Pid> {
    let mut buffer = vec![0; MAX_PROCESS_COUNT];
    fill_buffer(buffer.as_mut_ptr(), size_of_val(&buffer[..]) as c_int);
    buffer.into_iter().filter_map(Pid::new).collect()
}

/// Returns the physical footprint in bytes, which includes compressed and swapped pages.
pub fn read_rss(pid: Pid) -> u64 {
    let mut info = [0; 12];
    // SAFETY: this version of the structure fits `info`. On failure, `info` stays zeroed.
    unsafe { proc_pid_rusage(pid.as_raw(), RUSAGE_INFO_V0, &mut info) };
    info[FOOTPRINT_INDEX]
}

pub use read_rss as read_pss;
