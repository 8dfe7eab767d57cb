//! The simulators agree on every cycle, and with the model, under stalls and resets.

use std::collections::VecDeque;

use fastrand::Rng;
use verite::isa::{Command, Faults};
use verite::list::Reader;
use verite::rtl::hdl::U;
use verite::rtl::hdl::bench::{Backend, Bench, Device, Lockstep, Probes, Purpose, VerilatorModel};
use verite::rtl::raster::Setup;
use verite::rtl::{Config, Design, Target};
use verite::run::{self, Comparison, Stalls};

use super::random::{self, Flaws};
use crate::scaled;

/// Longer than any word takes to have its effect.
const PATIENCE: u32 = 300;

#[derive(Debug, Default)]
pub struct Totals {
    pub primitives: usize,
    pub commands: usize,
    pub cycles: usize,
    pub resets: usize,
    pub faults: Faults,
}

/// Sends random lists to setup alone, and holds each command and the faults to the model's. That
/// judges every bit that it computes, on primitives too large to draw by the million.
pub fn play(
    bench: &mut Bench<Setup, impl Device>,
    seed: u64,
    primitives: usize,
) -> Result<Totals, String> {
    let (mut rng, mut totals) = (Rng::with_seed(seed), Totals::default());
    while totals.primitives < primitives {
        let flaws = [Flaws::None, Flaws::Some, Flaws::Some, Flaws::Noise][totals.resets % 4];
        let list = random::list(rng.u64(..), rng.usize(..3000), 1 << 16, flaws);
        let [gaps, holds] = [(); 2].map(|()| [0, 0, 0, 10, 60][rng.usize(..5)]);
        let cut = rng.usize(..list.0.len() * 4);
        let (mut reader, mut faults) = (Reader::new(), Faults::default());
        let (mut expected, mut sent, mut quiet, mut held) = (VecDeque::new(), 0, 0, 0);
        // A mutant takes its number from the word.
        (bench.top.rst.next, bench.top.list.next) = (true, U::new(seed));
        bench.cycle().map_err(|error| error.to_string())?;
        (bench.top.rst.next, bench.top.list.valid.next) = (false, false);
        totals.resets += 1;
        while sent < cut || cut == 0 && rng.bool() {
            let top = &mut bench.top;
            if !top.list.valid.val() || top.list.ready.val() {
                top.list.valid.next = sent < list.0.len() && rng.u32(..100) >= gaps;
                let word = list.0.get(sent).filter(|_| top.list.valid.val());
                top.list.next = U::new(word.map_or(rng.u64(..), |&word| word.into()));
            }
            // A long hold fills every queue.
            held = if rng.u32(..3000) == 0 {
                900
            } else {
                held.max(1) - 1
            };
            top.command.ready.next = held == 0 && rng.u32(..100) >= holds;
            bench.cycle().map_err(|error| error.to_string())?;
            totals.cycles += 1;

            let (top, place) = (&bench.top, || {
                format!("seed {seed}, list {}, word {sent}", totals.resets)
            });
            if top.idle.val() {
                let found = Faults((top.fault.val().raw() as u8) << Faults::CORE_BITS);
                if found != faults || !expected.is_empty() {
                    return Err(format!(
                        "{}: idle with {found:?}, not {faults:?}, before {:?}",
                        place(),
                        expected.front()
                    ));
                } else if sent == list.0.len() {
                    break;
                }
            }
            quiet = if top.idle.val() || !top.command.ready.val() && held > 0 {
                0
            } else {
                quiet + 1
            };
            if top.command.valid.val() && top.command.ready.val() {
                let bits = top.command.val();
                let found = Command {
                    word: u32::from_le_bytes(
                        [bits.s1, bits.s2, bits.d, bits.opcode].map(|byte| byte.raw() as u8),
                    ),
                    even: bits.even.raw() as u32,
                    odd: bits.odd.raw() as u32,
                };
                match expected.pop_front() {
                    Some((command, _)) if command == found => quiet = 0,
                    other => {
                        return Err(format!("{}: `{found}` {found:x?}, not {other:x?}", place()));
                    }
                }
                totals.commands += 1;
                totals.primitives += usize::from(found == Command::TRI);
            }
            if quiet > PATIENCE {
                return Err(format!("{}: it hangs", place()));
            }
            if top.list.valid.val() && top.list.ready.val() {
                let read = reader.read(list.0[sent], |command| expected.push_back((command, sent)));
                faults = read.err().map_or(faults, |flaw| faults | flaw.fault());
                (sent, quiet) = (sent + 1, 0);
            }
        }
        totals.faults = totals.faults | faults;
    }
    Ok(totals)
}

fn setup_agrees(backends: &[Backend], seed: u64, primitives: usize) {
    let mut bench = Bench::lockstep(Setup::default(), backends).unwrap();
    let totals = play(&mut bench, seed, primitives).unwrap();
    println!("{backends:?}: {totals:?}");
    assert_eq!(
        totals.faults,
        Faults(0xF8),
        "not every fault has been raised"
    );
}

#[test]
fn setup_gives_the_models_commands_in_rust_hdl_and_verilator() {
    std::thread::scope(|scope| {
        for seed in [1, 2] {
            scope.spawn(move || {
                setup_agrees(
                    &[Backend::Simulation, Backend::Verilator],
                    seed,
                    scaled(10_000),
                )
            });
        }
    });
}

#[test]
fn setup_gives_the_models_commands_in_all_three_simulators() {
    setup_agrees(&Backend::ALL, 3, scaled(500));
}

fn draws_as_the_model(config: Config, mut devices: Lockstep, lists: usize) {
    for seed in 0..lists as u64 {
        let flaws = [Flaws::None, Flaws::Some][seed as usize % 2];
        let list = random::list(seed, 500, 200, flaws);
        let comparison = Comparison {
            commands: &Vec::from_iter(list.commands()),
            config,
            stalls: Stalls::new([0, 30, 5][seed as usize % 3], seed),
            // Every fourth is cut short by the next one's reset.
            max_cycles: if seed % 4 == 2 { 700 } else { 30_000 },
        };
        let stats = comparison.run_list(&list, &mut devices, &mut ());
        stats.unwrap_or_else(|error| panic!("{config}, seed {seed}: {error}"));
    }
}

#[test]
fn the_whole_design_draws_as_the_model_from_any_power_up_state() {
    for config in [
        Config::ALL[1].with_target(Target::Ecp5),
        Config::ALL[3],
        Config::V2200,
    ] {
        let config = config.with_design(Design::Raster);
        let mut devices = Lockstep::new("rtl", run::design_simulation(config));
        if config.target() == Target::Ecp5 {
            let model = VerilatorModel::build(&run::design(config, Probes::Ports), Purpose::Speed);
            devices = devices.with("verilator", model.unwrap().start_scrambled(1));
        }
        draws_as_the_model(config, devices, scaled(40));
    }
}

#[test]
fn the_whole_design_has_no_unknown_bit_in_icarus() {
    let config = Config::ALL[2].with_design(Design::Raster);
    let icarus = run::Backend::Icarus
        .device(config, Probes::Ports)
        .unwrap()
        .unwrap();
    let devices = Lockstep::new("rtl", run::design_simulation(config)).with("icarus", icarus);
    draws_as_the_model(config, devices, scaled(4));
}
