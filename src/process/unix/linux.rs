//! Linux's constants, and its process information from `/proc`.
//!
//! A process may exit at any time. It then has no children and no memory, which is not an error.

use super::syscalls::Pid;
use std::ffi::c_int;
use std::{fs, io};

pub const SIGCHLD: c_int = 17;
pub const SIGCONT: c_int = 18;
pub const SIGTSTP: c_int = 20;
pub const WNOWAIT: c_int = 0x100_0000;
pub const MAXRSS_UNIT_BYTES: u64 = 1024;

pub fn list_processes() -> io::Result<Vec<Pid>> {
    let entries = fs::read_dir("/proc")?.flatten();
    Ok(entries.filter_map(|entry| parse_pid(entry.file_name().to_str()?)).collect())
}

pub fn list_children(parent: Pid) -> Vec<Pid> {
    let tasks = fs::read_dir(format!("/proc/{}/task", parent.as_raw())).into_iter().flatten();
    let lists = tasks.flatten().flat_map(|task| fs::read_to_string(task.path().join("children")));
    // A space follows each PID, so the lists can be concatenated.
    lists.collect::<String>().split(' ').filter_map(parse_pid).collect()
}

fn parse_pid(text: &str) -> Option<Pid> {
    Pid::new(text.parse().ok()?)
}

/// Returns the resident set size plus swap, in bytes. It excludes pages that were never touched.
pub fn read_rss(pid: Pid) -> u64 {
    sum_proc_fields(pid, "status", ["VmRSS", "VmSwap"]).unwrap_or(0)
}

/// Returns the proportional set size plus swap, in bytes: each shared page is divided among the
/// processes that map it. This takes milliseconds per gigabyte.
pub fn read_pss(pid: Pid) -> u64 {
    sum_proc_fields(pid, "smaps_rollup", ["Pss", "SwapPss"]).unwrap_or_else(|| read_rss(pid))
}

/// Sums the lines such as `Pss:   12 kB` that have one of `field_names`. The result is in bytes.
fn sum_proc_fields(pid: Pid, file_name: &str, field_names: [&str; 2]) -> Option<u64> {
    let bytes = fs::read(format!("/proc/{}/{file_name}", pid.as_raw())).ok()?;
    let text = String::from_utf8_lossy(&bytes);
    let fields = text.lines().filter_map(|line| line.strip_suffix(" kB")?.split_once(':'));
    let selected = fields.filter(|(name, _)| field_names.contains(name));
    Some(1024 * selected.flat_map(|(_, kilobytes)| kilobytes.trim().parse::<u64>()).sum::<u64>())
}
