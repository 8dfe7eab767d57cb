//! Setup's stages serve each parameter in turn, so their words have no one format. These signals
//! show them as numbers.

use super::labels::{byte_names, label};
use crate::isa::{Register, Value};
use crate::record::{Cycle, RecordError, Tap, Taps, WriteTaps};
use crate::rtl::hdl::Signal;

/// As many as any register has.
const FRACTION_BITS: u32 = 24;
const CORNERS: [&str; 3] = ["first", "middle", "last"];
const WRITERS: [&str; 2] = ["outline", "finish"];

/// Reads the values at the corners, and the writes.
pub struct Planes {
    pair: Tap,
    is_odd: Tap,
    corners: Vec<Tap>,
    writes: Vec<WriteTaps>,
}

impl Planes {
    pub fn new(taps: &Taps) -> Result<Self, RecordError> {
        let corners = CORNERS.map(|corner| taps.find(&format!("setup.fetch.values_{corner}")));
        let writes = WRITERS.map(|stage| WriteTaps::new(taps, &format!("setup.{stage}.write")));
        Ok(Self {
            pair: taps.find("setup.fetch.turn_pair")?,
            is_odd: taps.find("setup.fetch.turn_is_odd")?,
            corners: corners.into_iter().collect::<Result<_, _>>()?,
            writes: writes.into_iter().collect::<Result<_, _>>()?,
        })
    }

    /// In the order of [`values`](Self::values).
    pub fn signals() -> Vec<Signal> {
        let register = |name: &str| label(name, byte_names(|number| Register(number).to_string()));
        let number = |name: &str| {
            let mut signal = label(name, vec![]);
            signal.leaf.point = FRACTION_BITS as usize;
            signal
        };
        let mut signals = vec![register("parameter")];
        signals.extend(CORNERS.map(number));
        for half in WRITERS
            .iter()
            .flat_map(|stage| ["even", "odd"].map(|half| format!("{stage}_{half}")))
        {
            signals.extend([register(&format!("{half}_register")), number(&half)]);
        }
        signals
    }

    /// Appends a cycle's values. A half that is not written has register 0.
    pub fn values(&self, cycle: &Cycle, values: &mut Vec<u64>) {
        let parameter = Register(
            Register::X_TOP.0 + (2 * self.pair.bits(cycle) + self.is_odd.bits(cycle)) as u8,
        );
        values.push(parameter.0.into());
        values.extend(
            self.corners
                .iter()
                .map(|tap| number(Value(parameter, tap.bits(cycle) as u32))),
        );
        for value in self.writes.iter().flat_map(|taps| taps.values(cycle)) {
            values.extend(value.map_or([0; 2], |value| [value.0.0.into(), number(value)]));
        }
    }
}

fn number(Value(register, bits): Value) -> u64 {
    let (units, fraction_bits) = match register {
        Register::DX => (i64::from(bits & 0xF), 0),
        _ if register.is_slope_extension() => (bits.into(), 48),
        _ => (bits.cast_signed().into(), register.fraction_bits()),
    };
    ((i128::from(units) << FRACTION_BITS) >> fraction_bits) as u64
}
