//! `verite render`.

use std::io::Write;
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::anyhow;
use verite::limits;
use verite::mesh::{Mesh, View};
use verite::picture::Texture;
use verite::scene::Scene;

use crate::diagnostic;
use crate::output::{self, Output};
use crate::simulate::{EngineArgs, OutputArgs};
use crate::source::CycleLimit;

/// Frame, light, clip and draw a mesh; with no output file, print a summary
#[derive(clap::Args)]
pub struct Args {
    /// A Wavefront OBJ file
    mesh: PathBuf,
    /// An image to use in place of the textures that the mesh's materials name
    #[arg(long, value_name = "IMAGE")]
    texture: Option<PathBuf>,
    #[command(flatten)]
    limit: CycleLimit,
    #[command(flatten)]
    outputs: OutputArgs,
    /// Write the register program, as text that `run` takes
    #[arg(long, value_name = "FILE")]
    program: Option<PathBuf>,
    #[command(flatten, next_help_heading = "View")]
    view: View,
    #[command(flatten)]
    engine: EngineArgs,
}

impl Args {
    pub fn run(self) -> anyhow::Result<ExitCode> {
        let engine = self.engine.engine()?;
        let texture = self.texture.as_deref().map(Texture::open).transpose()?;
        let mesh = Mesh::open(&self.mesh, texture.as_ref())?;
        mesh.warnings().iter().for_each(diagnostic::warn);

        let mut paths = self.outputs.paths();
        paths.extend(self.program.as_deref().map(|path| ("--program", path)));
        let named = [&self.mesh].into_iter().chain(&self.texture);
        output::refuse_overlap(named.chain(mesh.material_files()), &paths)?;
        let mut text = self.program.as_ref().map(Output::create).transpose()?;

        let Scene { program, picture } = mesh.render(self.outputs.size, &self.view)?;
        drop(mesh);
        let name = self.mesh.display().to_string();
        limits::admit_cycles(program.commands(), self.limit.max_cycles)
            .map_err(|error| anyhow!("{name}: {error}; lower --size, or raise --max-cycles"))?;
        if let Some(text) = &mut text {
            write!(text, "{program}")?;
            text.flush()?;
        }
        let stats = engine.simulate(&program, picture, &self.outputs)?;
        Output::commit_all(text)?;
        if paths.is_empty() {
            engine.summarize(&name, &stats)?;
        }
        Ok(ExitCode::SUCCESS)
    }
}
