//! Run-time selection of the instruction set.
//!
//! Hot loops are safe Rust that the compiler vectorizes. [`Simd::run_vectorized`] compiles a loop
//! once for each instruction set, and calls the version that the CPU supports.

/// An instruction set, and proof that the CPU supports it: only this module constructs a value.
#[derive(Clone, Copy, Debug)]
pub struct Simd(pub(super) InstructionSet);

#[derive(Clone, Copy, Debug)]
pub(super) enum InstructionSet {
    Portable,
    #[cfg(target_arch = "x86_64")]
    Avx2,
    #[cfg(target_arch = "x86_64")]
    Avx512,
}

/// Defines `$detect`, which tests for the CPU features, and `$run`, which is compiled with them.
/// One list serves both, so they cannot disagree.
#[cfg(target_arch = "x86_64")]
macro_rules! define_instruction_set {
    ($variant:ident, $detect:ident, $run:ident, $($feature:tt),+) => {
        fn $detect() -> Option<InstructionSet> {
            ($(is_x86_feature_detected!($feature))&&+).then_some(InstructionSet::$variant)
        }

        $(#[target_feature(enable = $feature)])+
        fn $run<T>(kernel: impl FnOnce(Simd) -> T) -> T {
            kernel(Simd(InstructionSet::$variant))
        }
    };
}

// Detecting AVX2 alone is insufficient: some virtual machines expose it without BMI1.
#[cfg(target_arch = "x86_64")]
define_instruction_set!(Avx2, detect_avx2, run_avx2, "avx2", "bmi1", "lzcnt", "movbe", "popcnt");
#[cfg(target_arch = "x86_64")]
define_instruction_set!(
    Avx512,
    detect_avx512,
    run_avx512,
    "avx512bw",
    "avx512dq",
    "avx512vl",
    "avx512vbmi",
    "avx512vbmi2",
    "bmi1",
    "lzcnt",
    "popcnt"
);

impl Simd {
    /// Returns every instruction set that the CPU supports, widest first.
    pub fn detect_all() -> impl Iterator<Item = Self> {
        let instruction_sets = [
            #[cfg(target_arch = "x86_64")]
            detect_avx512(),
            #[cfg(target_arch = "x86_64")]
            detect_avx2(),
            Some(InstructionSet::Portable),
        ];
        instruction_sets.into_iter().flatten().map(Self)
    }

    pub fn detect_widest() -> Self {
        Self::detect_all().next().unwrap_or(Self(InstructionSet::Portable))
    }

    /// Runs `kernel` compiled for this instruction set. Only inlined code is compiled for it, so
    /// mark the closure and its callees `#[inline(always)]`.
    pub fn run_vectorized<T>(self, kernel: impl FnOnce(Self) -> T) -> T {
        match self.0 {
            InstructionSet::Portable => kernel(Self(InstructionSet::Portable)),
            #[cfg(target_arch = "x86_64")]
            // SAFETY: `self` comes from `detect_avx2`, which found every feature of `run_avx2`.
            InstructionSet::Avx2 => unsafe { run_avx2(kernel) },
            #[cfg(target_arch = "x86_64")]
            // SAFETY: `self` comes from `detect_avx512`, which found every feature of `run_avx512`.
            InstructionSet::Avx512 => unsafe { run_avx512(kernel) },
        }
    }
}

#[cfg(all(test, target_arch = "x86_64"))]
mod tests {
    use super::{InstructionSet, Simd};

    /// The oracle is the x86-64-v3 level: a CPU with AVX2, FMA and BMI2 has all of its features.
    #[test]
    fn selects_vector_instructions_on_x86_64_v3() {
        let is_v3 = is_x86_feature_detected!("avx2")
            && is_x86_feature_detected!("fma")
            && is_x86_feature_detected!("bmi2");
        let has_avx2 = Simd::detect_all().any(|simd| matches!(simd.0, InstructionSet::Avx2));
        let is_portable = matches!(Simd::detect_widest().0, InstructionSet::Portable);
        assert!(!is_v3 || (has_avx2 && !is_portable));
    }
}
