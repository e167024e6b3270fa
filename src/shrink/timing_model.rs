//! Estimates a solution's run time as a startup time plus a cost for each case.

use std::time::Duration;

/// A timeout allows the cases this multiple of their estimated cost.
const TIMEOUT_FACTOR: u32 = 3;
/// A loaded machine may delay any run by about this much.
const MIN_SCHEDULING_DELAY: Duration = Duration::from_millis(30);
/// It may occasionally delay a run much longer, so one slow observation proves nothing.
const REQUIRED_SLOW_OBSERVATIONS: u32 = 2;

#[derive(Clone, Copy)]
struct TimingSample {
    case_count: usize,
    elapsed: Duration,
}

pub struct TimingModel {
    time_limit: Duration,
    scheduling_delay: Duration,
    /// The estimated time of a run on no cases. It is zero until there are two samples.
    startup_time: Duration,
    /// In ascending order of `case_count`.
    samples: Vec<TimingSample>,
    /// The number of measurements which suggest that the cause is cumulative cost.
    slow_observation_count: u32,
}

impl TimingModel {
    pub fn new(time_limit: Duration) -> Self {
        Self {
            time_limit,
            scheduling_delay: MIN_SCHEDULING_DELAY.max(time_limit / 100),
            startup_time: Duration::ZERO,
            samples: Vec::new(),
            slow_observation_count: 0,
        }
    }

    pub fn add_sample(&mut self, case_count: usize, elapsed: Duration) {
        self.samples.push(TimingSample { case_count, elapsed });
        if let Some((_, time_per_case)) = self.compute_last_increase() {
            let intercept = elapsed.saturating_sub(time_per_case * case_count as u32);
            self.startup_time = self.startup_time.max(intercept);
        }
    }

    pub fn discard_last_sample(&mut self) {
        self.samples.pop();
    }

    pub fn clear_samples(&mut self) {
        self.samples.clear();
    }

    /// Returns the increase in time between the last two samples, in total and per case.
    fn compute_last_increase(&self) -> Option<(Duration, Duration)> {
        let [previous, last] = self.samples.last_chunk()?;
        let increase = last.elapsed.saturating_sub(previous.elapsed);
        Some((increase, increase / (last.case_count - previous.case_count) as u32))
    }

    /// Extrapolates the last two samples to `case_count` cases. Returns `None` if their difference
    /// could be jitter.
    pub fn extrapolate_time(&self, case_count: usize) -> Option<Duration> {
        let last = self.samples.last()?;
        let (increase, time_per_case) = self.compute_last_increase()?;
        // Once the near cases have proved slow, any increase counts as significant.
        let is_significant = increase > self.time_limit / 10 || self.is_cost_cumulative();
        let remaining_count = case_count.saturating_sub(last.case_count) as u32;
        is_significant.then(|| last.elapsed + time_per_case * remaining_count)
    }

    /// Returns the timeout for `case_count` cases. Each sample bounds it, on the assumption that
    /// `k` times the sample's cases cost at most `k` times as much.
    pub fn compute_timeout(&self, case_count: usize) -> Duration {
        let compute_bound = |sample: &TimingSample| {
            let cost = sample.elapsed.saturating_sub(self.startup_time);
            let max_cost = (cost * TIMEOUT_FACTOR).saturating_add(self.get_jitter());
            let multiple = case_count.div_ceil(sample.case_count) as u32;
            max_cost.saturating_mul(multiple).saturating_add(self.startup_time)
        };
        self.samples.iter().map(compute_bound).fold(self.time_limit, Duration::min)
    }

    /// Whether `elapsed` is indistinguishable from the startup time.
    pub fn is_startup_dominated(&self, elapsed: Duration) -> bool {
        elapsed < self.startup_time + self.get_jitter()
    }

    /// Returns whether there are now enough slow observations to conclude cumulative cost.
    pub fn record_slow_observation(&mut self) -> bool {
        self.slow_observation_count += 1;
        self.is_cost_cumulative()
    }

    /// Records that `case_count` cases exceeded their timeout, but then passed in `elapsed` under
    /// the full limit. Returns whether there are now enough slow observations.
    pub fn record_false_timeout(&mut self, case_count: usize, elapsed: Duration) -> bool {
        let is_slow = elapsed + self.scheduling_delay / 2 > self.compute_timeout(case_count);
        if is_slow && self.record_slow_observation() {
            return true;
        }
        // Machine load may have caused the timeout, so later timeouts are longer.
        let observed_delay = elapsed.saturating_sub(self.startup_time);
        self.scheduling_delay = (self.scheduling_delay * TIMEOUT_FACTOR).max(observed_delay);
        false
    }

    fn is_cost_cumulative(&self) -> bool {
        self.slow_observation_count >= REQUIRED_SLOW_OBSERVATIONS
    }

    fn get_jitter(&self) -> Duration {
        self.scheduling_delay + self.startup_time / 4
    }
}
