//! The half-space rule and barycentric interpolation, and random input for them.

use std::f64::consts::TAU;

use fastrand::Rng;
use verite::setup::{Attribute, Vertex};

/// The ends of the coordinate range, in 1/16 pixel.
pub const LOWEST: i64 = -2047 * 16;
pub const HIGHEST: i64 = 2048 * 16;

/// A vertex, with its position in 1/16 pixel and its attributes before any rounding.
#[derive(Clone, Copy, Debug, Default)]
pub struct Corner {
    pub at: [i64; 2],
    values: [Option<f64>; 12],
}

impl Corner {
    pub fn subpixels(at: [i64; 2]) -> Self {
        let values = [None; 12];
        Self { at, values }
    }

    pub fn pixels(at: [i64; 2]) -> Self {
        Self::subpixels(at.map(|coordinate| coordinate * 16))
    }

    pub fn with(mut self, attribute: Attribute, value: f64) -> Self {
        self.values[attribute as usize] = Some(value);
        self
    }

    pub fn get(&self, attribute: Attribute) -> Option<f64> {
        self.values[attribute as usize]
    }

    pub fn vertex(&self) -> Vertex {
        let bare = Vertex::from_subpixels(self.at[0] as i32, self.at[1] as i32).unwrap();
        Attribute::ALL.into_iter().fold(bare, |vertex, attribute| {
            let value = self.get(attribute);
            value.map_or(vertex, |value| vertex.with(attribute, value).unwrap())
        })
    }

    /// With every attribute set, for a 1,024-texel texture and w up to `w_ratio`. Half of the
    /// values are at an end of their range, where errors are largest.
    pub fn shaded(self, rng: &mut Rng, w_ratio: Option<f64>) -> Self {
        Attribute::ALL.into_iter().fold(self, |corner, attribute| {
            let share = [0.0, 1.0, rng.f64(), rng.f64()][rng.usize(..4)];
            match attribute {
                Attribute::W => w_ratio.map_or(corner, |w| corner.with(attribute, w.powf(share))),
                Attribute::Z => corner.with(attribute, share * 65535.0),
                Attribute::U | Attribute::V => corner.with(attribute, share * 1024.0),
                _ => corner.with(attribute, share * 255.0),
            }
        })
    }
}

/// An attribute at the point that has the given weights on the screen.
pub fn blend(corners: &[Corner], weights: &[f64], attribute: Attribute) -> f64 {
    let is_texel = matches!(attribute, Attribute::U | Attribute::V);
    let (mut sum, mut total) = (0.0, 0.0);
    for (corner, weight) in corners.iter().zip(weights) {
        let w = corner.get(Attribute::W).filter(|_| is_texel).unwrap_or(1.0);
        sum += weight / w * corner.get(attribute).unwrap();
        total += weight / w;
    }
    sum / total
}

/// Twice the area of a triangle, positive if it turns clockwise on the screen.
pub fn cross(a: [i64; 2], b: [i64; 2], c: [i64; 2]) -> i64 {
    (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0])
}

#[derive(Clone, Copy, Debug)]
pub struct Triangle(pub [Corner; 3]);

impl Triangle {
    /// A triangle that fits a square of `size` pixels, anywhere in the range. Many have their
    /// corners on whole or half pixels, so that edges pass through samples.
    pub fn random(rng: &mut Rng, size: i64) -> Self {
        let origin = [(); 2].map(|()| rng.i64(LOWEST / 16..=HIGHEST / 16 - size) * 16);
        let grid = [1, 1, 8, 16][rng.usize(..4)];
        let mut coordinate = |origin| match rng.u32(..8) {
            0 => origin,
            1 => origin + size * 16,
            _ => origin + rng.i64(0..=size * 16) / grid * grid,
        };
        Self([(); 3].map(|()| Corner::subpixels(origin.map(&mut coordinate))))
    }

    /// Likewise, with the third corner moved to within `thickness` pixels of the opposite side.
    pub fn thin(rng: &mut Rng, size: i64, thickness: f64) -> Self {
        let Self([a, b, _]) = Self::random(rng, size);
        let (along, (sin, cos)) = (rng.f64(), (rng.f64() * TAU).sin_cos());
        let at = [(0, cos), (1, sin)].map(|(axis, offset)| {
            let run = (b.at[axis] - a.at[axis]) as f64 * along + offset * thickness * 16.0;
            (a.at[axis] + run.round() as i64).clamp(LOWEST, HIGHEST)
        });
        Self([a, b, Corner::subpixels(at)])
    }

    /// A triangle at least 2 pixels thick and at most `size` across, often at one of those limits.
    pub fn promised(rng: &mut Rng, size: i64) -> Self {
        loop {
            let triangle = match rng.u32(..4) {
                0 => Self::random(rng, size),
                1 => Self::thin(rng, size, 6.0),
                _ => Self::thin(rng, size, 3.0),
            };
            if triangle.thickness() >= 2.0 && triangle.across() <= size * 16 {
                return triangle;
            }
        }
    }

    pub fn shaded(self, rng: &mut Rng, w_ratio: Option<f64>) -> Self {
        Self(self.0.map(|corner| corner.shaded(rng, w_ratio)))
    }

    /// The lowest and the highest coordinate on an axis.
    pub fn bounds(&self, axis: usize) -> [i64; 2] {
        let [a, b, c] = self.0.map(|corner| corner.at[axis]);
        [a.min(b).min(c), a.max(b).max(c)]
    }

    /// The longer side of the bounding box, in 1/16 pixel.
    pub fn across(&self) -> i64 {
        let [[left, right], [top, bottom]] = [self.bounds(0), self.bounds(1)];
        (right - left).max(bottom - top)
    }

    /// The smallest altitude, in pixels.
    pub fn thickness(&self) -> f64 {
        let side = |[a, b]: [[i64; 2]; 2]| ((a[0] - b[0]) as f64).hypot((a[1] - b[1]) as f64);
        let longest = self.sides().map(side).into_iter().fold(1.0, f64::max);
        self.area().abs() as f64 / longest / 16.0
    }

    fn area(&self) -> i64 {
        cross(self.0[0].at, self.0[1].at, self.0[2].at)
    }

    /// The side that faces each corner, turning clockwise.
    fn sides(&self) -> [[[i64; 2]; 2]; 3] {
        let [a, b, c] = self.0.map(|corner| corner.at);
        match self.area() > 0 {
            true => [[b, c], [c, a], [a, b]],
            false => [[c, b], [a, c], [b, a]],
        }
    }

    /// The pixels that Direct3D 9's top-left rule covers, row by row.
    pub fn pixels(&self) -> Vec<[i64; 2]> {
        let [top, bottom] = self.bounds(1);
        let columns: Vec<_> = (self.bounds(0)[0] >> 4..=self.bounds(0)[1] >> 4).collect();
        let mut pixels = Vec::new();
        for y in top >> 4..=bottom >> 4 {
            // A half-space holds one end of a row, so bisection finds its border.
            let mut inside = &columns[..];
            for [from, to] in self.sides() {
                let is_left = to[1] < from[1];
                let is_top = to[1] == from[1] && to[0] > from[0];
                let holds =
                    |x: i64| cross(from, to, [x * 16, y * 16]) + i64::from(is_left || is_top) > 0;
                inside = match is_left {
                    true => &inside[inside.partition_point(|&x| !holds(x))..],
                    false => &inside[..inside.partition_point(|&x| holds(x))],
                };
            }
            pixels.extend(inside.iter().map(|&x| [x, y]));
        }
        pixels
    }

    /// The true value of an attribute at a pixel.
    pub fn value(&self, attribute: Attribute, [x, y]: [i64; 2]) -> f64 {
        let weight = |[from, to]: [[i64; 2]; 2]| cross(from, to, [x * 16, y * 16]) as f64;
        blend(&self.0, &self.sides().map(weight), attribute)
    }
}
