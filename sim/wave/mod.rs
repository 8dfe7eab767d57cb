//! Waveforms: a run as VCD or FST, with a GTKWave view. `docs/waveforms.md` describes them.
//!
//! [`Wave`] records the core. [`Writer`] takes the signals of any block.

mod changes;
mod filter;
mod fst;
mod labels;
mod layout;
mod vcd;
mod view;
mod worker;
mod writer;

use std::collections::HashMap;
use std::io::{self, Write};

pub use view::View;
pub use writer::{CYCLE_NS, Format, Writer};

use crate::record::{Cycle, RecordError, Recorder, Taps};
use crate::rtl::verilog::Aliases;
use crate::rtl::{Config, Core};

#[cfg(doctest)]
#[doc = include_str!("../../docs/waveforms.md")]
struct Manual;

/// The scope of the design.
const CORE: &str = "verite_core";
/// The scope of the signals that only label the run.
const RUN: &str = "run";

/// Writes each cycle of the core to a waveform, and gathers its [`View`].
pub struct Wave<W: Write> {
    writer: Writer<W>,
    view: View,
    /// A sample, and then the labels.
    values: Vec<u64>,
}

impl<W: Write> Wave<W> {
    /// Keeps the signals and blocks that `patterns` name, in which `*` and `?` are wildcards. With
    /// no pattern it keeps them all.
    pub fn new(
        out: W,
        format: Format,
        config: Config,
        patterns: &[String],
    ) -> Result<Self, RecordError> {
        let (taps, labels) = (Taps::of(config), labels::signals());
        let kept = filter::select(&taps, &labels, patterns)?;
        let signals: Vec<_> = kept.iter().map(|&i| taps.signals[i].clone()).collect();
        let groups = match patterns {
            [] => layout::pipeline(&taps, &labels, config)?,
            _ => layout::by_block(&signals, &labels),
        };
        let aliases =
            Aliases::of(&Core::new(config)).expect("the core has only translatable logic");
        let mut net_places = HashMap::new();
        let places = (kept.iter())
            .map(|&i| {
                *net_places
                    .entry(aliases.source(&taps.paths[i]))
                    .or_insert(i)
            })
            .chain(taps.signals.len()..);
        let tops = [(CORE, &signals[..]), (RUN, &labels)];
        Ok(Self {
            writer: Writer::with_places(out, format, &tops, places)?,
            view: View::new(groups),
            values: vec![],
        })
    }

    /// Completes the waveform, and gives back its output and its view.
    pub fn finish(self) -> io::Result<(W, View)> {
        Ok((self.writer.finish()?, self.view))
    }
}

impl<W: Write> Recorder for Wave<W> {
    fn record(&mut self, cycle: &Cycle) -> io::Result<()> {
        self.values.clone_from(&cycle.values);
        self.values.extend(labels::values(cycle));
        let time = self.writer.cycle(cycle.number, &self.values)?;
        self.view.note(cycle, time);
        Ok(())
    }
}
