//! Shrinks every common bug at every common speed, on seed 1 of each problem.

use super::fake_executor::{
    Behavior, Simulation, crash_if, exit_after, hang_if, simulate_shrinking,
};
use crate::shrink::{FailureKind, StopReason};
use crate::{generator::generate_cells, knight, point::Point, rng::Rng, sheepwalking};
use std::time::Duration;

const TIME_LIMIT: Duration = Duration::from_secs(3);

/// In milliseconds: the startup time, its maximum jitter, and the time for all cases of a seed.
const SPEEDS: [[usize; 3]; 5] = [[1, 0, 0], [90, 30, 0], [750, 30, 0], [1, 0, 900], [300, 60, 600]];

/// Returns the index of the first case that triggers a bug.
type Trigger = fn(&[Point]) -> Option<usize>;

const NEVER: Trigger = |_| None;
const ON_CELL: Trigger = |cells| cells.iter().position(|&cell| cell == Point::new(2, 2));
const ABOVE_1: Trigger = |cells| find_major_in(cells, 2..u32::MAX);
const ABOVE_300: Trigger = |cells| find_major_in(cells, 301..u32::MAX);
const MID_RANGE: Trigger = |cells| find_major_in(cells, 100..160);
const ON_PAIR: Trigger = |cells| Some(cells.windows(2).position(is_trigger_pair)? + 1);
const ON_TRIPLE: Trigger = |cells| {
    Some(cells.windows(3).position(|window| is_trigger_pair(window) && window[2].x > 9)? + 2)
};

fn find_major_in(cells: &[Point], range: std::ops::Range<u32>) -> Option<usize> {
    cells.iter().position(|cell| range.contains(&cell.to_canonical().major))
}

fn is_trigger_pair(cells: &[Point]) -> bool {
    cells[0].x > 9 && cells[1].x < -9
}

/// Asserts that shrinking takes at most `timeout_count` time limits plus `run_count` runs on the
/// original input. `solution` receives the cells and their run time in milliseconds.
#[track_caller]
fn shrink_at_all_speeds(
    timeout_count: f64,
    run_count: u32,
    solution: impl Fn(&[Point], usize) -> Behavior,
) -> Vec<Simulation> {
    let mut results = Vec::new();
    for problem in [&sheepwalking::PROBLEM, &knight::PROBLEM] {
        for (speed, seed) in SPEEDS.iter().flat_map(|speed| (0..20).map(move |seed| (speed, seed)))
        {
            let ([startup_ms, jitter_ms, all_cases_ms], rng) = (speed, &mut Rng::new(seed));
            let cells = generate_cells(&problem.constraints, 1);
            let result = simulate_shrinking(cells, TIME_LIMIT, |cells, _| {
                let cases_ms = all_cases_ms * cells.len() / problem.constraints.case_count;
                solution(cells, startup_ms + rng.sample_below(jitter_ms + 1) + cases_ms)
            });
            let run_time = exit_after(speed.iter().sum()).elapsed.div_duration_f64(TIME_LIMIT);
            let time = result.relative_time;
            let is_in_time = time <= timeout_count + f64::from(run_count) * run_time;
            assert!(is_in_time, "{} at {speed:?} took {time} time limits", problem.name);
            results.push(result);
        }
    }
    results
}

/// Asserts that all `results` have `case_count` cases within `max_coordinate`, and the same failure
/// kind, which it returns.
#[track_caller]
fn assert_reduced_to(
    results: Vec<Simulation>,
    case_count: usize,
    max_coordinate: u32,
) -> Option<FailureKind> {
    for Simulation { reduced_cells: cells, failure_kind, .. } in &results {
        assert!(cells.len() == case_count && *failure_kind == results[0].failure_kind, "{cells:?}");
        assert!(cells.iter().all(|cell| cell.to_canonical().major <= max_coordinate), "{cells:?}");
    }
    results[0].failure_kind
}

fn simulate_wrong_answer(trigger: Trigger) -> impl Fn(&[Point], usize) -> Behavior {
    move |cells, milliseconds| Behavior { wrong_index: trigger(cells), ..exit_after(milliseconds) }
}

/// The solution calls `fail_if` on `trigger`, which discards its buffered answers. Otherwise it has
/// a wrong answer on `wrong_trigger`.
fn simulate_failure(
    fail_if: fn(bool, usize) -> Behavior,
    trigger: Trigger,
    wrong_trigger: Trigger,
) -> impl Fn(&[Point], usize) -> Behavior {
    move |cells, milliseconds| match trigger(cells) {
        Some(_) => fail_if(true, milliseconds),
        None => simulate_wrong_answer(wrong_trigger)(cells, milliseconds),
    }
}

#[test]
fn shrinks_wrong_answer_in_few_runs() {
    let table = [(ON_CELL, 2, 1, 2), (ABOVE_300, 2, 1, 1000), (ON_PAIR, 4, 2, u32::MAX)];
    for (trigger, run_count, case_count, max_coordinate) in table {
        let results = shrink_at_all_speeds(0.0, run_count, simulate_wrong_answer(trigger));
        assert_reduced_to(results, case_count, max_coordinate);
    }
}

#[test]
fn shrinks_crash_to_cell_near_origin() {
    for (trigger, run_count) in [(ON_CELL, 15), (ABOVE_1, 13)] {
        let solution = simulate_failure(crash_if, trigger, NEVER);
        assert_reduced_to(shrink_at_all_speeds(0.0, run_count, solution), 1, 2);
    }
}

#[test]
fn finds_wrong_answer_hidden_by_failure_on_distant_cells() {
    for fail_if in [crash_if, hang_if] {
        let results = shrink_at_all_speeds(0.0, 6, simulate_failure(fail_if, ABOVE_300, ON_CELL));
        assert_eq!(assert_reduced_to(results, 1, 2), Some(FailureKind::WrongAnswer));
    }
}

#[test]
fn shrinks_hang_to_triggering_cases() {
    let table = [
        (ABOVE_300, 1.5, 6, 1, u32::MAX),
        (ABOVE_1, 2.0, 25, 1, 2),
        (ON_CELL, 2.0, 25, 1, 2),
        (MID_RANGE, 2.0, 35, 1, 160),
        (ON_PAIR, 2.0, 35, 2, u32::MAX),
        (ON_TRIPLE, 2.0, 45, 3, u32::MAX),
    ];
    for (trigger, timeout_count, run_count, case_count, max_coordinate) in table {
        let solution = simulate_failure(hang_if, trigger, NEVER);
        let results = shrink_at_all_speeds(timeout_count, run_count, solution);
        assert_reduced_to(results, case_count, max_coordinate);
    }
}

#[test]
fn detects_cumulative_cost() {
    for ms_per_case in [35, 100, 600] {
        let solution = |cells: &[Point], base_ms| exit_after(base_ms + ms_per_case * cells.len());
        for result in shrink_at_all_speeds(2.0, 6, solution) {
            assert_eq!(result.stop_reason, StopReason::CumulativeCost);
            assert_eq!(result.reduced_cells, []);
        }
    }
}
