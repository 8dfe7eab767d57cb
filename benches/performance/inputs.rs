//! What the benchmark draws.

use std::f64::consts::TAU;
use std::fmt::Write;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::Context;
use verite::isa::Command;
use verite::list::List;
use verite::program::workload::ShapeSet;

/// The shapes in a generated set.
pub const SET_SIZE: usize = 2000;

pub struct TriangleSet {
    pub name: String,
    pub commands: Vec<Command>,
    /// The same triangles, from separate vertices.
    pub list: List,
}

impl TriangleSet {
    fn new(name: &str, shapes: &ShapeSet) -> Self {
        let shapes = shapes.shaded(0);
        Self {
            name: name.into(),
            commands: shapes.commands(),
            list: shapes.list(),
        }
    }

    /// The generated sets, each named after its triangles' area, and then those in `files`.
    pub fn all(files: &[PathBuf]) -> anyhow::Result<Vec<Self>> {
        let mut sets = vec![];
        for area in [10, 50, 1000] {
            sets.push(Self::new(
                &area.to_string(),
                &ShapeSet::triangles(1, SET_SIZE, area.into())?,
            ));
        }
        for path in files {
            let set = Self::read(path).with_context(|| path.display().to_string())?;
            match sets.iter_mut().find(|generated| generated.name == set.name) {
                Some(generated) => *generated = set,
                None => sets.push(set),
            }
        }
        Ok(sets)
    }

    fn read(path: &Path) -> anyhow::Result<Self> {
        let stem = path.file_stem().unwrap_or_default().to_string_lossy();
        let shapes: ShapeSet = fs::read_to_string(path)?.parse()?;
        anyhow::ensure!(shapes.shapes().len() > 0, "there is no triangle");
        Ok(Self::new(stem.trim_start_matches("tris_"), &shapes))
    }
}

/// The OBJ text of a textured torus of `2 * rings * sides` triangles.
pub fn torus(rings: usize, sides: usize) -> String {
    let mut text = String::new();
    for ring in 0..=rings {
        for side in 0..=sides {
            let (u, v) = (ring as f64 / rings as f64, side as f64 / sides as f64);
            let radius = 1.0 + 0.45 * (v * TAU).cos();
            let (x, y) = (radius * (u * TAU).cos(), radius * (u * TAU).sin());
            let z = 0.45 * (v * TAU).sin();
            writeln!(text, "v {x:.6} {y:.6} {z:.6}\nvt {u:.6} {v:.6}").unwrap();
        }
    }
    for first in (0..rings).flat_map(|ring| (1..=sides).map(move |side| ring * (sides + 1) + side))
    {
        let [a, b, c, d] = [first, first + sides + 1, first + sides + 2, first + 1];
        writeln!(text, "f {a}/{a} {b}/{b} {c}/{c} {d}/{d}").unwrap();
    }
    text
}
