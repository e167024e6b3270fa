//! Detects the version of Node, on which its runtime options depend.

use super::monitor::monitor_job;
use super::{SolutionCommand, status_line::StatusLine, stdout_file::StdoutFile};
use crate::process::{Job, Watchdog};
use std::process::{Command, Stdio};
use std::{io, path::Path, time::Instant};

/// The major version.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub struct NodeVersion(pub u32);

/// Returns `None` if the program of `solution` is not Node, or if its version cannot be read.
pub fn detect_node_version(solution: &SolutionCommand, watchdog: &Watchdog) -> Option<NodeVersion> {
    let file_name = Path::new(&solution.program).file_name()?.to_str()?;
    if !matches!(file_name, "node" | "node.exe" | "nodejs") {
        return None;
    }
    // If the program cannot be spawned, the first run of the solution reports that.
    let output = String::from_utf8(run_version_command(solution, watchdog).ok()?).ok()?;
    let (major, _) = output.trim().strip_prefix('v')?.split_once('.')?;
    major.parse().ok().map(NodeVersion)
}

/// Returns the stdout of `node --version`. The program may be a wrapper script that hangs or reads
/// stdin, so it runs as a job under the solution's limits.
fn run_version_command(solution: &SolutionCommand, watchdog: &Watchdog) -> io::Result<Vec<u8>> {
    let mut stdout = StdoutFile::new(0)?;
    let mut command = Command::new(&solution.program);
    command.arg("--version");
    command.stdin(Stdio::null()).stdout(stdout.duplicate_handle()?).stderr(Stdio::null());

    let mut job = Job::spawn_command(watchdog, command)?;
    let mut status_line = StatusLine::new();
    status_line.show_status("running node --version");
    let monitor_result =
        monitor_job(&mut job, &stdout, solution.limits, Instant::now(), &mut status_line);
    status_line.erase_status();
    job.kill_and_reap()?;
    monitor_result?;
    stdout.read_output()
}
