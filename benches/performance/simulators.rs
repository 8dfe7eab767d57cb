//! Cycles a second in each simulator, with every fragment computed and digested.

use std::io;

use anyhow::{Context, anyhow, ensure};
use rust_hdl::prelude::{
    Block, Clock, In, Logic, LogicBlock, Signal, Sim, block, probe, write_vcd_change,
    write_vcd_dump, write_vcd_header,
};
use verite::isa::Command;
use verite::model;
use verite::rtl::Config;
use verite::run::{Backend, Probes, Simulation, Stalls, Testbench};
use verite::wave::Format;

use crate::hardware::CHIP_MEGAHERTZ;
use crate::host;
use crate::inputs::TriangleSet;
use crate::measure::quickest;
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

/// The core and its testbench behind a stock clock signal.
#[derive(LogicBlock)]
struct Clocked {
    clock: Signal<In, Clock>,
    _bench: Testbench<'static, Simulation>,
    _running: bool,
}

impl Logic for Clocked {
    fn update(&mut self) {
        if self.clock.pos_edge() && self._running {
            self._running = self._bench.step(&mut ()).expect("the core keeps its rules");
        }
    }
}

/// The rate when rust-hdl's `Simulation` makes the clock, with a testbench thread that wakes in
/// every cycle. The nets are still ours, so this flatters it.
fn stock_rate(config: Config, commands: &[Command]) -> anyhow::Result<f64> {
    let commands = &*commands.to_vec().leak();
    let cycles = verite::run::rtl(commands, config, &mut ())?.cycles;
    let (seconds, ()) = quickest(|| {
        let mut simulation = rust_hdl::prelude::Simulation::new();
        simulation.add_clock(5, |core: &mut Box<Clocked>| {
            core.clock.next = !core.clock.val()
        });
        simulation.add_testbench(|mut sim: Sim<Clocked>| {
            let mut core = sim.init()?;
            while core._running {
                core = sim.wait(10, core)?;
            }
            sim.done(core)
        });
        let mut core = Box::new(Clocked {
            clock: Signal::default(),
            _bench: Testbench::new(Simulation::new(config), commands, Stalls::NONE),
            _running: true,
        });
        core.connect_all();
        simulation
            .run(core, u64::MAX)
            .map_err(|error| anyhow!("{error:?}"))
    })?;
    Ok(cycles as f64 / seconds / 1e6)
}

/// The rate while rust-hdl's own probe writes every signal, once a cycle.
fn stock_probe_rate(commands: &[Command]) -> anyhow::Result<f64> {
    let (seconds, cycles) = quickest(|| {
        let mut bench = Testbench::new(Simulation::new(Config::V2200), commands, Stalls::NONE);
        let mut probe = write_vcd_header(io::BufWriter::new(io::sink()), bench.device().core());
        probe = write_vcd_dump(probe, bench.device().core());
        while bench.step(&mut ())? {
            probe.timestamp(bench.cycle().unwrap_or_default())?;
            probe = write_vcd_change(probe, bench.device().core());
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
