//! The user's command line, and the error if it cannot be spawned.

use super::{ExecutorError, limits::Limits, node_version::NodeVersion, runtime_options};
use crate::process::EXEC_FORMAT_ERROR;
use std::env::consts::EXE_SUFFIX;
use std::ffi::OsString;
use std::io::{self, ErrorKind};
use std::{path::Path, process::Command};

pub struct SolutionCommand {
    pub program: OsString,
    pub args: Vec<OsString>,
    pub limits: Limits,
}

impl SolutionCommand {
    /// Returns the command with its runtime options, but without its standard streams.
    pub fn build_command(&self, node_version: Option<NodeVersion>) -> Command {
        let mut command = Command::new(&self.program);
        let memory_limit = self.limits.memory_limit;
        runtime_options::apply_runtime_options(
            &mut command,
            &self.args,
            memory_limit,
            node_version,
        );
        command.args(&self.args);
        command
    }

    pub fn wrap_spawn_error(&self, cause: io::Error) -> ExecutorError {
        let hint = find_spawn_hint(Path::new(&self.program), &cause);
        ExecutorError::Spawn { program: self.program.clone().into(), cause, hint }
    }
}

/// Returns the fix, if `cause` results from a common error in specifying `program`.
fn find_spawn_hint(program: &Path, cause: &io::Error) -> Option<&'static str> {
    let name = program.to_string_lossy();
    let is_not_found = cause.kind() == ErrorKind::NotFound;
    let is_not_executable = cause.kind() == ErrorKind::PermissionDenied
        || cause.raw_os_error() == Some(EXEC_FORMAT_ERROR);
    if !is_not_found && !is_not_executable {
        None
    } else if !program.exists() && name.contains(' ') {
        Some("remove the quotes, so that the program and each argument are separate words")
    } else if !program.is_file() && !Path::new(&format!("{name}{EXE_SUFFIX}")).is_file() {
        None
    } else if !name.contains(std::path::is_separator) {
        Some("put ./ before a program in this directory, or an interpreter before a script")
    } else if is_not_found {
        Some("the interpreter in its #! line is missing, or that line ends in CRLF")
    } else {
        Some("compile it first, or put its interpreter before it")
    }
}
