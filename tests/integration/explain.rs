//! `--explain`: routes must be shortest, and dog placements must be optimal.

use crate::support::cells::{
    Cell, MAX_KNIGHT_COORDINATE, list_square, sample_distant_cells, sample_sparse_batches,
};
use crate::support::reference::{KNIGHT_MOVES, evaluate_recurrence, list_neighbors};
use crate::support::solver::{parse_billionths, solve_cells, solve_knight};
use std::collections::HashMap;

fn parse_cell(text: &str) -> Cell {
    let (x, y) = text.trim_matches(['(', ')']).split_once(", ").unwrap();
    (x.parse().unwrap(), y.parse().unwrap())
}

#[test]
fn formats_knight_explanation_as_documented() {
    let lines = solve_cells(&["knight", "--explain"], &[(4, 5), (-1, 2), (0, 0)]);
    let expected = [
        "(4, 5): 3 moves: 2 x (1, 2), 1 x (2, 1)",
        "(-1, 2): 1 move: 1 x (-1, 2)",
        "(0, 0): 0 moves",
    ];
    assert_eq!(lines, expected);
}

#[test]
fn reaches_cell_in_minimum_moves() {
    let mut cells = [list_square(300), sample_distant_cells(MAX_KNIGHT_COORDINATE)].concat();
    cells.retain(|&cell| cell != (0, 0));
    let lines = solve_cells(&["knight", "--explain"], &cells);
    for ((&cell, distance), line) in cells.iter().zip(solve_knight(&cells)).zip(lines) {
        let [cell_text, distance_text, route] = line.split(": ").collect::<Vec<_>>()[..] else {
            panic!("{line}")
        };
        let (mut move_count, mut position) = (0, (0, 0));
        for term in route.split("), ") {
            let (count, vector) = term.split_once(" x ").unwrap();
            let (count, vector): (i64, _) = (count.parse().unwrap(), parse_cell(vector));
            assert!(count > 0 && KNIGHT_MOVES.contains(&vector), "{line}");
            move_count += count;
            position = (position.0 + count * vector.0, position.1 + count * vector.1);
        }
        assert_eq!((parse_cell(cell_text), position, move_count), (cell, cell, distance), "{line}");
        assert!(distance_text.starts_with(&format!("{distance} move")), "{line}");
    }
}

#[test]
fn formats_sheepwalking_explanation_and_blocks_farther_cell_in_tie() {
    let lines = solve_cells(&["sheepwalking", "--explain"], &[(-1, 1), (0, 0), (100, -30)]);
    let expected = [
        "(-1, 1): 4.000000000 moves expected; dogs at (-2, 1) and (-1, 2)",
        "(0, 0): 0.000000000 moves expected",
        "(100, -30): 201.500000000 moves expected; dogs at (100, -31) and (101, -30)",
    ];
    assert_eq!(lines, expected);
}

/// Returns the value and the two unblocked neighbors of each cell within `radius`, except home.
fn read_policies(radius: i64) -> HashMap<Cell, (i64, [Cell; 2])> {
    let mut cells = list_square(radius);
    cells.retain(|&cell| cell != (0, 0));
    let parse_line = |line: &String| {
        let (cell, suffix) = line.split_once(": ").unwrap();
        let (value, dogs) = suffix.split_once(" moves expected; dogs at ").unwrap();
        let (cell, dogs): (_, Vec<_>) =
            (parse_cell(cell), dogs.split(" and ").map(parse_cell).collect());
        let unblocked: Vec<_> =
            list_neighbors(cell).into_iter().filter(|next| !dogs.contains(next)).collect();
        (cell, (parse_billionths(value), unblocked.try_into().expect(line)))
    };
    solve_cells(&["sheepwalking", "--explain"], &cells).iter().map(parse_line).collect()
}

/// Alone, a cell lies on the boundary of a small grid. Among many cases, it is read from a table.
#[test]
fn explains_cell_independently_of_other_cases() {
    let explain_cells = |cells: &[Cell]| solve_cells(&["sheepwalking", "--explain"], cells);
    let cells = [(1, 0), (0, -150), (150, 1), (-150, 40), (110, 150), (149, -150), (150, 150)];
    let single_results = cells.map(|cell| explain_cells(&[cell]).remove(0));
    for other_cells in [vec![(9000, 9000)], vec![(9000, 1), (0, 0)], list_square(150)] {
        assert_eq!(
            explain_cells(&[&cells[..], &other_cells].concat())[..cells.len()],
            single_results
        );
    }
}

#[test]
fn explains_sparse_cases_beyond_first_batch() {
    let cells = sample_sparse_batches();
    let lines = solve_cells(&["sheepwalking", "--explain"], &cells);
    for ((&cell, expected), line) in cells.iter().zip(evaluate_recurrence(&cells)).zip(lines) {
        let (explanation, _) = line.split_once(" moves expected").unwrap();
        let (cell_text, value) = explanation.split_once(": ").unwrap();
        assert_eq!((parse_cell(cell_text), parse_billionths(value)), (cell, expected));
    }
}

#[test]
fn derives_value_from_unblocked_neighbors() {
    let cells = list_square(121);
    let expected: HashMap<_, _> = cells.iter().copied().zip(evaluate_recurrence(&cells)).collect();
    for (cell, (value, [first, second])) in read_policies(120) {
        assert_eq!(value, expected[&cell], "{cell:?}");
        assert!(
            (1_000_000_000 + (expected[&first] + expected[&second]) / 2 - value).abs() <= 1,
            "{cell:?}"
        );
    }
}
