//! The record of what verite has written into a folder.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::io::{self, Write};
use std::path::Path;

use serde::{Deserialize, Serialize};

const VERSION: u32 = 1;
const EXTENSION: &str = "written";

/// One set of files, such as an export. It is stored beside them, as JSON.
#[derive(Serialize, Deserialize)]
pub struct Ledger {
    version: u32,
    /// By each file's name.
    crc32: BTreeMap<String, u32>,
}

impl Default for Ledger {
    fn default() -> Self {
        Self {
            version: VERSION,
            crc32: BTreeMap::new(),
        }
    }
}

impl Ledger {
    pub fn file_name(set: &str) -> String {
        format!(".{set}.{EXTENSION}")
    }

    pub fn is_at(path: &Path) -> bool {
        path.extension() == Some(EXTENSION.as_ref())
    }

    /// `None` unless it is a ledger of this version.
    pub fn read(bytes: Vec<u8>) -> Option<Self> {
        let ledger: Self = serde_json::from_slice(&bytes).ok()?;
        (ledger.version == VERSION).then_some(ledger)
    }

    pub fn write(&self, mut out: impl Write) -> io::Result<()> {
        serde_json::to_writer_pretty(&mut out, self)?;
        writeln!(out)
    }

    pub fn note(&mut self, path: &Path, contents: &[u8]) {
        (self.crc32).insert(name(path).into(), crc32fast::hash(contents));
    }

    /// Whether the set has a file of this name.
    pub fn names(&self, path: &Path) -> bool {
        self.crc32.contains_key(&*name(path))
    }

    /// Whether it has that file with these contents.
    pub fn has(&self, path: &Path, contents: &[u8]) -> bool {
        self.crc32.get(&*name(path)) == Some(&crc32fast::hash(contents))
    }
}

fn name(path: &Path) -> Cow<'_, str> {
    path.file_name().unwrap_or_default().to_string_lossy()
}
