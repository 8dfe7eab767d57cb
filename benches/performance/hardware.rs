//! The core's cycles and rates, beside the chip's and the best open peer's.

use verite::isa::Command;
use verite::list::Header;
use verite::model;
use verite::program::workload::ShapeSet;
use verite::rtl::Config;
use verite::run::{self, Stalls, Testbench, simulation};

use crate::inputs::{SET_SIZE, TriangleSet};
use crate::synthesis::{Placed, SEEDS, designs, rasters};
use crate::table::Table;

pub const PEER: &str = "RasterIX";
/// RasterIX's rasterizer and interpolator at f28d012, in the flow of `make synth`.
const PEER_MEGAHERTZ: f64 = 109.5;
const PEER_LOGIC_CELLS: u64 = 3_774;
const PEER_CYCLES: [(&str, f64); 4] = [
    ("10", 96.7),
    ("50", 185.8),
    ("1000", 1444.5),
    ("spot", 168.7),
];

pub const CHIP_MEGAHERTZ: f64 = 50.0;

/// One design on each set.
pub struct Rate {
    pub design: String,
    megahertz: Option<f64>,
    logic_cells: Option<u64>,
    cycles: Vec<Option<f64>>,
}

impl Rate {
    /// Millions of triangles a second.
    pub fn on(&self, set: usize) -> Option<f64> {
        Some(self.megahertz? / self.cycles[set]?)
    }

    /// The same as a multiple of another design's.
    pub fn against(&self, other: &Self, set: usize) -> Option<f64> {
        Some(self.on(set)? / other.on(set)?)
    }
}

fn cycles_each(commands: &[Command], config: Config, stalls: Stalls) -> anyhow::Result<f64> {
    let stats = Testbench::new(simulation(config), commands, stalls).finish(&mut ())?;
    Ok(stats.cycles as f64 / stats.primitives.len() as f64)
}

/// The peer first, then the chip, then each configuration for each target.
pub fn rates(sets: &[TriangleSet]) -> anyhow::Result<Vec<Rate>> {
    let peer_cycles = |set: &TriangleSet| PEER_CYCLES.iter().find(|(name, _)| *name == set.name);
    let busy_cycles = |set: &TriangleSet| {
        let primitives = model::run(&set.commands, &mut ()).primitives;
        Some(primitives.iter().map(|p| p.busy).sum::<u64>() as f64 / primitives.len() as f64)
    };
    let mut rates = vec![
        Rate {
            design: PEER.into(),
            megahertz: Some(PEER_MEGAHERTZ),
            logic_cells: Some(PEER_LOGIC_CELLS),
            cycles: sets.iter().map(|set| Some(peer_cycles(set)?.1)).collect(),
        },
        Rate {
            design: "V2200, not loading".into(),
            megahertz: Some(CHIP_MEGAHERTZ),
            logic_cells: None,
            cycles: sets.iter().map(busy_cycles).collect(),
        },
    ];
    for config in designs() {
        let placed = Placed::read(config, &SEEDS)?;
        let cycles = sets
            .iter()
            .map(|set| cycles_each(&set.commands, config, Stalls::NONE).map(Some));
        rates.push(Rate {
            design: config.to_string(),
            megahertz: placed.as_ref().map(Placed::megahertz),
            logic_cells: placed.map(|placed| placed.cells("TRELLIS_COMB")),
            cycles: cycles.collect::<Result<_, _>>()?,
        });
    }
    Ok(rates)
}

pub fn tables(sets: &[TriangleSet], rates: &[Rate]) -> [Table; 4] {
    let table = |key, title, figure: &dyn Fn(&Rate, usize) -> Option<f64>| {
        let mut table = Table::new(key, title);
        for rate in rates {
            table.row("Design", &rate.design);
            for (index, set) in sets.iter().enumerate() {
                table.cell(&set.name, figure(rate, index));
            }
        }
        table
    };
    let times_peer = |rate: &Rate, set| rate.against(&rates[0], set);
    let per_cell = |rate: &Rate, set| {
        Some(times_peer(rate, set)? * PEER_LOGIC_CELLS as f64 / rate.logic_cells? as f64)
    };
    [
        table("cycles", "Cycles a triangle", &|rate, set| rate.cycles[set]),
        table("rates", "Millions of triangles a second", &Rate::on),
        table("times_peer", "Times RasterIX's rate", &times_peer),
        table(
            "per_cell",
            "Times RasterIX's rate per logic cell",
            &per_cell,
        ),
    ]
}

pub fn other_shapes() -> anyhow::Result<Table> {
    let back_pressure = Stalls::each(0, 50, 1);
    let loads = [
        ("Dots", ShapeSet::dots(1, SET_SIZE)?, Stalls::NONE),
        (
            "Lines of 100",
            ShapeSet::lines(1, SET_SIZE, 100.0)?,
            Stalls::NONE,
        ),
        (
            "Slivers of 100",
            ShapeSet::slivers(1, SET_SIZE, 100.0)?,
            Stalls::NONE,
        ),
        (
            "Set 50, ready half the time",
            ShapeSet::triangles(1, SET_SIZE, 50.0)?,
            back_pressure,
        ),
    ];
    let mut table = Table::new("other_shapes", "Cycles a primitive, on other loads");
    for config in Config::ALL {
        table.row("Design", config);
        for (name, set, stalls) in &loads {
            table.cell(name, cycles_each(&set.program(), config, stalls.clone())?);
        }
    }
    Ok(table)
}

/// The raster design, beside the core that is given finished commands.
pub fn from_vertices(sets: &[TriangleSet]) -> anyhow::Result<Table> {
    let mut table = Table::new("from_vertices", "Cycles a triangle, from separate vertices");
    for config in rasters() {
        table.row("Design", config);
        let megahertz = Placed::read(config, &SEEDS)?.map(|placed| placed.megahertz());
        for set in sets {
            let stats = run::list(&set.list, config, &mut ())?;
            let cycles = stats.cycles as f64 / stats.primitives.len() as f64;
            let alone = cycles_each(&set.commands, config, Stalls::NONE)?;
            table.cell(&set.name, cycles);
            table.cell(format!("{}: over the core", set.name), cycles / alone);
            table.cell(
                format!("{}: M a second", set.name),
                megahertz.map(|clock| clock / cycles),
            );
        }
        // The first packet holds all of the set.
        let mut culled = sets[0].list.clone();
        culled.0[1] |= (Header::CULL_CLOCKWISE | Header::CULL_COUNTERCLOCKWISE).0;
        let cycles = run::list(&culled, config, &mut ())?.cycles;
        table.cell("Culled", cycles as f64 / f64::from(culled.0[2]));
    }
    Ok(table)
}
