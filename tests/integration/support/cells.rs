//! Builds lists of cells, and formats them as inputs.

use super::rng::Rng;

pub type Cell = (i64, i64);

pub const MAX_KNIGHT_COORDINATE: i64 = 2_000_000_000;

pub fn format_input(subcommand: &str, cells: &[Cell]) -> String {
    let lines: String = cells.iter().map(|(x, y)| format!("{x} {y}\n")).collect();
    if subcommand == "knight" { lines + "END\n" } else { format!("{}\n{lines}", cells.len()) }
}

/// Returns every cell within `radius`, in all quadrants.
pub fn list_square(radius: i64) -> Vec<Cell> {
    (-radius..=radius).flat_map(|x| (-radius..=radius).map(move |y| (x, y))).collect()
}

/// Returns `cell_count` cells that are uniformly distributed within `radius`.
pub fn sample_square(rng: &mut Rng, radius: i64, cell_count: usize) -> Vec<Cell> {
    (0..cell_count).map(|_| (rng.sample_signed(radius), rng.sample_signed(radius))).collect()
}

/// Returns Sheepwalking cases that span three batches. They are so few for their radius that the
/// solver stores its values by case index, whereas it stores those of [`list_square`] by cell.
pub fn sample_sparse_batches() -> Vec<Cell> {
    sample_square(&mut Rng::new(6), 500, 10_000)
}

/// Returns `(major, minor)`: the larger and the smaller absolute coordinate.
pub fn to_canonical((x, y): Cell) -> Cell {
    (x.abs().max(y.abs()), x.abs().min(y.abs()))
}

/// Returns cells of all magnitudes up to `max`, most of them near the knight formula's boundaries.
pub fn sample_distant_cells(max: i64) -> Vec<Cell> {
    let mut rng = Rng::new(1);
    let mut cells = vec![(max, max), (-max, max), (max, 0), (max / 2, -max)];
    for _ in 0..5_000 {
        let (x, offset) = (rng.sample_signed(max - 6), rng.sample_signed(6));
        cells.extend([(x, offset), (x + offset, -x), (x / 2 + offset, x)]);
        cells.push((x, rng.sample_signed(max)));
        cells.push((rng.sample_log_uniform(max), rng.sample_log_uniform(max)));
    }
    cells
}
