//! Isolates a wrong answer: runs its case alone, and if that passes, with its predecessor.

use super::Interruption;
use super::shrinker::{CandidateResult, Shrinker};
use crate::checker::Case;
use crate::executor::ExecutorError;
use std::time::Duration;

/// Isolates the wrong answer of the latest run, if it has one.
pub fn isolate_wrong_case(shrinker: &mut Shrinker) -> Result<(), ExecutorError> {
    // The pair may have a wrong answer for the predecessor, which is then isolated too.
    while let candidates @ [_, ..] = &shrinker.take_isolation_candidates()[..] {
        for candidate in candidates {
            if shrinker.check_budget().is_some()
                || shrinker.run_candidate(candidate, shrinker.get_time_limit())?.has_failed
            {
                break;
            }
        }
    }
    Ok(())
}

/// Runs one candidate, and then isolates any wrong answer that it has printed, even before a crash
/// or a timeout. Returns the result of the candidate itself, or a restart if the failure kind has
/// changed or isolation has reduced the input.
pub fn run_and_isolate(
    shrinker: &mut Shrinker,
    cases: &[Case],
    timeout: Duration,
) -> Result<CandidateResult, Interruption> {
    let failure_kind = shrinker.get_failure_kind();
    let result = shrinker.run_candidate(cases, timeout)?;
    let case_count = shrinker.get_cases().len();
    isolate_wrong_case(shrinker)?;
    if shrinker.get_failure_kind() != failure_kind || shrinker.get_cases().len() < case_count {
        return Err(Interruption::Restart);
    }
    Ok(result)
}
