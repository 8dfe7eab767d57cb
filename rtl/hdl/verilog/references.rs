//! Where each of a design's signals is in its Verilog.

use std::collections::HashSet;

use super::drivers::Drivers;
use super::error::ExportError;
use super::scope::{Generics, Scope};
use crate::{Block, BlockNode, Body, Node};

/// For each of the [`signals`](crate::signals), its hierarchical name from inside the top module.
/// A private net that the configuration never assigns has none.
pub fn references(top: &dyn Block) -> Result<Vec<Option<String>>, ExportError> {
    let mut all = vec![];
    collect(&top.description(), "", &mut all)?;
    Ok(all)
}

fn collect(
    block: &BlockNode,
    prefix: &str,
    all: &mut Vec<Option<String>>,
) -> Result<(), ExportError> {
    let absent = unassigned(block)?;
    for (at, node) in &block.nodes {
        let net = match node {
            Node::Net(net) if net.value.is_none() => net,
            Node::Net(_) => continue,
            Node::Block(child) => {
                collect(child, &format!("{prefix}{}.", at.name), all)?;
                continue;
            }
        };
        let mut low = 0;
        for (place, leaf) in net.flatten(at) {
            let (name, bits) = match at.is_generic {
                true => (&at.name, format!("[{}:{low}]", low + leaf.width - 1)),
                false => (&place.name, String::new()),
            };
            all.push((!absent.contains(name)).then(|| format!("{prefix}{name}{bits}")));
            low += leaf.width;
        }
    }
    Ok(())
}

fn unassigned(block: &BlockNode) -> Result<HashSet<String>, ExportError> {
    let Body::Logic(logic) = &block.body else {
        return Ok(HashSet::new());
    };
    let refuse = |refusal| ExportError::new(block, refusal);
    let scope = Scope::of(block, Generics::Whole).map_err(refuse)?;
    let driven = Drivers::of(&scope, logic).map_err(refuse)?.driven;
    let nets = scope.nets.into_iter().enumerate();
    let nets =
        nets.filter(|(id, net)| (net.is_wire() || net.is_register()) && !driven.contains(id));
    Ok(nets.map(|(_, net)| net.at.name).collect())
}
