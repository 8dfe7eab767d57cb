//! Reading and drawing meshes.

mod drawing;
mod pictures;
mod reading;

use std::{fs, path::PathBuf};

use tempfile::TempDir;
use verite::{
    isa::Fragment,
    mesh::{Mesh, MeshError, View},
    model,
    picture::{Picture, Size, Texture},
};

const SIDE: u16 = 64;

/// The corners of a square that faces +Z, and of a texture on it.
const SQUARE: &str = "v 0 0 0\nv 1 0 0\nv 1 1 0\nv 0 1 0\nvt 0 0\nvt 1 0\nvt 1 1\nvt 0 1\n";

/// A folder of files that a test writes.
struct Folder(TempDir);

impl Folder {
    fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    fn write(&self, name: &str, bytes: impl AsRef<[u8]>) -> PathBuf {
        let path = self.0.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(&path, bytes).unwrap();
        path
    }

    fn open(&self, obj: impl AsRef<[u8]>, texture: Option<&Texture>) -> Result<Mesh, MeshError> {
        Mesh::open(&self.write("modèle.obj", obj), texture)
    }
}

fn open(obj: impl AsRef<[u8]>) -> Mesh {
    Folder::new().open(obj, None).unwrap()
}

fn head_on() -> View {
    View {
        yaw: Some(0.0),
        pitch: Some(0.0),
        ..View::default()
    }
}

fn draw(mesh: &Mesh, view: &View) -> (Picture, Vec<(u32, Fragment)>) {
    let size = Size::new(SIDE.into(), SIDE.into()).unwrap();
    let scene = mesh.render(size, view).unwrap();
    let mut drawn = (scene.picture, Vec::new());
    model::run(scene.program.commands(), &mut drawn);
    drawn
}

/// Which of red, green and blue is strongest.
fn hue(color: [u8; 3]) -> usize {
    (0..3).max_by_key(|&channel| color[channel]).unwrap()
}
