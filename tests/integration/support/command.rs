//! Runs the binary, and asserts on its exit code and output.

use std::io::Write;
use std::process::{Child, Command, Output, Stdio};
use std::{sync::mpsc, thread, time::Duration};

pub const BINARY: &str = env!("CARGO_BIN_EXE_gridwalk");

#[derive(Debug, PartialEq)]
pub struct CommandOutput {
    pub exit_code: i32,
    pub stdout: String,
    pub stderr: String,
}

impl From<Output> for CommandOutput {
    fn from(output: Output) -> Self {
        Self {
            exit_code: output.status.code().expect("no signal"),
            stdout: String::from_utf8(output.stdout).unwrap(),
            stderr: String::from_utf8(output.stderr).unwrap(),
        }
    }
}

impl CommandOutput {
    /// Returns stderr without the progress lines of `--test`, which depend on the machine's speed.
    pub fn get_diagnostics(&self) -> String {
        let is_progress =
            |line: &str| line.starts_with("passed ") || line.starts_with("shrinking: ");
        self.stderr.split_inclusive('\n').filter(|line| !is_progress(line)).collect()
    }

    /// Asserts exit code 0 and no diagnostics. Returns stdout.
    #[track_caller]
    pub fn expect_success(self) -> String {
        assert_eq!((self.exit_code, &*self.get_diagnostics()), (0, ""), "{}", self.stdout);
        self.stdout
    }

    /// Asserts exit code 2 and one printable diagnostic that contains `expected`. Returns
    /// stdout.
    #[track_caller]
    pub fn expect_error(self, expected: &str) -> String {
        let diagnostics = self.get_diagnostics();
        let message =
            diagnostics.strip_prefix("gridwalk: ").and_then(|line| line.strip_suffix('\n'));
        let is_match = |line: &str| line.contains(expected) && !line.contains(char::is_control);
        let is_expected_error = self.exit_code == 2 && message.is_some_and(is_match);
        assert!(is_expected_error, "expected {expected:?} in {self:?}");
        self.stdout
    }
}

/// Returns a command for the binary, with a pipe on each standard stream.
pub fn build_command(args: &[&str]) -> Command {
    let mut command = Command::new(BINARY);
    command.args(args).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    command
}

/// Returns the result of `operation`, or `None` if it panics or takes over a minute.
pub fn run_with_timeout<T: Send + 'static>(
    operation: impl FnOnce() -> T + Send + 'static,
) -> Option<T> {
    let (sender, receiver) = mpsc::channel();
    thread::spawn(move || sender.send(operation()));
    receiver.recv_timeout(Duration::from_secs(60)).ok()
}

/// Writes `input` to the stdin of `child`, if that is a pipe, and waits until `child` exits.
pub fn collect_output(mut child: Child, input: &[u8]) -> CommandOutput {
    let (stdin, input) = (child.stdin.take(), input.to_vec());
    // After an invalid line, the child may close the pipe early.
    thread::spawn(move || stdin.map(|mut stdin| stdin.write_all(&input)));
    let pid = child.id().to_string();
    let output = run_with_timeout(|| child.wait_with_output().unwrap()).unwrap_or_else(|| {
        let _ = Command::new("kill").arg(&pid).status();
        panic!("process {pid} timed out")
    });
    output.into()
}

pub fn run_gridwalk(args: &[&str], input: impl AsRef<[u8]>) -> CommandOutput {
    collect_output(build_command(args).spawn().unwrap(), input.as_ref())
}
