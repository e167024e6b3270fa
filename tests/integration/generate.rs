//! `--generate`: inputs are valid, deterministic and rich in edge cases.

use crate::support::cells::{format_input, list_square, to_canonical};
use crate::support::command::run_gridwalk;
use crate::support::rng::Rng;
use crate::support::solver::generate_cells;
use std::collections::HashSet;

#[test]
fn generates_valid_input_with_nearest_and_extreme_cells() {
    let table = [("sheepwalking", 100, 500, 2), ("knight", 1_000, 1_000_000_000, 7)];
    for (subcommand, case_count, max_coordinate, radius) in table {
        for seed in (1..50).chain([u64::MAX]) {
            let cells = generate_cells(subcommand, seed);
            let distinct: HashSet<_> = cells.iter().copied().collect();
            assert_eq!((cells.len(), distinct.len()), (case_count, case_count * 96 / 100));
            assert!(cells.iter().all(|&cell| to_canonical(cell).0 <= max_coordinate));

            let extremes =
                list_square(1).into_iter().map(|(x, y)| (x * max_coordinate, y * max_coordinate));
            for cell in list_square(radius).into_iter().chain(extremes) {
                let is_valid = cell != (0, 0) || subcommand == "knight";
                assert_eq!(distinct.contains(&cell), is_valid, "{cell:?} with seed {seed}");
            }
        }
    }
}

#[test]
fn fills_corners_with_distinct_canonical_cells_for_seed_0() {
    // A triangle with a side of 14 holds 105 cells, and one with a side of 45 holds 1,035.
    let table = [("sheepwalking", 100, 500, 14), ("knight", 1_000, 1_000_000_000, 45)];
    for (subcommand, case_count, max_coordinate, side) in table {
        let cells = generate_cells(subcommand, 0);
        let canonical_cells: HashSet<_> = cells.iter().copied().map(to_canonical).collect();
        let corners: HashSet<_> = cells.iter().map(|&(x, y)| (x > 0, y > 0)).collect();
        assert_eq!(
            (cells.len(), canonical_cells.len(), corners.len()),
            (case_count, case_count, 4)
        );
        assert!(canonical_cells.contains(&(max_coordinate, max_coordinate)));
        assert!(
            canonical_cells
                .iter()
                .all(|&(major, minor)| major <= max_coordinate && minor > max_coordinate - side)
        );
    }
}

#[test]
fn covers_three_orders_in_any_three_consecutive_seeds() {
    for (subcommand, max_coordinate) in [("sheepwalking", 500), ("knight", 1_000_000_000)] {
        let classify_order = |seed| {
            let cells = generate_cells(subcommand, seed);
            let squared_norms: Vec<_> = cells.iter().map(|(x, y)| x * x + y * y).collect();
            let rise_count = squared_norms.windows(2).filter(|pair| pair[0] < pair[1]).count();
            let fall_count = squared_norms.windows(2).filter(|pair| pair[0] > pair[1]).count();
            match to_canonical(cells[0]) {
                _ if rise_count.min(fall_count) > cells.len() / 3 => "shuffled",
                (0 | 1, 0) => "ascending",
                first if first == (max_coordinate, max_coordinate) => "descending",
                _ => "other",
            }
        };
        for first_seed in (1..12).chain([u64::MAX - 2]) {
            let mut orders = [first_seed, first_seed + 1, first_seed + 2].map(classify_order);
            orders.sort();
            assert_eq!(orders, ["ascending", "descending", "shuffled"], "{first_seed}");
        }
    }
}

/// The extreme cells alone would miss the lines where a formula changes its case.
#[test]
fn covers_each_boundary_line_at_max_coordinate() {
    for (subcommand, max_coordinate) in [("sheepwalking", 500), ("knight", 1_000_000_000)] {
        for seed in 1..12 {
            let cells: Vec<_> =
                generate_cells(subcommand, seed).into_iter().map(to_canonical).collect();
            for minor in [
                1,
                max_coordinate / 2 - 1,
                max_coordinate / 2,
                max_coordinate / 2 + 1,
                max_coordinate - 1,
            ] {
                assert!(
                    cells.contains(&(max_coordinate, minor)),
                    "({max_coordinate}, {minor}) with seed {seed}"
                );
            }
        }
    }
}

#[test]
fn covers_every_magnitude_and_residue_in_each_knight_input() {
    for seed in 1..50 {
        let cells: Vec<_> = generate_cells("knight", seed).into_iter().map(to_canonical).collect();
        let digit_counts: HashSet<_> =
            cells.iter().map(|(major, _)| major.to_string().len()).collect();
        assert_eq!(digit_counts.len(), 10);
        for (doubled_slope, offsets) in [(0, 0..=3), (1, -3..=3), (2, -3..=0)] {
            for offset in offsets {
                let line_cells = cells
                    .iter()
                    .filter(|&&(major, minor)| minor == major * doubled_slope / 2 + offset);
                let residues: HashSet<_> =
                    line_cells.filter(|cell| cell.0 > 9).map(|cell| cell.0 % 12).collect();
                assert_eq!(
                    residues.len(),
                    12,
                    "line {doubled_slope}, offset {offset}, seed {seed}"
                );
            }
        }
    }
}

#[test]
fn repeats_input_only_for_same_seed() {
    for subcommand in ["sheepwalking", "knight"] {
        let generate_input = |option| run_gridwalk(&[subcommand, option], "").expect_success();
        assert_eq!(
            generate_input("--generate=7"),
            format_input(subcommand, &generate_cells(subcommand, 7))
        );
        assert_ne!(generate_input("--generate=7"), generate_input("--generate=8"));
        assert_ne!(generate_input("--generate"), generate_input("--generate"));
    }
}

/// The first outputs of the reference implementation of SplitMix64 for seed 0.
#[test]
fn matches_splitmix64_reference_values() {
    let mut rng = Rng::new(0);
    for bits in [0xe220_a839_7b1d_cdaf_u64, 0x6e78_9e6a_a1b9_65f4, 0x06c4_5d18_8009_454f] {
        assert_eq!(rng.sample_below(2_000_000_001) as u64, bits % 2_000_000_001);
    }
}
