//! What a run reports: its timing, and a digest of its fragments.

use std::fmt;

use serde::{Serialize, Serializer};

use crate::isa::{Faults, Fragment};
use verite_model::{PrimitiveStats, Sink};

/// The timing and the digest of one run. The first instruction executes in cycle 0.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Stats {
    /// Cycles until the last instruction has executed, the engine has finished and the last
    /// fragment has left.
    pub cycles: u64,
    /// Equal across backends and configurations.
    pub checksum: Checksum,
    /// The `fault` port at the end.
    #[serde(serialize_with = "fault_names")]
    pub faults: Faults,
    /// One for each launch, empty and reserved ones too.
    #[serde(serialize_with = "timings")]
    pub primitives: Vec<PrimitiveStats>,
}

fn timings<S: Serializer>(all: &[PrimitiveStats], serializer: S) -> Result<S::Ok, S::Error> {
    #[derive(Serialize)]
    #[serde(remote = "PrimitiveStats")]
    struct Fields {
        launch: u64,
        busy: u64,
        scanlines: u64,
        pixels: u64,
    }
    #[derive(Serialize)]
    struct Timing<'a>(#[serde(with = "Fields")] &'a PrimitiveStats);
    serializer.collect_seq(all.iter().map(Timing))
}

impl Stats {
    /// How many fragments there were.
    pub fn fragments(&self) -> u64 {
        self.primitives.iter().map(|launch| launch.pixels).sum()
    }

    /// The names of the faults that were raised.
    pub fn fault_names(&self) -> impl Iterator<Item = &'static str> {
        self.faults.names()
    }

    /// Serializes as these statistics do, but with nothing for each count of cycles.
    pub fn untimed(&self) -> impl Serialize {
        #[derive(Serialize)]
        struct Run {
            cycles: (),
            checksum: Checksum,
            faults: Vec<&'static str>,
            primitives: Vec<Primitive>,
        }
        #[derive(Serialize)]
        struct Primitive {
            launch: (),
            busy: (),
            scanlines: u64,
            pixels: u64,
        }
        let primitives = self.primitives.iter().map(|timed| Primitive {
            launch: (),
            busy: (),
            scanlines: timed.scanlines,
            pixels: timed.pixels,
        });
        Run {
            cycles: (),
            checksum: self.checksum,
            faults: self.fault_names().collect(),
            primitives: primitives.collect(),
        }
    }
}

fn fault_names<S: Serializer>(faults: &Faults, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_seq(faults.names())
}

/// A quick digest of fragments, their order and their primitives' numbers. Not cryptographic.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Checksum(pub u64);

impl Sink for Checksum {
    #[inline]
    fn accept(&mut self, primitive: u32, fragments: &[Fragment]) {
        // Each step is a bijection of any one word, so a single wrong field always shows.
        let mix = |word: u64, odd: u64| word.wrapping_mul(odd).rotate_left(29);
        for fragment in fragments {
            let [low, middle, high] = fragment.to_lane();
            let mut digest = mix(low ^ u64::from(primitive), 0x9E37_79B9_7F4A_7C15);
            digest = mix(digest ^ middle, 0xC2B2_AE3D_27D4_EB4F);
            digest = digest.wrapping_add(!high).wrapping_add(primitive.into());
            self.0 = mix(self.0 ^ digest, 0xD6E8_FEB8_6659_FD93);
        }
    }
}

impl fmt::Display for Checksum {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:016x}", self.0)
    }
}

impl Serialize for Checksum {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}
