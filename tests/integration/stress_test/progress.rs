//! The progress lines on stderr, and the resource usage of a pass.

use crate::support::command::collect_output;
use crate::support::solution::{
    build_test_command, expect_accepted, format_allocation, run_test_in,
};
use crate::support::temp_path::TempPath;
use std::fs::{self, File};

/// Returns the peak memory in `line`, in megabytes.
fn parse_peak_memory(line: &str) -> u32 {
    let (_, memory) = line.split_once(" s, peak memory ").expect(line);
    memory.trim_end().strip_suffix(" MB").unwrap().parse().expect(line)
}

#[test]
fn logs_each_passing_file_until_first_failure() {
    let directory = TempPath::create_tree(&[
        ("named", "1 2"),
        ("data/1.in", "2 1"),
        ("data/2.in", "2 2"),
        ("data/3.in", "1 2"),
    ]);
    let solution = "dd if=/dev/zero of=/dev/null bs=30720k count=1; echo 1";
    let output = run_test_in(&directory, "knight named data", solution);
    assert!(output.stdout.starts_with("failed on data/2.in: "), "{output:?}");
    let lines = output.stderr.lines().filter_map(|line| line.split_once(": time "));
    let (prefixes, usages): (Vec<_>, Vec<_>) = lines.unzip();
    assert_eq!(prefixes, ["passed named", "passed data/1.in"]);
    assert!(usages.iter().all(|usage| (30..45).contains(&parse_peak_memory(usage))), "{usages:?}");
}

/// Both buffers stay filled while their `dd` blocks on the pipe.
#[test]
fn reports_peak_memory_of_all_processes_and_runs() {
    let allocation = format_allocation(60);
    let solution = format!(
        "hold() {{ {allocation} | {{ head -c 1 > $1; until [ -s $2 ]; do :; done; sleep 0.5; }}; }}
        [ -e a ] || {{ hold a b & hold b a; wait; }}; gridwalk knight"
    );
    let verdict = expect_accepted("knight --seeds 2", &solution);
    assert!((100..150).contains(&parse_peak_memory(&verdict)), "{verdict}");
}

/// The solution blocks until the status of its own run has been logged.
#[test]
fn logs_status_without_terminal() {
    let directory = TempPath::create_directory();
    let solution = "[ -e ran ] && until grep -q 'passed 1 of' log; do sleep 0.1; done
        : > ran; gridwalk knight";
    let mut command = build_test_command(&directory, "knight --seeds 2 --time-limit 50", solution);
    command.stderr(File::create(directory.join_path("log")).unwrap());
    collect_output(command.spawn().unwrap(), b"").expect_success();
    let log = fs::read_to_string(directory.join_path("log")).unwrap();
    assert!(log.ends_with("passed 1 of 2 inputs\n") && !log.contains('\r'), "{log:?}");
}
