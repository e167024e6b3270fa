//! Replaces a language runtime with a shell script, so that no test needs the real one.

use super::shell::run_script;
use super::temp_path::TempPath;

/// Runs `test_command` without the caller's runtime options, and returns its stdout. Each of
/// `names` is a program on its `PATH` that runs the shell commands `script_body`.
pub fn run_with_fake_runtime(names: &[&str], script_body: &str, test_command: &str) -> String {
    let directory = TempPath::create_tree(&[("script", &format!("#!/bin/sh\n{script_body}"))]);
    // The shell creates the executables: if another test's child inherited one, `exec` would fail.
    let script = format!(
        "for name in {}; do cp script $name; chmod +x $name; done
        PATH=$PWD:$PATH
        unset ASAN_OPTIONS NODE_OPTIONS JAVA_OPTS JAVA_TOOL_OPTIONS JDK_JAVA_OPTIONS _JAVA_OPTIONS
        {test_command}",
        names.join(" ")
    );
    run_script(&directory, &script).expect_success()
}
