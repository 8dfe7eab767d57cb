//! `verite demo`.

use std::fs;
use std::io::Write;
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::Context;
use verite::demo;
use verite::export::Name;
use verite::isa::{Command, Primitive};
use verite::model::{self, Model};
use verite::rtl::verilog;
use verite::scene::Scene;
use verite::wave::Format;

use crate::diagnostic;
use crate::engine::Engine;
use crate::output::{self, Force, Guard, Output};
use crate::record::{RecordArgs, WaveFile};
use crate::simulate::{OutputArgs, Work};

/// What the demo's own files are recorded as. No export can have this name.
const SET: &str = "verite-demo";

/// The busy cycles of a primitive that fits on a screen, and has more than a row or two to show.
const READABLE_CYCLES: Range<u64> = 20..36;

/// The launches that are still drawn while the commands of a later one enter.
const LAUNCHES_AHEAD: usize = 3;

/// Draw a built-in scene through the RTL: a picture, a waveform, a trace and the Verilog
#[derive(clap::Args)]
pub struct Args {
    /// The folder to write to
    #[arg(long, value_name = "DIR", default_value = "verite-demo")]
    out: PathBuf,
    #[command(flatten)]
    force: Force,
}

impl Args {
    pub fn run(self) -> anyhow::Result<ExitCode> {
        let mut guard = Guard::new(None::<&Path>, self.force);
        Guard::make_folder(&self.out)?;
        let [png, wave, vcd, view, trace, core] = [
            "demo.png",
            "demo.fst",
            "demo.vcd",
            "demo.gtkw",
            "demo.trace",
            "verite_core.v",
        ]
        .map(|name| self.out.join(name));
        let engine = Engine::default();
        let mut outputs = OutputArgs::default();
        let Scene { program, picture } = demo::scene(outputs.size);
        let shown =
            small_triangle(program.commands()).context("the scene has no small triangle")?;
        outputs.png = Some(png.clone());
        outputs.record = RecordArgs {
            wave: Some(WaveFile::new(wave.clone(), Format::Fst)),
            second_wave: Some(WaveFile::new(vcd.clone(), Format::Vcd)),
            trace: Some(trace.clone()),
            primitives: Some(shown..=shown),
            ..RecordArgs::default()
        };

        let (text, mut export) = (verilog::core(engine.config), None);
        if !core.is_file() || fs::read(&core)? != text.as_bytes() {
            let mut source = guard.create("--out", &core)?;
            source.write_all(text.as_bytes())?;
            export = Some(guard.replace_set(&self.out, &Name::default().to_string(), [source])?);
        }
        let is_left_out = export.take_if(|export| export.removes_files()).is_some();
        if is_left_out {
            diagnostic::warn("the folder holds an export, so the demo leaves its own Verilog out");
        }
        let commands = program.commands().iter().copied();
        let survey = model::survey(commands.clone(), u64::MAX)?;
        let work = Work {
            commands,
            list: None,
            survey,
        };
        let (stats, written) = outputs.simulate(&engine, work, picture, &mut guard, true)?;
        // A view has its own seal.
        let (views, others): (Vec<_>, Vec<_>) =
            written.into_iter().partition(|file| file.path() == view);
        guard.replace_set(&self.out, SET, others)?.commit()?;
        export.map(|export| export.commit()).transpose()?;
        Output::commit_all(views)?;

        engine.summarize("demo", &stats)?;
        let files = [
            (png, "the picture: open this first".into()),
            (trace, format!("triangle {shown} of it, one line a cycle")),
            (wave, "the same cycles, with every signal".into()),
            (view, "its view: open this with `gtkwave`".into()),
            (vcd, "the same waveform as text, for other viewers".into()),
            (core, "the core that drew it, as Verilog".into()),
        ]
        .map(|(path, what): (_, String)| (path.display().to_string(), what));
        let files = &files[..files.len() - usize::from(is_left_out)];
        let width = files
            .iter()
            .map(|(path, _)| path.chars().count())
            .max()
            .unwrap_or(0);
        output::print(|out| {
            (files.iter()).try_for_each(|(path, what)| writeln!(out, "  {path:width$}  {what}"))
        })?;
        Ok(ExitCode::SUCCESS)
    }
}

/// Of the small triangles that follow other small ones, the one that iterates the most, in a few rows.
fn small_triangle(commands: &[Command]) -> Option<u32> {
    let (mut model, mut small_before) = (Model::new(), 0);
    let candidates = commands.iter().filter_map(|&command| {
        let launched = model.advance(command).launched?;
        let registers = model.registers();
        let is_readable = small_before >= LAUNCHES_AHEAD
            && READABLE_CYCLES.contains(&launched.busy)
            && registers.launch().dx().primitive() == Some(Primitive::Triangle);
        let is_small = launched.busy < READABLE_CYCLES.end;
        small_before = if is_small { small_before + 1 } else { 0 };
        let flags = registers.drawctl().0.count_ones();
        is_readable.then(|| {
            (
                flags,
                launched.scanlines.min(5),
                launched.pixels,
                model.launches() - 1,
            )
        })
    });
    candidates.max().map(|(.., primitive)| primitive)
}
