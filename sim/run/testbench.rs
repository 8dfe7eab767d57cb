//! Feeds a program to a device and collects what comes out.

use std::borrow::Borrow;
use std::collections::VecDeque;

use super::ports::takes_list;
use super::tally::Tally;
use super::{Inputs, Outputs, RunError, Stalls};
use crate::isa::Command;
use crate::list::{List, Reader};
use crate::model::Sink;
use crate::model::Stats;
use crate::rtl::hdl::bench::Device;

/// A core that is not idle, and whose ports show nothing for this many cycles, has hung.
const QUIET_CYCLES: u32 = 256;

/// Resets a device for one cycle, and then runs a program on it, a cycle at a time.
///
/// It holds the core to the rules of its ports, so a run that finishes has also checked those.
pub struct Testbench<'a, D> {
    device: D,
    commands: Box<dyn Iterator<Item = Command> + Send + 'a>,
    /// The next command to offer, or the next word of a list.
    upcoming: Option<Command>,
    /// Tells which commands a list's words stand for.
    reader: Option<Box<Reader>>,
    commands_taken: usize,
    /// Those that have been taken and have not executed.
    in_flight: VecDeque<Command>,
    executing: Option<Command>,
    stalls: Stalls,
    inputs: Inputs,
    outputs: Outputs,
    tally: Tally,
    clock: u64,
    quiet: u32,
}

impl<'a, D: Device> Testbench<'a, D> {
    /// Makes no cycle yet. A device that takes a list gets one of these commands.
    pub fn new(
        device: D,
        commands: impl IntoIterator<Item: Borrow<Command>, IntoIter: Send + 'a>,
        stalls: Stalls,
    ) -> Self {
        let commands = commands.into_iter().map(|command| *command.borrow());
        match takes_list(&device) {
            true => Self::of_list(device, List::of_commands(commands).0, stalls),
            false => Self::offering(device, commands, stalls),
        }
    }

    /// The same for the words of a list, whose first enters in cycle 0. A device of the core gets
    /// the commands that they stand for.
    pub fn of_list(
        device: D,
        words: impl IntoIterator<Item: Borrow<u32>, IntoIter: Send + 'a>,
        stalls: Stalls,
    ) -> Self {
        let words = words.into_iter().map(|word| *word.borrow());
        if !takes_list(&device) {
            let commands = List(words.collect()).read(usize::MAX).commands;
            return Self::offering(device, commands.into_iter(), stalls);
        }
        let offers = words.map(|word| Command {
            word,
            ..Command::default()
        });
        Self {
            reader: Some(Box::default()),
            ..Self::offering(device, offers, stalls)
        }
    }

    fn offering(
        device: D,
        mut commands: impl Iterator<Item = Command> + Send + 'a,
        stalls: Stalls,
    ) -> Self {
        Self {
            device,
            reader: None,
            commands_taken: 0,
            upcoming: commands.next(),
            commands: Box::new(commands),
            in_flight: VecDeque::new(),
            executing: None,
            stalls,
            inputs: Inputs::default(),
            outputs: Outputs::default(),
            tally: Tally::default(),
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
            self.drive()?;
            return Ok(true);
        }

        let (before, was_ready) = (self.outputs, self.inputs.fragment_ready);
        let (may_offer, ready) = self.stalls.draw();
        self.inputs.fragment_ready = ready;
        if !self.inputs.command_valid || before.command_ready {
            let next = self.upcoming.filter(|_| may_offer);
            self.inputs.command_valid = next.is_some();
            self.inputs.command = next.unwrap_or(self.inputs.command);
        }
        self.outputs = self.drive()?;

        let broke = |what| RunError::Protocol { cycle, what };
        if before.fragment_valid && !was_ready && self.outputs.lanes != before.lanes {
            return Err(broke("did not hold a stalled beat"));
        }
        let beat_taken = self.outputs.fragment_valid && ready;
        let is_taken = self.inputs.command_valid && self.outputs.command_ready;
        let word_taken = is_taken && self.reader.is_some();
        (self
            .tally
            .observe(&self.outputs, word_taken, beat_taken, sink))
        .map_err(broke)?;
        let has_executed = self.outputs.activity.executed;
        self.executing = self.in_flight.pop_front_if(|_| has_executed);
        self.check_progress(word_taken).map_err(broke)?;

        let finished = self.upcoming.is_none() && self.outputs.idle;
        if is_taken {
            let mut expect = |command| {
                self.in_flight.push_back(command);
                self.commands_taken += 1;
            };
            match &mut self.reader {
                Some(reader) => _ = reader.read(self.inputs.command.word, expect),
                None => expect(self.inputs.command),
            }
            self.upcoming = self.commands.next();
        }
        Ok(!finished)
    }

    #[inline]
    fn drive(&mut self) -> Result<Outputs, RunError> {
        let outputs = self.inputs.drive(&mut self.device);
        outputs.map_err(|error| RunError::of(error, self.cycle().map(|cycle| cycle + 1)))
    }

    fn check_progress(&mut self, word_taken: bool) -> Result<(), &'static str> {
        let Outputs { activity, .. } = self.outputs;
        if activity.executed && self.executing.is_none() {
            return Err("executed an instruction that it had not taken");
        }
        let in_flight = !self.in_flight.is_empty() || self.tally.has_beats_in_flight();
        if self.outputs.idle && (in_flight || self.outputs.busy || self.outputs.synced) {
            return Err("was idle with work in flight");
        }
        let waits_for_us =
            self.outputs.fragment_valid || (self.outputs.idle && self.outputs.command_ready);
        let alive =
            waits_for_us || word_taken || activity.executed || activity.row || activity.beat;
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

    /// Appends the present cycle's value of each of the core's signals.
    pub fn sample(&mut self, values: &mut Vec<u64>) -> Result<(), RunError> {
        let sampled = self.device.sample(values);
        sampled.map_err(|error| RunError::of(error, self.cycle()))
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

    /// The present cycle's number, once cycle 0 has come: the first instruction's, or a list's first word's.
    pub fn cycle(&self) -> Option<u64> {
        self.tally.cycle
    }

    /// The instruction that executes in the present cycle.
    pub fn executing(&self) -> Option<Command> {
        self.executing
    }

    /// The first instruction that is still to execute after the present cycle.
    pub fn next_instruction(&self) -> Option<Command> {
        let upcoming = self.upcoming.filter(|_| self.reader.is_none());
        self.in_flight.front().copied().or(upcoming)
    }

    /// Whether an instruction is still to execute, or a word to enter, after the present cycle.
    pub fn has_more(&self) -> bool {
        !self.in_flight.is_empty() || self.upcoming.is_some()
    }

    /// How many commands have entered so far, or how many the words that have entered stand for.
    pub fn commands_taken(&self) -> usize {
        self.commands_taken
    }

    /// The launch that the beat on offer belongs to.
    pub fn offered_primitive(&self) -> Option<u32> {
        self.tally.offered.filter(|_| self.outputs.fragment_valid)
    }

    /// The statistics so far.
    pub fn stats(&self) -> &Stats {
        &self.tally.stats
    }
}
