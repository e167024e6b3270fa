//! The state that all passes share: it runs candidates, and stores the smallest that has failed.

use super::budget::Budget;
use super::{FailingRun, FailureKind, StopReason};
use crate::checker::Case;
use crate::executor::{Executor, ExecutorError, RunResult, Termination};
use crate::io::format_count;
use crate::problem::Constraints;
use std::{collections::BTreeMap, time::Duration};

/// Larger candidates rarely occur twice.
const MAX_CACHED_CASE_COUNT: usize = 8;
const MAX_NEAR_CASE_COUNT: usize = 64;
/// A failure that needs more chunks than this probably depends on the number of cases.
pub const MAX_CHUNK_COUNT: usize = 8;

pub struct CandidateResult {
    /// Whether it failed with the current failure kind, or with a more informative one.
    pub has_failed: bool,
    pub elapsed: Duration,
}

pub struct Shrinker<'a> {
    executor: &'a mut dyn Executor,
    time_limit: Duration,
    budget: Budget,
    /// The most informative failure so far.
    failure_kind: FailureKind,
    /// The fewest cases that have shown `failure_kind`, nearest to the origin first.
    cases: Vec<Case>,
    /// The run on `cases`, unless that is the original run.
    reduced_run: Option<FailingRun>,
    /// Whether any candidate has failed under the full limits.
    is_reproduced: bool,
    /// The elapsed times of the small candidates that have passed.
    passed_cache: BTreeMap<Vec<Case>, Duration>,
    /// Candidates that isolate the latest wrong answer: its case alone, then with its predecessor.
    isolation_candidates: Vec<Vec<Case>>,
}

impl<'a> Shrinker<'a> {
    pub fn new(
        executor: &'a mut dyn Executor,
        original: &FailingRun,
        time_limit: Duration,
    ) -> Self {
        let mut shrinker = Self {
            budget: Budget::new(time_limit, original.cells.len(), executor.get_total_time()),
            executor,
            time_limit,
            failure_kind: original.kind,
            cases: Vec::new(),
            reduced_run: None,
            is_reproduced: false,
            passed_cache: BTreeMap::new(),
            isolation_candidates: Vec::new(),
        };
        shrinker.start_from(original);
        shrinker
    }

    /// If only some cells of `original` meet `constraints`, runs those. If they fail in any way,
    /// they replace `original`.
    pub fn select_valid_cases(
        &mut self,
        constraints: &Constraints,
        original: &FailingRun,
    ) -> Result<(), ExecutorError> {
        let mut cells = original.cells.clone();
        cells.retain(|&cell| constraints.is_cell_valid(cell));
        if cells.is_empty() || cells.len() == original.cells.len() {
            return Ok(());
        }
        let status = "shrinking: running the cases that meet the contest's constraints";
        let result = self.executor.run_solution(&cells, self.time_limit, status)?;
        if let Some(kind) = FailureKind::from_run(&result) {
            self.budget.record_failure(
                cells.len(),
                kind != original.kind,
                self.executor.get_total_time(),
            );
            let valid_run = FailingRun { cells, result, kind };
            self.start_from(&valid_run);
            self.reduced_run = Some(valid_run);
        }
        Ok(())
    }

    fn start_from(&mut self, run: &FailingRun) {
        let cases: Vec<_> =
            (1..).zip(&run.cells).map(|(number, &cell)| Case { number, cell }).collect();
        self.isolation_candidates = self.list_isolation_candidates(&cases, &run.result);
        self.failure_kind = run.kind;
        self.cases = sort_by_distance(cases);
    }

    /// Runs the solution once on `cases`, unless the result is cached. The cases keep their
    /// original order, because a bug may depend on state from an earlier case.
    pub fn run_candidate(
        &mut self,
        cases: &[Case],
        timeout: Duration,
    ) -> Result<CandidateResult, ExecutorError> {
        let mut cases = cases.to_vec();
        cases.sort_unstable();
        if let Some(&elapsed) = self.passed_cache.get(&cases) {
            return Ok(CandidateResult { has_failed: false, elapsed });
        }
        let cells: Vec<_> = cases.iter().map(|case| case.cell).collect();
        let status = format!("shrinking: running {}", format_count(cells.len() as u64, "case"));
        let result = self.executor.run_solution(&cells, timeout, &status)?;

        let kind = FailureKind::from_run(&result).filter(|&kind| {
            kind == self.failure_kind || kind.is_more_informative_than(self.failure_kind)
        });
        let is_new_kind = kind.is_some_and(|kind| kind != self.failure_kind);
        self.isolation_candidates = self.list_isolation_candidates(&cases, &result);
        if kind.is_some() {
            self.budget.record_failure(cases.len(), is_new_kind, self.executor.get_total_time());
        }

        let elapsed = result.elapsed;
        let is_short_timeout = timeout < self.time_limit
            && matches!(result.termination, Termination::TimeLimitExceeded(_));
        match kind {
            Some(kind) if is_new_kind || (cases.len() <= self.cases.len() && !is_short_timeout) => {
                self.failure_kind = kind;
                self.cases = sort_by_distance(cases);
                self.reduced_run = Some(FailingRun { cells, result, kind });
                self.is_reproduced = true;
            }
            None if cases.len() <= MAX_CACHED_CASE_COUNT => {
                self.passed_cache.insert(cases, elapsed);
            }
            _ => {}
        }
        Ok(CandidateResult { has_failed: kind.is_some(), elapsed })
    }

    /// `cases` is the input of `result`, in its original order.
    fn list_isolation_candidates(&self, cases: &[Case], result: &RunResult) -> Vec<Vec<Case>> {
        let Some(wrong_case) = result.check_result.get_nearest_wrong_case() else { return vec![] };
        let end = wrong_case.number as usize;
        if self.passed_cache.contains_key(&cases[end - 1..end]) {
            return vec![];
        }
        let lengths = (1..=2).filter(|&length| length <= end && length < cases.len());
        lengths.map(|length| cases[end - length..end].to_vec()).collect()
    }

    pub fn take_isolation_candidates(&mut self) -> Vec<Vec<Case>> {
        std::mem::take(&mut self.isolation_candidates)
    }

    /// Runs the smallest failing input again, and returns whether its failure is absent. It is not
    /// run if that would wait for a limit, or if a pass has already run it as the unreduced
    /// `original`.
    pub fn is_failure_intermittent(
        &mut self,
        original: &FailingRun,
    ) -> Result<bool, ExecutorError> {
        let is_original_reproduced = self.is_reproduced && self.cases.len() == original.cells.len();
        if self.failure_kind.is_limit() || is_original_reproduced {
            return Ok(false);
        }
        Ok(!self.run_candidate(&self.cases.clone(), self.time_limit)?.has_failed)
    }

    /// Starts a search within `case_count` cases. Halving them counts as progress, even if a
    /// smaller input has failed.
    pub fn start_search(&mut self, case_count: usize) {
        self.budget.measure_progress_from(case_count);
    }

    /// Returns the reason to stop early, if the budget has one. Only a limit can stall here.
    pub fn check_budget(&self) -> Option<StopReason> {
        self.check_budget_for_chunks(1)
    }

    /// Returns the reason to stop early, once `chunk_count` chunks have proved necessary.
    ///
    /// A failure on a few scattered cases takes over a dozen runs before its first halving, so a
    /// wrong answer or a runtime error stalls only above [`MAX_CHUNK_COUNT`].
    pub fn check_budget_for_chunks(&self, chunk_count: usize) -> Option<StopReason> {
        let may_stall = self.failure_kind.is_limit() || chunk_count > MAX_CHUNK_COUNT;
        self.budget.find_stop_reason(may_stall, self.executor.get_total_time())
    }

    pub fn get_time_limit(&self) -> Duration {
        self.time_limit
    }

    pub fn is_reproduced(&self) -> bool {
        self.is_reproduced
    }

    pub fn get_failure_kind(&self) -> FailureKind {
        self.failure_kind
    }

    /// Returns the smallest failing input so far, nearest to the origin first.
    pub fn get_cases(&self) -> &[Case] {
        &self.cases
    }

    pub fn into_reduced_run(self) -> Option<FailingRun> {
        self.reduced_run
    }
}

pub fn sort_by_distance(mut cases: Vec<Case>) -> Vec<Case> {
    cases.sort_unstable_by_key(|case| (case.cell.compute_squared_norm(), case.number));
    cases
}

/// Returns the cases near the origin: up to 64, and at most half of `sorted_cases`.
pub fn get_near_cases(sorted_cases: &[Case]) -> &[Case] {
    &sorted_cases[..MAX_NEAR_CASE_COUNT.min(sorted_cases.len() / 2)]
}
