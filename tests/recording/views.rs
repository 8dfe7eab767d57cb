//! The views for GTKWave, and the signals that waveforms have for them.

use std::collections::HashMap;

use verite::isa::Fragment;
use verite::model;
use verite::program::Program;
use verite::record::{Run, Window};
use verite::rtl::hdl::signals;
use verite::rtl::{Config, Core};
use verite::run::Stalls;
use verite::wave::Format;

use super::example;
use super::waves::{FORMATS, LEAD, Recorded, recorded};

/// The signals of a view, each with the fraction bits that it is shown with.
fn shown(view: &str) -> HashMap<&str, u32> {
    let (mut shown, mut fraction_bits) = (HashMap::new(), 0);
    for line in view.lines() {
        if let Some(bits) = line.strip_prefix("[fpshift_count] ") {
            fraction_bits = bits.parse().unwrap();
        } else if let Some((_, name)) = line.split_once("} ") {
            shown.insert(
                name.split('[').next().unwrap(),
                std::mem::take(&mut fraction_bits),
            );
        }
    }
    shown
}

#[test]
fn the_view_names_only_signals_of_the_file_and_marks_the_launches() {
    for config in Config::ALL {
        let run = Run {
            config,
            ..Run::default()
        };
        let Recorded {
            read, view, stats, ..
        } = recorded(&example("line"), &run, Format::Fst, &[]);
        let shown = shown(&view);
        assert!(shown.keys().all(|&name| read.names.contains_key(name)));
        let last_lane = match config.lanes() - 1 {
            0 => "run.fragments.u".into(),
            lane => format!("run.lane_{lane}.u"),
        };
        assert_eq!(shown[&*last_lane], 16);
        let markers = view.lines().find(|line| line.starts_with('*')).unwrap();
        let times = markers.split(' ').skip(2).filter(|&time| time != "-1");
        let launches = stats
            .primitives
            .iter()
            .map(|p| (LEAD as u64 + 10 * p.launch).to_string());
        assert_eq!(Vec::from_iter(times), Vec::from_iter(launches));
    }
}

#[test]
fn the_view_puts_the_binary_point_where_the_value_has_it() {
    let program =
        "drawctl shadow\nsetv XTop, 2.25, 1\nset dX, dot\nsetv Z, 7.5, 1.5\nsetv U, 3.5, 0\ntri";
    let Recorded {
        read, view, cycles, ..
    } = recorded(&program.parse().unwrap(), &Run::default(), Format::Vcd, &[]);
    let shown = shown(&view);
    for (name, value) in [
        ("shadow.x_top", 2.25),
        ("y_correction.long_edge", 2.25),
        ("edge_walk.long_edge", 2.25),
        ("span_walk.z", 7.5),
        ("span_walk.q", 1.5),
        ("parameters.r", 255.0),
        ("divide.u", 3.5),
        ("fragments.u", 3.5),
        ("fragments.z", 7.0),
    ] {
        let name = format!("run.{name}");
        let raw = (value * f64::from(shown[&*name]).exp2()).to_string();
        assert!(
            cycles
                .iter()
                .any(|cycle| read.at(&name, LEAD + 10 * cycle.number) == raw),
            "{name}"
        );
    }
}

#[test]
fn a_filter_keeps_what_it_names_and_the_view_shows_all_of_that() {
    let patterns = [
        "edge_walk",
        "m_axis_*_position_?",
        "verite_core.fault[2:0]",
        "clk",
    ];
    let expected = |path: &String| {
        path.starts_with("edge_walk.")
            || path.starts_with("m_axis_frag_tdata_0_position")
            || path == "fault"
    };
    let all = signals(&Core::new(Config::V2200));
    let paths = all.iter().map(|signal| signal.path()).filter(expected);
    let mut expected: Vec<_> = paths.chain(["clk".into()]).collect();
    expected.sort();
    for format in FORMATS {
        let Recorded { read, view, .. } =
            recorded(&example("dot"), &Run::default(), format, &patterns);
        let in_core = read
            .names
            .keys()
            .filter_map(|name| name.strip_prefix("verite_core."));
        let mut kept = Vec::from_iter(in_core);
        kept.sort();
        assert_eq!(kept, expected);
        assert_eq!(shown(&view).len(), read.names.len());
    }
}

/// Dots at (n, 2n) with u = n, a line that needs `swapxy`, and more launches than a beat counts.
fn dots(count: u32) -> Program {
    let dot = |n| {
        format!(
            "vertex x={} y={} u={} v=0\ndraw dot\n",
            n % 999,
            n % 999 * 2,
            n % 999
        )
    };
    let line = "vertex x=0 y=-4 u=0 v=0\nvertex x=5 y=-4 u=5 v=0\ndraw line\n";
    String::from_iter((0..count).map(dot).chain([line.into()]))
        .parse()
        .unwrap()
}

#[test]
fn each_stage_says_which_pixel_it_holds_and_nothing_when_it_holds_none() {
    let program = dots(140);
    let mut fragments = vec![];
    model::run(program.commands(), &mut fragments);
    let number = |value: i64| (value & ((1 << 48) - 1)).to_string();
    for (format, config) in FORMATS.into_iter().zip([Config::V2200, Config::ALL[1]]) {
        let run = Run {
            config,
            stalls: Stalls::each(30, 0, 1),
            ..Run::default()
        };
        let Recorded { read, cycles, .. } = recorded(&program, &run, format, &[]);
        let seen = |name: &str| {
            let values = cycles
                .iter()
                .map(|cycle| read.at(name, LEAD + 10 * cycle.number));
            Vec::from_iter(values.filter(|value| value != "z" && value != "-"))
        };
        let all = |field: &dyn Fn(u32, Fragment) -> i64| {
            Vec::from_iter(
                fragments
                    .iter()
                    .map(|&(primitive, f)| number(field(primitive, f))),
            )
        };
        for stage in [
            "sequencer",
            "subpixel",
            "span_walk",
            "parameters",
            "divide",
            "fragments",
        ] {
            let seen = |field| seen(&format!("run.{stage}.{field}"));
            assert_eq!(
                seen("primitive"),
                all(&|primitive, _| primitive.into()),
                "{stage}"
            );
            assert_eq!(seen("x"), all(&|_, f| f.x.into()), "{stage}");
            let y = |f: Fragment| {
                if stage == "fragments" {
                    f.y as u16 as i64
                } else {
                    f.y.into()
                }
            };
            assert_eq!(seen("y"), all(&|_, f| y(f)), "{stage}");
        }
        for stage in ["span_walk", "parameters", "divide", "fragments"] {
            assert_eq!(
                seen(&format!("run.{stage}.u")),
                all(&|_, f| f.u.into()),
                "{stage}"
            );
        }
        assert_eq!(seen("run.row_bounds.row").len(), fragments.len());
        let waits = [seen("run.sequencer.waits"), seen("run.issue.waits")].concat();
        assert!(waits.contains(&"tri".into()) && !waits.contains(&"never".into()));
    }
}

#[test]
fn a_window_opens_with_the_pixels_that_are_already_in_the_divide() {
    let program = dots(40);
    let whole = recorded(&program, &Run::default(), Format::Vcd, &[]).read;
    for window in [Window::Cycles(200..=240), Window::Primitives(20..=20)] {
        let run = Run {
            window,
            ..Run::default()
        };
        let Recorded { read, cycles, .. } = recorded(&program, &run, Format::Vcd, &[]);
        for name in read.names.keys().filter(|name| name.starts_with("run.")) {
            for time in cycles.iter().map(|cycle| 10 * cycle.number) {
                assert_eq!(read.at(name, time), whole.at(name, LEAD + time), "{name}");
            }
        }
    }
}

#[test]
fn a_view_opens_on_its_launch_with_room_for_each_cycles_number() {
    let program = dots(12_000);
    for launch in [692, 11_999] {
        let run = Run {
            window: Window::Primitives(launch..=launch),
            ..Run::default()
        };
        let Recorded {
            view,
            cycles,
            stats,
            ..
        } = recorded(&program, &run, Format::Vcd, &[]);
        let setting = |start: &str, word: usize| -> f64 {
            let line = view
                .lines()
                .find_map(|line| line.strip_prefix(start))
                .unwrap();
            line.split(' ').nth(word).unwrap().parse().unwrap()
        };
        let ns_a_pixel = (-setting("*", 0)).exp2() / 200.0;
        let left = setting("[timestart] ", 0);
        let right = left + ns_a_pixel * (setting("[size] ", 0) - setting("[signals_width] ", 0));
        let last = cycles.last().unwrap().number;
        // GTKWave ignores a start from which the view would reach past the file's end.
        assert!(right < 10.0 * (last + 1) as f64 + 0.1);
        let launched = 10.0 * stats.primitives[launch as usize].launch as f64;
        assert_eq!((setting("*", 1), left), (launched, launched - 50.0));
        let digit_pixels = 8.0;
        assert!(10.0 / ns_a_pixel > digit_pixels * (last.to_string().len() + 1) as f64);
        assert_eq!(last > 100_000, launch == 11_999);
    }
}
