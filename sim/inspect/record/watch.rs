//! Follows a testbench at its ports, and samples the core inside the window.

use std::borrow::Borrow;

use super::window::Limits;
use super::{Cycle, Phase, RecordError, Recorder, Tap, Taps, Window};
use crate::isa::{Command, Faults, Opcode};
use crate::model::Stats;
use crate::rtl::Config;
use crate::rtl::engine::Wait;
use crate::rtl::hdl::bench::Device;
use crate::run::{Stalls, Testbench};
use crate::setup::Commands;

/// Gives a recorder the cycles of a window. Outside it, a cycle costs a few counts.
pub struct Watch {
    limits: Limits,
    takes_list: bool,
    stalled: Tap,
    waited: Tap,
    commands_taken: usize,
    commands_executed: usize,
    beats_made: u64,
    beats_taken: u64,
    /// The beats up to the window's last, once its last primitive is drawn.
    beats_due: Option<u64>,
    syncs_in_flight: u32,
    faults: Faults,
    cycle: Cycle,
    /// The cycles before cycle 0, which have no number until it comes: the pipeline's depth of them.
    early: Vec<Cycle>,
    has_recorded: bool,
    is_past: bool,
    is_awaited: bool,
}

impl Watch {
    /// Watches a run of `commands` from its reset on.
    pub fn new(
        commands: impl IntoIterator<Item: Borrow<Command>>,
        config: Config,
        window: &Window,
    ) -> Result<Self, RecordError> {
        let taps = Taps::of(config);
        Ok(Self {
            limits: window.limits(commands)?,
            takes_list: config.takes_list(),
            stalled: taps.find("sequencer.stalled")?,
            waited: taps.find("sequencer.waited")?,
            commands_taken: 0,
            commands_executed: 0,
            beats_made: 0,
            beats_taken: 0,
            beats_due: None,
            syncs_in_flight: 0,
            faults: Faults::default(),
            cycle: Cycle::default(),
            early: vec![],
            has_recorded: false,
            is_past: false,
            is_awaited: false,
        })
    }

    /// About how many cycles it will record of a run of its `commands`, among which each `None`
    /// is a word of a list.
    pub fn estimate_cycles(
        &self,
        commands: impl Iterator<Item: Into<Option<Command>>>,
        config: Config,
        stalls: &Stalls,
    ) -> u64 {
        self.limits
            .estimate_cycles(commands.map(Into::into), config, stalls)
    }

    /// Call this after every step of the testbench.
    pub fn observe(
        &mut self,
        bench: &mut Testbench<impl Device>,
        recorder: &mut impl Recorder,
    ) -> Result<(), RecordError> {
        let (inputs, outputs) = (bench.inputs(), bench.outputs());
        let activity = outputs.activity;
        let executed = bench.executing();
        let primitive = (bench.stats().primitives.len() as u32).checked_sub(1);
        let (is_taken, synced) = (
            outputs.fragment_valid && inputs.fragment_ready,
            outputs.synced,
        );
        let faults = outputs.faults;

        self.commands_taken = bench.commands_taken();
        self.commands_executed += usize::from(activity.executed);
        (self.cycle.beats_made, self.cycle.beats_taken) = (self.beats_made, self.beats_taken);
        self.beats_made += u64::from(activity.beat);
        let is_sync = executed.and_then(Command::opcode) == Some(Opcode::Sync);
        self.syncs_in_flight += u32::from(is_sync);
        self.cycle.sent = self.cycle.sent << 1 | u64::from(activity.beat || is_sync);
        if let (None, last @ Some(_)) = (self.beats_due, self.limits.last_primitive)
            && (primitive > last || primitive == last && !activity.launched && !outputs.busy)
        {
            self.beats_due = Some(self.beats_made);
        }
        self.cycle.is_engines_turn = self.commands_executed > self.limits.first_command
            && (self.beats_due).is_none_or(|due| self.cycle.beats_made < due);

        let number = bench.cycle().map(u64::cast_signed);
        if number == Some(0) {
            self.record_early(recorder)?;
        }
        self.is_past = self.beats_due.is_some_and(|due| self.beats_taken >= due)
            || number.is_some_and(|number| number > *self.limits.cycles.end());
        // At most one command enters in a cycle, or one primitive's. Those count from its last
        // word, so a list's window opens behind the commands before them.
        let opens_within = |cycles: usize| {
            let coming = match self.takes_list {
                true => 1 + cycles * Commands::MOST,
                false => cycles,
            };
            self.commands_taken + coming > self.limits.first_command
                && number.is_none_or(|now| now + cycles as i64 >= *self.limits.cycles.start())
        };
        let is_open = opens_within(0) && (number.is_some() || !self.takes_list);
        if !self.is_past && opens_within(recorder.lead()) {
            self.sample(bench, executed, primitive)?;
            match number {
                _ if !is_open => recorder.preview(&self.cycle),
                None => self.early.push(self.cycle.clone()),
                Some(number) => {
                    self.cycle.number = number;
                    self.has_recorded = true;
                    recorder.record(&self.cycle)?;
                }
            }
        } else if self.is_past && recorder.is_waiting() {
            self.sample(bench, executed, primitive)?;
            recorder.review(&self.cycle)?;
        }
        self.is_awaited = recorder.is_waiting();

        self.beats_taken += u64::from(is_taken);
        self.syncs_in_flight = self.syncs_in_flight.saturating_sub(synced.into());
        self.faults = faults;
        Ok(())
    }

    /// Whether the window has been recorded to its end, so that the run need not go on for it.
    pub fn is_done(&self) -> bool {
        self.has_recorded && self.is_past && !self.is_awaited
    }

    /// Fails if the window has missed the run.
    pub fn finish(self, stats: &Stats) -> Result<(), RecordError> {
        if self.has_recorded || self.commands_taken == 0 {
            return Ok(());
        }
        Err(RecordError::NoSuchCycle {
            cycles: stats.cycles,
        })
    }

    fn record_early(&mut self, recorder: &mut impl Recorder) -> Result<(), RecordError> {
        let early = std::mem::take(&mut self.early);
        for (number, cycle) in (-(early.len() as i64)..).zip(early) {
            if self.limits.cycles.contains(&number) {
                self.has_recorded = true;
                recorder.record(&Cycle { number, ..cycle })?;
            } else if number < *self.limits.cycles.start() {
                recorder.preview(&cycle);
            }
        }
        Ok(())
    }

    fn sample(
        &mut self,
        bench: &mut Testbench<impl Device>,
        executed: Option<Command>,
        primitive: Option<u32>,
    ) -> Result<(), RecordError> {
        let cycle = &mut self.cycle;
        cycle.values.clear();
        bench.sample(&mut cycle.values)?;
        (cycle.inputs, cycle.outputs) = (*bench.inputs(), *bench.outputs());
        let next = bench.next_instruction();
        let is_waiting = self.waited.bits(cycle) != Wait::Never as u64;
        cycle.instruction = executed.or(next.filter(|_| is_waiting));
        cycle.primitive = primitive;
        cycle.offered_primitive = bench.offered_primitive();
        cycle.raised = Faults(cycle.outputs.faults.0 & !self.faults.0);
        cycle.is_syncing = self.syncs_in_flight > 0;

        let (activity, busy) = (cycle.outputs.activity, cycle.outputs.busy);
        // With the engine idle, a `sync` waits only for room, and a `tri` only for the edge walk.
        let waits_for_room = !busy && self.waited.bits(cycle) == Wait::Sync as u64;
        cycle.phase = match () {
            _ if bench.cycle().is_none() => Phase::Outside,
            _ if activity.beat => Phase::Pixel,
            _ if activity.row => Phase::Row,
            _ if self.stalled.is_set(cycle) || waits_for_room => Phase::Stall,
            _ if busy || is_waiting => Phase::SetUp,
            _ if activity.executed => Phase::Loading,
            _ if bench.has_more() || cycle.inputs.command_valid => Phase::Starved,
            _ if self.beats_taken < self.beats_made => Phase::Draining,
            _ => Phase::Outside,
        };
        Ok(())
    }
}
