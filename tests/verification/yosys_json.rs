//! Reads the netlists that Yosys writes as JSON.

use std::collections::HashMap;

use serde::Deserialize;
use serde_json::Value;

/// A net's number. Nets 0 and 1 are those constants.
pub type Net = usize;

#[derive(Deserialize)]
pub struct File {
    pub modules: HashMap<String, Module>,
}

#[derive(Deserialize)]
pub struct Module {
    pub ports: HashMap<String, Port>,
    pub cells: HashMap<String, Cell>,
}

#[derive(Deserialize)]
pub struct Port {
    pub bits: Vec<Value>,
}

#[derive(Deserialize)]
pub struct Cell {
    pub r#type: String,
    pub parameters: HashMap<String, String>,
    pub connections: HashMap<String, Vec<Value>>,
}

pub fn net(bit: &Value) -> Net {
    bit.as_u64().unwrap_or(u64::from(bit == "1")) as Net
}

impl Cell {
    pub fn pin(&self, name: &str) -> Option<Net> {
        self.connections.get(name)?.first().map(net)
    }

    pub fn input(&self, name: &str) -> Net {
        self.pin(name).unwrap_or(0)
    }

    pub fn inputs(&self, name: &str, bits: std::ops::Range<usize>) -> Vec<Net> {
        bits.map(|bit| self.input(&format!("{name}{bit}")))
            .collect()
    }

    pub fn setting(&self, name: &str) -> Option<&str> {
        self.parameters.get(name).map(|text| text.trim())
    }

    /// `width` bits of a parameter, from bit `offset` up.
    pub fn bits(&self, name: &str, offset: usize, width: usize) -> u64 {
        let digits = self.setting(name).unwrap_or_default().bytes();
        let digits = digits.rev().skip(offset).take(width);
        (digits.enumerate()).fold(0, |all, (bit, digit)| all | u64::from(digit == b'1') << bit)
    }

    /// Each setting must have this value, or be left out.
    pub fn require(&self, settings: &[(&str, &str)]) {
        for &(name, value) in settings {
            assert_eq!(self.setting(name).unwrap_or(value), value, "{name}");
        }
    }
}
