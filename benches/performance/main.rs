//! The benchmark. `make bench` runs it, and `docs/performance.md` has its figures.

mod chart;
mod hardware;
mod host;
mod inputs;
mod measure;
mod simulators;
mod synthesis;
mod table;

use std::fs;
use std::path::PathBuf;

use anyhow::{Context, ensure};
use clap::{Parser, Subcommand, ValueEnum};

use inputs::TriangleSet;
use table::Table;

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Section {
    Hardware,
    Simulators,
    Library,
    Commands,
}

#[derive(Parser)]
struct Args {
    /// A file of triangles, one a line: x0 y0 x1 y1 x2 y2 in 1/16 pixel. `tris_NAME.txt` replaces
    /// the generated set NAME
    #[arg(long = "set", value_name = "FILE", num_args = 1..)]
    sets: Vec<PathBuf>,
    /// Run only these
    #[arg(long, value_enum, num_args = 1..)]
    only: Vec<Section>,
    /// Where the JSON and the chart go
    #[arg(long, value_name = "DIR", default_value = "build/bench")]
    out: PathBuf,
    /// Cargo passes this
    #[arg(long, hide = true, global = true)]
    bench: bool,
    #[command(subcommand)]
    task: Option<Task>,
}

#[derive(Subcommand)]
enum Task {
    /// Show the results of place and route, and fail if one misses its target
    Synth {
        configs: Vec<String>,
        #[arg(long, num_args = 1.., required = true)]
        seeds: Vec<u32>,
    },
    /// Run a command, and print its peak memory
    #[command(hide = true)]
    Watch {
        #[arg(last = true)]
        command: Vec<String>,
    },
}

fn main() -> anyhow::Result<()> {
    let args = Args::parse();
    match &args.task {
        Some(Task::Synth { configs, seeds }) => return check_synthesis(configs, seeds),
        Some(Task::Watch { command }) => return measure::watch(command),
        None => {}
    }

    fs::create_dir_all(&args.out)?;
    let sets = TriangleSet::all(&args.sets)?;
    let wanted = |section| args.only.is_empty() || args.only.contains(&section);
    let mut json = serde_json::Map::new();
    let mut show = |table: Table| {
        println!("{table}");
        json.insert(table.key.into(), table.into_json());
    };
    if wanted(Section::Hardware) {
        let rates = hardware::rates(&sets)?;
        show(synthesis::table(
            &synthesis::placed_designs(),
            &synthesis::SEEDS,
        )?);
        hardware::tables(&sets, &rates)
            .into_iter()
            .for_each(&mut show);
        show(hardware::other_shapes()?);
        show(hardware::from_vertices(&sets)?);
        svg::save(
            args.out.join("performance.svg"),
            &chart::draw(&sets, &rates),
        )?;
    }
    if wanted(Section::Simulators) {
        simulators::tables(&sets)?.into_iter().for_each(&mut show);
    }
    if wanted(Section::Library) {
        show(host::library()?);
    }
    if wanted(Section::Commands) {
        host::commands()?.into_iter().for_each(&mut show);
    }
    let path = args.out.join("bench.json");
    fs::write(&path, serde_json::to_string_pretty(&json)?)?;
    println!("Wrote {}", path.display());
    Ok(())
}

fn check_synthesis(names: &[String], seeds: &[u32]) -> anyhow::Result<()> {
    let named = |name: &String| {
        let config = synthesis::placed_designs()
            .into_iter()
            .find(|c| c.to_string() == *name);
        config.with_context(|| format!("{name} is not a configuration"))
    };
    let configs = names.iter().map(named).collect::<Result<Vec<_>, _>>()?;
    println!("{}", synthesis::table(&configs, seeds)?);
    for config in configs {
        let placed = synthesis::Placed::read(config, seeds)?;
        let placed = placed.with_context(|| format!("{config} has not been placed"))?;
        ensure!(placed.meets_target(config), "{config} misses its target");
    }
    Ok(())
}
