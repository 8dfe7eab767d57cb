//! Cycles a second in each simulator, with every fragment computed and digested.

use std::io;

use anyhow::{Context, anyhow, ensure};
use rust_hdl::prelude::{
    Bits, Block, Local, Logic, LogicBlock, Signal, Sim, Simulation, block, probe, write_vcd_change,
    write_vcd_dump, write_vcd_header,
};
use verite::isa::Command;
use verite::model;
use verite::rtl::hdl::bench::Probes;
use verite::rtl::hdl::signals;
use verite::rtl::stock::{TriangleEngine, command_bits};
use verite::rtl::{Config, Core, Target};
use verite::run::{Backend, Stalls, Testbench, simulation};
use verite::wave::Format;

use crate::hardware::CHIP_MEGAHERTZ;
use crate::host;
use crate::inputs::TriangleSet;
use crate::measure::quickest;
use crate::synthesis::rasters;
use crate::table::Table;

/// The slow simulators run only the start of a set.
const SHORT_RUN_COMMANDS: usize = 1000;

fn short(commands: &[Command]) -> &[Command] {
    &commands[..commands.len().min(SHORT_RUN_COMMANDS)]
}

/// Millions of cycles a second, not counting the backend's start-up.
fn rate(backend: Backend, config: Config, commands: &[Command]) -> anyhow::Result<f64> {
    let expected = model::run(commands, &mut ()).checksum;
    let mut device = backend.device(config, Probes::Ports)?;
    let (seconds, stats) = quickest(|| match device.as_deref_mut() {
        Some(device) => Ok(Testbench::new(device, commands, Stalls::NONE).finish(&mut ())?),
        None => Ok(model::run(commands, &mut ())),
    })?;
    ensure!(stats.checksum == expected, "{backend} drew something else");
    Ok(stats.cycles as f64 / seconds / 1e6)
}

/// The same for the set's list.
fn list_rate(backend: Backend, config: Config, set: &TriangleSet) -> anyhow::Result<f64> {
    let mut device = backend
        .device(config, Probes::Ports)?
        .context("it has no ports")?;
    let (seconds, stats) = quickest(|| {
        Ok(Testbench::of_list(&mut device, &set.list.0, Stalls::NONE).finish(&mut ())?)
    })?;
    ensure!(
        stats.checksum == model::run(&set.commands, &mut ()).checksum,
        "{backend} drew something else"
    );
    Ok(stats.cycles as f64 / seconds / 1e6)
}

/// The rate of the stock block under rust-hdl's `Simulation`, with a testbench thread that wakes
/// in every cycle. The nets inside it are still ours, so this flatters it.
fn stock_rate(config: Config, commands: &[Command]) -> anyhow::Result<f64> {
    fn run<const LANES: usize>(config: Config, commands: &'static [Command]) -> anyhow::Result<()> {
        let mut simulation = Simulation::new();
        simulation.add_clock(5, |engine: &mut Box<TriangleEngine<LANES>>| {
            engine.clock.next = !engine.clock.val()
        });
        simulation.add_testbench(move |mut sim: Sim<TriangleEngine<LANES>>| {
            let (mut engine, mut left) = (sim.init()?, commands);
            engine.rst.next = true;
            engine = sim.wait(10, engine)?;
            (engine.rst.next, engine.m_axis_frag_tready.next) = (false, true);
            while !left.is_empty() || !engine.idle.val() {
                let offered = engine
                    .s_axis_cmd_tready
                    .val()
                    .then(|| left.split_off_first())
                    .flatten();
                engine.s_axis_cmd_tvalid.next = offered.is_some();
                engine.s_axis_cmd_tdata.next = command_bits(offered.copied().unwrap_or_default());
                engine = sim.wait(10, engine)?;
            }
            sim.done(engine)
        });
        let mut engine = Box::new(TriangleEngine::new(config.timing())?);
        engine.connect_all();
        let ran = simulation.run(engine, u64::MAX);
        ran.map_err(|error| anyhow!("{error:?}"))
    }
    let commands = &*commands.to_vec().leak();
    let cycles = verite::run::rtl(commands, config, &mut ())?.cycles;
    let (seconds, ()) = quickest(|| match config.lanes() {
        1 => run::<1>(config, commands),
        2 => run::<2>(config, commands),
        _ => run::<4>(config, commands),
    })?;
    Ok(cycles as f64 / seconds / 1e6)
}

/// A stock signal for each of the core's. Wider ones are cut short, which flatters the probe.
#[derive(LogicBlock)]
struct Copies {
    bits: Vec<Signal<Local, bool>>,
    words: Vec<Signal<Local, Bits<16>>>,
}

impl Logic for Copies {
    fn update(&mut self) {}
}

/// The rate while rust-hdl's own probe writes every signal, once a cycle.
fn stock_probe_rate(commands: &[Command]) -> anyhow::Result<f64> {
    let signals = signals(&Core::new(Config::V2200));
    let (bits, words): (Vec<_>, _) = (0..signals.len()).partition(|&i| signals[i].leaf.width == 1);
    let (seconds, cycles) = quickest(|| {
        let mut copies = Copies {
            bits: bits.iter().map(|_| Signal::default()).collect(),
            words: words.iter().map(|_| Signal::default()).collect(),
        };
        let mut bench = Testbench::new(simulation(Config::V2200), commands, Stalls::NONE);
        let mut probe = write_vcd_header(io::BufWriter::new(io::sink()), &copies);
        probe = write_vcd_dump(probe, &copies);
        let mut values = vec![];
        while bench.step(&mut ())? {
            values.clear();
            bench.sample(&mut values)?;
            for (copy, &index) in copies.bits.iter_mut().zip(&bits) {
                copy.next = values[index] == 1;
            }
            for (copy, &index) in copies.words.iter_mut().zip(&words) {
                copy.next = (values[index] & 0xFFFF).into();
            }
            copies.update_all();
            probe.timestamp(bench.cycle().unwrap_or_default())?;
            probe = write_vcd_change(probe, &copies);
        }
        Ok(bench.stats().cycles)
    })?;
    Ok(cycles as f64 / seconds / 1e6)
}

/// The same with our writer.
fn wave_rate(format: Format, commands: &[Command]) -> anyhow::Result<f64> {
    let (seconds, stats) = quickest(|| host::wave(commands, format))?;
    Ok(stats.cycles as f64 / seconds / 1e6)
}

pub fn tables(sets: &[TriangleSet]) -> anyhow::Result<[Table; 3]> {
    let typical = sets
        .iter()
        .find(|set| set.name == "50")
        .context("no set 50")?;
    let mut rtl = Table::new("simulators", "Millions of cycles a second, on set 50");
    for config in Config::ALL {
        let ours = rate(Backend::Rtl, config, &typical.commands)?;
        let verilator = rate(Backend::Verilator, config, &typical.commands)?;
        let stock = stock_rate(config, short(&typical.commands))?;
        let icarus = rate(Backend::Icarus, config, short(&typical.commands))?;
        rtl.row("Design", config).cell("rust-hdl, own loop", ours);
        for (name, other) in [
            ("Verilator", verilator),
            ("stock Simulation", stock),
            ("Icarus", icarus),
        ] {
            rtl.cell(name, other)
                .cell(format!("Times {name}"), ours / other);
        }
    }

    let raster = rasters()[0].with_target(Target::Portable);
    let [ours, verilator] =
        [Backend::Rtl, Backend::Verilator].map(|backend| list_rate(backend, raster, typical));
    let (ours, verilator) = (ours?, verilator?);
    rtl.row("Design", raster).cell("rust-hdl, own loop", ours);
    rtl.cell("Verilator", verilator)
        .cell("Times Verilator", ours / verilator);

    let mut model = Table::new("model", "The model, in millions of v2200 cycles a second");
    for set in sets {
        let ours = rate(Backend::Model, Config::V2200, &set.commands)?;
        let verilator = rate(Backend::Verilator, Config::V2200, &set.commands)?;
        model
            .row("Set", &set.name)
            .cell("Model", ours)
            .cell("Verilator", verilator);
        model.cell("Times Verilator", ours / verilator);
        model.cell("Times the chip's real time", ours / CHIP_MEGAHERTZ);
    }

    let mut waves = Table::new(
        "waveforms",
        "Dumping every signal, in millions of cycles a second",
    );
    let stock = stock_probe_rate(short(&typical.commands))?;
    waves.row("Writer", "rust-hdl's probe").cell("Rate", stock);
    for (name, format) in [("VCD", Format::Vcd), ("FST", Format::Fst)] {
        let ours = wave_rate(format, short(&typical.commands))?;
        waves.row("Writer", name).cell("Rate", ours);
        waves.cell("Times the probe", ours / stock);
    }
    Ok([rtl, model, waves])
}
