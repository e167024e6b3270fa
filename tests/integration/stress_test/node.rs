//! The options for Node. A script replaces it, and prints what it receives.

use crate::support::fake_runtime::run_with_fake_runtime;

const NODE_24: &str = "echo v24.16.0";
const OLD_SPACE: &str = "--max-old-space-size=896";
const BOTH_SPACES: &str = "--max-old-space-size=896 --max-semi-space-size=16";

/// Runs `test_command`, and returns its stdout. Each stand-in for Node runs `version_command` for
/// `--version`. Otherwise it solves the input, and prints `NODE_OPTIONS | ARGUMENTS` on stderr.
fn run_with_fake_node(version_command: &str, test_command: &str) -> String {
    let script_body = format!(
        r#"if [ "$*" = --version ]; then {version_command}; exit; fi
        echo $NODE_OPTIONS "|" "$@" >&2
        gridwalk knight"#
    );
    run_with_fake_runtime(&["node", "node.exe", "nodejs", "other"], &script_body, test_command)
}

#[track_caller]
fn assert_received(version_command: &str, test_command: &str, expected: &str) {
    let stdout = run_with_fake_node(version_command, test_command);
    let received = stdout.lines().last().unwrap().trim();
    assert_eq!(received, expected, "{version_command}; {test_command}");
}

#[test]
fn limits_young_generation_from_version_24_without_adding_argument() {
    let table = [
        ("v9.11.2", OLD_SPACE),
        ("v12.22.6", OLD_SPACE),
        ("v22.22.3", OLD_SPACE),
        ("v23.11.1", OLD_SPACE),
        ("v24.0.0", BOTH_SPACES),
        ("v100.0.0-pre", BOTH_SPACES),
    ];
    for program in ["node", "./node.exe", "nodejs"] {
        for (version, options) in table {
            let test_command = format!("gridwalk knight 1 2 --test {program} mine.js");
            let expected = format!("{options} | mine.js");
            assert_received(&format!("echo {version}"), &test_command, &expected);
        }
    }
}

#[test]
fn ignores_whitespace_around_version() {
    for version_command in ["echo; echo v24.0.0", r"printf '\r\n v24.0.0\r\n'"] {
        let expected = format!("{BOTH_SPACES} |");
        assert_received(version_command, "gridwalk knight 1 2 --test node", &expected);
    }
}

#[test]
fn treats_unreadable_version_as_old() {
    let test_command = "gridwalk knight 1 2 --test node";
    for version_command in ["false", "echo error >&2", "echo vX.1", r"printf 'v\377.1'", "yes"] {
        assert_received(version_command, test_command, &format!("{OLD_SPACE} |"));
    }
}

/// A surviving process would hold descriptor 3 open, and so exceed the timeout of the test.
#[test]
fn kills_version_command_at_time_limit() {
    let test_command = "gridwalk knight 1 2 --time-limit 2 --test node 3>&1";
    assert_received("sleep 100", test_command, &format!("{OLD_SPACE} |"));
}

#[test]
fn runs_version_command_once_and_only_for_node() {
    for (program, run_count) in [("node", "1"), ("other", "0")] {
        let test_command =
            format!(": > log; gridwalk knight --seeds 3 --test {program}; wc -l < log");
        assert_received("echo >> log", &test_command, run_count);
    }
}

#[test]
fn hides_piped_input_from_version_command() {
    let stdout = run_with_fake_node("cat", "echo 1 2 | gridwalk knight --test node");
    assert!(stdout.starts_with("accepted: the input on stdin"), "{stdout}");
}

#[test]
fn scales_heap_and_puts_user_options_last() {
    for (memory_limit, heap_size) in [(64, 32), (256, 152), (1024, 896)] {
        for (program, semi_space) in [("node", " --max-semi-space-size=16"), ("other", "")] {
            let test_command = format!(
                "NODE_OPTIONS=--max-semi-space-size=64 gridwalk knight 1 2 \
                --memory-limit {memory_limit} --test {program}"
            );
            let expected =
                format!("--max-old-space-size={heap_size}{semi_space} --max-semi-space-size=64 |");
            assert_received(NODE_24, &test_command, &expected);
        }
    }
}

#[test]
fn sets_neither_size_if_user_sets_heap_size() {
    for option in ["--max-heap-size=500", "--max_heap_size=500", "-max-heap-size=500"] {
        let test_command = format!("gridwalk knight 1 2 --test node --no-warnings {option} a.js");
        assert_received(NODE_24, &test_command, &format!("| --no-warnings {option} a.js"));

        let options = format!("--no-warnings {option}");
        let test_command = format!("NODE_OPTIONS='{options}' gridwalk knight 1 2 --test node a.js");
        assert_received(NODE_24, &test_command, &format!("{options} | a.js"));
    }
}
