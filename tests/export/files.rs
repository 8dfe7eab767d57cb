//! The headers, the testbench, lint and FuseSoC.

use std::fs;

use verite::export;
use verite::rtl::bus::Bus;
use verite::rtl::{Config, Target, verilog};

use super::{Export, ICARUS, TOPS};

const HEADER_VALUES: &str = "FE8CC228\n1010B\n80000009\n162 11 4\n-1 80000003 10 13 15 1\n";

#[test]
fn the_command_writes_the_librarys_files_over_an_older_export() {
    let export = Export::empty();
    let verite = env!("CARGO_BIN_EXE_verite");
    export.run(&format!("'{verite}' verilog --out . --bus axi-lite"));
    for out in [".", "new/földer"] {
        export.run(&format!(
            "'{verite}' verilog --out {out} --timing fast --lanes 4 --bus wishbone"
        ));
        for file in export::files(Config::ALL[3], Some(Bus::Wishbone)) {
            let written = fs::read_to_string(export.path(out).join(&file.name)).unwrap();
            assert!(written == file.text, "{}", file.name);
        }
    }
    assert!(export.run(ICARUS).starts_with("PASS"));
}

#[test]
fn an_export_that_cannot_be_finished_changes_no_file() {
    let export = Export::new(Config::V2200, None);
    export.add("verite_core.v", "old");
    fs::create_dir(export.path("verite_axi_lite.v")).unwrap();
    let verite = env!("CARGO_BIN_EXE_verite");
    let printed = export.run(&format!(
        "'{verite}' verilog --out . --force --bus axi-lite; echo $?"
    ));
    assert!(printed.starts_with("1\n") && printed.contains("cannot write ./verite_axi_lite.v"));
    assert_eq!(export.run("cat verite_core.v"), "old");
}

#[test]
fn the_c_header_works_in_c_and_cpp() {
    for (bus, window_values) in [(None, ""), (Some(Bus::Wishbone), "7 7 FE000000\n")] {
        let export = Export::new(Config::V2200, bus);
        export.add("main.c", include_str!("use_header.c"));
        for compiler in ["gcc -std=c99", "g++ -std=c++11 -x c++"] {
            let strict = "-Wall -Wextra -Wpedantic -Wconversion -Werror";
            let printed = export.run(&format!("{compiler} {strict} main.c && ./a.out"));
            assert_eq!(printed, [HEADER_VALUES, window_values].concat());
        }
    }
}

#[test]
fn the_verilog_header_has_the_same_values() {
    let export = Export::new(Config::V2200, Some(Bus::AxiLite));
    export.add("main.v", include_str!("use_header.v"));
    let printed = export.run("iverilog -g2005 -Wall main.v && vvp a.out");
    assert_eq!(printed.to_uppercase(), HEADER_VALUES);
}

#[test]
fn the_testbench_passes_in_icarus_on_every_export() {
    for (config, bus) in Config::ALL
        .into_iter()
        .flat_map(|c| TOPS.map(|bus| (c, bus)))
    {
        let printed = Export::new(config, bus).run(ICARUS);
        assert!(printed.starts_with("PASS"), "{config}, {bus:?}: {printed}");
    }
}

#[test]
fn an_ecp5_export_passes_its_testbench_and_lint() {
    let verite = env!("CARGO_BIN_EXE_verite");
    for options in ["", "--timing fast --lanes 4 --bus wishbone"] {
        let export = Export::empty();
        export.run(&format!(
            "'{verite}' verilog --out . --target ecp5 {options}"
        ));
        assert!(export.run(ICARUS).starts_with("PASS"), "{options}");
        export.run("verilator --lint-only -Wall -Wno-DECLFILENAME -f verite.f verite_ecp5_cells.v");
        let (passed, printed) = export.attempt("iverilog -f verite.f");
        assert!(!passed && printed.contains("MULT18X18D") && printed.contains("DP16KD"));
    }
}

#[test]
fn the_testbench_passes_in_verilator() {
    for target in Target::ALL {
        let export = Export::new(Config::V2200.with_target(target), Some(Bus::AxiLite));
        let unoptimised = "-MAKEFLAGS 'OPT_FAST=-O0 OPT_GLOBAL=-O0'";
        export.run(&format!(
            "verilator --binary --top-module verite_tb {unoptimised} -f verite.f verite_tb.v"
        ));
        assert!(export.run("obj_dir/Vverite_tb").starts_with("PASS"));
    }
}

#[test]
fn the_testbench_fails_on_a_wrong_core() {
    let export = Export::new(Config::V2200, None);
    let core = fs::read_to_string(export.path("verite_core.v")).unwrap();
    for (right, wrong, complaint) in [
        ("OP_ADDV = 8'h20", "OP_ADDV = 8'h21", "FAIL: fragment"),
        ("(m_axis_frag_tready)", "(1'b1)", "FAIL: a stalled beat"),
        ("assign synced = ", "assign synced = 0 & ", "FAIL: "),
        ("assign fault = ", "assign fault = 0 & ", "FAIL: the faults"),
        ("(rst)", "(1'b0)", "FAIL: an output is unknown"),
    ] {
        assert!(core.contains(right), "the core no longer has `{right}`");
        export.add("verite_core.v", &core.replace(right, wrong));
        let (passed, printed) = export.attempt(ICARUS);
        assert!(!passed && printed.contains(complaint), "{wrong}: {printed}");
    }
}

#[test]
fn the_wrappers_are_lint_clean() {
    for (config, bus) in Config::ALL
        .into_iter()
        .flat_map(|c| Bus::ALL.map(|bus| (c, bus)))
    {
        let lint = "verilator --lint-only -Wall -Wno-DECLFILENAME -f verite.f";
        Export::new(config, Some(bus)).run(lint);
    }
}

#[test]
fn a_design_is_lint_clean_with_or_without_a_timescale_in_either_order() {
    for (bus, top) in TOPS.map(|bus| (bus, bus.map_or("verite_core", Bus::top))) {
        let export = Export::new(Config::V2200, bus);
        for timescale in ["", "`timescale 1ns/1ps"] {
            export.add(
                "top.v",
                &format!("{timescale}\nmodule top; {top} ours (); endmodule\n"),
            );
            for files in ["-f verite.f top.v", "top.v -f verite.f"] {
                export.run(&format!("verilator --lint-only -Wno-PINMISSING {files}"));
            }
        }
    }
}

#[test]
fn exports_with_names_of_their_own_share_a_folder_and_a_design() {
    let export = Export::empty();
    let verite = env!("CARGO_BIN_EXE_verite");
    for options in [
        "--name left --bus wishbone",
        "--name Right_2 --bus axi-lite --timing fast --lanes 2",
        "--name screen --board ulx3s",
    ] {
        export.run(&format!("'{verite}' verilog --out . {options}"));
    }
    let leftovers = export.run("(ls -A; cat *) | grep -E 'verite|VERITE' | sort -u");
    assert_eq!(
        leftovers.trim_end(),
        verilog::PROVENANCE.lines().next().unwrap()
    );

    let both = "-f left.f -f Right_2.f left_tb.v Right_2_tb.v screen_board.v";
    for name in ["left", "Right_2"] {
        let printed = export.run(&format!("iverilog -Wall -s {name}_tb {both} && vvp a.out"));
        assert!(printed.starts_with("PASS"), "{printed}");
    }
    let driver = "int main(void) { left_launch(0); Right_2_launch(0); }";
    let lanes = "_Static_assert(LEFT_LANES == 1 && RIGHT_2_LANES == 2, \"\");";
    export.add("main.c", &format!("{lanes}\n{driver}"));
    export.run("gcc -Wall -Werror -include left.h -include Right_2.h -c main.c");

    for name in ["", "2x", "a-b", "../a", "é"] {
        let printed = export.run(&format!(
            "'{verite}' verilog --out . --name='{name}'; echo $?"
        ));
        assert!(printed.starts_with("2\n") && printed.contains("ASCII letter"));
    }
}

#[test]
fn fusesoc_lints_and_simulates() {
    for (target, bus) in [
        (Target::Portable, None),
        (Target::Portable, Some(Bus::Wishbone)),
        (Target::Ecp5, None),
    ] {
        let export = Export::new(Config::V2200.with_target(target), bus);
        export.add("fusesoc.conf", "[main]\ncache_root = cache\n");
        let fusesoc = "fusesoc --config fusesoc.conf --cores-root . run --target";
        export.run(&format!("{fusesoc} lint verite"));
        assert!(
            export
                .run(&format!("{fusesoc} sim verite"))
                .contains("PASS")
        );
    }
}
