//! Inputs that gridwalk accepts, but that violate the contest's constraints.

use crate::support::cells::Cell;
use crate::support::solution::{expect_accepted, expect_failure_on, format_reduced_input};

const VIOLATION_NOTE: &str = "the input below violates the contest's constraints: ";

/// A Sheepwalking solution that is correct within the constraints, and crashes on any other input.
const STRICT_SOLUTION: &str = r#"tee input | awk '
    NR == 1 && ($1 < 1 || $1 > 100) { exit 1 }
    NR > 1 && ($1 * $1 > 250000 || $2 * $2 > 250000 || $0 == "0 0") { exit 1 }' || exit 1
    gridwalk sheepwalking input"#;

#[test]
fn names_constraint_that_reduced_input_violates() {
    let coordinates = "coordinates must be from -500 to 500";
    let table: [(&[Cell], &[Cell], _); 4] = [
        (&[(1, 1), (600, 3), (500, -500)], &[(600, 3)], coordinates),
        (&[(3, -501)], &[(3, -501)], coordinates),
        (&[(1, 1), (0, 0)], &[(0, 0)], "a case must not be (0, 0)"),
        (&[], &[], "there must be 1 to 100 cases"),
    ];
    for (cells, reduced, constraint) in table {
        let stdout = expect_failure_on("sheepwalking", cells, "", STRICT_SOLUTION);
        let expected = format!(
            "\n{VIOLATION_NOTE}{constraint}\n{}",
            format_reduced_input("sheepwalking", reduced)
        );
        assert!(stdout.contains(&expected), "{stdout}");
    }
    let report = expect_failure_on("knight", &[(1_000_000_001, 0)], "", "exit 1");
    assert!(report.contains("coordinates must be from -1000000000 to 1000000000\n"), "{report}");
}

#[test]
fn prefers_failure_within_constraints() {
    let solution = format!("{STRICT_SOLUTION}; ! grep -q '^500 500$' input");
    for valid_cells in [&[(500, 500)][..], &[(1, 1), (500, 500), (2, 2)]] {
        let stdout = expect_failure_on(
            "sheepwalking",
            &[&[(0, 0), (501, 0)], valid_cells].concat(),
            "",
            &solution,
        );
        assert!(stdout.contains(&format_reduced_input("sheepwalking", &[(500, 500)])), "{stdout}");
        assert!(!stdout.contains(VIOLATION_NOTE), "{stdout}");
    }
}

#[test]
fn limits_case_count_only_for_sheepwalking() {
    let table =
        [("sheepwalking", 100, false), ("sheepwalking", 101, true), ("knight", 1001, false)];
    for (subcommand, case_count, is_too_many) in table {
        // It fails only on its first run, so the report refers to the original input.
        let solution = format!("[ -e ran ] && gridwalk {subcommand}; : > ran");
        let stdout = expect_failure_on(subcommand, &vec![(1, 2); case_count], "", &solution);
        assert!(stdout.contains(&format!("the original input ({case_count} cases)")), "{stdout}");
        let note =
            "\nthe original input violates the contest's constraints: there must be 1 to 100";
        assert_eq!(stdout.contains(note), is_too_many, "{stdout}");
        assert!(!stdout.contains("below"), "{stdout}");
    }
}

#[test]
fn accepts_solution_on_input_beyond_constraints() {
    assert_eq!(expect_accepted("sheepwalking 600 3", "gridwalk sheepwalking").lines().count(), 1);
}
