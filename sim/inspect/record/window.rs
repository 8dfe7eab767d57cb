//! The part of a run that is recorded.

use std::borrow::Borrow;
use std::ops::RangeInclusive;

use super::RecordError;
use crate::isa::Command;
use crate::model::Model;
use crate::model::PrimitiveStats;
use crate::rtl::Config;
use crate::rtl::raster::PERIOD;
use crate::run::Stalls;

/// About how many commands the core takes ahead of the one that executes.
const COMMANDS_AHEAD: usize = 34;
/// The same with the jobs and the commands that wait in setup.
const LISTED_AHEAD: usize = 900;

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
    pub(super) fn limits(
        &self,
        commands: impl IntoIterator<Item: Borrow<Command>>,
    ) -> Result<Limits, RecordError> {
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

impl Limits {
    /// About how many cycles of a run lie within them.
    pub fn estimate_cycles(
        &self,
        commands: impl Iterator<Item = Option<Command>>,
        config: Config,
        stalls: &Stalls,
    ) -> u64 {
        let [from, to] = [self.cycles.start(), self.cycles.end()].map(|&end| end.max(0) as u64);
        // The window opens when a command enters, while those ahead of it are still to be drawn.
        let (ahead, period) = match config.takes_list() {
            true => (LISTED_AHEAD, PERIOD as u64),
            false => (COMMANDS_AHEAD, 0),
        };
        let first = self.first_command.saturating_sub(ahead);
        let (mut model, mut index) = (Model::new(), 0);
        let (mut cycles, mut last_launch) = (0, 0);
        for command in commands {
            if cycles > to
                || self
                    .last_primitive
                    .is_some_and(|last| model.launches() > last)
            {
                break;
            }
            let launched = command.and_then(|command| model.advance(command).launched);
            let PrimitiveStats { busy, pixels, .. } = launched.unwrap_or_default();
            let transfers = 1 + pixels.div_ceil(config.lanes() as u64);
            if index >= first {
                cycles += transfers * 100 / (100 - u64::from(stalls.percent())) + busy - pixels;
                if launched.is_some() {
                    cycles = cycles.max(last_launch + period);
                    last_launch = cycles;
                }
            }
            index += usize::from(command.is_some());
        }
        cycles.min(to + 1).saturating_sub(from)
    }
}

/// Commands enter long before the core knows which `tri` will launch, so the model looks ahead.
fn first_command(
    commands: impl IntoIterator<Item: Borrow<Command>>,
    primitive: u32,
) -> Result<usize, RecordError> {
    let (mut model, mut first) = (Model::new(), 0);
    for (index, command) in commands.into_iter().enumerate() {
        if model.advance(*command.borrow()).launched.is_some() {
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
