//! Runs `clients.py`: cocotb's AXI and Wishbone clients on the exported Verilog, in Icarus.

use serde_json::json;
use verite::isa::{Command, Fragment, Register};
use verite::model::Model;
use verite::rtl::Config;
use verite::rtl::bus::Bus;

use super::Export;
use crate::bus::programs::{long_span, other_client};

fn run_clients(config: Config, bus: Option<Bus>, seed: u64) {
    let program = [long_span(), other_client(seed)].concat();
    let (mut model, mut fragments) = (Model::new(), Vec::<(u32, Fragment)>::new());
    for &command in &program {
        model.execute(command, &mut fragments);
    }
    let words = |command: &Command| [command.word, command.even, command.odd];
    let lane = |(launch, fragment): &(u32, Fragment)| (*launch, fragment.to_lane());
    let state = model.registers();
    let case = json!({
        "commands": Vec::from_iter(program.iter().map(words)),
        "fragments": Vec::from_iter(fragments.iter().map(lane)),
        "registers": Vec::from_iter((0..=u8::MAX).map(|number| state.read(Register(number)))),
        "copies": Vec::from_iter(Register::shadowed().map(|register| state.engine_copy(register))),
        "faults": model.faults().0,
        "signals_errors": bus != Some(Bus::Wishbone),
    });
    let export = Export::new(config, bus);
    export.add("case.json", &case.to_string());
    export.add("clients.py", include_str!("clients.py"));
    let top = bus.map_or("verite_core", Bus::top);
    export.run(&format!("python3 clients.py {top} {seed}"));
}

#[test]
fn cocotbext_axi_drives_both_streams() {
    run_clients(Config::V2200, None, 1);
    run_clients(Config::ALL[3], None, 2);
}

#[test]
fn cocotbext_axi_drives_the_axi_lite_window() {
    run_clients(Config::ALL[2], Some(Bus::AxiLite), 3);
}

#[test]
fn cocotbext_wishbone_drives_the_wishbone_window() {
    run_clients(Config::V2200, Some(Bus::Wishbone), 4);
    run_clients(Config::V2200, Some(Bus::WishboneErr), 5);
}
