//! Keeps the vertices' attributes, and gives each parameter's value at the three corners.

use verite_hdl::*;

use super::lens::{Factor, Recipe};
use super::parsed::{Piece, Slot};
use crate::Config;
use crate::engine::{Kind, Pair, Scale};

/// One of a parameter's two turns: first for its gradient across, then for the one along.
#[apply(bundle)]
pub struct Turn {
    pub pair: Pair,
    pub is_odd: bool,
    pub is_along: bool,
    /// Which of the pair are named.
    pub to_even: bool,
    pub to_odd: bool,
    pub is_colour: bool,
    /// It is Q, U or V.
    pub is_texture: bool,
    /// It is one of those, and w is named.
    pub is_divided: bool,
    pub kind: Kind,
    pub is_affine: bool,
    pub deepest: U<5>,
}

/// A parameter at the corners, in its register's format.
#[apply(bundle)]
pub struct Values {
    pub first: S<32>,
    pub middle: S<32>,
    pub last: S<32>,
}

/// Multiplies a value a cycle by its factor, and shows the last three.
#[apply(block)]
pub struct Scaler {
    pub value: Input<S<32>>,
    pub factor: Input<Factor>,
    pub values: Output<Values>,

    #[new(Config::V2200, false)]
    scale: Scale,
    #[new(Scale::latency(Config::V2200))]
    shift: Delay<U<5>>,
    coarse: Reg<S<38>>,
    bit_shift: Reg<U<2>>,
    fine: Wire<S<35>>,
}

impl Scaler {
    /// From a value until it is `last`.
    const LATENCY: usize = Scale::latency(Config::V2200) + 2;
}

#[apply(logic)]
impl Logic for Scaler {
    #[hdl_gen]
    fn update(&mut self) {
        self.scale.value.next = self.value.val().get_bits::<48>(0) << 16;
        self.scale.fraction.next = self.factor.val().mantissa;
        self.shift.next = self.factor.val().shift;
        self.coarse.next = self.scale.product.val().get_bits::<38>(10) >> (self.shift.val() & 28);
        self.bit_shift.next = self.shift.val().get_bits::<2>(0);
        self.fine.next = self.coarse.val().get_bits::<35>(0) >> self.bit_shift.val();
        self.values.next.last = self.fine.val().get_bits::<32>(0);
        self.values.next.middle = self.values.val().last;
        self.values.next.first = self.values.val().middle;
    }
}

/// Spends 4 cycles on each named pair. In three of them it reads a corner, and scales both halves.
#[apply(block)]
pub struct Fetch {
    pub rst: Input<bool>,
    pub piece: Input<Piece>,
    pub recipe: Inlet<Recipe, Always>,
    #[new(Self::LATENCY - 1)]
    pub turn: LateOutlet<Turn>,
    /// They hold for both of a parameter's turns. One that is not named is zero.
    pub values: Output<Values>,

    /// For z, u and v, and for the four pairs of colours as 8.8.
    #[init([(); 7].map(|()| Ram::new(RamStyle::Block)))]
    banks: [Ram<U<32>, 9>; 7],
    storing: Reg<U<7>>,
    stored_slot: Reg<Slot>,
    /// As the word came, or else its red and alpha; and its green and blue.
    stored: [Reg<U<32>>; 2],
    bits: Wire<U<32>>,
    field: Wire<U<9>>,

    /// The pairs that are left, as the recipe has them.
    pairs: Reg<U<6>>,
    phase: Reg<U<2>>,
    named: Wire<U<8>>,
    is_colour: Wire<bool>,
    is_texture: Wire<bool>,
    now: Wire<Turn>,
    slot: Reg<Slot>,
    #[new(1 + RAM_LATENCY)]
    arriving: Delay<Turn>,
    #[new(2 + RAM_LATENCY)]
    factor: Delay<Factor>,
    arrived: Reg<Turn>,
    colours: Reg<U<32>>,
    wholes: [Reg<U<32>>; 2],
    halves: [Reg<U<32>>; 2],
    factors: [Reg<Factor>; 2],
    even: Scaler,
    odd: Scaler,
    #[new(2)]
    late_odd: Delay<Values>,
    #[new(Self::LATENCY - 2)]
    late_phase: Delay<U<2>>,
}

impl Fetch {
    /// From the recipe to the first turn: the pairs, the slot, two choices, and three corners.
    pub const LATENCY: usize = 4 + RAM_LATENCY + Scaler::LATENCY + 3;
}

#[apply(logic)]
impl Logic for Fetch {
    #[hdl_gen]
    fn update(&mut self) {
        comment!("Store. A word of four bytes is two pairs of colours.");
        self.bits.next = self.piece.val().bits;
        self.field.next = self.piece.val().field;
        self.stored_slot.next = self.piece.val().slot;
        self.storing.next = self.field.val().get_bits::<1>(1).get_bits::<7>(0)
            | (self.field.val().get_bits::<7>(3) << 1);
        self.stored[0].next = self.bits.val();
        self.stored[1].next = self.bits.val();
        if !self.piece.val().is_fine && self.field.val().get_bits::<4>(5).any() {
            self.storing.next =
                (self.field.val().get_bits::<7>(2) | self.field.val().get_bits::<7>(1)) & 0x78;
            self.stored[0].next = (self.bits.val() >> 24 << 24) | ((self.bits.val() >> 8) & 0xFF00);
            self.stored[1].next = (self.bits.val() << 24) | (self.bits.val() & 0xFF00);
        }
        for i in 0..7 {
            self.banks[i].write.next = self.storing.val().get_bit(i);
            self.banks[i].write_address.next = self.stored_slot.val();
            self.banks[i].write_data.next = self.stored[0].val();
            self.banks[i].read.next = true;
            self.banks[i].advance.next = true;
            self.banks[i].read_address.next = self.slot.val();
        }
        self.banks[4].write_data.next = self.stored[1].val();
        self.banks[6].write_data.next = self.stored[1].val();

        comment!("Go through the pairs.");
        self.phase.next = self.phase.val() + 1;
        if self.recipe.valid.val() {
            self.phase.next = 0.into();
            self.pairs.next = self.recipe.val().pairs;
        } else if self.phase.val().all() {
            self.pairs.next = self.pairs.val() & (self.pairs.val() - 1);
        }
        self.named.next = self.recipe.val().style.named;
        self.now.next.is_along = self.phase.val().get_bit(0);
        self.now.next.is_odd = self.phase.val().get_bit(1);
        self.is_colour.next = !self.pairs.val().get_bits::<2>(0).any();
        self.is_texture.next =
            !self.is_colour.val() && (self.phase.val().get_bit(1) || !self.pairs.val().get_bit(0));
        self.now.next.is_colour = self.is_colour.val();
        self.now.next.is_texture = self.is_texture.val();
        self.now.next.is_divided = self.is_texture.val() && self.named.val().get_bit(1);
        self.now.next.kind = self.recipe.val().style.kind;
        self.now.next.is_affine = self.recipe.val().is_affine;
        self.now.next.deepest = self.recipe.val().deepest;
        self.now.next.to_even = true;
        self.now.next.to_odd = true;
        if self.pairs.val().get_bit(0) {
            self.now.next.pair = Pair::Zq;
            self.now.next.to_even = self.named.val().get_bit(0);
            self.now.next.to_odd = self.named.val().get_bit(1);
        } else if self.pairs.val().get_bit(1) {
            self.now.next.pair = Pair::Uv;
            self.now.next.to_even = self.named.val().get_bit(2);
            self.now.next.to_odd = self.named.val().get_bit(3);
        } else if self.pairs.val().get_bit(2) {
            self.now.next.pair = Pair::Ra;
            self.now.next.to_even = self.named.val().get_bit(4);
            self.now.next.to_odd = self.named.val().get_bit(6);
        } else if self.pairs.val().get_bit(3) {
            self.now.next.pair = Pair::Gb;
        } else if self.pairs.val().get_bit(4) {
            self.now.next.pair = Pair::R2f;
            self.now.next.to_even = self.named.val().get_bit(5);
            self.now.next.to_odd = self.named.val().get_bit(7);
        } else {
            self.now.next.pair = Pair::G2b2;
        }
        self.turn.next = self.now.val();
        self.turn.valid.next = self.pairs.val().any();
        self.arriving.next = self.now.val();
        if self.phase.val().get_bit(1) {
            self.slot.next = self.recipe.val().slots.last;
            self.factor.next = self.recipe.val().factors[2];
        } else if self.phase.val().get_bit(0) {
            self.slot.next = self.recipe.val().slots.middle;
            self.factor.next = self.recipe.val().factors[1];
        } else {
            self.slot.next = self.recipe.val().slots.first;
            self.factor.next = self.recipe.val().factors[0];
        }

        comment!("Pick each half and its factor, which is 1 without perspective.");
        match self.arriving.val().pair {
            Pair::Ra => self.colours.next = self.banks[3].read_data.val(),
            Pair::Gb => self.colours.next = self.banks[4].read_data.val(),
            Pair::R2f => self.colours.next = self.banks[5].read_data.val(),
            _ => self.colours.next = self.banks[6].read_data.val(),
        }
        self.wholes[0].next = self.banks[1].read_data.val();
        self.wholes[1].next = self.banks[2].read_data.val();
        if self.arriving.val().pair == Pair::Zq {
            self.wholes[0].next = self.banks[0].read_data.val() & 0x7FF_FFFF;
            self.wholes[1].next = 0x100_0000.into();
        }
        self.arrived.next = self.arriving.val();
        for i in 0..2 {
            self.halves[i].next = self.wholes[i].val();
            if self.arrived.val().is_colour {
                self.halves[i].next =
                    self.colours.val().get_bits::<16>(16 * i).get_bits::<32>(0) << 8;
            }
            self.factors[i].next = self.factor.val();
        }
        if !self.arrived.val().to_even {
            self.halves[0].next = 0.into();
        }
        if !self.arrived.val().to_odd {
            self.halves[1].next = 0.into();
        }
        if self.arrived.val().is_affine || self.arrived.val().pair != Pair::Uv {
            self.factors[0].next.mantissa = 0x1_0000.into();
            self.factors[0].next.shift = 6.into();
        }
        if self.arrived.val().is_affine || self.arrived.val().is_colour {
            self.factors[1].next.mantissa = 0x1_0000.into();
            self.factors[1].next.shift = 6.into();
        }
        self.even.value.next = self.halves[0].val().into();
        self.even.factor.next = self.factors[0].val();
        self.odd.value.next = self.halves[1].val().into();
        self.odd.factor.next = self.factors[1].val();

        self.late_odd.next = self.odd.values.val();
        self.late_phase.next = self.phase.val();
        if self.late_phase.val() == 0 {
            self.values.next = self.even.values.val();
        } else if self.late_phase.val() == 2 {
            self.values.next = self.late_odd.val();
        }

        if self.rst.val() {
            self.pairs.next = 0.into();
        }
    }
}
