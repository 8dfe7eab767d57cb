//! The checks can fail: the quick lockstep's episodes catch each of these faults.
//!
//! A mutant runs alone in Icarus. The model and the ports' rules must catch it without the rust-hdl
//! simulation, since a real fault would be in that too.

use verite::rtl::Config;
use verite::run::{Design, Icarus, Lockstep, RunError};

use super::episodes::{Noisy, QUICK, play};
use super::in_each_config;
use crate::scaled;

/// What is wrong, the module without `verite_`, the text that is in it once, and its replacement.
type Mutant = [&'static str; 4];

#[rustfmt::skip]
const IN_ALL: &[Mutant] = &[
    ["YTop rounds down", "y_correction", "{16'd0, |y_0[15:0]}", "17'd0"],
    ["a whole YBot rounds up", "y_correction", "{16'd0, |y_2[15:0]}", "17'd1"],
    ["the long edge rounds to nearest", "edge_walk", "|x_0[31:0]", "x_0[31]"],
    ["an edge's ceiling ignores exact", "edge_walk", "|x_1[31:0]", "|x_1[31:16]"],
    ["YTop loses its sign", "y_correction", "{y_0[31], y_0[31:16]}", "{1'b0, y_0[31:16]}"],
    ["a product loses its sign", "scale", "{16{high[15]}}", "16'd0"],
    ["a quotient loses its sign", "quotient", "8'd0}) >>>", "8'd0}) >>"],
    ["a negative Q divides", "reciprocal", "if (q[31])", "if (1'b0)"],
    ["the reciprocal is not interpolated", "reciprocal", "{9'd0, fallen}", "32'd0"],
    ["the quotient wraps", "quotient", "if (fits)", "if (1'b1)"],
    ["the long edge has no Y correction", "y_correction", "start_0 <= corrected", "start_0 <= {vertex, 16'd0}"],
    ["the lower edge has no Y correction", "y_correction", "start_2 <= corrected", "start_2 <= {vertex, 16'd0}"],
    ["the copy is freed too early", "y_correction", "progress[2] && vacant", "progress[1] && vacant"],
    ["U and V come a cycle early", "ring_texel", "entries[read_address]", "entries[read_address + 3'd1]"],
    ["parameters have no Y correction", "iterator", "start + offset", "start"],
    ["leftward fx is never 1", "row_bounds", "17'h10000", "17'd0"],
    ["coverage is not inverted", "row_bounds", "~gap[31:24]", "gap[31:24]"],
    ["z is not clamped", "clamp", "|depth[20:16]", "depth[20]"],
    ["the output ignores a stall", "lane", "(ready ||", "(1'b1 ||"],
    ["the input ignores a stall", "core", "s_axis_cmd_tvalid && command_credit_room", "s_axis_cmd_tvalid"],
    ["the walk ignores a full queue", "edge_walk", "end else if (room) begin", "end else begin"],
    ["the last result is not forwarded", "read_port", "stale_1 <= in_adder[1]", "stale_1 <= 1'b0"],
    ["the oldest result is not forwarded", "read_port", "if (in_oldest[0])", "if (1'b0)"],
    ["a forward takes the wrong half", "read_port", "crossed <= 1'b1", "crossed <= 1'b0"],
    ["reset keeps the faults", "sequencer", "fault <= 3'd0;", "if (^fault === 1'bx) fault <= 3'd0;"],
    ["reset keeps beats in flight", "lane", "if (rst)", "if (rst && ^occupied === 1'bx)"],
    ["reset keeps DrawCtl", "register_file", "target_halves <= 2'd1", "target_halves <= 2'd0"],
    ["reset keeps a start value", "iterator", "rst || (written && bank == BANK_START)", "(rst && ^start === 1'bx) || (written && bank == BANK_START)"],
    ["a valid bit has no reset", "row_bounds", "offered && !rst", "offered"],
    ["mono writes the odd register first", "parameter_writes", "if (mono) begin", "if (1'b0) begin"],
    ["mono misses specular", "parameter_writes", "named | diffuse | specular", "named | diffuse"],
    ["sync does not wait", "issue", "class_3 == CLASS_SYNC ? WAIT_SYNC", "class_3 == CLASS_SYNC ? WAIT_NEVER"],
    ["the hazard is one instruction short", "issue", "|recent_tri}", "|recent_tri[1:0]}"],
    ["idle forgets the fragments", "core", "!(|beat_credit_outstanding)", "1'b1"],
];

#[rustfmt::skip]
const IN_V2200: &[Mutant] = &[
    ["fill does not wait", "issue", "CLASS_FILL ? WAIT_FILL", "CLASS_FILL ? WAIT_NEVER"],
    ["DrawCtl does not wait", "issue", "? WAIT_CONTROL", "? WAIT_NEVER"],
];

#[rustfmt::skip]
const IN_WIDE: &[Mutant] = &[
    ["lanes ignore the direction", "clamp", "beat_x - ", "beat_x + "],
    ["lane 1 repeats lane 0", "iterator", "value_1 <= on_span + span_step", "value_1 <= on_span"],
];

fn mutate(verilog: &str, [fault, module, from, to]: Mutant) -> String {
    let start = verilog.find(&format!("\nmodule verite_{module} "));
    let start = start.unwrap_or_else(|| panic!("{fault}: there is no module verite_{module}"));
    let (before, rest) = verilog.split_at(start);
    let (body, after) = rest.split_at(rest.find("\nendmodule").unwrap());
    let matches = body.matches(from).count();
    assert_eq!(
        matches, 1,
        "{fault}: `{from}` must be in verite_{module} once; update the mutant"
    );
    [before, &body.replace(from, to), after].concat()
}

/// The first episode that fails, and how.
fn hunt(design: &Design) -> Option<(u64, RunError)> {
    let mut devices = Lockstep::new("mutant", Noisy::new(Icarus::start(design).unwrap()));
    (0..QUICK).find_map(|number| Some((number, play(&mut devices, design.config, number).err()?)))
}

/// The quick form tries each mutant in one configuration, and a scale of 4 in all that have it.
#[test]
fn every_mutant_is_caught() {
    let groups = [
        (IN_ALL, &Config::ALL[..]),
        (IN_V2200, &Config::ALL[..1]),
        (IN_WIDE, &Config::ALL[2..]),
    ];
    in_each_config(|config| {
        let export = Design::export(config);
        let chosen = groups.iter().flat_map(|&(mutants, configs)| {
            let turn = |index| configs.iter().cycle().skip(index).take(scaled(1));
            let is_chosen = move |index| turn(index).any(|&other| other == config);
            let numbered = mutants.iter().enumerate();
            Vec::from_iter(
                numbered.filter_map(|(index, mutant)| is_chosen(index).then_some(mutant)),
            )
        });
        let mut survivors = vec![];
        for &mutant in chosen {
            let design = Design {
                verilog: mutate(&export.verilog, mutant),
                ..export.clone()
            };
            let [fault, ..] = mutant;
            match hunt(&design) {
                None => survivors.push(fault),
                Some((_, RunError::Tool(error))) => panic!("{config}, {fault}: {error}"),
                Some((episode, error)) => {
                    let error = error.to_string();
                    let error = error.lines().next().unwrap();
                    println!("{config}, {fault}: caught in episode {episode}, {error}");
                }
            }
        }
        assert!(survivors.is_empty(), "{config}: {survivors:#?} survived");
    });
}
