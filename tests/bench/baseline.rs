//! Baseline solvers in plain Rust, as a contestant would write them, without validation.

use std::io::{BufRead, BufWriter, Write, stdin, stdout};

/// Returns `(major, minor)` for each line with two integers, which skips the count and `END`.
fn read_canonical_cells() -> impl Iterator<Item = (usize, usize)> {
    stdin().lock().lines().filter_map(|line| {
        let line = line.unwrap();
        let mut numbers =
            line.split_whitespace().map(|token| token.parse().map(isize::unsigned_abs));
        let (x, y) = (numbers.next()?.ok()?, numbers.next()?.ok()?);
        Some((x.max(y), x.min(y)))
    })
}

/// Rounds the larger of the two lower bounds on the distance up to the parity of the cell.
pub fn solve_knight() {
    let mut output = BufWriter::new(stdout().lock());
    for (major, minor) in read_canonical_cells() {
        let lower_bound = match (major, minor) {
            (1, 0) | (2, 2) => 3,
            _ => major.div_ceil(2).max((major + minor).div_ceil(3)),
        };
        writeln!(output, "{}", lower_bound + (lower_bound + major + minor) % 2).unwrap();
    }
}

/// Tabulates the published recurrence.
pub fn solve_sheepwalking() {
    let cells: Vec<_> = read_canonical_cells().collect();
    let radius = cells.iter().map(|&(major, _)| major).max().unwrap_or(0);
    let mut table = vec![vec![0.0], vec![3.0, 4.0]];
    for major in 2..=radius {
        let (previous_column, mut column) = (&table[major - 1], Vec::with_capacity(major + 1));
        let mut value = 2.0 + (2.0 * previous_column[0] + previous_column[1]) / 3.0;
        for previous_value in &previous_column[1..] {
            column.push(value);
            value = 1.0 + (previous_value + value) / 2.0;
        }
        column.extend([value, value + 1.0]);
        table.push(column);
    }
    let mut output = BufWriter::new(stdout().lock());
    for (case_number, (major, minor)) in (1..).zip(cells) {
        writeln!(output, "Case #{case_number}: {:.9}", table[major][minor]).unwrap();
    }
}
