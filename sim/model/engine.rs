//! The engine as a whole: which command waits, what it raises, and how long a launch takes.

use crate::registers::{Registers, destinations};
use crate::saved::{self, LoadError};
use crate::shade::{self, Batch};
use crate::sink::Sink;
use crate::walk::Rows;
use verite_isa::{
    Command, DrawCtl, FILL_HAZARD_INSTRUCTIONS, Faults, Opcode, Register, SETUP_CYCLES,
};

/// The engine and the RISC's registers, with commands always on offer and fragments always taken.
#[derive(Clone, Debug, Default)]
pub struct Model {
    registers: Registers,
    progress: Progress,
    batch: Batch,
}

/// Everything that counts from the last reset. Cycles saturate, since a load can give any.
#[derive(Clone, Copy, Debug, Default)]
struct Progress {
    /// The cycle after the last instruction's.
    next_cycle: u64,
    /// The cycle after the last busy one.
    engine_free: u64,
    /// The cycle after the last pixel's, or zero before the first.
    after_pixels: u64,
    /// How many more instructions must pass before a `fill` is safe.
    hazard: u32,
    launches: u32,
    faults: Faults,
}

/// What one command did.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Step {
    /// The cycle in which it executed.
    pub cycle: u64,
    /// The faults that it raised, whether or not they were already set.
    pub faults: Faults,
    /// The timing of the primitive, if it launched one.
    pub launched: Option<PrimitiveStats>,
}

/// The timing of one launch.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct PrimitiveStats {
    /// The cycle in which its `tri` executed.
    pub launch: u64,
    /// The cycles for which it kept the engine busy.
    pub busy: u64,
    /// Its rows, empty ones too.
    pub scanlines: u64,
    /// Its fragments.
    pub pixels: u64,
}

const SIGNATURE: [u8; 4] = *b"VRTM";

impl Model {
    /// The length of what [`save`](Self::save) gives.
    pub const SAVED_BYTES: usize = saved::FRAME_BYTES + Registers::SAVED_BYTES + 3 * 8 + 3 * 4;

    /// The state at power-up.
    pub fn new() -> Self {
        Self::default()
    }

    /// Clears DrawCtl, the engine's copies, the faults and the counts of cycles and launches.
    /// The RISC's other registers survive.
    pub fn reset(&mut self) {
        self.registers.reset();
        self.progress = Progress::default();
    }

    /// The whole state, in a form that every machine and every later release can load.
    pub fn save(&self) -> [u8; Self::SAVED_BYTES] {
        let progress = &self.progress;
        saved::write(SIGNATURE, |out| {
            self.registers.save(out);
            out.long(progress.next_cycle);
            out.long(progress.engine_free);
            out.long(progress.after_pixels);
            out.word(progress.hazard);
            out.word(progress.launches);
            out.word(progress.faults.0.into());
        })
    }

    /// Takes on a state that was saved. After an error nothing has changed.
    pub fn load(&mut self, bytes: &[u8]) -> Result<(), LoadError> {
        let all_faults = (1 << Faults::CORE_BITS) - 1;
        let mut saved = saved::open(SIGNATURE, Self::SAVED_BYTES, bytes)?;
        let registers = Registers::saved(&mut saved)?;
        self.progress = Progress {
            next_cycle: saved.long()?,
            engine_free: saved.long()?,
            after_pixels: saved.long()?,
            hazard: saved.word_up_to(FILL_HAZARD_INSTRUCTIONS)?,
            launches: saved.word()?,
            faults: Faults(saved.word_up_to(all_faults)? as u8),
        };
        self.registers = registers;
        Ok(())
    }

    /// The RISC's registers and the engine's copies.
    pub fn registers(&self) -> &Registers {
        &self.registers
    }

    /// The `fault` port.
    pub fn faults(&self) -> Faults {
        self.progress.faults
    }

    /// How many primitives have been launched.
    pub fn launches(&self) -> u32 {
        self.progress.launches
    }

    /// The length of the run, if it ended here: until the last instruction has executed, the engine
    /// has finished, and the last fragment has left, `latency` cycles after its pixel's busy cycle.
    pub fn cycles(&self, latency: u64) -> u64 {
        let progress = &self.progress;
        let executed = progress.next_cycle.max(progress.engine_free);
        match progress.after_pixels {
            0 => executed,
            cycle => executed.max(cycle.saturating_add(latency)),
        }
    }

    /// Executes a command, and gives the fragments of what it launches to `sink`.
    #[inline]
    pub fn execute(&mut self, command: Command, sink: &mut impl Sink) -> Step {
        let mut step = self.issue(command);
        if let Some(stats) = &mut step.launched {
            let number = self.progress.launches;
            let launch = self.registers.launch();
            let rows = shade::draw(&mut self.batch, &launch, number, sink);
            self.progress.occupy(stats, rows);
        }
        step
    }

    /// Executes a command without making fragments, in time that grows with the rows alone.
    /// If it launched, [`Registers::launch`] then gives the primitive.
    #[inline]
    pub fn advance(&mut self, command: Command) -> Step {
        let mut step = self.issue(command);
        if let Some(stats) = &mut step.launched {
            self.progress.occupy(stats, self.registers.launch().rows());
        }
        step
    }

    /// Everything but the walk, which the caller adds to [`Step::launched`].
    #[inline]
    fn issue(&mut self, command: Command) -> Step {
        let opcode = command.opcode();
        let mut cycle = self.progress.next_cycle;
        if cycle < self.progress.engine_free && self.needs_engine(command) {
            cycle = self.progress.engine_free;
        }
        self.registers.execute(command);

        let progress = &mut self.progress;
        let in_hazard = progress.hazard > 0;
        progress.hazard = progress.hazard.saturating_sub(1);
        let mut step = Step {
            cycle,
            faults: Faults::default(),
            launched: None,
        };
        match opcode {
            None => step.faults = Faults::UNKNOWN,
            Some(Opcode::Fill) if in_hazard => step.faults = Faults::HAZARD,
            Some(Opcode::Tri) => {
                progress.hazard = FILL_HAZARD_INSTRUCTIONS;
                if self.registers.drawctl().has(DrawCtl::SHADOW) {
                    step.launched = Some(PrimitiveStats {
                        launch: cycle,
                        ..PrimitiveStats::default()
                    });
                    if self.registers.launch().dx().primitive().is_none() {
                        step.faults = Faults::UNKNOWN;
                    }
                } else {
                    step.faults = Faults::UNSHADOWED;
                }
            }
            Some(_) => {}
        }
        progress.next_cycle = cycle.saturating_add(1);
        progress.faults = progress.faults | step.faults;
        step
    }

    /// Whether the command, if it came next, would wait while the engine is busy.
    #[inline]
    pub fn needs_engine(&self, command: Command) -> bool {
        let drawctl = self.registers.drawctl();
        let is_shared = |register: Register| {
            let is_used = !register.is_slope_extension() || drawctl.has(DrawCtl::EXACT);
            register == Register::DRAWCTL || self.registers.reaches_engine(register) && is_used
        };
        matches!(
            command.opcode(),
            Some(Opcode::Tri | Opcode::Sync | Opcode::Fill)
        ) || destinations(command).any(is_shared)
    }
}

impl Progress {
    /// Accounts for a launch, once any rows that are left have been walked.
    #[inline]
    fn occupy(&mut self, stats: &mut PrimitiveStats, mut walked: Rows) {
        while walked.next().is_some() {}
        stats.scanlines = walked.scanlines.into();
        stats.pixels = walked.pixels;
        stats.busy = SETUP_CYCLES + stats.scanlines + stats.pixels;
        self.launches = self.launches.wrapping_add(1);
        self.engine_free = stats.launch.saturating_add(stats.busy + 1);
        if let Some(last_pixel) = walked.last_pixel_cycle {
            self.after_pixels = stats.launch.saturating_add(last_pixel + 1);
        }
    }
}
