//! Why a mesh cannot be read.

use std::{io, path::PathBuf};

use crate::{
    limits::{MAX_FACE_CORNERS, MAX_MESH_TEXELS},
    picture::TextureError,
};

/// Why a mesh cannot be read.
#[derive(Debug, thiserror::Error)]
pub enum MeshError {
    /// A file cannot be read, or is past the limit.
    #[error("{}: {cause}", path.display())]
    Unreadable {
        /// The OBJ or material file.
        path: PathBuf,
        /// What went wrong.
        cause: io::Error,
    },
    /// A line is wrong.
    #[error("{}:{line}: {cause}", path.display())]
    Line {
        /// The OBJ or material file.
        path: PathBuf,
        /// The line, from 1.
        line: usize,
        /// What is wrong with it.
        cause: LineError,
    },
    /// There is nothing to draw.
    #[error("{}: there is no face (an `f` line); is this an OBJ file?", path.display())]
    NoFaces {
        /// The OBJ file.
        path: PathBuf,
    },
    /// The textures are too large together.
    #[error("{}: this takes the mesh's textures past the limit of {MAX_MESH_TEXELS} texels", path.display())]
    TooManyTexels {
        /// The texture that passes the limit.
        path: PathBuf,
    },
    /// A texture is there but cannot be used.
    #[error(transparent)]
    Texture(#[from] TextureError),
}

/// What is wrong with a line of an OBJ or material file.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum LineError {
    /// A number has a comma in it.
    #[error("{0:?} has a comma: write decimals with a point, and put spaces between numbers")]
    Comma(String),
    /// A word is no number, or not a finite one.
    #[error("{0:?} is not a finite number")]
    Number(String),
    /// A statement has too few or too many numbers.
    #[error("expected {expected}, but found {found} numbers")]
    Count {
        /// The statement's form.
        expected: &'static str,
        /// How many it has.
        found: usize,
    },
    /// A face has too few or too many corners.
    #[error("a face has from 3 to {MAX_FACE_CORNERS} corners, but this one has {0}")]
    Corners(usize),
    /// A corner is misspelt.
    #[error("{0:?} is not a corner: write v, v/vt, v//vn or v/vt/vn, in whole numbers")]
    Corner(String),
    /// A corner has other kinds of index than the face's first one.
    #[error("the corner {0:?} does not have the same parts as the face's first corner")]
    MixedCorner(String),
    /// An index points at nothing.
    #[error(
        "`{keyword}` index {index} is out of range: they count from 1, and {count} come before this line"
    )]
    Index {
        /// `v`, `vt` or `vn`.
        keyword: &'static str,
        /// The index as written.
        index: i64,
        /// How many there are so far.
        count: u64,
    },
}
