//! The writes that setup's stages give, as registers with values.

use super::{Cycle, RecordError, Tap, Taps};
use crate::isa::{Register, Value};

/// Reads a stream of writes to the engine's registers.
pub struct WriteTaps {
    valid: Tap,
    bank: Tap,
    pair: Tap,
    /// For the even and the odd register: whether it is written, and with what.
    halves: [(Tap, Tap); 2],
}

impl WriteTaps {
    pub fn new(taps: &Taps, stream: &str) -> Result<Self, RecordError> {
        let tap = |field: &str| taps.find(&format!("{stream}_{field}"));
        Ok(Self {
            valid: tap("valid")?,
            bank: tap("bank")?,
            pair: tap("pair")?,
            halves: [
                (tap("to_even")?, tap("even")?),
                (tap("to_odd")?, tap("odd")?),
            ],
        })
    }

    /// The even register's value and the odd one's, if this cycle has them.
    pub fn values(&self, cycle: &Cycle) -> [Option<Value>; 2] {
        let index = 16 * self.bank.bits(cycle) + 2 * self.pair.bits(cycle);
        [0, 1].map(|half| {
            let (is_written, bits) = &self.halves[half];
            let register = Register(Register::X_TOP.0 + index as u8 + half as u8);
            (self.valid.is_set(cycle) && is_written.is_set(cycle))
                .then(|| Value(register, bits.bits(cycle) as u32))
        })
    }
}
