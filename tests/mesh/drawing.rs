use std::collections::HashSet;

use verite::{
    mesh::{BACKGROUND, Up},
    picture::Filter,
};

use super::*;

/// A cube whose coordinates are `offset` ± `scale`, wound counter-clockwise from outside.
fn cube(scale: f64, offset: f64) -> String {
    let vertices = (0..8).map(|corner| {
        let [x, y, z] =
            [1, 2, 4].map(|bit| offset + if corner & bit == 0 { -scale } else { scale });
        format!("v {x:e} {y:e} {z:e}\n")
    });
    vertices.collect::<String>()
        + "f 1 3 4 2\nf 5 6 8 7\nf 1 2 6 5\nf 3 7 8 4\nf 1 5 7 3\nf 2 4 8 6\n"
}

fn distinct_pixels(fragments: &[(u32, Fragment)]) -> usize {
    fragments
        .iter()
        .map(|(_, f)| (f.x, f.y))
        .collect::<HashSet<_>>()
        .len()
}

#[test]
fn scale_and_offset_change_nothing() {
    let fragments = |scale, offset| draw(&open(cube(scale, offset)), &View::default()).1;
    let expected = fragments(1.0, 0.0);
    for (scale, offset) in [(1e-300, 0.0), (1.7e308, 0.0), (0.5, 1e12)] {
        assert!(fragments(scale, offset) == expected, "{scale} {offset}");
    }
}

#[test]
fn any_mesh_is_centred_large_and_lit_in_either_winding() {
    let planes = [
        [0, 1, 0, 0, 0, 1],
        [1, 0, 0, 0, 0, 1],
        [1, 0, 0, 0, 1, 0],
        [4, 0, 7, 0, 8, 0],
    ];
    let flat = planes.iter().flat_map(|[a, b, c, d, e, f]| {
        ["1 2 3", "3 2 1"].map(|face| format!("v 0 0 0\nv {a} {b} {c}\nv {d} {e} {f}\nf {face}"))
    });
    for obj in flat.chain([cube(1.0, 0.0), cube(-1.0, 0.0)]) {
        let (picture, fragments) = draw(&open(&obj), &View::default());
        let margins = [|f: &Fragment| f.x, |f: &Fragment| f.y].map(|axis| {
            let all = || fragments.iter().map(|(_, fragment)| axis(fragment));
            let (before, after) = (all().min().unwrap(), SIDE as i16 - 1 - all().max().unwrap());
            assert!((before - after).abs() <= 4, "{obj}");
            before.min(after)
        });
        assert!((3..=6).contains(&margins[0].min(margins[1])), "{obj}");
        let painted: Vec<_> = picture
            .pixels()
            .iter()
            .filter(|&&p| p != BACKGROUND)
            .collect();
        assert!(
            painted.len() > 400 && painted.iter().all(|p| p[0] > 80),
            "{obj}"
        );
    }
}

#[test]
fn a_cube_keeps_its_creases_and_culling_only_saves_work() {
    let mesh = open(cube(1.0, 0.0));
    let (picture, all) = draw(&mesh, &View::default());
    let (culled_picture, front) = draw(
        &mesh,
        &View {
            cull: true,
            ..View::default()
        },
    );
    assert!(picture.pixels() == culled_picture.pixels());
    assert_eq!(all.len(), 2 * front.len());
    assert_eq!(
        front.iter().map(|(_, f)| f.r).collect::<HashSet<_>>().len(),
        3
    );
}

#[test]
fn clipping_leaves_no_crack_and_paints_no_pixel_twice() {
    let mesh = open(cube(1.0, 0.0));
    let mut rng = fastrand::Rng::with_seed(3);
    for _ in 0..200 {
        let view = View {
            yaw: Some(rng.f64() * 360.0),
            pitch: Some(rng.f64() * 180.0 - 90.0),
            fov: 1.0 + rng.f64() * 140.0,
            distance: Some(rng.f64() * 0.5),
            zoom: [1.0, 1000.0][rng.usize(..2)],
            ..View::default()
        };
        let (picture, fragments) = draw(&mesh, &view);
        assert_eq!(fragments.len(), picture.pixels().len(), "{view:?}");
        assert!(!picture.pixels().contains(&BACKGROUND), "{view:?}");
    }
}

#[test]
fn the_largest_picture_is_painted_to_its_last_column() {
    let view = View {
        distance: Some(0.0),
        fov: 1.0,
        ..View::default()
    };
    let mut scene = open(cube(1.0, 0.0))
        .render(Size::new(2048, 2).unwrap(), &view)
        .unwrap();
    model::run(scene.program.commands(), &mut scene.picture);
    assert!(!scene.picture.pixels().contains(&BACKGROUND));
}

#[test]
fn a_concave_face_is_covered_once_from_any_first_corner() {
    let vertices = "v 0 0 0\nv 3 0 0\nv 3 3 0\nv 2 3 0\nv 2 1 0\nv 1 1 0\nv 1 3 0\nv 0 3 0\n";
    for first in 0..8 {
        let face: String = (0..8)
            .map(|step| format!(" {}", (first + step) % 8 + 1))
            .collect();
        let (picture, fragments) = draw(&open(format!("{vertices}f{face}")), &head_on());
        assert_eq!(fragments.len(), distinct_pixels(&fragments));
        let painted = [(12, 16), (32, 16), (52, 16), (32, 52)]
            .map(|(x, y)| picture.pixel(x, y) != BACKGROUND);
        assert_eq!(painted, [true, false, true, true]);
    }
}

/// Red and green above, blue and red below.
fn quarters() -> Texture {
    Texture::from_fn(1024, 1024, |x, y| {
        let mut texel = [0, 0, 0, 255];
        texel[(x / 512 + y / 512 * 2) as usize % 3] = 255;
        texel
    })
}

fn textured_square(low: f64, high: f64) -> Mesh {
    let uvs = format!("vt {low} {low}\nvt {high} {low}\nvt {high} {high}\nvt {low} {high}\n");
    let obj = format!("{SQUARE}{uvs}f 1/5 2/6 3/7 4/8");
    Folder::new().open(obj, Some(&quarters())).unwrap()
}

#[test]
fn a_texture_is_the_right_way_up_in_any_repeat() {
    for low in [0.0, -3.0, 1e6] {
        let picture = draw(&textured_square(low, low + 1.0), &head_on()).0;
        let hues = [(16, 16), (48, 16), (16, 48), (48, 48)].map(|(x, y)| hue(picture.pixel(x, y)));
        assert_eq!(hues, [0, 1, 2, 0], "{low}");
    }
}

#[test]
fn a_face_may_span_more_texels_than_the_engine_holds() {
    let view = View {
        filter: Filter::Nearest,
        distance: Some(2.0),
        ..head_on()
    };
    let (picture, fragments) = draw(&textured_square(0.0, 500.0), &view);
    let repeats = |(primitive, f): &(u32, Fragment)| {
        f64::from(f.u) * f64::from(1 << picture.styles().of(*primitive).texture_shift)
            / f64::from(1 << 26)
    };
    let half_side = f64::from(SIDE) / 2.0 / 15f64.to_radians().tan() / 8f64.sqrt();
    let neighbours = fragments
        .array_windows()
        .filter(|[a, b]| a.0 == b.0 && a.1.y == b.1.y);
    let steps: Vec<_> = neighbours
        .map(|[a, b]| (repeats(a) - repeats(b)).abs())
        .collect();
    assert!(steps.len() > 3000 && picture.styles().of(0).texture_shift > 0);
    assert!(
        steps
            .iter()
            .all(|step| (step - 250.0 / half_side).abs() < 0.02)
    );
}

#[test]
fn a_texture_is_in_perspective() {
    // The square's centre shows straight ahead, though its near half looks much larger.
    let view = View {
        yaw: Some(55.0),
        distance: Some(1.2),
        fov: 90.0,
        ..head_on()
    };
    let picture = draw(&textured_square(0.0, 1.0), &view).0;
    assert_eq!([31, 32].map(|x| hue(picture.pixel(x, 28))), [0, 1]);
}

#[test]
fn z_up_stands_a_mesh_upright() {
    let upright = draw(
        &open("v 0 0 0\nv 2 0 0\nv 1 3 0\nf 1 2 3"),
        &View::default(),
    );
    let view = View {
        up: Up::Z,
        ..View::default()
    };
    assert!(draw(&open("v 0 0 0\nv 2 0 0\nv 1 0 3\nf 1 2 3"), &view).1 == upright.1);
}

#[test]
fn a_view_out_of_range_is_refused() {
    let view = View {
        fov: f64::NAN,
        ..View::default()
    };
    let error = open(cube(1.0, 0.0))
        .render(Size::default(), &view)
        .unwrap_err();
    assert_eq!(error.to_string(), "fov must be a number from 1 to 160");
}
