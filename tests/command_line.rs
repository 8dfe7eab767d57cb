//! `verite check` and `verite explain`, and what all subcommands share, through the binary.

use std::fs::{self, File, Permissions};
use std::io::{self, Write};
use std::os::unix::fs::{PermissionsExt, symlink};
use std::path::Path;
use std::process::{Command, Output, Stdio};
use std::thread;

use tempfile::{NamedTempFile, tempdir};
use verite::limits::MAX_INPUT_BYTES;
use verite::model;
use verite::program::Program;

pub fn verite(arguments: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_verite"));
    command.current_dir(env!("CARGO_MANIFEST_DIR"));
    command.args(arguments.split_whitespace());
    command.env_remove("CLICOLOR_FORCE");
    command
}

/// The exit status, and standard error followed by standard output.
pub fn outcome(command: &mut Command) -> (i32, String) {
    let Output {
        status,
        stdout,
        stderr,
    } = command.output().unwrap();
    (
        status.code().unwrap(),
        String::from_utf8([stderr, stdout].concat()).unwrap(),
    )
}

fn with_input(arguments: &str, input: impl AsRef<[u8]>) -> (i32, String) {
    let file = NamedTempFile::new().unwrap();
    fs::write(&file, input).unwrap();
    outcome(verite(arguments).stdin(file.reopen().unwrap()))
}

#[track_caller]
fn assert_says((status, text): (i32, String), expected_status: i32, parts: &[&str]) {
    assert_eq!(status, expected_status, "{text}");
    for part in parts {
        assert!(text.contains(part), "no `{part}` in:\n{text}");
    }
}

fn draw_to(path: impl AsRef<Path>) -> Command {
    let mut command = verite("explain examples/dot.tri --primitive 0 --svg");
    command.arg(path.as_ref());
    command
}

#[test]
fn the_manuals_transcripts_are_current() {
    for page in [
        include_str!("../docs/checker.md"),
        include_str!("../docs/programs.md"),
    ] {
        let blocks = page.split("```console\n").skip(1);
        let blocks = blocks.map(|block| block.split("```").next().unwrap());
        let runs: Vec<_> = blocks.flat_map(|block| block.split("$ ").skip(1)).collect();
        assert!(!runs.is_empty());
        for run in runs {
            let (line, expected) = run.split_once('\n').unwrap();
            let (echo, arguments) = line.split_once("verite ").unwrap();
            let input = echo.split('\'').nth(1).unwrap_or("");
            assert_eq!(
                with_input(arguments, input).1.trim_end(),
                expected.trim_end()
            );
        }
    }
}

#[test]
fn the_manuals_drawings_are_current() {
    let lines = include_str!("../docs/checker.md").lines();
    let commands = lines.filter_map(|line| line.strip_prefix("verite ")?.split_once("--svg "));
    let commands: Vec<_> = commands.collect();
    assert_eq!(commands.len(), 3);
    for (arguments, path) in commands {
        let saved = fs::read_to_string(Path::new(env!("CARGO_MANIFEST_DIR")).join(path));
        let drawn = outcome(&mut verite(&format!("{arguments} --svg -")));
        assert!(
            drawn == (0, saved.unwrap()),
            "run `verite {arguments}--svg {path}`"
        );
    }
}

#[test]
fn each_example_is_in_the_manual_and_only_the_hazard_breaks_a_rule() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("examples");
    let paths = fs::read_dir(folder)
        .unwrap()
        .map(|entry| entry.unwrap().path());
    let programs: Vec<_> = paths
        .filter(|path| path.extension() == Some("tri".as_ref()))
        .collect();
    assert!(programs.len() >= 14);
    for path in programs {
        let name = path.file_name().unwrap().to_str().unwrap();
        assert!(include_str!("../docs/programs.md").contains(&format!("examples/{name}")));
        let checked = outcome(verite("check").arg(&path));
        match name {
            "hazard.tri" => assert_says(checked, 1, &["[fill-hazard]", ": 1 finding "]),
            _ => assert_says(checked, 0, &[": 0 findings "]),
        }
    }
}

#[test]
fn stock_reports_the_extension() {
    for exact in ["vertex x=1 y=1\ndraw dot", "nop\ndrawctl shadow exact"] {
        assert_says(with_input("check -", exact), 0, &["0 findings"]);
        let found = ["[not-stock]", "<stdin>:2:1", "1 finding"];
        assert_says(with_input("check - --stock", exact), 1, &found);
    }
    let stock = with_input("check - --stock", "vertex x=1 y=1\ndraw dot stock");
    assert_says(stock, 0, &["0 findings"]);
}

#[test]
fn a_finding_has_its_place_and_is_only_a_warning_to_explain() {
    let text = "nop\r\n\tset %50, 1 ; é\r\n".repeat(9);
    let parts = [
        "<stdin>:2:2",
        "set %50, 1 ; é",
        "effect: ",
        "help: ",
        "4, 6, 8, 10, 12 and 3 more",
    ];
    assert_says(with_input("check -", &text), 1, &parts);
    assert_says(
        with_input("explain - --pixel -1,-1", &text),
        0,
        &["warning[", "0 of 0"],
    );
}

#[test]
fn files_as_people_save_them_are_read() {
    let folder = tempdir().unwrap();
    let path = folder.path().join("vérité 三角.tri");
    let text = "\u{FEFF}vertex x=1 y=2 # é\r\nDRAW\tDot";
    let utf16 = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in [
        text.into(),
        utf16,
        b"vertex x=1 y=2 # \xE9\rdraw dot".to_vec(),
    ] {
        fs::write(&path, bytes).unwrap();
        assert_says(
            outcome(verite("check").arg(&path)),
            0,
            &["vérité 三角.tri", "1 primitive"],
        );
    }
}

#[test]
fn bad_input_exits_with_1_and_wrong_usage_with_2() {
    assert_says(
        outcome(&mut verite("check absent.tri")),
        1,
        &["cannot read absent.tri"],
    );
    assert_says(
        outcome(&mut verite("check examples")),
        1,
        &["cannot read examples"],
    );
    let past_the_end = outcome(&mut verite("explain examples/dot.tri --primitive 2"));
    assert_says(past_the_end, 1, &["no primitive 2", "launches 2"]);
    for wrong in [
        "",
        "check",
        "chek -",
        "explain -",
        "explain - --pixel 1",
        "explain - --pixel 1,1 --svg -",
    ] {
        assert_eq!(outcome(&mut verite(wrong)).0, 2, "{wrong}");
    }
}

#[test]
fn a_huge_or_binary_line_gets_a_short_printable_message() {
    let line = format!(
        "set {}é\x1b[2J\0{}",
        " ".repeat(1 << 20),
        "é".repeat(1 << 20)
    );
    let (status, text) = with_input("check -", line);
    assert!(status == 1 && text.len() < 1000, "{text}");
    assert!(
        text.contains(":1:1048581") && !text.contains(['\x1b', '\0']),
        "{text}"
    );
}

#[test]
fn input_past_the_limit_is_refused_even_if_it_never_ends() {
    let file = NamedTempFile::new().unwrap();
    file.as_file().set_len(MAX_INPUT_BYTES + 1).unwrap();
    assert_says(
        outcome(verite("check").arg(file.path())),
        1,
        &["limit of 256 MiB"],
    );
    let endless = File::open("/dev/zero").unwrap();
    assert_says(
        outcome(verite("check -").stdin(endless)),
        1,
        &["<stdin>", "limit of 256 MiB"],
    );
}

#[test]
fn cycles_past_the_limit_are_refused() {
    let triangle = Program::parse(include_str!("../examples/triangle.tri")).unwrap();
    let cycles = model::run(triangle.commands(), &mut ()).cycles;
    let check = |limit| {
        outcome(&mut verite(&format!(
            "check examples/triangle.tri --max-cycles {limit}"
        )))
    };
    assert_eq!(check(cycles).0, 0);
    assert_says(
        check(cycles - 1),
        1,
        &["triangle.tri:17", "takes more than", "--max-cycles"],
    );

    // Walking rows up to this limit would take minutes.
    let tall = format!(
        "drawctl shadow\nset YTop, -32000\nset YBot, 32000\n{}",
        "tri\n".repeat(1_000_000)
    );
    let refused = with_input("check - --max-cycles 60000000000", tall);
    assert_says(refused, 1, &["<stdin>:937504:"]);
}

#[test]
fn a_closed_pipe_changes_no_status() {
    for (arguments, status) in [
        ("check examples/hazard.tri", 1),
        ("explain examples/exact.tri --primitive 0", 0),
        (
            "explain examples/dot.tri --primitive 0 --svg /dev/stdout",
            0,
        ),
    ] {
        let (reader, writer) = io::pipe().unwrap();
        drop(reader);
        assert_eq!(
            outcome(verite(arguments).stdout(writer)),
            (status, String::new())
        );
    }
}

#[test]
fn an_output_replaces_a_file_and_keeps_its_permissions_and_links() {
    let folder = tempdir().unwrap();
    let [ordinary, file, link] = ["ordinary", "file", "link"].map(|name| folder.path().join(name));
    let mode = |path: &Path| fs::metadata(path).unwrap().permissions().mode() & 0o777;
    File::create(&ordinary).unwrap();
    symlink("file", &link).unwrap();

    assert_eq!(outcome(&mut draw_to(&link)).0, 0);
    assert_eq!(mode(&file), mode(&ordinary));
    fs::write(&file, "old".repeat(100_000)).unwrap();
    fs::set_permissions(&file, Permissions::from_mode(0o640)).unwrap();
    assert_eq!(outcome(&mut draw_to(&link)).0, 0);

    assert!(link.is_symlink() && mode(&file) == 0o640);
    assert_eq!(
        fs::read_to_string(&file).unwrap(),
        outcome(&mut draw_to("-")).1
    );
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 3);
}

#[test]
fn a_write_that_fails_midway_leaves_the_old_file() {
    let folder = tempdir().unwrap();
    let path = folder.path().join("walk.svg");
    fs::write(&path, "old").unwrap();
    let draw = draw_to(&path);
    let mut limited = Command::new("sh");
    limited.args(["-c", "trap '' XFSZ; ulimit -f 1; exec \"$@\"", "sh"]);
    limited.arg(draw.get_program()).args(draw.get_args());
    limited.current_dir(env!("CARGO_MANIFEST_DIR"));
    assert_says(outcome(&mut limited), 1, &["cannot write", "walk.svg"]);
    assert_eq!(fs::read_to_string(&path).unwrap(), "old");
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
}

#[test]
fn an_output_may_be_a_stream() {
    let drawing = outcome(&mut draw_to("-")).1;
    assert_eq!(outcome(&mut draw_to("/dev/null")), (0, String::new()));

    let mut log = NamedTempFile::new().unwrap();
    write!(log, "before").unwrap();
    let appended = Stdio::from(log.as_file().try_clone().unwrap());
    assert_eq!(outcome(draw_to("/dev/stdout").stdout(appended)).0, 0);
    assert_eq!(
        fs::read_to_string(&log).unwrap(),
        format!("before{drawing}")
    );

    let folder = tempdir().unwrap();
    let fifo = folder.path().join("fifo");
    assert!(
        Command::new("mkfifo")
            .arg(&fifo)
            .status()
            .unwrap()
            .success()
    );
    let mut writer = draw_to(&fifo);
    let reader = thread::spawn(|| fs::read_to_string(fifo).unwrap());
    assert_eq!(outcome(&mut writer).0, 0);
    assert_eq!(reader.join().unwrap(), drawing);
}

#[test]
fn an_output_that_cannot_be_made_is_named() {
    for path in ["absent/walk.svg", "examples", "absent/"] {
        assert_says(
            outcome(&mut draw_to(path)),
            1,
            &[&format!("cannot write {path}: ")],
        );
    }
}
