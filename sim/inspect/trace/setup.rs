//! The columns of a trace that setup's stages add.

use std::fmt::{self, Write};

use super::line::Line;
use crate::isa::{Fixed, Parameter};
use crate::list::position;
use crate::record::{Cycle, RecordError, Tap, Taps, WriteTaps};

/// The signals that they read.
pub struct SetupCells {
    taking: Tap,
    state: Tap,
    packet: Tap,
    bits: Tap,
    field: Tap,
    is_integer: Tap,
    job_valid: Tap,
    task: Tap,
    kind: Tap,
    area: Tap,
    outline: WriteTaps,
    plane: WriteTaps,
}

impl SetupCells {
    pub fn new(taps: &Taps) -> Result<Self, RecordError> {
        let tap = |path| taps.find(&format!("setup.{path}"));
        Ok(Self {
            taking: tap("parser.taking")?,
            state: tap("parser.state")?,
            packet: tap("parser.word_packet")?,
            bits: tap("parser.bits")?,
            field: tap("parser.field")?,
            is_integer: tap("parser.piece_is_integer")?,
            job_valid: tap("sorting.job_valid")?,
            task: tap("sorting.job_task")?,
            kind: tap("sorting.job_course_style_kind")?,
            area: tap("sorting.job_area")?,
            outline: WriteTaps::new(taps, "setup.outline.write")?,
            plane: WriteTaps::new(taps, "setup.finish.write")?,
        })
    }

    pub fn fill(&self, line: &mut Line, cycle: &Cycle) {
        line.cell(|cell| self.word(cell, cycle));
        line.cell(|cell| self.job(cell, cycle));
        line.cell(|cell| write(cell, &self.outline, cycle));
        line.cell(|cell| write(cell, &self.plane, cycle));
    }

    fn word(&self, cell: &mut String, cycle: &Cycle) -> fmt::Result {
        let bits = self.bits.bits(cycle) as u32;
        let value =
            |parameter: Parameter| Fixed::new(bits.cast_signed(), parameter.fraction_bits());
        match (
            self.state.state(cycle),
            self.field.bits(cycle).checked_ilog2(),
        ) {
            _ if !self.taking.is_set(cycle) => Ok(()),
            ("version" | "header" | "nothing", _) => cell.write_str(self.packet.state(cycle)),
            ("count", _) => write!(cell, "count {bits}"),
            ("lowcorner" | "highcorner", _) => {
                write!(cell, "{},{}", bits as i16, (bits >> 16) as i16)
            }
            ("vertex", None) => write!(cell, "index {bits}"),
            ("vertex", Some(0)) => {
                let [x, y] = position(bits).map(|coordinate| Fixed::new(coordinate, 4));
                write!(cell, "{x},{y}")
            }
            ("vertex", Some(1)) => write!(cell, "z={}", value(Parameter::Z)),
            ("vertex", Some(2)) if self.is_integer.is_set(cycle) => {
                write!(cell, "w={}", bits.cast_signed())
            }
            ("vertex", Some(2)) => write!(cell, "w={:?}", f32::from_bits(bits)),
            ("vertex", Some(3)) => write!(cell, "u={}", value(Parameter::U)),
            ("vertex", Some(4)) => write!(cell, "v={}", value(Parameter::V)),
            _ => write!(cell, "0x{bits:08X}"),
        }
    }

    fn job(&self, cell: &mut String, cycle: &Cycle) -> fmt::Result {
        match (self.task.state(cycle), self.kind.state(cycle)) {
            _ if !self.job_valid.is_set(cycle) => Ok(()),
            // The signal is twice the area, in 1/256 pixel.
            ("draw", "triangle") => {
                write!(cell, "triangle {:.2}", self.area.bits(cycle) as f64 / 512.0)
            }
            ("draw", name) | (name, _) => cell.write_str(name),
        }
    }
}

fn write(cell: &mut String, taps: &WriteTaps, cycle: &Cycle) -> fmt::Result {
    let mut values = taps.values(cycle).into_iter().flatten();
    if let Some(first) = values.next() {
        write!(cell, "{} = {first}", first.0)?;
    }
    values.try_for_each(|value| write!(cell, ", {value}"))
}
