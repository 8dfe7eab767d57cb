//! Puts the list's own commands and each primitive's writes back into one order.

use verite_hdl::*;
use verite_isa::{Opcode, Register};

use super::launcher::{LONGEST_TURN, Source};
use crate::engine::{CommandBits, Write};

/// The address bits of the queues of commands, and of those of writes.
pub const COMMAND_BITS: usize = 8;
const WRITE_BITS: usize = 5;
/// The launcher starts a job while fewer commands than this have yet to reach the core.
pub const COMMAND_CREDIT: usize = (1 << COMMAND_BITS) - 2 * LONGEST_TURN;

#[apply(bundle)]
pub struct Entry {
    pub command: CommandBits,
    /// It is a write without a half, which the core does not get.
    pub is_void: bool,
}

/// Takes each command from its source, `lead` cycles after the launcher has named that. By then it
/// is there, so only the queue to the core ever waits.
#[apply(block)]
#[new(lead: usize)]
pub struct Merge {
    pub rst: Input<bool>,
    pub source: Input<Source>,
    pub listed: Inlet<CommandBits, Always>,
    pub outline: Inlet<Write, Always>,
    pub plane: Inlet<Write, Always>,
    pub command: OutletWire<CommandBits>,
    /// An entry has left the queue.
    pub left: Output<bool>,

    #[new(Opcode::Set as usize)]
    op_set: Constant<U<8>>,
    #[new(Opcode::Setv as usize)]
    op_setv: Constant<U<8>>,
    #[new(Opcode::Tri as usize)]
    op_tri: Constant<U<8>>,
    #[new(usize::from(Register::X_TOP.0))]
    first_register: Constant<U<8>>,

    #[new(RamStyle::Block)]
    commands: Fifo<CommandBits, COMMAND_BITS>,
    #[new(RamStyle::Block)]
    outlines: Fifo<Write, WRITE_BITS>,
    #[new(RamStyle::Block)]
    planes: Fifo<Write, WRITE_BITS>,
    #[new(lead - 1)]
    coming: ClearedDelay<Source>,
    from_list: Reg<bool>,
    from_outline: Reg<bool>,
    from_plane: Reg<bool>,
    is_tri: Reg<bool>,
    /// Each is zero unless it is the one.
    passed: Reg<CommandBits>,
    write: Reg<Write>,
    has_write: Reg<bool>,
    has_tri: Reg<bool>,
    has_entry: Reg<bool>,
    bank: Wire<U<2>>,
    pair: Wire<U<3>>,
    entry: Stream<Reg<Entry>, Reg<bool>, Always>,
    #[new(RamStyle::Block)]
    queue: Fifo<Entry, COMMAND_BITS>,
}

#[apply(logic)]
impl Logic for Merge {
    #[hdl_gen]
    fn update(&mut self) {
        Stream::join(&mut self.listed, &mut self.commands.tail);
        Stream::join(&mut self.outline, &mut self.outlines.tail);
        Stream::join(&mut self.plane, &mut self.planes.tail);
        self.commands.publish.next = self.listed.valid.val();
        self.outlines.publish.next = self.outline.valid.val();
        self.planes.publish.next = self.plane.valid.val();
        self.coming.next = self.source.val();
        self.from_list.next = self.coming.val() == Source::List;
        self.from_outline.next = self.coming.val() == Source::Outline;
        self.from_plane.next = self.coming.val() == Source::Plane;
        self.is_tri.next = self.coming.val() == Source::Tri;
        self.commands.head.ready.next = self.from_list.val();
        self.outlines.head.ready.next = self.from_outline.val();
        self.planes.head.ready.next = self.from_plane.val();

        self.passed.next = Zeros.into();
        if self.from_list.val() {
            self.passed.next = self.commands.head.val();
        }
        self.write.next = Zeros.into();
        if self.from_outline.val() {
            self.write.next = self.outlines.head.val();
        } else if self.from_plane.val() {
            self.write.next = self.planes.head.val();
        }
        self.has_write.next = self.from_outline.val() || self.from_plane.val();
        self.has_tri.next = self.is_tri.val();
        self.has_entry.next = self.from_list.val()
            || self.from_outline.val()
            || self.from_plane.val()
            || self.is_tri.val();

        self.bank.next = self.write.val().bank.into();
        self.pair.next = self.write.val().pair.into();
        self.entry.valid.next = self.has_entry.val();
        self.entry.next.is_void =
            self.has_write.val() && !self.write.val().to_even && !self.write.val().to_odd;
        self.entry.next.command = self.passed.val();
        if self.has_tri.val() {
            self.entry.next.command.opcode = self.op_tri.val();
        } else if self.has_write.val() {
            self.entry.next.command.opcode = self.op_set.val();
            if self.write.val().to_even && self.write.val().to_odd {
                self.entry.next.command.opcode = self.op_setv.val();
            }
            self.entry.next.command.d = self.first_register.val()
                | (self.bank.val().get_bits::<8>(0) << 4)
                | (self.pair.val().get_bits::<8>(0) << 1)
                | (!self.write.val().to_even).get_bits::<8>(0);
        }
        if self.write.val().to_even {
            self.entry.next.command.even = self.passed.val().even | self.write.val().even;
        } else {
            self.entry.next.command.even = self.passed.val().even | self.write.val().odd;
        }
        if self.write.val().to_even && self.write.val().to_odd {
            self.entry.next.command.odd = self.write.val().odd;
        }

        Stream::join(&mut self.entry, &mut self.queue.tail);
        self.queue.publish.next = self.entry.valid.val();
        self.queue.head.ready.next = self.command.ready.val();
        self.command.next = self.queue.head.val().command;
        self.command.valid.next = self.queue.head.valid.val() && !self.queue.head.val().is_void;
        self.left.next = self.queue.head.valid.val() && self.command.ready.val();

        if self.rst.val() {
            self.from_list.next = false;
            self.from_outline.next = false;
            self.from_plane.next = false;
            self.is_tri.next = false;
            self.has_entry.next = false;
            self.entry.valid.next = false;
            self.left.next = false;
        }
    }
}
