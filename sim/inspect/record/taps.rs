//! A design's signals, by name.

use super::{Cycle, RecordError};
use crate::isa::Fixed;
use crate::rtl::hdl::{BlockNode, Leaf, Signal, signals_of};
use crate::rtl::{Config, verilog};

/// A name must be this similar to a misspelt one to be suggested for it.
const LEAST_SIMILARITY: f64 = 0.6;

/// The signals of one configuration, and their paths.
pub struct Taps {
    /// The top module, and its structure.
    pub top: String,
    pub description: BlockNode,
    pub signals: Vec<Signal>,
    pub paths: Vec<String>,
}

impl Taps {
    pub fn of(config: Config) -> Self {
        let description = verilog::describe(config);
        let signals = signals_of(&description);
        let paths = signals.iter().map(Signal::path).collect();
        Self {
            top: verilog::top(config),
            description,
            signals,
            paths,
        }
    }

    /// A path as it is in the core alone, whatever lies around that.
    pub fn within_core(path: &str) -> &str {
        path.strip_prefix("core.").unwrap_or(path)
    }

    pub fn index(&self, path: &str) -> Result<usize, RecordError> {
        let index = self
            .paths
            .iter()
            .position(|known| known == path || Self::within_core(known) == path);
        index.ok_or_else(|| self.missing(path))
    }

    pub fn find(&self, path: &str) -> Result<Tap, RecordError> {
        let index = self.index(path)?;
        let leaf = &self.signals[index].leaf;
        Ok(Tap {
            index,
            states: leaf.state_names(),
            leaf: leaf.clone(),
        })
    }

    /// The error for a name that no signal and no block has.
    pub fn missing(&self, name: &str) -> RecordError {
        let scopes = self.signals.iter().map(|signal| signal.scope.join("."));
        let similarity = |known: &str| {
            let innermost = known.rsplit('.').next().unwrap_or(known);
            let to = |text| strsim::normalized_damerau_levenshtein(name, text);
            to(known).max(0.9 * to(innermost))
        };
        let known = scopes.chain(self.paths.iter().cloned()).rev();
        let nearest = (known.map(|known| (similarity(&known), known)))
            .filter(|(similarity, _)| *similarity >= LEAST_SIMILARITY)
            .max_by(|a, b| a.0.total_cmp(&b.0));
        RecordError::NoSuchSignal {
            name: name.into(),
            nearest: nearest.map(|(_, known)| known),
        }
    }
}

/// Reads one signal from a cycle.
pub struct Tap {
    index: usize,
    leaf: Leaf,
    states: Vec<String>,
}

impl Tap {
    pub fn bits(&self, cycle: &Cycle) -> u64 {
        self.wrap(cycle.values[self.index])
    }

    /// As many of a value's low bits as the signal has.
    pub fn wrap(&self, value: u64) -> u64 {
        value & u64::MAX >> (64 - self.leaf.width)
    }

    pub fn is_set(&self, cycle: &Cycle) -> bool {
        self.bits(cycle) != 0
    }

    /// Its value, in units of its lowest bit.
    pub fn units(&self, cycle: &Cycle) -> i64 {
        self.leaf.units(self.bits(cycle))
    }

    /// Its value, in the format of its type.
    pub fn number(&self, cycle: &Cycle) -> Fixed {
        Fixed::new(self.units(cycle), self.leaf.point as u32)
    }

    pub fn state(&self, cycle: &Cycle) -> &str {
        let name = self.states.get(self.bits(cycle) as usize);
        name.map_or("?", String::as_str)
    }
}
