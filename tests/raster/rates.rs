//! Cycles a triangle, from vertices.

use verite::list::{Builder, Header, List};
use verite::program::workload::ShapeSet;
use verite::rtl::raster::Setup;
use verite::rtl::{Config, Core, Design};
use verite::run;
use verite::setup::Vertex;

use super::RASTER;

const TRIANGLES: usize = 600;

fn cycles(list: &List, config: Config) -> f64 {
    run::list(list, config, &mut ()).unwrap().cycles as f64
}

#[test]
fn a_triangle_takes_20_cycles_or_at_most_5_percent_more_than_in_the_core() {
    for (config, area) in Config::ALL[1..]
        .iter()
        .flat_map(|&c| [10.0, 50.0, 300.0].map(|area| (c, area)))
    {
        let list = ShapeSet::triangles(1, TRIANGLES, area)
            .unwrap()
            .shaded(1)
            .list();
        let most = (1.05 * cycles(&list, config)).max(20.0 * TRIANGLES as f64);
        let taken = cycles(&list, config.with_design(Design::Raster));
        assert!(taken <= most, "{config}, area {area}: {taken} cycles");
    }
}

#[test]
fn a_dropped_triangle_takes_no_more_cycles_than_its_words() {
    let full = Header::Z | Header::W | Header::U | Header::V | Header::DIFFUSE;
    let both = Header::CULL_CLOCKWISE | Header::CULL_COUNTERCLOCKWISE;
    for (options, vertices) in [
        (full, 3000),
        (Header::STRIP, 1002),
        (Header::FAN | Header::INDEXED, 1002),
    ] {
        for is_scissored in [false, true] {
            let mut builder = Builder::new();
            builder.scissor([if is_scissored { 100 } else { 0 }; 2], [200; 2]);
            builder.buffer(options, 1);
            builder.vertex(&Vertex::default());
            builder.draw(
                if is_scissored {
                    options
                } else {
                    options | both
                },
                1000,
            );
            for number in 0..vertices {
                match options.has(Header::INDEXED) {
                    true => builder.index(0),
                    false => builder
                        .vertex(&Vertex::from_subpixels(number % 7 * 90, number % 5 * 90).unwrap()),
                }
            }
            builder.command(verite::isa::Command::NOP);
            let list = builder.finish();
            let latency = Setup::LATENCY + Core::command_latency(RASTER);
            assert_eq!(
                cycles(&list, RASTER),
                (list.0.len() + latency) as f64,
                "{options:x?}"
            );
        }
    }
}
