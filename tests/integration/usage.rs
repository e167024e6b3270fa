//! Arguments, help and version.

use crate::support::command::{build_command, collect_output, run_gridwalk};
use crate::support::temp_path::TempPath;

#[test]
fn prints_help_for_every_help_option() {
    let table: [(&[&str], _); _] = [
        (&["-h"], "Subcommands:"),
        (&["--help"], "Subcommands:"),
        (&["help"], "Subcommands:"),
        (&["knight", "--help"], "from -2000000000 to 2000000000"),
        (&["help", "knight"], "then an optional line END"),
        (&["sheepwalking", "-h"], "up to 1000000 cases; coordinates from -50000 to 50000"),
    ];
    for (args, specific_text) in table {
        let help = run_gridwalk(args, "").expect_success();
        assert!(help.lines().all(|line| line.len() <= 80), "{help}");
        for expected in [
            specific_text,
            "--check OUTPUT",
            "--test COMMAND",
            "--time-limit SECONDS",
            "--memory-limit MB",
            "--seeds COUNT",
            "--check DIRECTORY",
            "--explain",
            "--map RADIUS",
            "--generate [SEED]",
            "ANSWER is not read",
        ] {
            assert!(help.contains(expected), "{args:?} lacks {expected}");
        }
    }
}

#[test]
fn prints_crate_version() {
    let version = format!("gridwalk {}\n", env!("CARGO_PKG_VERSION"));
    assert_eq!(run_gridwalk(&["--version"], "").expect_success(), version);
}

#[test]
fn treats_dash_as_stdin_and_double_dash_as_end_of_options() {
    assert_eq!(run_gridwalk(&["knight", "-"], "1 2").expect_success(), "1\n");
    assert_eq!(
        run_gridwalk(&["knight", "--", &TempPath::create_file("2 4").0], "1 2").expect_success(),
        "2\n"
    );
    run_gridwalk(&["knight", "--", "--explain"], "1 2").expect_error("cannot read --explain");
}

#[test]
fn parses_two_integers_as_cell() {
    let table = [
        ("knight -4 5", "3"),
        ("knight -- -2000000000 -0", "1000000000"),
        ("knight -1 --explain -2", "(-1, -2): 1 move: 1 x (-1, -2)"),
        ("sheepwalking -1 1", "Case #1: 4.000000000"),
        ("sheepwalking 0 0 --explain", "(0, 0): 0.000000000 moves expected"),
    ];
    for (args, answer) in table {
        let args: Vec<_> = args.split(' ').collect();
        assert_eq!(run_gridwalk(&args, "not read").expect_success(), format!("{answer}\n"));
    }
}

#[test]
fn parses_single_argument_in_any_cell_syntax() {
    for cell in ["(-1, -2)", "[-1, -2]", "-1,-2", "-1 -2", " -1; -2\r", "\u{2212}1\u{a0}\u{2013}2"]
    {
        let explained = run_gridwalk(&["knight", cell, "--explain"], "not read").expect_success();
        assert_eq!(explained, "(-1, -2): 1 move: 1 x (-1, -2)\n", "{cell:?}");
    }
}

#[test]
fn prefers_existing_file_to_cell() {
    let directory = TempPath::create_directory();
    for name in ["1,2", "1,000"] {
        std::fs::write(directory.join_path(name), "2 2\n").unwrap();
        let child = build_command(&["knight", name]).current_dir(&directory.0).spawn().unwrap();
        assert_eq!(collect_output(child, b"").expect_success(), "4\n");
    }
}

#[test]
fn names_fix_in_usage_errors() {
    let table = [
        ("", "missing subcommand; use `gridwalk sheepwalking` or `gridwalk knight`"),
        ("night", "unknown subcommand \"night\"; use"),
        ("help night", "unknown subcommand \"night\"; use"),
        ("--explain knight", "missing subcommand before \"--explain\""),
        ("knight --fast", "unknown option \"--fast\"; see `gridwalk knight --help`"),
        ("knight --explain=yes", "invalid value \"yes\" for --explain: expected no value"),
        ("knight a.in b.in", "found \"a.in b.in\", expected two integers \"x y\" or one FILE"),
        ("knight 1 2 3", "expected two integers"),
        ("knight 1.5 2", "expected two integers"),
        ("knight 1,000", "one number with a thousands separator"),
        ("sheepwalking (50001,0)", "expected coordinates from -50000 to 50000"),
        ("knight -4", "cannot read -4"),
        ("knight 0 -2000000001", "expected coordinates from -2000000000 to 2000000000"),
        ("sheepwalking 50001 0", "expected coordinates from -50000 to 50000"),
        ("knight --generate x", "expected a seed from 0 to 18446744073709551615"),
        ("knight --generate -1", "invalid value \"-1\" for --generate: expected a seed"),
        ("knight --generate=", "invalid value \"\" for --generate: expected a seed"),
        ("knight --generate 18446744073709551616", "for --generate: expected a seed"),
        ("knight --generate 1 2", "unexpected argument \"2\": --generate takes no input argument"),
        ("knight --generate --explain", "--generate cannot be combined with --explain"),
        ("knight --check", "missing value for --check: expected an output file"),
        ("knight --check --explain", "missing value for --check: expected an output file"),
        ("knight --check -", "pass INPUT as a separate file"),
        ("knight - --check -", "pass INPUT as a separate file"),
        ("knight --test", "missing value for --test: expected the command"),
        ("knight --explain --test a", "--explain cannot be combined with --test"),
        ("knight --time-limit 2", "--time-limit requires --test"),
        ("knight --time-limit --test a", "missing value for --time-limit"),
        ("knight --time-limit 0 --test a", "\"0\" for --time-limit: expected a positive number"),
        ("knight --time-limit -1 --test a", "invalid value \"-1\" for --time-limit"),
        ("knight --time-limit=nan --test a", "invalid value \"nan\" for --time-limit"),
        ("knight --time-limit 1e99 --test a", "invalid value \"1e99\" for --time-limit"),
        ("knight --memory-limit 2", "--memory-limit requires --test"),
        ("knight --memory-limit --test a", "missing value for --memory-limit"),
        ("knight --memory-limit 0 --test a", "\"0\" for --memory-limit: expected a positive"),
        ("knight --memory-limit=1G --test a", "invalid value \"1G\" for --memory-limit"),
        ("knight --seeds 5", "--seeds requires --test"),
        ("knight --seeds --test a", "missing value for --seeds: expected a count from 1"),
        ("knight --seeds 0 --test a", "invalid value \"0\" for --seeds: expected a count from 1"),
        ("knight --seeds=-1 --test a", "invalid value \"-1\" for --seeds"),
        ("knight a.in --check .", "\"a.in\": --check DIRECTORY takes no input argument"),
        ("knight 1,000 --test a", "one number with a thousands separator"),
        ("sheepwalking 50001 0 --test a", "expected coordinates from"),
        ("knight --map", "missing value for --map: expected a radius from 0 to 50"),
        ("knight --map 51", "invalid value \"51\" for --map: expected a radius from 0 to 50"),
        ("sheepwalking --map -1", "\"-1\" for --map: expected a radius from 0 to 50"),
        ("knight a.in --map 3", "unexpected argument \"a.in\": --map takes no input argument"),
        ("knight --explain --map 3", "--explain cannot be combined with --map"),
        ("sheepwalking --check a.out --explain", "--check cannot be combined with --explain"),
    ];
    for (args, message) in table {
        let args: Vec<_> = args.split_whitespace().collect();
        assert_eq!(run_gridwalk(&args, "").expect_error(message), "");
    }
}

#[cfg(unix)]
#[test]
fn accepts_non_utf8_arguments() {
    use std::{ffi::OsStr, os::unix::ffi::OsStrExt};

    let table: [(&[&str], &[u8], _); _] = [
        (&[], b"\xff", "unknown subcommand"),
        (&["knight"], b"\xff", "cannot read"),
        (&["knight"], b"--\xff", "unknown option"),
        (&["knight", "--map"], b"\xff", "expected a radius"),
    ];
    for (args, last_arg, message) in table {
        collect_output(build_command(args).arg(OsStr::from_bytes(last_arg)).spawn().unwrap(), b"")
            .expect_error(message);
    }
}
