//! Meshes: reading OBJ files, and framing and lighting them.
//!
//! ```
//! use verite::mesh::{Mesh, View};
//!
//! # let folder = tempfile::tempdir()?;
//! # let path = folder.path().join("square.obj");
//! std::fs::write(&path, "v 0 0 0\nv 1 0 0\nv 1 1 0\nv 0 1 0\nf 1 2 3 4")?;
//! let mut scene = Mesh::open(&path, None)?.render("64x64".parse()?, &View::default())?;
//! verite::model::run(scene.program.commands(), &mut scene.picture);
//! assert_ne!(scene.picture.pixel(32, 32), verite::mesh::BACKGROUND);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod error;
mod frame;
mod material;
mod normals;
mod obj;
mod polygon;
mod statement;
mod vet;
mod view;

use std::{
    ops::Range,
    path::{Path, PathBuf},
};

use glam::{DVec2, DVec3};

pub use error::{LineError, MeshError};
pub use view::{Up, View, ViewError};

use crate::{
    picture::{Size, Texture},
    scene::{Camera, Lamp, Lighting, Point, Scene, Stage},
};

/// The colour behind a mesh.
pub const BACKGROUND: [u8; 3] = [44, 52, 66];

/// Faces with their colours and textures, centred and scaled to a standard size.
#[derive(Clone, Debug, Default)]
pub struct Mesh {
    corners: Vec<Corner>,
    faces: Vec<Face>,
    warnings: Vec<String>,
    material_files: Vec<PathBuf>,
}

#[derive(Clone, Debug)]
struct Corner {
    position: DVec3,
    normal: DVec3,
    uv: DVec2,
    color: DVec3,
}

#[derive(Clone, Debug)]
struct Face {
    corners: Range<usize>,
    /// See [`polygon::area`].
    area: DVec3,
    texture: Option<Texture>,
}

impl Mesh {
    /// Reads an OBJ file and the material files and textures that it names. A `texture` takes
    /// the place of all of those textures.
    pub fn open(path: &Path, texture: Option<&Texture>) -> Result<Self, MeshError> {
        obj::read(path, texture)
    }

    /// What the user should be told: files that are missing, or a texture that cannot be placed.
    pub fn warnings(&self) -> &[String] {
        &self.warnings
    }

    /// The material files and the textures that the mesh names.
    pub fn material_files(&self) -> &[PathBuf] {
        &self.material_files
    }

    /// Frames, lights, clips and sets up the mesh.
    pub fn render(&self, size: Size, view: &View) -> Result<Scene, ViewError> {
        view.check()?;
        let camera = frame::camera(self, size, view);
        let lighting = studio(&camera);
        let mut stage = Stage::new(camera);
        stage.style.filter = view.filter;
        let (mut points, mut triangles) = (Vec::new(), Vec::new());
        for face in &self.faces {
            let corners = &self.corners[face.corners.clone()];
            polygon::triangulate(corners, face.area, &mut triangles);
            // Whichever side of a face shows is lit as its front.
            let side = face.area.dot(camera.eye - corners[0].position).signum();
            if view.cull && side < 0.0 {
                continue;
            }
            points.clear();
            points.extend(corners.iter().map(|corner| Point {
                uv: corner.uv,
                ..lighting.shade(
                    camera.eye,
                    corner.position,
                    corner.normal * side,
                    corner.color,
                )
            }));
            stage.style.texture.clone_from(&face.texture);
            for triangle in triangles.as_chunks().0 {
                stage.triangle(triangle.map(|index| points[index]));
            }
        }
        Ok(stage.finish(BACKGROUND))
    }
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
