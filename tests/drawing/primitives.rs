//! Lines, spans, dots and aaedges.

use fastrand::Rng;
use verite::isa::{Fragment, Primitive};
use verite::setup::Attribute::{self, U, V, W};

use super::reference::{Corner, Triangle, blend, cross};
use super::{draw, pixel, pixels, scaled, value};

/// Three shaded corners for each case: mostly close together, sometimes across the whole range.
fn cases(seed: u64) -> impl Iterator<Item = [Corner; 3]> {
    let mut rng = Rng::with_seed(seed);
    (0..scaled(1000)).map(move |case| {
        let size = if case % 50 == 0 {
            4095
        } else {
            [1, 6, 100][case % 3]
        };
        let w_ratio = rng.bool().then_some(16.0);
        Triangle::random(&mut rng, size).shaded(&mut rng, w_ratio).0
    })
}

/// The longer axis of a line, and the other one.
fn axes(from: Corner, to: Corner) -> (usize, usize) {
    let extent = |axis: usize| (to.at[axis] - from.at[axis]).abs();
    if extent(0) > extent(1) {
        (0, 1)
    } else {
        (1, 0)
    }
}

/// The whole positions from `from`, included, to `to`, excluded, in rising order.
fn positions(from: i64, to: i64) -> Vec<i64> {
    let near = from.min(to) >> 4..=from.max(to) >> 4;
    let is_between = |at: i64| (from.min(to)..=from.max(to)).contains(&at) && at != to;
    near.filter(|position| is_between(position * 16)).collect()
}

fn nearest(coordinate: i64) -> i64 {
    (coordinate + 7) >> 4
}

/// Checks that the fragments are at `expected` on an axis, with the values that the ends give.
fn assert_walks(fragments: &[Fragment], ends: [Corner; 2], axis: usize, expected: Vec<i64>) {
    let walked: Vec<_> = fragments.iter().map(|f| pixel(f)[axis]).collect();
    assert_eq!(walked, expected, "{ends:?}");
    let growth = (fragments.len() as f64 / 512.0).max(1.0);
    for fragment in fragments {
        let at = pixel(fragment)[axis] * 16;
        let weights = [ends[1].at[axis] - at, at - ends[0].at[axis]].map(|weight| weight as f64);
        for attribute in Attribute::ALL.into_iter().filter(|&a| a != W) {
            let error = value(fragment, attribute) - blend(&ends, &weights, attribute);
            let bound = if matches!(attribute, U | V) {
                0.0625
            } else {
                1.0
            };
            assert!(
                error.abs() <= bound * growth,
                "{attribute} of {fragment:?} of {ends:?}"
            );
        }
    }
}

/// Where a line is on its shorter axis at a fragment, less the fragment's own position, as a
/// fraction of a pixel with a positive denominator.
fn offset(from: Corner, to: Corner, fragment: &Fragment) -> (i64, i64) {
    let (major, minor) = axes(from, to);
    let [run, length] = [minor, major].map(|axis| to.at[axis] - from.at[axis]);
    let [aside, along] = [minor, major].map(|axis| pixel(fragment)[axis] * 16 - from.at[axis]);
    (
        (run * along - aside * length) * length.signum(),
        length.abs() * 16,
    )
}

#[test]
fn a_line_takes_the_nearest_pixels_and_leaves_out_its_last() {
    for [from, to, _] in cases(1) {
        let fragments = draw(Primitive::Line, &[from, to]);
        let (major, _) = axes(from, to);
        assert_walks(
            &fragments,
            [from, to],
            major,
            positions(from.at[major], to.at[major]),
        );
        for fragment in &fragments {
            let (offset, pixel) = offset(from, to, fragment);
            let is_nearest = -pixel / 2 < offset && offset <= pixel / 2 + (pixel >> 15);
            assert!(is_nearest, "{fragment:?} of {from:?} to {to:?}");
            assert_eq!(fragment.coverage, 255);
        }
    }
}

#[test]
fn a_span_runs_from_its_smaller_x_in_the_nearest_row() {
    for [from, mut to, _] in cases(2) {
        to.at[1] = from.at[1];
        let fragments = draw(Primitive::Span, &[from, to]);
        let (left, right) = (from.at[0].min(to.at[0]), from.at[0].max(to.at[0]));
        assert_walks(&fragments, [from, to], 0, positions(left, right));
        assert!(fragments.iter().all(|f| pixel(f)[1] == nearest(from.at[1])));
    }
}

#[test]
fn a_dot_is_the_nearest_pixel_with_its_vertexs_values() {
    for [corner, ..] in cases(3) {
        let fragments = draw(Primitive::Dot, &[corner]);
        assert_eq!(pixels(&fragments), [corner.at.map(nearest)]);
        for attribute in Attribute::ALL.into_iter().filter(|&a| a != W) {
            let error = value(&fragments[0], attribute) - corner.get(attribute).unwrap();
            let bound = if matches!(attribute, U | V) {
                0.0001
            } else {
                0.501
            };
            assert!(error.abs() <= bound, "{attribute} of {corner:?}");
        }
    }
}

#[test]
fn an_aaedge_paints_just_outside_its_edge_and_fades_with_distance() {
    for corners @ [from, to, inside] in cases(4) {
        let fragments = draw(Primitive::AaEdge, &corners);
        let (major, minor) = axes(from, to);
        let ends = [from.at[major], to.at[major]];
        let expected = positions(ends[0].min(ends[1]), ends[0].max(ends[1]));
        assert_walks(&fragments, [from, to], major, expected);

        let mut further = from.at;
        further[minor] += 1;
        let side = |point| cross(from.at, to.at, point).signum();
        let inside_is_further = side(inside.at) != -side(further);
        for fragment in &fragments {
            let (offset, pixel) = offset(from, to, fragment);
            let expected = match inside_is_further {
                true => (1..=pixel)
                    .contains(&offset)
                    .then_some(256 * (pixel - offset) / pixel),
                false => (0..pixel)
                    .contains(&-offset)
                    .then_some(255 - 256 * -offset / pixel),
            };
            // On a long edge, the slope's last bit can tip the coverage over a step.
            let slack = i64::from(fragments.len() > 256);
            let error = expected.map(|expected| (i64::from(fragment.coverage) - expected).abs());
            assert!(
                error.is_some_and(|error| error <= slack),
                "{fragment:?} of {corners:?}"
            );
        }
    }
}
