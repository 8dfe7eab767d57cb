//! GTKWave's save file.

use std::io::{self, Write};
use std::path::Path;

use super::CYCLE_NS;
use crate::record::Cycle;

/// GTKWave has a named marker for each letter.
const MARKERS: usize = 26;

/// Wide enough for an opcode, or a number's first digits.
const PIXELS_A_CYCLE: f64 = 36.0;

/// The list of signals has room for its longest caption, and this much of a value.
const VALUE_LETTERS: usize = 16;
const PIXELS_A_LETTER: usize = 9;

/// The view opens this many cycles before the launch that it is about.
const CYCLES_BEFORE_LAUNCH: u64 = 5;

/// The bits of GTKWave's flag word.
mod flag {
    pub const HEX: u32 = 1 << 1;
    pub const DECIMAL: u32 = 1 << 2;
    pub const BINARY: u32 = 1 << 3;
    pub const RIGHT_JUSTIFY: u32 = 1 << 5;
    pub const BLANK: u32 = 1 << 9;
    pub const SIGNED: u32 = 1 << 10;
    pub const COLLAPSED: u32 = 1 << 12;
    pub const CLOSED: u32 = 1 << 22;
    pub const GROUP_BEGIN: u32 = 1 << 23;
    pub const GROUP_END: u32 = 1 << 24;
    pub const FIXED_POINT: u32 = 1 << 30;
}

/// GTKWave's numbers for yellow and for its usual green.
const NAME_COLOUR: u8 = 3;
const USUAL_COLOUR: u8 = 0;

#[derive(Clone, Debug)]
pub(super) struct Group {
    pub title: String,
    pub is_folded: bool,
    pub rows: Vec<Row>,
}

#[derive(Clone, Debug)]
pub(super) struct Row {
    signal: String,
    caption: String,
    radix: Radix,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Radix {
    Name,
    Binary,
    Hex,
    Decimal { signed: bool, fraction_bits: u32 },
}

impl Row {
    /// `signal` is a name as GTKWave spells it: with its top scope, and a vector with its range.
    pub fn new(signal: String, radix: Radix) -> Self {
        Self {
            signal,
            caption: String::new(),
            radix,
        }
    }

    pub fn captioned(self, caption: &str) -> Self {
        Self {
            caption: caption.into(),
            ..self
        }
    }

    fn write(&self, out: &mut impl Write) -> io::Result<()> {
        let (flags, fraction_bits) = match self.radix {
            Radix::Name | Radix::Binary => (flag::BINARY, 0),
            Radix::Hex => (flag::HEX, 0),
            Radix::Decimal {
                signed,
                fraction_bits,
            } => (
                if signed { flag::SIGNED } else { flag::DECIMAL },
                fraction_bits,
            ),
        };
        let point = if fraction_bits > 0 {
            flag::FIXED_POINT
        } else {
            0
        };
        let colour = if self.radix == Radix::Name {
            NAME_COLOUR
        } else {
            USUAL_COLOUR
        };
        writeln!(out, "@{:x}", flags | point | flag::RIGHT_JUSTIFY)?;
        writeln!(out, "[color] {colour}")?;
        if fraction_bits > 0 {
            writeln!(out, "[fpshift_count] {fraction_bits}")?;
        }
        writeln!(out, "+{{{}}} {}", self.caption, self.signal)
    }
}

/// How GTKWave shows a waveform: its groups of signals, and its launches as markers.
#[derive(Clone, Debug)]
pub struct View {
    groups: Vec<Group>,
    start: Option<u64>,
    /// The first launches' numbers and times.
    launches: Vec<(u32, u64)>,
}

impl View {
    /// How a view begins until GTKWave saves over it.
    pub const FIRST_LINE: &str = "[*] A view for GTKWave, written by verite\n";

    pub(super) fn new(groups: Vec<Group>) -> Self {
        Self {
            groups,
            start: None,
            launches: vec![],
        }
    }

    pub(super) fn note(&mut self, cycle: &Cycle, time: u64) {
        self.start.get_or_insert(time);
        if cycle.outputs.activity.launched && self.launches.len() < MARKERS {
            self.launches
                .extend(cycle.primitive.map(|primitive| (primitive, time)));
        }
    }

    /// Writes the view, for a file beside `waveform`. It opens at the launch of `primitive` if that
    /// has a marker, and otherwise at the first.
    pub fn write(&self, mut out: impl Write, waveform: &Path, primitive: u32) -> io::Result<()> {
        out.write_all(Self::FIRST_LINE.as_bytes())?;
        // GTKWave finds the waveform by the way from one of these paths to the other. It has no
        // escapes, so a name that would break the line is left to the command line.
        let name = waveform.file_name().and_then(|name| name.to_str());
        if let Some(name) = name.filter(|name| !name.contains(|c: char| c == '"' || c.is_control()))
        {
            writeln!(out, "[dumpfile] \"/{name}\"\n[savefile] \"/view.gtkw\"")?;
        }
        self.write_position(&mut out, primitive)?;
        for group in &self.groups {
            // A group's closing line is hidden either way, to leave room for signals.
            let (begin, end) = match group.is_folded {
                true => (flag::CLOSED, flag::CLOSED | flag::COLLAPSED),
                false => (0, flag::COLLAPSED),
            };
            writeln!(
                out,
                "@{:x}\n-{}",
                flag::BLANK | flag::GROUP_BEGIN | begin,
                group.title
            )?;
            group.rows.iter().try_for_each(|row| row.write(&mut out))?;
            writeln!(
                out,
                "@{:x}\n-{}",
                flag::BLANK | flag::GROUP_END | end,
                group.title
            )?;
        }
        Ok(())
    }

    fn write_position(&self, out: &mut impl Write, primitive: u32) -> io::Result<()> {
        let start = self.start.unwrap_or_default();
        let launch = self.launches.iter().find(|launch| launch.0 == primitive);
        let cursor = launch
            .or(self.launches.first())
            .map_or(start, |launch| launch.1);
        let left = cursor
            .saturating_sub(CYCLES_BEFORE_LAUNCH * CYCLE_NS)
            .max(start);
        writeln!(out, "[timestart] {left}\n[size] 1800 1110\n[pos] -1 -1")?;

        // A zoom of z puts 2^-z units of time in 200 pixels.
        let zoom = -(200.0 * CYCLE_NS as f64 / PIXELS_A_CYCLE).log2();
        write!(out, "*{zoom:.6} {cursor}")?;
        for marker in 0..MARKERS {
            write!(
                out,
                " {}",
                self.launches
                    .get(marker)
                    .map_or(-1, |launch| launch.1.cast_signed())
            )?;
        }
        writeln!(out)?;
        for (letter, (primitive, _)) in ('A'..).zip(&self.launches) {
            writeln!(out, "[markername] {letter}launch {primitive}")?;
        }
        let rows = self.groups.iter().flat_map(|group| &group.rows);
        let longest = rows.map(|row| row.caption.len()).max().unwrap_or(0);
        let width = PIXELS_A_LETTER * (longest + VALUE_LETTERS);
        writeln!(out, "[sst_expanded] 0\n[signals_width] {width}")
    }
}
