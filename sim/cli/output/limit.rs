//! The limit on an output's size.

use std::path::Path;

use bytesize::ByteSize;

const DEFAULT: &str = "4GB";

#[derive(clap::Args, Clone, Copy)]
pub struct OutputLimit {
    /// Refuse to write a file that is predicted to be larger than this
    #[arg(long, value_name = "SIZE", default_value = DEFAULT)]
    max_output: ByteSize,
}

impl Default for OutputLimit {
    fn default() -> Self {
        let max_output = DEFAULT.parse().expect("it is a size");
        Self { max_output }
    }
}

impl OutputLimit {
    /// Refuses an output of so many bytes, if they are too many. `remedy` tells how to have fewer.
    pub fn admit(self, path: &Path, bytes: u64, remedy: &str) -> anyhow::Result<()> {
        anyhow::ensure!(
            bytes <= self.max_output.0,
            "{} could take about {}, and the limit is {}; {remedy}, or raise --max-output",
            path.display(),
            ByteSize(bytes).display().si(),
            self.max_output.display().si(),
        );
        Ok(())
    }
}
