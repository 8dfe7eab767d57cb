//! A seeded mutation fuzz of the parser, and of the checker behind it.

use verite::check;
use verite::program::{self, Program};

const SAMPLES: [&str; 5] = [
    include_str!("cases/rectangle.tri"),
    include_str!("../examples/enables.tri"),
    include_str!("../examples/line.tri"),
    include_str!("../examples/perspective.tri"),
    "vertex x=0 y=0 a=1\nvertex x=9 y=0 a=2\nvertex x=3 y=4 a=3\ndraw aaedge stock\nraw 0xFE, 1\n",
];

#[rustfmt::skip]
const SPLINTERS: [&str; 32] = [
    "\n", "\r", " ", ",", "=", "#", ";", "%", "-", ".", "e", "0x", "0", "9", "2047", "32767",
    "e-300", "e99999999999999999999", "999999999999999999999999999999999999999999", "\0",
    "é", "İ", "\u{FEFF}", "\u{2028}", "🙂", " w=1e-300", " w=1e300", " stock", "\ndraw span\n",
    "\ntri\n", "\ndrawctl mono shadow q\n", "\nvertex x=1 y=2\n",
];

fn mutate(text: &mut String, rng: &mut fastrand::Rng) {
    let mut place = |most: usize| text.floor_char_boundary(rng.usize(..=most));
    let (at, other) = (place(text.len()), place(text.len()));
    let short = |from: usize, rng: &mut fastrand::Rng| {
        from..text.floor_char_boundary(from + rng.usize(..12))
    };
    let (cut, piece) = match rng.u8(..4) {
        0 => (short(at, rng), String::new()),
        1 => (at..at, text[short(other, rng)].into()),
        2 => (at..at, rng.char(..).into()),
        _ => (at..at, SPLINTERS[rng.usize(..SPLINTERS.len())].into()),
    };
    text.replace_range(cut, &piece);
}

/// `VERITE_FUZZ_ROUNDS` sets the length of a longer run.
#[test]
fn mutated_programs_parse_back_or_are_refused_at_a_real_place() {
    let rounds = std::env::var("VERITE_FUZZ_ROUNDS").map_or(20_000, |n| n.parse().unwrap());
    let mut rng = fastrand::Rng::with_seed(6);
    let mut accepted = 0;
    for _ in 0..rounds {
        let mut text = String::from(SAMPLES[rng.usize(..SAMPLES.len())]);
        for _ in 0..rng.u8(1..4) {
            mutate(&mut text, &mut rng);
        }
        match Program::parse(&text) {
            Ok(program) => {
                accepted += 1;
                let again = Program::parse(&program.to_string()).unwrap();
                assert_eq!(again.commands(), program.commands(), "{text}");
                let verdict = check::check(&program, 10_000);
                for finding in verdict.iter().flat_map(|verdict| &verdict.findings) {
                    let line = program::lines(&text)
                        .nth(finding.line as usize - 1)
                        .unwrap();
                    assert!(!program::instruction_columns(line).is_empty(), "{text}");
                }
            }
            Err(error) => {
                let line = program::lines(&text).nth(error.line as usize - 1).unwrap();
                assert!(!line[error.columns.clone()].is_empty(), "{text}");
                assert!(!error.to_string().contains(char::is_control), "{text}");
            }
        }
    }
    assert!(
        (rounds / 10..rounds * 9 / 10).contains(&accepted),
        "{accepted}"
    );
}
