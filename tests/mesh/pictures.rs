//! Meshes as exporters write them, drawn by `verite render`. `files/` has the smallest of each kind.

use image::{ImageFormat, Rgba, RgbaImage};
use verite::mesh::BACKGROUND;

use super::*;
use crate::command_line::{outcome, verite};

const RED: char = 'r';
const GREEN: char = 'g';
const BLUE: char = 'b';

/// A picture of 64 by 64, and the warnings.
struct Drawn(image::RgbImage, String);

impl Folder {
    /// A copy of `files/`.
    fn with_files() -> Self {
        let folder = Self::new();
        let files = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/mesh/files");
        for entry in fs::read_dir(files).unwrap().map(Result::unwrap) {
            fs::copy(entry.path(), folder.0.path().join(entry.file_name())).unwrap();
        }
        folder
    }

    fn render(&self, arguments: &str) -> Drawn {
        let view = if arguments.contains("--yaw") {
            ""
        } else {
            "--yaw 0 --pitch 0"
        };
        let mut command = verite(&format!(
            "render {arguments} {view} --size 64x64 --png o.png"
        ));
        let (status, said) = outcome(command.current_dir(&self.0));
        assert_eq!(status, 0, "{arguments}: {said}");
        Drawn(
            image::open(self.0.path().join("o.png")).unwrap().into(),
            said,
        )
    }

    /// The colours across a square in the material `used`, with `library` as its material file.
    fn square(&self, used: &[u8], library: &[u8]) -> String {
        self.write("a.mtl", library);
        let face = b"\nf 1/1 2/2 3/3 4/4";
        self.write(
            "a.obj",
            [b"mtllib a.mtl\n", SQUARE.as_bytes(), b"usemtl ", used, face].concat(),
        );
        self.render("a.obj").across()
    }
}

/// `.` for the background, `w` for a light grey or clay, or else the strongest channel.
fn letter(pixel: [u8; 3]) -> char {
    match pixel {
        BACKGROUND => '.',
        _ if pixel.iter().all(|&channel| channel > 120) => 'w',
        _ => [RED, GREEN, BLUE][hue(pixel)],
    }
}

impl Drawn {
    /// The colours in the middle of the left and of the right half, and `!` for each warning.
    fn across(&self) -> String {
        let halves = [18, 46].map(|x| letter(self.0[(x, 36)].0));
        String::from_iter(halves) + &"!".repeat(self.1.matches("warning").count())
    }

    fn count(&self, colour: char) -> usize {
        self.0
            .pixels()
            .filter(|pixel| letter(pixel.0) == colour)
            .count()
    }
}

#[test]
fn each_small_file_gives_its_picture() {
    let folder = Folder::with_files();
    for (name, expected) in [
        ("hash", "rb"),
        ("gbk", "rb"),
        ("two-libs", "rb"),
        ("tga0", "gg"),
        ("map_d", "g."),
        ("d0", "rr"),
        ("kd255", "rr"),
        ("spectral", "rr"),
        ("gif", "gg"),
        ("no-vt", "w.!"),
        ("zero-normal", "ww!"),
        ("nan-normal", "ww!"),
        ("two-corner", "ww!"),
    ] {
        assert_eq!(
            folder.render(&format!("{name}.obj")).across(),
            expected,
            "{name}"
        );
    }
}

#[test]
fn a_name_is_bytes_and_may_hold_or_be_followed_by_a_hash() {
    let folder = Folder::with_files();
    fs::rename(
        folder.0.path().join("green.png"),
        folder.0.path().join("a #1.png"),
    )
    .unwrap();
    let cases: [(&[u8], &[u8], _); _] = [
        (b"Red # a comment", b"newmtl Red\nKd 1 0 0", "rr"),
        (b"Red #1st", b"newmtl Red # the red one\nKd 1 0 0", "rr"),
        (
            b"M #2 # why",
            b"newmtl M\nKd 1 0 0\nnewmtl M #2\nKd 0 0 1",
            "bb",
        ),
        (b"M", b"newmtl M #f00\nKd 1 0 0\nnewmtl M\nKd 0 0 1", "bb"),
        (b"M #2", b"newmtl M #1\nKd 1 0 0\nnewmtl M\nKd 1 0 0", "ww!"),
        (b"M", b"newmtl M #1st\nKd 0. 0. 1.# blue", "bb"),
        (b"m", b"newmtl m\nmap_Kd a #1.png", "gg"),
        (b"m", b"newmtl m\nmap_Kd -s 1 1 a #1.png # grass", "gg"),
        // In Shift JIS, the second byte of this letter is a backslash.
        (b"\x95\\", b"newmtl \x95\\\nKd 1 0 0", "rr"),
    ];
    for (used, library, expected) in cases {
        assert_eq!(
            folder.square(used, library),
            expected,
            "{}",
            library.escape_ascii()
        );
    }
}

#[test]
fn the_first_file_to_define_a_name_wins() {
    let folder = Folder::new();
    folder.write("z.mtl", "newmtl m\nKd 1 0 0");
    folder.write("my blue.mtl", "newmtl m\nKd 0 0 1");
    folder.write("green", "newmtl m\nKd 0 1 0");
    for (names, expected) in [
        ("z.mtl my blue.mtl", "rr"),
        ("z.mtl\nmtllib my blue.mtl", "rr"),
        ("\"my blue.mtl\" \"z.mtl\" # two of them", "bb"),
        ("green z.mtl", "gg"),
        ("green gone", "gg!"),
        ("gone.mtl Z.MTL", "rr!"),
    ] {
        folder.write(
            "a.obj",
            format!("mtllib {names}\n{SQUARE}usemtl m\nf 1 2 3 4"),
        );
        assert_eq!(folder.render("a.obj").across(), expected, "{names}");
    }
}

#[test]
fn a_texture_is_found_in_any_letter_case_and_format() {
    let folder = Folder::new();
    let green = RgbaImage::from_pixel(2, 2, Rgba([0, 200, 0, 255]));
    for format in [ImageFormat::Gif, ImageFormat::Tiff, ImageFormat::WebP] {
        let extension = format.extensions_str()[0];
        let path = folder.write(&format!("Maps/Grün.{extension}"), "");
        green.save(path).unwrap();
        let library = format!("newmtl m\nmap_Kd MAPS\\GRÜN.{}", extension.to_uppercase());
        assert_eq!(folder.square(b"m", library.as_bytes()), "gg");
    }
}

#[test]
fn every_way_to_give_a_colour_or_an_opacity_counts() {
    let folder = Folder::with_files();
    let cut = RgbaImage::from_fn(8, 1, |x, _| Rgba([0, 200, 0, if x < 4 { 0 } else { 255 }]));
    cut.save(folder.0.path().join("alpha.png")).unwrap();
    cut.save(folder.0.path().join("alpha.tga")).unwrap();
    for (statements, expected) in [
        ("Kd xyz 0.18 0.07 0.95", "bb"),
        ("Kd 1 0 0\nmap_d mask.png", "r."),
        ("Kd 1 0 0\nmap_d alpha.png", ".r"),
        ("map_Kd alpha.png\nmap_d alpha.png", ".g"),
        ("map_Kd green.png\nmap_d ./green.png", "gg"),
        ("map_Kd alpha.tga", ".g"),
        ("Kd 1 0 0\nd 1\nTr 1\nnewmtl other", "rr"),
        ("Kd 1 0 0\nTr 1\nnewmtl other\nTr 1", "rr"),
        ("Kd 1 0 0\nTr 1\nnewmtl other\nTr 0", "..!"),
    ] {
        let library = format!("newmtl m\n{statements}");
        assert_eq!(
            folder.square(b"m", library.as_bytes()),
            expected,
            "{statements}"
        );
    }
}

#[test]
fn a_cut_out_has_no_dark_ring_in_either_order() {
    let folder = Folder::with_files();
    for name in ["halo-backfirst.obj", "halo-frontfirst.obj"] {
        let picture = folder.render(name).0;
        let inside = (8..56).flat_map(|x| (8..56).map(move |y| (x, y)));
        assert!(
            inside.map(|at| picture[at][0]).all(|red| red > 210),
            "{name}"
        );
    }
}

#[test]
fn glass_is_drawn_last_and_from_the_back() {
    let folder = Folder::new();
    let library = "newmtl 0\nKd 1 0 0\nnewmtl 1\nKd 0 1 0\nTr 0.4\nnewmtl 2\nKd 0 0 1\nd 0.6";
    folder.write("a.mtl", library);
    let pane =
        |z| format!("usemtl {z}\nv 0 0 {z}\nv 9 0 {z}\nv 9 9 {z}\nv 0 9 {z}\nf -4 -3 -2 -1\n");
    for order in [[0, 1, 2], [2, 1, 0], [1, 2, 0]] {
        folder.write(
            "a.obj",
            format!("mtllib a.mtl\n{}", order.map(pane).concat()),
        );
        let [r, g, b] = folder.render("a.obj").0[(32, 32)].0.map(f64::from);
        let shares = [r, g, b].map(|channel| channel / (r + g + b));
        let misses = std::iter::zip(shares, [0.16, 0.24, 0.6]).map(|(is, due)| (is - due).abs());
        assert!(misses.fold(0.0, f64::max) < 0.02, "{order:?}: {shares:?}");
    }
}

#[test]
fn a_clamped_texture_keeps_its_edges_and_does_not_repeat() {
    let folder = Folder::with_files();
    let picture = folder.render("clamp.obj").0;
    assert!(picture[(4, 32)][0] > 200 && picture[(4, 32)][2] < 20);
    let shifted = b"newmtl m\nmap_Kd -o 3 0 -clamp on halves.png";
    assert_eq!(folder.square(b"m", shifted), "bb");
}

#[test]
fn of_two_faces_back_to_back_the_front_shows() {
    let folder = Folder::with_files();
    let obj = fs::read_to_string(folder.0.path().join("twosided.obj")).unwrap();
    let halved = obj.replace("f 4 3 2 1", "f 4 3 2\nf 4 2 1");
    let bent = |z| obj.replace("v 1 1 0", &format!("v 1 1 {z}"));
    for obj in [obj.clone(), halved, bent(0.2), bent(-0.2)] {
        folder.write("a.obj", &obj);
        for (yaw, shown, hidden) in [(0, RED, BLUE), (50, RED, BLUE), (200, BLUE, RED)] {
            let drawn = folder.render(&format!("a.obj --yaw {yaw} --pitch {}", yaw / 10));
            assert!(
                drawn.count(shown) > 1000 && drawn.count(hidden) == 0,
                "{yaw}: {obj}"
            );
        }
    }
}

#[test]
fn lines_and_points_are_drawn() {
    let folder = Folder::with_files();
    for (statements, pixels) in [("l 1 2 3", 110..115), ("p 1 2\np 3", 3..4), ("p 4", 1..2)] {
        folder.write(
            "a.obj",
            format!("mtllib rb.mtl\n{SQUARE}usemtl red\n{statements}"),
        );
        let drawn = folder.render("a.obj");
        assert!(
            pixels.contains(&drawn.count(RED)) && drawn.1.is_empty(),
            "{statements}"
        );
    }
}

#[test]
fn glass_shows_over_the_far_end_of_a_floor_with_a_hole() {
    let folder = Folder::new();
    let floor = RgbaImage::from_fn(8, 8, |x, y| {
        Rgba([255, 0, 0, if x + y == 0 { 0 } else { 255 }])
    });
    floor.save(folder.write("floor.png", "")).unwrap();
    folder.write(
        "a.mtl",
        "newmtl floor\nmap_Kd floor.png\nnewmtl pane\nKd 0 0 1\nd 0.3",
    );
    let pane = "v .2 .6 .05\nv .8 .6 .05\nv .8 .8 .05\nv .2 .8 .05\nusemtl pane\nf 5 6 7 8";
    let obj = format!("mtllib a.mtl\n{SQUARE}usemtl floor\nf 1/1 2/2 3/3 4/4\n{pane}");
    folder.write("a.obj", obj);
    let picture = folder.render("a.obj --yaw 0 --pitch -40").0;
    let is_mixed = |pixel: &&image::Rgb<u8>| pixel[0] > 120 && pixel[2] > 50;
    assert!(picture.pixels().filter(is_mixed).count() > 150);
}

#[test]
fn a_line_on_a_face_shows_whole() {
    let folder = Folder::with_files();
    let shown = |face| {
        let lines = "usemtl red\nl 1 3\nl 2 4\nusemtl blue";
        folder.write("a.obj", format!("mtllib rb.mtl\n{SQUARE}{lines}\n{face}"));
        folder.render("a.obj --yaw 40 --pitch 20").count(RED)
    };
    assert!(shown("") > 80 && shown("f 1 2 3 4") == shown(""));
}
