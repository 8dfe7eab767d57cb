//! The name that everything in an export starts with.

use std::fmt;
use std::str::FromStr;

use super::File;
use crate::rtl::verilog::PROVENANCE;

/// What every file is written with, in small letters or in capitals.
const DEFAULT: &str = "verite";

/// Verilator shortens longer module names than about 128 letters, and this leaves room for ours.
const MAX_LETTERS: usize = 64;

/// The start of every module's, file's, macro's and C name, so that exports can share a design.
///
/// ```
/// use verite::{export, rtl::Config};
///
/// let name: export::Name = "left".parse()?;
/// let core = name.give(&export::files(Config::V2200, None)[0]);
/// assert!(core.name == "left_core.v" && core.text.contains("module left_core"));
/// # Ok::<(), export::NameError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Name(String);

/// A name that would not be an identifier in both Verilog and C.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("a name is an ASCII letter and then letters, digits or `_`, up to {MAX_LETTERS} in all")]
pub struct NameError;

impl Name {
    /// The file with this name in place of `verite`, and in capitals in place of `VERITE`.
    pub fn give(&self, file: &File) -> File {
        let capitals = [DEFAULT, &self.0].map(str::to_uppercase);
        // Splitting first keeps one replacement out of the other's result.
        let rename = |text: &str| {
            let between = text.split(DEFAULT);
            let between = between.map(|part| part.replace(&capitals[0], &capitals[1]));
            Vec::from_iter(between).join(&self.0)
        };
        File {
            name: rename(&file.name),
            text: Vec::from_iter(file.text.split(PROVENANCE).map(rename)).join(PROVENANCE),
        }
    }
}

impl Default for Name {
    fn default() -> Self {
        Self(DEFAULT.into())
    }
}

impl FromStr for Name {
    type Err = NameError;

    fn from_str(text: &str) -> Result<Self, NameError> {
        let is_identifier = text.starts_with(|c: char| c.is_ascii_alphabetic())
            && text.chars().all(|c| c.is_ascii_alphanumeric() || c == '_');
        let is_name = is_identifier && text.len() <= MAX_LETTERS;
        is_name.then(|| Self(text.into())).ok_or(NameError)
    }
}

impl fmt::Display for Name {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.0)
    }
}
