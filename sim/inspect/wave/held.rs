//! Which pixel each stage holds. The hardware knows only part of that, so it is worked out here.

use std::collections::VecDeque;

use super::labels::number;
use super::planes::Planes;
use crate::record::{Cycle, RecordError, Tap, Taps};
use crate::rtl::Config;
use crate::rtl::engine::{Perspective, RowBounds};
use crate::rtl::hdl::Signal;

/// The stages that hold a beat, each with the names of its `valid`, `lanes`, `launch` and `run`.
const BEATS: [(&str, [&str; 4]); 3] = [
    (
        "sequencer",
        [
            "sequencer.beat_valid",
            "sequencer.beat_lanes",
            "dispatch.launch_count",
            "dispatch.run",
        ],
    ),
    (
        "subpixel",
        [
            "subpixel.late_beat_valid",
            "subpixel.late_beat_cargo_lanes",
            "subpixel.late_beat_launch",
            "subpixel.late_beat_run",
        ],
    ),
    (
        "span_walk",
        [
            "span_walk.beat_valid",
            "span_walk.beat_cargo_lanes",
            "span_walk.beat_launch",
            "span_walk.beat_run",
        ],
    ),
];

/// What is told of each stage's beat: whether there is one, and its first lane's pixel.
const FIELDS: [&str; 4] = ["valid", "primitive", "x", "y"];
type Pixel = [u64; FIELDS.len()];

/// Follows the beats down the pipeline.
pub struct Held {
    /// For each of [`BEATS`]: `valid`, `lanes`, `launch`, `swapxy`, `x` and `y`.
    beats: Vec<[Tap; 6]>,
    /// What entered the divide in each of its cycles, oldest first.
    dividing: VecDeque<Pixel>,
    edge_valid: Tap,
    edge_header: Tap,
    /// Bit n: the edge walk gave a row n cycles ago, and not a primitive's header.
    rows: u64,
    planes: Option<Planes>,
}

impl Held {
    /// How many cycles it must have seen to know what leaves the divide.
    pub fn lead(&self) -> usize {
        self.dividing.len()
    }

    pub fn new(taps: &Taps, config: Config) -> Result<Self, RecordError> {
        let beats = BEATS.iter().map(|(_, [valid, lanes, launch, run])| {
            let of_run = |field| taps.find(&format!("{run}_{field}"));
            Ok([
                taps.find(valid)?,
                taps.find(lanes)?,
                taps.find(launch)?,
                of_run("swapxy")?,
                of_run("x")?,
                of_run("y")?,
            ])
        });
        Ok(Self {
            beats: beats.collect::<Result<_, RecordError>>()?,
            dividing: vec![Pixel::default(); Perspective::latency(config)].into(),
            edge_valid: taps.find("edge_walk.crossing_valid")?,
            edge_header: taps.find("edge_walk.crossing_header")?,
            rows: 0,
            planes: config.takes_list().then(|| Planes::new(taps)).transpose()?,
        })
    }

    /// In the order of [`values`](Self::values).
    pub fn signals() -> Vec<Signal> {
        let stages = BEATS.map(|(stage, _)| stage).into_iter().chain(["divide"]);
        let pixels = stages.flat_map(|stage| FIELDS.map(|field| format!("{stage}_{field}")));
        let names = pixels.chain(["offered_primitive".into(), "row".into()]);
        names
            .map(|name| number(&name))
            .chain(Planes::signals())
            .collect()
    }

    /// Appends the next cycle's values.
    pub fn values(&mut self, cycle: &Cycle, values: &mut Vec<u64>) {
        let mut pixel = Pixel::default();
        for [valid, lanes, launch, swapxy, x, y] in &self.beats {
            // A beat has the low bits of its launch's number, and is only a few launches behind.
            let latest = cycle.primitive.map_or(0, u64::from);
            let behind = launch.wrap(latest.wrapping_sub(launch.bits(cycle)));
            let [x, y] = if swapxy.is_set(cycle) { [y, x] } else { [x, y] }
                .map(|tap| tap.units(cycle).cast_unsigned());
            let lanes = lanes.bits(cycle) * valid.bits(cycle);
            pixel = [lanes, latest.wrapping_sub(behind), x, y];
            values.extend(pixel);
        }
        self.dividing.push_back(pixel);
        values.extend(self.dividing.pop_front().into_iter().flatten());
        values.push(cycle.offered_primitive.unwrap_or_default().into());
        let has_row = self.edge_valid.is_set(cycle) && !self.edge_header.is_set(cycle);
        self.rows = self.rows << 1 | u64::from(has_row);
        values.push(self.rows >> RowBounds::LATENCY & 1);
        if let Some(planes) = &self.planes {
            planes.values(cycle, values);
        }
    }
}
