//! `verite compare`.

use std::io::Write;
use std::path::PathBuf;
use std::process::ExitCode;

use crate::wording::{counted, listed};
use anyhow::Context;
use verite::limits;
use verite::rtl::Config;
use verite::rtl::hdl::bench::{Design, Lockstep, Probes};
use verite::run::{self, Backend, Comparison, RunError};

use crate::config::ConfigArgs;
use crate::diagnostic;
use crate::engine::StallArgs;
use crate::output;
use crate::progress::{self, Progress};
use crate::source::ProgramArgs;

/// Run the backends side by side, and show the first cycle and field that differ
#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    program: ProgramArgs,
    /// The simulators to run in lockstep. The model always judges their fragments
    #[arg(
        long,
        visible_alias = "backend",
        value_name = "LIST",
        value_delimiter = ','
    )]
    #[arg(default_value = "rtl,verilator,icarus")]
    backends: Vec<Backend>,
    /// Give Verilator and Icarus this Verilog in place of the export: an edited copy or a netlist
    #[arg(long, value_name = "FILE")]
    verilog: Option<PathBuf>,
    #[command(flatten)]
    config: ConfigArgs,
    #[command(flatten)]
    stalls: StallArgs,
}

impl Args {
    pub fn run(self) -> anyhow::Result<ExitCode> {
        let config = self.config.config()?;
        let mut design = run::design(config, Probes::Ports);
        if let Some(path) = &self.verilog {
            if !self.backends.iter().any(|backend| backend.runs_verilog()) {
                return Err(diagnostic::usage(
                    "--verilog needs verilator or icarus in --backends",
                ));
            }
            let bytes = limits::read_file(path);
            let bytes = bytes.with_context(|| format!("cannot read {}", path.display()))?;
            design.verilog = encoding_rs::UTF_8.decode(&bytes).0.into();
        }
        let source = self.program.read()?;
        source.admit(config)?;
        let mut devices = self.lockstep(config, &design)?;

        let comparison = Comparison {
            commands: source.program.commands(),
            config,
            stalls: self.stalls.stalls(),
            max_cycles: u64::MAX,
        };
        let progress = &mut Progress::of(source.verdict.fragments);
        let outcome = match config.takes_list() {
            true => comparison.run_list(&source.list(), &mut devices, progress),
            false => comparison.run(&mut devices, progress),
        };
        let (verdict, status) = match outcome {
            Ok(stats) => {
                let all = listed(devices.names().chain(["the model"]));
                let fragments = counted(stats.fragments(), "fragment");
                let cycles = counted(stats.cycles, "cycle");
                let verdict = format!("{all} agree: {fragments} in {cycles} on {config}");
                (verdict, ExitCode::SUCCESS)
            }
            Err(RunError::Differ(difference)) => (difference.to_string(), ExitCode::FAILURE),
            Err(error) => return Err(error.into()),
        };
        output::print(|out| writeln!(out, "{}: {verdict}", source.name))?;
        Ok(status)
    }

    fn lockstep(&self, config: Config, design: &Design) -> anyhow::Result<Lockstep<'static>> {
        let mut lockstep: Option<Lockstep> = None;
        for &backend in &self.backends {
            if let Some(device) =
                progress::starting(backend, || backend.device_for(config, || design.clone()))?
            {
                lockstep = Some(match lockstep {
                    None => Lockstep::new(backend, device),
                    Some(others) => others.with(backend, device),
                });
            }
        }
        lockstep.ok_or_else(|| diagnostic::usage("--backends needs more than the model"))
    }
}
