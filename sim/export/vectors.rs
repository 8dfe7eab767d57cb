//! The testbench's vectors: a program, and what the model makes of it.

use crate::isa::{Command, Fragment, Opcode};
use crate::model;
use crate::program::Program;
use crate::rtl::verilog::PROVENANCE;

/// `verite_tb_vectors.vh`, which is the same for every configuration.
pub fn include_file() -> String {
    let program = Program::parse(include_str!("vectors.tri")).expect("the program is well formed");
    let commands = program.commands();
    let mut fragments: Vec<(u32, Fragment)> = vec![];
    let faults = model::run(commands, &mut fragments).faults.0;
    let is_sync = |command: &&Command| command.opcode() == Some(Opcode::Sync);
    let syncs = commands.iter().filter(is_sync).count();
    let (command_count, fragment_count) = (commands.len(), fragments.len());

    let mut entries = String::new();
    for (i, Command { word, even, odd }) in commands.iter().enumerate() {
        entries += &format!("  commands[{i}] = 96'h{odd:08x}_{even:08x}_{word:08x};\n");
    }
    for (i, (launch, fragment)) in fragments.into_iter().enumerate() {
        let [low, middle, high] = fragment.to_lane();
        let high = high | u64::from(0x80 | launch as u8) << 56;
        entries += &format!("  fragments[{i}] = 192'h{high:016x}_{middle:016x}_{low:016x};\n");
    }
    format!(
        "\
// verite_tb_vectors.vh: commands, and the reference model's fragments for them.
{PROVENANCE}

localparam COMMANDS = {command_count};
localparam FRAGMENTS = {fragment_count};
localparam SYNCS = {syncs};
localparam [2:0] FAULTS = 3'b{faults:03b};

reg [95:0] commands [0:COMMANDS-1];
reg [191:0] fragments [0:FRAGMENTS-1];

initial begin
{entries}end
"
    )
}
