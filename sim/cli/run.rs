//! `verite run`.

use std::path::PathBuf;
use std::process::ExitCode;

use verite::mesh::BACKGROUND;
use verite::picture::{Filter, Picture, Style, Texture};

use crate::engine::EngineArgs;
use crate::output::{Guard, Output};
use crate::simulate::{OutputArgs, Work};
use crate::source::ProgramArgs;

/// Run a program or a display list; with no output file, print a summary
#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    program: ProgramArgs,
    /// The image that u and v address in the picture
    #[arg(long, value_name = "IMAGE")]
    texture: Option<PathBuf>,
    /// How the texture is read between its texels
    #[arg(long, value_enum, default_value_t)]
    filter: Filter,
    #[command(flatten)]
    outputs: OutputArgs,
    #[command(flatten)]
    engine: EngineArgs,
}

impl Args {
    pub fn run(self) -> anyhow::Result<ExitCode> {
        let engine = self.engine.engine()?;
        let inputs = [Some(self.program.file()), self.texture.as_deref()];
        let mut guard = Guard::new(inputs.into_iter().flatten(), self.outputs.force);

        let source = self.program.read()?;
        source.admit(engine.config)?;
        source.warn();
        let style = Style {
            texture: self.texture.as_deref().map(Texture::open).transpose()?,
            filter: self.filter,
            ..Style::default()
        };
        let picture = Picture::new(self.outputs.size, BACKGROUND, style);
        let list = self.outputs.needs_list(&engine).then(|| source.list());
        let work = Work {
            commands: source.program.commands().iter().copied(),
            list: list.as_deref(),
            survey: source.verdict.survey(),
        };
        let is_summarized = self.outputs.is_empty();
        let (stats, outputs) =
            (self.outputs).simulate(&engine, work, picture, &mut guard, is_summarized)?;
        Output::commit_all(outputs)?;
        if is_summarized {
            engine.summarize(&source.name, &stats)?;
        }
        Ok(ExitCode::SUCCESS)
    }
}
