//! Several devices as one, which fails where their ports differ.

use std::fmt;

use super::{Device, Inputs, MAX_LANES, Outputs, RunError};
use crate::isa::{LANE_FIELDS, LaneField};

/// The first thing on which backends disagree.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub struct Difference {
    /// As in statistics and traces: `None` until the first instruction executes, in cycle 0.
    pub cycle: Option<u64>,
    /// A port, a field of a lane or of a fragment, or a statistic.
    pub field: String,
    /// Each backend, and what it gave.
    pub values: Vec<(String, i64)>,
}

impl fmt::Display for Difference {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.cycle {
            Some(cycle) => write!(f, "in cycle {cycle}")?,
            None => write!(f, "before the first instruction")?,
        }
        write!(f, " the backends differ on {}", self.field)?;
        let mut values = self.values.iter();
        values.try_for_each(|(backend, value)| write!(f, "\n  {backend:<10} {value}"))
    }
}

/// Gives every device the same inputs, and compares their outputs on every cycle after a reset.
pub struct Lockstep<'a> {
    devices: Vec<(String, Box<dyn Device + 'a>)>,
    outputs: Vec<Outputs>,
    has_been_reset: bool,
    cycle: Option<u64>,
}

impl<'a> Lockstep<'a> {
    /// Starts with the device that gives the outputs and the samples.
    pub fn new(name: impl ToString, device: impl Device + 'a) -> Self {
        let empty = Self {
            devices: vec![],
            outputs: vec![],
            has_been_reset: false,
            cycle: None,
        };
        empty.with(name, device)
    }

    /// Adds a device, which must be at power-up like the others.
    pub fn with(mut self, name: impl ToString, device: impl Device + 'a) -> Self {
        self.devices.push((name.to_string(), Box::new(device)));
        self.outputs.push(Outputs::default());
        self
    }

    /// The devices' names.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.devices.iter().map(|(name, _)| name.as_str())
    }

    #[cold]
    fn difference(&self) -> Difference {
        let all: Vec<_> = self.outputs.iter().map(fields).collect();
        let differs = |&index: &usize| all.iter().any(|one| one[index] != all[0][index]);
        let index = (0..all[0].len()).find(differs);
        let index = index.expect("the fields cover the outputs");
        let values = self.names().zip(&all);
        Difference {
            cycle: self.cycle,
            field: all[0][index].0.clone(),
            values: (values.map(|(name, one)| (name.into(), one[index].1))).collect(),
        }
    }
}

impl Device for Lockstep<'_> {
    fn cycle(&mut self, inputs: &Inputs) -> Result<Outputs, RunError> {
        for ((_, device), outputs) in self.devices.iter_mut().zip(&mut self.outputs) {
            *outputs = device.cycle(inputs)?;
        }
        let first = self.outputs[0];
        let begins = first.activity.executed.then_some(0);
        self.cycle = self.cycle.map(|cycle| cycle + 1).or(begins);
        if self.has_been_reset && self.outputs[1..].iter().any(|other| *other != first) {
            return Err(self.difference().into());
        }
        if inputs.reset {
            (self.has_been_reset, self.cycle) = (true, None);
        }
        Ok(first)
    }

    fn sample(&mut self, values: &mut Vec<u64>) -> Result<(), RunError> {
        self.devices[0].1.sample(values)
    }
}

/// Every output by name, the controls first.
fn fields(outputs: &Outputs) -> Vec<(String, i64)> {
    let controls = [
        ("s_axis_cmd_tready", outputs.command_ready.into()),
        ("m_axis_frag_tvalid", outputs.fragment_valid.into()),
        ("busy", outputs.busy.into()),
        ("idle", outputs.idle.into()),
        ("synced", outputs.synced.into()),
        ("fault", outputs.faults.0.into()),
        ("activity_executed", outputs.activity.executed.into()),
        ("activity_launched", outputs.activity.launched.into()),
        ("activity_row", outputs.activity.row.into()),
        ("activity_beat", outputs.activity.beat.into()),
    ];
    let lanes = (0..MAX_LANES).flat_map(|lane| {
        LANE_FIELDS.map(|field| {
            let name = format!("lane {lane} {}", field.name);
            (name, lane_value(&outputs.lanes[lane], field))
        })
    });
    let controls = controls.into_iter().map(|(name, bits)| (name.into(), bits));
    controls.chain(lanes).collect()
}

/// A field as `--fragments` shows it.
pub(super) fn lane_value(lane: &[u64; 3], field: LaneField) -> i64 {
    let spare = 64 - field.width;
    let at_top = lane[field.offset / 64] >> (field.offset % 64) << spare;
    match field.name {
        "x" | "y" | "u" | "v" => at_top as i64 >> spare,
        _ => (at_top >> spare) as i64,
    }
}
