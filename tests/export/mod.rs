//! The exported files, in the hands of the tools that they are for.

mod capi;
mod clients;
mod files;
mod page;

use std::fs;
use std::path::PathBuf;
use std::process::Command;

use tempfile::TempDir;
use verite::export;
use verite::rtl::Config;
use verite::rtl::bus::Bus;

pub const ICARUS: &str =
    "iverilog -g2005 -Wall -o verite_tb -f verite.f verite_tb.v && vvp verite_tb";

/// Every top module that an export can have.
const TOPS: [Option<Bus>; 3] = [None, Some(Bus::AxiLite), Some(Bus::Wishbone)];

/// An export in a folder of its own.
pub struct Export(TempDir);

impl Export {
    pub fn empty() -> Self {
        Self(TempDir::new().unwrap())
    }

    pub fn new(config: Config, bus: Option<Bus>) -> Self {
        let export = Self::empty();
        for file in export::files(config, bus) {
            export.add(&file.name, &file.text);
        }
        export
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn add(&self, name: &str, text: &str) {
        fs::write(self.path(name), text).unwrap();
    }

    /// Runs a shell command in the folder. Gives whether it succeeded, and all that it printed.
    pub fn attempt(&self, command: &str) -> (bool, String) {
        let mut shell = Command::new("sh");
        let output = shell.args(["-c", command]).current_dir(&self.0).output();
        let output = output.unwrap();
        let printed = String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).into();
        (output.status.success(), printed)
    }

    pub fn run(&self, command: &str) -> String {
        let (succeeded, printed) = self.attempt(command);
        assert!(
            succeeded,
            "`{command}` failed (`make tools` installs the tools):\n{printed}"
        );
        printed
    }
}
