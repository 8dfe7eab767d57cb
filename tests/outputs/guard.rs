//! No command loses someone's work.

use std::fs;

use crate::folder::Folder;

const FOUR_LANES: &str = "verilog --out . --timing fast --lanes 4 --bus axi-lite";

/// Adds a line to a file, and gives what it then holds.
fn edit(folder: &Folder, name: &str) -> Vec<u8> {
    let edited = [folder.read(name), b"mine\n".into()].concat();
    folder.write(name, &edited);
    edited
}

fn contents(folder: &Folder) -> Vec<(String, Vec<u8>)> {
    let read = |name: String| (name.clone(), folder.read(&name));
    folder.names().into_iter().map(read).collect()
}

#[test]
fn an_edited_file_is_kept_until_force() {
    for (command, names) in [
        (
            "verilog --out .",
            &["verite.xdc", "verite.f", "verite_core.v"][..],
        ),
        ("verilog --out . --board ulx3s", &["ulx3s.lpf"]),
        ("run a.tri --wave a.vcd", &["a.gtkw"]),
        (
            "demo --out .",
            &["demo.gtkw", "demo.trace", "demo.png", "verite_core.v"],
        ),
    ] {
        let folder = Folder::new();
        folder.run(command, 0);
        let fresh = contents(&folder);
        names.iter().for_each(|name| drop(edit(&folder, name)));
        let edited = contents(&folder);
        for _ in 0..2 {
            let said = folder.run(command, 0);
            let is_told = |name| said.contains(&format!("{name} is not as verite wrote it"));
            assert!(
                names.iter().all(is_told) && said.contains("--force"),
                "{said}"
            );
            assert!(contents(&folder) == edited, "{command}");
        }
        assert!(
            !folder
                .run(&format!("{command} --force"), 0)
                .contains("warning")
        );
        assert!(contents(&folder) == fresh, "{command}");
    }
}

#[test]
fn an_edit_survives_another_configuration_or_else_stops_it() {
    let folder = Folder::new();
    folder.run("verilog --out .", 0);
    let pins = edit(&folder, "verite.xdc");
    folder.run(FOUR_LANES, 0);
    assert_eq!(folder.read("verite.xdc"), pins);

    edit(&folder, "verite.h");
    let before = contents(&folder);
    let said = folder.run("verilog --out .", 1);
    assert!(
        said.contains("verite.h") && said.contains("--force"),
        "{said}"
    );
    assert!(contents(&folder) == before);
}

#[test]
fn a_file_that_verite_never_wrote_is_not_replaced() {
    for (command, name) in [
        ("verilog --out .", "verite.h"),
        ("verilog --out .", ".verite.written"),
        ("demo --out .", "demo.png"),
    ] {
        let folder = Folder::new();
        folder.write(name, "mine");
        let before = contents(&folder);
        assert!(folder.run(command, 1).contains(name));
        assert!(contents(&folder) == before, "{command}");
        folder.run(&format!("{command} --force"), 0);
        assert_ne!(folder.read(name), b"mine");
    }
}

#[test]
fn leftovers_go_unless_they_are_edited() {
    for command in ["verilog --out .", "verilog --out . --board ulx3s"] {
        let (used, fresh) = (Folder::new(), Folder::new());
        used.run(FOUR_LANES, 0);
        for folder in [&used, &fresh] {
            folder.run(command, 0);
        }
        assert_eq!(used.names(), fresh.names());
    }
    let folder = Folder::new();
    folder.run(FOUR_LANES, 0);
    let wrapper = edit(&folder, "verite_axi_lite.v");
    let said = folder.run("verilog --out . --force", 0);
    assert!(said.contains("verite_axi_lite.v has been edited"), "{said}");
    assert_eq!(folder.read("verite_axi_lite.v"), wrapper);
}

#[test]
fn neither_the_demo_nor_another_name_takes_an_exports_files() {
    for (first, second) in [
        (FOUR_LANES, "demo --out ."),
        ("verilog --out . --board ulx3s", "demo --out ."),
        (
            "verilog --out . --board ulx3s --name b",
            "verilog --out . --name a",
        ),
    ] {
        let folder = Folder::new();
        folder.run(first, 0);
        let before = contents(&folder);
        folder.run("verilog --out . --board ulx3s --name a", 0);
        folder.run(second, 0);
        let after = contents(&folder);
        assert!(before.iter().all(|file| after.contains(file)), "{first}");
    }
}

#[test]
fn the_record_of_a_folder_reaches_nothing_outside_it() {
    let folder = Folder::new();
    fs::create_dir(folder.path().join("core")).unwrap();
    let crc = crc32fast::hash(&folder.read("a.tri"));
    let record = format!(r#"{{"version": 1, "crc32": {{"../a.tri": {crc}}}}}"#);
    folder.write("core/.verite.written", record);
    folder.run("verilog --out core", 0);
    assert_eq!(folder.names(), ["a.obj", "a.tri", "core"]);
}

#[test]
fn an_output_that_would_be_too_large_is_refused_at_once() {
    let folder = Folder::new();
    folder.write_huge_program();
    let before = folder.names();
    for (options, advice) in [
        ("--wave w.vcd", "--cycles, --primitives or --signals"),
        ("--wave w.fst", "--cycles, --primitives or --signals"),
        ("--wave w.vcd --primitives 7", "--cycles"),
        (
            "--wave w.vcd --cycles 0..900000 --max-output 1GB",
            "limit is 1.0 GB",
        ),
        ("--trace t", "--cycles"),
        ("--fragments f --backend model", "limit is 4.0 GB"),
    ] {
        let said = folder.run(&format!("run huge.tri {options}"), 1);
        assert!(
            said.contains(advice) && said.contains("--max-output"),
            "{said}"
        );
    }
    let redirected = tempfile::tempfile().unwrap();
    let mut command = folder.command("run huge.tri --trace -");
    assert_eq!(
        command.stdout(redirected).output().unwrap().status.code(),
        Some(1)
    );
    assert_eq!(folder.names(), before);

    let small = "run a.tri --wave w.vcd --max-output 5MB";
    folder.run(small, 0);
    assert!(folder.read("w.vcd").len() < 5_000_000);
    folder.run(&format!("{small} --stall 99"), 1);
    folder.run(&format!("{small} --stall 99 --signals busy"), 0);
    folder.run(&format!("{small} --stall 99 --cycles 0..99"), 0);
}
