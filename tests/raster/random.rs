//! Random display lists, which lean on the ends of every range.

use fastrand::Rng;
use verite::isa::{Command, Opcode, Primitive, Register};
use verite::list::{BUFFER_VERTICES, Header, List, VERSION_WORD, data_words};
use verite::setup::vertex_count;

/// What a list may hold besides sound packets.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Flaws {
    None,
    /// Now and then a value is out of range, or a word is changed.
    Some,
    /// Most words are random.
    Noise,
}

pub struct Maker {
    rng: Rng,
    words: Vec<u32>,
    flaws: Flaws,
    /// How far apart a packet's vertices lie at most, in 1/16 pixel.
    reach: i32,
    buffer: (Header, u32),
    /// The last two positions, and the scales that a packet's values share.
    recent: [[i32; 2]; 2],
    size: i32,
    texel_bits: u32,
    w_spread: u32,
}

/// A list of at least so many words.
pub fn list(seed: u64, words: usize, reach: i32, flaws: Flaws) -> List {
    let mut maker = Maker {
        rng: Rng::with_seed(seed),
        words: vec![VERSION_WORD],
        flaws,
        reach,
        buffer: Default::default(),
        recent: Default::default(),
        size: 0,
        texel_bits: 0,
        w_spread: 0,
    };
    while maker.words.len() < words {
        let start = maker.words.len();
        maker.packet();
        maker.spoil(start);
    }
    List(maker.words)
}

impl Maker {
    fn one_in(&mut self, cases: u32) -> bool {
        self.rng.u32(..cases) == 0
    }

    fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.rng.usize(..choices.len())]
    }

    fn slips(&mut self) -> bool {
        self.flaws != Flaws::None && self.one_in(100)
    }

    fn spoil(&mut self, start: usize) {
        let changes = match self.flaws {
            Flaws::None => 0,
            Flaws::Some => usize::from(self.one_in(40)),
            Flaws::Noise => self.rng.usize(..self.words.len() - start),
        };
        for _ in 0..changes {
            let at = self
                .pick(&[0, 1, 2, 3, 9, 30])
                .min(self.words.len() - start - 1)
                + start;
            let other = self.rng.usize(start..self.words.len());
            let (at, any) = (self.pick(&[at, other]), self.rng.u32(..));
            // A huge count would swallow all the rest.
            let is_count = at == start + 1;
            self.words[at] ^= match self.pick(&[1 << (any % 32), any]) {
                change if is_count && self.one_in(2) => change & 0xFF,
                change if is_count => change | 1 << 24,
                change => change,
            };
        }
        if changes > 0 {
            self.words.push(VERSION_WORD);
        }
    }

    fn packet(&mut self) {
        self.size = self.rng.i32(1..=self.reach) >> self.pick(&[0, 0, 3, 6, 9, 12]);
        // Just over a pixel, gradients are steepest.
        self.size = self.pick(&[self.size, self.size, self.size, self.size, 24]);
        self.texel_bits = self.pick(&[1, 18, 24, 26, 27, 29, 31, 31]);
        self.w_spread = self.pick(&[0, 1, 1 << 12, 1 << 23, 1 << 25, 1 << 27, 1 << 28, 1 << 31]);
        match self.rng.u32(..40) {
            0 if self.flaws == Flaws::None => self.words.push(VERSION_WORD),
            0 => self
                .words
                .extend([VERSION_WORD ^ 1 << self.rng.u32(8..32), VERSION_WORD]),
            1 | 7 | 8 => self.scissored_draw(),
            2..=4 => self.commands(),
            5 | 6 => {
                let most = self.pick(&[4, 20, 20, BUFFER_VERTICES]);
                let some = self.rng.u32(..=most);
                self.buffer = (self.format(), self.pick(&[some, most]));
                self.words
                    .extend([(Header::BUFFER | self.buffer.0).0, self.buffer.1]);
                (0..self.buffer.1).for_each(|_| self.vertex(self.buffer.0));
            }
            _ => self.draw(),
        }
    }

    /// One that cuts through the next draw, and is then opened again.
    fn scissored_draw(&mut self) {
        self.size = self.size.min(self.pick(&[20, 60, i32::MAX]));
        let near = [-1, 1].map(|side| {
            let near = |at: i32| (at / 16 + side * self.rng.i32(-1..=self.size / 16 + 1)) as i16;
            self.recent[0].map(near)
        });
        self.scissor(near);
        self.draw();
        self.scissor([[i16::MIN; 2], [i16::MAX; 2]]);
    }

    fn scissor(&mut self, corners: [[i16; 2]; 2]) {
        self.words.push(Header::SCISSOR.0);
        self.words
            .extend(corners.map(|[x, y]| u32::from(x as u16) | u32::from(y as u16) << 16));
    }

    /// None of them launches, so that no primitive is larger than its vertices say.
    fn commands(&mut self) {
        let count = self.pick(&[0, 1, 1, 2, 5, 60]);
        self.words.extend([Header::COMMANDS.0, count]);
        for _ in 0..count {
            use Opcode::*;
            let [d, s2, s1] = [(); 3].map(|()| Register(self.rng.u8(176..)));
            let command = Command::new(self.pick(&[Nop, Add, Addv, Set, Setv, Sync]), d, s2, s1);
            self.words.push(command.word);
            self.words
                .extend((0..data_words(command)).map(|_| self.rng.u32(..)));
        }
    }

    fn format(&mut self) -> Header {
        let any = self.rng.u32(..) & Header::ATTRIBUTES.0;
        let attributes = self.pick(&[any, any, any | 0xE00, 0x5F00, 0xFF00, 0]);
        Header(attributes | self.rng.u32(..) & (Header::FINE | Header::INTEGER_W).0)
    }

    fn draw(&mut self) {
        let any = self.pick(&Primitive::ALL);
        let primitive = self.pick(&[Primitive::Triangle, any]);
        let none = Header::default();
        let topology = self.pick(&[none, Header::STRIP, Header::FAN]);
        let culls = Header(self.pick(&[0, 0, 0, 0, 1, 2, 3]) * Header::CULL_CLOCKWISE.0);
        let slopes = self.pick(&[none, none, Header::STOCK]);
        let is_indexed = (self.buffer.1 > 0 && self.one_in(4)) || self.slips();
        let mut format = self.format();
        if is_indexed && !self.slips() {
            format = self.buffer.0;
        }
        let source = if is_indexed { Header::INDEXED } else { none };
        let header =
            Header::DRAW | Header::of(primitive) | topology | culls | slopes | source | format;
        let count = self.pick(&[0, 1, 1, 2, 3, 8, 8, 20]) * if self.one_in(100) { 30 } else { 1 };
        self.words.extend([header.0, count as u32]);
        let vertices = match count {
            _ if count == 0 || topology == none => count * vertex_count(primitive),
            _ => count + vertex_count(primitive) - 1,
        };
        for _ in 0..vertices {
            if !is_indexed {
                self.vertex(format);
            } else if self.buffer.1 == 0 || self.slips() {
                let past = self.pick(&[0, 1, 128, 256, 1 << 31]);
                self.words.push(self.buffer.1 + past);
            } else {
                self.words.push(self.rng.u32(..self.buffer.1));
            }
        }
    }

    /// A value from `low` to `high`, often at an end, and with flaws sometimes just beyond one.
    fn within(&mut self, low: i64, high: i64) -> u32 {
        let (any, slips) = (self.rng.i64(low..=high), i64::from(self.slips()));
        self.pick(&[low - slips, high + slips, any, any, any]) as u32
    }

    fn position(&mut self) -> u32 {
        let [last, before] = self.recent;
        let (way, share, grid) = (
            self.rng.u32(..8),
            self.rng.i32(0..=16),
            self.pick(&[-1, -1, -8, -16]),
        );
        let position = [0, 1].map(|axis| {
            let coordinate = match way {
                // On the line through the last two, or a subpixel off it.
                0 | 1 => {
                    before[axis] + (last[axis] - before[axis]) * share / 16 + self.rng.i32(-1..=1)
                }
                2 if self.one_in(2) => last[axis],
                _ => (last[axis] + self.rng.i32(-self.size..=self.size)) & grid,
            };
            coordinate.clamp(-2047 * 16, 2048 * 16)
        });
        self.recent = [position, last];
        let [x, y] = position.map(|at| {
            if self.slips() {
                self.rng.u32(0x8001..0x8010)
            } else {
                at as u32 & 0xFFFF
            }
        });
        x | y << 16
    }

    fn w(&mut self, format: Header) -> u32 {
        let (low, usual, high) = match format.has(Header::INTEGER_W) {
            true => (1, 1 << 16, i32::MAX.into()),
            false => (1 << 23, 1_f32.to_bits().into(), f32::MAX.to_bits().into()),
        };
        if self.slips() {
            return self.pick(&[0, low - 1, high + 1, u32::MAX.into(), usual | 1 << 31]) as u32;
        }
        let spread = i64::from(self.w_spread);
        self.within((usual - spread / 2).max(low), (usual + spread).min(high))
    }

    fn vertex(&mut self, format: Header) {
        let mut words = vec![self.position()];
        if format.has(Header::Z) {
            words.push(self.within(0, 65535 << 11));
        }
        if format.has(Header::W) {
            words.push(self.w(format));
        }
        let most = (1 << self.texel_bits).min(32767 << 16);
        for axis in [Header::U, Header::V] {
            words.extend(format.has(axis).then(|| self.within(-most, most)));
        }
        for (colour, fourth) in [
            (Header::DIFFUSE, Header::ALPHA),
            (Header::SPECULAR, Header::FOG),
        ] {
            if format.has(Header::FINE) {
                for _ in [colour | fourth, colour]
                    .into_iter()
                    .filter(|&part| format.has(part))
                {
                    words.push(self.within(0, 0xFF00) & 0xFFFF | self.within(0, 0xFF00) << 16);
                }
            } else if format.has(colour | fourth) {
                words.push(self.within(0, u32::MAX.into()));
            }
        }
        self.words.extend(words);
    }
}
