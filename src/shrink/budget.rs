//! Decides when shrinking stops early. All times are values of the executor's clock.
//!
//! It stops at a deadline, or when it stalls: the stall timeout passes without progress. A wrong
//! answer or a runtime error stalls only once delta debugging needs more than
//! [`MAX_CHUNK_COUNT`](super::shrinker::MAX_CHUNK_COUNT) chunks.

use super::StopReason;
use std::time::Duration;

/// The total budget is this many time limits, but at least [`MIN_BUDGET`].
const BUDGET_IN_TIME_LIMITS: u32 = 5;
const MIN_BUDGET: Duration = Duration::from_secs(50);
/// Shrinking stalls after this many time limits without progress, but at least
/// [`MIN_STALL_TIMEOUT`].
const STALL_IN_TIME_LIMITS: u32 = 3;
const MIN_STALL_TIMEOUT: Duration = Duration::from_secs(5);

/// Progress is a new failure kind, or a failing candidate with half the cases of the last progress.
pub struct Budget {
    deadline: Duration,
    stall_timeout: Duration,
    last_progress_time: Duration,
    /// The case count that the next progress must halve.
    reference_case_count: usize,
}

impl Budget {
    pub fn new(time_limit: Duration, case_count: usize, now: Duration) -> Self {
        let total_budget = time_limit.saturating_mul(BUDGET_IN_TIME_LIMITS).max(MIN_BUDGET);
        Self {
            deadline: now.saturating_add(total_budget),
            stall_timeout: time_limit.saturating_mul(STALL_IN_TIME_LIMITS).max(MIN_STALL_TIMEOUT),
            last_progress_time: now,
            reference_case_count: case_count,
        }
    }

    /// Records that a candidate of `case_count` cases has failed, even if only by a short timeout.
    pub fn record_failure(&mut self, case_count: usize, is_new_kind: bool, now: Duration) {
        let is_halved = case_count <= self.reference_case_count.div_ceil(2)
            && case_count < self.reference_case_count;
        if is_new_kind || is_halved {
            self.last_progress_time = now;
            self.reference_case_count = case_count;
        }
    }

    /// Counts halving an input of `case_count` cases as progress, even if a smaller one has failed.
    pub fn measure_progress_from(&mut self, case_count: usize) {
        self.reference_case_count = self.reference_case_count.max(case_count);
    }

    pub fn find_stop_reason(&self, may_stall: bool, now: Duration) -> Option<StopReason> {
        if now >= self.deadline {
            return Some(StopReason::BudgetExhausted);
        }
        let is_stalled = may_stall && now - self.last_progress_time >= self.stall_timeout;
        is_stalled.then_some(StopReason::Stalled)
    }
}
