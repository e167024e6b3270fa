//! Runs the solver or the generator, and parses its output.

use super::cells::{Cell, format_input};
use super::command::run_gridwalk;
use super::temp_path::TempPath;

/// Returns one output line for each of `cells`. `args[0]` is the subcommand.
pub fn solve_cells(args: &[&str], cells: &[Cell]) -> Vec<String> {
    let input = TempPath::create_file(format_input(args[0], cells));
    let output = run_gridwalk(&[args, &[&input.0]].concat(), "").expect_success();
    assert_eq!(output.lines().count(), cells.len());
    output.lines().map(String::from).collect()
}

pub fn solve_knight(cells: &[Cell]) -> Vec<i64> {
    solve_cells(&["knight"], cells).iter().map(|line| line.parse().unwrap()).collect()
}

/// `decimal` must have nine decimals.
pub fn parse_billionths(decimal: &str) -> i64 {
    let (integer, fraction) = decimal.split_once('.').unwrap();
    assert_eq!(fraction.len(), 9, "{decimal}");
    format!("{integer}{fraction}").parse().unwrap()
}

/// Returns the cells of `--generate`, and asserts that the input is in the judge's exact format.
pub fn generate_cells(subcommand: &str, seed: u64) -> Vec<Cell> {
    let args = [subcommand, "--generate", &seed.to_string()];
    let input = run_gridwalk(&args, "not read").expect_success();
    let pairs = input.lines().filter_map(|line| line.split_once(' '));
    let cells: Vec<_> = pairs.map(|(x, y)| (x.parse().unwrap(), y.parse().unwrap())).collect();
    assert_eq!(input, format_input(subcommand, &cells));
    cells
}
