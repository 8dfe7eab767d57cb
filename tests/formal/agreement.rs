//! Checks that a block means the same in Rust, in Icarus, and after Yosys has synthesised it.

use std::fmt::Write;

use verite::rtl::hdl::{Part, Role, Signal, signals};
use verite::rtl::verilog;

use super::lint;
use super::properties::module_name;
use super::tool::Folder;

/// Zero, one, the ends of the signed range and their neighbours, and all ones.
fn edges(width: usize) -> [u64; 8] {
    let sign = 1 << (width - 1);
    [0, 1, 2, sign - 1, sign, sign + 1, u64::MAX - 1, u64::MAX]
}

/// Every pair of edge values, then seeded random pairs.
fn operands(width: usize) -> Vec<[u64; 2]> {
    let mut random = fastrand::Rng::with_seed(3);
    let pairs = edges(width)
        .into_iter()
        .flat_map(|a| edges(width).map(|b| [a, b]));
    pairs
        .chain((0..400).map(|_| [random.u64(..), random.u64(..)]))
        .collect()
}

/// Runs `block` on operands of `width` bits, which `drive` puts on its inputs, and compares every
/// output after every clock edge.
pub fn assert_agrees<B: Part>(mut block: B, width: usize, drive: impl Fn(&mut B, u64, u64)) {
    let verilog = verilog::modules(&block).unwrap();
    let top = module_name(&verilog).unwrap();
    let all = signals(&block);
    let ports = |roles: &[Role]| -> Vec<_> {
        let is_port = |(_, s): &(_, &Signal)| s.scope.is_empty() && roles.contains(&s.role);
        all.iter().enumerate().filter(is_port).collect()
    };
    let (inputs, outputs) = (
        ports(&[Role::Input]),
        ports(&[Role::Output, Role::OutputWire]),
    );
    assert!(!outputs.is_empty());

    let mut bench = String::from("module bench;\nreg clk = 0;\n");
    let mut connections = String::from(".clk(clk)");
    for (kind, ports) in [("reg", &inputs), ("wire", &outputs)] {
        for (_, Signal { name, leaf, .. }) in ports {
            writeln!(bench, "{kind} [{}:0] {name};", leaf.width - 1).unwrap();
            write!(connections, ", .{name}({name})").unwrap();
        }
    }
    writeln!(bench, "{top} subject ({connections});\ninitial begin").unwrap();
    for [a, b] in operands(width) {
        drive(&mut block, a, b);
        block.update_all();
        block.tick();
        let mut values = vec![];
        block.sample(&mut values);
        for (index, Signal { name, .. }) in &inputs {
            write!(bench, "{name} = 64'h{:x}; ", values[*index]).unwrap();
        }
        bench += "#1 clk = 1; #1 clk = 0;\n";
        for (index, Signal { name, .. }) in &outputs {
            let value = values[*index];
            writeln!(
                bench,
                "if ({name} !== 64'h{value:x}) $display(\"{name} is %h, not {value:x}, \
                 for {a:x} and {b:x}\", {name});"
            )
            .unwrap();
        }
    }
    bench += "$display(\"done\");\nend\nendmodule\n";

    let folder = Folder::with_design(&verilog);
    folder.write("bench.v", &bench);
    // `write_verilog` would print an unsigned comparison of signed nets as a signed one.
    let script = format!(
        "read_verilog design.v; synth -flatten -noalumacc -top {top} -run :fine; \
         techmap t:$lt t:$le t:$gt t:$ge; write_verilog -noattr netlist.v"
    );
    folder.run("yosys", &["-q", "-p", &script]).unwrap();
    for source in ["design.v", "netlist.v"] {
        folder
            .run("iverilog", &["-g2005", "-o", "bench", "bench.v", source])
            .unwrap();
        let printed = folder.run("vvp", &["-n", "bench"]).unwrap();
        let first = printed.lines().next();
        assert_eq!(
            first,
            Some("done"),
            "{source} differs from Rust:\n{verilog}"
        );
    }
    lint::yosys(&verilog, top).unwrap();
}
