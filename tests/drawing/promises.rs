//! Setup's promises about triangles. With `--nocapture`, these print the errors that they find.

use fastrand::Rng;
use verite::isa::Primitive;
use verite::setup::Attribute::{self, *};
use verite::setup::Slopes;

use super::reference::Triangle;
use super::{draw, draw_with, pixel, pixels, scaled, value};

const COLOURS: [Attribute; 8] = [R, G, B, A, R2, G2, B2, F];

#[test]
fn coverage_is_exactly_the_top_left_rule() {
    let mut rng = Rng::with_seed(1);
    let (mut covered, mut stock_misses) = (0, 0);
    for case in 0..scaled(2000) {
        let triangle = match case % 10 {
            0 => Triangle::thin(&mut rng, 4095, 0.1),
            1 => Triangle::thin(&mut rng, 4095, 2.0),
            2 => Triangle::random(&mut rng, 100),
            3..=5 => Triangle::random(&mut rng, 2),
            _ => Triangle::random(&mut rng, 12),
        };
        let expected = triangle.pixels();
        let drawn = pixels(&draw(Primitive::Triangle, &triangle.0));
        assert!(drawn == expected, "{triangle:?}");

        let stock = pixels(&draw_with(Primitive::Triangle, &triangle.0, Slopes::Stock));
        let find = |&[x, y]: &[i64; 2]| expected.binary_search_by_key(&(y, x), |&[x, y]| (y, x));
        let shared = stock.iter().filter(|pixel| find(pixel).is_ok()).count();
        stock_misses += stock.len() + expected.len() - 2 * shared;
        covered += expected.len();
    }
    println!("{covered} pixels: none wrong with exact slopes, {stock_misses} with stock ones");
    assert!(stock_misses > 0, "these cases do not need the exact slopes");
}

/// The largest errors over some triangles.
#[derive(Debug, Default)]
struct Errors {
    z: f64,
    /// Beyond one pixel's span step.
    colour: f64,
    affine_texel: f64,
    perspective_texel: f64,
    /// The same under 4 pixels thick. There u can change by 8,192 texels a pixel, and the engine's
    /// 16 bits of fx alone are worth 1/16 texel either way.
    thin_perspective_texel: f64,
}

fn errors(size: i64, triangles: usize, slopes: Slopes) -> Errors {
    let mut rng = Rng::with_seed(size as u64);
    let mut errors = Errors::default();
    for _ in 0..triangles {
        let w_ratio = [None, Some(1.0), Some(16.0), Some(16.0), Some(16.0)][rng.usize(..5)];
        let triangle = Triangle::promised(&mut rng, size).shaded(&mut rng, w_ratio);
        let step = |colour| (triangle.value(colour, [1, 0]) - triangle.value(colour, [0, 0])).abs();
        let is_thin = triangle.thickness() < 4.0;
        let steps = COLOURS.map(step);
        let fragments = draw_with(Primitive::Triangle, &triangle.0, slopes);
        // From the end, where errors have built up most.
        for fragment in fragments.iter().rev().step_by(1 + fragments.len() / 2000) {
            let error = |attribute| {
                let mut truth = triangle.value(attribute, pixel(fragment));
                // A stock edge may take in a pixel from outside, where the plane passes the clamps.
                if let (Some(range), false) = (attribute.range(), matches!(attribute, U | V)) {
                    truth = truth.clamp(0.0, f64::from(*range.end()));
                }
                (value(fragment, attribute) - truth).abs()
            };
            errors.z = errors.z.max(error(Z));
            for (colour, step) in COLOURS.into_iter().zip(steps) {
                errors.colour = errors.colour.max(error(colour) - step);
            }
            let texel = match w_ratio {
                Some(_) if is_thin => &mut errors.thin_perspective_texel,
                Some(_) => &mut errors.perspective_texel,
                None => &mut errors.affine_texel,
            };
            *texel = texel.max(error(U)).max(error(V));
        }
    }
    println!("{slopes:?}, up to {size} pixels across: {errors:.4?}");
    errors
}

#[test]
fn values_are_as_close_as_promised() {
    for (size, triangles, texel) in [
        (8, 2000, 0.0625f64),
        (32, 500, 0.0625),
        (256, 100, 0.0625),
        (512, 50, 0.125),
    ] {
        for slopes in [Slopes::Exact, Slopes::Stock] {
            let errors = errors(size, scaled(triangles), slopes);
            assert!(
                errors.thin_perspective_texel <= texel.max(3.0 / 32.0),
                "{errors:?}"
            );
            assert!(errors.z <= 1.0 && errors.colour <= 1.0, "{errors:?}");
            assert!(
                errors.affine_texel.max(errors.perspective_texel) <= texel,
                "{errors:?}"
            );
        }
    }
}

#[test]
fn errors_of_larger_triangles_grow_only_with_their_size() {
    for size in [1024, 2048, 4095] {
        let errors = errors(size, scaled(4), Slopes::Exact);
        let growth = size as f64 / 512.0;
        assert!(errors.thin_perspective_texel <= growth / 8.0, "{errors:?}");
        assert!(
            errors.z <= 0.75 + growth / 4.0 && errors.colour <= 1.0,
            "{errors:?}"
        );
        assert!(
            errors.affine_texel.max(errors.perspective_texel) <= growth / 8.0,
            "{errors:?}"
        );
    }
}

#[test]
fn flat_values_come_out_unchanged() {
    let mut rng = Rng::with_seed(2);
    for case in 0..scaled(200) {
        let mut triangle = Triangle::thin(&mut rng, [4, 60, 4095][case % 3], 1.5);
        let mut flat = vec![
            (Z, f64::from(rng.u16(..))),
            (U, f64::from(rng.i16(-32767..))),
        ];
        flat.extend(COLOURS.map(|colour| (colour, f64::from(rng.u8(..)))));
        let w = rng.f64() * 100.0 + 0.01;
        for corner in &mut triangle.0 {
            *corner = flat.iter().fold(corner.with(W, w), |corner, &(a, value)| {
                corner.with(a, value)
            });
        }
        for fragment in draw(Primitive::Triangle, &triangle.0) {
            let is_flat = flat.iter().all(|&(a, flat)| value(&fragment, a) == flat);
            assert!(is_flat, "{fragment:?} of {triangle:?}");
        }
    }
}

#[test]
fn a_slivers_values_stay_between_its_corners() {
    let mut rng = Rng::with_seed(3);
    let mut worst = [0.0; 3];
    for case in 0..scaled(6000) {
        let size = [2, 8, 64, 512][case % 4];
        let w_ratio = rng.bool().then_some(16.0);
        let thickness = rng.f64().powi(3);
        let triangle = Triangle::thin(&mut rng, size, thickness).shaded(&mut rng, w_ratio);
        for fragment in draw(Primitive::Triangle, &triangle.0) {
            for (attribute, worst) in [Z, R, U].into_iter().zip(&mut worst) {
                let [a, b, c] = triangle.0.map(|corner| corner.get(attribute).unwrap());
                let drawn = value(&fragment, attribute);
                let beyond = (drawn - a.max(b).max(c)).max(a.min(b).min(c) - drawn);
                assert!(beyond <= 1.0, "{attribute} of {fragment:?} of {triangle:?}");
                *worst = beyond.max(*worst);
            }
        }
    }
    println!("slivers: z, r and u lie beyond the corners' by at most {worst:.4?}");
}

#[test]
fn the_unit_of_w_does_not_matter() {
    let mut rng = Rng::with_seed(4);
    let triangle = Triangle::promised(&mut rng, 40).shaded(&mut rng, Some(16.0));
    let in_unit = |unit: f64| {
        let corners = triangle
            .0
            .map(|corner| corner.with(W, corner.get(W).unwrap() * unit));
        draw(Primitive::Triangle, &corners)
    };
    assert!(!in_unit(1.0).is_empty());
    for exponent in [-1000, -40, 40, 1000] {
        assert_eq!(in_unit(2f64.powi(exponent)), in_unit(1.0));
    }
}

#[test]
fn the_order_of_the_vertices_does_not_matter() {
    let mut rng = Rng::with_seed(5);
    for _ in 0..scaled(200) {
        let Triangle(mut corners) = Triangle::random(&mut rng, 10).shaded(&mut rng, Some(16.0));
        let first = draw(Primitive::Triangle, &corners);
        rng.shuffle(&mut corners);
        assert_eq!(draw(Primitive::Triangle, &corners), first);
    }
}
