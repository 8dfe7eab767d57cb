//! A working folder in which to call the binary.

use std::fs;
use std::path::Path;
use std::process::Command;

use tempfile::TempDir;

use crate::command_line::{outcome, verite};

pub const TRIANGLE: &str = "vertex x=1 y=1 r=255 g=0 b=0\nvertex x=30 y=4 r=255 g=0 b=0\n\
    vertex x=5 y=28 r=255 g=0 b=0\ndraw triangle\n";
pub const SQUARE: &str = "v 0 0 0\nv 1 0 0\nv 1 1 0\nv 0 1 0\nvt 0 0\nvt 1 0\nvt 1 1\nvt 0 1\n\
    f 1/1 2/2 3/3 4/4\n";

/// A working folder with an awkward name, `a.tri` and `a.obj`.
pub struct Folder(TempDir);

impl Folder {
    pub fn new() -> Self {
        let folder = Self(TempDir::with_prefix("vérité's $files ").unwrap());
        folder.write("a.tri", TRIANGLE);
        folder.write("a.obj", SQUARE);
        folder
    }

    pub fn path(&self) -> &Path {
        self.0.path()
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        fs::write(self.path().join(name), contents).unwrap();
    }

    /// `huge.tri` would take minutes to simulate.
    pub fn write_huge_program(&self) {
        let triangle = "vertex x=0 y=0\nvertex x=2048 y=0\nvertex x=0 y=2048\ndraw triangle\n";
        self.write("huge.tri", triangle.repeat(400));
    }

    pub fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.path().join(name)).unwrap()
    }

    pub fn names(&self) -> Vec<String> {
        let entries = fs::read_dir(self.path()).unwrap();
        let mut names =
            Vec::from_iter(entries.map(|e| e.unwrap().file_name().display().to_string()));
        names.sort();
        names
    }

    pub fn command(&self, arguments: &str) -> Command {
        let mut command = verite(arguments);
        command.current_dir(self.path());
        command
    }

    /// What a command prints, which must end with `status`.
    pub fn run(&self, arguments: &str, status: i32) -> String {
        let (found, text) = outcome(&mut self.command(arguments));
        assert_eq!(found, status, "{arguments}: {text}");
        text
    }
}
