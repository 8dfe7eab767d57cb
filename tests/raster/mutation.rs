//! The lockstep can fail: it catches each of these faults in setup's roundings and limits.
//!
//! All are built into one model. A reset picks one by the word on the list's port.

use verite::rtl::hdl::bench::{Bench, Design, Probes, Purpose, VerilatorModel};
use verite::rtl::raster::Setup;
use verite::rtl::verilog::PREFIX;

use super::lockstep::play;
use crate::mutant::{Fault, mutate};

/// What is wrong, the module without `verite_`, the net, and its value, in which `@` is the right one.
#[rustfmt::skip]
const MUTANTS: &[(&str, &str, &str, &str)] = &[
    ("a negative slope rounds toward zero", "digit", "incoming", "@ && !signs_is_negative"),
    ("a remainder equal to the divisor stays", "digit", "is_short", "@ || trial == 0"),
    ("a division by zero is not zero", "divider", "digits_0_given_signs_has_divisor", "1'b1"),
    ("a slope loses its last bit", "outline", "slope", "@ & ~48'd1"),
    ("a line starts a step further right", "outline", "x_offset", "@ | 29'd1"),
    ("a tie goes to the larger row", "outline", "y_offset", "@ == 7 ? 17'd8 : @"),
    ("an upward line draws its top", "outline", "y_offset", "@ == 16 ? 17'd15 : @"),
    ("the first sample lies beyond the end", "shape", "measures_reach", "measures_lead"),
    ("a triangle counts as wide too soon", "weigher", "sizes_is_wide", "normalised_area >= normalised_length + 4"),
    ("the gain across loses its last bit", "weigher", "weights_across", "@ & ~32'd1"),
    ("a product loses its lowest part", "product", "outer", "@ & ~64'hffffffff"),
    ("weighing rounds down", "draft", "sum", "{base, 1'b0} + weighed_product[63:30]"),
    ("the offset is a step too large", "draft", "operand", "@ + !late_is_along"),
    ("u and v have no room to spare", "distances", "roomy", "{1'b0, mantissa}"),
    ("w has no limit on a sliver", "lens", "limit", "7'd17"),
    ("a constant w is divided", "lens", "is_like_next_0", "1'b0"),
    ("scaling rounds to odd", "scaler", "values_last", "@ | (bit_shift != 2)"),
    ("a steep gradient is halved once too seldom", "fit", "excess", "@ - (@ != 0)"),
    ("Q, U and V are halved apart", "fit", "halvings", "own_excess"),
    ("across ignores the halving along", "fit", "own_excess_early", "last_excess"),
    ("a faint Q rounds to nearest", "fit", "faintness", "@ - (@ != 0)"),
    ("a short primitive has a gradient along", "weigher", "along_high", "16'h4000"),
    ("a tie rounds down", "finish", "nudge", "@ == 128 ? 25'd127 : @"),
    ("rounding upward stops a step short", "finish", "nudge", "@ == 255 ? 25'd254 : @"),
    ("the drift's negation is a step short", "finish", "nudge", "@ == 129 ? 25'd128 : @"),
    ("a stock edge does not drift", "finish", "is_drifting", "1'b0"),
    ("fx has no allowance", "finish", "allowance", "17'd0"),
    ("z gets no half", "finish", "offset", "@ == 1024 ? 17'd0 : @"),
    ("a flat plane is biased", "finish", "is_exact", "1'b0"),
    ("the scissor rounds down", "gathering", "pixels_0", "{coordinates_0[16], coordinates_0[16:4]}"),
    ("level corners are not sorted by x", "sorting", "ranking_early_ba", "ab_y[16]"),
    ("x is major on a tie", "sorting", "is_x_major_early", "@ || difference == 0"),
    ("2048 is negative", "vetting", "is_negative_0", "halves_0[15]"),
    ("the buffer is overwritten too soon", "parser", "word_ready", "room"),
];

#[test]
fn every_mutant_of_setup_is_caught() {
    let mut design = Design::of(&Setup::default(), PREFIX, Probes::Ports).unwrap();
    for (number, (_, module, net, value)) in (1..).zip(MUTANTS) {
        let value = format!("verite_setup.chosen == {number} ? $unsigned({value}) : @");
        design.verilog = mutate(&design.verilog, module, Fault::Set(net, value.leak()));
    }
    let (others, top) = design.verilog.split_once("module verite_setup ").unwrap();
    let choice = "reg [31:0] chosen;\nalways @(posedge clk) if (rst) chosen <= list;\nendmodule";
    design.verilog = format!(
        "{others}module verite_setup {}",
        top.replacen("endmodule", choice, 1)
    );
    let model = VerilatorModel::build(&design, Purpose::Speed).unwrap();

    let hunt = |number| {
        play(
            &mut Bench::new(Setup::default(), model.start()),
            number,
            60_000,
        )
    };
    hunt(0).expect("without a fault, it must pass");
    let mut survivors = vec![];
    for (number, (fault, ..)) in (1..).zip(MUTANTS) {
        match hunt(number) {
            Ok(_) => survivors.push(fault),
            Err(difference) => println!("{fault}: {difference}"),
        }
    }
    assert!(survivors.is_empty(), "{survivors:#?} survived");
}
