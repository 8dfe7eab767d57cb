//! What blocks are made of, and how the host walks through them.

use rust_hdl::core::prelude::{Block, TypeDescriptor, Verilog};

/// A field of a block: a net, a memory, another block, or an array of those.
pub trait Part: Block {
    /// Whether this is, or is an array of, an [`OutputWire`](super::OutputWire).
    #[inline(always)]
    fn is_output_wire(&self) -> bool {
        false
    }

    /// The clock's rising edge. It follows an `update_all`.
    fn tick(&mut self);

    /// Forgets what `update` has assigned to this register or memory since the last edge.
    fn hold(&mut self);

    /// Appends the value of every leaf of every [`Node::Net`], in the order of [`describe`].
    ///
    /// [`describe`]: Self::describe
    fn sample(&self, leaves: &mut Vec<u64>);

    /// The structure and the logic.
    fn describe(&self) -> Node;
}

/// What a net is to its block.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// Driven by the parent.
    Input,
    /// A register that the parent can read.
    Output,
    /// Logic on registers, which the parent can read.
    OutputWire,
    /// Private logic.
    Wire,
    /// A private register.
    Reg,
    /// A private register that synthesis must not merge with an equal one, so that it can be
    /// placed beside its one reader.
    Replica,
    /// Fixed for the instance: a Verilog parameter.
    Constant,
    /// Fixed for the configuration: the export keeps only the logic that it selects.
    Setting,
}

/// The description of one part.
#[derive(Clone, Debug)]
pub enum Node {
    /// A net that changes.
    Net(Role, TypeDescriptor),
    /// A constant or a setting, with its value.
    Fixed(Role, TypeDescriptor, u64),
    /// A memory.
    Memory {
        /// The type of an entry.
        entry: TypeDescriptor,
        /// The number of entries.
        depth: usize,
        /// The leaves of every entry at power-up, or nothing if they are undefined.
        contents: Vec<u64>,
    },
    /// Parts of one type, each with its label.
    Array(Vec<(String, Node)>),
    /// A block.
    Block(BlockNode),
}

/// The description of a block.
#[derive(Clone, Debug)]
pub struct BlockNode {
    /// The Rust type, with its path and arguments.
    pub type_name: &'static str,
    /// The lines of its doc comment.
    pub doc: Vec<&'static str>,
    /// Its parts, in order.
    pub fields: Vec<Field>,
    /// Its `update`, as `hdl_gen` saw it.
    pub logic: Verilog,
}

/// A named part of a block.
#[derive(Clone, Debug)]
pub struct Field {
    /// The field's name.
    pub name: &'static str,
    /// The lines of its doc comment.
    pub doc: Vec<&'static str>,
    /// The clocks of the block that drive it.
    pub clocks: Clocks,
    /// What it is.
    pub node: Node,
}

/// A field's `#[clock(inner = outer, ..)]`: which of the block's clocks drives each of the part's.
///
/// A register or a memory's write port has the one clock `clk`, and a child has those of its parts.
/// Only Verilog tells clocks apart: [`Part::tick`] is an edge of them all.
#[derive(Clone, Copy, Debug, Default)]
pub struct Clocks(pub &'static [(&'static str, &'static str)]);

impl Clocks {
    /// The clock of whatever has no attribute.
    pub const MAIN: &str = "clk";

    /// The clock that drives `inner`. One that the attribute leaves out keeps its name.
    pub fn outer(self, inner: &'static str) -> &'static str {
        let named = self.0.iter().find(|(name, _)| *name == inner);
        named.map_or(inner, |(_, outer)| outer)
    }
}

/// Makes a struct of [`Part`]s a block, which is a part in turn.
#[doc(hidden)]
#[macro_export]
macro_rules! verite_block {
    (
        $(#[doc = $doc:literal])*
        $vis:vis struct $name:ident $(<$generic:ident: $bound:ident>)? {
            $(
                $(#[doc = $field_doc:literal])*
                $(#[clock($($inner:ident = $outer:ident),*)])?
                $field_vis:vis $field:ident: $type:ty,
            )*
        }
    ) => {
        $(#[doc = $doc])*
        #[derive(Default, LogicBlock)]
        #[allow(missing_docs)]
        $vis struct $name $(<$generic: $bound>)? {
            $($(#[doc = $field_doc])* $field_vis $field: $type,)*
        }

        impl $(<$generic: $bound>)? Part for $name $(<$generic>)? {
            #[inline]
            fn tick(&mut self) {
                $(self.$field.tick();)*
                // The parent reads output wires before this block's next update.
                if false $(|| self.$field.is_output_wire())* {
                    self.update();
                    $(self.$field.hold();)*
                }
            }

            #[inline(always)]
            fn hold(&mut self) {}

            fn sample(&self, leaves: &mut Vec<u64>) {
                $(Part::sample(&self.$field, leaves);)*
            }

            fn describe(&self) -> Node {
                Node::Block(BlockNode {
                    type_name: std::any::type_name::<Self>(),
                    doc: vec![$($doc),*],
                    fields: vec![$(Field {
                        name: stringify!($field),
                        doc: vec![$($field_doc),*],
                        clocks: Clocks(&[$($((stringify!($inner), stringify!($outer))),*)?]),
                        node: self.$field.describe(),
                    }),*],
                    logic: Vetted::vetted_hdl(self),
                })
            }
        }
    };
}
