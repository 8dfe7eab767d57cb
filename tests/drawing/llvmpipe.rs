//! An outside reference: Mesa's software rasterizer, through OSMesa.

use std::ffi::{CStr, c_char, c_void};
use std::ptr;

use fastrand::Rng;
use libloading::Library;
use verite::isa::Primitive;
use verite::setup::Attribute::{U, V, W};

use super::reference::Triangle;
use super::{draw, pixel, pixels, scaled, value};

/// The picture's side. It holds the largest triangle, so that nothing is clipped.
const SIDE: i32 = 1024;
const TEXELS: f64 = 1024.0;

const GL_TRIANGLES: u32 = 0x0004;
const GL_SCISSOR_TEST: u32 = 0x0C11;
const GL_FLOAT: u32 = 0x1406;
const GL_RGBA: u32 = 0x1908;
const GL_RENDERER: u32 = 0x1F01;
const GL_COLOR_BUFFER_BIT: u32 = 0x4000;

/// Calls a function of the library, given its arguments' types.
macro_rules! call {
    ($library:expr, $name:ident($($value:expr => $type:ty),*) $(-> $result:ty)?) => {
        $library.get::<unsafe extern "C" fn($($type),*) $(-> $result)?>(stringify!($name))
            .unwrap()($($value),*)
    };
}

/// A context that draws into a floating-point picture. It lasts as long as the process.
struct Mesa(&'static Library);

impl Mesa {
    fn new() -> Self {
        // SAFETY: the signatures are those of GL/osmesa.h and GL/gl.h, and the picture is leaked.
        unsafe {
            let library = Library::new("libOSMesa.so.8").expect(
                "OSMesa is missing: install it, on Debian with `apt-get install libosmesa6`",
            );
            let gl: &Library = Box::leak(Box::new(library));
            let picture = vec![[0f32; 4]; (SIDE * SIDE) as usize].leak().as_mut_ptr();
            let context = call!(gl, OSMesaCreateContext(GL_RGBA => u32, ptr::null() => *const c_void) -> *mut c_void);
            let is_current = call!(gl, OSMesaMakeCurrent(
                context => *mut c_void, picture => *mut [f32; 4], GL_FLOAT => u32, SIDE => i32, SIDE => i32
            ) -> u8);
            assert_eq!(is_current, 1, "OSMesa made no context");
            let renderer =
                CStr::from_ptr(call!(gl, glGetString(GL_RENDERER => u32) -> *const c_char));
            println!("{renderer:?}");
            assert!(renderer.to_bytes().starts_with(b"llvmpipe"));
            call!(gl, glEnable(GL_SCISSOR_TEST => u32));
            Self(gl)
        }
    }

    /// The covered pixels row by row, each with its u and v. Those travel as red and green, which
    /// are interpolated in perspective like any other attribute.
    fn draw(&self, triangle: &Triangle) -> Vec<([i64; 2], [f64; 2])> {
        // The triangle moves by whole pixels, with a pixel of margin, to the picture's top left
        // corner. Mesa's single-precision planes are anchored there.
        let origin = [0, 1].map(|axis| (triangle.bounds(axis)[0] >> 4) - 1);
        let [width, height] =
            [0, 1].map(|axis| ((triangle.bounds(axis)[1] >> 4) + 3 - origin[axis]) as i32);
        let mut colours = vec![[0f32; 4]; (width * height) as usize];
        let (gl, corner_at) = (self.0, [0, SIDE - height]);
        // SAFETY: the signatures are those of GL/gl.h, and `colours` holds the pixels that are read.
        unsafe {
            call!(gl, glScissor(0 => i32, corner_at[1] => i32, width => i32, height => i32));
            call!(gl, glClear(GL_COLOR_BUFFER_BIT => u32));
            call!(gl, glBegin(GL_TRIANGLES => u32));
            for corner in triangle.0 {
                let w = corner.get(W).unwrap_or(1.0);
                let [u, v] = [U, V].map(|texel| corner.get(texel).unwrap() / TEXELS);
                let [x, y] = [0, 1].map(|axis| {
                    let window = corner.at[axis] as f64 / 16.0 - origin[axis] as f64 + 0.5;
                    ((window + f64::from(corner_at[axis])) * 2.0 / f64::from(SIDE) - 1.0) * w
                });
                call!(gl, glColor3d(u => f64, v => f64, 1.0 => f64));
                call!(gl, glVertex4d(x => f64, y => f64, 0.0 => f64, w => f64));
            }
            call!(gl, glEnd());
            call!(gl, glReadPixels(
                0 => i32, corner_at[1] => i32, width => i32, height => i32,
                GL_RGBA => u32, GL_FLOAT => u32, colours.as_mut_ptr() => *mut [f32; 4]
            ));
        }
        let covered = (0..).zip(colours).filter(|(_, colour)| colour[2] > 0.5);
        let sample = |(index, [u, v, ..]): (i64, [f32; 4])| {
            let at = [
                origin[0] + index % i64::from(width),
                origin[1] + index / i64::from(width),
            ];
            (at, [u, v].map(|share| f64::from(share) * TEXELS))
        };
        covered.map(sample).collect()
    }
}

#[test]
fn llvmpipe_covers_the_same_pixels_and_agrees_on_u_and_v() {
    let mesa = Mesa::new();
    let mut rng = Rng::with_seed(1);
    let (mut compared, mut textured, mut worst) = (0, 0, 0f64);
    for case in 0..scaled(1000) {
        let size = if case % 25 < 2 {
            [256, 512][case % 25]
        } else {
            [4, 12, 40][case % 3]
        };
        let mut triangle = match rng.u32(..4) {
            0 => Triangle::promised(&mut rng, size),
            1 => Triangle::thin(&mut rng, size, 0.5),
            _ => Triangle::random(&mut rng, size),
        };
        triangle = triangle.shaded(&mut rng, Some(16.0));
        // With w a power of two, Mesa's single-precision divide leaves the corners where they are.
        triangle.0 = triangle
            .0
            .map(|corner| corner.with(W, corner.get(W).unwrap().log2().round().exp2()));

        let mut ours = draw(Primitive::Triangle, &triangle.0);
        ours.sort_by_key(|fragment| (fragment.y, fragment.x));
        let (covered, texels): (Vec<_>, Vec<_>) = mesa.draw(&triangle).into_iter().unzip();
        assert!(pixels(&ours) == covered, "{triangle:?}");
        compared += covered.len();
        // On a triangle much longer than it is thick, Mesa's own error passes the promise.
        let is_comparable =
            triangle.thickness() >= (triangle.across() as f64 / 16.0 / 8.0).max(2.0);
        for (fragment, [u, v]) in ours.iter().zip(texels).filter(|_| is_comparable) {
            let error = (value(fragment, U) - u)
                .abs()
                .max((value(fragment, V) - v).abs());
            let bound = if size > 256 { 0.125 } else { 0.0625 };
            let truth = [U, V].map(|texel| triangle.value(texel, pixel(fragment)));
            assert!(
                error <= bound,
                "{u}, {v} for {truth:?} at {fragment:?} of {triangle:?}"
            );
            worst = worst.max(error);
            textured += 1;
        }
    }
    println!("{compared} pixels agree; on {textured}, u and v differ by at most {worst:.4} texel");
    assert!(textured > 100_000);
}
