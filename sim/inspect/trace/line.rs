//! The layout of a trace's line.

use std::fmt::{self, Write};

/// The width of the instruction's column.
pub const INSTRUCTION_WIDTH: usize = 36;

/// Each column after the cycle's, with its width. No width depends on the program, so that one long
/// value changes one line.
pub type Columns = &'static [(&'static str, usize)];

pub const PIPELINE: Columns = &[
    ("in", 4),
    ("edge", 12),
    ("instruction", INSTRUCTION_WIDTH),
    ("engine", 11),
    ("span", 4),
    ("div", 3),
    ("out", 0),
];
pub const RASTER: Columns = &[
    ("word", 18),
    ("job", 16),
    ("outline", 32),
    ("plane", INSTRUCTION_WIDTH),
    PIPELINE[1],
    PIPELINE[2],
    PIPELINE[3],
    PIPELINE[4],
    PIPELINE[5],
    PIPELINE[6],
];
pub const SNAPSHOT: Columns = &[PIPELINE[2], PIPELINE[3], ("result", 0)];

const LEAST_NUMBER_WIDTH: usize = 6;

/// One line, built a cell at a time.
#[derive(Clone)]
pub struct Line {
    columns: Columns,
    text: String,
    number_width: usize,
    column: usize,
    /// Where the next cell belongs. After a cell that is too long it comes later.
    stop: usize,
}

impl Line {
    /// For a trace that starts at this cycle.
    pub fn new(columns: Columns, first: i64) -> Self {
        Self {
            columns,
            text: String::new(),
            number_width: LEAST_NUMBER_WIDTH.max(first.to_string().len() + 1),
            column: 0,
            stop: 0,
        }
    }

    pub fn heading(&mut self) -> &[u8] {
        self.begin(Some("cycle"));
        for (name, _) in self.columns {
            self.cell(|cell| cell.write_str(name));
        }
        self.end()
    }

    pub fn begin(&mut self, number: Option<impl fmt::Display>) {
        self.text.clear();
        if let Some(number) = number {
            self.text += &format!("{number:>0$}", self.number_width);
        }
        (self.column, self.stop) = (0, self.number_width + 1);
    }

    /// Adds the next cell, which is a dot if `fill` writes nothing.
    pub fn cell(&mut self, fill: impl FnOnce(&mut String) -> fmt::Result) {
        const BLANKS: &str = "                                                ";
        self.text += &BLANKS[..self.stop.saturating_sub(self.text.len()).max(1)];
        let start = self.text.len();
        fill(&mut self.text).expect("a string takes any write");
        if self.text.len() == start {
            self.text.push('.');
        }
        self.stop += self.columns[self.column].1 + 1;
        self.column += 1;
    }

    pub fn end(&mut self) -> &[u8] {
        self.text.push('\n');
        self.text.as_bytes()
    }
}
