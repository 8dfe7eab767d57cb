//! A design's nets as a flat list, for whatever records them.

use super::{Leaf, Node, Part, Role, leaves};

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
    /// Its name from the top block, such as `lanes_0.clamp.pixel_position_x`.
    pub fn path(&self) -> String {
        [&self.scope[..], std::slice::from_ref(&self.name)]
            .concat()
            .join(".")
    }
}

/// The signals of a block, in the order in which [`Part::sample`] gives their values.
pub fn signals(top: &impl Part) -> Vec<Signal> {
    let mut all = vec![];
    collect(&top.describe(), &[], None, &mut all);
    all
}

fn collect(node: &Node, scope: &[String], name: Option<String>, all: &mut Vec<Signal>) {
    let name_with = |suffix: &[String]| [name.as_slice(), suffix].concat().join("_");
    match node {
        Node::Net(role, descriptor) => {
            all.extend(leaves(descriptor).into_iter().map(|leaf| Signal {
                scope: scope.into(),
                name: name_with(&leaf.path),
                role: *role,
                leaf,
            }))
        }
        Node::Array(elements) => {
            for (label, element) in elements {
                collect(
                    element,
                    scope,
                    Some(name_with(std::slice::from_ref(label))),
                    all,
                );
            }
        }
        Node::Block(block) => {
            let scope = [scope, name.as_slice()].concat();
            for field in &block.fields {
                collect(&field.node, &scope, Some(field.name.into()), all);
            }
        }
        Node::Fixed(..) | Node::Memory { .. } => {}
    }
}
