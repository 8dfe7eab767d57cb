//! A design's nets as a flat list, for whatever records them.

use super::description::{BlockNode, Node, Role};
use super::part::Block;
use super::value::Leaf;
use super::word::INHERITED;

/// One leaf of one net, named as in the Verilog.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Signal {
    /// The instances that lead to it from the top block.
    pub scope: Vec<String>,
    /// Its name within the innermost one.
    pub name: String,
    /// What it is to that block.
    pub role: Role,
    /// Its type.
    pub leaf: Leaf,
}

impl Signal {
    /// Its name from the top block, such as `stages_0.queue.head_x`.
    pub fn path(&self) -> String {
        [&self.scope[..], std::slice::from_ref(&self.name)]
            .concat()
            .join(".")
    }
}

/// The signals of a block, in the order in which [`sample`](super::Part::sample) gives their values.
pub fn signals(top: &impl Block) -> Vec<Signal> {
    signals_of(&top.description())
}

/// The same from its description.
pub fn signals_of(top: &BlockNode) -> Vec<Signal> {
    let mut all = vec![];
    collect(top, &[], 0, &mut all);
    all
}

fn collect(block: &BlockNode, scope: &[String], point: usize, all: &mut Vec<Signal>) {
    for (at, node) in &block.nodes {
        match node {
            Node::Net(net) if net.value.is_some() => {}
            Node::Net(net) => all.extend(net.flatten(at).map(|(at, mut leaf)| {
                if leaf.point == INHERITED {
                    leaf.point = point;
                }
                Signal {
                    scope: scope.into(),
                    name: at.name,
                    role: net.role,
                    leaf,
                }
            })),
            Node::Block(child) => {
                let scope = [scope, std::slice::from_ref(&at.name)].concat();
                collect(child, &scope, at.point.unwrap_or(point), all);
            }
        }
    }
}
