//! Every input and output pair in `samples`.

use crate::support::cells::list_square;
use crate::support::command::run_gridwalk;
use std::fs;
use std::path::Path;

#[test]
fn matches_every_sample_output() {
    for subcommand in ["sheepwalking", "knight"] {
        let directory = Path::new(env!("CARGO_MANIFEST_DIR")).join("samples").join(subcommand);
        assert!(
            directory.join("statement.in").exists(),
            "{directory:?} lacks the statement's sample"
        );
        for entry in fs::read_dir(directory).unwrap() {
            let path = entry.unwrap().path();
            let [input, output] = ["in", "out"].map(|extension| path.with_extension(extension));
            assert!(path == input || path == output, "{path:?} is not a sample");
            assert!(input.exists() && output.exists(), "{path:?} has no matching input or output");
            if path == input {
                let stdout =
                    run_gridwalk(&[subcommand, input.to_str().unwrap()], "").expect_success();
                assert_eq!(stdout, fs::read_to_string(output).unwrap(), "{input:?}");
            }
        }
    }
}

/// A special case that is tested before taking absolute values fails only in some quadrants.
#[test]
fn covers_every_valid_cell_within_radius_3() {
    let sheep = include_str!("../../samples/sheepwalking/near-home.in");
    let knight = include_str!("../../samples/knight/near-home.in");
    for (x, y) in list_square(3) {
        let has_cell = |sample: &str| sample.lines().any(|line| line == format!("{x} {y}"));
        assert_eq!((has_cell(knight), has_cell(sheep)), (true, (x, y) != (0, 0)), "({x}, {y})");
    }
}
