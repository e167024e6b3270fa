//! Benchmarks the binary against the baselines, and prints the README's table.
//!
//! Each figure is the median wall time of a process, with a file on stdin and stdout discarded. The
//! two commands alternate, so that machine load affects both. With a subcommand as its argument,
//! this program runs a baseline solver instead.

mod baseline;
#[expect(dead_code, reason = "only uniform numbers are needed")]
#[path = "../../src/rng.rs"]
mod rng;

use rng::Rng;
use std::env::current_exe;
use std::fs::{self, File};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

const INPUT_PATH: &str = concat!(env!("CARGO_TARGET_TMPDIR"), "/timing.in");
const OUTPUT_PATH: &str = concat!(env!("CARGO_TARGET_TMPDIR"), "/timing.out");
const GRIDWALK: &str = env!("CARGO_BIN_EXE_gridwalk");

/// The shell equivalent of `--test`. Its arguments are gridwalk, a solution and two temporary
/// files.
const SHELL_LOOP: &str = r#"
    for seed in $(seq 0 100); do
        "$1" knight --generate "$seed" > "$3" && "$2" knight < "$3" > "$4" || exit
        "$1" knight "$3" --check "$4" || exit
    done"#;

fn main() {
    match std::env::args().nth(1).as_deref() {
        Some("knight") => baseline::solve_knight(),
        Some("sheepwalking") => baseline::solve_sheepwalking(),
        _ => print_table(),
    }
}

fn print_table() {
    println!("| Input | gridwalk | Baseline | Ratio |\n|---|--:|--:|--:|");
    benchmark_solver("sheepwalking", "100 cases within 500", &generate_sheep_input(100));
    let large_input = generate_sheep_input(1_000_000);
    benchmark_solver("sheepwalking", "1,000,000 cases within 500", &large_input);
    benchmark_checker("sheepwalking", "the same, with seven decimals", round_to_seven_decimals);
    benchmark_solver("knight", "1,000 lines within 10^9", &generate_knight_input(1_000));
    benchmark_solver("knight", "3,000,000 lines within 10^9", &generate_knight_input(3_000_000));
    benchmark_checker("knight", "the same", |line| format!("{line}\n"));
    benchmark_checker("knight", "the same, with CRLF", |line| format!("{line}\r\n"));
    if cfg!(unix) {
        benchmark_stress_test();
    }
    for path in [INPUT_PATH, OUTPUT_PATH] {
        fs::remove_file(path).unwrap();
    }
}

fn generate_knight_input(case_count: usize) -> String {
    generate_lines(case_count, 1_000_000_000) + "END\n"
}

fn generate_sheep_input(case_count: usize) -> String {
    format!("{case_count}\n500 500\n") + &generate_lines(case_count - 1, 500)
}

fn generate_lines(line_count: usize, max_coordinate: i64) -> String {
    let mut rng = Rng::new(1);
    let mut sample_coordinate = || rng.sample_signed(max_coordinate);
    (0..line_count).map(|_| format!("{} {}\n", sample_coordinate(), sample_coordinate())).collect()
}

fn round_to_seven_decimals(line: &str) -> String {
    let (label, value) = line.rsplit_once(' ').unwrap();
    format!("{label} {:.7}\n", value.parse::<f64>().unwrap())
}

fn build_baseline(subcommand: &str) -> Command {
    let mut baseline = Command::new(current_exe().unwrap());
    baseline.arg(subcommand);
    baseline
}

/// Writes the baseline's answers, formatted by `format_line`. Returns the command that checks them.
fn prepare_check(subcommand: &str, format_line: fn(&str) -> String) -> Command {
    let baseline = build_baseline(subcommand).stdin(File::open(INPUT_PATH).unwrap()).output();
    let answers = String::from_utf8(baseline.unwrap().stdout).unwrap();
    fs::write(OUTPUT_PATH, answers.lines().map(format_line).collect::<String>()).unwrap();
    let mut gridwalk = Command::new(GRIDWALK);
    gridwalk.args([subcommand, "--check", OUTPUT_PATH]);
    gridwalk
}

fn benchmark_solver(subcommand: &str, description: &str, input: &str) {
    fs::write(INPUT_PATH, input).unwrap();
    // A measurement is valid only if the two agree on the answers.
    time_command(&mut prepare_check(subcommand, |line| format!("{line}\n")), INPUT_PATH);

    let mut gridwalk = Command::new(GRIDWALK);
    gridwalk.arg(subcommand);
    let title = format!("`{subcommand}`, {description}");
    print_row(&title, INPUT_PATH, gridwalk, build_baseline(subcommand));
}

/// Uses the input of the previous row. The baseline solves it, which is only a reference point.
fn benchmark_checker(subcommand: &str, description: &str, format_line: fn(&str) -> String) {
    let title = format!("`{subcommand} --check`, {description}");
    print_row(
        &title,
        INPUT_PATH,
        prepare_check(subcommand, format_line),
        build_baseline(subcommand),
    );
}

/// Both commands test the knight baseline.
fn benchmark_stress_test() {
    let solution = current_exe().unwrap();
    let mut gridwalk = Command::new(GRIDWALK);
    gridwalk.args(["knight", "--test"]).arg(&solution).arg("knight");
    let mut shell_loop = Command::new("sh");
    shell_loop.args(["-c", SHELL_LOOP, "sh", GRIDWALK]).arg(&solution);
    shell_loop.args([INPUT_PATH, OUTPUT_PATH]);
    print_row("`knight --test`, 101 generated inputs", "/dev/null", gridwalk, shell_loop);
}

fn print_row(title: &str, stdin_path: &str, mut gridwalk: Command, mut baseline: Command) {
    let start = Instant::now();
    let mut gridwalk_times = Vec::new();
    let mut baseline_times = Vec::new();
    while gridwalk_times.len() < 9 || start.elapsed() < Duration::from_secs(2) {
        gridwalk_times.push(time_command(&mut gridwalk, stdin_path));
        baseline_times.push(time_command(&mut baseline, stdin_path));
    }
    let [gridwalk_ms, baseline_ms] = [gridwalk_times, baseline_times].map(compute_median_ms);
    let ratio = baseline_ms / gridwalk_ms;
    println!("| {title} | {gridwalk_ms:.1} ms | {baseline_ms:.1} ms | {ratio:.1}x |");
}

fn compute_median_ms(mut times: Vec<Duration>) -> f64 {
    times.sort();
    times[times.len() / 2].as_secs_f64() * 1e3
}

fn time_command(command: &mut Command, stdin_path: &str) -> Duration {
    command.stdin(File::open(stdin_path).unwrap()).stdout(Stdio::null());
    let start = Instant::now();
    assert!(command.status().unwrap().success(), "{command:?}");
    start.elapsed()
}
