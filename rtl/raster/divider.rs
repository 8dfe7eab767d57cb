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
    pub remainder: Output<U<N>>,
    pub divisor: Output<U<N>>,
    pub signs: Output<Signs>,
    /// The quotient's earlier bits.
    pub earlier: Output<U<32>>,
    /// The dividend's bits leave at the top, as the quotient's enter at the bottom.
    pub bits: Output<U<16>>,

    doubled: Wire<U<34>>,
    trial: Wire<U<34>>,
    fits: Wire<bool>,
    #[new(N + 1)]
    sign_bit: Setting<U<6>>,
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
        self.doubled.next = (self.remainder.val().get_bits::<34>(0) << 1)
            | (self.bits.val().get_bit(15) ^ self.signs.val().is_negative).get_bits::<34>(0);
        self.trial.next = self.doubled.val() - self.divisor.val().get_bits::<34>(0);
        self.fits.next = !self.trial.val().get_bit(self.sign_bit.val());
        self.remainder.next = self.doubled.val().get_bits::<N>(0);
        if self.fits.val() {
            self.remainder.next = self.trial.val().get_bits::<N>(0);
        }
        self.bits.next = (self.bits.val() << 1)
            | (self.signs.val().has_divisor && (self.fits.val() ^ self.signs.val().is_negative))
                .get_bits::<16>(0);

        self.done.next = self.start.val();
        if self.start.val() {
            self.remainder.next = self.high.val();
            self.bits.next = self.low.val();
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
            self.digits[i].given_quotient.next = (self.digits[i - 1].earlier.val() << 16)
                | self.digits[i - 1].bits.val().get_bits::<32>(0);
            self.digits[i].given_signs.next = self.digits[i - 1].signs.val();
        }
        comment!("The last one's.");
        for i in 0..self.digits.len() {
            self.is_due.next = self.digits[i].done.val();
            self.so_far.next = (self.digits[i].earlier.val().get_bits::<48>(0) << 16)
                | self.digits[i].bits.val().get_bits::<48>(0);
        }
        if self.is_due.val() {
            self.quotient.next = self.so_far.val();
        }
    }
}
