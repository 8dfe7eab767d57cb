//! What is drawn: setup and the engine, against references that share no code with them.

mod cases;
mod known_faults;
mod llvmpipe;
mod primitives;
mod promises;
mod reference;
mod setup_commands;

use crate::scaled;
use verite::isa::{Command, Fragment, Primitive};
use verite::rtl::Config;
use verite::setup::{Attribute, Setup, Slopes};
use verite::{model, run};

use reference::Corner;

/// The one way in which these tests run the engine: the model, and in their quick form the RTL
/// beside it. The RTL is far too slow for the long form.
fn fragments(commands: &[Command]) -> Vec<(u32, Fragment)> {
    let mut fragments = Vec::new();
    let stats = model::run(commands, &mut fragments);
    if scaled(1) == 1 {
        assert_eq!(run::rtl(commands, Config::V2200, &mut ()).unwrap(), stats);
    }
    fragments
}

fn commands(primitive: Primitive, corners: &[Corner], slopes: Slopes) -> Vec<Command> {
    let vertices: Vec<_> = corners.iter().map(Corner::vertex).collect();
    let mut commands = Vec::new();
    let drawn = Setup::new().draw(primitive, &vertices, slopes, &mut commands);
    drawn.unwrap();
    commands
}

fn draw_with(primitive: Primitive, corners: &[Corner], slopes: Slopes) -> Vec<Fragment> {
    let numbered = fragments(&commands(primitive, corners, slopes));
    numbered.into_iter().map(|(_, fragment)| fragment).collect()
}

fn draw(primitive: Primitive, corners: &[Corner]) -> Vec<Fragment> {
    draw_with(primitive, corners, Slopes::Exact)
}

fn pixel(fragment: &Fragment) -> [i64; 2] {
    [fragment.x.into(), fragment.y.into()]
}

/// The fragments' pixels, row by row. One that is drawn twice is listed twice.
fn pixels(fragments: &[Fragment]) -> Vec<[i64; 2]> {
    let mut pixels: Vec<_> = fragments.iter().map(pixel).collect();
    pixels.sort_by_key(|&[x, y]| (y, x));
    pixels
}

/// A fragment's value of an attribute, in the attribute's unit.
fn value(fragment: &Fragment, attribute: Attribute) -> f64 {
    match attribute {
        Attribute::Z => fragment.z.into(),
        Attribute::U => f64::from(fragment.u) / 65536.0,
        Attribute::V => f64::from(fragment.v) / 65536.0,
        Attribute::R => fragment.r.into(),
        Attribute::G => fragment.g.into(),
        Attribute::B => fragment.b.into(),
        Attribute::A => fragment.a.into(),
        Attribute::R2 => fragment.r2.into(),
        Attribute::G2 => fragment.g2.into(),
        Attribute::B2 => fragment.b2.into(),
        Attribute::F => fragment.f.into(),
        Attribute::W => panic!("a fragment has no w"),
    }
}
