//! Tests of individual system calls. A job is killed redundantly, which would mask their failure.

use super::syscalls::{self, Pid};
use super::{session_set, spawn};
use crate::process::create_temp_file;
use std::io::{self, Read};
use std::os::unix::process::ExitStatusExt;
use std::process::{Command, Stdio};

fn spawn_script(script: &str, stdout: Stdio) -> Pid {
    let mut command = Command::new("sh");
    command.args(["-c", script]).stdout(stdout);
    spawn::spawn_leader(command, 8 << 20, create_temp_file(&[]).unwrap().into()).unwrap()
}

#[test]
fn kills_process_group_without_reaping_leader() {
    let (mut reader, writer) = io::pipe().unwrap();
    let leader = spawn_script("(echo; sleep 20; echo alive) & wait", writer.into());
    reader.read_exact(&mut [0]).unwrap();
    assert!(!syscalls::has_exited(leader));

    syscalls::kill_process_group(leader);
    assert_eq!(io::read_to_string(reader).unwrap(), "");
    syscalls::wait_without_reaping(leader);
    assert!(syscalls::has_exited(leader));
    assert_eq!(syscalls::kill_and_reap(leader).unwrap().0.signal(), Some(9));
}

#[test]
fn detects_exit_without_orphans() {
    let leader = spawn_script("true", Stdio::null());
    syscalls::wait_without_reaping(leader);
    assert!(session_set::has_exited_without_orphans(leader).unwrap());
    assert!(syscalls::kill_and_reap(leader).unwrap().0.success());
}

/// With `WSTOPPED`, `waitid` behaves on Linux as it always does on macOS.
#[cfg(target_os = "linux")]
#[test]
fn distinguishes_stopped_child_from_zombie() {
    const WSTOPPED: i32 = 2;
    let child = spawn_script("kill -s STOP $$", Stdio::null());
    let is_zombie = syscalls::wait_for_zombie(child, WSTOPPED);
    syscalls::kill_and_reap(child).unwrap();
    assert!(!is_zombie);
}

#[test]
fn returns_error_for_nonexistent_child() {
    assert!(syscalls::kill_and_reap(Pid::new(i32::MAX).unwrap()).is_err());
}
