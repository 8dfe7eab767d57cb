//! Holds each word of a vertex to its range.

use verite_hdl::*;

use super::parsed::{Piece, Slot};

/// x or y, in pixels.
pub type Coordinate = Fixed<17, 4>;

#[apply(bundle)]
pub struct Position {
    pub x: Coordinate,
    pub y: Coordinate,
}

/// A vertex whose words have all been seen.
#[apply(bundle)]
pub struct Placed {
    pub slot: Slot,
    pub position: Position,
    /// One of them was out of range, so nothing is drawn with it.
    pub is_bad: bool,
}

/// Gives each vertex's position 2 cycles after its last word.
#[apply(block)]
pub struct Vetting {
    pub rst: Input<bool>,
    pub piece: Input<Piece>,
    pub placed: Outlet<Placed, Always>,
    pub bad_vertex: Output<bool>,
    pub bad_w: Output<bool>,

    bits: Wire<U<32>>,
    field: Wire<U<9>>,
    halves: [Wire<U<16>>; 2],
    /// A half of 0x8000 is 2048. Those up to 0x800F are out of range.
    is_negative: [Wire<bool>; 2],
    coordinates: [Reg<U<17>>; 2],
    /// Of x, y, each half as a colour, z, and u or v.
    outliers: [Reg<bool>; 6],
    is_outside: Wire<bool>,
    is_behind: Reg<bool>,
    is_first: Reg<bool>,
    is_last: Reg<bool>,
    slot: Reg<Slot>,
}

impl Vetting {
    pub const LATENCY: usize = 2;
}

#[apply(logic)]
impl Logic for Vetting {
    #[hdl_gen]
    fn update(&mut self) {
        self.bits.next = self.piece.val().bits;
        self.field.next = self.piece.val().field;
        for i in 0..2 {
            self.halves[i].next = self.bits.val().get_bits::<16>(16 * i);
            self.is_negative[i].next =
                self.halves[i].val().get_bit(15) && self.halves[i].val().get_bits::<11>(4).any();
            self.coordinates[i].next = self.halves[i].val().get_bits::<17>(0)
                | (self.is_negative[i].val().get_bits::<17>(0) << 16);
            self.outliers[i].next = self.field.val().get_bit(0)
                && self.halves[i].val().get_bit(15)
                && !self.is_negative[i].val()
                && self.halves[i].val().get_bits::<4>(0).any();
            comment!("A fine colour is at most 255.");
            self.outliers[2 + i].next = self.field.val().get_bits::<4>(5).any()
                && self.piece.val().is_fine
                && self.halves[i].val().get_bits::<8>(8).all()
                && self.halves[i].val().get_bits::<8>(0).any();
        }
        comment!("z is at most 65535, and u and v at most 32767 from zero.");
        self.outliers[4].next = self.field.val().get_bit(1)
            && (self.bits.val().get_bits::<5>(27).any()
                || (self.bits.val().get_bits::<16>(11).all()
                    && self.bits.val().get_bits::<11>(0).any()));
        self.outliers[5].next = self.field.val().get_bits::<2>(3).any()
            && (self.halves[1].val() == 0x8000
                || (self.halves[1].val() == 0x7FFF && self.halves[0].val().any()));
        if !self.field.val().get_bit(2) {
            self.is_behind.next = false;
        } else if self.piece.val().is_integer {
            self.is_behind.next = self.bits.val().get_bit(31) || !self.bits.val().any();
        } else {
            self.is_behind.next = self.bits.val().get_bit(31)
                || self.bits.val().get_bits::<8>(23).all()
                || !self.bits.val().get_bits::<8>(23).any();
        }
        self.is_first.next = self.field.val().get_bit(0);
        self.is_last.next = self.piece.val().is_last;
        self.slot.next = self.piece.val().slot;

        self.is_outside.next = self.outliers[0].val()
            || self.outliers[1].val()
            || self.outliers[2].val()
            || self.outliers[3].val()
            || self.outliers[4].val()
            || self.outliers[5].val();
        self.placed.valid.next = self.is_last.val();
        self.placed.next.slot = self.slot.val();
        self.placed.next.is_bad = self.is_outside.val()
            || self.is_behind.val()
            || (self.placed.val().is_bad && !self.is_first.val());
        if self.is_first.val() {
            self.placed.next.position.x = self.coordinates[0].val().into();
            self.placed.next.position.y = self.coordinates[1].val().into();
        }
        self.bad_vertex.next = self.bad_vertex.val() || self.is_outside.val();
        self.bad_w.next = self.bad_w.val() || self.is_behind.val();

        if self.rst.val() {
            for i in 0..6 {
                self.outliers[i].next = false;
            }
            self.is_behind.next = false;
            self.bad_vertex.next = false;
            self.bad_w.next = false;
        }
    }
}
