//! A change times a weight.

use verite_hdl::*;

use super::weigher::Weight;

/// Multiplies exactly, one product a cycle.
#[apply(block)]
pub struct Product {
    pub change: Input<S<33>>,
    pub weight: Input<Weight>,
    pub product: Output<Fixed<64, 31>>,

    /// The change's low half times each half of the weight, and then its high half.
    #[init([(); 4].map(|()| Multiplier::new(Multiplier::LATENCY)))]
    parts: [Multiplier; 4],
    /// The highest and the lowest product do not overlap.
    outer: Reg<S<64>>,
    inner: Reg<S<34>>,
}

impl Product {
    pub const LATENCY: usize = Multiplier::LATENCY + 2;
}

#[apply(logic)]
impl Logic for Product {
    #[hdl_gen]
    fn update(&mut self) {
        for i in 0..2 {
            self.parts[i].a.next = self.change.val().get_bits::<18>(0) & 0xFFFF;
            self.parts[2 + i].a.next = self.change.val().get_bits::<18>(16);
            self.parts[i].b.next = self
                .weight
                .val()
                .get_bits::<16>(16 * i)
                .get_bits::<18>(0)
                .into();
            self.parts[2 + i].b.next = self
                .weight
                .val()
                .get_bits::<16>(16 * i)
                .get_bits::<18>(0)
                .into();
        }
        self.outer.next = (self.parts[3].product.val().get_bits::<64>(0) << 32)
            | unsigned_cast(self.parts[0].product.val())
                .get_bits::<32>(0)
                .get_bits::<64>(0)
                .to_signed_bits();
        self.inner.next = self.parts[1].product.val().get_bits::<34>(0)
            + self.parts[2].product.val().get_bits::<34>(0);
        self.product.next = (self.outer.val() + (self.inner.val().get_bits::<64>(0) << 16)).into();
    }
}
