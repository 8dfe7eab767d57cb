//! Long division, a bit a cycle and 16 bits a stage.

use verite_hdl::*;

use super::relay::PERIOD;

/// Makes 16 more bits of a quotient. They are there in the one cycle in which `done` is high.
#[apply(block)]
pub struct Digit<const N: usize> {
    pub start: Input<bool>,
    /// It is below the divisor.
    pub high: Input<U<N>>,
    /// The dividend's next bits.
    pub low: Input<U<16>>,
    pub given_divisor: Input<U<N>>,
    pub given_quotient: Input<U<32>>,
    pub given_signs: Input<Signs>,
    #[new(PERIOD)]
    pub done: LateOutput<bool>,
    pub remainder: OutputWire<U<N>>,
    pub divisor: Output<U<N>>,
    pub signs: Output<Signs>,
    /// The quotient's earlier bits, and these.
    pub quotient: OutputWire<U<48>>,

    #[new(N + 1)]
    sign_bit: Setting<U<6>>,
    earlier: Reg<U<32>>,
    /// The dividend's bits leave at the top, as the quotient's enter at the bottom.
    bits: Reg<U<16>>,
    later_bits: Wire<U<16>>,
    incoming: Reg<bool>,
    doubled: Wire<U<34>>,
    trial: Wire<U<34>>,
    /// The choice between these two is left to the next cycle, where it comes before the carries.
    kept: Reg<U<N>>,
    reduced: Reg<U<N>>,
    is_short: Reg<bool>,
}

#[apply(bundle)]
pub struct Signs {
    /// Complementing both dividend and quotient makes an unsigned division round down.
    pub is_negative: bool,
    pub has_divisor: bool,
}

#[apply(logic)]
impl<const N: usize> Logic for Digit<N> {
    #[hdl_gen]
    fn update(&mut self) {
        self.remainder.next = self.kept.val();
        if !self.is_short.val() {
            self.remainder.next = self.reduced.val();
        }
        self.later_bits.next = (self.bits.val() << 1)
            | (self.signs.val().has_divisor
                && (self.is_short.val() == self.signs.val().is_negative))
                .get_bits::<16>(0);
        self.quotient.next =
            (self.earlier.val().get_bits::<48>(0) << 16) | self.later_bits.val().get_bits::<48>(0);

        self.bits.next = self.later_bits.val();
        self.incoming.next = self.bits.val().get_bit(14) ^ self.signs.val().is_negative;
        self.doubled.next =
            (self.remainder.val().get_bits::<34>(0) << 1) | self.incoming.val().get_bits::<34>(0);
        self.trial.next = self.doubled.val() - self.divisor.val().get_bits::<34>(0);
        self.kept.next = self.doubled.val().get_bits::<N>(0);
        self.reduced.next = self.trial.val().get_bits::<N>(0);
        self.is_short.next = self.trial.val().get_bit(self.sign_bit.val());

        self.done.next = self.start.val();
        if self.start.val() {
            self.kept.next = self.high.val();
            self.is_short.next = true;
            self.bits.next = self.low.val();
            self.incoming.next = self.low.val().get_bit(15) ^ self.given_signs.val().is_negative;
            self.divisor.next = self.given_divisor.val();
            self.earlier.next = self.given_quotient.val();
            self.signs.next = self.given_signs.val();
        }
    }
}

/// Divides `high` and `low`, followed by zeros, and rounds down. A division by zero gives zero. It
/// takes a period for each 16 bits of the quotient, and can start once a period.
#[apply(block)]
#[new(digits: usize)]
pub struct Divider<const N: usize> {
    pub start: Input<bool>,
    /// It is below the divisor. A negative dividend must have zero here.
    pub high: Input<U<N>>,
    pub low: Input<U<16>>,
    pub is_negative: Input<bool>,
    pub divisor: Input<U<N>>,
    /// It holds until the next one is due.
    pub quotient: Output<U<48>>,

    #[init(vec![Digit::default(); digits])]
    digits: Vec<Digit<N>>,
    is_due: Wire<bool>,
    so_far: Wire<U<48>>,
}

/// The cycles from a [`Divider`]'s `start` to its `quotient`.
pub const fn division_latency(digits: usize) -> usize {
    digits * PERIOD + 1
}

#[apply(logic)]
impl<const N: usize> Logic for Divider<N> {
    #[hdl_gen]
    fn update(&mut self) {
        self.digits[0].start.next = self.start.val();
        self.digits[0].high.next = self.high.val();
        self.digits[0].low.next = self.low.val();
        self.digits[0].given_divisor.next = self.divisor.val();
        self.digits[0].given_quotient.next = 0.into();
        self.digits[0].given_signs.next.is_negative = self.is_negative.val();
        self.digits[0].given_signs.next.has_divisor = self.divisor.val().any();
        for i in 1..self.digits.len() {
            self.digits[i].start.next = self.digits[i - 1].done.val();
            self.digits[i].high.next = self.digits[i - 1].remainder.val();
            self.digits[i].low.next = 0.into();
            self.digits[i].given_divisor.next = self.digits[i - 1].divisor.val();
            self.digits[i].given_quotient.next =
                self.digits[i - 1].quotient.val().get_bits::<32>(0);
            self.digits[i].given_signs.next = self.digits[i - 1].signs.val();
        }
        comment!("The last one's.");
        for i in 0..self.digits.len() {
            self.is_due.next = self.digits[i].done.val();
            self.so_far.next = self.digits[i].quotient.val();
        }
        if self.is_due.val() {
            self.quotient.next = self.so_far.val();
        }
    }
}
