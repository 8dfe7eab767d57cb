//! A whole list as the model reads it.

use std::fmt;

use verite_model::list::{Flaw, Reader};

use super::words::List;
use crate::isa::{Command, Faults};

/// The first word that raises one of the faults, and how many later ones do.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Finding {
    /// Its index, from 0.
    pub word: usize,
    /// What is wrong with it.
    pub flaw: Flaw,
    /// The later words with the same fault.
    pub repeats: usize,
}

impl fmt::Display for Finding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "word {}: {}", self.word, self.flaw)
    }
}

/// What a list stands for, and what is wrong with it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Reading {
    /// What the core gets.
    pub commands: Vec<Command>,
    /// For each command, the index of the word that completes it.
    pub words: Vec<u32>,
    /// In the order of their words.
    pub findings: Vec<Finding>,
    /// It ends inside a packet, so that the next list would be misread.
    pub is_cut_short: bool,
}

impl List {
    /// What the core gets of it after a reset, made as it is asked for.
    pub fn commands(&self) -> impl Iterator<Item = Command> + Clone + Send {
        self.words_and_commands().flatten()
    }

    /// The same with a `None` for each word, before the commands that it completes.
    pub fn words_and_commands(&self) -> impl Iterator<Item = Option<Command>> + Clone + Send {
        let mut reader = Box::new(Reader::new());
        self.0.iter().flat_map(move |&word| {
            let mut commands = vec![];
            _ = reader.read(word, |command| commands.push(Some(command)));
            [None].into_iter().chain(commands)
        })
    }

    /// What setup's bits of the `fault` port show once it has been sent after a reset.
    pub fn faults(&self) -> Faults {
        let mut reader = Reader::new();
        let flaws = self
            .0
            .iter()
            .filter_map(|&word| reader.read(word, drop).err());
        flaws.fold(Faults::default(), |all, flaw| all | flaw.fault())
    }

    /// Reads it from a reset, but stops once it has given more than `most` commands.
    pub fn read(&self, most: usize) -> Reading {
        let (mut reader, mut reading) = (Reader::new(), Reading::default());
        for (word, &bits) in self.0.iter().enumerate() {
            if let Err(flaw) = reader.read(bits, |command| reading.commands.push(command)) {
                let mut findings = reading.findings.iter_mut();
                match findings.find(|found| found.flaw.fault() == flaw.fault()) {
                    Some(found) => found.repeats += 1,
                    None => reading.findings.push(Finding {
                        word,
                        flaw,
                        repeats: 0,
                    }),
                }
            }
            reading.words.resize(reading.commands.len(), word as u32);
            if reading.commands.len() > most {
                return reading;
            }
        }
        reading.is_cut_short = reader.is_within_packet();
        reading
    }
}
