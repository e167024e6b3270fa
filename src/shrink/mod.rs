//! Reduces a failing input to the fewest cases that still fail.
//!
//! Only a run under the full limits passes or fails an input. A run with a shorter timeout only
//! selects the next candidate.
//!
//! 1. If only some cases meet the contest's constraints, run those, and continue with them if they
//!    fail. A solution need not handle the others.
//! 2. If the checker names a wrong case, run it alone, then with its predecessor
//!    ([`isolation`]). This also follows every run of step 3.
//! 3. If more than one case remains, run the pass for the current [`FailureKind`]:
//!    - Wrong answer: [`delta_debugging`].
//!    - Runtime error or output limit: the case nearest to the origin, the nearest 64, the
//!      farthest; then delta debugging.
//!    - Time or memory limit: [`growing_prefixes`], which rarely waits for the full time limit.
//! 4. If a run shows a more informative failure (wrong answer, then runtime error, then a limit),
//!    or if step 2 reduces the input, restart step 3.
//! 5. Unless it has exceeded a limit, run the reduced input again, to detect an intermittent
//!    failure.
//!
//! Cases near the origin are tried first. They are the easiest to verify by hand, and a crash or a
//! hang on distant cells could hide a wrong answer among them.
//!
//! [`Shrinker`] runs the candidates and stores the smallest failing one, so a pass can stop
//! whenever the [`budget`] requires. [`Interruption::Restart`] is the only signal for step 4.

mod budget;
mod delta_debugging;
mod failure;
mod growing_prefixes;
mod isolation;
mod passes;
mod shrinker;
#[cfg(test)]
mod tests;
mod timing_model;

pub use failure::{FailingRun, FailureKind};

use crate::executor::{Executor, ExecutorError};
use crate::problem::Constraints;
use shrinker::Shrinker;
use std::time::Duration;

pub struct ShrinkResult {
    /// The smallest input that has failed under the full limits during shrinking.
    pub reduced: Option<FailingRun>,
    pub stop_reason: StopReason,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum StopReason {
    /// No single case can be removed.
    Minimal,
    /// The total cost of many cases appears to exceed the time limit or the memory limit. This is
    /// an extrapolation, because most cases have not run alone.
    CumulativeCost,
    /// The smallest failing input did not fail in the same way when it was run again.
    NotReproduced,
    /// The stall timeout of the [`budget`] has expired.
    Stalled,
    BudgetExhausted,
}

/// Aborts the current pass.
enum Interruption {
    /// The pass no longer applies, because the failure kind or the failing input has changed.
    Restart,
    Error(ExecutorError),
}

impl From<ExecutorError> for Interruption {
    fn from(error: ExecutorError) -> Self {
        Self::Error(error)
    }
}

pub fn shrink_input(
    executor: &mut dyn Executor,
    constraints: &Constraints,
    original: &FailingRun,
    time_limit: Duration,
) -> Result<ShrinkResult, ExecutorError> {
    let mut shrinker = Shrinker::new(executor, original, time_limit);
    shrinker.select_valid_cases(constraints, original)?;
    isolation::isolate_wrong_case(&mut shrinker)?;
    let mut pass_result = None;
    let mut stop_reason = loop {
        match pass_result {
            _ if shrinker.get_cases().len() <= 1 => break StopReason::Minimal,
            Some(reason) => break reason,
            None => pass_result = run_pass(&mut shrinker)?,
        }
    };
    if stop_reason != StopReason::NotReproduced && shrinker.is_failure_intermittent(original)? {
        stop_reason = StopReason::NotReproduced;
    }
    Ok(ShrinkResult { reduced: shrinker.into_reduced_run(), stop_reason })
}

/// Runs the pass for the current failure kind. Returns `None` if another pass must follow.
fn run_pass(shrinker: &mut Shrinker) -> Result<Option<StopReason>, ExecutorError> {
    let result = match shrinker.get_failure_kind() {
        FailureKind::WrongAnswer => passes::reduce_wrong_answer(shrinker),
        FailureKind::RuntimeError | FailureKind::OutputLimit => {
            passes::reduce_runtime_error(shrinker)
        }
        FailureKind::ResourceLimit => growing_prefixes::reduce_resource_limit(shrinker),
    };
    match result {
        Ok(stop_reason) => Ok(Some(stop_reason)),
        Err(Interruption::Restart) => Ok(shrinker.check_budget()),
        Err(Interruption::Error(error)) => Err(error),
    }
}
