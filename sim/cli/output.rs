//! Output files, which appear whole or not at all.

use std::fs::{self, File};
use std::io::{self, BufWriter, ErrorKind, Write};
use std::path::{Path, PathBuf};

use tempfile::TempPath;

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

    fn open(path: &Path) -> io::Result<Self> {
        let to = |writer: Box<dyn Write + Send>, staged| Self {
            path: path.into(),
            writer: BufWriter::with_capacity(1 << 16, writer),
            staged,
        };
        // Opened by name, a redirected standard stream would lose its position in its file.
        match path.to_str() {
            Some("-" | "/dev/stdout" | "/dev/fd/1") => return Ok(to(Box::new(io::stdout()), None)),
            Some("/dev/stderr" | "/dev/fd/2") => return Ok(to(Box::new(io::stderr()), None)),
            _ => {}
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

/// Where a chain of symbolic links ends, whether or not a file is there yet.
fn follow_links(mut path: PathBuf) -> PathBuf {
    while let Ok(target) = fs::read_link(&path) {
        path.pop();
        path.push(target);
    }
    path
}

fn named(path: &Path, error: io::Error) -> io::Error {
    let message = format!("cannot write {}: {error}", path.display());
    io::Error::new(error.kind(), message)
}
