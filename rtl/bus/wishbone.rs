//! The window on Wishbone.

use super::decoder::Decoder;
use super::window::{Store, Window};
use crate::Config;
use crate::engine::FragmentPort;
use verite_hdl::*;

/// The Triangle Engine as a Wishbone B4 slave with classic cycles. It takes a write every 3 cycles.
#[apply(block)]
#[new(config: Config, signals_errors: bool)]
pub struct Wishbone {
    /// Synchronous and active high. One cycle is enough, and one is needed after power-up.
    pub rst: Input<bool>,
    pub wb_cyc_i: Input<bool>,
    pub wb_stb_i: Input<bool>,
    pub wb_we_i: Input<bool>,
    /// Counts words: bits 11:2 of a byte's address.
    pub wb_adr_i: Input<U<10>>,
    pub wb_dat_i: Input<U<32>>,
    pub wb_sel_i: Input<U<4>>,
    pub wb_dat_o: OutputWire<U<32>>,
    /// Falls with `wb_cyc_i` or `wb_stb_i`, in the same cycle. So does `wb_err_o`.
    pub wb_ack_o: OutputWire<bool>,
    pub wb_err_o: OutputWire<bool>,
    #[new(config.lanes())]
    pub m_axis_frag: FragmentPort,
    /// One pulse for each `sync`, between the fragments before it and those after it.
    pub synced: OutputWire<bool>,
    /// High while a bit is set in both STATUS and IRQ_ENABLE.
    pub irq: OutputWire<bool>,

    /// A refused access gets ERR in place of ACK. A master that ignores ERR, as VexRiscv and
    /// PicoRV32 do, then waits for ever.
    #[new(signals_errors)]
    signals_errors: Setting<bool>,
    #[new(config.takes_list())]
    decoder: Decoder,
    #[new(config)]
    window: Window,
    store: Reg<Store>,
    writing: Reg<bool>,
    reading: Reg<bool>,
    selected: Wire<bool>,
    wrote: Wire<bool>,
    has_read: Wire<bool>,
    requested: Wire<bool>,
}

#[apply(logic)]
impl Logic for Wishbone {
    #[hdl_gen]
    fn update(&mut self) {
        comment!("A cycle that the master has given up gets no answer, and writes nothing.");
        self.selected.next = self.wb_cyc_i.val() && self.wb_stb_i.val();
        self.wrote.next = self.selected.val() && self.writing.val() && self.window.write.val().done;
        self.has_read.next =
            self.selected.val() && self.reading.val() && self.window.read.val().done;
        self.window.commit.next = self.wrote.val();
        self.wb_err_o.next = false;
        if self.signals_errors.val() {
            self.wb_err_o.next = (self.wrote.val() && self.window.write.val().refused)
                || (self.has_read.val() && self.window.read.val().refused);
        }
        self.wb_ack_o.next = (self.wrote.val() || self.has_read.val()) && !self.wb_err_o.val();
        self.wb_dat_o.next = self.window.read_data.val();

        comment!("The bus is registered, and the window sees it a cycle late.");
        self.requested.next = self.selected.val() && !self.wrote.val() && !self.has_read.val();
        self.writing.next = self.requested.val() && self.wb_we_i.val();
        self.reading.next = self.requested.val() && !self.wb_we_i.val();
        self.store.next.data = self.wb_dat_i.val();
        self.store.next.strobes = self.wb_sel_i.val();
        self.decoder.take.next = true;
        self.decoder.word.next = self.wb_adr_i.val();
        self.window.writing.next = self.writing.val();
        self.window.write_at.next = self.decoder.location.val();
        self.window.store.next = self.store.val();
        self.window.reading.next = self.reading.val();
        self.window.read_at.next = self.decoder.location.val();

        comment!("The ports that are not the bus's.");
        Stream::join(&mut self.window.m_axis_frag, &mut self.m_axis_frag);
        self.synced.next = self.window.synced.val();
        self.irq.next = self.window.irq.val();

        if self.rst.val() {
            self.writing.next = false;
            self.reading.next = false;
        }
    }
}
