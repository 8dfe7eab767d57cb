//! Which commands setup writes, and what it refuses.

use std::collections::BTreeSet;

use fastrand::Rng;
use verite::isa::{Command, DrawCtl, Opcode, Parameter, Primitive, Register};
use verite::model::{Model, destinations};
use verite::setup::Attribute::{self, *};
use verite::setup::{DrawError, Setup, Slopes, Vertex, VertexError, vertex_count};

use super::reference::{Corner, Triangle};
use super::{commands, scaled};

fn origin() -> Vertex {
    Vertex::new(0.0, 0.0).unwrap()
}

fn naming(attributes: &[Attribute]) -> Vertex {
    let name = |vertex: Vertex, &attribute| vertex.with(attribute, 1.0).unwrap();
    attributes.iter().fold(origin(), name)
}

#[test]
fn a_full_triangle_is_19_commands_and_drawctl_when_that_may_have_changed() {
    let mut setup = Setup::new();
    let mut length_after = |others: &[Command]| {
        others.iter().for_each(|&command| setup.observe(command));
        let (vertices, mut commands) = ([naming(&[Z, W, U, V, R, G, B, A]); 3], Vec::new());
        setup
            .draw(Primitive::Triangle, &vertices, Slopes::Exact, &mut commands)
            .unwrap();
        commands.len()
    };
    let odd_half = Register::DRAWCTL.odd();
    let sum = |opcode, d| Command::new(opcode, d, Register::ZERO, Register::ZERO);
    assert_eq!(length_after(&[]), 20);
    assert_eq!(length_after(&[]), 19);
    assert_eq!(length_after(&[Command::set(odd_half, 0), Command::TRI]), 19);
    assert_eq!(length_after(&[Command::drawctl(DrawCtl::SHADOW)]), 20);
    assert_eq!(length_after(&[Command::setv(odd_half, 0, 0)]), 20);
    assert_eq!(length_after(&[sum(Opcode::Add, Register::DRAWCTL)]), 20);
    assert_eq!(length_after(&[sum(Opcode::Tri, odd_half)]), 20);
    assert_eq!(length_after(&[Command::drawctl(DrawCtl(0x105FB))]), 19);
}

#[test]
fn only_the_named_parameters_are_written_and_iterated() {
    let groups: [&[Attribute]; 8] = [
        &[Z],
        &[W],
        &[U],
        &[V],
        &[R, G, B],
        &[R2, G2, B2],
        &[A],
        &[F],
    ];
    for (choice, primitive) in (0..256).flat_map(|choice| Primitive::ALL.map(|p| (choice, p))) {
        let chosen = (0..8).filter(|bit| choice >> bit & 1 == 1);
        let named: Vec<_> = chosen.flat_map(|bit| groups[bit]).copied().collect();
        let (vertices, mut commands) = (vec![naming(&named); vertex_count(primitive)], Vec::new());
        Setup::new()
            .draw(primitive, &vertices, Slopes::Stock, &mut commands)
            .unwrap();

        let written: BTreeSet<_> = commands.iter().flat_map(|&c| destinations(c)).collect();
        assert!(
            !written
                .iter()
                .any(|r| r.is_slope_extension() || *r >= Register::GENERAL)
        );
        let mut model = Model::new();
        let launches = commands.iter().filter_map(|&c| model.advance(c).launched);
        assert_eq!(launches.count(), 1);
        let launch = model.registers().launch();
        for parameter in Parameter::ALL {
            let is_named = named.contains(&parameter.into());
            assert_eq!(launch.drawctl().has(parameter.enable()), is_named);
            for (register, is_used) in [
                (parameter.start(), true),
                (parameter.edge_gradient(), launch.uses_edge_gradients()),
                (parameter.span_gradient(), launch.uses_span_gradients()),
            ] {
                assert_eq!(
                    written.contains(&register),
                    is_named && is_used,
                    "{register}"
                );
            }
        }
    }
}

#[test]
fn edges_never_cross_and_q_stays_positive_whatever_the_vertices() {
    let mut rng = Rng::with_seed(1);
    for _ in 0..scaled(6000) {
        let size = [1, 3, 20, 300, 4095][rng.usize(..5)];
        let thickness = rng.f64().powi(4) * size as f64;
        let w_ratio = [1.0, 1e3, 1e6, 1e300][rng.usize(..4)];
        let Triangle(corners) =
            Triangle::thin(&mut rng, size, thickness).shaded(&mut rng, Some(w_ratio));
        let widest =
            |corner: Corner| corner.with(U, corner.get(U).unwrap() / 1024.0 * 65534.0 - 32767.0);
        let mut corners = if rng.bool() {
            corners.map(widest)
        } else {
            corners
        };
        let primitive = if rng.bool() {
            Primitive::Triangle
        } else {
            Primitive::ALL[rng.usize(..5)]
        };
        if primitive == Primitive::Span {
            corners[1].at[1] = corners[0].at[1];
        }
        let slopes = [Slopes::Exact, Slopes::Stock][rng.usize(..2)];

        let mut model = Model::new();
        for command in commands(primitive, &corners[..vertex_count(primitive)], slopes) {
            model.advance(command);
        }
        let launch = model.registers().launch();
        assert!(
            [Register::Y_TOP, Register::Y_MID, Register::Y_BOT]
                .map(|y| launch.value(y))
                .is_sorted()
        );
        for row in launch.rows() {
            assert!(!row.crossed || slopes == Slopes::Stock, "{corners:?}");
            for pixel in [0, row.count.saturating_sub(1)]
                .into_iter()
                .take(row.count as usize)
            {
                let q = launch.terms(Parameter::Q, &row, pixel).sum();
                assert!(q > 0, "{slopes:?} {primitive:?} {corners:?}");
            }
        }
    }
}

#[test]
fn positions_snap_to_the_nearest_sixteenth() {
    let snapped = |x, y| Vertex::new(x, y).unwrap().position();
    assert_eq!(snapped(1.03, -1.04), [16, -17]);
    assert_eq!(snapped(1.0 / 32.0, -1.0 / 32.0), [1, 0]);
    assert_eq!(snapped(-2047.0, 2048.0), [-32752, 32768]);
}

#[test]
fn values_out_of_range_or_not_finite_are_refused() {
    let message = |result: Result<Vertex, VertexError>| result.unwrap_err().to_string();
    assert_eq!(
        message(Vertex::new(2048.01, 0.0)),
        "x is out of range: it must lie from -2047 to 2048"
    );
    assert_eq!(
        message(Vertex::new(0.0, f64::NAN)),
        "y is not a finite number"
    );
    assert!(Vertex::from_subpixels(0, -32753).is_err());
    for attribute in Attribute::ALL {
        for value in [f64::NAN, f64::INFINITY, -32767.5, -1e300] {
            assert!(
                origin().with(attribute, value).is_err(),
                "{attribute} = {value}"
            );
        }
        assert!(origin().with_fixed(attribute, i32::MIN).is_err());
    }
    for (attribute, value) in [(Z, 65535.1), (R, 255.1), (F, -0.1), (V, 32767.1), (W, 0.0)] {
        assert!(
            origin().with(attribute, value).is_err(),
            "{attribute} = {value}"
        );
    }
    assert_eq!(origin().with_fixed(W, 0x18000), origin().with(W, 1.5));
    assert_eq!(origin().with_fixed(Z, 3 << 10), origin().with(Z, 1.5));
}

#[test]
fn vertices_that_make_no_primitive_are_refused() {
    let refusal = |primitive, vertices: &[Vertex]| {
        let mut commands = Vec::new();
        let result = Setup::new().draw(primitive, vertices, Slopes::Exact, &mut commands);
        assert_eq!(commands, []);
        result.unwrap_err()
    };
    assert_eq!(
        refusal(Primitive::Dot, &[]).to_string(),
        "`draw dot` takes 1 vertex, not 0"
    );
    assert_eq!(
        refusal(Primitive::Line, &[origin(), naming(&[Z])]),
        DrawError::MissingAttribute {
            vertex: 0,
            attribute: Z
        }
    );
    assert_eq!(
        refusal(Primitive::Dot, &[naming(&[R, B])]),
        DrawError::PartialColour {
            named: R,
            missing: G
        }
    );
    assert_eq!(
        refusal(Primitive::Span, &[origin(), Vertex::new(5.0, 0.6).unwrap()]),
        DrawError::SpanRows(0, 1)
    );
}
