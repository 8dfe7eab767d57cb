//! Waveforms: a run as VCD or FST, with a GTKWave view. `docs/waveforms.md` describes them.
//!
//! [`Wave`] records the core. [`Writer`] takes the signals of any block.

mod filter;
mod fst;
mod labels;
mod layout;
mod vcd;
mod view;
mod writer;

use std::io::{self, Write};

pub use view::View;
pub use writer::{CYCLE_NS, Format, Writer};

use crate::record::{Cycle, RecordError, Recorder, Taps};
use crate::rtl::Config;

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
    /// The signals that the filter keeps, as places in a sample.
    kept: Vec<usize>,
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
        Ok(Self {
            writer: Writer::new(out, format, &[(CORE, &signals), (RUN, &labels)])?,
            view: View::new(groups),
            kept,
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
        self.values.clear();
        self.values
            .extend(self.kept.iter().map(|&i| cycle.values[i]));
        self.values.extend(labels::values(cycle));
        let time = self.writer.cycle(cycle.number, &self.values)?;
        self.view.note(cycle, time);
        Ok(())
    }
}
