//! Statistics and fragments, as observed at the ports.

use std::collections::VecDeque;

use super::{MAX_LANES, Outputs};
use crate::isa::Fragment;
use crate::model::Sink;
use crate::model::{PrimitiveStats, Stats};

/// Watches the output ports from a reset on.
#[derive(Default)]
pub struct Tally {
    pub stats: Stats,
    /// The present cycle, once an instruction has executed or a list's word has entered.
    pub cycle: Option<u64>,
    /// The primitive of the oldest beat that had not arrived before the present cycle.
    pub offered: Option<u32>,
    /// The primitive of each beat on its way. A lane's own count wraps too soon to tell.
    owners: VecDeque<u32>,
}

impl Tally {
    /// Takes one cycle's outputs. An error says what the core did wrong.
    #[inline]
    pub fn observe(
        &mut self,
        outputs: &Outputs,
        word_taken: bool,
        beat_taken: bool,
        sink: &mut impl Sink,
    ) -> Result<(), &'static str> {
        let activity = outputs.activity;
        let first = (activity.executed || word_taken).then_some(0);
        self.cycle = self.cycle.map(|cycle| cycle + 1).or(first);
        self.offered = self.owners.front().copied();
        self.stats.faults = outputs.faults;
        let cycle = self.cycle.unwrap_or_default();

        let primitives = &mut self.stats.primitives;
        if outputs.busy {
            let primitive = primitives.last_mut().ok_or("was busy before any launch")?;
            primitive.busy += 1;
            primitive.scanlines += u64::from(activity.row);
            if activity.beat {
                self.owners.push_back(primitives.len() as u32 - 1);
            }
        }
        if activity.launched {
            primitives.push(PrimitiveStats {
                launch: cycle,
                ..PrimitiveStats::default()
            });
        }
        if beat_taken {
            self.deliver(outputs, sink)?;
        }
        if word_taken || activity.executed || outputs.busy || beat_taken {
            self.stats.cycles = cycle + 1;
        }
        Ok(())
    }

    fn deliver(&mut self, outputs: &Outputs, sink: &mut impl Sink) -> Result<(), &'static str> {
        let primitive = self.owners.pop_front().ok_or("gave a beat too many")?;
        let (mut beat, mut count) = ([Fragment::default(); MAX_LANES], 0);
        for (launch, fragment) in outputs.fragments() {
            if u32::from(launch) != primitive % 128 {
                return Err("gave a fragment the wrong launch count");
            }
            beat[count] = fragment;
            count += 1;
        }
        if count == 0 || outputs.lanes[count - 1][2] >> 63 == 0 {
            return Err("gave a beat whose lanes do not run from lane 0");
        }
        self.stats.primitives[primitive as usize].pixels += count as u64;
        (&mut self.stats.checksum, sink).accept(primitive, &beat[..count]);
        Ok(())
    }

    /// Whether beats have set out that have not arrived.
    pub fn has_beats_in_flight(&self) -> bool {
        !self.owners.is_empty()
    }
}
