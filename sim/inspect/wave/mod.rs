//! Waveforms: a run as VCD or FST, with a GTKWave view. `docs/waveforms.md` describes them.
//!
//! [`Wave`] records a design. [`Writer`] takes the signals of any block.

mod filter;
mod held;
mod labels;
mod layout;
mod pipeline;
mod planes;
mod view;

use std::collections::HashMap;
use std::io::{self, Write};

pub use verite_hdl::wave::{CYCLE_NS, Format, Writer};
pub use view::View;

use crate::record::{Cycle, RecordError, Recorder, Taps};
use crate::rtl::Config;
use crate::rtl::hdl::verilog::Aliases;
use crate::run::Stalls;
use layout::RUN;
use pipeline::Pipeline;

#[cfg(doctest)]
#[doc = include_str!("../../../docs/waveforms.md")]
struct Manual;

/// Writes each cycle of the core to a waveform, and gathers its [`View`].
pub struct Wave<W: Write> {
    writer: Writer<W>,
    view: View,
    /// Only a waveform of all signals has one.
    pipeline: Option<Pipeline>,
    /// A sample, the labels, and then the pipeline's copies.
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
        let (taps, mut labels) = (Taps::of(config), labels::signals());
        let kept = filter::select(&taps, &labels, patterns)?;
        let signals: Vec<_> = kept.iter().map(|&i| taps.signals[i].clone()).collect();
        let (pipeline, groups) = match patterns {
            [] => Pipeline::new(&taps, &labels, config).map(|(new, groups)| (Some(new), groups))?,
            _ => (None, layout::by_block(&taps.top, &signals, &labels)),
        };
        let labelled = taps.signals.len()..taps.signals.len() + labels.len();
        let copies = || pipeline.iter().flat_map(|pipeline| &pipeline.signals);
        labels.extend(copies().map(|(signal, _)| signal.clone()));
        let aliases =
            Aliases::of(&taps.description).expect("the designs have only translatable logic");
        let mut net_places = HashMap::new();
        let places = (kept.iter())
            .map(|&i| {
                *net_places
                    .entry(aliases.source(&taps.paths[i]))
                    .or_insert(i)
            })
            .chain(labelled.clone())
            .chain(copies().map(|(_, index)| labelled.end + index));
        let tops = [(taps.top.as_str(), &signals[..]), (RUN, &labels)];
        Ok(Self {
            writer: Writer::with_places(out, format, &tops, places)?,
            view: View::new(groups),
            pipeline,
            values: vec![],
        })
    }

    /// About the bytes of so many cycles of a busy core.
    pub fn predict_bytes(&self, cycles: u64, stalls: &Stalls) -> u64 {
        self.writer.predict_bytes(cycles, stalls.percent().into())
    }

    fn gather(&mut self, cycle: &Cycle) {
        self.values.clone_from(&cycle.values);
        self.values.extend(labels::values(cycle));
        if let Some(pipeline) = &mut self.pipeline {
            pipeline.extend(cycle, &mut self.values);
        }
    }

    /// Completes the waveform, and gives back its output and its view.
    pub fn finish(self) -> io::Result<(W, View)> {
        Ok((self.writer.finish()?, self.view))
    }
}

impl<W: Write> Recorder for Wave<W> {
    fn record(&mut self, cycle: &Cycle) -> io::Result<()> {
        self.gather(cycle);
        let time = self.writer.cycle(cycle.number, &self.values)?;
        self.view.note(cycle, time);
        Ok(())
    }

    fn lead(&self) -> usize {
        self.pipeline.as_ref().map_or(0, Pipeline::lead)
    }

    fn preview(&mut self, cycle: &Cycle) {
        self.gather(cycle);
    }
}
