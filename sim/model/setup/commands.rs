//! The commands of one primitive, kept without an allocator.

use core::fmt;
use core::ops::Deref;

use verite_isa::{Command, Register};

/// The commands that draw one primitive, as a slice: loads, and then one `tri`.
#[derive(Clone)]
pub struct Commands {
    all: [Command; Self::MOST],
    count: usize,
}

impl Commands {
    /// The most that there can be: DrawCtl, every pair of the three banks, and the `tri`.
    pub const MOST: usize = 1 + Register::SHADOWED_COUNT / 2 + 1;

    pub(crate) fn new() -> Self {
        Self {
            all: [Command::NOP; _],
            count: 0,
        }
    }

    #[inline]
    pub(crate) fn push(&mut self, command: Command) {
        self.all[self.count] = command;
        self.count += 1;
    }

    /// Loads the given halves of a pair, and leaves any other half as it is.
    #[inline]
    pub(super) fn load_pair(&mut self, pair: Register, halves: [Option<u32>; 2]) {
        match halves {
            [Some(even), Some(odd)] => self.push(Command::setv(pair, even, odd)),
            [Some(even), None] => self.push(Command::set(pair, even)),
            [None, Some(odd)] => self.push(Command::set(pair.odd(), odd)),
            [None, None] => {}
        }
    }
}

impl Deref for Commands {
    type Target = [Command];

    fn deref(&self) -> &[Command] {
        &self.all[..self.count]
    }
}

impl fmt::Debug for Commands {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.deref().fmt(f)
    }
}
