//! A design's ports, whatever simulates it.

use crate::isa::{Command, Faults, Fragment};
use crate::rtl::engine::Activity;
use crate::rtl::hdl::bench::{Device, DeviceError};
use crate::rtl::hdl::{Side, Value};

/// The most lanes in any configuration.
pub const MAX_LANES: usize = 4;

/// The input ports in one cycle.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Inputs {
    /// `rst`.
    pub reset: bool,
    /// `s_axis_cmd_tdata`. Its `word` alone is `s_axis_list_tdata`.
    pub command: Command,
    /// `s_axis_cmd_tvalid` or `s_axis_list_tvalid`.
    pub command_valid: bool,
    /// `m_axis_frag_tready`.
    pub fragment_ready: bool,
}

/// The output ports in one cycle.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Outputs {
    /// `s_axis_cmd_tready` or `s_axis_list_tready`.
    pub command_ready: bool,
    /// `m_axis_frag_tvalid`.
    pub fragment_valid: bool,
    /// `m_axis_frag_tdata` while it is valid, and otherwise zero. Each lane's lowest word is first.
    pub lanes: [[u64; 3]; MAX_LANES],
    /// `busy`.
    pub busy: bool,
    /// `idle`.
    pub idle: bool,
    /// `synced`.
    pub synced: bool,
    /// `fault`.
    pub faults: Faults,
    /// `activity_*`.
    pub activity: Activity,
}

impl Outputs {
    /// The fragments on offer, each with its launch count modulo 128.
    #[inline]
    pub fn fragments(&self) -> impl Iterator<Item = (u8, Fragment)> {
        let top_byte = |lane: &[u64; 3]| (lane[2] >> 56) as u8;
        let valid = self.lanes.iter().filter(move |lane| top_byte(lane) >= 0x80);
        valid.map(move |lane| (top_byte(lane) & 0x7F, Fragment::from_lane(*lane)))
    }
}

/// The words of the inputs, in the order of the core's fields.
type InputWords = [u64; 5];

/// Whether a device has `s_axis_list` in place of `s_axis_cmd`, which is a word longer.
pub(super) fn takes_list(device: &impl Device) -> bool {
    device.ports().words(Side::Inputs) < size_of::<InputWords>() / 8
}

impl Inputs {
    /// As a [`Device`] of the core takes them.
    #[inline]
    pub fn to_words(self) -> InputWords {
        let Command { word, even, odd } = self.command;
        [
            self.reset.into(),
            u64::from(word) | u64::from(even) << 32,
            odd.into(),
            self.command_valid.into(),
            self.fragment_ready.into(),
        ]
    }

    /// The reverse.
    pub fn from_words([reset, low, odd, command_valid, fragment_ready]: InputWords) -> Self {
        Self {
            reset: reset == 1,
            command: Command {
                word: low as u32,
                even: (low >> 32) as u32,
                odd: odd as u32,
            },
            command_valid: command_valid == 1,
            fragment_ready: fragment_ready == 1,
        }
    }

    /// Makes a cycle on a device of the core, or of the raster design.
    #[inline]
    pub fn drive(self, device: &mut impl Device) -> Result<Outputs, DeviceError> {
        let mut words = [0; 7 + 3 * MAX_LANES];
        let words = &mut words[..device.ports().words(Side::Outputs)];
        match self.to_words() {
            [reset, _, _, valid, ready] if takes_list(device) => {
                device.cycle(&[reset, self.command.word.into(), valid, ready], words)?;
            }
            inputs => device.cycle(&inputs, words)?,
        }
        let [
            ready,
            ref beat @ ..,
            valid,
            busy,
            idle,
            synced,
            fault,
            mut activity,
        ] = *words
        else {
            panic!("the device is not of the core");
        };
        let mut lanes = [[0; 3]; MAX_LANES];
        for (lane, words) in lanes.iter_mut().zip(beat.as_chunks().0) {
            *lane = *words;
        }
        activity <<= 1;
        Ok(Outputs {
            command_ready: ready == 1,
            fragment_valid: valid == 1,
            lanes,
            busy: busy == 1,
            idle: idle == 1,
            synced: synced == 1,
            faults: Faults(fault as u8),
            activity: Activity::take(&mut |_| {
                activity >>= 1;
                activity
            }),
        })
    }
}
