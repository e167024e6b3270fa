//! Plausible bugs that the generator must expose: in every seed from 1 up or, if the bug depends on
//! the order of the cases, in any three consecutive seeds.

use crate::support::cells::{Cell, list_square, to_canonical};
use crate::support::reference::{compute_lower_bound, run_bfs};
use crate::support::solver::generate_cells;
use std::collections::HashSet;

const SEED_COUNT: u64 = 200;

type Solution<'a> = &'a dyn Fn(Cell) -> f64;

/// Returns whether an input exposes a bug.
type BugDetector<'a> = &'a dyn Fn(&[Cell]) -> bool;

fn assert_exposed_in_window(
    window_size: usize,
    subcommand: &str,
    bugs: &[(&str, impl Fn(&[Cell]) -> bool)],
) {
    let inputs: Vec<_> = (1..=SEED_COUNT).map(|seed| generate_cells(subcommand, seed)).collect();
    for (first_seed, inputs) in (1..).zip(inputs.windows(window_size)) {
        for (name, is_exposed) in bugs {
            assert!(
                inputs.iter().any(|cells| is_exposed(cells)),
                "seed {first_seed} does not expose: {name}"
            );
        }
    }
}

fn assert_all_exposed(
    subcommand: &str,
    solve_correctly: Solution,
    tolerance: f64,
    buggy_solutions: &[(&str, Solution)],
) {
    let mut bugs = Vec::new();
    for &(name, solution) in buggy_solutions {
        let is_wrong = move |&cell: &Cell| {
            (solution(cell) - solve_correctly(cell)).abs() > tolerance * solve_correctly(cell)
        };
        bugs.push((name, move |cells: &[Cell]| cells.iter().any(is_wrong)));
    }
    assert_exposed_in_window(1, subcommand, &bugs);
}

#[test]
fn exposes_each_knight_bug_in_every_seed() {
    let solve_correctly = |cell| match to_canonical(cell) {
        (1, 0) => 3.0,
        (2, 2) => 4.0,
        canonical => compute_lower_bound(canonical) as f64,
    };
    let bfs_distances = run_bfs(30);
    assert!(
        list_square(30)
            .into_iter()
            .all(|cell| solve_correctly(cell) == bfs_distances[&cell] as f64)
    );

    let apply_formula = |cell| compute_lower_bound(to_canonical(cell)) as f64;
    let omit_exception = |canonical, cell| {
        if to_canonical(cell) == canonical { apply_formula(cell) } else { solve_correctly(cell) }
    };
    let round_to_parity = |bound: i64, (x, y): Cell| (bound + (bound + x + y).rem_euclid(2)) as f64;
    let use_above_9 =
        |cell, value| if to_canonical(cell).0 > 9 { value } else { solve_correctly(cell) };
    let buggy_solutions: [(_, Solution); _] = [
        ("no exception at (2, 2)", &|cell| omit_exception((2, 2), cell)),
        ("no exception at (1, 0)", &|cell| omit_exception((1, 0), cell)),
        ("(2, 2) tested before the absolute value", &|cell| match cell {
            (2, 2) => 4.0,
            _ => omit_exception((2, 2), cell),
        }),
        ("(1, 0) tested before the swap", &|cell| match cell {
            (1 | -1, 0) => 3.0,
            _ => omit_exception((1, 0), cell),
        }),
        ("a board corner at (1, 1)", &|cell| {
            if cell == (1, 1) { 4.0 } else { solve_correctly(cell) }
        }),
        ("a search that never tests the origin", &|cell| {
            if cell == (0, 0) { 2.0 } else { solve_correctly(cell) }
        }),
        ("an off-by-one coordinate range", &|cell| {
            if to_canonical(cell).0 < 1_000_000_000 { solve_correctly(cell) } else { 0.0 }
        }),
        ("single precision", &|cell| f64::from(solve_correctly(cell) as f32)),
        ("overflow in 2 (major + minor)", &|cell| {
            let (major, minor) = to_canonical(cell);
            let sixths = i64::from((2 * (major + minor) + 5) as i32) / 6;
            use_above_9(cell, round_to_parity(sixths.max((major + 1) / 2), cell))
        }),
        ("a negative remainder", &|(x, y)| {
            let (major, minor) = to_canonical((x, y));
            let bound = ((major + 1) / 2).max((major + minor + 2) / 3);
            use_above_9((x, y), (bound + (bound + x + y) % 2) as f64)
        }),
        ("a third rounded down", &|cell| {
            let (major, minor) = to_canonical(cell);
            use_above_9(cell, round_to_parity(((major + 1) / 2).max((major + minor) / 3), cell))
        }),
        ("a case condition that is off by three", &|cell| {
            let (major, minor) = to_canonical(cell);
            let bound =
                if major <= 2 * minor + 3 { (major + minor + 2) / 3 } else { (major + 1) / 2 };
            use_above_9(cell, round_to_parity(bound, cell))
        }),
        ("an error in one residue on the axis", &|cell| match to_canonical(cell) {
            (major @ 10.., 0) if major % 4 == 3 => solve_correctly(cell) - 2.0,
            _ => solve_correctly(cell),
        }),
    ];
    assert_all_exposed("knight", &solve_correctly, 0.0, &buggy_solutions);
}

/// Tabulates the published recurrence by `[major][minor]`, and applies `round_value` to each value.
fn build_table(
    round_value: fn(f64) -> f64,
    compute_axis_value: fn(f64, f64) -> f64,
) -> Vec<Vec<f64>> {
    let mut table = vec![vec![0.0], vec![3.0, 4.0]];
    for major in 2..=500 {
        let previous_column = &table[major - 1];
        let mut column =
            vec![round_value(compute_axis_value(previous_column[0], previous_column[1]))];
        for minor in 1..=major {
            let previous_value = column[minor - 1];
            column.push(round_value(
                1.0 + (previous_column.get(minor).unwrap_or(&previous_value) + previous_value)
                    / 2.0,
            ));
        }
        table.push(column);
    }
    table
}

#[test]
fn exposes_each_sheepwalking_bug_in_every_seed() {
    let solve_axis = |axis_value, diagonal| 2.0 + (2.0 * axis_value + diagonal) / 3.0;
    let iterate_axis = |axis_value, diagonal| {
        (0..6).fold(axis_value, |estimate, _| 1.5 + axis_value / 2.0 + (diagonal + estimate) / 4.0)
    };
    let create_lookup = |table: Vec<Vec<f64>>| {
        move |cell| table[to_canonical(cell).0 as usize][to_canonical(cell).1 as usize]
    };
    let solve_correctly = create_lookup(build_table(|value| value, solve_axis));
    let drop_if = |is_dropped: bool, cell| if is_dropped { 0.0 } else { solve_correctly(cell) };
    let buggy_solutions: [(_, Solution); _] = [
        (
            "too few iterations on the axis",
            &create_lookup(build_table(|value| value, iterate_axis)),
        ),
        (
            "a constant cost per axis step",
            &create_lookup(build_table(|value| value, |axis_value, _| axis_value + 3.0)),
        ),
        (
            "single precision",
            &create_lookup(build_table(|value| f64::from(value as f32), solve_axis)),
        ),
        ("six significant digits", &|cell| {
            format!("{:.5e}", solve_correctly(cell)).parse().unwrap()
        }),
        ("a horizon of 1,000 moves", &|cell| solve_correctly(cell).min(1000.0)),
        ("an off-by-one table size", &|cell| drop_if(to_canonical(cell).0 == 500, cell)),
        ("one diagonal too few", &|cell| drop_if(to_canonical(cell) == (500, 500), cell)),
        ("no swap", &|(x, y)| drop_if(y.abs() > x.abs(), (x, y))),
        ("(1, 1) tested before the absolute value", &|cell| drop_if(cell == (1, -1), cell)),
        ("(1, 0) tested before the swap", &|cell| drop_if(cell == (0, -1), cell)),
        ("the asymptote of the axis for all distant cells", &|cell| match to_canonical(cell) {
            (major @ 100.., _) => 2.0 * major as f64 + 1.5,
            _ => solve_correctly(cell),
        }),
    ];
    assert_all_exposed("sheepwalking", &solve_correctly, 1e-6, &buggy_solutions);
}

#[test]
fn exposes_stale_state_in_every_seed() {
    let bugs: [(_, BugDetector); _] = [
        ("no answer for a repeated cell", &|cells| cells.windows(2).any(|pair| pair[0] == pair[1])),
        ("a cached answer that later cases overwrite", &|cells| {
            (1..cells.len()).any(|index| {
                cells[index - 1] != cells[index] && cells[..index].contains(&cells[index])
            })
        }),
        ("answers kept in a map, one for each cell", &|cells| {
            cells.iter().collect::<HashSet<_>>().len() < cells.len()
        }),
        ("a swap flag that is never reset", &|cells| {
            cells.iter().skip_while(|(x, y)| y.abs() <= x.abs()).any(|(x, y)| y.abs() < x.abs())
        }),
    ];
    assert_exposed_in_window(1, "knight", &bugs);
    assert_exposed_in_window(1, "sheepwalking", &bugs);
}

/// Returns the maximum recursion depth of the published recurrence, memoized across cases.
fn compute_max_depth(cells: &[Cell]) -> usize {
    fn compute_depth(cell: Cell, visited: &mut [[bool; 501]]) -> usize {
        let (major, minor) = to_canonical(cell);
        if major <= 1 || std::mem::replace(&mut visited[major as usize][minor as usize], true) {
            return 0;
        }
        let other = if minor == 0 { (major - 1, 1) } else { (major, minor - 1) };
        1 + compute_depth((major - 1, minor), visited).max(compute_depth(other, visited))
    }
    let mut visited = vec![[false; 501]; 501];
    cells.iter().map(|&cell| compute_depth(cell, &mut visited)).max().unwrap()
}

#[test]
fn exposes_each_order_dependent_bug_in_three_consecutive_seeds() {
    let get_major = |cell: &Cell| to_canonical(*cell).0;
    let bugs: [(_, BugDetector); _] = [
        ("a memoized recursion with Python's recursion limit", &|cells| {
            compute_max_depth(cells) > 990
        }),
        ("a table that is sized by the first case", &|cells| {
            cells.iter().any(|cell| get_major(cell) > 100 * get_major(&cells[0]))
        }),
        ("a table that grows by one doubling a case", &|cells| {
            let mut size = 64;
            cells.iter().any(|cell| {
                if get_major(cell) >= size {
                    size *= 2;
                }
                get_major(cell) >= size
            })
        }),
        ("a table that is cleared only up to the new case's radius", &|cells| {
            cells[..50].windows(2).any(|pair| get_major(&pair[0]) > 10 * get_major(&pair[1]))
        }),
    ];
    assert_exposed_in_window(3, "sheepwalking", &bugs);
}
