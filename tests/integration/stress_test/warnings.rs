//! Arguments that follow `--test`, but were probably meant for gridwalk.

use crate::support::shell::run_script;
use crate::support::temp_path::TempPath;

/// Asserts that the solution receives `solution_args` and passes. Returns the diagnostics.
#[track_caller]
fn collect_warnings(gridwalk_args: &str, solution_args: &str) -> String {
    let directory =
        TempPath::create_tree(&[("data/1.in", "1 2"), ("2.IN", "1 2"), ("mine.py", "")]);
    let solution = format!(r#"[ "$*" = "{solution_args}" ] && gridwalk knight"#);
    let script =
        format!("gridwalk knight {gridwalk_args} --test sh -c '{solution}' sh {solution_args}");
    let output = run_script(&directory, &script);
    assert_eq!(output.exit_code, 0, "{output:?}");
    output.get_diagnostics()
}

fn format_option_warning(option: &str) -> String {
    format!("gridwalk: {option} is passed to your solution; to apply it, put it before --test\n")
}

fn format_input_warning(path: &str) -> String {
    format!(
        "gridwalk: {path} is passed to your solution; to use it as an input, put it before --test\n"
    )
}

#[test]
fn warns_about_option_after_test() {
    let table = [
        ("--time-limit 2", "--time-limit"),
        ("--seeds 3", "--seeds"),
        ("-v --memory-limit=1", "--memory-limit"),
    ];
    for (solution_args, option) in table {
        assert_eq!(collect_warnings("1 2", solution_args), format_option_warning(option));
    }
}

#[test]
fn warns_about_input_as_last_argument() {
    assert_eq!(collect_warnings("", "data"), format_input_warning("data"));
    for path in ["data/", "./data", "data/1.in", "2.IN", ".."] {
        let warnings = collect_warnings("--seeds 1", &format!("mine.py {path}"));
        assert_eq!(warnings, format_input_warning(path));
    }
}

#[test]
fn warns_about_both_option_and_input() {
    let expected = format_option_warning("--time-limit") + &format_input_warning("data");
    assert_eq!(collect_warnings("--seeds 1", "--time-limit 2 data"), expected);
}

#[test]
fn omits_warning_for_other_last_argument() {
    for solution_args in ["", ".", "./", "mine.py", "missing.in", "-cp data Main"] {
        assert_eq!(collect_warnings("--seeds 1", solution_args), "", "{solution_args}");
    }
}

#[test]
fn omits_warning_if_input_is_named() {
    for inputs in ["1 2", "data", "2.IN"] {
        assert_eq!(collect_warnings(inputs, "data"), "", "{inputs}");
    }
}
