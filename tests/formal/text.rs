//! What the core's Verilog looks like, and what the linters make of it.

use std::collections::HashSet;

use verite::rtl::bus::Bus;
use verite::rtl::{Config, Target, verilog};

use super::lint;
use super::tool::Folder;
use crate::raster::RASTER;

const TOP: &str = "verite_core";

/// The lines without their comments.
fn code(verilog: &str) -> impl Iterator<Item = &str> {
    verilog.lines().filter_map(|line| line.split("//").next())
}

#[test]
fn the_same_input_gives_the_same_bytes() {
    for config in Config::ALL {
        // Another thread has other seeds for its hash tables.
        let again = std::thread::spawn(move || verilog::core(config));
        assert!(verilog::core(config) == again.join().unwrap(), "{config}");
    }
}

#[test]
fn every_module_has_our_prefix_and_comes_once() {
    for config in Config::ALL {
        let verilog = verilog::core(config);
        let (mut names, mut bodies) = (HashSet::new(), HashSet::new());
        for module in verilog.split("\nmodule ").skip(1) {
            let (name, rest) = module.split_once(' ').unwrap();
            let (body, _) = rest.split_once("endmodule").unwrap();
            assert!(name.starts_with("verite_"), "{name}");
            assert!(names.insert(name) && bodies.insert(body), "{name} repeats");
        }
        assert!(names.contains(TOP));
    }
}

#[test]
fn the_targets_differ_only_in_multipliers_and_block_rams() {
    for config in Config::ALL {
        let [portable, ecp5] = Target::ALL.map(|target| verilog::core(config.with_target(target)));
        let [portable, ecp5] = [&portable, &ecp5].map(|text| text.split("\nmodule ").skip(1));
        assert_eq!(portable.clone().count(), ecp5.clone().count());
        for (portable, ecp5) in portable.zip(ecp5) {
            let is_leaf = ["verite_multiplier ", "verite_ram"].map(|name| ecp5.starts_with(name));
            assert_eq!(portable != ecp5, is_leaf.contains(&true), "{ecp5}");
        }
    }
}

#[test]
fn dollars_are_only_in_casts_and_only_the_timescale_is_waived() {
    for config in Config::ALL {
        let verilog = verilog::core(config);
        let waivers = verilog.lines().filter(|line| line.contains("lint_off"));
        assert_eq!(
            Vec::from_iter(waivers),
            ["// verilator lint_off TIMESCALEMOD"]
        );
        for line in code(&verilog) {
            let without_casts = line.replace("$signed(", "").replace("$unsigned(", "");
            assert!(!without_casts.contains('$'), "{line}");
        }
    }
}

/// A vendor's primitive would be a missing module to all three tools.
#[test]
fn the_core_is_lint_clean_with_no_path_from_input_to_output() {
    for config in Config::ALL {
        let verilog = verilog::core(config);
        let checked = lint::lint(&verilog, TOP).and(lint::no_combinational_path(&verilog, TOP));
        checked.unwrap_or_else(|log| panic!("{config}: {log}"));
    }
}

#[test]
fn so_is_the_raster_design() {
    let (verilog, top) = (verilog::core(RASTER), verilog::top(RASTER));
    let checked = lint::lint(&verilog, &top).and(lint::no_combinational_path(&verilog, &top));
    checked.unwrap_or_else(|log| panic!("{log}"));
}

#[test]
fn in_a_wrapper_only_wishbones_answer_has_a_path_from_an_input() {
    let check = |bus: Bus, verilog: &str| lint::no_combinational_path(verilog, bus.top());
    let wrapped = |bus| verilog::wrapped(Config::V2200, bus).concat();
    check(Bus::AxiLite, &wrapped(Bus::AxiLite)).unwrap();
    let wishbone = wrapped(Bus::WishboneErr);
    assert!(check(Bus::WishboneErr, &wishbone).is_err());
    let ungated = wishbone.replace("selected = wb_cyc_i && wb_stb_i", "selected = 1'b1");
    check(Bus::WishboneErr, &ungated).unwrap();
}

#[test]
fn every_memory_has_the_attribute_that_quartus_reads() {
    let verilog = verilog::core(Config::V2200);
    let memories = code(&verilog).filter(|line| line.contains("reg ") && line.contains(" [0:"));
    let marked = verilog.matches(r#"ramstyle = "no_rw_check""#);
    assert!(marked.clone().count() > 3 && marked.count() == memories.count());
}

/// `synth_xilinx` makes so many DSP48s, each with its factors' and its product's registers, and
/// so many block RAMs, which it can only if it takes a read's first register too.
fn absorb(verilog: &str, top: &str, multipliers: usize, rams: usize) -> Result<String, String> {
    let script = format!(
        "read_verilog design.v; synth_xilinx -flatten -top {top}; \
         select -assert-count {multipliers} t:DSP48E1; \
         select -assert-none r:AREG=0 r:BREG=0; select -assert-none r:MREG=0 r:PREG=0 %i; \
         select -assert-count {rams} t:RAMB*"
    );
    Folder::with_design(verilog).run("yosys", &["-q", "-p", &script])
}

#[test]
fn synth_xilinx_puts_a_multipliers_registers_into_its_cell() {
    let verilog = verilog::core(Config::V2200);
    absorb(&verilog, "verite_reciprocal", 1, 1).unwrap();
    let kept_out = verilog.replace(
        "reg signed [17:0] held",
        "(* keep *) reg signed [17:0] held",
    );
    let log = absorb(&kept_out, "verite_reciprocal", 1, 1).unwrap_err();
    assert!(log.contains("r:BREG=0"), "{log}");
}

#[test]
#[ignore = "minutes: `make portability`"]
fn synth_xilinx_does_so_in_the_whole_core() {
    absorb(&verilog::core(Config::V2200), TOP, 16, 11).unwrap();
}

#[test]
#[ignore = "minutes: `make portability`"]
fn each_design_synthesises_for_three_families() {
    for config in Config::ALL.into_iter().chain([crate::raster::RASTER]) {
        for family in ["ecp5", "xilinx", "gowin"] {
            let checked = lint::synthesise(&verilog::core(config), &verilog::top(config), family);
            checked.unwrap_or_else(|log| panic!("{config} for {family}: {log}"));
        }
    }
}

#[test]
fn each_check_finds_its_fault() {
    type Check = fn(&str, &str) -> Result<(), String>;
    let module = |body| {
        format!("module m (input wire clk, input wire [1:0] a, output reg y);\n{body}\nendmodule\n")
    };
    let clean = module("always @(posedge clk) y <= ^a;");
    let primitive = "wire w; LUT4 lut (.A(a[0]), .Z(w)); always @(posedge clk) y <= w;";
    let faults: [(Check, &str, &str); 9] = [
        (lint::verilator, "always @(posedge clk) y <= a;", "WIDTH"),
        (
            lint::verilator,
            "always @(posedge clk) y <= a[0];",
            "UNUSED",
        ),
        (
            lint::verilator,
            "always_ff @(posedge clk) y <= ^a;",
            "syntax error",
        ),
        (
            lint::icarus,
            "assign w = ^a; always @(posedge clk) y <= w;",
            "implicit",
        ),
        (lint::yosys, "always @* if (a[0]) y = a[1];", "latch"),
        (
            lint::yosys,
            "wire w = a[0] ^ w; always @(posedge clk) y <= w;",
            "logic loop",
        ),
        (
            lint::yosys,
            "wire w; always @(posedge clk) y <= w;",
            "no driver",
        ),
        (lint::yosys, primitive, "LUT4"),
        (lint::no_combinational_path, "always @* y = ^a;", "m/y"),
    ];
    lint::lint(&clean, "m").unwrap();
    lint::no_combinational_path(&clean, "m").unwrap();
    for (check, body, finding) in faults {
        let log = check(&module(body), "m").expect_err(body);
        assert!(
            log.to_lowercase().contains(&finding.to_lowercase()),
            "{body}: {log}"
        );
    }
}
