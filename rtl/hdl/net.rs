//! Nets and registers. As in rust-hdl, `update` reads `.val()` and assigns `.next`.

use rust_hdl::core::prelude::{
    Atom, AtomKind, Block, Logic, PinConstraint, Probe, TypeDescriptor, VCDValue, VerilogLiteral,
};

use super::{Node, Part, Role, Value};

/// A net without storage: `.val()` is what was last assigned.
#[derive(Clone, Copy, Debug, Default)]
pub struct Net<T, const ROLE: u8> {
    /// The value that drives it.
    pub next: T,
}

/// A register: `.val()` is `.next` as it was at the last clock edge. Unassigned, it keeps its value.
///
/// In Verilog it has no initial value, so whatever matters before the first write needs a reset.
#[derive(Clone, Copy, Debug, Default)]
pub struct Register<T, const ROLE: u8> {
    /// The value that it takes at the next clock edge.
    pub next: T,
    val: T,
}

/// See [`Role::Input`].
pub type Input<T> = Net<T, { Role::Input as u8 }>;
/// See [`Role::Output`].
pub type Output<T> = Register<T, { Role::Output as u8 }>;
/// See [`Role::OutputWire`]. A block that has one is updated twice a cycle.
pub type OutputWire<T> = Net<T, { Role::OutputWire as u8 }>;
/// See [`Role::Wire`].
pub type Wire<T> = Net<T, { Role::Wire as u8 }>;
/// See [`Role::Reg`].
pub type Reg<T> = Register<T, { Role::Reg as u8 }>;
/// See [`Role::Replica`].
pub type Replica<T> = Register<T, { Role::Replica as u8 }>;
/// See [`Role::Constant`].
pub type Constant<T> = Net<T, { Role::Constant as u8 }>;
/// See [`Role::Setting`].
pub type Setting<T> = Net<T, { Role::Setting as u8 }>;

const fn role(code: u8) -> Role {
    use Role::*;
    [
        Input, Output, OutputWire, Wire, Reg, Replica, Constant, Setting,
    ][code as usize]
}

impl<T: Value, const ROLE: u8> Net<T, ROLE> {
    const IS_FIXED: bool = matches!(role(ROLE), Role::Constant | Role::Setting);

    /// A net that starts with `value`: the way to make a constant or a setting.
    pub fn new(value: impl Into<T>) -> Self {
        Self { next: value.into() }
    }

    /// The present value.
    #[inline(always)]
    pub fn val(&self) -> T {
        self.next
    }
}

impl<T: Value, const ROLE: u8> Part for Net<T, ROLE> {
    #[inline(always)]
    fn is_output_wire(&self) -> bool {
        const { matches!(role(ROLE), Role::OutputWire) }
    }

    #[inline(always)]
    fn tick(&mut self) {}

    #[inline(always)]
    fn hold(&mut self) {}

    #[inline(always)]
    fn sample(&self, leaves: &mut Vec<u64>) {
        if !Self::IS_FIXED {
            self.next.sample(leaves);
        }
    }

    fn describe(&self) -> Node {
        if !Self::IS_FIXED {
            return Node::Net(role(ROLE), T::descriptor());
        }
        let mut leaves = vec![];
        self.next.sample(&mut leaves);
        Node::Fixed(role(ROLE), T::descriptor(), leaves[0])
    }
}

impl<T: Value, const ROLE: u8> Register<T, ROLE> {
    /// The present value.
    #[inline(always)]
    pub fn val(&self) -> T {
        self.val
    }
}

impl<T: Value, const ROLE: u8> Part for Register<T, ROLE> {
    #[inline(always)]
    fn tick(&mut self) {
        self.val = self.next;
    }

    #[inline(always)]
    fn hold(&mut self) {
        self.next = self.val;
    }

    #[inline(always)]
    fn sample(&self, leaves: &mut Vec<u64>) {
        self.val.sample(leaves);
    }

    fn describe(&self) -> Node {
        Node::Net(role(ROLE), T::descriptor())
    }
}

/// Lets rust-hdl's `LogicBlock` and its probes see a net.
macro_rules! rust_hdl_atom {
    ($($net:ident),*) => {$(
        impl<T: Value, const ROLE: u8> Logic for $net<T, ROLE> {
            fn update(&mut self) {}
        }

        impl<T: Value, const ROLE: u8> Block for $net<T, ROLE> {
            fn connect_all(&mut self) {}

            #[inline(always)]
            fn update_all(&mut self) {}

            fn has_changed(&self) -> bool {
                false
            }

            fn accept(&self, name: &str, probe: &mut dyn Probe) {
                probe.visit_atom(name, self);
            }
        }

        impl<T: Value, const ROLE: u8> Atom for $net<T, ROLE> {
            fn bits(&self) -> usize {
                T::BITS
            }

            fn connected(&self) -> bool {
                true
            }

            fn changed(&self) -> bool {
                false
            }

            fn kind(&self) -> AtomKind {
                match role(ROLE) {
                    Role::Input => AtomKind::InputParameter,
                    Role::Output | Role::OutputWire => AtomKind::OutputParameter,
                    Role::Wire | Role::Reg | Role::Replica => AtomKind::LocalSignal,
                    Role::Constant | Role::Setting => AtomKind::Constant,
                }
            }

            fn descriptor(&self) -> TypeDescriptor {
                T::descriptor()
            }

            fn vcd(&self) -> VCDValue {
                self.val().vcd()
            }

            fn id(&self) -> usize {
                std::ptr::from_ref(self).addr()
            }

            fn verilog(&self) -> VerilogLiteral {
                self.val().verilog()
            }

            fn constraints(&self) -> Vec<PinConstraint> {
                vec![]
            }
        }
    )*};
}

rust_hdl_atom!(Net, Register);
