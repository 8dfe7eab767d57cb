//! The sizes past which work is refused before it starts. Each is well above real use.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use crate::isa::{Command, DrawCtl, Opcode};
use crate::model::{self, Registers, Survey, TooLong};

/// The most bytes in one input: a program, a list, a mesh, a material file or an image.
pub const MAX_INPUT_BYTES: u64 = 256 << 20;

/// The most pixels along each side of a picture: vertices reach no further.
pub const MAX_PICTURE_SIDE: u32 = 2048;

/// The most texels along each side of a texture.
pub const MAX_TEXTURE_SIDE: u32 = 8192;

/// The most texels in all the textures of one mesh.
pub const MAX_MESH_TEXELS: u64 = 1 << 28;

/// The most corners in one face of a mesh.
pub const MAX_FACE_CORNERS: usize = 16_384;

/// The most triangles, line segments and points in one mesh, and the most of each kind of vertex.
pub const MAX_MESH_PRIMITIVES: usize = 8_000_000;

/// The most commands that a display list may stand for: 3.5 million textured triangles.
pub const MAX_LIST_COMMANDS: usize = 1 << 26;

/// The longest serial stream for the board: a quarter of an hour on the line.
pub const MAX_STREAM_BYTES: u64 = 256 << 20;

/// The default of `--max-cycles`: twenty seconds of the chip's time.
pub const DEFAULT_MAX_CYCLES: u64 = 1_000_000_000;

/// The same as [`model::survey`], but quick to refuse a great many tall primitives.
pub fn admit_cycles(commands: &[Command], limit: u64) -> Result<Survey, TooLong> {
    // Each row takes a cycle, and rows can be counted without the walk that counts the pixels.
    let mut registers = Registers::default();
    let mut rows = 0;
    for (index, &command) in commands.iter().enumerate() {
        registers.execute(command);
        if command.opcode() == Some(Opcode::Tri) && registers.drawctl().has(DrawCtl::SHADOW) {
            let (upper, lower) = registers.launch().rows().halves();
            rows += u64::from(upper + lower);
            if rows > limit {
                return Err(TooLong {
                    command: index,
                    limit,
                });
            }
        }
    }
    model::survey(commands, limit)
}

/// A file that fails once it has given more than [`MAX_INPUT_BYTES`].
struct Limited {
    input: File,
    given: u64,
}

impl Read for Limited {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.input.read(buffer)?;
        self.given += count as u64;
        admit(self.given).map(|()| count)
    }
}

/// Reads an input to its end, unless that lies past [`MAX_INPUT_BYTES`] or never comes.
pub fn read(input: impl Read) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    input.take(MAX_INPUT_BYTES + 1).read_to_end(&mut bytes)?;
    admit(bytes.len() as u64)?;
    Ok(bytes)
}

/// Reads a whole file. One past [`MAX_INPUT_BYTES`] is refused unread.
pub fn read_file(path: impl AsRef<Path>) -> io::Result<Vec<u8>> {
    read(admit_file(path.as_ref())?)
}

/// Opens a file to be read a part at a time, within the same limit.
pub fn open(path: &Path) -> io::Result<impl Read + use<>> {
    admit_file(path).map(|input| Limited { input, given: 0 })
}

fn admit_file(path: &Path) -> io::Result<File> {
    let file = File::open(path)?;
    admit(file.metadata()?.len()).map(|()| file)
}

fn admit(bytes: u64) -> io::Result<()> {
    if bytes <= MAX_INPUT_BYTES {
        return Ok(());
    }
    let message = format!("it is over the limit of {} MiB", MAX_INPUT_BYTES >> 20);
    Err(io::Error::new(io::ErrorKind::FileTooLarge, message))
}
