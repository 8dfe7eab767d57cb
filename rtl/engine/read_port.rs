//! One source operand's way out of the register file.

use verite_hdl::*;
use verite_isa::CONSTANTS;

use super::instruction::Target;
use crate::Config;

/// Where the newest value of a register is.
#[apply(states)]
pub enum Source {
    Ram,
    Newest,
    Older,
    Oldest,
}

/// Reads a register or a pair from its own copy of the file.
///
/// The four instructions before this one have not reached the RAM yet. The results of three
/// are swapped in here; for the last, `stale` tells the adder to take its own result.
#[apply(block)]
#[new(config: Config)]
pub struct ReadPort {
    /// Nothing is written during it.
    pub rst: Input<bool>,
    pub register: Input<U<8>>,
    /// Two cycles after `register`: the instruction reads the whole pair.
    pub vector: Input<bool>,
    /// In that same cycle: the operands are `replacement`, not registers.
    pub replace: Input<bool>,
    pub replacement: [Input<U<32>>; 2],
    /// Where the results go, of the instructions that are being picked and added.
    pub picking: Input<Target>,
    pub adding: Input<Target>,
    /// Where `result` goes.
    pub writing: Input<Target>,
    pub result: [Input<U<32>>; 2],
    /// The pair. A single register comes in both halves.
    pub operand: [Output<U<32>>; 2],
    /// The instruction just before this one replaces the operand, whose bits then all say with
    /// which half. That leaves one LUT for each bit in the adder's loop.
    pub stale: [Output<bool>; 2],

    /// The even registers and the odd ones.
    #[init(register_banks(config.ram_style()))]
    banks: [Ram<U<32>, 7>; 2],
    read_register: Reg<U<8>>,
    is_odd: Reg<bool>,
    source: [Reg<Source>; 2],
    /// The newest, the older and the oldest result are for this pair.
    same_pair: [Reg<bool>; 3],
    wrote_halves: Reg<U<2>>,
    older: [Reg<U<32>>; 2],
    oldest: [Reg<U<32>>; 2],
    pair: Wire<U<7>>,
    in_adder: Reg<U<2>>,
    from_odd: [Wire<bool>; 2],
    current: [Wire<U<32>>; 2],
}

/// The even registers and the odd ones, as they are at power-up.
pub fn register_banks(style: RamStyle) -> [Ram<U<32>, 7>; 2] {
    [0, 1].map(|half| {
        let constant = move |pair: usize| CONSTANTS.get(2 * pair + half).copied();
        Ram::with(style, move |pair| {
            U::new(constant(pair).unwrap_or(0).into())
        })
    })
}

impl ReadPort {
    pub const LATENCY: usize = RAM_LATENCY + 1;
}

#[apply(logic)]
impl Logic for ReadPort {
    #[hdl_gen]
    fn update(&mut self) {
        comment!("Cycle 0: address the RAM, and compare with the writes that it will miss.");
        self.read_register.next = self.register.val();
        self.pair.next = self.register.val().get_bits::<7>(1);
        self.same_pair[0].next = self.picking.val().pair == self.pair.val();
        self.same_pair[1].next = self.adding.val().pair == self.pair.val();
        self.same_pair[2].next = self.writing.val().pair == self.pair.val();
        self.wrote_halves.next = self.writing.val().halves;
        for half in 0..2 {
            self.banks[half].read.next = true;
            self.banks[half].advance.next = true;
            self.banks[half].read_address.next = self.pair.val();
            self.banks[half].write.next =
                !self.rst.val() && self.writing.val().halves.get_bit(half);
            self.banks[half].write_address.next = self.writing.val().pair;
            self.banks[half].write_data.next = self.result[half].val();
            self.older[half].next = self.result[half].val();
            self.oldest[half].next = self.older[half].val();
        }

        comment!("Cycle 1: find the newest write to each half.");
        self.is_odd.next = self.read_register.val().get_bit(0);
        self.in_adder.next = 0.into();
        if self.picking.val().pair == self.read_register.val().get_bits::<7>(1) {
            self.in_adder.next = self.picking.val().halves;
        }
        for half in 0..2 {
            self.source[half].next = Source::Ram;
            if self.same_pair[2].val() && self.wrote_halves.val().get_bit(half) {
                self.source[half].next = Source::Oldest;
            }
            if self.same_pair[1].val() && self.writing.val().halves.get_bit(half) {
                self.source[half].next = Source::Older;
            }
            if self.same_pair[0].val() && self.adding.val().halves.get_bit(half) {
                self.source[half].next = Source::Newest;
            }
        }

        comment!("Cycle 2: pick it.");
        for half in 0..2 {
            match self.source[half].val() {
                Source::Ram => self.current[half].next = self.banks[half].read_data.val(),
                Source::Newest => self.current[half].next = self.result[half].val(),
                Source::Older => self.current[half].next = self.older[half].val(),
                Source::Oldest => self.current[half].next = self.oldest[half].val(),
            }
        }
        self.from_odd[0].next = self.is_odd.val() && !self.vector.val();
        self.from_odd[1].next = self.is_odd.val() || self.vector.val();
        for half in 0..2 {
            self.stale[half].next = false;
            if self.replace.val() {
                self.operand[half].next = self.replacement[half].val();
            } else if self
                .in_adder
                .val()
                .get_bit(self.from_odd[half].val().get_bits::<1>(0))
            {
                self.stale[half].next = true;
                self.operand[half].next = self.from_odd[half].val().get_bits::<32>(Repeated);
            } else if self.from_odd[half].val() {
                self.operand[half].next = self.current[1].val();
            } else {
                self.operand[half].next = self.current[0].val();
            }
        }
    }
}
