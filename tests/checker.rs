//! The checker: each rule fires where it should, and not on its nearest miss.

use verite::check::{self, Finding, Problem};
use verite::isa::{Primitive, Register};
use verite::limits::DEFAULT_MAX_CYCLES;
use verite::program::Program;
use verite::setup::{self, Attribute, Setup, Slopes, Vertex};

/// A sound triangle up to its `tri`, in eight lines: (0,0) (4,4) (0,8).
const LOADS: &str = "drawctl shadow\nset XTop, 0\nset YTop, 0\nsetv XMid, 4, 4\nsetv dX, 0, 8\n\
                     set dXLong, 0\nset dXTop, 1\nset dXBot, -1\n";
const RELOAD: &str = "setv XTop, 0, 0\nset XMid, 4\n";

fn findings(text: &str) -> Vec<Finding> {
    let verdict = check::check(&Program::parse(text).unwrap(), DEFAULT_MAX_CYCLES);
    verdict.unwrap().findings
}

/// Asserts that `text` breaks just `rule`, first on `line`, and returns the message.
#[track_caller]
fn breaks(rule: &str, line: u32, text: &str) -> String {
    let findings = findings(text);
    let found: Vec<_> = findings
        .iter()
        .map(|f| (f.problem.rule(), f.line))
        .collect();
    assert_eq!(found, [(rule, line)]);
    assert!(include_str!("../docs/checker.md").contains(&format!("| `{rule}` |")));
    findings[0].problem.to_string()
}

#[track_caller]
fn passes(text: &str) {
    assert_eq!(findings(text), []);
}

/// The triangle's loads, and then `more` from line 9 on, with ` / ` between lines.
fn after_loads(more: &str) -> String {
    format!("{LOADS}{}", more.replace(" / ", "\n"))
}

fn without(register: &str, text: String) -> String {
    text.replace(&format!("set {register},"), "#")
}

#[test]
fn writes_need_shadowing() {
    breaks("unshadowed-write", 1, "set dXBot, 1");
    breaks("unshadowed-write", 2, "drawctl 0xF\nadd XTop, %0, %0");
    passes("set %176, 1\ndrawctl shadow\nset dXBot, 1");
}

#[test]
fn a_write_that_missed_the_engine_is_reported_once() {
    let text = format!("set dXBot, -1\n{}", without("dXBot", after_loads("tri")));
    breaks("unshadowed-write", 1, &text);
}

#[test]
fn tri_needs_shadowing() {
    breaks("unshadowed-tri", 10, &after_loads("drawctl 0 / tri"));
    passes(&after_loads("drawctl 0 / drawctl shadow / tri"));
}

#[test]
fn mono_comes_before_the_colours() {
    let late = after_loads("set R, 255 / drawctl shadow mono / tri");
    assert!(breaks("late-mono", 10, &late).contains("line 9 wrote R"));
    passes(&after_loads("drawctl shadow mono / set R, 255 / tri"));
    passes(&after_loads(
        "set R, 1 / drawctl shadow mono / set G, 2 / tri",
    ));
    passes(&after_loads("set A, 1 / drawctl shadow mono / tri"));

    let gradient = "set dG2dx, 1 / drawctl shadow specular mono / set R2, 0 / set dR2dy, 0 / tri";
    assert!(breaks("late-mono", 10, &after_loads(gradient)).contains("dG2dx"));
    let left_over = format!("set R2, 9 / tri / drawctl shadow mono / {RELOAD}set R, 5 / tri");
    passes(&after_loads(&left_over));
}

#[test]
fn what_a_primitive_uses_is_loaded() {
    for register in ["XTop", "YTop", "dXLong", "dXTop", "dXBot"] {
        let message = breaks("never-loaded", 9, &without(register, after_loads("tri")));
        assert!(message.contains(&format!("uses {register},")), "{message}");
    }
    let no_dx = after_loads("tri").replace("setv dX, 0,", "set YBot,");
    assert!(breaks("never-loaded", 9, &no_dx).contains("uses dX,"));
    let z = |more: &str| after_loads(&format!("drawctl shadow z / {more} / tri"));
    assert!(breaks("never-loaded", 11, &z("nop")).contains("Z, dZdx and dZdy"));
    breaks(
        "never-loaded",
        13,
        &z("set dX, line / set Z, 0 / set dZdx, 0"),
    );
    breaks(
        "never-loaded",
        13,
        &z("set dX, span / set Z, 0 / set dZdy, 0"),
    );

    passes(&z("set dX, line / set Z, 0 / set dZdy, 0"));
    passes(&z("set dX, span / set Z, 0 / set dZdx, 0"));
    passes(&z("set dX, dot / set Z, 0"));
    passes(&without(
        "dXTop",
        after_loads("set YMid, 0 / set YBot, 4 / tri"),
    ));
    passes(&without("dXBot", after_loads("set YBot, 4 / tri")));
}

#[test]
fn iterated_values_are_reloaded() {
    let again = after_loads("tri / set YTop, 0 / tri");
    assert!(breaks("not-reloaded", 11, &again).ends_with("XTop and XMid"));
    passes(&after_loads(&format!("tri / {RELOAD}tri")));

    let twice = |flag: &str, launch: &str| {
        let u = "set U, 0 / set dUdx, 1 / set dUdy, 1";
        after_loads(&format!(
            "drawctl shadow {flag} / {u} / tri / {RELOAD}{launch}"
        ))
    };
    assert!(breaks("not-reloaded", 16, &twice("u", "tri")).ends_with("up U"));
    passes(&twice("u", "tri U, %194, %0"));
    passes(&twice("", "tri"));
}

#[test]
fn edges_do_not_cross_on_a_drawn_row() {
    assert!(breaks("crossed-edges", 10, &after_loads("set YBot, 9.1 / tri")).contains("row 9"));
    passes(&after_loads("set YBot, 9 / tri"));
    // On row 8 the right edge is left of the left one, but their ceilings are equal.
    passes(&after_loads("set YBot, 9 / set XMid, 3.1 / tri"));
}

#[test]
fn the_direction_agrees_with_the_edges() {
    breaks(
        "wrong-direction",
        10,
        &after_loads("set dX, leftward / tri"),
    );
    breaks(
        "wrong-direction",
        11,
        &after_loads("set dX, span / set XMid, -1 / tri"),
    );
    passes(&after_loads("set dX, span leftward / set XMid, -1 / tri"));
    passes(&after_loads("set dX, line leftward / tri"));
}

#[test]
fn y_values_are_in_order() {
    breaks("y-order", 10, &after_loads("set YTop, 4.1 / tri"));
    breaks("y-order", 10, &after_loads("set YBot, 3.9 / tri"));
    breaks(
        "y-order",
        11,
        &after_loads("set dX, line / set YBot, -1 / tri"),
    );
    passes(&after_loads("set YTop, 4 / set YBot, 4 / tri"));
    passes(&after_loads("set dX, line / set YMid, 99 / tri"));
    passes(&after_loads("set dX, span / set YBot, -1 / tri"));
}

#[test]
fn fill_keeps_three_instructions_from_tri() {
    let close = after_loads("tri / nop / sync / fill");
    assert!(breaks("fill-hazard", 12, &close).contains("2 instructions"));
    passes(&after_loads("fill / tri / nop / nop / nop / fill"));
}

#[test]
fn types_and_opcodes_are_known() {
    breaks("reserved-type", 10, &after_loads("set dX, 0xA / tri"));
    passes(&after_loads("set dX, 0xA / set dX, 0x10008 / tri"));
    breaks("unknown-opcode", 1, "raw 0x01000000");
    passes("raw 0x00FFFFFF");
}

#[test]
fn registers_are_assigned_modelled_and_writable() {
    breaks(
        "unassigned-register",
        2,
        "drawctl shadow\nsetv dXLong, 1, 0",
    );
    passes("drawctl shadow exact\nsetv dXLong, 1, 0");
    breaks("unmodelled-register", 1, "set %127, 1");
    breaks("unmodelled-register", 1, "add %200, %0, %32");
    passes("add %200, DrawCtl, %31");
    breaks("read-only-register", 1, "set %2, 1");
    passes("addv %0, %2, %2");
}

#[test]
fn q_is_positive_at_every_pixel() {
    let with = |flag: &str, q: f64, dx: f64, dy: f64| {
        let loads = format!("set Q, {q} / set dQdx, {dx} / set dQdy, {dy}");
        after_loads(&format!("drawctl shadow {flag} / {loads} / tri"))
    };
    let message = |text: String| breaks("q-not-positive", 13, &text);
    assert!(message(with("q", 0.0, 0.0, 0.0)).ends_with("0 at pixel 0,1"));
    assert!(message(with("q", 3.0, -1.0, 0.0)).ends_with("0 at pixel 3,4"));
    assert!(message(with("q", 6.5, 0.0, -1.0)).ends_with("-0.5 at pixel 0,7"));
    assert!(message(with("q", 100.0, 14.0, 0.0)).ends_with("-128 at pixel 2,3"));
    passes(&with("q", 3.001, -1.0, 0.0));
    // Q starts at zero, but the first row is empty.
    passes(&with("q", 0.0, 0.0, 1.0));
    passes(&with("", -1.0, 0.0, 0.0));
}

#[test]
fn repeats_fold_but_a_new_register_is_a_new_finding() {
    let found = findings(&format!("{}set %51, 0", "set %50, 0\n".repeat(1000)));
    let [first, second] = &found[..] else {
        panic!("{found:?}");
    };
    assert_eq!((first.line, first.repeats), (1, 999));
    assert_eq!(first.repeat_lines, [2, 3, 4, 5, 6]);
    assert_eq!(second.problem, Problem::Unmodelled(Register(51)));
}

#[test]
fn the_microcodes_rectangle_passes() {
    passes(include_str!("cases/rectangle.tri"));
}

#[test]
fn whatever_setup_writes_passes() {
    use Attribute::*;
    let groups: [&[_]; 8] = [
        &[Z],
        &[W],
        &[U],
        &[V],
        &[R, G, B],
        &[R2, G2, B2],
        &[A],
        &[F],
    ];
    let mut rng = fastrand::Rng::with_seed(4);
    for _ in 0..200 {
        let (mut setup, mut commands) = (Setup::new(), Vec::new());
        let slopes = [Slopes::Exact, Slopes::Stock][rng.usize(..2)];
        for _ in 0..200 {
            let primitive = Primitive::ALL[rng.usize(..5) * usize::from(rng.bool())];
            let named: Vec<_> = groups.iter().filter(|_| rng.bool()).collect();
            let reach = [0; 2].map(|_| 32_000 >> rng.u32(..15));
            let (shear, w_ratio) = (rng.i32(0..2), 10f64.powi(rng.i32(0..10)));
            let vertices: Vec<_> = (0..setup::vertex_count(primitive))
                .map(|_| {
                    let [x, y] = reach.map(|reach| rng.i32(-reach..=reach));
                    let x = (x + shear * y) / (1 + shear);
                    let y = if primitive == Primitive::Span { 5 } else { y };
                    let mut vertex = Vertex::from_subpixels(x, y).unwrap();
                    for &attribute in named.iter().copied().copied().flatten() {
                        let value = attribute.range().map(|range| rng.i32(range).into());
                        let value = value.unwrap_or_else(|| w_ratio.powf(rng.f64()));
                        vertex = vertex.with(attribute, value).unwrap();
                    }
                    vertex
                })
                .collect();
            setup
                .draw(primitive, &vertices, slopes, &mut commands)
                .unwrap();
        }
        let verdict = check::check(&commands.into(), DEFAULT_MAX_CYCLES).unwrap();
        for Finding { problem, line, .. } in verdict.findings {
            let is_sliver = matches!(
                problem,
                Problem::CrossedEdges(_) | Problem::WrongDirection(_)
            );
            assert!(
                slopes == Slopes::Stock && is_sliver,
                "{slopes:?}, line {line}: {problem}"
            );
        }
    }
}

#[test]
fn a_used_up_value_must_be_reloaded_even_where_it_is_not_iterated() {
    let span = |flag, name| {
        format!(
            "drawctl shadow {flag}\nset dX, span\nsetv XTop, 0, 0\nset XMid, 3\nset {name}, 10\n\
             set d{name}dx, 5\ntri\n"
        )
    };
    let dot = "drawctl shadow\nset dX, dot\nsetv XTop, 5, 5\n";
    let message = breaks("not-reloaded", 11, &format!("{}{dot}tri", span("z", "Z")));
    assert!(message.ends_with("used up Z"), "{message}");
    passes(&format!("{}{dot}set Z, 10\ntri", span("z", "Z")));
    let flat = span("z", "Z").replace("dZdx, 5", "dZdx, 0");
    passes(&format!("{flat}{dot}tri"));
    // Without the divide, Q reaches no fragment.
    passes(&format!("{}{dot}tri", span("q", "Q")));
    passes(&format!("{}vertex x=1 y=1\ndraw dot", span("z", "Z")));
}
