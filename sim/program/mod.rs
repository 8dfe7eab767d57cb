//! Programs: commands for the engine, and their text.

use crate::isa::Command;

/// A list of commands, each with the line of text that it came from.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Program {
    commands: Vec<Command>,
    lines: Vec<u32>,
}

impl Program {
    /// The commands, in order.
    pub fn commands(&self) -> &[Command] {
        &self.commands
    }

    /// The line of text, from 1, that gave the command at `index`.
    pub fn line(&self, index: usize) -> u32 {
        self.lines[index]
    }
}

/// Numbers the lines as the program's own text would: one command a line.
impl From<Vec<Command>> for Program {
    fn from(commands: Vec<Command>) -> Self {
        let lines = (1..).take(commands.len()).collect();
        Self { commands, lines }
    }
}
