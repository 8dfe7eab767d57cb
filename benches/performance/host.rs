//! Everything else that users wait for, through the library and through the command line.

use std::fs;
use std::io::{self, BufWriter};
use std::path::{Path, PathBuf};

use tempfile::TempDir;
use verite::isa::Command;
use verite::list::List;
use verite::mesh::{Mesh, View};
use verite::model::Stats;
use verite::picture::Size;
use verite::program::Program;
use verite::program::workload::ShapeSet;
use verite::record::Run;
use verite::rtl::Config;
use verite::run::csv::CsvWriter;
use verite::scene::Scene;
use verite::trace::{Numbers, Trace};
use verite::wave::{Format, Wave};
use verite::{check, export, limits, model, run};

use crate::inputs::torus;
use crate::measure::{self, Cost};
use crate::table::Table;

const SIZE: &str = "512x512";

/// A mesh, and the program that draws it.
struct Load {
    triangles: usize,
    mesh: PathBuf,
    program: PathBuf,
}

impl Load {
    /// A few triangles, as many as Spot, and ten times as many.
    fn all(folder: &Path) -> anyhow::Result<Vec<Self>> {
        let make = |(rings, sides): (usize, usize)| {
            let triangles = 2 * rings * sides;
            let mesh = folder.join(format!("{triangles}.obj"));
            let program = mesh.with_extension("tri");
            fs::write(&mesh, torus(rings, sides))?;
            let load = Self {
                triangles,
                mesh,
                program,
            };
            fs::write(&load.program, load.scene()?.program.to_string())?;
            Ok(load)
        };
        [(4, 3), (61, 48), (244, 120)]
            .into_iter()
            .map(make)
            .collect()
    }

    fn scene(&self) -> anyhow::Result<Scene> {
        let size: Size = SIZE.parse()?;
        Ok(Mesh::open(&self.mesh, None)?.render(size, &View::default())?)
    }
}

fn add_cost(table: &mut Table, triangles: usize, cost: &Cost) {
    table.cell(format!("{triangles}: ms"), cost.seconds * 1e3);
    table.cell(format!("{triangles}: MB"), cost.peak_bytes as f64 / 1e6);
}

fn nowhere() -> BufWriter<io::Sink> {
    BufWriter::new(io::sink())
}

/// What the library's jobs work on, made before they are timed.
struct Prepared<'a> {
    load: &'a Load,
    text: String,
    scene: Scene,
    shapes: ShapeSet,
    list: List,
}

/// Runs the commands with every signal going to a waveform.
pub fn wave(commands: &[Command], format: Format) -> anyhow::Result<Stats> {
    let mut wave = Wave::new(nowhere(), format, Config::V2200, &[])?;
    let stats = Run::default().record(commands, &mut wave)?;
    wave.finish()?;
    Ok(stats)
}

type Job = fn(&Prepared) -> anyhow::Result<()>;

const JOBS: [(&str, Job); 14] = [
    ("Read and set up a mesh", |input| {
        input.load.scene().map(drop)
    }),
    ("Setup alone", |input| {
        std::hint::black_box(input.shapes.commands());
        Ok(())
    }),
    ("Pack a list", |input| {
        std::hint::black_box(input.shapes.list());
        Ok(())
    }),
    ("Read a list", |input| {
        std::hint::black_box(input.list.read(usize::MAX));
        Ok(())
    }),
    ("Parse", |input| Ok(Program::parse(&input.text).map(drop)?)),
    ("Check", |input| {
        Ok(check::check(&input.scene.program, limits::DEFAULT_MAX_CYCLES).map(drop)?)
    }),
    ("Model", |input| {
        std::hint::black_box(model::run(input.scene.program.commands(), &mut ()));
        Ok(())
    }),
    ("Model to CSV", |input| {
        let mut csv = CsvWriter::new(nowhere());
        model::run(input.scene.program.commands(), &mut csv);
        Ok(csv.finish().map(drop)?)
    }),
    ("Model to PNG", |input| {
        let mut picture = input.scene.picture.clone();
        model::run(input.scene.program.commands(), &mut picture);
        Ok(picture.write_png(nowhere())?)
    }),
    ("RTL", |input| {
        Ok(run::rtl(input.scene.program.commands(), Config::V2200, &mut ()).map(drop)?)
    }),
    ("RTL to a trace", |input| {
        let mut trace = Trace::new(nowhere(), Config::V2200, Numbers::default())?;
        Run::default().record(input.scene.program.commands(), &mut trace)?;
        Ok(trace.finish().map(drop)?)
    }),
    ("RTL to VCD", |input| {
        wave(input.scene.program.commands(), Format::Vcd).map(drop)
    }),
    ("RTL to FST", |input| {
        wave(input.scene.program.commands(), Format::Fst).map(drop)
    }),
    ("Export", |_| {
        std::hint::black_box(export::files(Config::V2200, None));
        Ok(())
    }),
];

pub fn library() -> anyhow::Result<Table> {
    let folder = TempDir::new()?;
    let loads = Load::all(folder.path())?;
    let prepare = |load| {
        let load: &Load = load;
        let shapes = ShapeSet::triangles(1, load.triangles, 50.0)?.shaded(1);
        anyhow::Ok(Prepared {
            load,
            text: fs::read_to_string(&load.program)?,
            scene: load.scene()?,
            list: shapes.list(),
            shapes,
        })
    };
    let inputs = loads.iter().map(prepare).collect::<Result<Vec<_>, _>>()?;
    let mut table = Table::new("library", "Through the library, by triangles in the mesh");
    for (name, job) in JOBS {
        table.row("Job", name);
        for input in &inputs {
            add_cost(
                &mut table,
                input.load.triangles,
                &measure::call(|| job(input))?,
            );
        }
    }
    Ok(table)
}

/// Waveforms and traces go to the null device, so that the disk is not what is measured.
const ON_EACH_LOAD: [&str; 12] = [
    "check PROGRAM",
    "run PROGRAM --backend model --stats out.json",
    "run PROGRAM --backend model --fragments out.csv",
    "run PROGRAM --backend verilator --stats out.json",
    "run PROGRAM --stats out.json",
    "run PROGRAM --trace /dev/null",
    "run PROGRAM --wave null.vcd",
    "run PROGRAM --wave null.fst",
    "render MESH --size 512x512 --png out.png",
    "render MESH --size 512x512 --png out.png --backend model",
    "render MESH --size 512x512 --png out.png --design raster",
    "render MESH --size 512x512 --list out.list --backend model",
];

const START_UPS: [&str; 7] = [
    "run dot.tri --backend model",
    "run dot.tri --backend rtl",
    "run dot.tri --design raster",
    "run dot.tri --backend verilator",
    "run dot.tri --backend icarus",
    "verilog --out export",
    "demo --out demo",
];

pub fn commands() -> anyhow::Result<[Table; 2]> {
    let folder = TempDir::new()?;
    let folder = folder.path();
    for name in ["null.vcd", "null.fst"] {
        std::os::unix::fs::symlink("/dev/null", folder.join(name))?;
    }
    fs::write(folder.join("dot.tri"), "vertex x=1 y=1\ndraw dot\n")?;
    let cost = |line: &str, load: &Load| {
        let arguments = line.split(' ').map(|word| match word {
            "PROGRAM" => &load.program,
            "MESH" => &load.mesh,
            _ => Path::new(word),
        });
        measure::process(|command| {
            command
                .arg(env!("CARGO_BIN_EXE_verite"))
                .args(arguments.clone());
            command
                .current_dir(folder)
                .env("VERITE_CACHE_DIR", folder.join("cache"));
        })
    };
    let loads = Load::all(folder)?;

    let mut start_ups = Table::new(
        "start_ups",
        "Start-up, commands without input, and a large mesh",
    );
    let mut add_start_up = |name: &str, cost: Cost| {
        start_ups.row("verite", name).cell("ms", cost.seconds * 1e3);
        start_ups.cell("MB", cost.peak_bytes as f64 / 1e6);
    };
    // A build takes longer than a job is repeated for, so this one runs once, on an empty cache.
    let first_use = "run dot.tri --backend verilator";
    add_start_up(
        &format!("{first_use}, first use"),
        cost(first_use, &loads[0])?,
    );
    for line in START_UPS {
        add_start_up(line, cost(line, &loads[0])?);
    }
    fs::write(folder.join("large.obj"), torus(1000, 1000))?;
    let large = "render large.obj --backend model --png out.png";
    add_start_up(
        &format!("{large}, 2 million triangles"),
        cost(large, &loads[0])?,
    );

    let mut table = Table::new(
        "commands",
        "Through the command line, by triangles in the mesh",
    );
    for line in ON_EACH_LOAD {
        table.row("verite", line);
        for load in &loads {
            add_cost(&mut table, load.triangles, &cost(line, load)?);
        }
    }
    Ok([table, start_ups])
}
