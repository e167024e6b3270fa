//! Sheepwalking values, compared with the reference solvers.

use crate::support::cells::{Cell, list_square, sample_sparse_batches};
use crate::support::command::run_gridwalk;
use crate::support::reference::{evaluate_recurrence, run_textbook_value_iteration};
use crate::support::rng::Rng;
use crate::support::solver::{parse_billionths, solve_cells};

/// Returns the printed values, in billionths.
fn solve_sheepwalking(cells: &[Cell]) -> Vec<i64> {
    let parse_line = |(case_number, line): (usize, String)| {
        parse_billionths(line.strip_prefix(&format!("Case #{case_number}: ")).unwrap())
    };
    (1..).zip(solve_cells(&["sheepwalking"], cells)).map(parse_line).collect()
}

fn assert_correctly_rounded(cells: &[Cell]) {
    for ((cell, value), expected) in
        cells.iter().zip(solve_sheepwalking(cells)).zip(evaluate_recurrence(cells))
    {
        assert_eq!(value, expected, "{cell:?}");
    }
}

#[test]
fn matches_exact_fractions() {
    let cells = [(0, 0), (1, 0), (1, 1), (2, 0), (2, 1), (2, 2), (3, 0), (3, 1), (3, 2), (3, 3)];
    let ninths: [i64; _] = [0, 27, 36, 48, 51, 60, 67, 68, 73, 82];
    assert_eq!(solve_sheepwalking(&cells), ninths.map(|ninths| (ninths * 1_000_000_000 + 4) / 9));
}

#[test]
fn rounds_every_contest_cell_correctly() {
    list_square(500).chunks(1_000_000).for_each(assert_correctly_rounded);
}

#[test]
fn solves_sparse_cases_beyond_first_batch() {
    assert_correctly_rounded(&sample_sparse_batches());
}

#[test]
fn matches_recurrence_up_to_max_coordinate() {
    let mut rng = Rng::new(2);
    let mut cells = vec![(50_000, -50_000), (50_000, 3), (0, -50_000)];
    for _ in 0..500 {
        let x = rng.sample_signed(49_000);
        cells.extend([(x, x + rng.sample_signed(1_000)), (x, rng.sample_log_uniform(50_000))]);
    }
    for ((cell, value), expected) in
        cells.iter().zip(solve_sheepwalking(&cells)).zip(evaluate_recurrence(&cells))
    {
        assert!((value - expected).abs() <= 1, "{cell:?}: {value} for {expected}");
    }
}

#[test]
fn matches_textbook_value_iteration_on_wider_grid() {
    let (cells, textbook) = (list_square(8), run_textbook_value_iteration(14));
    for (cell, value) in cells.iter().zip(solve_sheepwalking(&cells)) {
        assert_eq!(value, (textbook[cell] * 1e9).round() as i64, "{cell:?}");
    }
}

/// A few cases give a small, irregular grid. The reference has no grid bound.
#[test]
fn solves_cell_independently_of_other_cases() {
    let mut rng = Rng::new(3);
    let single_cells = list_square(3).into_iter().map(|cell| vec![cell]);
    let groups = (0..200).map(|iteration| {
        (0..=iteration % 4)
            .map(|_| (rng.sample_log_uniform(500), rng.sample_log_uniform(500)))
            .collect()
    });
    for cells in single_cells.chain(groups) {
        assert_eq!(solve_sheepwalking(&cells), evaluate_recurrence(&cells), "{cells:?}");
    }
}

#[test]
fn enforces_max_case_count() {
    let build_input = |count: usize| format!("{count}\n{}", "1 0\n".repeat(count));
    let output = run_gridwalk(&["sheepwalking"], build_input(1_000_000)).expect_success();
    assert!(output.ends_with("\nCase #1000000: 3.000000000\n"));
    run_gridwalk(&["sheepwalking"], build_input(1_000_001)).expect_error("from 0 to 1000000");
}
