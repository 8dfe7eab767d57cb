//! The evidence that the exported Verilog is the design: see `docs/verification.md`.

mod coverage;
mod divide;
mod ecp5;
mod episodes;
mod lockstep;
mod mutation;
mod netlist;
mod yosys_json;

use verite::rtl::Config;

/// Runs `check` for all the configurations at once.
fn in_each_config(check: impl Fn(Config) + Sync) {
    let check = &check;
    std::thread::scope(|scope| {
        for config in Config::ALL {
            scope.spawn(move || check(config));
        }
    });
}
