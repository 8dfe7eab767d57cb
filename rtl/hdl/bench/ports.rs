//! Where a top block's ports lie in a device's words.

use crate::language::packing::bits_at;
use crate::{At, Block, Leaf, Node, Side};

/// One leaf of a port.
#[derive(Clone, Debug)]
pub struct Field {
    /// Its name in waveforms.
    pub name: String,
    /// The Verilog port that holds it, above the fields before it that have the same.
    pub port: String,
    /// Its type.
    pub leaf: Leaf,
    /// Its lowest bit in the words.
    pub offset: usize,
    /// For a stream's payload: the port without which it means nothing.
    pub valid: Option<String>,
}

impl Field {
    /// Its value, in units of its lowest bit.
    pub fn read(&self, words: &[u64]) -> i64 {
        self.leaf.units(bits_at(words, self.offset))
    }
}

/// The layout of [`Block::store_ports`](crate::Block::store_ports).
#[derive(Clone, Debug)]
pub struct Ports {
    /// The inputs, lowest first.
    pub inputs: Vec<Field>,
    /// The outputs, likewise.
    pub outputs: Vec<Field>,
    words: [usize; 2],
    reset: Option<usize>,
}

impl Ports {
    /// Those of a block.
    pub fn of(top: &(impl Block + ?Sized)) -> Self {
        let nodes = top.nodes(false);
        let [inputs, outputs] = [Side::Inputs, Side::Outputs].map(|side| fields(&nodes, side));
        let reset = inputs.iter().find(|field| field.name == "rst");
        Self {
            reset: reset.map(|field| field.offset / 64),
            words: [&inputs, &outputs].map(|fields| {
                let end = |field: &Field| field.offset + field.leaf.width;
                fields.last().map_or(1, end).div_ceil(64)
            }),
            inputs,
            outputs,
        }
    }

    /// How many words a side takes. It is at least one.
    #[inline]
    pub fn words(&self, side: Side) -> usize {
        self.words[side as usize]
    }

    /// The first output that `is_wrong`, taking the controls before any payload.
    pub fn first_output(&self, is_wrong: impl Fn(&Field) -> bool) -> Option<&Field> {
        let wrong = self.outputs.iter().filter(|field| is_wrong(field));
        wrong.min_by_key(|field| field.valid.is_some())
    }

    /// The number of the cycle after one that had this number and these inputs. A reset's cycle is
    /// 0, and those before the first have none. Without a `rst`, the first cycle is 0.
    #[inline]
    pub(super) fn next_cycle(&self, cycle: Option<u64>, inputs: &[u64]) -> Option<u64> {
        match self.reset {
            Some(word) if inputs[word] & 1 == 1 => Some(1),
            Some(_) => cycle.map(|cycle| cycle + 1),
            None => Some(cycle.unwrap_or(0) + 1),
        }
    }
}

fn fields(nodes: &[(At, Node)], side: Side) -> Vec<Field> {
    let (mut fields, mut offset) = (vec![], 0_usize);
    for (at, node) in nodes {
        let net = match node {
            Node::Net(net) if side.has(net.role) => net,
            _ => continue,
        };
        offset = offset.next_multiple_of(64);
        let whole = at.vector.as_ref().or(at.is_generic.then_some(&at.name));
        for (place, leaf) in net.flatten(at) {
            let width = leaf.width;
            fields.push(Field {
                port: whole.unwrap_or(&place.name).clone(),
                name: place.name,
                leaf,
                offset,
                valid: at.valid.clone(),
            });
            offset += width;
        }
    }
    fields
}
