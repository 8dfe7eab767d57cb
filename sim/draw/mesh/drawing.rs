//! From a mesh and a view to commands.

use std::{cmp::Reverse, collections::VecDeque, sync::Arc};

use glam::{DVec2, DVec3};

use super::{Mesh, View, frame, polygon};
use crate::{
    isa::Command,
    list::{List, Packer},
    picture::{Clarity, Picture, Size, Texture},
    scene::{Camera, Lamp, Lighting, Point, Stage},
    setup::{SUBPIXELS, Slopes},
};

/// The colour behind a mesh.
pub const BACKGROUND: [u8; 3] = [44, 52, 66];

/// Setup moves the corners of each of two faces by up to half a subpixel, and a line by half a pixel.
const BACK_RECESS: f64 = 1.0 / SUBPIXELS as f64;
const FACE_RECESS: f64 = 0.5 + BACK_RECESS;

/// The commands that draw a mesh, made as they are asked for.
#[derive(Clone, Debug)]
pub struct Drawing<'a> {
    mesh: &'a Mesh,
    cull: bool,
    /// Of every face.
    recess: f64,
    lighting: Lighting,
    stage: Stage,
    /// The elements in the order in which they are drawn, and how many have been.
    order: Arc<[u32]>,
    drawn: usize,
    commands: VecDeque<Command>,
    /// Kept between elements for their memory.
    points: Vec<Point>,
    triangles: Vec<usize>,
}

impl<'a> Drawing<'a> {
    pub(super) fn new(mesh: &'a Mesh, size: Size, view: &View) -> Self {
        let camera = frame::camera(mesh, size, view);
        let mut stage = Stage::new(camera);
        stage.style.filter = view.filter;
        if view.stock {
            stage.slopes = Slopes::Stock;
        }
        let has_lines = (0..mesh.elements.len()).any(|element| mesh.range_of(element).len() < 3);
        Self {
            mesh,
            cull: view.cull,
            recess: if has_lines { FACE_RECESS } else { 0.0 },
            lighting: studio(&camera),
            stage,
            order: order(mesh, &camera),
            drawn: 0,
            commands: VecDeque::new(),
            points: vec![],
            triangles: vec![],
        }
    }

    /// The blank picture that paints the fragments of the commands that have been taken.
    pub fn into_picture(self) -> Picture {
        self.stage.finish(BACKGROUND).picture
    }

    /// The display list for the commands that have not been taken, with indices where they save words.
    pub fn into_list(mut self) -> List {
        self.stage.packer = Some(Packer::indexed());
        self.by_ref().for_each(drop);
        self.stage
            .packer
            .expect("the stage keeps its packer")
            .finish()
    }

    fn draw(&mut self, element: usize) {
        let (mesh, eye) = (self.mesh, self.stage.camera().eye);
        let (corners, material) = (mesh.corners_of(element), mesh.material_of(element));
        let area = polygon::area(mesh.positions(corners));
        let is_back = area.dot(eye - middle(mesh, element)) < 0.0;
        if is_back && (self.cull || mesh.has_reverse[element]) {
            return;
        }
        let texture = mesh.texture_of(element);
        self.points.clear();
        self.points.extend(corners.iter().map(|corner| {
            let painted = mesh.colors.get(corner.position as usize);
            let color = match (painted.filter(|color| color.x >= 0.0), texture) {
                (Some(color), _) => color.as_dvec3(),
                (None, Some(_)) => material.tint,
                (None, None) => material.color,
            };
            let (position, color) = (mesh.position(corner), color.saturate());
            let point = match mesh.normals.get(corner.normal as usize) {
                Some(normal) if corners.len() > 2 => {
                    // Whichever side of a face shows is lit as its front.
                    let normal = normal.as_dvec3();
                    let is_away = (normal.dot(area) < 0.0) != is_back;
                    let normal = if is_away { -normal } else { normal };
                    self.lighting.shade(eye, position, normal, color)
                }
                _ => Point::new(position, color),
            };
            let uv = mesh.uvs.get(corner.uv as usize);
            Point {
                uv: uv.map_or(DVec2::ZERO, |&uv| material.placement.apply(uv)),
                alpha: material.opacity,
                ..point
            }
        }));

        if self.stage.style.texture.as_ref() != texture {
            self.stage.style.texture = texture.cloned();
        }
        self.stage.recess = self.recess + if is_back { BACK_RECESS } else { 0.0 };
        match self.points[..] {
            [point] => self.stage.dot(point),
            [from, to] => self.stage.line([from, to]),
            ref points => {
                polygon::triangulate(points, area, &mut self.triangles);
                for triangle in self.triangles.as_chunks().0 {
                    self.stage.triangle(triangle.map(|index| points[index]));
                }
            }
        }
        self.commands.extend(self.stage.drain());
    }
}

impl Iterator for Drawing<'_> {
    type Item = Command;

    #[inline]
    fn next(&mut self) -> Option<Command> {
        while self.commands.is_empty() {
            self.draw(*self.order.get(self.drawn)? as usize);
            self.drawn += 1;
        }
        self.commands.pop_front()
    }
}

/// What is opaque in the file's order, then cut-outs, and then glass. Those two are each from the
/// back. A cut-out may be a whole floor, whose middle says little of what lies before it.
fn order(mesh: &Mesh, camera: &Camera) -> Arc<[u32]> {
    let opacity = |element: usize| mesh.material_of(element).opacity;
    let visible = (0..mesh.elements.len()).filter(|&element| opacity(element) > 0.0);
    let mut keyed = Vec::from_iter(visible.map(|element| {
        let clarity = match mesh.texture_of(element) {
            _ if opacity(element) < 1.0 => Clarity::Glass,
            texture => texture.map_or(Clarity::Opaque, Texture::clarity),
        };
        let ahead = match clarity {
            Clarity::Opaque => 0.0,
            _ => camera.homogeneous(middle(mesh, element)).z.max(0.0) as f32,
        };
        // The bits of floats that are not negative are in their order.
        (clarity, Reverse(ahead.to_bits()), element as u32)
    }));
    keyed.sort_unstable();
    keyed.into_iter().map(|(.., element)| element).collect()
}

fn middle(mesh: &Mesh, element: usize) -> DVec3 {
    let corners = mesh.corners_of(element);
    mesh.positions(corners).sum::<DVec3>() / corners.len() as f64
}

/// A warm key light, a cool fill and a rim light, which all move with the camera.
fn studio(camera: &Camera) -> Lighting {
    let lamp = |right, up: f64, ahead, color: [f64; 3]| Lamp {
        direction: camera.rotation.transpose() * DVec3::new(right, -up, ahead).normalize(),
        color: color.into(),
    };
    Lighting {
        ambient: DVec3::new(0.27, 0.27, 0.30),
        lamps: vec![
            lamp(-0.45, 0.6, -0.7, [0.70, 0.68, 0.63]),
            lamp(0.8, -0.1, -0.6, [0.17, 0.19, 0.23]),
            lamp(0.7, 0.5, 0.6, [0.20, 0.22, 0.26]),
        ],
        gloss: 0.16,
        shininess: 24,
    }
}
