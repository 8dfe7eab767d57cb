//! From primitives in the world to commands.

use glam::{DVec2, DVec3};

use super::{Camera, Point, clip::Frustum};
use crate::{
    isa::{Command, Primitive},
    list::Packer,
    picture::{Picture, Style, Styles},
    program::Program,
    setup::{Attribute, SUBPIXELS, Setup, Slopes, Vertex, VertexError},
};

/// A program, and the blank picture that knows how to paint its fragments.
#[derive(Clone, Debug)]
pub struct Scene {
    /// What the engine runs.
    pub program: Program,
    /// The sink for its fragments.
    pub picture: Picture,
}

/// How far a primitive's u and v may stray from zero. It leaves setup room for their gradients.
const TEXEL_REACH: f64 = 16384.0;

/// The greatest z.
const FARTHEST: f64 = 65535.0;

/// More than setup's errors in the z of two triangles, together. Each subpixel of recess adds it.
const DEPTH_ROUNDINGS: f64 = 3.0;

/// Projects, clips and sets up primitives, and collects them into a [`Scene`].
///
/// # Panics
/// Drawing may panic if a value of the camera or of a point is not finite.
#[derive(Clone, Debug)]
pub struct Stage {
    /// The style of the primitives that are drawn next. Its `texture_shift` is set for each.
    pub style: Style,
    /// How finely their edges are loaded.
    pub slopes: Slopes,
    /// The triangles that are drawn next lie deeper by their change of z over so many pixels, to
    /// give way to what else is in their plane.
    pub recess: f64,
    /// If there is one, it gets the primitives too.
    pub packer: Option<Packer>,
    camera: Camera,
    frustum: Frustum,
    setup: Setup,
    commands: Vec<Command>,
    styles: Styles,
    launches: u32,
    /// Kept between triangles for its memory.
    polygon: Vec<Point>,
}

/// The parameters that a primitive can do without.
#[derive(Clone, Copy)]
struct Effects {
    specular: bool,
    alpha: bool,
    fog: bool,
}

/// How a primitive's texture coordinates become u and v.
#[derive(Clone, Copy)]
struct Mapping {
    origin: DVec2,
    texels: DVec2,
}

impl Stage {
    /// An empty stage, for an engine that has just been reset.
    pub fn new(camera: Camera) -> Self {
        Self {
            style: Style::default(),
            slopes: Slopes::Exact,
            recess: 0.0,
            packer: None,
            camera,
            frustum: Frustum::new(&camera),
            setup: Setup::new(),
            commands: Vec::new(),
            styles: Styles::default(),
            launches: 0,
            polygon: Vec::new(),
        }
    }

    /// The camera.
    pub fn camera(&self) -> Camera {
        self.camera
    }

    /// Draws a triangle, whichever way it faces.
    pub fn triangle(&mut self, corners: [Point; 3]) {
        let mut polygon = std::mem::take(&mut self.polygon);
        polygon.clear();
        polygon.extend(corners.map(|corner| self.project(corner)));
        self.frustum.polygon(&mut polygon);
        for next in 2..polygon.len() {
            self.launch(
                Primitive::Triangle,
                [0, next - 1, next].map(|index| polygon[index]),
            );
        }
        self.polygon = polygon;
    }

    /// Draws a line one pixel thick.
    pub fn line(&mut self, ends: [Point; 2]) {
        if let Some(ends) = self.clip(ends) {
            self.launch(Primitive::Line, ends);
        }
    }

    /// Draws a span.
    ///
    /// # Panics
    /// If its ends show in different rows.
    pub fn span(&mut self, ends: [Point; 2]) {
        if let Some(ends) = self.clip(ends) {
            self.launch(Primitive::Span, ends);
        }
    }

    /// Draws one pixel.
    pub fn dot(&mut self, point: Point) {
        let point = self.project(point);
        if self.frustum.holds(point.position) {
            self.launch(Primitive::Dot, [point]);
        }
    }

    /// Smooths the edge of a triangle whose third corner is at `inside`.
    pub fn aaedge(&mut self, ends: [Point; 2], inside: DVec3) {
        let [a, b] = ends.map(|end| end.position);
        self.half_line(ends, self.camera.faces([a, b, inside]));
    }

    /// Draws an anti-aliased line: an aaedge for each side.
    pub fn smooth_line(&mut self, ends: [Point; 2]) {
        self.half_line(ends, true);
        self.half_line(ends, false);
    }

    /// Hands over the commands so far, which the program of [`finish`](Self::finish) then lacks.
    pub fn drain(&mut self) -> impl Iterator<Item = Command> {
        self.commands.drain(..)
    }

    /// The program, and a blank picture of the colour `background` for it.
    pub fn finish(self, background: [u8; 3]) -> Scene {
        Scene {
            program: self.commands.into(),
            picture: Picture::new(self.camera.size, background, self.styles),
        }
    }

    fn half_line(&mut self, ends: [Point; 2], inside_is_left: bool) {
        let Some([a, b]) = self.clip(ends) else {
            return;
        };
        // The true third corner may be out of view, so one beside the edge stands in for it.
        let (from, to) = (pixel(&a), pixel(&b));
        let right = (to - from).perp().normalize_or_zero();
        let beside = from.midpoint(to) + if inside_is_left { -right } else { right } * 4.0;
        let position = beside.extend(1.0) * a.position.z;
        self.launch(Primitive::AaEdge, [a, b, Point { position, ..a }]);
    }

    fn project(&self, point: Point) -> Point {
        let position = self.camera.homogeneous(point.position);
        Point { position, ..point }
    }

    fn clip(&self, ends: [Point; 2]) -> Option<[Point; 2]> {
        self.frustum.segment(ends.map(|end| self.project(end)))
    }

    fn launch<const N: usize>(&mut self, primitive: Primitive, points: [Point; N]) {
        let named = Effects {
            specular: points.iter().any(|point| point.specular != DVec3::ZERO),
            alpha: points.iter().any(|point| point.alpha < 1.0),
            fog: points.iter().any(|point| point.haze > 0.0),
        };
        let mapping = self.map_texture(&points);
        let offset = match points[..] {
            [a, b, c] if self.recess > 0.0 => self.depth_offset([a, b, c]),
            _ => 0.0,
        };
        let vertices = points.map(|point| {
            let vertex = self.vertex(&point, named, mapping, offset);
            vertex.expect("finite values are clamped into range")
        });
        let drawn = self
            .setup
            .draw(primitive, &vertices, self.slopes, &mut self.commands);
        let packed = self
            .packer
            .as_mut()
            .map(|packer| packer.draw(primitive, &vertices, self.slopes));
        packed
            .unwrap_or(drawn)
            .expect("the vertices name the same attributes, and a span's share a row");
        self.styles.set_from(self.launches, &self.style);
        self.launches += 1;
    }

    /// z at a projected point.
    fn depth(&self, point: &Point) -> f64 {
        let ahead = point.position.z.max(self.camera.near);
        self.camera.depth(ahead).clamp(0.0, 1.0) * FARTHEST
    }

    /// What [`recess`](Self::recess) adds to a triangle's z.
    fn depth_offset(&self, corners: [Point; 3]) -> f64 {
        let [a, b, c] = corners.map(|corner| pixel(&corner).extend(self.depth(&corner)));
        let normal = (b - a).cross(c - a).abs();
        let moved = (normal.x + normal.y) / normal.z * self.recess;
        let extent = (a.max(b).max(c) - a.min(b).min(c)).z;
        moved.min(extent) + DEPTH_ROUNDINGS * self.recess * f64::from(SUBPIXELS)
    }

    /// Brings texture coordinates of any size into range: it drops whole repeats, counting from
    /// the nearest point because errors show most there, and shifts what is still too large.
    fn map_texture(&mut self, points: &[Point]) -> Option<Mapping> {
        self.style.texture_shift = 0;
        let texture = self.style.texture.as_ref()?;
        let mut texels = DVec2::new(texture.width().into(), texture.height().into());
        let nearest = points
            .iter()
            .min_by(|a, b| a.position.z.total_cmp(&b.position.z))?;
        let within_texture = |point: &Point| (point.uv - 0.5).abs().max_element() <= 0.5;
        let origin = match texture.is_clamped() || points.iter().all(within_texture) {
            true => DVec2::ZERO,
            false => nearest.uv.floor(),
        };
        let repeats = points.iter().map(|point| (point.uv - origin).abs());
        let repeats = repeats.fold(DVec2::ZERO, DVec2::max);
        while (repeats * texels).max_element() > TEXEL_REACH && self.style.texture_shift < 31 {
            texels /= 2.0;
            self.style.texture_shift += 1;
        }
        Some(Mapping { origin, texels })
    }

    fn vertex(
        &self,
        point: &Point,
        named: Effects,
        mapping: Option<Mapping>,
        depth_offset: f64,
    ) -> Result<Vertex, VertexError> {
        use Attribute::*;
        let limit = f64::from(*crate::setup::COORDINATE_RANGE.end());
        let at = pixel(point).clamp(DVec2::splat(1.0 - limit), DVec2::splat(limit));
        let ahead = point.position.z.max(self.camera.near);
        let depth = (self.depth(point) + depth_offset).min(FARTHEST);
        let mut vertex = Vertex::new(at.x, at.y)?.with(Z, depth)?;

        let level = |value: f64| value.clamp(0.0, 1.0) * 255.0;
        let [r, g, b] = point.diffuse.to_array().map(level);
        vertex = vertex.with(R, r)?.with(G, g)?.with(B, b)?;
        if named.specular {
            let [r, g, b] = point.specular.to_array().map(level);
            vertex = vertex.with(R2, r)?.with(G2, g)?.with(B2, b)?;
        }
        if named.alpha {
            vertex = vertex.with(A, level(point.alpha))?;
        }
        if named.fog {
            vertex = vertex.with(F, level(1.0 - point.haze))?;
        }
        if let Some(Mapping { origin, texels }) = mapping {
            let reach = DVec2::splat(TEXEL_REACH);
            let texel = ((point.uv - origin) * texels).clamp(-reach, reach);
            vertex = vertex.with(W, ahead)?.with(U, texel.x)?.with(V, texel.y)?;
        }
        Ok(vertex)
    }
}

/// Where a projected point shows.
fn pixel(point: &Point) -> DVec2 {
    point.position.truncate() / point.position.z
}
