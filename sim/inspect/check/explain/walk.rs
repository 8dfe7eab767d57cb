//! One launch, and the words for it.

use std::fmt;

use crate::isa::{DrawCtl, Primitive};
use crate::model::PrimitiveStats;
use crate::model::{Launch, Model};
use crate::program::Program;
use crate::wording::counted;

/// One launch of a program. It displays as a heading of one line.
#[derive(Clone, Debug)]
pub struct Walk {
    /// Its number among the launches, from 0.
    pub number: u32,
    /// The line of its `tri` or `draw`.
    pub line: u32,
    unit: &'static str,
    /// Its registers.
    pub launch: Launch,
    /// Its timing.
    pub stats: PrimitiveStats,
}

/// The primitives that a program launches from power-up, in order.
pub fn primitives(program: &Program) -> impl Iterator<Item = Walk> {
    let mut model = Model::new();
    let commands = program.commands().iter().enumerate();
    commands.filter_map(move |(index, &command)| {
        let number = model.launches();
        model.advance(command).launched.map(|stats| Walk {
            number,
            line: program.line(index),
            unit: program.unit(),
            launch: model.registers().launch(),
            stats,
        })
    })
}

impl Walk {
    /// The type, and the settings that shape its walk: `triangle, leftward, swapxy`.
    pub(super) fn kind(&self) -> String {
        let dx = self.launch.dx();
        let direction = match (dx.primitive(), dx.leftward()) {
            (Some(Primitive::AaEdge), false) => Some("left edge"),
            (Some(Primitive::AaEdge), true) => Some("right edge"),
            _ if !self.launch.uses_span_gradients() => None,
            (_, false) => Some("rightward"),
            (_, true) => Some("leftward"),
        };
        let is_exact = self.launch.drawctl().has(DrawCtl::EXACT);
        let words = [
            Some(dx.primitive().map_or("reserved type", Primitive::name)),
            direction,
            dx.swapxy().then_some("swapxy"),
            (is_exact && self.launch.uses_edge_gradients()).then_some("exact"),
        ];
        words.into_iter().flatten().collect::<Vec<_>>().join(", ")
    }

    /// `4 set-up + 5 rows + 15 pixels = 24 busy cycles`.
    pub(super) fn cost(&self) -> String {
        let PrimitiveStats {
            busy,
            scanlines,
            pixels,
            ..
        } = self.stats;
        let setup = busy - scanlines - pixels;
        let (rows, pixels) = (counted(scanlines, "row"), counted(pixels, "pixel"));
        format!("{setup} set-up + {rows} + {pixels} = {busy} busy cycles")
    }

    /// Turns the screen's x and y into the walk's, or back.
    pub(super) fn swapped<T>(&self, (x, y): (T, T)) -> (T, T) {
        if self.launch.dx().swapxy() {
            (y, x)
        } else {
            (x, y)
        }
    }
}

impl fmt::Display for Walk {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (number, line, cycle) = (self.number, self.line, self.stats.launch);
        let (kind, unit) = (self.kind(), self.unit);
        write!(
            f,
            "Primitive {number} ({kind}), launched by {unit} {line} in cycle {cycle}"
        )
    }
}
