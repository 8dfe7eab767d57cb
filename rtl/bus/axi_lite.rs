//! The window on AXI4-Lite.

use super::decoder::Decoder;
use super::window::{Store, Window};
use crate::Config;
use crate::engine::FragmentPort;
use verite_hdl::*;

/// The Triangle Engine as an AXI4-Lite subordinate. It takes a write every 2 cycles, and answers
/// reads while a write waits.
#[apply(block)]
#[new(config: Config)]
pub struct AxiLite {
    /// Synchronous and active high. One cycle is enough, and one is needed after power-up.
    pub rst: Input<bool>,
    pub s_axil_awaddr: Input<U<12>>,
    pub s_axil_awvalid: Input<bool>,
    pub s_axil_awready: OutputWire<bool>,
    pub s_axil_wdata: Input<U<32>>,
    pub s_axil_wstrb: Input<U<4>>,
    pub s_axil_wvalid: Input<bool>,
    pub s_axil_wready: OutputWire<bool>,
    pub s_axil_bresp: OutputWire<U<2>>,
    pub s_axil_bvalid: OutputWire<bool>,
    pub s_axil_bready: Input<bool>,
    pub s_axil_araddr: Input<U<12>>,
    pub s_axil_arvalid: Input<bool>,
    pub s_axil_arready: OutputWire<bool>,
    pub s_axil_rdata: OutputWire<U<32>>,
    pub s_axil_rresp: OutputWire<U<2>>,
    pub s_axil_rvalid: OutputWire<bool>,
    pub s_axil_rready: Input<bool>,
    #[new(config.lanes())]
    pub m_axis_frag: FragmentPort,
    /// One pulse for each `sync`, between the fragments before it and those after it.
    pub synced: OutputWire<bool>,
    /// High while a bit is set in both STATUS and IRQ_ENABLE.
    pub irq: OutputWire<bool>,

    #[new(config.takes_list())]
    write_decoder: Decoder,
    #[new(config.takes_list())]
    read_decoder: Decoder,
    #[new(config)]
    window: Window,
    store: Reg<Store>,
    has_write_address: Reg<bool>,
    has_store: Reg<bool>,
    has_read_address: Reg<bool>,
    /// A response was not taken at once. The window keeps it, as it gets no new request.
    write_response_waits: Reg<bool>,
    read_response_waits: Reg<bool>,
}

#[apply(logic)]
impl Logic for AxiLite {
    #[hdl_gen]
    fn update(&mut self) {
        comment!("Writes. The response to a refused access is SLVERR.");
        self.s_axil_awready.next = !self.has_write_address.val() || self.window.write.val().done;
        self.s_axil_wready.next = !self.has_store.val() || self.window.write.val().done;
        self.s_axil_bvalid.next = self.window.write.val().done || self.write_response_waits.val();
        self.s_axil_bresp.next = self.window.write.val().refused.get_bits::<2>(0) << 1;
        self.write_decoder.take.next = self.s_axil_awready.val();
        self.write_decoder.word.next = self.s_axil_awaddr.val().get_bits::<10>(2);
        if self.s_axil_awready.val() {
            self.has_write_address.next = self.s_axil_awvalid.val();
        }
        if self.s_axil_wready.val() {
            self.has_store.next = self.s_axil_wvalid.val();
            self.store.next.data = self.s_axil_wdata.val();
            self.store.next.strobes = self.s_axil_wstrb.val();
        }
        self.write_response_waits.next = self.s_axil_bvalid.val() && !self.s_axil_bready.val();
        self.window.writing.next = self.has_write_address.val()
            && self.has_store.val()
            && !self.write_response_waits.val();
        self.window.commit.next = self.window.writing.val() && !self.window.write.val().done;
        self.window.write_at.next = self.write_decoder.location.val();
        self.window.store.next = self.store.val();

        comment!("Reads.");
        self.s_axil_arready.next = !self.has_read_address.val() || self.window.read.val().done;
        self.s_axil_rvalid.next = self.window.read.val().done || self.read_response_waits.val();
        self.s_axil_rresp.next = self.window.read.val().refused.get_bits::<2>(0) << 1;
        self.s_axil_rdata.next = self.window.read_data.val();
        self.read_decoder.take.next = self.s_axil_arready.val();
        self.read_decoder.word.next = self.s_axil_araddr.val().get_bits::<10>(2);
        if self.s_axil_arready.val() {
            self.has_read_address.next = self.s_axil_arvalid.val();
        }
        self.read_response_waits.next = self.s_axil_rvalid.val() && !self.s_axil_rready.val();
        self.window.reading.next = self.has_read_address.val() && !self.read_response_waits.val();
        self.window.read_at.next = self.read_decoder.location.val();

        comment!("The ports that are not the bus's.");
        Stream::join(&mut self.window.m_axis_frag, &mut self.m_axis_frag);
        self.synced.next = self.window.synced.val();
        self.irq.next = self.window.irq.val();

        if self.rst.val() {
            self.has_write_address.next = false;
            self.has_store.next = false;
            self.has_read_address.next = false;
            self.write_response_waits.next = false;
            self.read_response_waits.next = false;
        }
    }
}
