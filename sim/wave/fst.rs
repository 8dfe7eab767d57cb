//! FST files.

use std::fs::File;
use std::io::{self, BufWriter, Seek, Write};

use wavefst::{FstWriter, GeomEntry, Header, ScopeType, SignalValue, VarDir, VarType};

use super::writer::{Change, Item, VERSION, Variable};
use crate::rtl::hdl::Role;

/// The changes that are kept in memory before they are compressed and written as a block.
const BLOCK_CHANGES: usize = 1 << 19;

const NANOSECONDS: i8 = -9;

pub struct Fst<W> {
    out: W,
    /// The format goes back to fill in lengths, which `out` may not allow: it gets a copy at the end.
    file: FstWriter<BufWriter<File>>,
    variables: Vec<(Variable, u32)>,
}

impl<W: Write> Fst<W> {
    pub fn new(out: W, items: Vec<Item>) -> io::Result<Self> {
        let scratch = tempfile::tempfile().map_err(failed)?;
        let builder = FstWriter::builder(BufWriter::new(scratch))
            .timescale_exponent(NANOSECONDS)
            .chain_compression(wavefst::ChainCompression::Lz4)
            .block_change_limit(BLOCK_CHANGES);
        let mut fst = Self {
            out,
            file: builder.build().map_err(failed)?,
            variables: vec![],
        };
        for item in items {
            fst.declare(item).map_err(failed)?;
        }
        Ok(fst)
    }

    fn declare(&mut self, item: Item) -> wavefst::Result<()> {
        let variable = match item {
            Item::Enter(name) => {
                return self
                    .file
                    .begin_scope(ScopeType::VcdModule, name, None)
                    .map(drop);
            }
            Item::Leave => return self.file.end_scope(),
            Item::Variable(variable) => variable,
        };
        let (kind, geometry) = match (variable.states.is_empty(), variable.is_register()) {
            (false, _) => (VarType::GenString, GeomEntry::Variable),
            (true, true) => (VarType::VcdReg, GeomEntry::Fixed(variable.width)),
            (true, false) => (VarType::VcdWire, GeomEntry::Fixed(variable.width)),
        };
        let name = match geometry {
            GeomEntry::Fixed(width @ 2..) => format!("{} [{}:0]", variable.name, width - 1),
            _ => variable.name.clone(),
        };
        let direction = match variable.role {
            Role::Input => VarDir::Input,
            Role::Output | Role::OutputWire => VarDir::Output,
            _ => VarDir::Implicit,
        };
        let handle = self.file.add_variable(kind, direction, name, geometry)?;
        self.variables.push((variable, handle));
        Ok(())
    }

    /// Comes before the first write. GTKWave shows the file's time `zero` as 0.
    pub fn begin(&mut self, start_time: u64, zero: u64) -> io::Result<()> {
        let header = Header {
            start_time,
            time_zero: -zero.cast_signed(),
            timescale_exponent: NANOSECONDS,
            version: VERSION.into(),
            ..Header::default()
        };
        self.file.write_header(header).map_err(failed)
    }

    pub fn write(&mut self, time: u64, changes: &[Change]) -> io::Result<()> {
        for &(number, value) in changes {
            let (variable, handle) = &self.variables[number];
            let width = variable.width;
            let outcome = if let Some(name) = variable.text(value) {
                let name = SignalValue::Bytes(name.as_bytes().into());
                self.file.emit_change(time, *handle, name)
            } else if width == 1 {
                self.file.emit_binary_change(time, *handle, value == 1)
            } else {
                let bytes = (value << (64 - width)).to_be_bytes();
                let bits = bytes[..width.div_ceil(8) as usize].into();
                self.file
                    .emit_change(time, *handle, SignalValue::PackedBits { width, bits })
            };
            outcome.map_err(failed)?;
        }
        Ok(())
    }

    pub fn finish(mut self) -> io::Result<W> {
        let mut scratch = self
            .file
            .finish()
            .map_err(failed)?
            .into_inner()
            .map_err(failed)?;
        scratch.rewind()?;
        io::copy(&mut scratch, &mut self.out)?;
        Ok(self.out)
    }
}

fn failed(error: impl std::error::Error) -> io::Error {
    let folder = std::env::temp_dir();
    io::Error::other(format!(
        "cannot build the FST file in {}: {error}",
        folder.display()
    ))
}
