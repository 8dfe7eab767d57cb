//! The demo's scene.

use verite::{
    demo,
    isa::{Faults, Fragment, Primitive},
    model::{self, Model},
    picture::{Size, Style},
    scene::Scene,
};

/// What one launch drew.
struct Drawn {
    primitive: Primitive,
    style: Style,
    fragments: Vec<Fragment>,
}

type Feature<'a> = &'a dyn Fn(&Drawn) -> bool;

impl Drawn {
    fn varies(&self, field: fn(&Fragment) -> u8) -> bool {
        let values = || self.fragments.iter().map(field);
        values().max().unwrap_or(0) - values().min().unwrap_or(0) >= 8
    }

    /// Whether u bends down a column by more than the divide's error could explain. Along a row
    /// it cannot, since the floor's depth is constant there.
    fn bends_texture(&self) -> bool {
        let mut by_column = self.fragments.clone();
        by_column.sort_by_key(|fragment| (fragment.x, fragment.y));
        by_column.chunk_by(|a, b| a.x == b.x).any(|column| {
            let half = (column.len() - 1) / 2;
            (column[0].u + column[2 * half].u - 2 * column[half].u).abs() > 1 << 15
        })
    }
}

fn launches(scene: &Scene) -> Vec<Drawn> {
    let (mut model, mut launches) = (Model::new(), Vec::new());
    for &command in scene.program.commands() {
        let mut fragments = Vec::new();
        if model.execute(command, &mut fragments).launched.is_some() {
            launches.push(Drawn {
                primitive: model.registers().launch().dx().primitive().unwrap(),
                style: scene.picture.styles().of(model.launches() - 1).clone(),
                fragments: fragments
                    .into_iter()
                    .map(|(_, fragment)| fragment)
                    .collect(),
            });
        }
    }
    assert_eq!(model.faults(), Faults::default());
    launches
}

#[test]
fn every_feature_appears_in_the_fragments() {
    let launches = launches(&demo::scene(Size::default()));
    let pixels = |has: Feature| -> usize {
        launches
            .iter()
            .filter(|drawn| has(drawn))
            .map(|drawn| drawn.fragments.len())
            .sum()
    };
    for primitive in Primitive::ALL {
        assert!(
            pixels(&|drawn| drawn.primitive == primitive) > 100,
            "{primitive:?}"
        );
    }
    let features: [(&str, Feature); _] = [
        ("perspective", &|drawn| {
            drawn.style.texture.is_some() && drawn.bends_texture()
        }),
        ("Gouraud", &|drawn| {
            drawn.varies(|f| f.r) && drawn.varies(|f| f.g)
        }),
        ("specular", &|drawn| drawn.varies(|f| f.r2)),
        ("fog", &|drawn| drawn.varies(|f| f.f)),
        ("alpha", &|drawn| drawn.varies(|f| f.a)),
        ("coverage", &|drawn| drawn.varies(|f| f.coverage)),
    ];
    for (name, has) in features {
        assert!(pixels(has) > 1000, "{name}");
    }
    assert!(pixels(&|_| true) < 1_200_000);
}

#[test]
fn the_picture_in_the_docs_is_current() {
    let mut scene = demo::scene(Size::default());
    model::run(scene.program.commands(), &mut scene.picture);
    let saved = image::load_from_memory(include_bytes!("../docs/images/demo.png")).unwrap();
    assert!(
        saved.as_bytes() == scene.picture.pixels().as_flattened(),
        "replace docs/images/demo.png with the picture that `verite demo` writes"
    );
}

#[test]
fn the_sky_and_its_reflection_fill_a_picture_of_any_shape() {
    for (width, height) in [(1, 1), (7, 2048), (2048, 7), (321, 241)] {
        let launches = launches(&demo::scene(Size::new(width, height).unwrap()));
        let spans = launches
            .iter()
            .filter(|drawn| drawn.primitive == Primitive::Span);
        let pixels: usize = spans.map(|drawn| drawn.fragments.len()).sum();
        assert_eq!(pixels, (width * height) as usize);
    }
}
