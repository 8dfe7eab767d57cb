//! `--wave`, `--trace` and `verite demo`, through the binary.

use std::fs;
use std::path::Path;
use std::process::Command;

use tempfile::{TempDir, tempdir};
use verite::limits::DEFAULT_MAX_CYCLES;
use verite::record::Run;
use verite::rtl::{Config, verilog};
use verite::{check, demo, trace};

use super::waves::Read;
use super::{example, lines};

/// A folder with one example in it as `a.tri`.
fn folder(name: &str) -> TempDir {
    let folder = tempdir().unwrap();
    fs::write(folder.path().join("a.tri"), example(name).to_string()).unwrap();
    folder
}

/// The exit status, standard output and standard error.
fn verite(folder: &TempDir, arguments: &str) -> (i32, String, String) {
    let mut command = Command::new(env!("CARGO_BIN_EXE_verite"));
    command.current_dir(folder).env_remove("CLICOLOR_FORCE");
    let output = command.args(arguments.split(' ')).output().unwrap();
    let [out, error] = [output.stdout, output.stderr].map(|text| String::from_utf8(text).unwrap());
    (output.status.code().unwrap(), out, error)
}

fn files(folder: impl AsRef<Path>) -> Vec<String> {
    let names = fs::read_dir(folder)
        .unwrap()
        .map(|entry| entry.unwrap().file_name());
    let mut names: Vec<_> = names.map(|name| name.into_string().unwrap()).collect();
    names.sort();
    names
}

#[test]
fn run_writes_the_waveform_its_view_and_the_librarys_trace() {
    let folder = folder("waits");
    let (status, out, _) = verite(&folder, "run a.tri --wave a.FST --trace -");
    assert_eq!(
        (status, out),
        (0, trace::text(&example("waits"), &Run::default()).unwrap())
    );
    assert_eq!(files(&folder), ["a.FST", "a.gtkw", "a.tri"]);
    let (_, out, _) = verite(&folder, "run a.tri --wave - --cycles 22 --signals busy");
    assert_eq!(Read::new(out.into()).at("run.opcode", 220), "tri");
    let (_, out, _) = verite(&folder, "run a.tri --trace - --cycles -2..1");
    assert_eq!(
        Vec::from_iter(lines(&out).iter().map(|line| line.cycle)),
        [-2, -1, 0, 1]
    );
}

#[test]
fn icarus_gives_the_same_trace() {
    let folder = folder("line");
    let traced = |backend| {
        verite(
            &folder,
            &format!("run a.tri --trace - --stall 30 --backend {backend}"),
        )
    };
    let (rtl, icarus) = (traced("rtl"), traced("icarus"));
    assert!(rtl.1.contains("tri #1"));
    assert_eq!(icarus, rtl);
}

#[test]
fn a_wrong_option_says_why_and_leaves_no_file() {
    let folder = folder("waits");
    for (options, status, message) in [
        ("--wave a.txt", 2, "must end in .fst or .vcd"),
        ("--wave a.vcd --backend model", 2, "--wave needs signals"),
        ("--trace t --backend model", 2, "--trace needs signals"),
        ("--wave a.vcd --trace a.gtkw", 2, "would both write a.gtkw"),
        ("--cycles 1..2", 2, "--wave"),
        ("--trace t --signals busy", 2, "--wave"),
        ("--trace t --cycles 9..3", 2, "ends before it begins"),
        ("--trace t --cycles 3-9", 2, "FIRST..LAST"),
        (
            "--trace t --cycles 1 --primitives 1",
            2,
            "cannot be used with",
        ),
        (
            "--wave a.fst --signals edgewalk",
            2,
            "did you mean `edge_walk`?",
        ),
        ("--wave a.fst --primitives 2", 1, "launches 2 primitives"),
        (
            "--wave a.fst --stats s --cycles 5000..",
            1,
            "outside the run",
        ),
    ] {
        let outcome = verite(&folder, &format!("run a.tri {options}"));
        assert!(
            outcome.0 == status && outcome.2.contains(message),
            "{options}: {outcome:?}"
        );
        assert_eq!(files(&folder), ["a.tri"]);
    }
}

#[test]
fn a_view_is_replaced_unless_gtkwave_saved_it() {
    let folder = folder("dot");
    let view = || fs::read_to_string(folder.path().join("a.gtkw")).unwrap();
    verite(&folder, "run a.tri --wave a.vcd");
    verite(&folder, "run a.tri --wave a.fst");
    assert!(view().contains("a.fst"));
    let saved = "[*]\n[*] GTKWave Analyzer\n";
    fs::write(folder.path().join("a.gtkw"), saved).unwrap();
    let (status, _, warning) = verite(&folder, "run a.tri --wave a.fst");
    assert!(status == 0 && warning.contains("a.gtkw is not as verite wrote it"));
    assert_eq!(view(), saved);
}

#[test]
fn a_files_name_adds_no_line_to_the_view() {
    let folder = folder("dot");
    assert_eq!(verite(&folder, "run a.tri --wave a\nb.vcd").0, 0);
    let view = fs::read_to_string(folder.path().join("a\nb.gtkw")).unwrap();
    assert!(view.contains("launch 0") && !view.contains("b.vcd"));
}

#[test]
fn the_demo_writes_its_six_files_and_names_them() {
    let folder = tempdir().unwrap();
    let (status, out, error) = verite(&folder, "demo --out new/here");
    assert_eq!((status, &*error), (0, ""));
    let place = folder.path().join("new/here");
    let mut names = files(&place);
    names.retain(|name| !name.ends_with(".written"));
    assert_eq!(
        names,
        [
            "demo.fst",
            "demo.gtkw",
            "demo.png",
            "demo.trace",
            "demo.vcd",
            "verite_core.v"
        ]
    );
    assert!(
        names
            .iter()
            .all(|name| out.contains(&format!("new/here/{name}")))
    );

    let read = |name| fs::read(place.join(name)).unwrap();
    let pixels = |bytes: &[u8]| image::load_from_memory(bytes).unwrap().into_bytes();
    assert!(pixels(&read("demo.png")) == pixels(include_bytes!("../../docs/images/demo.png")));
    assert!(read("verite_core.v") == verilog::core(Config::V2200).as_bytes());
    let lines = lines(&String::from_utf8(read("demo.trace")).unwrap());
    assert!((60..300).contains(&lines.len()));
    let launch = lines
        .iter()
        .find(|line| line.instruction.starts_with("tri #"))
        .unwrap();
    for waveform in ["demo.fst", "demo.vcd"] {
        assert_eq!(
            Read::new(read(waveform)).at("run.opcode", 10 * launch.cycle),
            "tri"
        );
    }
}

#[test]
fn the_demos_program_passes_the_checker() {
    let program = demo::scene(Default::default()).program;
    assert_eq!(
        check::check(&program, DEFAULT_MAX_CYCLES).unwrap().findings,
        []
    );
}
