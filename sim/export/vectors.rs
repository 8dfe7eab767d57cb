//! The testbench's vectors: a program, and what the model makes of it.

use super::definitions::fault_bits;
use crate::isa::{Command, Fragment, Opcode};
use crate::model;
use crate::program::Program;
use crate::rtl::Config;
use crate::rtl::verilog::PROVENANCE;

/// `verite_tb_vectors.vh`, which is the same for every configuration of a design.
pub fn include_file(config: Config) -> String {
    let text = include_str!("vectors.tri");
    let program = Program::parse(text).expect("the program is well formed");
    let commands = program.commands();
    let mut fragments: Vec<(u32, Fragment)> = vec![];
    let faults = model::run(commands, &mut fragments).faults.0;
    let is_sync = |command: &&Command| command.opcode() == Some(Opcode::Sync);
    let syncs = commands.iter().filter(is_sync).count();
    let inputs: Vec<_> = match config.takes_list() {
        true => {
            let list = Program::parse_list(text).expect("the program is well formed");
            list.0
                .iter()
                .map(|word| format!("32'h{word:08x}"))
                .collect()
        }
        false => {
            let literal = |Command { word, even, odd }: &Command| {
                format!("96'h{odd:08x}_{even:08x}_{word:08x}")
            };
            commands.iter().map(literal).collect()
        }
    };
    let input_bits = if config.takes_list() { 32 } else { 96 };
    let (input_count, fragment_count, fault_bits) =
        (inputs.len(), fragments.len(), fault_bits(config));

    let mut entries = String::new();
    for (i, input) in inputs.iter().enumerate() {
        entries += &format!("  inputs[{i}] = {input};\n");
    }
    for (i, (launch, fragment)) in fragments.into_iter().enumerate() {
        let [low, middle, high] = fragment.to_lane();
        let high = high | u64::from(0x80 | launch as u8) << 56;
        entries += &format!("  fragments[{i}] = 192'h{high:016x}_{middle:016x}_{low:016x};\n");
    }
    format!(
        "\
// verite_tb_vectors.vh: commands or the words of a list, and the reference model's fragments for them.
{PROVENANCE}

localparam INPUTS = {input_count};
localparam INPUT_BITS = {input_bits};
localparam FAULT_BITS = {fault_bits};
localparam FRAGMENTS = {fragment_count};
localparam SYNCS = {syncs};
localparam [FAULT_BITS-1:0] FAULTS = {fault_bits}'b{faults:0fault_bits$b};

reg [INPUT_BITS-1:0] inputs [0:INPUTS-1];
reg [191:0] fragments [0:FRAGMENTS-1];

initial begin
{entries}end
"
    )
}
