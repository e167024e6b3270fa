//! Reference solvers, whose algorithms are independent of gridwalk's.

use super::cells::{Cell, list_square, to_canonical};
use std::collections::{HashMap, VecDeque};

pub const KNIGHT_MOVES: [Cell; 8] =
    [(1, 2), (2, 1), (2, -1), (1, -2), (-1, -2), (-2, -1), (-2, 1), (-1, 2)];

/// Returns the knight distances within `radius`, by breadth-first search on a larger board.
pub fn run_bfs(radius: i64) -> HashMap<Cell, i64> {
    let mut distances = HashMap::from([((0, 0), 0)]);
    let mut queue = VecDeque::from([((0_i64, 0_i64), 0)]);
    while let Some(((x, y), distance)) = queue.pop_front() {
        for next in KNIGHT_MOVES.map(|(dx, dy)| (x + dx, y + dy)) {
            if next.0.abs().max(next.1.abs()) <= radius + 10 && !distances.contains_key(&next) {
                distances.insert(next, distance + 1);
                queue.push_back((next, distance + 1));
            }
        }
    }
    distances
}

/// Returns the larger of two lower bounds on a canonical cell's distance, rounded up to its parity.
pub fn compute_lower_bound((major, minor): Cell) -> i64 {
    let bound = ((major + 1) / 2).max((major + minor + 2) / 3);
    bound + (bound + major + minor) % 2
}

/// Evaluates the contest's published recurrence, which assumes the optimal placement. The values
/// are in billionths of a move.
///
/// It uses fixed point with 64 extra bits, so its own rounding cannot affect the ninth decimal.
pub fn evaluate_recurrence(cells: &[Cell]) -> Vec<i64> {
    const ONE_MOVE: u128 = 1_000_000_000 << 64;
    let mut queries: Vec<_> = cells.iter().copied().map(to_canonical).zip(0..).collect();
    queries.sort();

    let mut answers = vec![0; cells.len()];
    let mut column = vec![3 * ONE_MOVE, 4 * ONE_MOVE];
    for ((major, minor), index) in queries.into_iter().filter(|&((major, _), _)| major > 0) {
        while column.len() <= major as usize {
            let mut previous_value = 2 * ONE_MOVE + (2 * column[0] + column[1]) / 3;
            column[0] = previous_value;
            for value in &mut column[1..] {
                previous_value = ONE_MOVE + (*value + previous_value) / 2;
                *value = previous_value;
            }
            column.push(previous_value + ONE_MOVE);
        }
        answers[index] = ((column[minor as usize] + (1 << 63)) >> 64) as i64;
    }
    answers
}

pub fn list_neighbors((x, y): Cell) -> [Cell; 4] {
    [(x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)]
}

/// Runs textbook value iteration from zero, on all quadrants within `radius`, with up to two dogs.
pub fn run_textbook_value_iteration(radius: i64) -> HashMap<Cell, f64> {
    let mut values: HashMap<_, _> =
        list_square(radius).into_iter().map(|cell| (cell, 0.0)).collect();
    loop {
        let update_cell = |cell| {
            let get_value = |neighbor| values.get(&neighbor).copied().unwrap_or(f64::INFINITY);
            let neighbors = list_neighbors(cell).map(get_value);
            let dog_masks = (0..16_u32).filter(|mask| mask.count_ones() <= 2);
            let costs = dog_masks.map(|mask| {
                let unblocked = (0..4).filter(|bit| mask >> bit & 1 == 0).map(|bit| neighbors[bit]);
                1.0 + unblocked.sum::<f64>() / f64::from(4 - mask.count_ones())
            });
            (cell, if cell == (0, 0) { 0.0 } else { costs.fold(f64::INFINITY, f64::min) })
        };
        let next_values: HashMap<_, _> = values.keys().copied().map(update_cell).collect();
        if next_values == values {
            return values;
        }
        values = next_values;
    }
}
