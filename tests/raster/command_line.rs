//! `--design raster` and `--list`.

use verite::list::{Header, List, VERSION_WORD};

use crate::folder::Folder;

const SHADED: &str = "\
vertex x=2.5 y=1 z=100 w=1 u=0 v=0 r=255 g=0 b=0
vertex x=6 y=2.25 z=300 w=2 u=64 v=0 r=0 g=255 b=0
vertex x=1 y=4 z=500 w=4 u=0 v=64 r=0 g=0 b=255
draw triangle
";

fn write_list(folder: &Folder, words: &[u32]) {
    let mut bytes = vec![];
    List(words.into()).write(&mut bytes).unwrap();
    folder.write("bad.list", bytes);
}

fn grid(side: usize) -> String {
    let points = (0..side * side).map(|i| {
        format!(
            "v {} {} {}\n",
            i % side,
            i / side,
            i % side * (i % side) / 99
        )
    });
    let corners = (1..side * (side - 1)).filter(|i| i % side != 0);
    let faces = corners.map(|i| format!("f {i} {} {} {}\n", i + 1, i + side + 1, i + side));
    points.chain(faces).collect()
}

#[test]
fn a_program_and_its_list_give_the_same_fragments_on_each_design() {
    let folder = Folder::new();
    folder.write("b.tri", SHADED);
    folder.run("run b.tri --list b.list --fragments core.csv", 0);
    assert_eq!(folder.read("b.list")[..4], *b"VDL\x01");
    for arguments in [
        "b.tri --design raster",
        "b.tri --design raster --backend model",
        "b.list",
        "b.list --design raster --lanes 4 --stall 40",
        "b.list --design raster --timing v2200",
    ] {
        folder.run(
            &format!("run {arguments} --fragments other.csv --list again.list"),
            0,
        );
        assert_eq!(
            folder.read("other.csv"),
            folder.read("core.csv"),
            "{arguments}"
        );
        assert_eq!(
            folder.read("again.list"),
            folder.read("b.list"),
            "{arguments}"
        );
    }
    assert!(
        folder
            .run("run b.list --design raster", 0)
            .contains("cycles on raster-fast1")
    );
    assert!(
        folder
            .run("check b.list", 0)
            .starts_with("b.list: 0 findings")
    );
    assert!(
        folder
            .run("explain b.list --primitive 0", 0)
            .contains("launched by word 20")
    );
    assert!(
        folder
            .run("compare b.list --design raster --backends rtl,icarus", 0)
            .contains("agree")
    );
}

#[test]
fn render_shares_vertices_and_paints_the_same_picture() {
    let folder = Folder::new();
    folder.write("grid.obj", grid(20));
    folder.run(
        "render grid.obj --size 96x96 --png core.png --stats core.json",
        0,
    );
    folder.run(
        "render grid.obj --size 96x96 --png raster.png --design raster --list grid.list",
        0,
    );
    assert!(folder.read("core.png") == folder.read("raster.png"));
    let checksum = |name| {
        serde_json::from_slice::<serde_json::Value>(&folder.read(name)).unwrap()["checksum"].clone()
    };
    folder.run("run grid.list --stats list.json --backend model", 0);
    assert_eq!(checksum("list.json"), checksum("core.json"));
    // Each vertex has at least its position, z and two words of colour.
    assert!(folder.read("grid.list").len() / 4 < 2 * 19 * 19 * 3 * 4);
}

#[test]
fn check_names_each_faults_first_word() {
    let folder = Folder::new();
    let dots = (Header::DRAW | Header(3 << 20) | Header::W).0;
    let indexed = dots | Header::INDEXED.0;
    #[rustfmt::skip]
    write_list(&folder, &[
        VERSION_WORD, dots, 3, 0x8001, 0, 0, 1 << 31, 0, 1 << 30, indexed, 1, 9, 0xABCD,
        VERSION_WORD, VERSION_WORD + (1 << 24), VERSION_WORD, Header::COMMANDS.0, 3, 0xFE00_0000, 0xF300_0000,
    ]);
    insta::assert_snapshot!(folder.run("check bad.list", 1));
    let summary = folder.run("run bad.list --design raster", 0);
    assert!(
        summary.contains("faults: hazard, packet, version, vertex, w and index"),
        "{summary}"
    );
    assert!(
        folder
            .run("run bad.list --design raster --backend model", 0)
            .contains("w and index")
    );
    assert!(
        folder
            .run("run bad.list", 1)
            .contains("word 3: x is out of range")
    );
}

#[test]
fn a_later_version_and_a_broken_word_are_refused() {
    let folder = Folder::new();
    write_list(&folder, &[VERSION_WORD + (1 << 24), 1, 2]);
    assert!(
        folder
            .run("run bad.list", 1)
            .contains("has version 2, and this release reads 1")
    );
    write_list(&folder, &[Header::DRAW.0, 0]);
    assert!(
        folder
            .run("check bad.list", 1)
            .contains("word 0: 0x00000044 is not the version word")
    );
    folder.write("odd.list", b"VDL\x01C");
    assert!(
        folder
            .run("check odd.list", 1)
            .contains("this one has 5 bytes")
    );
}

#[test]
fn the_trace_shows_setups_stages_in_real_numbers() {
    let folder = Folder::new();
    folder.write("b.tri", SHADED);
    let trace = folder.run("run b.tri --design raster --trace - --numbers all", 0);
    let says_something = |line: &&str| line.split_whitespace().skip(1).any(|cell| cell != ".");
    insta::assert_snapshot!(Vec::from_iter(trace.lines().filter(says_something)).join("\n"));
}

#[test]
fn the_waveform_has_setups_groups_and_their_numbers() {
    let folder = Folder::new();
    folder.write("b.tri", SHADED.repeat(3));
    folder.run("run b.tri --design raster --wave b.vcd --primitives 1", 0);
    let view = String::from_utf8(folder.read("b.gtkw")).unwrap();
    let mut waveform = wellen::simple::read(folder.path().join("b.vcd")).unwrap();
    let mut values = |name: &str| {
        assert!(view.contains(name), "{name}");
        let hierarchy = waveform.hierarchy();
        let variable = hierarchy
            .all_vars()
            .map(|v| &hierarchy[v])
            .find(|v| v.full_name(hierarchy) == name);
        let signal = variable.unwrap_or_else(|| panic!("{name}")).signal_ref();
        waveform.load_signals(&[signal]);
        let changes = waveform.get_signal(signal).unwrap().iter_changes();
        Vec::from_iter(
            changes.filter_map(|(_, value)| i64::from_str_radix(&value.to_bit_string()?, 2).ok()),
        )
    };
    assert!(values("run.vertex.x").contains(&40));
    assert!(values("run.corners.last").contains(&(500 << 24)));
    assert!(values("run.planes.even").contains(&(255 << 24 | 1 << 23)));
    assert!(values("verite_raster.busy").contains(&1));
    folder.run(
        "run b.tri --design raster --wave b.fst --signals edge_walk,setup.lens",
        0,
    );
}

#[test]
fn words_that_draw_nothing_count_in_a_recordings_size_and_its_total() {
    let folder = Folder::new();
    let culled = (Header::DRAW | Header::CULL_CLOCKWISE).0;
    let words = [[VERSION_WORD, culled, 1000].as_slice(), &[0; 3000]].concat();
    write_list(&folder, &words);
    let run = "run bad.list --design raster --stats a.json --trace a.txt";
    folder.run(&format!("{run} --max-output 100KB"), 1);
    folder.run(run, 0);
    let [stats, trace] =
        ["a.json", "a.txt"].map(|name| String::from_utf8(folder.read(name)).unwrap());
    let total = trace
        .rsplit("total")
        .next()
        .unwrap()
        .split_whitespace()
        .next();
    assert!(
        stats.contains(&format!("\"cycles\":{},", total.unwrap())),
        "{stats}"
    );

    write_list(&folder, &[]);
    folder.run("check bad.list", 1);
}
