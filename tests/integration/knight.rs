//! Knight distances, compared with the reference solvers.

use crate::support::cells::{MAX_KNIGHT_COORDINATE, list_square, sample_distant_cells};
use crate::support::reference::{KNIGHT_MOVES, run_bfs};
use crate::support::solver::solve_knight;

#[test]
fn matches_bfs_within_radius_300() {
    let (cells, bfs_distances) = (list_square(300), run_bfs(300));
    for (cell, distance) in cells.iter().zip(solve_knight(&cells)) {
        assert_eq!(distance, bfs_distances[cell], "{cell:?}");
    }
}

#[test]
fn satisfies_shortest_path_recurrence() {
    let mut cells = sample_distant_cells(MAX_KNIGHT_COORDINATE - 2);
    cells.retain(|&cell| cell != (0, 0));
    let neighbors: Vec<_> =
        cells.iter().flat_map(|(x, y)| KNIGHT_MOVES.map(|(dx, dy)| (x + dx, y + dy))).collect();
    let neighbor_distances = solve_knight(&neighbors);
    for ((cell, distance), adjacent) in
        cells.iter().zip(solve_knight(&cells)).zip(neighbor_distances.chunks(8))
    {
        assert_eq!(distance, 1 + adjacent.iter().min().unwrap(), "{cell:?}");
    }
}
