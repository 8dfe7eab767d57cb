//! Runs the outside tools on Verilog text.

use std::fs;
use std::process::Command;

use tempfile::TempDir;

/// No run may take longer, even on a busy machine.
const TIME_LIMIT_SECONDS: &str = "1800";

/// A temporary folder with a `design.v` in it.
pub struct Folder(TempDir);

impl Folder {
    pub fn with_design(verilog: &str) -> Self {
        let folder = Self(TempDir::new().unwrap());
        folder.write("design.v", verilog);
        folder
    }

    pub fn write(&self, name: &str, text: &str) {
        fs::write(self.0.path().join(name), text).unwrap();
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.0.path().join(name)).unwrap()
    }

    /// All that the tool printed, as an error if it failed. Panics if it is missing or too slow.
    pub fn run(&self, tool: &str, arguments: &[&str]) -> Result<String, String> {
        let output = Command::new("timeout")
            .args([TIME_LIMIT_SECONDS, tool])
            .args(arguments)
            .current_dir(&self.0)
            .output()
            .unwrap();
        let printed = String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).into();
        match output.status.code() {
            Some(0) => Ok(printed),
            Some(124) => panic!("{tool} ran for more than {TIME_LIMIT_SECONDS} seconds"),
            Some(127) => panic!("{tool} is not on PATH: `make test` installs and finds it"),
            _ => Err(format!("{tool}: {printed}")),
        }
    }

    /// As [`run`](Self::run), but a warning is an error too.
    pub fn run_silent(&self, tool: &str, arguments: &[&str]) -> Result<(), String> {
        match self.run(tool, arguments)? {
            printed if printed.is_empty() => Ok(()),
            printed => Err(format!("{tool}: {printed}")),
        }
    }
}
