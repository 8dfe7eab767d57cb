//! The view of a whole design, in pipeline order, and the signals that it adds to the waveform.
//!
//! In `pipeline.txt`, a line that is not indented begins a group, which starts folded if the line
//! ends in `...`. An `if` gives the signals that must be non-zero for the next rows to hold
//! anything. Any other line has a signal's path and its caption.

use std::collections::HashMap;

use heck::ToSnakeCase;

use super::held::Held;
use super::layout::{RUN, clock, radix, row};
use super::view::{Group, Row};
use crate::record::{Cycle, RecordError, Taps};
use crate::rtl::Config;
use crate::rtl::hdl::wave::BLANK;
use crate::rtl::hdl::{Role, Signal};

/// Holds if all the values are non-zero in any one of these lists of places.
type Condition = Vec<Vec<usize>>;

/// Copies of signals that are blank while their stage holds nothing.
pub struct Pipeline {
    held: Held,
    conditions: Vec<Condition>,
    /// The condition and the place of each copy's original.
    copies: Vec<(usize, usize)>,
    /// The copies by their names in the file, each with its index among them.
    pub signals: Vec<(Signal, usize)>,
    /// Kept between cycles for its memory.
    holding: Vec<bool>,
}

impl Pipeline {
    /// A cycle's values are those of `taps`, and then those of `labels`.
    pub fn new(
        taps: &Taps,
        labels: &[Signal],
        config: Config,
    ) -> Result<(Self, Vec<Group>), RecordError> {
        let held = Held::signals();
        let tops = [("", &taps.signals[..]), ("run.", labels), ("held.", &held)];
        let sources = tops.into_iter().flat_map(|(top, signals)| {
            (signals.iter()).map(move |signal| (format!("{top}{}", signal.path()), signal))
        });
        let sources = sources
            .zip(0..)
            .map(|((path, signal), place)| (path, (signal, place)));
        let sources: HashMap<_, _> = sources.collect();
        let find = |path: &str| {
            let found = sources
                .get(path)
                .or_else(|| sources.get(&format!("core.{path}")));
            found.copied().ok_or_else(|| taps.missing(path))
        };

        let mut pipeline = Self {
            held: Held::new(taps, config)?,
            conditions: vec![],
            copies: vec![],
            signals: vec![],
            holding: vec![],
        };
        let (mut groups, mut condition) = (Vec::<Group>::new(), None);
        for line in text(taps, config).lines() {
            if let Some(test) = line.strip_prefix("  if ") {
                let all = |names: &str| names.split(" & ").map(|name| Ok(find(name)?.1)).collect();
                let any: Result<_, RecordError> = test.split(" | ").map(all).collect();
                condition = Some(index_of(&mut pipeline.conditions, any?));
                continue;
            }
            let entry = line
                .strip_prefix("    ")
                .and_then(|row| row.split_once(' '));
            let Some(((path, caption), group)) = entry.zip(groups.last_mut()) else {
                condition = None;
                groups.push(Group {
                    title: line.trim_end_matches('.').into(),
                    is_folded: line.ends_with('.'),
                    rows: vec![],
                });
                continue;
            };
            let row = match condition {
                None if path == "clk" => clock(&taps.top),
                None if path.starts_with("run.") => row(RUN, find(path)?.0),
                None => row(&taps.top, find(path)?.0),
                Some(condition) => {
                    let (original, place) = find(path)?;
                    let copy = Signal {
                        scope: vec![group.title.to_snake_case()],
                        name: caption.to_snake_case(),
                        role: Role::Wire,
                        leaf: original.leaf.clone(),
                    };
                    let row = Row::of(RUN, &copy, radix(original));
                    let index = index_of(&mut pipeline.copies, (condition, place));
                    pipeline.signals.push((copy, index));
                    row
                }
            };
            group.rows.push(row.captioned(caption));
        }
        Ok((pipeline, groups))
    }

    /// How many cycles it must have seen to know what each stage holds.
    pub fn lead(&self) -> usize {
        self.held.lead()
    }

    /// Appends the value of each copy to a cycle's values.
    pub fn extend(&mut self, cycle: &Cycle, values: &mut Vec<u64>) {
        let given = values.len();
        self.held.values(cycle, values);
        let originals = values.len();
        let holds = |any: &Condition| any.iter().any(|all| all.iter().all(|&at| values[at] != 0));
        self.holding.clear();
        self.holding.extend(self.conditions.iter().map(holds));
        for &(condition, place) in &self.copies {
            let holds = self.holding[condition];
            values.push(if holds { values[place] } else { BLANK });
        }
        values.drain(given..originals);
    }
}

/// `pipeline.txt` with the groups of the design's input, and a group for each further lane.
fn text(taps: &Taps, config: Config) -> String {
    let input = match config.takes_list() {
        true => include_str!("setup.txt"),
        false => "Commands\n    run.offered_opcode opcode\n    run.offered_register register\n",
    };
    let mut text = include_str!("pipeline.txt").replace("INPUT\n", input);
    for lane in 1..config.lanes() {
        let stem = format!("m_axis_frag_tdata_{lane}_");
        text += &format!("Lane {lane}...\n  if m_axis_frag_tvalid & {stem}shade_valid\n");
        for path in taps.paths.iter().filter(|path| path.starts_with(&stem)) {
            text += &format!("    {path} {}\n", path.rsplit('_').next().unwrap_or(path));
        }
    }
    text
}

/// Adds an item unless it is there.
fn index_of<T: PartialEq>(items: &mut Vec<T>, item: T) -> usize {
    let known = items.iter().position(|known| *known == item);
    known.unwrap_or_else(|| {
        items.push(item);
        items.len() - 1
    })
}
