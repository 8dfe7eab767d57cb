//! The export of the raster design: its C helpers, and its testbench.

use std::fmt::Write;
use std::fs;

use fastrand::Rng;
use verite::isa::{Command, Opcode, Primitive, Register};
use verite::list::{Builder, Header, List};
use verite::model;
use verite::rtl::bus::Bus;
use verite::rtl::{Config, Design, Target};
use verite::setup::{Attribute, Vertex};

use super::RASTER;
use crate::export::{Export, ICARUS};

const STRICT: &str = "-Wall -Wextra -Wpedantic -Wconversion -Werror";

/// A random vertex for the library, and the same as a C initialiser.
fn vertex(rng: &mut Rng, format: Header) -> (Vertex, String) {
    use Attribute::*;
    let [x, y] = [(); 2].map(|()| rng.i32(-2047 * 16..=2048 * 16));
    let (z, w) = (rng.i32(0..65535 << 11), rng.i32(1..1 << 24));
    let [u, v] = [(); 2].map(|()| rng.i32(-32767 << 16..32767 << 16));
    let [r, a, g, b, r2, f, g2, b2] = [(); 8].map(|()| rng.i32(0..0xFF00));
    let colours = [
        (R, r),
        (A, a),
        (G, g),
        (B, b),
        (R2, r2),
        (F, f),
        (G2, g2),
        (B2, b2),
    ];
    let mut values = [(Z, z), (W, w), (U, u), (V, v)]
        .into_iter()
        .chain(colours.map(|(c, value)| (c, value << 8)));
    let bare = Vertex::from_subpixels(x, y).unwrap();
    let vertex = values.try_fold(bare, |vertex, (attribute, value)| {
        vertex.with_fixed(attribute, value)
    });

    let w = match format.has(Header::INTEGER_W) {
        true => w.to_string(),
        false => format!("verite_float({w}.0f / 65536)"),
    };
    let bytes = |word: [i32; 4]| u32::from_be_bytes(word.map(|colour| (colour >> 8) as u8));
    let (argb, frgb) = (bytes([a, r, g, b]), bytes([f, r2, g2, b2]));
    let fine =
        [(r, a), (g, b), (r2, f), (g2, b2)].map(|(low, high)| format!("{:#x}", low | high << 16));
    (
        vertex.unwrap(),
        format!(
            "{{{x}, {y}, {z}, {w}, {u}, {v}, {argb}u, {frgb}u, {{{}}}}}",
            fine.join(", ")
        ),
    )
}

#[test]
fn the_helpers_give_the_librarys_words_and_stay_inside_their_room() {
    let (mut rng, mut builder, mut calls) = (Rng::with_seed(1), Builder::new(), String::new());
    let mut format = Header::default();
    for _ in 0..600 {
        let options = Header(rng.u32(..) & Header::OPTIONS.0 & !(7 << 20))
            | Header::of(Primitive::ALL[rng.usize(..5)]);
        let (Header(bits), count) = (options, rng.u32(..100));
        _ = match rng.u32(..8) {
            0 => {
                format = options;
                builder.draw(options, count);
                writeln!(calls, "verite_list_draw(list, {bits}, {count});")
            }
            1 => {
                format = options;
                builder.buffer(options, count);
                writeln!(calls, "verite_list_buffer(list, {bits}, {count});")
            }
            2 => {
                let [left, top, right, bottom] = [(); 4].map(|()| rng.i16(..));
                builder.scissor([left, top], [right, bottom]);
                builder.index(count);
                writeln!(
                    calls,
                    "verite_list_scissor(list, {left}, {top}, {right}, {bottom}); verite_list_index(list, {count});"
                )
            }
            3 | 4 => {
                let opcode = [Opcode::Set, Opcode::Setv, Opcode::Sync][rng.usize(..3)];
                let word = Command::new(
                    opcode,
                    Register(if rng.u8(..5) == 0 {
                        40
                    } else {
                        rng.u8(128..146)
                    }),
                    Register::ZERO,
                    Register::ZERO,
                )
                .word;
                // In DrawCtl, most values then have shadowing on.
                let (even, odd) = (
                    rng.u32(..) & !4 | [0, 0xB, 0xB][rng.usize(..3)],
                    rng.u32(..),
                );
                builder.command(Command { word, even, odd });
                writeln!(
                    calls,
                    "verite_list_command(list, {word}u, {even}u, {odd}u);"
                )
            }
            _ => {
                let (vertex, fields) = vertex(&mut rng, format);
                builder.vertex(&vertex);
                writeln!(
                    calls,
                    "{{ struct verite_vertex v = {fields}; verite_list_vertex(list, &v); }}"
                )
            }
        };
    }
    let expected = builder.finish();
    let export = Export::new(RASTER, None);
    let main = format!(
        "#include <stdio.h>\n#include \"verite.h\"\nstatic uint32_t words[{0} + 1];\n\
         static uint32_t build(uint32_t room) {{\n\
         struct verite_list own, *list = &own; verite_list_begin(list, words, room);\n\
         {calls} return verite_list_end(list); }}\n\
         int main(void) {{\n\
         for (uint32_t room = 0; room < {0}; room++) if (build(room) || words[room]) return 1;\n\
         return !fwrite(words, 4, build({0}), stdout); }}\n",
        expected.0.len()
    );
    export.add("main.c", &main);
    for compiler in ["gcc -std=c99", "g++ -std=c++11 -x c++"] {
        export.run(&format!(
            "{compiler} {STRICT} main.c && ./a.out > built.list"
        ));
        assert!(
            List::from_bytes(&fs::read(export.path("built.list")).unwrap()).unwrap() == expected
        );
    }
}

#[test]
fn the_helpers_wrap_no_coordinate_and_give_faults_in_the_ports_layout() {
    let export = Export::new(RASTER, Some(Bus::Wishbone));
    let main = "#include <stdio.h>\n#include \"verite.h\"\nint main(void) {\n\
        uint32_t words[64], window[2] = {0, ~0u}; struct verite_list list;\n\
        struct verite_vertex dots[] = {{.x = 4104 * 16}, {.y = -2048 * 16}, {.x = 2048 * 16}};\n\
        verite_list_begin(&list, words, 64);\n\
        verite_list_scissor(&list, -65000, -65000, 65540, 65540);\n\
        verite_list_draw(&list, VERITE_LIST_DOT, 3);\n\
        for (int i = 0; i < 3; i++) verite_list_vertex(&list, &dots[i]);\n\
        fwrite(words, 4, verite_list_end(&list), stdout);\n\
        return verite_finish(window) != 0xFF; }\n";
    export.add("main.c", main);
    export.run(&format!(
        "gcc -std=c99 {STRICT} main.c && ./a.out > built.list"
    ));
    let list = List::from_bytes(&fs::read(export.path("built.list")).unwrap()).unwrap();
    let mut dots = vec![];
    model::run_streamed(list.commands(), &mut dots);
    assert_eq!(Vec::from_iter(dots.iter().map(|(_, dot)| dot.x)), [2048]);
    assert_eq!(list.read(usize::MAX).findings[0].repeats, 1);
}

#[test]
fn a_c_program_draws_a_mesh_through_the_window_in_verilator() {
    let export = Export::new(RASTER, Some(Bus::Wishbone));
    export.add("mesh.c", include_str!("mesh.c"));
    export.add("bus.cpp", include_str!("bus.cpp"));
    export.run(&format!("gcc -std=c99 {STRICT} -fPIC -c mesh.c"));
    export.run("verilator --cc --exe --build -MAKEFLAGS OPT_FAST=-O0 -f verite.f bus.cpp \"$PWD/mesh.o\" --top-module verite_wishbone");
    let printed = export.run("obj_dir/Vverite_wishbone");

    let list = List::from_bytes(&fs::read(export.path("mesh.list")).unwrap()).unwrap();
    let (mut fragments, mut expected) = (vec![], String::new());
    let launches = model::run_streamed(list.commands(), &mut fragments)
        .primitives
        .len();
    assert!(
        (50..200).contains(&launches) && fragments.len() > 1000,
        "{launches}"
    );
    for &(launch, fragment) in &fragments {
        let [low, middle, high] = fragment.to_lane();
        let high = high | u64::from(0x80 | launch as u8) << 56;
        _ = writeln!(expected, "{high:016x}{middle:016x}{low:016x}");
    }
    assert!(printed == format!("{expected}{} pixels, faults 0\n", fragments.len()));
}

#[test]
fn each_export_passes_its_testbench_and_lint() {
    let exports = [
        (
            RASTER.with_target(Target::Ecp5),
            None,
            "verite_ecp5_cells.v",
        ),
        (Config::ALL[3], Some(Bus::AxiLite), ""),
        (Config::V2200, Some(Bus::Wishbone), ""),
    ];
    for (config, bus, models) in exports {
        let export = Export::new(config.with_design(Design::Raster), bus);
        assert!(export.run(ICARUS).starts_with("PASS"), "{config}, {bus:?}");
        export.run(&format!(
            "verilator --lint-only -Wall -Wno-DECLFILENAME -f verite.f {models}"
        ));
    }
}
