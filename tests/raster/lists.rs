//! What a list draws, held to the host's setup on the same vertices.

use fastrand::Rng;
use verite::isa::{Command, DrawCtl, Faults, Fragment, Opcode, Parameter, Primitive, Register};
use verite::list::{BUFFER_VERTICES, Builder, Header, List, Packer, VERSION_WORD};
use verite::model;
use verite::program::Program;
use verite::setup::{Attribute, Setup, Slopes, Vertex, vertex_count};

use super::drawn;
use crate::scaled;

const DOT: Header = Header::of(Primitive::Dot);

fn at(x: f64, y: f64) -> Vertex {
    Vertex::new(x, y).unwrap()
}

fn on_host(primitive: Primitive, shapes: &[Vec<Vertex>]) -> Vec<(u32, Fragment)> {
    let (mut setup, mut commands, mut fragments) = (Setup::new(), vec![], vec![]);
    for shape in shapes {
        setup
            .draw(primitive, shape, Slopes::Exact, &mut commands)
            .unwrap();
    }
    model::run(&commands, &mut fragments);
    fragments
}

fn packet(options: Header, count: u32, vertices: &[Vertex]) -> Builder {
    let mut builder = Builder::new();
    builder.draw(options, count);
    vertices.iter().for_each(|vertex| builder.vertex(vertex));
    builder
}

fn pixels(list: List) -> Vec<[i16; 2]> {
    Vec::from_iter(
        drawn(&list)
            .0
            .iter()
            .map(|(_, fragment)| [fragment.x, fragment.y]),
    )
}

#[test]
fn lists_strips_and_fans_draw_the_same_from_vertices_and_from_indices() {
    let zigzag = [(0, 0), (9, 1), (2, 7), (12, 9), (1, 15), (14, 13)];
    for primitive in Primitive::ALL {
        let vertices = zigzag.map(|(x, y)| {
            let y = if primitive == Primitive::Span { 3 } else { y };
            at(x.into(), y.into())
                .with(Attribute::Z, f64::from(x * 100))
                .unwrap()
        });
        let corners = vertex_count(primitive);
        let fan = vertices[1..]
            .windows(corners.max(2) - 1)
            .map(|rim| [&vertices[..1], rim].concat());
        let topologies = [
            (
                Header::default(),
                Vec::from_iter(vertices.chunks(corners).map(Vec::from)),
            ),
            (
                Header::STRIP,
                vertices.windows(corners).map(Vec::from).collect(),
            ),
            (Header::FAN, fan.collect()),
        ];
        for (topology, mut shapes) in topologies.into_iter().take(corners + 1) {
            if primitive == Primitive::AaEdge {
                shapes.iter_mut().for_each(|shape| shape.rotate_left(1));
            }
            let (options, count) = (
                Header::of(primitive) | Header::Z | topology,
                shapes.len() as u32,
            );
            let mut indexed = Builder::new();
            indexed.buffer(options, 6);
            vertices
                .iter()
                .rev()
                .for_each(|vertex| indexed.vertex(vertex));
            indexed.draw(options | Header::INDEXED, count);
            (0..6).rev().for_each(|index| indexed.index(index));

            let expected = (on_host(primitive, &shapes), Faults::default());
            assert!(!expected.0.is_empty());
            assert_eq!(
                drawn(&packet(options, count, &vertices).finish()),
                expected,
                "{options:x?}"
            );
            assert_eq!(drawn(&indexed.finish()), expected, "{options:x?}");
        }
    }
}

#[test]
fn culling_goes_by_the_winding_on_the_screen_and_a_strip_keeps_its_first_ones() {
    let clockwise = [
        at(0.0, 0.0),
        at(4.0, 0.0),
        at(0.0, 4.0),
        at(4.0, 4.0),
        at(4.0, 4.0),
    ];
    let launches = |culls| {
        let list = packet(Header::STRIP | culls, 3, &clockwise).finish();
        drawn(&list);
        list.commands()
            .filter(|&command| command == Command::TRI)
            .count()
    };
    assert_eq!(launches(Header::default()), 3);
    assert_eq!(launches(Header::CULL_COUNTERCLOCKWISE), 2);
    assert_eq!(launches(Header::CULL_CLOCKWISE), 0);
}

#[test]
fn the_scissor_drops_no_pixel_inside_it_and_each_triangle_beyond_a_side() {
    let (mut rng, inside) = (Rng::with_seed(1), 4..8);
    let mut dropped = 0;
    for case in 0..scaled(1500) {
        let primitive = Primitive::ALL[case % 5];
        let origin = [(); 2].map(|()| rng.i32(16..160));
        let vertices = [(); 3].map(|()| {
            let [x, y] = origin.map(|start| (start + rng.i32(0..32)) & [-1, -16][case % 2]);
            Vertex::from_subpixels(
                x,
                if primitive == Primitive::Span {
                    origin[1]
                } else {
                    y
                },
            )
            .unwrap()
        });
        let vertices = &vertices[..vertex_count(primitive)];
        let mut builder = Builder::new();
        builder.scissor([inside.start; 2], [inside.end; 2]);
        builder.draw(Header::of(primitive), 1);
        vertices.iter().for_each(|vertex| builder.vertex(vertex));
        let list = builder.finish();
        let is_dropped = list.commands().all(|command| command != Command::TRI);
        let whole = pixels(packet(Header::of(primitive), 1, vertices).finish());
        assert_eq!(
            pixels(list),
            if is_dropped { vec![] } else { whole.clone() }
        );
        assert!(
            !is_dropped
                || !whole
                    .iter()
                    .any(|pixel| pixel.iter().all(|at| inside.contains(at)))
        );
        let is_beyond = |axis: usize| {
            let all = |is_out: fn(i32) -> bool| vertices.iter().all(|v| is_out(v.position()[axis]));
            all(|at| at <= 4 * 16) || all(|at| at > 7 * 16)
        };
        assert!(primitive != Primitive::Triangle || is_dropped == (is_beyond(0) || is_beyond(1)));
        dropped += usize::from(is_dropped);
    }
    assert!(dropped > 100);
}

#[test]
fn each_flaw_raises_its_fault_and_costs_only_its_primitive() {
    let draw = |options: Header| (Header::DRAW | DOT | options).0;
    let (xy, one) = (16 | 16 << 16, 1_f32.to_bits());
    let buffer = [Header::BUFFER.0, 1, xy];
    #[rustfmt::skip]
    let cases: [(&[u32], Faults); 19] = [
        (&[0, 7, VERSION_WORD], Faults::PACKET),
        (&[draw(Header(1 << 31)), 1, xy, VERSION_WORD], Faults::PACKET),
        (&[draw(Header::STRIP | Header::FAN), 1, xy, VERSION_WORD], Faults::PACKET),
        (&[Header::DRAW.0 | 5 << 20, 1, xy, VERSION_WORD], Faults::PACKET),
        (&[draw(DOT), 1 << 24, xy, VERSION_WORD], Faults::PACKET),
        (&[Header::BUFFER.0, BUFFER_VERTICES + 1, VERSION_WORD], Faults::PACKET),
        (&[VERSION_WORD + (1 << 24), draw(DOT), 1, xy, VERSION_WORD], Faults::VERSION),
        (&[draw(DOT), 1, 0x800F], Faults::VERTEX),
        (&[draw(Header::Z), 1, xy, (65535 << 11) + 1], Faults::VERTEX),
        (&[draw(Header::V), 1, xy, 0x8000_FFFF], Faults::VERTEX),
        (&[draw(Header::ALPHA | Header::FINE), 1, xy, 0xFF01_0000], Faults::VERTEX),
        (&[draw(Header::W), 1, xy, 0], Faults::W),
        (&[draw(Header::W), 1, xy, one | 1 << 31], Faults::W),
        (&[draw(Header::W), 1, xy, f32::NAN.to_bits()], Faults::W),
        (&[draw(Header::W | Header::INTEGER_W), 1, xy, u32::MAX], Faults::W),
        (&[draw(Header::INDEXED), 1, 0], Faults::INDEX),
        (&[&buffer[..], &[draw(Header::INDEXED), 1, 1]].concat(), Faults::INDEX),
        (&[&buffer[..], &[draw(Header::INDEXED | Header::Z), 1, 0]].concat(), Faults::INDEX),
        (&[Header::BUFFER.0, 1, 0x8001, draw(Header::INDEXED), 1, 0], Faults::VERTEX),
    ];
    let dot = |x: u32| [draw(DOT), 1, x * 16];
    for (words, fault) in cases {
        let list = List([&[VERSION_WORD], &dot(3)[..], words, &dot(5)].concat());
        assert_eq!(drawn(&list).1, fault, "{words:x?}");
        assert_eq!(pixels(list), [[3, 0], [5, 0]], "{words:x?}");
    }
    assert_eq!(drawn(&List(dot(3).into())), (vec![], Faults::VERSION));
}

#[test]
fn the_ends_of_each_range_are_sound() {
    let options = DOT | Header::Z | Header::W | Header::U | Header::V | Header::FOG | Header::FINE;
    let vertex = |w: f32| {
        [
            0x8000 | 0x8010 << 16,
            65535 << 11,
            w.to_bits(),
            0x7FFF_0000,
            0x8001_0000,
            0xFF00_0000,
        ]
    };
    let head = [VERSION_WORD, (Header::DRAW | options).0, 2];
    let (fragments, faults) = drawn(&List(
        [&head[..], &vertex(f32::MIN_POSITIVE), &vertex(f32::MAX)].concat(),
    ));
    assert_eq!((fragments.len(), faults), (2, Faults::default()));
    for (
        _,
        Fragment {
            x, y, z, u, v, f, ..
        },
    ) in fragments
    {
        assert_eq!(
            (x, y, z, u >> 16, v >> 16, f),
            (2048, -2047, 65535, 32767, -32767, 255)
        );
    }
}

#[test]
fn a_parameter_that_is_not_named_has_what_it_was_set_to_also_in_the_next_list() {
    let plain = at(1.0, 1.0);
    let mut builder = packet(DOT, 1, &[plain]);
    builder.command(Command::set(Parameter::R.start(), 40 << 16));
    for options in [
        DOT,
        DOT | Header::DIFFUSE,
        DOT,
        DOT | Header::DIFFUSE | Header::ALPHA,
    ] {
        builder.draw(options, 1);
        builder.vertex(&plain);
    }
    let list = builder.finish();
    let colours = drawn(&List(list.0.repeat(2)))
        .0
        .into_iter()
        .map(|(_, f)| [f.r, f.g, f.a]);
    let set = [40, 255, 255];
    let once = [set, [0, 0, 255], set, [0, 0, 0]];
    assert_eq!(
        Vec::from_iter(colours),
        [&[[255; 3]], &once[..], &[set], &once].concat()
    );
}

fn random_vertex(rng: &mut Rng, rows: u8, attributes: Header, w_unit: f64) -> Vertex {
    let named = Attribute::ALL.into_iter();
    let mut named = named.filter(|a| attributes.has(Header::naming(a.parameter().enable())));
    let [x, y] = [60, rows].map(|steps| f64::from(rng.u8(..steps)) / 4.0);
    let (bare, is_whole) = (at(x, y), rng.u8(..8) > 0);
    let vertex = named.try_fold(bare, |vertex, attribute| {
        let value = match attribute.range() {
            Some(range) if is_whole => rng.i32(range).into(),
            Some(range) => rng.f64() * f64::from(*range.end()),
            None => (rng.f64() + 0.1) * [w_unit, w_unit, 1.0][rng.usize(..3)],
        };
        vertex.with(attribute, value)
    });
    vertex.unwrap()
}

/// Commands in between read what primitives have loaded, change DrawCtl and launch again.
#[test]
fn a_packed_list_draws_what_the_hosts_setup_does_among_any_commands() {
    let mut rng = Rng::with_seed(2);
    for case in 0..scaled(40) {
        let mut packer = [Packer::separate, Packer::indexed][case % 2]();
        let (mut setup, mut commands, mut expected) = (Setup::new(), vec![], vec![]);
        for _ in 0..20 {
            let (attributes, primitive) = (Header(rng.u32(..)), Primitive::ALL[rng.usize(..5)]);
            let w_unit = [1.0, 1.0, 1e300, 1e-42][rng.usize(..4)];
            let rows = if primitive == Primitive::Span { 1 } else { 60 };
            let pool = [(); 6].map(|()| random_vertex(&mut rng, rows, attributes, w_unit));
            let slopes = [Slopes::Exact, Slopes::Stock][rng.usize(..2)];
            for _ in 0..rng.usize(..12) {
                let vertices =
                    Vec::from_iter((0..vertex_count(primitive)).map(|_| pool[rng.usize(..6)]));
                setup
                    .draw(primitive, &vertices, slopes, &mut commands)
                    .unwrap();
                packer.draw(primitive, &vertices, slopes).unwrap();
            }
            for _ in 0..rng.usize(..3) {
                let [to, from] = [(); 2].map(|()| Parameter::ALL[rng.usize(..12)]);
                let command = [
                    Command::set(to.start(), rng.u32(..1 << 24)),
                    Command::new(Opcode::Add, to.start(), from.edge_gradient(), from.start()),
                    Command::new(Opcode::Add, to.start(), Register::X_MID, Register::ZERO),
                    Command::drawctl(DrawCtl([0, 0x100B, 0xFFB][rng.usize(..3)])),
                    Command::TRI,
                    Command::FILL,
                ][rng.usize(..6)];
                setup.observe(command);
                commands.push(command);
                packer.command(command);
            }
        }
        let faults = model::run(&commands, &mut expected).faults;
        assert!(drawn(&packer.finish()) == (expected, faults), "case {case}");
    }
}

#[test]
fn every_example_draws_the_same_as_a_list() {
    let folder = std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/examples")).unwrap();
    let paths = folder.map(|entry| entry.unwrap().path());
    let paths = Vec::from_iter(paths.filter(|path| path.extension().is_some_and(|e| e == "tri")));
    assert!(paths.len() > 10);
    for path in paths {
        let (text, mut expected) = (std::fs::read_to_string(&path).unwrap(), vec![]);
        let faults = model::run(Program::parse(&text).unwrap().commands(), &mut expected).faults;
        assert!(
            drawn(&Program::parse_list(&text).unwrap()) == (expected, faults),
            "{path:?}"
        );
    }
}

/// `version-1.list` has every kind of packet and flag. It must draw the same in every release.
#[test]
fn a_stored_list_of_version_1_draws_what_it_did() {
    let list = List::from_bytes(include_bytes!("version-1.list")).unwrap();
    let stats = model::run_streamed(list.commands(), &mut ());
    assert_eq!(drawn(&list).1, Faults::default());
    let summary = (stats.primitives.len(), stats.fragments(), stats.checksum.0);
    assert_eq!(summary, (63, 1827, 0x62F1_6126_7CDE_3914));
}
