//! The passes for a wrong answer and for a runtime error, whose candidates get the full time limit.

use super::delta_debugging::minimize_cases;
use super::isolation::run_and_isolate;
use super::shrinker::{Shrinker, get_near_cases};
use super::{Interruption, StopReason};
use crate::checker::Case;

pub fn reduce_wrong_answer(shrinker: &mut Shrinker) -> Result<StopReason, Interruption> {
    let all_cases = shrinker.get_cases().to_vec();
    reproduce_and_minimize(shrinker, &all_cases)
}

/// Tries the nearest case, the near cases and the farthest case before delta debugging.
pub fn reduce_runtime_error(shrinker: &mut Shrinker) -> Result<StopReason, Interruption> {
    let (all_cases, time_limit) = (shrinker.get_cases().to_vec(), shrinker.get_time_limit());
    if run_and_isolate(shrinker, &all_cases[..1], time_limit)?.has_failed {
        return Ok(StopReason::Minimal);
    }

    let near_cases = get_near_cases(&all_cases);
    let is_near_failing = run_and_isolate(shrinker, near_cases, time_limit)?.has_failed;
    let failing_cases = if is_near_failing { near_cases } else { &all_cases };

    // The farthest case often fails too. The report then has one case, even if the budget runs out.
    let farthest =
        run_and_isolate(shrinker, &failing_cases[failing_cases.len() - 1..], time_limit)?;
    // A slightly nearer case that is still far from the origin does not justify ten slow runs.
    if farthest.has_failed && farthest.elapsed > time_limit / 10 && !is_near_failing {
        return Ok(StopReason::Minimal);
    }
    reproduce_and_minimize(shrinker, failing_cases)
}

/// Delta-debugs `failing_cases`, after verifying that the failure is reproducible.
fn reproduce_and_minimize(
    shrinker: &mut Shrinker,
    failing_cases: &[Case],
) -> Result<StopReason, Interruption> {
    let time_limit = shrinker.get_time_limit();
    if !shrinker.is_reproduced()
        && !run_and_isolate(shrinker, failing_cases, time_limit)?.has_failed
    {
        return Ok(StopReason::NotReproduced);
    }
    let (_, stop_reason) = minimize_cases(shrinker, failing_cases, |_| time_limit)?;
    Ok(stop_reason)
}
