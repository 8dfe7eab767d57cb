//! What each column of a trace says, from the core's signals.

use std::fmt::{self, Write};

use super::line::{INSTRUCTION_WIDTH, Line};
use super::setup::SetupCells;
use crate::isa::{Command, Faults, Fragment, Opcode, Parameter, Register};
use crate::isa::{Fixed, Value};
use crate::record::{Cycle, Phase, RecordError, Tap, Taps};
use crate::rtl::engine::Perspective;
use crate::rtl::hdl::FIFO_LATENCY;
use crate::rtl::{Config, Core};

/// The signals that a trace reads, stage by stage.
pub struct Cells {
    setup: Option<SetupCells>,
    edge_valid: Tap,
    edge_header: Tap,
    edge_kind: Tap,
    edge_leftward: Tap,
    edge_swapxy: Tap,
    edge_y: Tap,
    waited: Tap,
    /// For the even and the odd register: whether the engine's copy is written, and with what.
    writes: [(Tap, Tap); 2],
    row: Tap,
    beat_lanes: Tap,
    beat_x: Tap,
    beat_y: Tap,
    span_valid: Tap,
    span_fence: Tap,
    span_x: Tap,
    /// The bits of [`Cycle::sent`] that are in the divide.
    dividing: u64,
}

impl Cells {
    pub fn new(config: Config) -> Result<Self, RecordError> {
        let taps = Taps::of(config);
        let divide = Perspective::latency(config);
        let tap = |path| taps.find(path);
        Ok(Self {
            setup: config
                .takes_list()
                .then(|| SetupCells::new(&taps))
                .transpose()?,
            edge_valid: tap("edge_walk.crossing_valid")?,
            edge_header: tap("edge_walk.crossing_header")?,
            edge_kind: tap("edge_walk.crossing_style_kind")?,
            edge_leftward: tap("edge_walk.crossing_style_leftward")?,
            edge_swapxy: tap("edge_walk.crossing_style_swapxy")?,
            edge_y: tap("edge_walk.crossing_y")?,
            waited: tap("sequencer.waited")?,
            writes: [
                (
                    tap("dispatch.writes.head_to_even")?,
                    tap("dispatch.writes.head_even")?,
                ),
                (
                    tap("dispatch.writes.head_to_odd")?,
                    tap("dispatch.writes.head_odd")?,
                ),
            ],
            row: tap("dispatch.starts.head_run_y")?,
            beat_lanes: tap("sequencer.beat_lanes")?,
            beat_x: tap("dispatch.run_x")?,
            beat_y: tap("dispatch.run_y")?,
            span_valid: tap("span_walk.beat_valid")?,
            span_fence: tap("span_walk.beat_cargo_fence")?,
            span_x: tap("span_walk.beat_run_x")?,
            dividing: ((1 << divide) - 1)
                << (Core::fragment_latency(config) - FIFO_LATENCY - divide + 1),
        })
    }

    pub fn fill(&self, line: &mut Line, cycle: &Cycle) {
        match &self.setup {
            Some(setup) => setup.fill(line, cycle),
            None => line.cell(|cell| entry(cell, cycle)),
        }
        line.cell(|cell| self.edge(cell, cycle));
        self.fill_engine(line, cycle);
        line.cell(|cell| self.span(cell, cycle));
        line.cell(|cell| self.divide(cell, cycle));
        line.cell(|cell| output(cell, cycle));
    }

    /// The cells that do not depend on the pipeline's depth.
    pub fn fill_engine(&self, line: &mut Line, cycle: &Cycle) {
        line.cell(|cell| self.instruction(cell, cycle));
        line.cell(|cell| self.engine(cell, cycle));
    }

    fn edge(&self, cell: &mut String, cycle: &Cycle) -> fmt::Result {
        if !self.edge_valid.is_set(cycle) {
            return Ok(());
        } else if !self.edge_header.is_set(cycle) {
            return write!(cell, "row {}", self.edge_y.number(cycle));
        }
        *cell += self.edge_kind.state(cycle);
        for (flag, mark) in [(&self.edge_leftward, "<"), (&self.edge_swapxy, " yx")] {
            if flag.is_set(cycle) {
                *cell += mark;
            }
        }
        Ok(())
    }

    fn instruction(&self, cell: &mut String, cycle: &Cycle) -> fmt::Result {
        let Some(command) = cycle.instruction else {
            return Ok(());
        };
        let start = cell.len();
        if cycle.is_waiting() {
            return match self.waited.state(cycle) {
                "shadow" => write!(cell, "  ({} waits: shadowed)", command.d()),
                "control" => cell.write_str("  (DrawCtl waits)"),
                _ => write!(cell, "  ({} waits)", mnemonic(command)),
            };
        }
        self.executed(cell, command, cycle)?;
        if cell.len() - start > INSTRUCTION_WIDTH
            && command == Command::set(Register::DRAWCTL, command.even)
        {
            cell.truncate(start);
            write!(cell, "drawctl {}", Value(Register::DRAWCTL, command.even))?;
        } else if cell.len() - start > INSTRUCTION_WIDTH {
            cell.replace_range(start + INSTRUCTION_WIDTH - 1.., "~");
        }
        Ok(())
    }

    /// A write that reaches the engine shows what arrived there. The rest is program text.
    fn executed(&self, cell: &mut String, command: Command, cycle: &Cycle) -> fmt::Result {
        let d = command.d();
        let halves = self.writes.iter().zip([d.even(), d.odd()]);
        let mut written = halves
            .filter(|((reaches, _), _)| reaches.is_set(cycle))
            .map(|((_, bits), register)| Value(register, bits.bits(cycle) as u32));
        let is_drawctl = command == Command::set(Register::DRAWCTL, command.even);
        let first = written.next().filter(|_| !is_drawctl);

        let start = cell.len();
        match first {
            Some(value) => write!(cell, "{} {} = {value}", mnemonic(command), value.0)?,
            None => write!(cell, "{command}")?,
        }
        written.try_for_each(|value| write!(cell, ", {value}"))?;
        if let Some(primitive) = cycle.primitive.filter(|_| cycle.outputs.activity.launched) {
            let after_mnemonic = start + mnemonic(command).len();
            cell.insert_str(after_mnemonic, &format!(" #{primitive}"));
        }
        Ok(())
    }

    fn engine(&self, cell: &mut String, cycle: &Cycle) -> fmt::Result {
        match cycle.phase {
            Phase::SetUp => cell.write_str("set-up"),
            Phase::Stall => cell.write_str("stall"),
            Phase::Row => write!(cell, "row {}", self.row.number(cycle)),
            Phase::Pixel => {
                let (x, y) = (self.beat_x.number(cycle), self.beat_y.number(cycle));
                match self.beat_lanes.bits(cycle).count_ones() {
                    0 | 1 => write!(cell, "{x},{y}"),
                    pixels => write!(cell, "{x},{y}+{}", pixels - 1),
                }
            }
            _ => Ok(()),
        }
    }

    fn span(&self, cell: &mut String, cycle: &Cycle) -> fmt::Result {
        match self.span_valid.is_set(cycle) {
            false => Ok(()),
            true if self.span_fence.is_set(cycle) => cell.write_str("sync"),
            true => write!(cell, "{}", self.span_x.number(cycle)),
        }
    }

    fn divide(&self, cell: &mut String, cycle: &Cycle) -> fmt::Result {
        match (cycle.sent & self.dividing).count_ones() {
            0 => Ok(()),
            beats => cell.write_str(itoa::Buffer::new().format(beats)),
        }
    }
}

fn mnemonic(command: Command) -> &'static str {
    let mut named = Opcode::NAMED.into_iter();
    let known = named.find(|&(_, opcode)| command.opcode() == Some(opcode));
    known.map_or("raw", |(name, _)| name)
}

fn entry(cell: &mut String, cycle: &Cycle) -> fmt::Result {
    if cycle.inputs.command_valid && cycle.outputs.command_ready {
        *cell += mnemonic(cycle.inputs.command);
    }
    Ok(())
}

fn output(cell: &mut String, cycle: &Cycle) -> fmt::Result {
    let is_held = cycle.outputs.fragment_valid && !cycle.inputs.fragment_ready;
    let leaving = cycle.outputs.fragments().filter(|_| !is_held);
    let words = [(cycle.outputs.synced, "synced"), (is_held, "held")];
    let words = words.map(|(applies, word)| applies.then_some(word));
    let fragments = leaving.map(|(_, fragment)| fragment);
    results(cell, words.into_iter().flatten(), fragments, cycle.raised)
}

/// All these, with bars between them.
pub fn results<'a>(
    cell: &mut String,
    words: impl IntoIterator<Item = &'a str>,
    fragments: impl IntoIterator<Item = Fragment>,
    faults: Faults,
) -> fmt::Result {
    const BAR: &str = " | ";
    let start = cell.len();
    for word in words {
        write!(cell, "{word}{BAR}")?;
    }
    for leaving in fragments {
        fragment(cell, leaving)?;
        *cell += BAR;
    }
    for name in faults.names() {
        write!(cell, "fault: {name}{BAR}")?;
    }
    cell.truncate(start.max(cell.len() - BAR.len()));
    Ok(())
}

/// The position, and each field that is not what a reset leaves.
fn fragment(cell: &mut String, fragment: Fragment) -> fmt::Result {
    use Parameter::*;
    let Fragment { x, y, z, u, v, .. } = fragment;
    write!(cell, "{x},{y}")?;
    if z != 0 {
        write!(cell, " z={z}")?;
    }
    let colours: [(&str, &[(Parameter, u8)]); 4] = [
        (
            " rgb=",
            &[(R, fragment.r), (G, fragment.g), (B, fragment.b)],
        ),
        (" a=", &[(A, fragment.a)]),
        (
            " rgb2=",
            &[(R2, fragment.r2), (G2, fragment.g2), (B2, fragment.b2)],
        ),
        (" f=", &[(F, fragment.f)]),
    ];
    let is_loaded =
        |&(p, value): &(Parameter, u8)| u32::from(value) << p.fraction_bits() != p.reset_value();
    for (name, parts) in colours {
        if parts.iter().any(is_loaded) {
            for (before, (_, value)) in [name, ",", ","].into_iter().zip(parts) {
                *cell += before;
                *cell += itoa::Buffer::new().format(*value);
            }
        }
    }
    if (u, v) != (0, 0) {
        write!(
            cell,
            " uv={},{}",
            Fixed::new(u, U.fraction_bits()),
            Fixed::new(v, V.fraction_bits())
        )?;
    }
    if fragment.coverage != u8::MAX {
        write!(cell, " coverage={}", fragment.coverage)?;
    }
    Ok(())
}
