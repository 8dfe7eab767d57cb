//! Programs: commands for the engine, and their text.

mod drawing;
mod error;
mod instruction;
mod lookup;
mod names;
mod number;
mod words;
pub mod workload;

use std::fmt;
use std::str::FromStr;

pub use error::{Cause, ParseError};
pub use names::NameKind;
pub use words::{instruction_columns, lines};

use crate::isa::Command;
use crate::list::{List, Packer, Reading};
use drawing::Drawing;
use words::Words;

/// A list of commands, each with the line of text that it came from.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Program {
    commands: Vec<Command>,
    lines: Vec<u32>,
    is_listed: bool,
}

impl Program {
    /// Reads program text, and stops at its first fault.
    ///
    /// ```
    /// use verite::isa::{Command, Register};
    /// use verite::program::Program;
    ///
    /// let program = Program::parse("drawctl shadow\nset XTop, 10.5  # pixels")?;
    /// assert_eq!(program.commands()[1], Command::set(Register::X_TOP, 0x000A_8000));
    ///
    /// let error = Program::parse("set XTpo, 1").unwrap_err();
    /// assert_eq!(error.to_string(), "line 1: unknown register `XTpo`; did you mean `XTop`?");
    /// # Ok::<(), verite::program::ParseError>(())
    /// ```
    pub fn parse(text: &str) -> Result<Self, ParseError> {
        Self::parse_into(text, None)
    }

    /// Reads program text as a display list, in which each `draw` has its vertices.
    pub fn parse_list(text: &str) -> Result<List, ParseError> {
        let mut packer = Packer::separate();
        Self::parse_into(text, Some(&mut packer))?;
        Ok(packer.finish())
    }

    fn parse_into(text: &str, mut packer: Option<&mut Packer>) -> Result<Self, ParseError> {
        let mut program = Self::default();
        let mut drawing = Drawing::default();
        for (text, line) in lines(text).zip(1..) {
            let mut words = Words::new(text, line);
            let Some(mnemonic) = words.next()? else {
                continue;
            };
            if mnemonic.is("vertex") {
                drawing.vertex(mnemonic, &mut words)?;
            } else if mnemonic.is("draw") {
                drawing.draw(&mut words, &mut program.commands, packer.as_deref_mut())?;
            } else {
                let command = instruction::parse(mnemonic, &mut words)?;
                drawing.setup.observe(command);
                program.commands.push(command);
                packer.iter_mut().for_each(|packer| packer.command(command));
            }
            program.lines.resize(program.commands.len(), line);
        }
        drawing.finish()?;
        Ok(program)
    }

    /// The commands, in order.
    pub fn commands(&self) -> &[Command] {
        &self.commands
    }

    /// The line of text, from 1, that gave the command at `index`.
    pub fn line(&self, index: usize) -> u32 {
        self.lines[index]
    }

    /// What [`line`](Self::line) counts: `line`, or for a display list `word`.
    pub fn unit(&self) -> &'static str {
        if self.is_listed { "word" } else { "line" }
    }
}

/// Numbers the lines as the program's own text would: one command a line.
impl From<Vec<Command>> for Program {
    fn from(commands: Vec<Command>) -> Self {
        let lines = (1..).take(commands.len()).collect();
        Self {
            commands,
            lines,
            is_listed: false,
        }
    }
}

/// The lines are the indices of the list's words.
impl From<Reading> for Program {
    fn from(reading: Reading) -> Self {
        Self {
            commands: reading.commands,
            lines: reading.words,
            is_listed: true,
        }
    }
}

impl FromStr for Program {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        Self::parse(text)
    }
}

/// Text that parses to the same commands, one a line.
impl fmt::Display for Program {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.commands.iter().try_for_each(|c| writeln!(f, "{c}"))
    }
}
