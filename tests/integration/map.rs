//! `--map`, parsed by its own row and column labels.

use crate::support::cells::{Cell, list_square};
use crate::support::command::run_gridwalk;
use crate::support::reference::{evaluate_recurrence, run_bfs};
use std::collections::HashMap;

fn read_map(subcommand: &str, radius: i64) -> HashMap<Cell, String> {
    let map =
        run_gridwalk(&[subcommand, "--map", &radius.to_string()], "not read").expect_success();
    let lines: Vec<_> = map.lines().collect();
    let find_token_ends = |line: &str| -> Vec<_> {
        let is_token_end = |&(_, pair): &(_, &[u8])| pair[0] != b' ' && pair[1] == b' ';
        format!("{line} ")
            .as_bytes()
            .windows(2)
            .enumerate()
            .filter(is_token_end)
            .map(|(offset, _)| offset)
            .collect()
    };
    let columns: Vec<i64> =
        lines[0].split_whitespace().skip(2).map(|x| x.parse().unwrap()).collect();
    assert_eq!(columns, Vec::from_iter(-radius..=radius));

    let mut entries = HashMap::new();
    for (line, y) in lines[2..].iter().zip((-radius..=radius).rev()) {
        assert_eq!(find_token_ends(line), find_token_ends(lines[0]), "not aligned: {line}");
        let (label, row) = line.split_once('|').unwrap();
        assert_eq!(label.trim(), y.to_string());
        entries.extend(
            columns.iter().zip(row.split_whitespace()).map(|(&x, entry)| ((x, y), entry.into())),
        );
    }
    entries
}

#[test]
fn prints_answers_in_aligned_plain_text() {
    for radius in [0, 1, 9, 50] {
        let (cells, bfs_distances) = (list_square(radius), run_bfs(radius));
        let (knight, sheep) = (read_map("knight", radius), read_map("sheepwalking", radius));
        for (cell, billionths) in cells.iter().zip(evaluate_recurrence(&cells)) {
            assert_eq!(knight[cell], bfs_distances[cell].to_string(), "{cell:?}");
            assert_eq!(sheep[cell], format!("{:.2}", billionths as f64 / 1e9), "{cell:?}");
        }
    }
}
