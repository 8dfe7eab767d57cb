//! How a signal's values read in a view, and the view of any choice of signals.

use super::view::{Group, Radix, Row};
use crate::record::Taps;
use crate::rtl::hdl::Signal;

/// The scope of the signals that only label the run.
pub const RUN: &str = "run";

/// The view of the signals that a filter has kept: all of them, with a group for each stage.
pub fn by_block(top: &str, signals: &[Signal], labels: &[Signal]) -> Vec<Group> {
    let labels = labels
        .iter()
        .map(|label| row(RUN, label).captioned(&label.name));
    let mut groups = vec![Group {
        title: RUN.into(),
        is_folded: false,
        rows: [clock(top).captioned("clk")]
            .into_iter()
            .chain(labels)
            .collect(),
    }];
    for signal in signals {
        let path = signal.path();
        let path = Taps::within_core(&path);
        let (title, caption) = path.split_once('.').unwrap_or((top, path));
        let place = groups.iter().position(|group| group.title == title);
        let place = place.unwrap_or_else(|| {
            groups.push(Group {
                title: title.into(),
                is_folded: false,
                rows: vec![],
            });
            groups.len() - 1
        });
        groups[place].rows.push(row(top, signal).captioned(caption));
    }
    groups
}

pub fn clock(top: &str) -> Row {
    Row::new(format!("{top}.clk"), Radix::Binary)
}

pub fn row(top: &str, signal: &Signal) -> Row {
    Row::of(top, signal, radix(signal))
}

/// A number reads in the format of its type. A wide word without one is most likely raw bits.
pub fn radix(Signal { name, leaf, .. }: &Signal) -> Radix {
    let is_mask = name.ends_with("lanes") || name.ends_with("fault");
    match leaf.point {
        _ if !leaf.states.is_empty() => Radix::Name,
        _ if leaf.width == 1 || is_mask => Radix::Binary,
        0 if leaf.width > 17 && !leaf.signed => Radix::Hex,
        point => Radix::Decimal {
            signed: leaf.signed,
            fraction_bits: point as u32,
        },
    }
}
