//! Everything that the commands write. A file can only be opened through the [`Guard`].

mod file;
mod guard;
mod ledger;
mod limit;

use std::io;

pub use file::Output;
pub use guard::{Force, Guard};
pub use limit::OutputLimit;

/// Writes to standard output.
pub fn print(fill: impl FnOnce(&mut Output) -> io::Result<()>) -> io::Result<()> {
    let mut output = Output::create("-".as_ref())?;
    fill(&mut output)?;
    output.commit()
}
