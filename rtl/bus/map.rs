//! What a driver sees of the window. The RTL and the generated headers both read it.

use crate::Config;
use verite_hdl::*;
use verite_isa::Faults;

/// The window's size, in bytes.
pub const SIZE: u32 = 0x1000;

/// With a display list, a write from here to the window's end is one to [`Region::Command`] too,
/// so that a plain copy can send a list.
pub const LIST_AREA: u32 = SIZE / 2;

/// The lowest bit in [`Region::Status`] of a display list's faults.
pub const LIST_FAULTS_BIT: usize = 8;

/// The most commands, or words of a list, that can be waiting.
pub const QUEUE_DEPTH: u32 = 32;

/// What an address leads to. Up to `Syncs` each is one word, and they lie in this order.
#[apply(states)]
pub enum Region {
    /// Tells the core and its configuration: see [`id`].
    Id,
    /// See [`Status`].
    Status,
    /// How many more commands will be taken without a wait.
    Room,
    /// The bits of `Status` that raise `irq`.
    IrqEnable,
    /// See [`Control`].
    Control,
    /// The even data word of `Command`.
    Even,
    /// The odd data word of `Command`.
    Odd,
    /// Queues an instruction word, or a word of a display list.
    Command,
    /// Counts every cycle.
    Cycles,
    /// Counts the cycles in which the engine draws.
    BusyCycles,
    /// Counts pixels.
    Pixels,
    /// Counts launches.
    Launches,
    /// Counts the pulses of `synced`.
    Syncs,
    /// The engine's copies of the shadowed registers.
    Copies,
    /// The RISC's registers. A write queues a `set`.
    Registers,
    /// Nothing: an access is refused.
    Unmapped,
}

impl Region {
    /// Each region of one word, with its name and what it is for.
    #[rustfmt::skip]
    pub const WORDS: [(&str, Self, &str); 13] = [
        ("id", Self::Id, "Read: 0x2200 in 31:16, setup in bit 9, fast timing in bit 8, lanes in 2:0"),
        ("status", Self::Status, "Read; write 1 to clear SYNCED and REFUSED"),
        ("room", Self::Room, "Read: how many more commands will be taken without a wait"),
        ("irq_enable", Self::IrqEnable, "Read and write: the bits of STATUS that raise irq"),
        ("control", Self::Control, "Write: RESET and CLEAR"),
        ("even", Self::Even, "Read and write: the even data word of COMMAND"),
        ("odd", Self::Odd, "Read and write: the odd data word of COMMAND"),
        ("command", Self::Command, "Write: queues an instruction word with EVEN and ODD"),
        ("cycles", Self::Cycles, "Read: counts every cycle"),
        ("busy_cycles", Self::BusyCycles, "Read: counts the cycles in which the engine draws"),
        ("pixels", Self::Pixels, "Read: counts pixels as they are drawn"),
        ("launches", Self::Launches, "Read: counts launches"),
        ("syncs", Self::Syncs, "Read: counts the syncs that have reached the output"),
    ];

    /// Where it begins, in bytes.
    pub const fn offset(self) -> u32 {
        match self {
            Self::Copies => 0x100,
            Self::Registers => 0x400,
            word => 4 * word as u32,
        }
    }
}

/// The value of [`Region::Id`].
pub const fn id(config: Config) -> u32 {
    0x2200 << 16
        | (config.takes_list() as u32) << 9
        | (config.is_fast() as u32) << 8
        | config.lanes() as u32
}

/// The bits of [`Region::Status`] that show these faults.
pub const fn status_of(faults: Faults) -> u32 {
    let (bits, core) = (faults.0 as u32, Faults::CORE_BITS);
    bits & ((1 << core) - 1) | bits >> core << LIST_FAULTS_BIT
}

/// The bits of [`Region::Status`] between the core's [`Faults`] and a list's.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    /// No command and no fragment is in flight.
    Idle = 3,
    /// The engine is drawing.
    Busy,
    /// At least half of the queue is free.
    HalfFree,
    /// A `sync` has reached the output. Writing 1 clears it.
    Synced,
    /// An access was refused. Writing 1 clears it.
    Refused,
}

impl Status {
    /// Each bit with its name, lowest first.
    pub const NAMED: [(&str, Self); 5] = [
        ("idle", Self::Idle),
        ("busy", Self::Busy),
        ("half_free", Self::HalfFree),
        ("synced", Self::Synced),
        ("refused", Self::Refused),
    ];

    /// The word with only this bit set.
    pub const fn mask(self) -> u32 {
        1 << self as u32
    }
}

/// The bits of [`Region::Control`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Control {
    /// Resets the core, which empties the queue and clears the faults.
    Reset,
    /// Zeroes the counters.
    Clear,
}

impl Control {
    /// Each bit with its name, lowest first.
    pub const NAMED: [(&str, Self); 2] = [("reset", Self::Reset), ("clear", Self::Clear)];

    /// The word with only this bit set.
    pub const fn mask(self) -> u32 {
        1 << self as u32
    }
}
