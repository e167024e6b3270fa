//! Isolates a wrong answer: runs its case alone, and if that passes, with its predecessor.

use super::shrinker::{CandidateResult, Shrinker};
use crate::checker::Case;
use crate::executor::ExecutorError;
use std::time::Duration;

/// Isolates the wrong answer of the latest run, if it has one. If that reduces the failing input,
/// the current pass must restart.
pub fn isolate_wrong_case(shrinker: &mut Shrinker) -> Result<(), ExecutorError> {
    let initial_case_count = shrinker.get_cases().len();
    // The pair may have a wrong answer for the predecessor, which is then isolated too.
    while let candidates @ [_, ..] = &shrinker.take_isolation_candidates()[..] {
        for candidate in candidates {
            if shrinker.check_budget().is_some()
                || shrinker.run_candidate(candidate, shrinker.time_limit)?.has_failed
            {
                break;
            }
        }
    }
    shrinker.needs_restart |= shrinker.get_cases().len() < initial_case_count;
    Ok(())
}

/// Runs one candidate, and then isolates any wrong answer that it has printed, even before a crash
/// or a timeout. Returns the result of the candidate itself.
pub fn run_and_isolate(
    shrinker: &mut Shrinker,
    cases: &[Case],
    timeout: Duration,
) -> Result<CandidateResult, ExecutorError> {
    let result = shrinker.run_candidate(cases, timeout)?;
    isolate_wrong_case(shrinker)?;
    Ok(result)
}
