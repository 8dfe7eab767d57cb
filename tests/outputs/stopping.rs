//! A run ends when nothing is left to make, and a signal leaves nothing behind.

use std::io::{self, Read};
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::path::Path;
use std::process::{Child, Command, ExitStatus, Stdio};
use std::time::Duration;
use std::{fs, thread};

use signal_hook::consts::{SIGHUP, SIGINT, SIGTERM};

use crate::folder::Folder;

/// Polls until there is a result. It gives up long before `endless.tri` ends on any machine.
fn await_some<T>(mut poll: impl FnMut() -> Option<T>) -> Option<T> {
    (0..6000).find_map(|_| {
        thread::sleep(Duration::from_millis(10));
        poll()
    })
}

fn ending(mut run: Child) -> ExitStatus {
    let status = await_some(|| run.try_wait().unwrap());
    run.kill().unwrap();
    status.expect("it runs on")
}

/// A folder with `endless.tri`: a hundred triangles of 900 million pixels each.
fn folder() -> Folder {
    let folder = Folder::new();
    let loads = "drawctl shadow\nset dX, triangle\nset YBot, 15000\nset dXLong, 0\nset dXBot, 0\n";
    let triangle = "setv XTop, -15000, -15000\nsetv XMid, 15000, -15000\ntri\n";
    folder.write("endless.tri", format!("{loads}{}", triangle.repeat(100)));
    folder
}

fn endless(folder: &Folder, options: &str) -> Command {
    let mut command = folder.command(&format!(
        "run endless.tri --max-cycles 99000000000 {options}"
    ));
    command.stderr(Stdio::null());
    command
}

fn send(signal: i32, target: i32) {
    // SAFETY: the target is a child of this test, or that child's own group.
    assert_eq!(unsafe { libc::kill(target, signal) }, 0);
}

#[test]
fn a_run_stops_when_no_output_is_left_to_make() {
    let folder = folder();
    for (options, status) in [
        ("--trace -", 0),
        ("--wave -", 0),
        ("--fragments -", 0),
        ("--fragments - --backend model", 0),
        ("--fragments /dev/full --backend model --png p.png", 1),
        ("--wave w.vcd --cycles 5..100", 0),
        ("--trace t --cycles 0..9 --fragments -", 0),
    ] {
        let (_, closed) = io::pipe().unwrap();
        let run = endless(&folder, options).stdout(closed).spawn().unwrap();
        assert_eq!(ending(run).code(), Some(status), "{options}");
    }
    assert!(
        folder
            .read("t")
            .ends_with(b"total            10          2\n")
    );
}

#[test]
fn the_other_outputs_are_whole_after_a_reader_has_left() {
    let folder = Folder::new();
    for backend in ["rtl", "model"] {
        let command = format!("render a.obj --backend {backend} --stats");
        folder.run(&format!("{command} whole.json"), 0);
        let (_, closed) = io::pipe().unwrap();
        let mut command = folder.command(&format!("{command} s.json --fragments -"));
        assert!(command.stdout(closed).status().unwrap().success());
        assert_eq!(folder.read("s.json"), folder.read("whole.json"));
    }
}

fn count_files(folder: &Path) -> usize {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    entries.map(|entry| 1 + count_files(&entry.path())).sum()
}

#[test]
fn a_signal_leaves_no_file() {
    for (signal, backend, is_to_group) in [
        (SIGINT, "rtl", false),
        (SIGHUP, "rtl", false),
        (SIGINT, "icarus", true),
        (SIGTERM, "icarus", false),
        (SIGINT, "verilator", true),
        (SIGHUP, "verilator", false),
    ] {
        let folder = folder();
        let before = count_files(folder.path());
        let mut command = endless(&folder, &format!("--stats s.json --backend {backend}"));
        for variable in ["TMPDIR", "VERITE_CACHE_DIR"] {
            command.env(variable, folder.path());
        }
        let run = command.process_group(0).spawn().unwrap();
        let made = before + if backend == "rtl" { 1 } else { 7 };
        await_some(|| (count_files(folder.path()) >= made).then_some(())).unwrap();
        let id = run.id() as i32;
        send(signal, if is_to_group { -id } else { id });
        let status = ending(run);
        // A tool that the signal ends first is an error.
        assert!(status.signal() == Some(signal) || is_to_group && status.code() == Some(1));
        assert_eq!(
            folder.names(),
            ["a.obj", "a.tri", "endless.tri"],
            "{backend}"
        );
    }
}

#[test]
fn nohup_still_holds() {
    let folder = folder();
    let verite = endless(&folder, "--fragments -");
    let mut command = Command::new("nohup");
    command.arg(verite.get_program()).args(verite.get_args());
    command.current_dir(folder.path()).stdin(Stdio::null());
    let mut run = command.stdout(Stdio::piped()).spawn().unwrap();
    let mut fragments = run.stdout.take().unwrap();
    fragments.read_exact(&mut [0]).unwrap();
    send(SIGHUP, run.id() as i32);
    fragments.read_exact(&mut vec![0; 1 << 20]).unwrap();
    drop(fragments);
    assert!(ending(run).success());
}
