//! The stage that stands between the world and setup.

use glam::{DVec2, DVec3};
use verite::{
    isa::Fragment,
    model,
    picture::Size,
    scene::{Camera, Point, Stage},
};

/// The fragments of what is drawn in a picture of 32 by 32, from the origin down -Z.
fn fragments(draw: impl FnOnce(&mut Stage)) -> Vec<(u32, Fragment)> {
    let mut stage = Stage::new(Camera {
        size: Size::new(32, 32).unwrap(),
        eye: DVec3::ZERO,
        rotation: Camera::orbit(0.0, 0.0),
        focal: 1.0,
        centre: DVec2::ZERO,
        near: 0.5,
        far: 2.0,
    });
    draw(&mut stage);
    let mut fragments = Vec::new();
    model::run(stage.finish([0; 3]).program.commands(), &mut fragments);
    fragments
}

/// The point that shows at a pixel.
fn at(x: f64, y: f64) -> Point {
    Point::new(DVec3::new(x, -y, -1.0), DVec3::ONE)
}

#[test]
fn alpha_fog_and_specular_do_not_leak_into_later_primitives() {
    let special = Point {
        alpha: 0.0,
        haze: 1.0,
        specular: DVec3::ONE,
        ..at(1.0, 1.0)
    };
    let points = [at(1.0, 1.0), special, at(1.0, 1.0), at(1.0, 1.0)];
    let drawn = fragments(|stage| points.into_iter().for_each(|point| stage.dot(point)));
    let seen: Vec<_> = drawn.iter().map(|(_, f)| [f.a, f.f, f.g2]).collect();
    assert_eq!(
        seen,
        [[255, 255, 0], [0, 0, 255], [255, 255, 0], [255, 255, 0]]
    );
}

#[test]
fn a_clipped_aaedge_lies_outside_its_triangle_in_either_direction() {
    let [top, bottom] = [at(10.25, -9000.0), at(10.25, 9000.0)];
    for ends in [[top, bottom], [bottom, top]] {
        for (inside, expected) in [(9000.0, (10, 192)), (-9000.0, (11, 63))] {
            let drawn = fragments(|stage| stage.aaedge(ends, at(inside, 0.0).position));
            let seen: Vec<_> = drawn.iter().map(|(_, f)| (f.x, f.coverage)).collect();
            assert_eq!(seen, [expected; 32]);
        }
    }
}

#[test]
fn what_is_nearer_than_the_near_plane_is_clipped() {
    let behind = Point::new(DVec3::new(3.0, 5.0, 1.0), DVec3::ONE);
    // The line crosses the near plane a quarter of the way along, at the pixel (9, 5).
    let drawn = fragments(|stage| {
        stage.dot(behind);
        stage.line([at(5.0, 5.0), behind]);
    });
    let seen: Vec<_> = drawn.iter().map(|(_, f)| (f.x, f.y)).collect();
    assert_eq!(seen, [(5, 5), (6, 5), (7, 5), (8, 5)]);
}
