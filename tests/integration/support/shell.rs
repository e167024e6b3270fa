//! Runs the binary from a shell script.

use super::command::{BINARY, CommandOutput, collect_output};
use super::temp_path::TempPath;
use std::process::{Command, Stdio};
use std::{path::Path, thread, time::Duration};

/// Returns a command that runs `script` in `directory`, with the binary on its `PATH`.
pub fn build_shell(directory: &TempPath, script: &str) -> Command {
    let mut shell = Command::new("sh");
    shell.args(["-c", &format!("PATH=$BINARY_DIRECTORY:$PATH\n{script}")]);
    shell.current_dir(&directory.0).env("BINARY_DIRECTORY", Path::new(BINARY).parent().unwrap());
    shell.stdin(Stdio::null()).stdout(Stdio::piped()).stderr(Stdio::piped());
    shell
}

pub fn run_script(directory: &TempPath, script: &str) -> CommandOutput {
    collect_output(build_shell(directory, script).spawn().unwrap(), b"")
}

/// Returns whether `condition` becomes true within a minute.
pub fn wait_until(condition: impl Fn() -> bool) -> bool {
    (0..6000).any(|_| {
        thread::sleep(Duration::from_millis(10));
        condition()
    })
}

/// Sends the signal `name` to `target`: a PID, or a negated process group ID.
pub fn send_signal(name: &str, target: i64) {
    let script = format!("kill -s {name} -- {target}");
    assert!(Command::new("sh").args(["-c", &script]).status().unwrap().success(), "{script}");
}
