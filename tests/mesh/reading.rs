use verite::limits::{MAX_FACE_CORNERS, MAX_INPUT_BYTES, MAX_MESH_PRIMITIVES};

use super::*;

fn fragments(obj: impl AsRef<[u8]>) -> Vec<(u32, Fragment)> {
    draw(&open(obj), &View::default()).1
}

fn png([r, g, b]: [u8; 3]) -> Vec<u8> {
    let mut bytes = Vec::new();
    let picture = Picture::new(
        Size::new(3, 3).unwrap(),
        [r, g, b],
        verite::picture::Style::default(),
    );
    picture.write_png(&mut bytes).unwrap();
    bytes
}

#[test]
fn a_file_reads_the_same_however_it_was_saved() {
    let clean = "v 0 0 0\nv 1 0 0\nv 1 1 0\nv 0 1 1\nf 1 2 3\nf 1 3 4\n";
    let expected = fragments(clean);
    assert!(expected.len() > 500);
    let utf16 = format!("\u{feff}{clean}");
    let variants: [Vec<u8>; _] = [
        clean.replace('\n', "\r\n").into(),
        clean.replace('\n', "\r").into(),
        format!("\u{feff}{clean}").into(),
        utf16.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        clean.replace(' ', "\t").into(),
        clean.replace('\n', " \n\n  ").into(),
        clean.trim_end().into(),
        clean.to_uppercase().into(),
        format!(" {clean}").replace(' ', "\u{a0}").into(),
        clean.replace("v 1", "\u{feff}v 1").into(),
        clean.replace('\n', " # größer, 模型\n").into(),
        clean.replace('\n', "#x\n").into(),
        [b"# caf\xe9\n# C:\\models\\\n", clean.as_bytes()].concat(),
        clean.replace("f 1 3", "f 1 \\\n3").into(),
        clean
            .replace("f 1 3 4", "o b\ng c\ns off\nusemtl\nf -4 -2 -1")
            .into(),
        clean.replace("v 1 1 0", "v +1. 1e0 -0 1").into(),
        clean.replace("f 1 2 3", "vt 0.5\nf 1/1 2/1 3/1").into(),
        clean
            .replace("f 1 2 3", "vn 0 0 0\nf 1//1 2//1 3//1")
            .into(),
        "v 0 0 0\nv 1 0 0\nv 1 1 0\nf -3 -2 -1\nv 0 0 0\nv 1 1 0\nv 0 1 1\nf -3 -2 -1".into(),
    ];
    for variant in variants {
        assert!(
            fragments(&variant) == expected,
            "{:?}",
            String::from_utf8_lossy(&variant)
        );
    }
}

#[test]
fn a_bad_line_is_named_with_its_cause() {
    let long_face = format!("f{}", " 1".repeat(MAX_FACE_CORNERS + 1));
    for (line, cause) in [
        ("v 0,5 1 2", "\"0,5\" has a comma"),
        ("v 1 2 1.#QNAN", "\"1.#QNAN\" is not a finite number"),
        ("v 1 nan 2", "\"nan\" is not a finite number"),
        ("v 1 1e999 2", "not a finite number"),
        ("v 0 1 0 v 5 5 0", "a line of its own"),
        ("v-9 -1 0", "a space after it"),
        ("v 1 2", "found 2 numbers"),
        (&long_face, "corners"),
        ("f 1 2 5", "`v` index 5 is out of range"),
        ("f 0 1 2", "`v` index 0 is out of range"),
        ("l 1 -5", "`v` index -5 is out of range"),
        ("f 1 2 99999999999999999999", "not a corner"),
    ] {
        let obj = format!("{SQUARE}\n{line}\nf 1 2 3\n").replace('\n', "\r\n");
        let message = Folder::new().open(obj, None).unwrap_err().to_string();
        assert!(
            message.contains("modèle.obj:10: ") && message.contains(cause),
            "{message}"
        );
    }
}

#[test]
fn any_other_flaw_is_one_warning_with_its_place() {
    let whole = |lines: &str| format!("{SQUARE}\n{lines}\nf 1 3 4\n");
    for (line, cause, clean) in [
        ("vt 0,5 0,5\nf 1/5 2/5 3/5", "has a comma", "f 1 2 3"),
        (
            "vt -1.#IND 0\nf 1/5 2/5 3/5",
            "not a finite number",
            "f 1 2 3",
        ),
        (
            "vn 1 inf 2\nf 1//1 2//1 3//1",
            "not a finite number",
            "f 1 2 3",
        ),
        ("vn 0 1\nf 1//1 2//1 3//1", "found 2 numbers", "f 1 2 3"),
        ("v 1 1 0 nan 0 0\nf 1 2 5", "not a finite number", "f 1 2 3"),
        ("f 1/-5 2/0 3/9", "`vt` index -5 is out of range", "f 1 2 3"),
        (
            "f 1//1 2//1 3//1",
            "`vn` index 1 is out of range",
            "f 1 2 3",
        ),
        ("f 1 2 3//1/1", "not a corner", "f 1 2 3"),
        (
            "f 1 2\nf 3\nf\nl 1",
            "has 2; it is left out (3 more lines like it)",
            "",
        ),
        ("surf 0 1 0 1 1 2 3 4", "\"surf\" is not a statement", ""),
    ] {
        let mesh = open(whole(line));
        let [warning] = mesh.warnings() else {
            panic!("{line}: {:?}", mesh.warnings());
        };
        assert!(
            warning.contains("modèle.obj:10: ") && warning.contains(cause),
            "{warning}"
        );
        assert!(
            draw(&mesh, &View::default()).1 == fragments(whole(clean)),
            "{line}"
        );
    }
}

#[test]
fn a_mesh_past_the_limit_of_triangles_is_refused_at_the_line() {
    let face = format!("f{}\n", " 1".repeat(10_002));
    let obj = format!("v 0 0 0\n{}", face.repeat(MAX_MESH_PRIMITIVES / 10_000 + 9));
    let message = Folder::new().open(obj, None).unwrap_err().to_string();
    assert!(
        message.contains("obj:802: ") && message.contains("limit of 8000000"),
        "{message}"
    );
}

#[test]
fn a_mesh_is_drawn_in_250_bytes_a_triangle() {
    const SIDE: usize = 400;
    let mut obj = String::new();
    for corner in 0..(SIDE + 1).pow(2) {
        obj += &format!(
            "v {} {} {}\n",
            corner % (SIDE + 1),
            corner / (SIDE + 1),
            corner % 3
        );
    }
    for a in (1..=SIDE * (SIDE + 1)).filter(|a| a % (SIDE + 1) != 0) {
        obj += &format!(
            "f {a} {} {}\nf {a} {1} {}\n",
            a + 1,
            a + SIDE + 2,
            a + SIDE + 1
        );
    }
    let folder = Folder::new();
    let limited = format!("ulimit -d {}; exec \"$@\"", 250 * 2 * SIDE * SIDE / 1024);
    let mut command = std::process::Command::new("sh");
    command.args(["-c", &limited, "sh", env!("CARGO_BIN_EXE_verite"), "render"]);
    command
        .args(["--backend", "model"])
        .arg(folder.write("a.obj", obj));
    let (status, said) = crate::command_line::outcome(&mut command);
    assert!(status == 0 && said.contains("320000 primitives"), "{said}");
}

#[test]
fn a_file_without_faces_or_past_the_limit_is_refused() {
    let folder = Folder::new();
    assert!(matches!(
        folder.open(SQUARE, None),
        Err(MeshError::NoFaces { .. })
    ));
    let path = folder.write("huge.obj", "");
    fs::File::create(&path)
        .unwrap()
        .set_len(MAX_INPUT_BYTES + 1)
        .unwrap();
    let message = Mesh::open(&path, None).unwrap_err().to_string();
    assert!(
        message.contains("huge.obj") && message.contains("limit"),
        "{message}"
    );
}

#[test]
fn materials_give_colours_and_textures_unless_a_texture_is_given() {
    let folder = Folder::new();
    folder.write("mtl/maps/vert é.png", png([0, 255, 0]));
    folder.write(
        "mtl/my file.mtl",
        "\u{feff}newmtl\tred#1\r\nKa 0.2\r\nKd 1 0 0 # red\r\n\
         newmtl green\r\nKd 0 0 0\r\nmap_Kd -s 2 2 1 -clamp off maps\\vert é.png",
    );
    let faces = "usemtl\tred#1\nf 1/1 2/2 3/3\nusemtl green\nf 1/1 3/3 4/4";
    let obj = format!("mtllib\tmtl/my file.mtl\n{SQUARE}{faces}");
    let colors = |texture| {
        let mesh = folder.open(&obj, texture).unwrap();
        assert_eq!(mesh.warnings(), [""; 0]);
        let picture = draw(&mesh, &head_on()).0;
        [picture.pixel(48, 48), picture.pixel(16, 16)].map(hue)
    };
    assert_eq!(colors(None), [0, 1]);
    let blue = Texture::from_fn(1, 1, |_, _| [0, 0, 255, 255]);
    assert_eq!(colors(Some(&blue)), [2, 2]);
}

#[test]
fn a_missing_or_damaged_file_is_a_warning() {
    let folder = Folder::new();
    let obj = format!("mtllib a.mtl\nusemtl m\n{SQUARE}f 1/1 2/2 3/3");
    let expect = |parts: [&str; 2]| {
        let mesh = folder.open(&obj, None).unwrap();
        let has_all = |warning: &String| parts.iter().all(|part| warning.contains(part));
        assert!(
            matches!(mesh.warnings(), [one] if has_all(one)),
            "{:?}",
            mesh.warnings()
        );
    };
    expect(["obj:1: a material file is missing", "a.mtl"]);
    folder.write("a.mtl", "newmtl other");
    expect(["obj:2: no material file defines", "\"m\""]);
    folder.write("a.mtl", "newmtl m\nKd 0,5 0,5 0,5");
    expect(["a.mtl:2: ", "\"0,5\" has a comma"]);
    folder.write("a.mtl", "newmtl m\nKd spectral ident.rfl 1");
    expect(["a.mtl:2: ", "spectrum"]);
    folder.write("a.mtl", "newmtl m\nd 0");
    expect(["obj:11: ", "wholly clear"]);
    folder.write("a.mtl", "newmtl m\nmap_Kd C:\\art\\b.png");
    expect(["a.mtl:2: a texture is missing", "b.png"]);
    folder.write("b.png", &png([0; 3])[..40]);
    expect(["a.mtl:2: a texture cannot be read", "b.png"]);
}

#[test]
fn vertex_colours_show_in_either_range() {
    for red in ["1 0 0", "255 0 0"] {
        let obj = format!("v 0 0 0 {red}\nv 1 0 0 {red}\nv 0 1 0 {red}\nv 1 1 0\nf 1 2 3\nf 2 4 3");
        let [r, g, _] = draw(&open(obj), &head_on()).0.pixel(16, 48);
        assert!(r > 150 && g < 30, "{r} {g}");
    }
}

#[test]
fn damaged_files_never_panic() {
    let mut rng = fastrand::Rng::with_seed(2);
    let clean = format!("{SQUARE}v 2 3 4\nvn 0 0 1\nf 1/1/1 2/2/1 3/3/1\nf 1/1 5/2 2/4 4/3 3/1\n");
    let spares = [
        "0", "-1", "5", "1e308", "-1e308", "1e-320", "/", "\\\n", "\n", "#", "é", "f",
    ];
    let texture = Texture::from_fn(300, 7, |_, _| [255; 4]);
    let (folder, mut drawn) = (Folder::new(), 0);
    for _ in 0..1500 {
        let mut words: Vec<_> = clean.split(' ').collect();
        for _ in 0..rng.usize(1..4) {
            let index = rng.usize(..words.len());
            words[index] = spares[rng.usize(..spares.len())];
        }
        if let Ok(mesh) = folder.open(words.join(" "), Some(&texture)) {
            let distance = rng.bool().then(|| rng.f64());
            draw(
                &mesh,
                &View {
                    distance,
                    ..View::default()
                },
            );
            drawn += 1;
        }
    }
    assert!(drawn > 50, "{drawn}");
}
