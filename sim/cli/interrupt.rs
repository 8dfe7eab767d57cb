//! Removes unfinished output files when the user stops the program.

use std::path::{Path, PathBuf};
use std::sync::Mutex;
use std::{fs, io, thread};

use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::iterator::Signals;
use signal_hook::low_level::emulate_default_handler;

/// Temporary names. One that has been moved into place or dropped is simply no longer there.
static UNFINISHED: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());

/// Has `path` removed if Ctrl-C or `kill` ends the program.
pub fn remove_if_stopped(path: &Path) -> io::Result<()> {
    let lock = || UNFINISHED.lock().expect("nothing panics with the lock");
    let mut unfinished = lock();
    if unfinished.is_empty() {
        let mut signals = Signals::new([SIGINT, SIGTERM])?;
        thread::spawn(move || {
            let signal = signals.forever().next().expect("nothing closes it");
            let unfinished = lock();
            unfinished.iter().for_each(|path| _ = fs::remove_file(path));
            emulate_default_handler(signal)
        });
    }
    unfinished.push(path.into());
    Ok(())
}
