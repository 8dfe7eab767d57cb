//! Output files, which appear whole or not at all.

use std::collections::HashMap;
use std::fs::{self, File};
use std::io::{self, BufWriter, ErrorKind, Write};
use std::path::{Path, PathBuf};

use tempfile::TempPath;

use crate::diagnostic;

/// The system follows no longer chain of symbolic links, so a longer one is a loop.
const MAX_LINKS: usize = 64;

/// A buffered output. Every error of it names its path.
///
/// An ordinary file is written beside its place and moved there by [`commit`](Self::commit), so
/// dropping an `Output` leaves what was there before. `-`, a device or a pipe is written directly,
/// and its reader may leave early: the rest is dropped, and the other outputs are still made.
pub struct Output {
    path: PathBuf,
    writer: BufWriter<Box<dyn Write + Send>>,
    /// The file being written, and the place that it moves to.
    staged: Option<(TempPath, PathBuf)>,
}

impl Output {
    pub fn create(path: impl AsRef<Path>) -> io::Result<Self> {
        let path = path.as_ref();
        Self::open(path).map_err(|error| named(path, error))
    }

    /// Creates, fills and commits an output.
    pub fn write_whole(
        path: impl AsRef<Path>,
        fill: impl FnOnce(&mut Self) -> io::Result<()>,
    ) -> io::Result<()> {
        let mut output = Self::create(path)?;
        fill(&mut output)?;
        output.commit()
    }

    pub fn commit(mut self) -> io::Result<()> {
        self.flush()?;
        drop(self.writer);
        self.staged.map_or(Ok(()), |(staged, place)| {
            let moved = staged.persist(place);
            moved.map_err(|failure| named(&self.path, failure.error))
        })
    }

    /// Commits none until all are written out.
    pub fn commit_all(outputs: impl IntoIterator<Item = Self>) -> io::Result<()> {
        let mut outputs = Vec::from_iter(outputs);
        outputs.iter_mut().try_for_each(Self::flush)?;
        outputs.into_iter().try_for_each(Self::commit)
    }

    fn open(path: &Path) -> io::Result<Self> {
        let to = |writer: Box<dyn Write + Send>, staged| Self {
            path: path.into(),
            writer: BufWriter::with_capacity(1 << 16, writer),
            staged,
        };
        // Opened by name, a redirected standard stream would lose its position in its file.
        if is_stdout(path) {
            return Ok(to(Box::new(io::stdout()), None));
        } else if let Some("/dev/stderr" | "/dev/fd/2") = path.to_str() {
            return Ok(to(Box::new(io::stderr()), None));
        }
        let permissions = match File::options().write(true).open(path) {
            Ok(file) if file.metadata()?.is_file() => Some(file.metadata()?.permissions()),
            Ok(stream) => return Ok(to(Box::new(stream), None)),
            Err(error) if error.kind() == ErrorKind::NotFound => None,
            Err(error) => return Err(error),
        };
        let place = follow_links(std::path::absolute(path)?);
        let folder = place.parent().unwrap_or(&place);
        // `create_new` gives the permissions of any new file; a temporary file's own are private.
        let (file, staged) = tempfile::Builder::new()
            .prefix(".verite-")
            .make_in(folder, |path| File::create_new(path))?
            .into_parts();
        #[cfg(unix)]
        crate::interrupt::remove_if_stopped(&staged)?;
        permissions.map_or(Ok(()), |kept| file.set_permissions(kept))?;
        Ok(to(Box::new(file), Some((staged, place))))
    }

    fn settle<T>(&mut self, outcome: io::Result<T>, dropped: T) -> io::Result<T> {
        match outcome {
            Err(error) if error.kind() == ErrorKind::BrokenPipe => {
                *self.writer.get_mut() = Box::new(io::sink());
                Ok(dropped)
            }
            _ => outcome.map_err(|error| named(&self.path, error)),
        }
    }
}

impl Write for Output {
    #[inline]
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let outcome = self.writer.write(bytes);
        self.settle(outcome, bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        let outcome = self.writer.flush();
        self.settle(outcome, ())
    }
}

/// Refuses an output that would replace an input, or go where another output goes. Each output
/// comes with the option that names it.
pub fn refuse_overlap(
    inputs: impl IntoIterator<Item = impl AsRef<Path>>,
    outputs: &[(&str, &Path)],
) -> anyhow::Result<()> {
    let inputs = inputs.into_iter().filter_map(|input| place(input.as_ref()));
    let mut taken: HashMap<_, _> = inputs.map(|place| (place, None)).collect();
    for &(option, path) in outputs {
        let place = if is_stdout(path) {
            Some("-".into())
        } else {
            place(path)
        };
        let path = path.display();
        let message = match place.and_then(|place| taken.insert(place, Some(option))) {
            None => continue,
            Some(None) => format!("{option} would overwrite {path}, which is an input"),
            Some(Some(other)) => format!("{other} and {option} would both write {path}"),
        };
        return Err(diagnostic::usage(message));
    }
    Ok(())
}

/// The one name of the ordinary file that is at `path`, or that writing would make there.
fn place(path: &Path) -> Option<PathBuf> {
    if path.exists() {
        return path.canonicalize().ok().filter(|file| file.is_file());
    }
    let path = follow_links(std::path::absolute(path).ok()?);
    Some(path.parent()?.canonicalize().ok()?.join(path.file_name()?))
}

fn is_stdout(path: &Path) -> bool {
    matches!(path.to_str(), Some("-" | "/dev/stdout" | "/dev/fd/1"))
}

/// Where a chain of symbolic links ends, whether or not a file is there yet.
fn follow_links(mut path: PathBuf) -> PathBuf {
    for _ in 0..MAX_LINKS {
        let Ok(target) = fs::read_link(&path) else {
            break;
        };
        path.pop();
        path.push(target);
    }
    path
}

fn named(path: &Path, error: io::Error) -> io::Error {
    let message = format!("cannot write {}: {error}", path.display());
    io::Error::new(error.kind(), message)
}
