//! Finds the signals that are only other names of one net, as most ports are.

use std::collections::HashMap;

use super::drivers::Drivers;
use super::error::ExportError;
use super::expr::Bit;
use super::scope::{Generics, Scope};
use crate::{BlockNode, Body};

/// Which signals of a block copy another. Names are [paths](crate::Signal::path).
#[derive(Clone, Debug, Default)]
pub struct Aliases {
    copied: HashMap<String, String>,
}

impl Aliases {
    /// Reads them from the logic of `top` and of all inside it.
    pub fn of(top: &BlockNode) -> Result<Self, ExportError> {
        let mut aliases = Self::default();
        aliases.add(top, "")?;
        Ok(aliases)
    }

    /// The signal that drives `path` through plain wires, which may be itself.
    pub fn source<'a>(&'a self, mut path: &'a str) -> &'a str {
        while let Some(copied) = self.copied.get(path) {
            path = copied;
        }
        path
    }

    fn add(&mut self, block: &BlockNode, prefix: &str) -> Result<(), ExportError> {
        let Body::Logic(logic) = &block.body else {
            return Ok(());
        };
        let refuse = |refusal| ExportError::new(block, refusal);
        let scope = Scope::of(block, Generics::Split).map_err(refuse)?;
        let mut names: Vec<_> = scope.nets.iter().map(|net| net.at.name.clone()).collect();
        for child in scope.children.iter().filter(|child| !child.is_delay()) {
            self.add(&child.block, &format!("{prefix}{}.", child.at.name))?;
            for &id in child.ports.iter().flat_map(|port| &port.nets) {
                let joint = child.at.name.len();
                names[id].replace_range(joint..=joint, ".");
            }
        }
        for wire in Drivers::of(&scope, logic).map_err(refuse)?.wires {
            if let Some(&[Bit::Net(source, _), ..]) = wire.value.bits()
                && wire.value.bits() == scope.net(source).bits()
                && scope.nets[wire.net].leaf.states == scope.nets[source].leaf.states
                && wire.net != source
            {
                let [copy, source] = [wire.net, source].map(|id| format!("{prefix}{}", names[id]));
                self.copied.insert(copy, source);
            }
        }
        Ok(())
    }
}
