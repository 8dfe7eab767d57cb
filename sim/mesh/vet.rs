//! Checks an OBJ file's statements, and passes them on in the plain form that tobj reads rightly.
//!
//! tobj finds a bad index only at the end of its object and takes some for absent ones, accepts
//! NaN, and trips over trailing comments and faces of different forms in one object.

use std::collections::{BTreeMap, BTreeSet};

use super::{
    LineError,
    statement::{excerpt, number, words},
};
use crate::limits::MAX_FACE_CORNERS;

/// What the three indices of a corner point at.
const KEYWORDS: [&str; 3] = ["v", "vt", "vn"];

/// tobj wants a colour on every vertex or on none, so this stands for none.
const UNPAINTED: [&str; 3] = ["-1"; 3];

/// The statements so far.
#[derive(Default)]
pub struct Vetted {
    /// The text for tobj.
    pub text: String,
    /// What follows each `mtllib`.
    pub libraries: BTreeSet<String>,
    /// What follows each `usemtl`, and the number that stands for it in the text.
    pub materials: BTreeMap<String, usize>,
    counts: [u64; 3],
    /// Which indices the corners of the last face have.
    form: [bool; 3],
}

impl Vetted {
    pub fn push(&mut self, keyword: &str, rest: &str) -> Result<(), LineError> {
        match keyword {
            "v" => match count_numbers(rest)? {
                3 | 4 => self.element(0, words(rest).take(3).chain(UNPAINTED)),
                6 | 7 => self.element(0, words(rest).take(6)),
                found => return miscount("`v x y z` or `v x y z r g b`", found),
            },
            "vt" => match count_numbers(rest)? {
                1..=3 => self.element(1, words(rest).chain(["0"]).take(2)),
                found => return miscount("`vt u v`", found),
            },
            "vn" => match count_numbers(rest)? {
                3 => self.element(2, words(rest)),
                found => return miscount("`vn x y z`", found),
            },
            "f" => self.face(rest)?,
            "mtllib" if !rest.is_empty() => drop(self.libraries.insert(rest.into())),
            "usemtl" => {
                let next = self.materials.len();
                let id = *self.materials.entry(rest.into()).or_insert(next);
                self.write("usemtl", [id.to_string().as_str()]);
            }
            _ => {}
        }
        Ok(())
    }

    fn element<'a>(&mut self, kind: usize, numbers: impl Iterator<Item = &'a str>) {
        self.counts[kind] += 1;
        self.write(KEYWORDS[kind], numbers);
    }

    fn face(&mut self, rest: &str) -> Result<(), LineError> {
        let (mut face_form, mut corners) = (None, 0);
        for corner in words(rest) {
            let form = self.corner(corner)?;
            if *face_form.get_or_insert(form) != form {
                return Err(LineError::MixedCorner(excerpt(corner)));
            }
            corners += 1;
        }
        let form = face_form
            .filter(|_| (3..=MAX_FACE_CORNERS).contains(&corners))
            .ok_or(LineError::Corners(corners))?;
        if std::mem::replace(&mut self.form, form) != form {
            self.write("g", []);
        }
        self.write("f", words(rest));
        Ok(())
    }

    /// Checks a corner's indices, and tells which it has.
    fn corner(&self, corner: &str) -> Result<[bool; 3], LineError> {
        let misspelt = || LineError::Corner(excerpt(corner));
        let mut form = [false; 3];
        for (kind, part) in corner.split('/').enumerate() {
            let &count = self.counts.get(kind).ok_or_else(misspelt)?;
            if kind > 0 && part.is_empty() {
                continue;
            }
            let index: i64 = part.parse().map_err(|_| misspelt())?;
            if !(1..=count).contains(&index.unsigned_abs()) {
                return Err(LineError::Index {
                    keyword: KEYWORDS[kind],
                    index,
                    count,
                });
            }
            form[kind] = true;
        }
        Ok(form)
    }

    fn write<'a>(&mut self, keyword: &str, words: impl IntoIterator<Item = &'a str>) {
        self.text.push_str(keyword);
        for word in words {
            self.text.push(' ');
            self.text.push_str(word);
        }
        self.text.push('\n');
    }
}

fn count_numbers(rest: &str) -> Result<usize, LineError> {
    words(rest).try_fold(0, |count, word| number(word).map(|_| count + 1))
}

fn miscount(expected: &'static str, found: usize) -> Result<(), LineError> {
    Err(LineError::Count { expected, found })
}
