//! Random, repeatable gaps on the input and back-pressure on the output.

/// Decides, cycle by cycle, when a port pauses.
#[derive(Clone, Debug)]
pub struct Stalls {
    input_percent: u8,
    output_percent: u8,
    random: fastrand::Rng,
}

impl Default for Stalls {
    fn default() -> Self {
        Self::NONE
    }
}

impl Stalls {
    /// Commands are always on offer, and fragments always taken.
    pub const NONE: Self = Self::new(0, 0);

    /// The most that still lets a run finish.
    pub const MAX_PERCENT: u8 = 99;

    /// Each port pauses in `percent` of the cycles, up to [`MAX_PERCENT`](Self::MAX_PERCENT).
    pub const fn new(percent: u8, seed: u64) -> Self {
        Self::each(percent, percent, seed)
    }

    /// The same, with a rate for each port.
    pub const fn each(input_percent: u8, output_percent: u8, seed: u64) -> Self {
        assert!(input_percent <= Self::MAX_PERCENT && output_percent <= Self::MAX_PERCENT);
        Self {
            input_percent,
            output_percent,
            random: fastrand::Rng::with_seed(seed),
        }
    }

    /// Whether neither port ever pauses.
    pub fn are_none(&self) -> bool {
        self.input_percent == 0 && self.output_percent == 0
    }

    /// The share of the cycles in which the slower port pauses.
    pub fn percent(&self) -> u8 {
        self.input_percent.max(self.output_percent)
    }

    /// For the next cycle: whether a new command may be offered, and whether a beat is taken.
    #[inline]
    pub fn draw(&mut self) -> (bool, bool) {
        let mut flows = |percent| percent == 0 || self.random.u8(..100) >= percent;
        (flows(self.input_percent), flows(self.output_percent))
    }
}
