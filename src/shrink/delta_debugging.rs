//! Delta debugging: finds a subset of cases from which no single case can be removed.
//!
//! The failing input is partitioned into chunks, each of which is necessary for the failure. The
//! largest chunk is split in two, and a half is removed if the input still fails without it. The
//! half that is farther from the origin is tried first.

use super::isolation::run_and_isolate;
use super::shrinker::{MAX_CHUNK_COUNT, Shrinker, sort_by_distance};
use super::{FailureKind, Interruption, StopReason};
use crate::checker::Case;
use std::time::Duration;

/// Returns a subset of `failing_cases` that still fails, and the reason for returning it. A
/// candidate of `n` cases runs with the timeout `get_timeout(n)`.
pub fn minimize_cases(
    shrinker: &mut Shrinker,
    failing_cases: &[Case],
    get_timeout: impl Fn(usize) -> Duration,
) -> Result<(Vec<Case>, StopReason), Interruption> {
    let mut cases = sort_by_distance(failing_cases.to_vec());
    shrinker.start_search(cases.len());
    // Removing a case may make another removable, so this repeats until a round removes nothing.
    loop {
        let (remaining_cases, stop_reason) = run_round(shrinker, &cases, &get_timeout)?;
        if stop_reason != StopReason::Minimal || remaining_cases.len() == cases.len() {
            return Ok((remaining_cases, stop_reason));
        }
        cases = sort_by_distance(remaining_cases);
    }
}

/// Splits `cases` until every chunk is a single case.
fn run_round(
    shrinker: &mut Shrinker,
    cases: &[Case],
    get_timeout: impl Fn(usize) -> Duration,
) -> Result<(Vec<Case>, StopReason), Interruption> {
    // Sorted by length.
    let mut chunks = vec![cases];
    while let Some(largest_chunk) = chunks.pop_if(|chunk| chunk.len() > 1) {
        let other_cases = chunks.concat();
        let (near_half, far_half) = largest_chunk.split_at(largest_chunk.len() / 2);
        let mut kept_halves = vec![near_half, far_half];
        for half in [near_half, far_half] {
            let candidate = [&other_cases, half].concat();
            if shrinker.check_budget_for_chunks(chunks.len() + 1).is_none()
                && run_and_isolate(shrinker, &candidate, get_timeout(candidate.len()))?.has_failed
            {
                kept_halves = vec![half];
                break;
            }
        }
        chunks.extend(kept_halves);
        chunks.sort_by_key(|chunk| chunk.len());

        if let Some(stop_reason) = shrinker.check_budget_for_chunks(chunks.len()) {
            return Ok((chunks.concat(), stop_reason));
        }
        let is_resource_limit = shrinker.get_failure_kind() == FailureKind::ResourceLimit;
        if is_resource_limit && chunks.len() > MAX_CHUNK_COUNT {
            return Ok((chunks.concat(), StopReason::CumulativeCost));
        }
    }
    Ok((chunks.concat(), StopReason::Minimal))
}
