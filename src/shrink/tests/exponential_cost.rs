//! Shrinks Sheepwalking's recurrence without memoization, whose cost is exponential in |x| + |y|.
//!
//! Its speed determines why the search among the near cases stops, so the tests sweep the speed.

use super::fake_executor::{Behavior, Simulation, exit_after, simulate_shrinking};
use crate::shrink::StopReason;
use crate::{generator::generate_cells, point::Point, rng::Rng, sheepwalking};
use std::time::Duration;

/// In milliseconds: the startup time and its maximum jitter.
const STARTUP_TIMES: [[usize; 2]; 3] = [[1, 0], [20, 5], [100, 30]];
const MAX_COST_SECONDS: f64 = 1e6;

/// Returns the time for `cells`, each of which makes 2^(|x| + |y|) recursive calls.
fn compute_cost(cells: &[Point], seconds_per_call: f64) -> Duration {
    let call_count: f64 = cells.iter().map(|cell| 2_f64.powi(cell.x.abs() + cell.y.abs())).sum();
    Duration::from_secs_f64((call_count * seconds_per_call).min(MAX_COST_SECONDS))
}

/// Shrinks seeds 1 to 3 at 200 speeds, from 0.1 ns to 11 µs per call.
fn shrink_at_all_speeds(time_limit: Duration) -> Vec<Simulation> {
    let mut results = Vec::new();
    let mut rng = Rng::new(1);
    for seed in 1..=3 {
        let cells = generate_cells(&sheepwalking::PROBLEM.constraints, seed);
        for seconds_per_call in (0..200).map(|exponent| 1e-10 * 1.06_f64.powi(exponent)) {
            for [startup_ms, jitter_ms] in STARTUP_TIMES {
                results.push(simulate_shrinking(cells.clone(), time_limit, |cells, _| {
                    let startup = exit_after(startup_ms + rng.sample_below(jitter_ms + 1));
                    let elapsed = startup.elapsed + compute_cost(cells, seconds_per_call);
                    Behavior { elapsed, ..startup }
                }));
            }
        }
    }
    results
}

#[test]
fn shrinks_to_one_case() {
    for time_limit_seconds in 1..=3 {
        for result in shrink_at_all_speeds(Duration::from_secs(time_limit_seconds)) {
            let (cells, stop_reason) = (result.reduced_cells, result.stop_reason);
            assert_eq!((cells.len(), stop_reason), (1, StopReason::Minimal), "{cells:?}");
        }
    }
}

/// At this time limit the budget is only five time limits, which the near cases may exhaust.
#[test]
fn shrinks_to_one_case_unless_budget_is_exhausted() {
    for result in shrink_at_all_speeds(Duration::from_secs(10)) {
        let (cells, stop_reason) = (result.reduced_cells, result.stop_reason);
        let is_exhausted =
            stop_reason == StopReason::BudgetExhausted && result.relative_time >= 5.0;
        assert!(cells.len() == 1 || is_exhausted, "{stop_reason:?} on {cells:?}");
    }
}
