//! The part of a run that is recorded.

use std::ops::RangeInclusive;

use super::RecordError;
use crate::isa::Command;
use crate::model::Model;

/// The part of a run that is recorded. It may reach past the run's end.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum Window {
    /// From the entry of the first command to the end.
    #[default]
    All,
    /// These cycles.
    Cycles(RangeInclusive<i64>),
    /// These launches, from the entry of the first one's commands to the last one's last fragment.
    /// A launch's commands are all since the launch before.
    Primitives(RangeInclusive<u32>),
}

/// A window's limits, in what can be counted at the ports.
pub(super) struct Limits {
    pub cycles: RangeInclusive<i64>,
    pub first_command: usize,
    pub last_primitive: Option<u32>,
}

impl Window {
    pub(super) fn limits(&self, commands: &[Command]) -> Result<Limits, RecordError> {
        let mut limits = Limits {
            cycles: i64::MIN..=i64::MAX,
            first_command: 0,
            last_primitive: None,
        };
        match self {
            Self::All => {}
            Self::Cycles(cycles) => limits.cycles = cycles.clone(),
            Self::Primitives(primitives) => {
                limits.first_command = first_command(commands, *primitives.start())?;
                limits.last_primitive = Some(*primitives.end());
            }
        }
        Ok(limits)
    }
}

/// Commands enter long before the core knows which `tri` will launch, so the model looks ahead.
fn first_command(commands: &[Command], primitive: u32) -> Result<usize, RecordError> {
    let (mut model, mut first) = (Model::new(), 0);
    for (index, &command) in commands.iter().enumerate() {
        if model.advance(command).launched.is_some() {
            if model.launches() > primitive {
                return Ok(first);
            }
            first = index + 1;
        }
    }
    Err(RecordError::NoSuchPrimitive {
        asked: primitive,
        launches: model.launches() as usize,
    })
}
