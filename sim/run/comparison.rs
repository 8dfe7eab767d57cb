//! Devices in lockstep, held to the model.

use std::sync::mpsc::{self, SyncSender};
use std::{mem, thread};

use super::{Difference, RunError, Stalls, Testbench};
use crate::isa::{Command, Fragment, LANE_FIELDS, LaneField, Opcode};
use crate::list::List;
use crate::model::Model;
use crate::model::Sink;
use crate::model::{PrimitiveStats, Stats};
use crate::rtl::hdl::bench::Lockstep;
use crate::rtl::{Config, Core};

/// The model runs ahead in a thread of its own, by a few batches of this many fragments.
const BATCH: usize = 1 << 14;

/// A fragment with its primitive's number.
type Numbered = (u32, Fragment);

/// One run of a program after a reset. The RISC's registers must be zero, or written before use.
#[derive(Clone, Debug)]
pub struct Comparison<'a> {
    /// The program.
    pub commands: &'a [Command],
    /// The devices' configuration.
    pub config: Config,
    /// The pauses at the ports.
    pub stalls: Stalls,
    /// Cuts the run short after this many cycles, the reset's included.
    pub max_cycles: u64,
}

impl Comparison<'_> {
    /// Runs it, and stops at the first difference: between the devices' ports in a cycle, or from
    /// the model in a fragment. A run that ends must also have the model's faults, rows and pixels,
    /// a `synced` pulse in each `sync`'s place among the fragments, and for the core with `v2200` timing and no stalls its cycles.
    pub fn run(&self, devices: &mut Lockstep, sink: &mut impl Sink) -> Result<Stats, RunError> {
        self.judge(devices, None, sink)
    }

    /// The same, but the devices get `list`, which must draw what the commands do.
    pub fn run_list(
        &self,
        list: &List,
        devices: &mut Lockstep,
        sink: &mut impl Sink,
    ) -> Result<Stats, RunError> {
        self.judge(devices, Some(list), sink)
    }

    fn judge(
        &self,
        devices: &mut Lockstep,
        list: Option<&List>,
        sink: &mut impl Sink,
    ) -> Result<Stats, RunError> {
        let name = devices.names().collect::<Vec<_>>().join(", ");
        let difference = |cycle, (field, found, expected): Mismatch| Difference {
            cycle,
            field,
            values: vec![(name.clone(), found), ("model".into(), expected)],
        };
        thread::scope(|scope| {
            let (sender, batches) = mpsc::sync_channel(2);
            let model = scope.spawn(|| predict(self.commands, self.config, sender));
            let mut judge = Judge {
                expected: batches.into_iter().flatten(),
                judged: 0,
                mismatch: None,
            };
            let mut bench = match list {
                Some(list) => Testbench::of_list(devices, &list.0, self.stalls.clone()),
                None => Testbench::new(devices, self.commands, self.stalls.clone()),
            };
            let mut fences = vec![];
            for _ in 0..self.max_cycles {
                let is_running = bench.step(&mut (&mut judge, &mut *sink))?;
                if let Some(mismatch) = judge.mismatch.take() {
                    return Err(difference(bench.cycle(), mismatch).into());
                }
                if bench.outputs().synced {
                    fences.push(judge.judged);
                }
                if !is_running {
                    judge.expected.for_each(drop);
                    let (mut stats, places) = model.join().expect("the model does not panic");
                    if let Some(list) = list.filter(|_| self.config.takes_list()) {
                        stats.faults = stats.faults | list.faults();
                    }
                    let mismatch = self.judge_stats(bench.stats(), &stats);
                    if let Some(mismatch) = mismatch.or_else(|| judge_fences(&fences, &places)) {
                        return Err(difference(bench.cycle(), mismatch).into());
                    }
                    break;
                }
            }
            Ok(bench.into_stats())
        })
    }

    fn judge_stats(&self, found: &Stats, expected: &Stats) -> Option<Mismatch> {
        type Measure<T> = (&'static str, bool, fn(&T) -> u64);
        let is_timed =
            !self.config.is_fast() && !self.config.takes_list() && self.stalls.are_none();
        let of_primitive: [Measure<PrimitiveStats>; 4] = [
            ("scanlines", true, |primitive| primitive.scanlines),
            ("pixels", true, |primitive| primitive.pixels),
            ("launch", is_timed, |primitive| primitive.launch),
            ("busy", is_timed, |primitive| primitive.busy),
        ];
        let of_run: [Measure<Stats>; 3] = [
            ("launches", true, |run| run.primitives.len() as u64),
            ("fault", true, |run| run.faults.0.into()),
            ("cycles", is_timed, |run| run.cycles),
        ];
        fn first<T>(measures: &[Measure<T>], found: &T, expected: &T) -> Option<Mismatch> {
            let mut applying = measures.iter().filter(|(_, applies, _)| *applies);
            let (name, _, of) = applying.find(|(_, _, of)| of(found) != of(expected))?;
            Some((name.to_string(), of(found) as i64, of(expected) as i64))
        }
        let mut pairs = found
            .primitives
            .iter()
            .zip(&expected.primitives)
            .enumerate();
        let in_primitive = pairs.find_map(|(number, (found, expected))| {
            let (name, found, expected) = first(&of_primitive, found, expected)?;
            Some((format!("{name} of primitive {number}"), found, expected))
        });
        in_primitive.or_else(|| first(&of_run, found, expected))
    }
}

/// A field, the devices' value and the model's.
type Mismatch = (String, i64, i64);

/// Compares the numbers of fragments that come before each `sync`.
fn judge_fences(found: &[i64], expected: &[i64]) -> Option<Mismatch> {
    let counts = (
        "synced pulses".into(),
        found.len() as i64,
        expected.len() as i64,
    );
    let places = found.iter().zip(expected).enumerate();
    let places = places.map(|(n, (&a, &b))| (format!("fragments before sync {n}"), a, b));
    [counts].into_iter().chain(places).find(|(_, a, b)| a != b)
}

/// Runs the model for as long as its fragments are wanted. Also gives the number of fragments
/// before each `sync`.
fn predict(
    commands: &[Command],
    config: Config,
    sender: SyncSender<Vec<Numbered>>,
) -> (Stats, Vec<i64>) {
    let mut batcher = Batcher {
        batch: vec![],
        sender,
        is_wanted: true,
    };
    let (mut model, mut stats) = (Model::new(), Stats::default());
    let (mut fragments, mut fences) = (0, vec![]);
    for &command in commands {
        let step = model.execute(command, &mut batcher);
        stats.primitives.extend(step.launched);
        fragments += step.launched.map_or(0, |launch| launch.pixels as i64);
        if command.opcode() == Some(Opcode::Sync) {
            fences.push(fragments);
        }
        if !batcher.is_wanted {
            break;
        }
    }
    batcher.send();
    stats.cycles = model.cycles(Core::fragment_latency(config) as u64);
    stats.faults = model.faults();
    (stats, fences)
}

struct Batcher {
    batch: Vec<Numbered>,
    sender: SyncSender<Vec<Numbered>>,
    is_wanted: bool,
}

impl Batcher {
    fn send(&mut self) {
        self.is_wanted = self.sender.send(mem::take(&mut self.batch)).is_ok();
    }
}

impl Sink for Batcher {
    fn accept(&mut self, primitive: u32, fragments: &[Fragment]) {
        self.batch.accept(primitive, fragments);
        if self.batch.len() >= BATCH {
            self.send();
        }
    }
}

/// Keeps the first way in which fragments are not the expected ones.
struct Judge<I> {
    expected: I,
    judged: i64,
    mismatch: Option<Mismatch>,
}

impl<I: Iterator<Item = Numbered>> Sink for Judge<I> {
    fn accept(&mut self, primitive: u32, fragments: &[Fragment]) {
        for &fragment in fragments {
            let expected = self.expected.next();
            if expected != Some((primitive, fragment)) && self.mismatch.is_none() {
                self.mismatch = Some(match expected {
                    Some(expected) => mismatch(self.judged, (primitive, fragment), expected),
                    None => (
                        "the number of fragments".into(),
                        self.judged + 1,
                        self.judged,
                    ),
                });
            }
            self.judged += 1;
        }
    }
}

#[cold]
fn mismatch(index: i64, found: Numbered, expected: Numbered) -> Mismatch {
    let fields = LANE_FIELDS.map(|field| {
        let of = |fragment: Fragment| lane_value(&fragment.to_lane(), field);
        (field.name, of(found.1), of(expected.1))
    });
    let primitive = ("primitive", found.0.into(), expected.0.into());
    let mut all = [primitive].into_iter().chain(fields);
    let (name, found, expected) = all.find(|(_, a, b)| a != b).expect("they differ");
    (format!("{name} of fragment {index}"), found, expected)
}

/// A field as `--fragments` shows it.
fn lane_value(lane: &[u64; 3], field: LaneField) -> i64 {
    let spare = 64 - field.width;
    let at_top = lane[field.offset / 64] >> (field.offset % 64) << spare;
    match field.name {
        "x" | "y" | "u" | "v" => at_top as i64 >> spare,
        _ => (at_top >> spare) as i64,
    }
}
