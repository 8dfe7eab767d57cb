//! Feeds a program to a device and collects what comes out.

use super::tally::Tally;
use super::{Device, Inputs, Outputs, RunError, Stalls};
use crate::isa::Command;
use crate::sink::Sink;
use crate::stats::Stats;

/// A core that is not idle, and whose ports show nothing for this many cycles, has hung.
const QUIET_CYCLES: u32 = 256;

/// Resets a device for one cycle, and then runs a program on it, a cycle at a time.
///
/// It holds the core to the rules of its ports, so a run that finishes has also checked those.
pub struct Testbench<'a, D> {
    device: D,
    commands: &'a [Command],
    stalls: Stalls,
    inputs: Inputs,
    outputs: Outputs,
    tally: Tally,
    taken: usize,
    clock: u64,
    quiet: u32,
}

impl<'a, D: Device> Testbench<'a, D> {
    /// Makes no cycle yet.
    pub fn new(device: D, commands: &'a [Command], stalls: Stalls) -> Self {
        Self {
            device,
            commands,
            stalls,
            inputs: Inputs::default(),
            outputs: Outputs::default(),
            tally: Tally::default(),
            taken: 0,
            clock: 0,
            quiet: 0,
        }
    }

    /// Makes one cycle, of which the first is the reset. Gives `false` if the run ended with it.
    pub fn step(&mut self, sink: &mut impl Sink) -> Result<bool, RunError> {
        let cycle = self.clock;
        self.clock += 1;
        self.inputs.reset = cycle == 0;
        if self.inputs.reset {
            self.device.cycle(&self.inputs)?;
            return Ok(true);
        }

        let (before, was_ready) = (self.outputs, self.inputs.fragment_ready);
        let (may_offer, ready) = self.stalls.draw();
        self.inputs.fragment_ready = ready;
        if !self.inputs.command_valid || before.command_ready {
            let next = self.commands.get(self.taken).filter(|_| may_offer);
            self.inputs.command_valid = next.is_some();
            self.inputs.command = next.copied().unwrap_or(self.inputs.command);
        }
        self.outputs = self.device.cycle(&self.inputs)?;

        let broke = |what| RunError::Protocol { cycle, what };
        if before.fragment_valid && !was_ready && self.outputs.lanes != before.lanes {
            return Err(broke("did not hold a stalled beat"));
        }
        let beat_taken = self.outputs.fragment_valid && ready;
        (self.tally.observe(&self.outputs, beat_taken, sink)).map_err(broke)?;
        self.check_progress().map_err(broke)?;

        let finished = self.taken == self.commands.len() && self.outputs.idle;
        self.taken += usize::from(self.inputs.command_valid && self.outputs.command_ready);
        Ok(!finished)
    }

    fn check_progress(&mut self) -> Result<(), &'static str> {
        let Outputs { activity, .. } = self.outputs;
        if self.tally.executed > self.taken {
            return Err("executed an instruction that it had not taken");
        }
        let in_flight = self.tally.executed != self.taken || self.tally.has_beats_in_flight();
        if self.outputs.idle && (in_flight || self.outputs.busy || self.outputs.synced) {
            return Err("was idle with work in flight");
        }
        let waits_for_us =
            self.outputs.fragment_valid || (self.outputs.idle && self.outputs.command_ready);
        let alive = waits_for_us || activity.executed || activity.row || activity.beat;
        self.quiet = if alive { 0 } else { self.quiet + 1 };
        if self.quiet > QUIET_CYCLES {
            return Err("hung");
        }
        Ok(())
    }

    /// Makes all the cycles that are left.
    pub fn finish(mut self, sink: &mut impl Sink) -> Result<Stats, RunError> {
        while self.step(sink)? {}
        Ok(self.into_stats())
    }

    /// Ends the run where it is.
    pub fn into_stats(self) -> Stats {
        self.tally.stats
    }

    /// The device, as it is in the present cycle.
    pub fn device(&mut self) -> &mut D {
        &mut self.device
    }

    /// The input ports in the present cycle.
    pub fn inputs(&self) -> &Inputs {
        &self.inputs
    }

    /// The output ports in the present cycle.
    pub fn outputs(&self) -> &Outputs {
        &self.outputs
    }

    /// The present cycle's number, if the first instruction has executed: that was cycle 0.
    pub fn cycle(&self) -> Option<u64> {
        self.tally.cycle
    }

    /// How many instructions have executed, that of the present cycle included.
    pub fn executed(&self) -> usize {
        self.tally.executed
    }

    /// The statistics so far.
    pub fn stats(&self) -> &Stats {
        &self.tally.stats
    }
}
