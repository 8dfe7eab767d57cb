//! Program text: what it means, how it is refused, and the way back to it.

use verite::isa::{Command, DrawCtl, Fragment, Opcode, Parameter, Primitive, Register};
use verite::model;
use verite::program::{self, Cause, Program};
use verite::setup::{Attribute, Setup, Slopes, Vertex};

fn commands(text: &str) -> Vec<Command> {
    Program::parse(text).unwrap().commands().to_vec()
}

/// The marked part of the line, and the message.
fn refusal(text: &str) -> (&str, String) {
    let error = Program::parse(text).unwrap_err();
    let line = program::lines(text).nth(error.line as usize - 1).unwrap();
    (&line[error.columns.clone()], error.to_string())
}

#[test]
fn each_form_gives_its_command() {
    let (z, u) = (Parameter::Z.start(), Parameter::U.start());
    let zero = Register::ZERO;
    let raw = |word, even, odd| Command { word, even, odd };
    for (text, command) in [
        ("drawctl shadow z diffuse", Command::drawctl(DrawCtl(0x11B))),
        ("drawctl 0xCB", Command::drawctl(DrawCtl(0xCB))),
        ("set %40, 203", Command::drawctl(DrawCtl(0xCB))),
        ("set XTop, -32768", Command::set(Register::X_TOP, 1 << 31)),
        ("set %200, 0.1", Command::set(Register(200), 6554)),
        ("setv Z, 1, 1", Command::setv(z, 1 << 11, 1 << 24)),
        ("setv Q, 1, 1", Command::setv(z.odd(), 1 << 11, 1 << 24)),
        ("setv a16, 20, 0x48", raw(0xF190_0000, 20 << 16, 0x48)),
        ("setv q0, 2147483648, 1", raw(0xF1A0_0000, 1 << 31, 1 << 16)),
        ("setv q14, 1, -1", raw(0xF1AE_0000, 1 << 16, u32::MAX)),
        (
            "set dX, span leftward swapxy",
            raw(0xF0A0_0000, 0x8000_0005, 0),
        ),
        (
            "tri U, %194, %0",
            Command::new(Opcode::Tri, u, Register(194), zero),
        ),
        ("tri", Command::TRI),
        ("add %1 %2 %3", raw(0x1001_0203, 0, 0)),
        ("raw 0x77000000, 5", raw(0x7700_0000, 5, 0)),
    ] {
        assert_eq!(commands(text), [command], "{text}");
    }
}

#[test]
fn text_as_people_save_it_means_the_same() {
    let clean = include_str!("cases/rectangle.tri");
    let expected = Program::parse(clean).unwrap();
    for text in [
        clean.replace('\n', "\r\n"),
        clean.replace('\n', "\r"),
        format!("\u{FEFF}{clean}"),
        clean.replace(' ', "\t"),
        clean.replace(' ', "\u{A0}"),
        clean.to_uppercase(),
        clean.to_lowercase(),
        clean.trim_end().into(),
        clean.replace(',', ""),
        clean.replace('\n', ";Vérité, 1,5 三角形\n"),
    ] {
        assert_eq!(Program::parse(&text).unwrap(), expected, "{text}");
    }
}

#[test]
fn a_decimal_comma_is_never_two_numbers() {
    for (text, marked) in [
        ("setv XTop, 10,5", "10,5"),
        ("setv XTop,-1.5,2.5", "-1.5,2.5"),
        ("set Z, 1,000", "1,000"),
        ("vertex x=1,5 y=2", "1,5"),
    ] {
        assert_eq!(refusal(text).0, marked);
        let cause = Program::parse(text).unwrap_err().cause;
        assert_eq!(cause, Cause::DecimalComma(marked.into()));
    }
    for text in [
        "set %200,5",
        "setv a16,1,0x5",
        "setv a0,0x10,5",
        "setv a0,1,-5",
    ] {
        assert_eq!(commands(text), commands(&text.replace(',', " ")));
    }
}

#[test]
fn a_misspelt_name_gets_a_suggestion() {
    for (text, meant) in [
        ("stev XTop, 1, 2", "setv"),
        ("drawctrl shadow", "drawctl"),
        ("set dXLnog, 1", "dXLong"),
        ("set YBottom, 1", "YBot"),
        ("drawctl shadow difuse", "diffuse"),
        ("set dX, line swap", "swapxy"),
        ("vertx x=1 y=1", "vertex"),
        ("vertex x=1 y=1 red=4", "r"),
        ("draw traingle", "triangle"),
        ("draw dot stok", "stock"),
    ] {
        let message = refusal(text).1;
        assert!(message.ends_with(&format!("mean `{meant}`?")), "{message}");
    }
}

#[test]
fn bad_text_is_refused_with_its_place_and_cause() {
    for (text, marked, cause) in [
        ("nop\n\n  jump", "jump", "line 3: unknown instruction"),
        ("set a32, 1", "a32", "a0..a31"),
        ("set %256, 1", "%256", "unknown register"),
        ("set XTop", "XTop", "missing; the form is `set D, VALUE`"),
        ("tri U, %194", "%194", "missing"),
        ("drawctl", "drawctl", "missing"),
        ("sync 1", "1", "unexpected"),
        ("set XTop, 1, 2", "2", "unexpected"),
        ("set XTop, 32768", "32768", "-32768 to 32767.99998"),
        ("set XTop, 32767.999999", "32767.999999", "out of range"),
        ("set Q, 128", "128", "out of range for Q"),
        ("set XTop, 0x100000000", "0x100000000", "32 bits"),
        ("set dX, 4294967296", "4294967296", "32 bits"),
        ("set dX, 0.5", "0.5", "not an integer"),
        ("set dX, line dot", "dot", "twice"),
        ("set XTop, nan", "nan", "not a number"),
        ("vertex x=1 y=inf", "inf", "not a number"),
        ("vertex x=1 y=1 w=1e999", "1e999", "not a finite number"),
        ("vertex x=1 y=1 w=0", "0", "greater than 0"),
        ("vertex x=1 y=2048.01", "2048.01", "y is out of range"),
        ("vertex x=-1e30 y=0", "-1e30", "x is out of range"),
        ("vertex x=1 y=1 z=65536", "65536", "z is out of range"),
        ("vertex x=1 y=1 X=2", "X", "x is given twice"),
        ("vertex x=1 z=1", "vertex", "no y"),
        ("vertex x 1", "1", "unexpected"),
        (
            "vertex x=1 y=1\ndraw line",
            "line",
            "takes 2 vertices, not 1",
        ),
        ("vertex x=1 y=1 r=1\ndraw dot", "dot", "all three"),
        (
            "vertex x=1 y=1\nvertex x=1 y=1 z=1\ndraw line",
            "vertex",
            "line 1: vertex 1 lacks z",
        ),
        (
            "nop\nvertex x=1 y=1\nnop",
            "vertex",
            "line 2: this vertex is never drawn",
        ),
        ("set XTop, -0x10", "-0x10", "not a number"),
    ] {
        let (found, message) = refusal(text);
        assert_eq!(found, marked, "{message}");
        assert!(message.contains(cause), "{message}");
    }
}

#[test]
fn any_command_displays_as_text_that_parses_back() {
    let mut rng = fastrand::Rng::with_seed(3);
    let field = |rng: &mut fastrand::Rng| u32::from(rng.bool()) * (rng.u32(..) >> rng.u32(..32));
    let random = std::iter::repeat_with(|| {
        let known = Opcode::NAMED.get(rng.usize(..9));
        let opcode = known.map_or(rng.u8(..), |&(_, opcode)| opcode as u8);
        let d = [0, 40, rng.u8(..), rng.u8(128..)][rng.usize(..4)];
        Command {
            word: u32::from_be_bytes([opcode, d, 0, 0]) | field(&mut rng) & 0xFFFF,
            even: field(&mut rng).wrapping_neg(),
            odd: field(&mut rng),
        }
    });
    let program = Program::from(random.take(50_000).collect::<Vec<_>>());
    assert!(Program::parse(&program.to_string()).unwrap() == program);
}

#[test]
fn commands_display_as_people_write_them() {
    let text = "drawctl shadow z mono\nsetv XTop, 10.1, -3\nsetv dX, 0x80000000, 4.5\n\
                tri U, %194, %0\ntri\nraw 0x77000000\n";
    assert_eq!(Program::parse(text).unwrap().to_string(), text);
    assert_eq!(format!("{:6}|", Command::SYNC), "sync  |");
}

#[test]
fn draw_gives_what_setup_gives_on_its_own_line() {
    let text = "vertex x=1 y=2.5 w=1e-9 z=7\nVERTEX Y = 9, X = -3.2, Z = 0.1, W = 3e-9\n\
                draw line stock";
    let vertex = |x, y, w, z| {
        Vertex::new(x, y)?
            .with(Attribute::W, w)?
            .with(Attribute::Z, z)
    };
    let ends = [vertex(1.0, 2.5, 1e-9, 7.0), vertex(-3.2, 9.0, 3e-9, 0.1)].map(Result::unwrap);
    let mut expected = Vec::new();
    let drawn = Setup::new().draw(Primitive::Line, &ends, Slopes::Stock, &mut expected);
    drawn.unwrap();
    let program = Program::parse(text).unwrap();
    assert_eq!(program.commands(), expected);
    assert!((0..expected.len()).all(|index| program.line(index) == 3));
}

#[test]
fn a_vertex_just_below_a_tie_is_not_rounded_twice() {
    let line = |x: &str| commands(&format!("vertex x={x} y=0\nvertex x=0 y=9\ndraw line"));
    assert_eq!(line("1.03124999999999999999999"), line("1"));
    assert_eq!(line("1.03125"), line("1.0625"));
}

#[test]
fn draw_restores_drawctl_only_after_the_program_changed_it() {
    let writes = |between: &str| {
        let dot = "vertex x=0 y=0\ndraw dot\n";
        let program = commands(&format!("{dot}{between}\n{dot}"));
        let setups = Command::drawctl(DrawCtl::SHADOW | DrawCtl::EXACT);
        program.iter().filter(|&&command| command == setups).count()
    };
    assert_eq!(writes("nop"), 1);
    assert_eq!(writes("drawctl 0"), 2);
    assert_eq!(writes("add DrawCtl, %0, %0"), 2);
}

fn fragments(text: &str) -> Vec<Fragment> {
    let mut fragments = vec![];
    model::run(&commands(text), &mut fragments);
    Vec::from_iter(fragments.into_iter().map(|(_, fragment)| fragment))
}

#[test]
fn the_wikis_own_spellings_are_read() {
    let page = "drawctl shadow z\nsetv XY, 1, 0\nsetv ZQ, 100, 1\nsetv XMid, 5, 0\nset dX, 0\n\
        set YBot, 2\nset dXLong/dy, 0\nset dXTop/dy, 0\nset dXBot/dy, 0\nset dZdx, 1\n\
        set dZdy, 10\ntri";
    let depths = Vec::from_iter(fragments(page).iter().map(|fragment| fragment.z));
    assert_eq!(depths, [100, 101, 102, 103, 110, 111, 112, 113]);
    for (theirs, ours) in [
        (
            "tri uv, RA, GB\naddv R2F, G2B2, xy",
            "tri U, R, G\naddv R2, G2, XTop",
        ),
        (
            "add dXLong/dy, dxtop/DY, dXBot/dy",
            "add dXLong, dXTop, dXBot",
        ),
    ] {
        assert_eq!(commands(theirs), commands(ours));
    }
    let (marked, message) = refusal("set ZQ, 1");
    assert!(
        marked == "ZQ" && message.contains("name Z or Q"),
        "{message}"
    );
}

#[test]
fn as_gives_a_value_another_registers_format() {
    let dot = "drawctl shadow z\nset dX, dot\nsetv %192, 100, 1 as ZQ\ntri Z, %192, %0";
    assert_eq!(fragments(dot)[0].z, 100);
    assert_eq!(
        commands("set %192, 1.5 AS Q\nsetv %192, 1, 1 as dZdx\nset %192, 7 as dX"),
        commands("set %192, 0x01800000\nsetv %192, 0x800, 0x01000000\nset %192, 0x7"),
    );
    assert_eq!(refusal("set %192, 200 as Q").0, "200");
    assert_eq!(refusal("set %192, 1 as").0, "as");
    assert_eq!(refusal("set %192, 1 as Z Z").0, "Z");
}

#[test]
fn what_one_draw_iterated_never_reaches_the_next() {
    let all = "vertex x=0 y=0 z=9 w=2 u=9 v=9 r=9 g=9 b=9 a=9 r2=9 g2=9 b2=9 f=9\ndraw dot\n";
    let (plain, with_w) = ("vertex x=1 y=1\ndraw dot", "vertex x=1 y=1 w=1\ndraw dot");
    for own in [
        "",
        "drawctl shadow\nset A, 100\nsetv Z, 7, 2\nset U, 5\n",
        "drawctl shadow mono\nset G, 50\nset B2, 60\n",
        "drawctl shadow\nsetv %192, 3, 4\naddv UV, %192, %192\n",
        "set A, 100\n",
    ] {
        for last in [plain, with_w] {
            let after = fragments(&format!("{own}{all}{all}{last}"));
            assert_eq!(after[2..], fragments(&format!("{own}{last}")), "{own}");
        }
    }
    // The first `draw` leaves 9.5 in Z.
    let between = fragments(&format!("{all}set F, 40\nadd Z, Z, Z\n{all}{plain}"))[2];
    assert_eq!((between.f, between.z, between.a), (40, 19, 255));
}
