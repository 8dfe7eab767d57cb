//! What perspective needs of each vertex: 1/w, and how large u/w and v/w are.

use verite_hdl::*;

use super::parsed::{Piece, Slot};
use crate::Config;
use crate::engine::{Reciprocal, Share};

/// 1/w is `mantissa` / 2^`exponent`, in a unit that a primitive's vertices share.
#[apply(bundle)]
pub struct Distance {
    pub mantissa: Share,
    pub exponent: U<8>,
    /// How often U and V must be halved to fit, if this is the nearest vertex.
    pub excess: U<3>,
}

const RECIPROCAL: usize = Reciprocal::latency(Config::V2200);
/// From the mantissa to the excess: the room, the product, the largest one and its length.
const SIZING: usize = Multiplier::LATENCY + 2;

/// Gives each vertex's distance a fixed time after its last word.
#[apply(block)]
pub struct Distances {
    pub rst: Input<bool>,
    pub piece: Input<Piece>,
    #[new(Self::LATENCY)]
    pub slot: LateOutlet<Slot>,
    pub distance: Output<Distance>,

    bits: Wire<U<32>>,
    texels: Wire<S<32>>,
    divisor: Reg<U<32>>,
    #[new(Config::V2200)]
    reciprocal: Reciprocal,
    #[new(1 + RECIPROCAL)]
    is_w: Delay<bool>,
    #[new(1 + RECIPROCAL)]
    is_integer: Delay<bool>,
    #[new(1 + RECIPROCAL)]
    float_exponent: Delay<U<8>>,
    mantissa: Reg<Share>,
    exponent: Reg<U<8>>,
    #[new(SIZING - 1)]
    late_mantissa: Delay<Share>,
    #[new(SIZING - 1)]
    late_exponent: Delay<U<8>>,

    /// The top bits of the size of u or v, and zero for other words.
    #[new(2 + RECIPROCAL)]
    size: Delay<U<12>>,
    /// An eighth more than the mantissa, as room for the bits that `size` lacks, and for errors.
    roomy: Reg<U<18>>,
    #[new(Multiplier::LATENCY)]
    multiplier: Multiplier,
    #[new(1 + Multiplier::LATENCY)]
    restarts: Delay<bool>,
    reach: Reg<U<7>>,
}

impl Distances {
    pub const LATENCY: usize = 2 + RECIPROCAL + SIZING;
}

#[apply(logic)]
impl Logic for Distances {
    #[hdl_gen]
    fn update(&mut self) {
        self.bits.next = self.piece.val().bits;
        self.texels.next = self.bits.val().into();
        self.slot.next = self.piece.val().slot;
        self.slot.valid.next = self.piece.val().is_last;

        self.divisor.next = self.bits.val();
        if !self.piece.val().is_integer {
            self.divisor.next = (self.bits.val() & 0x7F_FFFF) | 0x80_0000;
        }
        self.reciprocal.q.next = self.divisor.val().into();
        self.reciprocal.divide.next = true;
        self.is_w.next = self.piece.val().field.get_bit(2);
        self.is_integer.next = self.piece.val().is_integer;
        self.float_exponent.next = self.bits.val().get_bits::<8>(23);
        if self.is_w.val() {
            self.mantissa.next = self.reciprocal.mantissa.val();
            self.exponent.next = self.float_exponent.val();
            if self.is_integer.val() {
                self.exponent.next = self.reciprocal.exponent.val().get_bits::<8>(0);
            }
        }
        self.late_mantissa.next = self.mantissa.val();
        self.late_exponent.next = self.exponent.val();
        self.distance.next.mantissa = self.late_mantissa.val();
        self.distance.next.exponent = self.late_exponent.val();

        self.size.next = 0.into();
        if self.piece.val().field.get_bits::<2>(3).any() {
            self.size.next = (self.texels.val().get_bits::<12>(19)
                ^ self.texels.val().get_bits::<12>(31))
            .into();
        }
        self.roomy.next =
            self.mantissa.val().get_bits::<18>(0) + self.mantissa.val().get_bits::<18>(3);
        self.multiplier.a.next = self.size.val().get_bits::<18>(0).into();
        self.multiplier.b.next = self.roomy.val().into();
        self.restarts.next = self.is_w.val();
        self.reach.next =
            self.reach.val() | unsigned_cast(self.multiplier.product.val().get_bits::<7>(22));
        if self.restarts.val() {
            self.reach.next = 0.into();
        }
        self.distance.next.excess = 0.into();
        for i in 0..7 {
            if self.reach.val().get_bit(i) {
                self.distance.next.excess = (i + 1).into();
            }
        }
    }
}
