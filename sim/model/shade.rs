//! From rows to fragments.
//!
//! Rows are often only a few pixels long, so pixels are first listed in a batch that spans rows.
//! Each is then worked out on its own, in a loop that the compiler vectorises.

use std::array;

use multiversion::multiversion;

use super::divide::Reciprocal;
use super::launch::position;
use super::{Launch, Row, Rows};
use crate::isa::{DrawCtl, Fragment, Parameter};
use crate::sink::Sink;

/// Pixels are listed and worked out in whole groups, which spares the loops a scalar tail.
const GROUP: usize = 16;
/// A batch is shaded once it has this many pixels.
const BATCH: usize = 256;
const CAPACITY: usize = BATCH + GROUP;

/// The working memory of a batch: each array has one element for each pixel.
#[derive(Clone, Debug)]
pub(super) struct Shader {
    row: [u32; CAPACITY],
    pixel: [u32; CAPACITY],
    first_x: [i32; CAPACITY],
    fx: [u32; CAPACITY],
    coverage: [u32; CAPACITY],
    /// The 32-bit words of each pixel's lane.
    words: [[u32; CAPACITY]; 6],
    fragments: [Fragment; CAPACITY],
}

impl Default for Shader {
    fn default() -> Self {
        Self {
            row: [0; _],
            pixel: [0; _],
            first_x: [0; _],
            fx: [0; _],
            coverage: [0; _],
            words: [[0; _]; _],
            fragments: [Fragment::default(); _],
        }
    }
}

impl Shader {
    /// Gives a primitive's fragments to `sink`, and returns its finished walk.
    pub(super) fn draw(&mut self, launch: &Launch, number: u32, sink: &mut dyn Sink) -> Rows {
        draw(self, launch, number, sink)
    }

    /// Lists a group of a row's pixels, from `pixel` on, whether or not the row has that many.
    #[inline(always)]
    fn list(&mut self, at: usize, row: &Row, pixel: u32) {
        let group = at..at + GROUP;
        let pixels: [u32; GROUP] = array::from_fn(|offset| pixel + offset as u32);
        self.pixel[group.clone()].copy_from_slice(&pixels);
        self.row[group.clone()].fill(row.index);
        self.first_x[group.clone()].fill(row.first_x);
        self.fx[group.clone()].fill(row.fx);
        self.coverage[group].fill(row.coverage.into());
    }

    /// The fragments of the first `count` pixels that are listed.
    #[inline(always)]
    fn shade(&mut self, launch: &Launch, rows: &Rows, count: usize) -> &[Fragment] {
        use Parameter::*;
        let has_perspective = launch.drawctl().has(DrawCtl::Q);
        for at in 0..count.next_multiple_of(GROUP).min(CAPACITY) {
            let (row, pixel, fx) = (self.row[at], self.pixel[at], self.fx[at]);
            let value = |parameter| launch.ramp(parameter).terms(rows.fy, row, fx, pixel).sum();
            let clamped = |parameter: Parameter, highest: i32| {
                (value(parameter) >> parameter.fraction_bits()).clamp(0, highest) as u32
            };
            let colour = |[r, g, b, a]: [Parameter; 4]| {
                let byte = |component| clamped(component, 0xFF);
                byte(r) | byte(g) << 8 | byte(b) << 16 | byte(a) << 24
            };
            let y = rows.y_first.wrapping_add(row as i32);
            let (x, y) = position(launch.dx(), self.first_x[at], y, pixel);
            let reciprocal = Reciprocal::of(if has_perspective { value(Q) } else { 1 << 24 });
            self.words[0][at] = u32::from(x as u16) | u32::from(y as u16) << 16;
            self.words[1][at] = reciprocal.times(value(U)) as u32;
            self.words[2][at] = reciprocal.times(value(V)) as u32;
            self.words[3][at] = colour([R, G, B, A]);
            self.words[4][at] = colour([R2, G2, B2, F]);
            self.words[5][at] = clamped(Z, 0xFFFF) | self.coverage[at] << 16;
        }
        let fragments = &mut self.fragments[..count];
        for (at, fragment) in fragments.iter_mut().enumerate() {
            let word = |index: usize| u64::from(self.words[index][at]);
            let pair = |index| word(index) | word(index + 1) << 32;
            *fragment = Fragment::from_lane([pair(0), pair(2), pair(4)]);
        }
        fragments
    }
}

#[multiversion(targets(
    "x86_64+avx512f+avx512bw+avx512cd+avx512dq+avx512vl+bmi2+lzcnt",
    "x86_64+avx2+bmi2+lzcnt"
))]
fn draw(shader: &mut Shader, launch: &Launch, number: u32, sink: &mut dyn Sink) -> Rows {
    let mut rows = launch.rows();
    let mut listed = 0;
    while let Some(row) = rows.next() {
        for pixel in (0..row.count).step_by(GROUP) {
            shader.list(listed, &row, pixel);
            listed += GROUP.min((row.count - pixel) as usize);
            if listed >= BATCH {
                sink.accept(number, shader.shade(launch, &rows, listed));
                listed = 0;
            }
        }
    }
    if listed > 0 {
        sink.accept(number, shader.shade(launch, &rows, listed));
    }
    rows
}
