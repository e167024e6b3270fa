//! Shrinks inputs whose cells lie on the x axis, so that each case is one integer.

mod exponential_cost;
mod fake_executor;
mod speed_matrix;

use super::FailureKind;
use super::StopReason::{self, BudgetExhausted, CumulativeCost, Minimal, NotReproduced, Stalled};
use crate::executor::{Megabytes, Termination};
use crate::{point::Point, rng::Rng};
use fake_executor::{Behavior, Simulation, crash_if, exit_after, hang_if, simulate_shrinking};
use std::{collections::BTreeSet, time::Duration};

const TIME_LIMIT: Duration = Duration::from_secs(10);

fn get_x_values(cells: &[Point]) -> Vec<i32> {
    cells.iter().map(|cell| cell.x).collect()
}

/// The input is a permutation of 0 to 999: 0, 107, 214, and so on modulo 1,000.
fn shrink_with_limit(
    time_limit: Duration,
    solution: impl Fn(&[i32], usize) -> Behavior,
) -> Simulation {
    let cells = (0..1000).map(|index| Point::new(index * 107 % 1000, 0)).collect();
    simulate_shrinking(cells, time_limit, |cells, run_index| {
        solution(&get_x_values(cells), run_index)
    })
}

fn shrink_solution(solution: impl Fn(&[i32]) -> Behavior) -> Simulation {
    shrink_with_limit(TIME_LIMIT, |input, _| solution(input))
}

impl Simulation {
    #[track_caller]
    fn assert_result(&self, reduced: &[i32], stop_reason: StopReason, max_relative_time: f64) {
        assert_eq!((&*get_x_values(&self.reduced_cells), self.stop_reason), (reduced, stop_reason));
        assert!(self.relative_time <= max_relative_time, "took {} time limits", self.relative_time);
    }

    fn get_candidates(&self) -> Vec<Vec<i32>> {
        self.candidates.iter().map(|cells| get_x_values(cells)).collect()
    }

    fn get_candidate_sizes(&self) -> Vec<usize> {
        self.candidates.iter().map(Vec::len).collect()
    }
}

fn find_index(input: &[i32], value: i32) -> Option<usize> {
    input.iter().position(|&x| x == value)
}

fn contains_all(input: &[i32], values: &[i32]) -> bool {
    values.iter().all(|x| input.contains(x))
}

fn reaches_value(input: &[i32], min_value: i32) -> bool {
    input.iter().any(|&x| x >= min_value)
}

/// Returns the index of the second element of `pair`, if its elements are adjacent in `input`.
fn find_pair_end(input: &[i32], pair: [i32; 2]) -> Option<usize> {
    input.windows(2).position(|window| window == pair).map(|start| start + 1)
}

fn answer_wrong_at(wrong_index: Option<usize>, milliseconds: usize) -> Behavior {
    Behavior { wrong_index, ..exit_after(milliseconds) }
}

fn exceed_output_if(condition: bool, milliseconds: usize) -> Behavior {
    let termination =
        if condition { Termination::OutputLimitExceeded } else { Termination::Normal };
    Behavior { termination, ..exit_after(milliseconds) }
}

fn exceed_memory_after(milliseconds: usize) -> Behavior {
    let termination = Termination::MemoryLimitExceeded(Megabytes(1));
    Behavior { termination, ..exit_after(milliseconds) }
}

#[test]
fn runs_wrong_case_alone_then_with_predecessor() {
    let single = shrink_solution(|input| answer_wrong_at(find_index(input, 214), 1));
    assert_eq!((single.get_candidates(), single.stop_reason), (vec![vec![214]; 2], Minimal));

    let pair = shrink_solution(|input| answer_wrong_at(find_pair_end(input, [963, 70]), 1));
    assert_eq!(pair.get_candidates(), [vec![70], vec![963, 70], vec![963], vec![963, 70]]);
    pair.assert_result(&[963, 70], Minimal, 0.01);

    let first =
        shrink_solution(|input| answer_wrong_at(contains_all(input, &[0, 5]).then_some(0), 1));
    first.assert_result(&[0, 5], Minimal, 0.01);
}

#[test]
fn finds_nearest_of_many_failing_cases() {
    let result = shrink_solution(|input| crash_if(reaches_value(input, 300), 1));
    result.assert_result(&[300], Minimal, 0.002);
}

/// Each removal enables one more, in the worst order for delta debugging.
#[test]
fn repeats_until_no_case_is_removable() {
    let result = shrink_solution(|input| {
        let mut sorted = input.to_vec();
        sorted.sort();
        let is_intermediate = matches!(sorted[..], [2, 4, 6, 8] | [4, 6, 8] | [6, 8] | [8]);
        crash_if(is_intermediate || contains_all(input, &[0, 2, 4, 6, 8]), 1)
    });
    result.assert_result(&[8], Minimal, 0.02);
}

#[test]
fn finds_random_failing_subset_in_original_order() {
    let mut rng = Rng::new(1);
    for iteration in 0..60 {
        let mut indices: Vec<_> =
            (0..=iteration % 3).map(|_| rng.sample_below(1000) as i32).collect();
        indices.sort();
        indices.dedup();
        let subset: Vec<_> = indices.iter().map(|index| index * 107 % 1000).collect();
        let crash = shrink_solution(|input| crash_if(contains_all(input, &subset), 1));
        crash.assert_result(&subset, Minimal, 0.01);
        let hang = shrink_solution(|input| hang_if(contains_all(input, &subset), 1));
        hang.assert_result(&subset, Minimal, 1.5);
    }
}

#[test]
fn isolates_case_that_passes_alone_only_once() {
    let find_wrong = |input: &[i32]| find_index(input, 500).filter(|_| input.contains(&107));
    let result = shrink_solution(|input| answer_wrong_at(find_wrong(input), 1));
    result.assert_result(&[107, 500], Minimal, 0.01);
    let sizes = result.get_candidate_sizes();
    assert!(sizes.iter().filter(|&&size| size == 2).count() <= 4, "{sizes:?}");
}

#[test]
fn ignores_less_informative_failure() {
    let crash_or_hang =
        |input: &[i32], _| if input.contains(&9) { crash_if(true, 1) } else { exit_after(99_000) };
    shrink_with_limit(Duration::from_secs(1), crash_or_hang).assert_result(&[9], Minimal, 6.0);

    let result = shrink_solution(|input| match input.contains(&9) {
        true => exceed_output_if(true, 1),
        false => crash_if(true, 1),
    });
    result.assert_result(&[9], Minimal, 0.01);
}

#[test]
fn reports_single_failure_as_not_reproduced() {
    for fail_if in [crash_if, hang_if] {
        let result = shrink_with_limit(TIME_LIMIT, |_, run_index| fail_if(run_index == 0, 1));
        result.assert_result(&[], NotReproduced, 0.001);
    }
}

#[test]
fn runs_nearest_and_farthest_case_under_full_limit() {
    let always = shrink_solution(|_| hang_if(true, 0));
    assert_eq!((always.get_candidates(), always.relative_time), (vec![vec![0]], 1.0));

    let distant = shrink_solution(|input| hang_if(reaches_value(input, 300), 1));
    assert_eq!(distant.get_candidate_sizes(), [1, 8, 64, 1]);
    distant.assert_result(&[999], Minimal, 1.01);
}

#[test]
fn continues_after_slow_but_passing_case() {
    let compute_search_time = |input: &[i32]| input.iter().map(|x| x.pow(2) as usize / 10).sum();
    let search = shrink_solution(|input| exit_after(compute_search_time(input)));
    search.assert_result(&[999], Minimal, 3.0);

    // A table is built once, up to the farthest cell.
    let compute_table_time = |input: &[i32]| input.iter().max().unwrap().pow(2) as usize / 2000;
    let table = shrink_solution(|input| hang_if(input.contains(&700), compute_table_time(input)));
    table.assert_result(&[700], Minimal, 3.0);
}

#[test]
fn minimizes_slow_crash_only_near_origin() {
    let shrink_crash = |min_x| shrink_solution(|input| crash_if(reaches_value(input, min_x), 2000));
    shrink_crash(0).assert_result(&[0], Minimal, 0.4);
    shrink_crash(3).assert_result(&[3], Minimal, 3.2);
    shrink_crash(300).assert_result(&[999], Minimal, 0.8);
}

#[test]
fn shrinks_memory_limit_like_time_limit() {
    let solution = |input: &[i32]| match input.contains(&70) {
        true => exceed_memory_after(9000),
        false => exit_after(1),
    };
    shrink_solution(solution).assert_result(&[70], Minimal, 1.1);
}

#[test]
fn finds_hang_on_pair_at_any_speed() {
    let table = [
        (10_000, 20, 0, 1.5),
        (10_000, 50, 20, 1.9),
        (10_000, 0, 100, 3.0),
        (1_000, 1, 0, 1.7),
        (1_000, 20, 0, 3.0),
    ];
    for (time_limit_ms, startup_ms, ms_per_100_cases, max_time) in table {
        let time_limit = Duration::from_millis(time_limit_ms);
        let compute_time = |input: &[i32]| startup_ms + input.len() * ms_per_100_cases / 100;
        let adjacent = |input: &[i32], _| {
            hang_if(find_pair_end(input, [963, 70]).is_some(), compute_time(input))
        };
        shrink_with_limit(time_limit, adjacent).assert_result(&[963, 70], Minimal, max_time);
        let distant =
            |input: &[i32], _| hang_if(contains_all(input, &[107, 893]), compute_time(input));
        shrink_with_limit(time_limit, distant).assert_result(&[107, 893], Minimal, max_time);
    }
}

#[test]
fn stops_early_on_cumulative_cost() {
    let linear = shrink_solution(|input| exit_after(15 * input.len()));
    linear.assert_result(&[], CumulativeCost, 1.5);
    let quadratic = shrink_solution(|input| exit_after(input.len().pow(2) / 10));
    quadratic.assert_result(&[], CumulativeCost, 1.0);
    // Here the distant cells are the fast ones, which misleads the timing model.
    for (radius, ms_per_case) in [(30, 500), (100, 150)] {
        let count_near_cases = |input: &[i32]| input.iter().filter(|&&x| x < radius).count();
        let result = shrink_solution(|input| exit_after(ms_per_case * count_near_cases(input)));
        result.assert_result(&[], CumulativeCost, 1.5);
    }
}

#[test]
fn distinguishes_slow_startup_from_cumulative_cost() {
    let result = shrink_solution(|input| hang_if(input.contains(&998), 1100));
    result.assert_result(&[998], Minimal, 3.0);
}

#[test]
fn minimizes_hang_that_needs_eight_cases() {
    let subset = [0, 107, 214, 321, 428, 535, 642, 749];
    let result = shrink_solution(|input| hang_if(contains_all(input, &subset), 1));
    result.assert_result(&subset, Minimal, 2.0);
}

#[test]
fn reduces_memory_leak_approximately() {
    let result = shrink_solution(|input| match input.len() {
        ..300 => exit_after(input.len()),
        _ => exceed_memory_after(300),
    });
    assert_eq!((result.reduced_cells.len(), result.stop_reason), (320, CumulativeCost));
    assert!(result.relative_time < 1.0, "{}", result.relative_time);
}

/// Any 32 cases exceed the memory limit, so the near cases are reduced to 0 to 31. A single case
/// hangs if it is among `hanging_values`.
fn shrink_early_memory_leak(
    time_limit_seconds: u64,
    ms_per_run: usize,
    hanging_values: &[i32],
) -> Simulation {
    shrink_with_limit(Duration::from_secs(time_limit_seconds), |input, _| match input {
        [x] => hang_if(hanging_values.contains(x), ms_per_run),
        _ if input.len() < 32 => exit_after(ms_per_run),
        _ => exceed_memory_after(ms_per_run),
    })
}

#[test]
fn runs_farthest_remaining_case_then_farthest_of_all() {
    shrink_early_memory_leak(10, 1, &[31, 999]).assert_result(&[31], Minimal, 1.1);
    shrink_early_memory_leak(10, 1, &[999]).assert_result(&[999], Minimal, 1.1);

    let cumulative = shrink_early_memory_leak(10, 1, &[]);
    assert_eq!((cumulative.reduced_cells.len(), cumulative.stop_reason), (32, CumulativeCost));
    assert_eq!(cumulative.get_candidates().last_chunk(), Some(&[vec![31], vec![999]]));
}

#[test]
fn runs_farthest_cases_after_stall() {
    assert_eq!(shrink_early_memory_leak(1, 800, &[]).stop_reason, Stalled);
    shrink_early_memory_leak(1, 800, &[999]).assert_result(&[999], Minimal, 13.0);
}

/// The budget is 50 seconds. The sweep ends it before, between and after the two runs.
#[test]
fn runs_no_farthest_case_after_budget_is_exhausted() {
    let mut farthest_run_counts = BTreeSet::new();
    for ms_per_run in (1000..4000).step_by(50) {
        let result = shrink_early_memory_leak(10, ms_per_run, &[]);
        let candidates = result.get_candidates();
        assert!((candidates.len() - 1) * ms_per_run < 50_000, "{ms_per_run} ms per run");

        let is_farthest = |candidate: &&Vec<i32>| matches!(candidate[..], [31 | 999]);
        let run_count = candidates.iter().filter(is_farthest).count();
        assert_eq!(result.stop_reason == BudgetExhausted, run_count < 2, "{ms_per_run} ms per run");
        farthest_run_counts.insert(run_count);
    }
    assert_eq!(farthest_run_counts, [0, 1, 2].into());
}

#[test]
fn prefers_wrong_answer_to_timeout() {
    let unbuffered =
        shrink_solution(|input| answer_wrong_at(find_index(input, 70), 15 * input.len()));
    assert_eq!(unbuffered.get_candidates(), [[70]; 2]);
    assert_eq!(unbuffered.failure_kind, Some(FailureKind::WrongAnswer));

    // This solution loses its buffered output when it is killed.
    let buffered = shrink_solution(|input| {
        answer_wrong_at(find_index(input, 990).filter(|_| input.len() < 500), 15 * input.len())
    });
    buffered.assert_result(&[990], Minimal, 0.5);
    assert_eq!(buffered.get_candidate_sizes().last_chunk(), Some(&[16, 1, 1]));
}

#[test]
fn prefers_crash_to_timeout() {
    // After the first crash, a run that only times out no longer counts as failing.
    let result = shrink_solution(|input| match input {
        [996] => crash_if(true, 5000),
        _ => crash_if(input.contains(&996), 15 * input.len()),
    });
    result.assert_result(&[996], Minimal, 1.5);
    assert_eq!(result.failure_kind, Some(FailureKind::RuntimeError));
}

#[test]
fn waits_once_for_hang_on_wrong_case() {
    let result = shrink_solution(|input| Behavior {
        wrong_index: find_index(input, 70),
        ..hang_if(input.contains(&70), 1)
    });
    result.assert_result(&[70], Minimal, 1.0);
}

#[test]
fn finds_hang_despite_one_delayed_run() {
    for delayed_index in 1..30 {
        let solution = |input: &[i32], run_index| {
            hang_if(input.contains(&70), if run_index == delayed_index { 200 } else { 1 })
        };
        shrink_with_limit(TIME_LIMIT, solution).assert_result(&[70], Minimal, 1.8);
    }
}

#[test]
fn distinguishes_one_delayed_run_from_cumulative_cost() {
    for delayed_index in 1..10 {
        let solution = |input: &[i32], run_index| {
            let milliseconds = if run_index == delayed_index { 2500 } else { 1400 };
            hang_if(reaches_value(input, 9), milliseconds)
        };
        shrink_with_limit(TIME_LIMIT, solution).assert_result(&[9], Minimal, 6.0);
    }
}

#[test]
fn finds_hang_when_machine_load_increases() {
    for first_slow_index in 1..30 {
        let solution = |input: &[i32], run_index| {
            hang_if(input.contains(&70), if run_index >= first_slow_index { 400 } else { 1 })
        };
        shrink_with_limit(TIME_LIMIT, solution).assert_result(&[70], Minimal, 5.0);
    }
}

#[test]
fn increases_timeouts_under_periodic_delays() {
    let solution = |input: &[i32], run_index| {
        hang_if(input.contains(&70), if run_index % 7 == 0 { 800 } else { 1 })
    };
    shrink_with_limit(TIME_LIMIT, solution).assert_result(&[70], Minimal, 5.0);
}

/// The input can be halved exactly once. Showing that it needs nine chunks then takes 16 runs.
#[test]
fn stalls_after_three_time_limits_or_five_seconds() {
    let table = [(1, 5, 16), (2, 6, 16), (10, 30, 30), (20, 60, 60)];
    for (time_limit_seconds, limit_run_count, crash_run_count) in table {
        let count_runs_after_halving = |fail_if: fn(bool, usize) -> Behavior| {
            let solution = |input: &[i32], _| fail_if(input.len() >= 500, 1000);
            let result = shrink_with_limit(Duration::from_secs(time_limit_seconds), solution);
            assert_eq!((result.reduced_cells.len(), result.stop_reason), (500, Stalled));
            result.get_candidate_sizes().iter().skip_while(|&&size| size != 500).count() - 1
        };
        assert_eq!(count_runs_after_halving(exceed_output_if), limit_run_count);
        // The last run repeats the reduced input.
        assert_eq!(count_runs_after_halving(crash_if), crash_run_count + 1);
    }
}

/// Each subset takes longer than the stall timeout to halve the input once.
#[test]
fn stalls_on_wrong_answer_or_crash_only_above_eight_chunks() {
    let wrong_if: fn(bool, usize) -> Behavior =
        |condition, milliseconds| answer_wrong_at(condition.then_some(0), milliseconds);
    let scattered = [30, 160, 290, 410, 540, 660, 790, 910, 990];
    let table: [(&[i32], _, _); _] = [
        (&[160, 410, 790], 800, Minimal),
        (&scattered[..8], 350, Minimal),
        (&scattered, 350, Stalled),
    ];
    for (subset, ms_per_run, stop_reason) in table {
        for fail_if in [crash_if, wrong_if] {
            let solution = |input: &[i32], _| fail_if(contains_all(input, subset), ms_per_run);
            let result = shrink_with_limit(Duration::from_secs(1), solution);
            assert_eq!(result.stop_reason, stop_reason, "{subset:?}");
            assert_eq!(result.reduced_cells.len() == subset.len(), stop_reason == Minimal);
        }
    }
}

/// The second bug appears after the stall timeout, in a run that does not halve the input.
#[test]
fn isolates_wrong_case_after_stall_timeout() {
    let solution = |input: &[i32], run_index| match run_index {
        ..10 => answer_wrong_at(contains_all(input, &[160, 410, 790]).then_some(0), 800),
        _ => answer_wrong_at(find_index(input, 410), 800),
    };
    let result = shrink_with_limit(Duration::from_secs(1), solution);
    // The last run repeats the reduced input.
    assert_eq!(result.get_candidates()[10..], [[410]; 2]);
    assert_eq!(result.stop_reason, Minimal);
}

/// The crash appears in the run that exhausts the budget.
#[test]
fn starts_no_pass_after_budget_is_exhausted() {
    let is_failing = |input: &[i32]| contains_all(input, &[107, 893]);
    let hang = shrink_solution(|input| hang_if(is_failing(input), 1500));
    let solution = |input: &[i32], run_index| match run_index < hang.candidates.len() {
        true => hang_if(is_failing(input), 1500),
        false => crash_if(is_failing(input), 1500),
    };
    let crash = shrink_with_limit(TIME_LIMIT, solution);
    assert_eq!(crash.failure_kind, Some(FailureKind::RuntimeError));
    // The last run repeats the reduced input.
    assert_eq!(
        (crash.stop_reason, crash.candidates.len()),
        (BudgetExhausted, hang.candidates.len() + 1)
    );
}

#[test]
fn does_not_count_small_reduction_as_progress() {
    let result = shrink_solution(|input| crash_if(input.len() >= 700, 1000));
    assert_eq!(result.stop_reason, Stalled);
    assert!(result.reduced_cells.len() < 1000 && result.relative_time <= 3.1);
}

/// The farthest of the near cases fails first, and finding the nearest takes over three time
/// limits.
#[test]
fn counts_halving_as_progress_after_single_case_has_failed() {
    for fail_if in [crash_if, exceed_output_if] {
        let result = shrink_solution(|input| fail_if(reaches_value(input, 7), 4000));
        result.assert_result(&[7], Minimal, 5.3);
    }
}

#[test]
fn counts_new_verdict_as_progress() {
    // The wrong answer appears shortly before the stall, without halving the input.
    let solution = |input: &[i32], run_index| match (input.len(), run_index) {
        (..700, _) => exit_after(1000),
        (_, ..20) => crash_if(true, 1000),
        (length, _) => answer_wrong_at(Some(length - 1), 1000),
    };
    let result = shrink_with_limit(TIME_LIMIT, solution);
    assert_eq!(result.failure_kind, Some(FailureKind::WrongAnswer));
    assert!(result.relative_time > 4.9, "{}", result.relative_time);
}

#[test]
fn stops_at_budget_of_fifty_seconds_or_five_time_limits() {
    for (time_limit_seconds, ms_per_run, run_count) in [(8, 2500, 20), (20, 5000, 20)] {
        let solution = |input: &[i32], _| crash_if(contains_all(input, &[107, 893]), ms_per_run);
        let result = shrink_with_limit(Duration::from_secs(time_limit_seconds), solution);
        // The last run repeats the reduced input.
        assert_eq!((result.stop_reason, result.candidates.len()), (BudgetExhausted, run_count + 1));
        assert!(result.reduced_cells.len() < 100, "{}", result.reduced_cells.len());
    }
    // One more run confirms the candidate that the short timeouts have selected.
    let hang = shrink_solution(|input| hang_if(contains_all(input, &[107, 893]), 1500));
    assert_eq!(hang.stop_reason, BudgetExhausted);
    assert_eq!(hang.failure_kind, Some(FailureKind::ResourceLimit));
    assert!(hang.reduced_cells.len() < 500 && hang.relative_time < 7.0, "{}", hang.relative_time);

    let slow_hang = shrink_solution(|input| hang_if(input.contains(&70), 9000));
    slow_hang.assert_result(&[], Stalled, 4.6);
}

#[test]
fn detects_reduced_input_that_failed_by_chance() {
    let result = shrink_with_limit(TIME_LIMIT, |_, run_index| crash_if(run_index <= 1, 1));
    assert_eq!(result.get_candidates(), [[0], [0]]);
    result.assert_result(&[0], NotReproduced, 0.001);
}

/// The subset exceeds the memory limit, while every prefix that contains it passes. Only a delayed
/// run leads the search to it.
#[test]
fn does_not_call_failure_intermittent_if_only_other_inputs_pass() {
    let solution = |input: &[i32], run_index| match (input, run_index) {
        (_, 0) => hang_if(true, 1),
        (_, 2 | 4) => exit_after(9000),
        _ if input.len() == 4 && contains_all(input, &[0, 1, 2, 3]) => exceed_memory_after(1),
        _ => exit_after(1),
    };
    shrink_with_limit(TIME_LIMIT, solution).assert_result(&[0, 1, 2, 3], Minimal, 1.0);
}
