//! `verite render`.

use std::io::Write;
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::anyhow;
use verite::mesh::{Mesh, View};
use verite::model;
use verite::picture::Texture;

use crate::diagnostic;
use crate::engine::EngineArgs;
use crate::output::{Guard, Output};
use crate::simulate::{OutputArgs, Work};
use crate::source::CycleLimit;

/// About the bytes of a command in program text.
const COMMAND_BYTES: u64 = 30;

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

        let named = [&self.mesh].into_iter().chain(&self.texture);
        let mut guard = Guard::new(named.chain(mesh.material_files()), self.outputs.force);
        let text = self.program.map(|path| guard.create("--program", &path));
        let mut text = text.transpose()?;

        let commands = mesh.draw(self.outputs.size, &self.view)?;
        let name = self.mesh.display().to_string();
        let (mut rehearsal, mut count) = (commands.clone(), 0);
        let counted = rehearsal.by_ref().inspect(|_| count += 1);
        let survey = model::survey(counted, self.limit.max_cycles)
            .map_err(|error| anyhow!("{name}: {error}; lower --size, or raise --max-cycles"))?;
        if let Some(text) = &mut text {
            if text.is_stored() {
                (self.outputs.limit).admit(text.path(), count * COMMAND_BYTES, "add --cull")?;
            }
            let reader = text.reader();
            let mut wanted = commands.clone().take_while(|_| reader.strong_count() > 0);
            wanted.try_for_each(|command| writeln!(text, "{command}"))?;
            text.flush()?;
        }
        let list = self
            .outputs
            .needs_list(&engine)
            .then(|| commands.clone().into_list());
        let (list, picture) = (list.as_ref(), rehearsal.into_picture());
        let work = Work {
            commands,
            list,
            survey,
        };
        let is_summarized = self.outputs.is_empty() && text.is_none();
        let (stats, outputs) =
            (self.outputs).simulate(&engine, work, picture, &mut guard, is_summarized)?;
        Output::commit_all(outputs.into_iter().chain(text))?;
        if is_summarized {
            engine.summarize(&name, &stats)?;
        }
        Ok(ExitCode::SUCCESS)
    }
}
