//! The pass for the time limit and the memory limit, which rarely waits for the full time limit.
//!
//! It runs prefixes of 1, 8, 64 and more cases, each with a short timeout that the
//! [`TimingModel`] extrapolates from the earlier prefixes. A timeout suggests a hang, so that
//! prefix is delta-debugged with short timeouts too, and the result is confirmed under the full
//! limit. If the elapsed time instead grows fast enough to explain the failure, the cause is
//! cumulative cost.
//!
//! The first series of prefixes takes the cases near the origin. If none of them fails, a second
//! series takes all cases, starting with the farthest, which are the most expensive.
//!
//! An exponential cost looks cumulative among the near cases, although a distant case exceeds the
//! limit alone. So if the first series reduces the input to several cases, the farthest of them
//! runs alone, and then the farthest of all cases.

use super::delta_debugging::minimize_cases;
use super::isolation::run_and_isolate;
use super::shrinker::{Shrinker, get_near_cases};
use super::timing_model::TimingModel;
use super::{Interruption, StopReason};
use crate::checker::Case;
use std::ops::ControlFlow::{self, Break, Continue};

pub fn reduce_resource_limit(shrinker: &mut Shrinker) -> Result<StopReason, Interruption> {
    let mut all_cases = shrinker.get_cases().to_vec();
    let mut model = TimingModel::new(shrinker.get_time_limit());
    let mut stop_reason = reduce_prefix(shrinker, &mut model, get_near_cases(&all_cases))?;
    if shrinker.get_cases().len() == all_cases.len() {
        all_cases.reverse();
        stop_reason = reduce_prefix(shrinker, &mut model, &all_cases)?;
    } else if let Break(stop_reason) = run_farthest_cases(shrinker, &all_cases)? {
        return Ok(stop_reason);
    }
    let is_reduced = shrinker.get_cases().len() < all_cases.len();
    if stop_reason == StopReason::NotReproduced && is_reduced {
        // The input that has passed is not the one that has failed, which is smaller.
        return Err(Interruption::Restart);
    }
    Ok(stop_reason)
}

/// Runs the farthest remaining case alone under the full limit, and then the farthest of
/// `all_cases`. Returns the reason to stop, unless both pass.
fn run_farthest_cases(
    shrinker: &mut Shrinker,
    all_cases: &[Case],
) -> Result<ControlFlow<StopReason>, Interruption> {
    let remaining_cases = shrinker.get_cases().to_vec();
    if remaining_cases.len() == 1 {
        return Ok(Break(StopReason::Minimal));
    }
    for cases in [&remaining_cases, all_cases] {
        // A stall does not prevent these runs, because either may end the search.
        if shrinker.check_budget() == Some(StopReason::BudgetExhausted) {
            return Ok(Break(StopReason::BudgetExhausted));
        }
        let farthest_case = &cases[cases.len() - 1..];
        if run_and_isolate(shrinker, farthest_case, shrinker.get_time_limit())?.has_failed {
            return Ok(Break(StopReason::Minimal));
        }
    }
    Ok(Continue(()))
}

/// Finds a prefix of `cases` that fails, minimizes it, and confirms the result under the full
/// limit.
fn reduce_prefix(
    shrinker: &mut Shrinker,
    model: &mut TimingModel,
    cases: &[Case],
) -> Result<StopReason, Interruption> {
    loop {
        let prefix = match find_failing_prefix(shrinker, model, cases)? {
            Continue(prefix) => prefix,
            Break(stop_reason) => return Ok(stop_reason),
        };
        let (candidate, stop_reason) =
            minimize_cases(shrinker, prefix, |case_count| model.compute_timeout(case_count))?;
        let is_confirmed = candidate.len() == shrinker.get_cases().len();
        if is_confirmed {
            return Ok(stop_reason);
        }
        let confirmation = run_and_isolate(shrinker, &candidate, shrinker.get_time_limit())?;
        if confirmation.has_failed {
            return Ok(stop_reason);
        }
        shrinker.start_search(shrinker.get_cases().len());
        if model.record_false_timeout(candidate.len(), confirmation.elapsed) {
            return Ok(StopReason::CumulativeCost);
        }
    }
}

/// Returns the first of the growing prefixes of `cases` that fails, or the reason to stop.
fn find_failing_prefix<'a>(
    shrinker: &mut Shrinker,
    model: &mut TimingModel,
    cases: &'a [Case],
) -> Result<ControlFlow<StopReason, &'a [Case]>, Interruption> {
    model.clear_samples();
    let mut length = 1;
    loop {
        let run = run_and_isolate(shrinker, &cases[..length], model.compute_timeout(length))?;
        if run.has_failed {
            return Ok(Continue(&cases[..length]));
        }
        model.add_sample(length, run.elapsed);
        let full_input_time = model.extrapolate_time(shrinker.get_cases().len());
        let next_length = if full_input_time.is_some_and(|time| time > shrinker.get_time_limit()) {
            if model.record_slow_observation() {
                return Ok(Break(StopReason::CumulativeCost));
            }
            // Repeat the measurement with one more case, because a small candidate is cached.
            model.discard_last_sample();
            length + 1
        } else if length == cases.len() {
            return Ok(Break(StopReason::NotReproduced));
        } else if let Some(stop_reason) = shrinker.check_budget() {
            return Ok(Break(stop_reason));
        } else if model.is_startup_dominated(run.elapsed) {
            length * 8
        } else {
            // Once the cases take measurable time, a large step could time out by its size alone.
            length * 2
        };
        length = next_length.min(cases.len());
    }
}
