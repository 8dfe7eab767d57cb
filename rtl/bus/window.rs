//! The register block that every bus shares, with the design inside it.

use verite_hdl::*;
use verite_isa::Opcode;

use super::copies::Copies;
use super::counters::Counters;
use super::decoder::Location;
use super::map::{self, Control, QUEUE_DEPTH, Region, Status};
use super::mirror::Mirror;
use crate::engine::{CommandBits, FragmentPort, LEAST_CREDIT};
use crate::{Config, Core, Raster};

const _: () = assert!(QUEUE_DEPTH as usize <= LEAST_CREDIT);

/// A write from the bus.
#[apply(bundle)]
pub struct Store {
    pub data: U<32>,
    /// One bit for each byte.
    pub strobes: U<4>,
}

/// The end of an access.
#[apply(bundle)]
pub struct Answer {
    /// High for one cycle, in which the request is ignored.
    pub done: bool,
    /// The access had no effect. It holds until the next request.
    pub refused: bool,
}

/// The core with a read port and a write port, neither of which can block the other for long.
///
/// A request holds until it is `done`; withdrawn, it is forgotten. A write is done in the next
/// cycle, but a command only when the core has a place for it. So every command that was answered
/// passes the issue stage in a fixed time, whatever the engine does, and a read can wait for it.
/// Behind setup, words of a display list take the commands' place, and no register can be read.
#[apply(block)]
#[new(config: Config)]
pub struct Window {
    pub rst: Input<bool>,
    pub writing: Input<bool>,
    pub write_at: Input<Location>,
    pub store: Input<Store>,
    /// The write takes effect in this cycle: either the one before it is `done`, or that in which
    /// it is. A command's place stays free for that long.
    pub commit: Input<bool>,
    pub write: Output<Answer>,
    pub reading: Input<bool>,
    pub read_at: Input<Location>,
    pub read: Output<Answer>,
    /// It holds until the next request.
    pub read_data: Output<U<32>>,
    pub irq: Output<bool>,
    #[new(config.lanes())]
    pub m_axis_frag: FragmentPort,
    pub synced: OutputWire<bool>,

    #[new(map::id(config) as usize)]
    id: Constant<U<32>>,
    #[new(Opcode::Set as usize)]
    op_set: Constant<U<8>>,
    #[new(QUEUE_DEPTH as usize)]
    queue_depth: Constant<U<6>>,
    #[new(Status::Idle as usize)]
    idle_bit: Setting<U<3>>,
    #[new(Status::Busy as usize)]
    busy_bit: Setting<U<3>>,
    #[new(Status::HalfFree as usize)]
    half_free_bit: Setting<U<3>>,
    #[new(Status::Synced as usize)]
    synced_bit: Setting<U<3>>,
    #[new(Status::Refused as usize)]
    refused_bit: Setting<U<3>>,
    #[new(Control::Reset as usize)]
    reset_bit: Setting<U<3>>,
    #[new(Control::Clear as usize)]
    clear_bit: Setting<U<3>>,

    #[new(map::LIST_FAULTS_BIT)]
    list_faults_bit: Setting<U<4>>,
    #[new(if config.takes_list() { 0x1FFF } else { 0xFF })]
    status_bits: Constant<U<13>>,
    #[new(config.takes_list())]
    takes_list: Setting<bool>,

    #[init(Optional::of(!config.takes_list(), Core::new(config.tapped())))]
    core: Optional<Core>,
    #[new(!config.takes_list())]
    mirror: Optional<Mirror>,
    #[new(!config.takes_list())]
    copies: Optional<Copies>,
    #[init(Optional::of(config.takes_list(), Raster::new(config.tapped())))]
    raster: Optional<Raster>,
    #[init(Optional::of(config.takes_list(), Fifo::new(RamStyle::Block)))]
    words: Optional<Fifo<U<32>, 6>>,
    counters: Counters,
    /// The commands that have not executed, or the words that setup has not taken.
    #[new(QUEUE_DEPTH as usize)]
    queued: Credit<6>,
    /// The commands that have not left the issue stage.
    #[init(Optional::of(!config.takes_list(), Credit::new(QUEUE_DEPTH as usize)))]
    issuing: Optional<Credit<6>>,

    command: Stream<Reg<CommandBits>, Reg<bool>, Wire<bool>>,
    even: Reg<U<32>>,
    odd: Reg<U<32>>,
    irq_enable: Reg<U<13>>,
    was_synced: Reg<bool>,
    was_refused: Reg<bool>,
    resetting: Reg<bool>,
    clearing: Reg<bool>,
    room: Wire<U<6>>,
    status: Wire<U<13>>,
    faults: Wire<U<13>>,
    is_idle: Wire<bool>,
    is_busy: Wire<bool>,
    core_reset: Wire<bool>,
    taken: Wire<bool>,

    data: Wire<U<32>>,
    write_pending: Wire<bool>,
    is_command: Wire<bool>,
    is_writable: Wire<bool>,
    refusing: Wire<bool>,
    /// A write of all four bytes takes effect.
    storing: Wire<bool>,
    may_queue: Wire<bool>,

    read_pending: Wire<bool>,
    is_mirrored: Wire<bool>,
    mirrored: Wire<U<32>>,
    copy: Wire<U<32>>,
    is_issuing: Wire<bool>,
    /// A read of the mirror or the copies holds new commands back, so that they settle.
    locked: Reg<bool>,
    /// One bit for each cycle since they did.
    settled: Reg<U<{ Copies::LATENCY - 1 }>>,
}

const _: () = assert!(Mirror::LATENCY <= Copies::LATENCY);

#[apply(logic)]
impl Logic for Window {
    #[hdl_gen]
    fn update(&mut self) {
        comment!("The design, and what watches it.");
        self.core_reset.next = self.rst.val() || self.resetting.val();
        self.queued.rst.next = self.core_reset.val();
        self.counters.clear.next = self.clearing.val();
        if self.takes_list.val() {
            self.raster.rst.next = self.core_reset.val();
            self.words.rst.next = self.core_reset.val();
            self.command.ready.next = true;
            self.words.tail.next = self.command.val().even;
            self.words.tail.valid.next = self.command.valid.val();
            self.words.publish.next = self.command.valid.val();
            Stream::join(&mut self.words.head, &mut self.raster.s_axis_list);
            Stream::join(&mut self.raster.m_axis_frag, &mut self.m_axis_frag);
            self.queued.refund.next =
                self.words.head.valid.val() && self.raster.s_axis_list.ready.val();
            self.synced.next = self.raster.synced.val();
            self.is_busy.next = self.raster.busy.val();
            self.is_idle.next = self.raster.idle.val() && !self.queued.outstanding.val().any();
            self.faults.next = (self.raster.fault.val().get_bits::<13>(0) & 7)
                | (self.raster.fault.val().get_bits::<13>(3) << self.list_faults_bit.val());
            self.counters.lanes.next = self.raster.tap.val().lanes;
            self.counters.launched.next = self.raster.activity.val().launched;
            self.mirrored.next = 0.into();
            self.copy.next = 0.into();
            self.is_issuing.next = false;
        } else {
            self.core.rst.next = self.core_reset.val();
            Stream::join(&mut self.command, &mut self.core.s_axis_cmd);
            Stream::join(&mut self.core.m_axis_frag, &mut self.m_axis_frag);
            self.queued.refund.next = self.core.activity.val().executed;
            self.synced.next = self.core.synced.val();
            self.is_busy.next = self.core.busy.val();
            self.is_idle.next = self.core.idle.val();
            self.faults.next = self.core.fault.val().get_bits::<13>(0);
            self.counters.lanes.next = self.core.tap.val().lanes;
            self.counters.launched.next = self.core.activity.val().launched;
            self.issuing.rst.next = self.core_reset.val();
            self.issuing.spend.next = self.command.valid.val() && self.command.ready.val();
            self.issuing.refund.next = self.core.tap.val().issued;
            self.is_issuing.next = self.issuing.outstanding.val().any();
            self.mirror.rst.next = self.core_reset.val();
            self.mirror.written.next = self.core.tap.val().written;
            self.mirror.index.next = self.read_at.val().index;
            self.mirrored.next = self.mirror.value.val();
            self.copies.rst.next = self.core_reset.val();
            self.copies.write.valid.next = self.core.tap.val().issued;
            self.copies.write.next = self.core.tap.val().write;
            self.copies.index.next = self.read_at.val().index.get_bits::<6>(0);
            self.copy.next = self.copies.value.val();
        }
        self.taken.next = self.command.valid.val() && self.command.ready.val();
        self.queued.spend.next = self.taken.val();
        self.counters.busy.next = self.is_busy.val();
        self.counters.synced.next = self.synced.val();

        comment!("Status.");
        self.room.next = self.queue_depth.val() - self.queued.outstanding.val();
        self.status.next = self.faults.val()
            | ((self.is_idle.val() && !self.command.valid.val()).get_bits::<13>(0)
                << self.idle_bit.val())
            | (self.is_busy.val().get_bits::<13>(0) << self.busy_bit.val())
            | ((self.queued.outstanding.val() <= (self.queue_depth.val() >> 1)).get_bits::<13>(0)
                << self.half_free_bit.val())
            | (self.was_synced.val().get_bits::<13>(0) << self.synced_bit.val())
            | (self.was_refused.val().get_bits::<13>(0) << self.refused_bit.val());
        self.irq.next = (self.status.val() & self.irq_enable.val()).any();

        comment!("Writes. One of no bytes does nothing, and one of some is refused.");
        self.data.next = self.store.val().data;
        self.write_pending.next = self.writing.val() && !self.write.val().done;
        self.storing.next = self.commit.val() && self.store.val().strobes.all();
        self.is_command.next = self.write_at.val().region == Region::Registers
            || self.write_at.val().region == Region::Command;
        self.is_writable.next = self.is_command.val()
            || self.write_at.val().region == Region::Status
            || self.write_at.val().region == Region::IrqEnable
            || self.write_at.val().region == Region::Control
            || self.write_at.val().region == Region::Even
            || self.write_at.val().region == Region::Odd;
        self.may_queue.next = !self.command.valid.val()
            && !self.locked.val()
            && self.queued.outstanding.val() != self.queue_depth.val();
        self.write.next.done = self.write_pending.val()
            && (self.may_queue.val() || !self.is_command.val() || !self.store.val().strobes.all());
        self.refusing.next = self.store.val().strobes.any()
            && !(self.is_writable.val() && self.store.val().strobes.all());
        if self.write_pending.val() {
            self.write.next.refused = self.refusing.val();
        }

        if !self.command.valid.val() {
            self.command.valid.next =
                self.storing.val() && self.is_command.val() && self.may_queue.val();
            self.command.next.s1 = self.data.val().get_bits::<8>(0);
            self.command.next.s2 = self.data.val().get_bits::<8>(8);
            self.command.next.odd = self.odd.val();
            if self.takes_list.val() || self.write_at.val().region == Region::Registers {
                self.command.next.d = self.write_at.val().index;
                self.command.next.opcode = self.op_set.val();
                self.command.next.even = self.data.val();
            } else {
                self.command.next.d = self.data.val().get_bits::<8>(16);
                self.command.next.opcode = self.data.val().get_bits::<8>(24);
                self.command.next.even = self.even.val();
            }
        } else if self.taken.val() {
            self.command.valid.next = false;
        }

        self.resetting.next = false;
        self.clearing.next = false;
        if self.storing.val() {
            match self.write_at.val().region {
                Region::Status => {
                    if self.data.val().get_bit(self.synced_bit.val()) {
                        self.was_synced.next = false;
                    }
                    if self.data.val().get_bit(self.refused_bit.val()) {
                        self.was_refused.next = false;
                    }
                }
                Region::IrqEnable => {
                    self.irq_enable.next =
                        self.data.val().get_bits::<13>(0) & self.status_bits.val()
                }
                Region::Control => {
                    self.resetting.next = self.data.val().get_bit(self.reset_bit.val());
                    self.clearing.next = self.data.val().get_bit(self.clear_bit.val());
                }
                Region::Even => self.even.next = self.data.val(),
                Region::Odd => self.odd.next = self.data.val(),
                _ => {}
            }
        }
        if self.synced.val() {
            self.was_synced.next = true;
        }
        if (self.commit.val() && self.refusing.val())
            || (self.read.val().done && self.read.val().refused)
        {
            self.was_refused.next = true;
        }

        comment!("Reads.");
        self.read_pending.next = self.reading.val() && !self.read.val().done;
        self.is_mirrored.next = self.read_at.val().region == Region::Registers
            || self.read_at.val().region == Region::Copies;
        self.locked.next = self.read_pending.val() && self.is_mirrored.val();
        self.settled.next = (self.settled.val() << 1) | 1;
        if !self.locked.val()
            || self.command.valid.val()
            || self.is_issuing.val()
            || self.resetting.val()
        {
            self.settled.next = 0.into();
        }
        self.read.next.done = self.read_pending.val()
            && (!self.is_mirrored.val() || (self.locked.val() && self.settled.val().all()));
        if self.read_pending.val() {
            self.read.next.refused = self.read_at.val().region == Region::Unmapped;
            match self.read_at.val().region {
                Region::Id => self.read_data.next = self.id.val(),
                Region::Status => self.read_data.next = self.status.val().get_bits::<32>(0),
                Region::Room => self.read_data.next = self.room.val().get_bits::<32>(0),
                Region::IrqEnable => self.read_data.next = self.irq_enable.val().get_bits::<32>(0),
                Region::Even => self.read_data.next = self.even.val(),
                Region::Odd => self.read_data.next = self.odd.val(),
                Region::Cycles => self.read_data.next = self.counters.cycles.val(),
                Region::BusyCycles => self.read_data.next = self.counters.busy_cycles.val(),
                Region::Pixels => self.read_data.next = self.counters.pixels.val(),
                Region::Launches => self.read_data.next = self.counters.launches.val(),
                Region::Syncs => self.read_data.next = self.counters.syncs.val(),
                Region::Copies => self.read_data.next = self.copy.val(),
                Region::Registers => self.read_data.next = self.mirrored.val(),
                _ => self.read_data.next = 0.into(),
            }
        }

        if self.rst.val() {
            self.write.next.done = false;
            self.write.next.refused = false;
            self.read.next.done = false;
            self.read.next.refused = false;
            self.read_data.next = 0.into();
            self.irq.next = false;
            self.command.valid.next = false;
            self.even.next = 0.into();
            self.odd.next = 0.into();
            self.irq_enable.next = 0.into();
            self.was_synced.next = false;
            self.was_refused.next = false;
            self.resetting.next = false;
            self.clearing.next = true;
            self.locked.next = false;
        }
    }
}
