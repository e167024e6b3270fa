//! Seeded pseudorandom numbers that are identical on every platform.

/// The SplitMix64 generator. Consecutive seeds produce uncorrelated sequences.
pub struct Rng {
    state: u64,
}

impl Rng {
    pub fn new(seed: u64) -> Self {
        Self { state: seed }
    }

    /// Returns a uniform integer in `0..bound`.
    pub fn sample_below(&mut self, bound: usize) -> usize {
        // The state is a counter with a large odd increment. The output is a hash of it.
        self.state = self.state.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let bits = (self.state ^ self.state >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let bits = (bits ^ bits >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
        ((bits ^ bits >> 31) % bound as u64) as usize
    }

    /// Returns a uniform integer in `-max_magnitude..=max_magnitude`.
    pub fn sample_signed(&mut self, max_magnitude: i64) -> i64 {
        self.sample_below(2 * max_magnitude as usize + 1) as i64 - max_magnitude
    }

    /// Returns an integer in `-max_magnitude..=max_magnitude` whose bit length is roughly uniform.
    pub fn sample_log_uniform(&mut self, max_magnitude: i64) -> i64 {
        let shift = self.sample_below(max_magnitude.max(4).ilog2() as usize - 1);
        self.sample_signed(max_magnitude >> shift)
    }
}
