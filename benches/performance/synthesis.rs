//! The results that `make synth` leaves in `build/synth`.

use std::collections::HashMap;
use std::fs;
use std::path::{Path, PathBuf};

use serde::Deserialize;
use verite::rtl::{Config, Design, Target, verilog};

use crate::table::Table;

/// The seeds of the published figures.
pub const SEEDS: [u32; 3] = [1, 2, 3];

/// With the ECP5's own cells, the share of its target that each seed must reach, and the most
/// flip-flops of one lane.
const SEED_SHARE: f64 = 0.95;
const ONE_LANE_FLIP_FLOPS: u64 = 9_123;

/// Each configuration of the core for each target.
pub fn designs() -> Vec<Config> {
    let targets = [Target::Ecp5, Target::Portable];
    Vec::from(
        targets
            .map(|target| Config::ALL.map(|config| config.with_target(target)))
            .as_flattened(),
    )
}

/// Setup and the core, with each number of lanes. The first has a target, and is placed.
pub fn rasters() -> Vec<Config> {
    let raster = |config: &Config| config.with_design(Design::Raster).with_target(Target::Ecp5);
    Config::ALL[1..].iter().map(raster).collect()
}

/// All that `make synth-all` places.
pub fn placed_designs() -> Vec<Config> {
    [&designs(), &rasters()[..1]].concat()
}

/// The least MHz, and the most logic cells, multipliers and block RAMs.
fn target(config: Config) -> (f64, u64, u64, u64) {
    let (ecp5, portable, logic, multipliers, rams) = match config.lanes() {
        _ if config.takes_list() => (150.0, 110.0, 13_000, 44, 42),
        1 => (160.0, 120.0, 6_500, 28, 18),
        2 => (155.0, 115.0, 8_500, 36, 26),
        _ => (150.0, 110.0, 12_000, 48, 42),
    };
    let is_ecp5 = config.target() == Target::Ecp5;
    (
        if is_ecp5 { ecp5 } else { portable },
        logic,
        multipliers,
        rams,
    )
}

/// The part of nextpnr's report that matters here.
#[derive(Deserialize)]
struct Report {
    fmax: HashMap<String, Clock>,
    utilization: HashMap<String, Cells>,
}

#[derive(Deserialize)]
struct Clock {
    achieved: f64,
}

#[derive(Deserialize)]
struct Cells {
    used: u64,
}

impl Report {
    fn read(path: &Path) -> anyhow::Result<Option<Self>> {
        let text = path.exists().then(|| fs::read(path)).transpose()?;
        Ok(text.map(|text| serde_json::from_slice(&text)).transpose()?)
    }

    fn megahertz(&self) -> f64 {
        let clocks = self.fmax.values().map(|clock| clock.achieved);
        clocks.reduce(f64::min).unwrap_or_default()
    }
}

/// One configuration on the LFE5U-85F with each seed, and perhaps on the LFE5U-25F.
pub struct Placed {
    seeds: Vec<Report>,
    small_chip: Option<Report>,
}

impl Placed {
    /// `None` unless all the seeds have run on the design as it is now.
    pub fn read(config: Config, seeds: &[u32]) -> anyhow::Result<Option<Self>> {
        let folder = PathBuf::from(format!("build/synth/{config}"));
        let placed_design = fs::read_to_string(folder.join("design.v"));
        if !placed_design.is_ok_and(|design| design == verilog::core(config)) {
            return Ok(None);
        }
        let seeds = seeds
            .iter()
            .map(|seed| Report::read(&folder.join(format!("85k-{seed}.json"))));
        let seeds = seeds.collect::<anyhow::Result<Option<_>>>()?;
        let small_chip = Report::read(&folder.join("25k-1.json"))?;
        Ok(seeds.map(|seeds| Self { seeds, small_chip }))
    }

    /// The median of the seeds, or the lower of the middle two.
    pub fn megahertz(&self) -> f64 {
        let mut all = Vec::from_iter(self.seeds.iter().map(Report::megahertz));
        all.sort_by(f64::total_cmp);
        all[(all.len() - 1) / 2]
    }

    pub fn cells(&self, kind: &str) -> u64 {
        self.seeds[0].utilization[kind].used
    }

    pub fn meets_target(&self, config: Config) -> bool {
        let (megahertz, logic, multipliers, rams) = target(config);
        let is_near = |seed: &Report| seed.megahertz() >= SEED_SHARE * megahertz;
        let is_ecp5 = config.target() == Target::Ecp5;
        self.megahertz() >= megahertz
            && (!is_ecp5 || self.seeds.iter().all(is_near))
            && (!is_ecp5
                || config.lanes() > 1
                || config.takes_list()
                || self.cells("TRELLIS_FF") <= ONE_LANE_FLIP_FLOPS)
            && self.cells("MULT18X18D") <= multipliers
            && self.cells("TRELLIS_COMB") <= logic
            && self.cells("DP16KD") <= rams
    }
}

pub fn table(configs: &[Config], seeds: &[u32]) -> anyhow::Result<Table> {
    let mut table = Table::new("synthesis", "Place and route, by nextpnr's estimate");
    let seed_names = Vec::from_iter(seeds.iter().map(u32::to_string)).join(", ");
    for &config in configs {
        table.row("Design", config);
        let Some(placed) = Placed::read(config, seeds)? else {
            table.cell("Note", "not placed as it is now: run `make synth-all`");
            continue;
        };
        table.cell("MHz", placed.megahertz());
        table.cell(
            format!("Seeds {seed_names}"),
            Vec::from_iter(placed.seeds.iter().map(Report::megahertz)),
        );
        for kind in ["TRELLIS_COMB", "TRELLIS_FF", "MULT18X18D", "DP16KD"] {
            table.cell(kind, placed.cells(kind));
        }
        let (megahertz, logic, multipliers, rams) = target(config);
        let verdict = if placed.meets_target(config) {
            "met"
        } else {
            "MISSED"
        };
        table.cell(
            "Target",
            format!("{megahertz} MHz, {logic}, {multipliers}, {rams}: {verdict}"),
        );
        if let Some(report) = &placed.small_chip {
            table.cell("MHz on the 25F", report.megahertz());
        }
    }
    Ok(table)
}
