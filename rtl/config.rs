//! The settings of the designs.

use std::fmt;

use verite_hdl::{Multiplier, RamStyle, Target};

/// When instructions and rows take their cycles. Both give the same fragments.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Timing {
    /// The chip's: 4 + scanlines + pixels cycles a primitive, and its waits.
    #[default]
    V2200,
    /// The next primitive loads while this one draws, and rows cost nothing extra.
    Fast,
}

impl Timing {
    /// The name on the command line.
    pub const fn name(self) -> &'static str {
        match self {
            Self::V2200 => "v2200",
            Self::Fast => "fast",
        }
    }
}

/// How much is built around the Triangle Engine.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Design {
    /// The engine alone: commands in, fragments out.
    #[default]
    Core,
    /// Setup in front of it: a display list in, fragments out.
    Raster,
}

impl Design {
    /// Every design.
    pub const ALL: [Self; 2] = [Self::Core, Self::Raster];

    /// The name on the command line, and of the top module after its prefix.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Core => "core",
            Self::Raster => "raster",
        }
    }

    /// The timing that it has unless another is chosen.
    pub const fn default_timing(self) -> Timing {
        match self {
            Self::Core => Timing::V2200,
            Self::Raster => Timing::Fast,
        }
    }
}

/// A timing and a number of lanes that go together. The default is the chip's.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Config {
    design: Design,
    timing: Timing,
    lanes: usize,
    extra_registers: usize,
    ram_style: RamStyle,
    target: Target,
    is_tapped: bool,
}

/// Why a timing and a number of lanes do not go together.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ConfigError {
    /// The design has no such width.
    #[error("the number of lanes is 1, 2 or 4, not {0}")]
    Lanes(usize),
    /// The chip makes one pixel a cycle.
    #[error("{0} lanes need fast timing")]
    NeedsFast(usize),
}

impl Config {
    /// The chip's timing, with one lane.
    pub const V2200: Self = Self::of(Timing::V2200, 1);

    /// Every configuration.
    pub const ALL: [Self; 4] = [
        Self::V2200,
        Self::of(Timing::Fast, 1),
        Self::of(Timing::Fast, 2),
        Self::of(Timing::Fast, 4),
    ];

    /// The most that [`deepened`](Self::deepened) adds.
    pub const MOST_EXTRA_REGISTERS: usize = 4;

    /// What queues and rings must have room for.
    pub(crate) const DEEPEST: Self = Self::V2200.deepened(Self::MOST_EXTRA_REGISTERS);

    const fn of(timing: Timing, lanes: usize) -> Self {
        Self {
            design: Design::Core,
            timing,
            lanes,
            extra_registers: 0,
            ram_style: RamStyle::Block,
            target: Target::Portable,
            is_tapped: false,
        }
    }

    /// Checks that the two go together.
    pub fn new(timing: Timing, lanes: usize) -> Result<Self, ConfigError> {
        match (timing, lanes) {
            (_, 1) | (Timing::Fast, 2 | 4) => Ok(Self::of(timing, lanes)),
            (Timing::V2200, 2 | 4) => Err(ConfigError::NeedsFast(lanes)),
            _ => Err(ConfigError::Lanes(lanes)),
        }
    }

    /// The same with more registers in each multiplier than [`Multiplier::LATENCY`]. Fragments
    /// leave later, and the chip's cycle counts stay.
    ///
    /// # Panics
    /// Above [`MOST_EXTRA_REGISTERS`](Self::MOST_EXTRA_REGISTERS).
    pub const fn deepened(self, extra_registers: usize) -> Self {
        assert!(extra_registers <= Self::MOST_EXTRA_REGISTERS);
        Self {
            extra_registers,
            ..self
        }
    }

    /// The same with its queues and its register file in this kind of RAM.
    pub const fn with_ram_style(self, ram_style: RamStyle) -> Self {
        Self { ram_style, ..self }
    }

    /// The same engine in this design.
    pub const fn with_design(self, design: Design) -> Self {
        Self { design, ..self }
    }

    /// What is built around the engine.
    pub const fn design(self) -> Design {
        self.design
    }

    /// Whether the design takes a display list, and not commands.
    pub const fn takes_list(self) -> bool {
        matches!(self.design, Design::Raster)
    }

    /// The same, exported for this target.
    pub const fn with_target(self, target: Target) -> Self {
        Self { target, ..self }
    }

    /// What its Verilog is for.
    pub const fn target(self) -> Target {
        self.target
    }

    /// The same with the outputs that the bus window needs.
    pub(crate) const fn tapped(self) -> Self {
        Self {
            is_tapped: true,
            ..self
        }
    }

    pub(crate) const fn is_tapped(self) -> bool {
        self.is_tapped
    }

    pub(crate) const fn ram_style(self) -> RamStyle {
        self.ram_style
    }

    pub(crate) const fn multiplier_latency(self) -> usize {
        Multiplier::LATENCY + self.extra_registers
    }

    /// The timing.
    pub const fn timing(self) -> Timing {
        self.timing
    }

    /// The most fragments in one beat.
    pub const fn lanes(self) -> usize {
        self.lanes
    }

    /// Whether the timing is [`Timing::Fast`].
    pub const fn is_fast(self) -> bool {
        matches!(self.timing, Timing::Fast)
    }
}

impl Default for Config {
    fn default() -> Self {
        Self::V2200
    }
}

/// `v2200`, `fast1`, `fast2` or `fast4`, then `+N` if it is deepened, and `-ecp5` for that target.
/// A design other than the core comes first, as in `raster-fast1`.
impl fmt::Display for Config {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut name = self.timing.name().to_string();
        if self.design != Design::Core {
            name = format!("{}-{name}", self.design.name());
        }
        if self.is_fast() {
            name += &self.lanes.to_string();
        }
        if self.extra_registers > 0 {
            name += &format!("+{}", self.extra_registers);
        }
        if self.target != Target::Portable {
            name += &format!("-{}", self.target.name());
        }
        f.pad(&name)
    }
}
