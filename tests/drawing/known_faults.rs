//! Kinds of fault that other rasterizers have shipped.

use verite::isa::{Fragment, Primitive};
use verite::model;
use verite::setup::Attribute::{B, G, R, U, W, Z};
use verite::setup::Slopes;

use super::reference::{Corner, Triangle};
use super::{commands, draw, pixel, pixels, value};

fn triangle(corners: [[i64; 2]; 3]) -> Vec<Fragment> {
    draw(Primitive::Triangle, &corners.map(Corner::pixels))
}

/// The triangles between a hub and each side of a closed rim.
fn fan(hub: Corner, rim: &[Corner]) -> Vec<Fragment> {
    let sides = rim.iter().zip(rim.iter().cycle().skip(1));
    sides
        .flat_map(|(&from, &to)| draw(Primitive::Triangle, &[hub, from, to]))
        .collect()
}

fn quad([a, b, c, d]: [Corner; 4]) -> Vec<Fragment> {
    [[a, b, c], [a, c, d]]
        .map(|half| draw(Primitive::Triangle, &half))
        .concat()
}

/// The pixels of a rectangle in 1/16 pixel, row by row.
fn rectangle([left, top]: [i64; 2], [right, bottom]: [i64; 2]) -> Vec<[i64; 2]> {
    let between = |from: i64, to: i64| (from + 15) >> 4..(to + 15) >> 4;
    let row = |y| between(left, right).map(move |x| [x, y]);
    between(top, bottom).flat_map(row).collect()
}

#[test]
fn direct3ds_example_of_the_fill_rule() {
    let upper = triangle([[0, 0], [5, 0], [5, 5]]);
    let lower = triangle([[0, 5], [0, 0], [5, 5]]);
    assert_eq!((upper.len(), lower.len()), (15, 10));
    assert_eq!(
        pixels(&[upper, lower].concat()),
        rectangle([0, 0], [80, 80])
    );
}

#[test]
fn shared_edges_paint_each_pixel_once() {
    for [right, down] in [0, 8, 1, -1]
        .into_iter()
        .flat_map(|x| [0, 8, 1, -1].map(|y| [x, y]))
    {
        let moved = |[x, y]: [i64; 2]| Corner::subpixels([x * 16 + right, y * 16 + down]);
        let rim = [[2, 1], [4, 1], [4, 5], [2, 5]].map(moved);
        assert_eq!(
            pixels(&fan(moved([3, 3]), &rim)),
            rectangle(rim[0].at, rim[2].at)
        );
    }
}

#[test]
fn a_fan_with_steps_under_a_pixel_paints_each_pixel_once() {
    const SIDE: i64 = 165;
    let sides = [
        |t| [t, 0],
        |t| [SIDE, t],
        |t| [SIDE - t, SIDE],
        |t| [0, SIDE - t],
    ];
    let rim = sides.iter().flat_map(|side| (0..SIDE).step_by(5).map(side));
    let rim: Vec<_> = rim.map(Corner::subpixels).collect();
    for hub in [[80, 80], [37, 101]].map(Corner::subpixels) {
        assert_eq!(pixels(&fan(hub, &rim)), rectangle([0, 0], [SIDE, SIDE]));
    }
}

#[test]
fn specks_follow_the_half_space_rule_in_every_order() {
    let points: Vec<_> = [-3, 0, 1]
        .into_iter()
        .flat_map(|x| [-1, 0, 5].map(|y| [48 + x, 32 + y]))
        .collect();
    let mut hits = 0;
    for choice in 0..9 * 9 * 9 {
        let corners = [1, 9, 81].map(|digit| Corner::subpixels(points[choice / digit % 9]));
        let drawn = pixels(&draw(Primitive::Triangle, &corners));
        assert_eq!(drawn, Triangle(corners).pixels(), "{corners:?}");
        hits += drawn.len();
    }
    assert!(hits > 0);
}

#[test]
fn the_last_column_is_painted() {
    let drawn = quad([[0, 0], [640, 0], [640, 2], [0, 2]].map(Corner::pixels));
    assert_eq!(pixels(&drawn), rectangle([0, 0], [640 * 16, 32]));
}

#[test]
fn negative_coordinates_give_the_same_shape() {
    let left = pixels(&triangle([[-8, 2], [8, 2], [0, 12]]));
    let moved: Vec<_> = left.iter().map(|&[x, y]| [x + 100, y]).collect();
    assert_eq!(left[0], [-8, 2]);
    assert_eq!(moved, pixels(&triangle([[92, 2], [108, 2], [100, 12]])));
}

#[test]
fn corners_at_the_ends_of_the_range_do_not_overflow() {
    for corners in [
        [[-2047, -2047], [2048, 2048], [2040, 2048]],
        [[2048, -2047], [-2047, 2048], [-2047, 2041]],
        [[-2047, -2047], [2048, -2046], [-2047, -2040]],
        [[2048, 2048], [2048, -2047], [2041, 0]],
    ] {
        assert!(pixels(&triangle(corners)) == Triangle(corners.map(Corner::pixels)).pixels());
    }
}

#[test]
fn a_degenerate_triangle_is_one_launch_and_no_fragment() {
    for corners in [
        [[3, 3]; 3],
        [[0, 0], [2, 3], [6, 9]],
        [[0, 4], [9, 4], [5, 4]],
        [[1, 0], [1, 9], [1, 5]],
    ] {
        assert_eq!(triangle(corners), []);
        let commands = commands(
            Primitive::Triangle,
            &corners.map(Corner::pixels),
            Slopes::Exact,
        );
        assert_eq!(model::run(&commands, &mut ()).primitives.len(), 1);
    }
}

#[test]
fn a_slivers_colour_and_depth_do_not_wrap() {
    for (near, far) in [(0.0, 1.0), (1.0, 0.0)] {
        let corner = |at, share: f64| {
            let corner = Corner::subpixels(at).with(Z, share * 65535.0);
            [R, G, B]
                .into_iter()
                .fold(corner, |corner, colour| corner.with(colour, share * 255.0))
        };
        let sliver = Triangle([
            corner([0, 0], near),
            corner([1, 0], near),
            corner([0, 8000], far),
        ]);
        let fragments = draw(Primitive::Triangle, &sliver.0);
        assert_eq!(fragments.len(), 500);
        for fragment in fragments {
            assert!((f64::from(fragment.z) - sliver.value(Z, pixel(&fragment))).abs() <= 1.0);
            assert!((f64::from(fragment.r) - sliver.value(R, pixel(&fragment))).abs() <= 1.0);
        }
    }
}

#[test]
fn flat_depth_does_not_drift() {
    let corners = [[3, -5], [11003, 907], [4001, 9999]];
    let corners = corners.map(|at| Corner::subpixels(at).with(Z, 65535.0));
    let fragments = draw(Primitive::Triangle, &corners);
    assert!(fragments.len() > 200_000);
    assert!(fragments.iter().all(|fragment| fragment.z == 65535));
}

#[test]
fn a_mirrored_texture_is_not_off_by_one_at_any_height() {
    for (height, w) in (1..40).flat_map(|height| [(height, Some(3.0)), (height, None)]) {
        let corners = [[0, 0], [12, 0], [12, height], [0, height]].map(|at| {
            let corner = Corner::pixels(at).with(U, (12 - at[0]) as f64);
            w.map_or(corner, |w| corner.with(W, w))
        });
        let fragments = quad(corners);
        assert_eq!(fragments.len() as i64, 12 * height);
        for fragment in fragments {
            assert_eq!(
                fragment.u >> 16,
                12 - i32::from(fragment.x),
                "{height} rows"
            );
        }
    }
}

#[test]
fn a_line_drops_its_second_end() {
    let columns = |ends: [[i64; 2]; 2]| {
        let fragments = draw(Primitive::Line, &ends.map(Corner::pixels));
        fragments
            .iter()
            .map(|fragment| fragment.x)
            .collect::<Vec<_>>()
    };
    assert_eq!(columns([[0, 0], [5, 2]]), [0, 1, 2, 3, 4]);
    assert_eq!(columns([[5, 2], [0, 0]]), [1, 2, 3, 4, 5]);
}

#[test]
fn a_steep_gradient_leaves_the_other_one_right() {
    // 17,778 texels a row; and all of z within a sixteenth of a pixel.
    for (attribute, [low, high], height) in [
        (U, [-20000.0, 20000.0], 36),
        (Z, [0.0, 65535.0], 1),
        (U, [-32767.0, 32767.0], 9),
    ] {
        let corners = [([0, 0], low), ([1600, 0], high), ([1600, height], high)];
        let triangle =
            Triangle(corners.map(|(at, value)| Corner::subpixels(at).with(attribute, value)));
        let fragments = draw(Primitive::Triangle, &triangle.0);
        assert!(fragments.len() >= 100);
        for fragment in fragments {
            let error = value(&fragment, attribute) - triangle.value(attribute, pixel(&fragment));
            assert!(error.abs() <= 1.0, "{fragment:?}");
        }
    }
}

#[test]
fn a_constant_u_stays_as_it_is_at_a_very_distant_end() {
    let ends = [([0, 0], 65536.0), ([25, 0], 1.0)];
    let ends = ends.map(|(at, w)| Corner::pixels(at).with(U, 1024.0).with(W, w));
    for primitive in [Primitive::Span, Primitive::Line] {
        let fragments = draw(primitive, &ends);
        assert_eq!(fragments.len(), 25);
        assert!(
            fragments
                .iter()
                .all(|fragment| (value(fragment, U) - 1024.0).abs() <= 0.0625)
        );
    }
}

#[test]
fn an_upright_edge_needs_no_allowance_for_fx() {
    let corners = [
        ([2, 0], 1.0, 1024.0),
        ([0, 2], 16.0, 0.0),
        ([2, 3], 1.0, 1024.0),
    ];
    let corners = corners.map(|(at, w, u)| Corner::pixels(at).with(W, w).with(U, u));
    let fragments = draw(Primitive::Triangle, &corners);
    let at_far_corner = fragments.iter().find(|fragment| pixel(fragment) == [0, 2]);
    assert!(value(at_far_corner.unwrap(), U).abs() < 0.001);
}
