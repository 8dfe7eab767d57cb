//! Simulates a `synth_ecp5` netlist, from Yosys's JSON.
//!
//! Yosys has no simulation model of the block RAM or the multiplier, and the Verilog simulators
//! take minutes to load this many cells. A cell or a mode that is not modelled here is a panic.

use std::collections::HashMap;

use verite::rtl::hdl::bench::{Device, DeviceError, Field, Ports, ToolError};

use super::yosys_json::{Cell, File, Module, Net, net};

/// The table of the input for 0, the input for 1 and the selector.
const MUX: u64 = 0b1100_1010;

enum Function {
    /// A truth table, indexed by the inputs.
    Table(u64),
    /// Of two 18-bit inputs, each followed by whether it is signed.
    Product,
}

struct Gate {
    function: Function,
    inputs: Vec<Net>,
    outputs: Vec<Net>,
}

struct FlipFlop {
    data: Net,
    output: Net,
    /// A net, and the level at which it enables.
    enable: (Net, bool),
    reset: (Net, bool),
    reset_value: bool,
}

/// A DP16KD as 512 words of 36 bits: port A writes and port B reads.
struct Ram {
    words: Vec<u64>,
    /// CEA, WEA, and an enable for each 9 bits.
    write_enables: Vec<Net>,
    write_address: Vec<Net>,
    data: Vec<Net>,
    read_enable: Net,
    read_address: Vec<Net>,
    outputs: Vec<Net>,
}

/// The configured FPGA.
#[derive(Default)]
pub struct Netlist {
    values: Vec<bool>,
    ports: HashMap<String, Vec<Net>>,
    /// Each after those that drive it.
    gates: Vec<Gate>,
    flip_flops: Vec<FlipFlop>,
    rams: Vec<Ram>,
    layout: Option<Ports>,
    has_started: bool,
}

fn read(values: &[bool], nets: &[Net]) -> u64 {
    (nets.iter().rev()).fold(0, |word, &net| word << 1 | u64::from(values[net]))
}

fn drive(nets: &[Net], word: u64) -> impl Iterator<Item = (Net, bool)> {
    (nets.iter().enumerate()).map(move |(bit, &net)| (net, word >> bit & 1 == 1))
}

impl Netlist {
    pub fn parse(json: &str, layout: Ports) -> Self {
        let file: File = serde_json::from_str(json).unwrap();
        let Module { ports, cells } = &file.modules["verite_core"];
        let pins = cells.values().flat_map(|cell| cell.connections.values());
        let nets = pins
            .chain(ports.values().map(|port| &port.bits))
            .flatten()
            .map(net);
        let mut netlist = Self {
            layout: Some(layout),
            ..Self::default()
        };
        netlist.values.resize(nets.max().unwrap() + 1, false);
        netlist.values[1] = true;
        for (name, port) in ports {
            netlist
                .ports
                .insert(name.clone(), port.bits.iter().map(net).collect());
        }
        cells.values().for_each(|cell| netlist.add(cell));
        netlist.sort_gates();
        netlist
    }

    fn new_net(&mut self) -> Net {
        self.values.push(false);
        self.values.len() - 1
    }

    fn output(&mut self, cell: &Cell, name: &str) -> Net {
        cell.pin(name).unwrap_or_else(|| self.new_net())
    }

    fn outputs(&mut self, cell: &Cell, name: &str, width: usize) -> Vec<Net> {
        (0..width)
            .map(|bit| self.output(cell, &format!("{name}{bit}")))
            .collect()
    }

    fn table(&mut self, table: u64, inputs: &[Net], output: Net) {
        self.gates.push(Gate {
            function: Function::Table(table),
            inputs: inputs.into(),
            outputs: vec![output],
        });
    }

    fn add(&mut self, cell: &Cell) {
        const XOR: u64 = 0b0110;
        let pins = |names: &[&str]| Vec::from_iter(names.iter().map(|name| cell.input(name)));
        let z = || cell.pin("Z").unwrap();
        match cell.r#type.as_str() {
            "$scopeinfo" => {}
            "LUT4" => self.table(cell.bits("INIT", 0, 16), &pins(&["A", "B", "C", "D"]), z()),
            "PFUMX" => self.table(MUX, &pins(&["BLUT", "ALUT", "C0"]), z()),
            "L6MUX21" => self.table(MUX, &pins(&["D0", "D1", "SD"]), z()),
            "CCU2C" => {
                let carries = [cell.input("CIN"), self.new_net(), self.output(cell, "COUT")];
                for half in 0..2 {
                    let inputs =
                        ["A", "B", "C", "D"].map(|pin| cell.input(&format!("{pin}{half}")));
                    let table = cell.bits(&format!("INIT{half}"), 0, 16);
                    let injects = cell.setting(&format!("INJECT1_{half}")) != Some("NO");
                    let gated = |net| if injects { 0 } else { net };
                    let (propagate, generate) = (self.new_net(), self.new_net());
                    let (carry, sum) = (carries[half], self.output(cell, &format!("S{half}")));
                    self.table(table, &inputs, propagate);
                    self.table(table, &inputs[..2], generate);
                    self.table(XOR, &[propagate, gated(carry)], sum);
                    self.table(MUX, &[gated(generate), carry, propagate], carries[half + 1]);
                }
            }
            "MULT18X18D" => self.add_multiplier(cell),
            "TRELLIS_FF" => self.add_flip_flop(cell),
            "TRELLIS_DPR16X4" => self.add_lut_ram(cell),
            "DP16KD" => self.add_ram(cell),
            other => panic!("there is no model of {other}"),
        }
    }

    /// Registers inside a cell, which take the new nets that this gives to their `outputs`.
    fn registers_before(&mut self, outputs: Vec<Net>, enable: Net, reset: Net) -> Vec<Net> {
        let data = Vec::from_iter(outputs.iter().map(|_| self.new_net()));
        self.registers(&data, &outputs, enable, reset);
        data
    }

    fn registers(&mut self, data: &[Net], outputs: &[Net], enable: Net, reset: Net) {
        let register = |(&data, &output)| FlipFlop {
            data,
            output,
            enable: (enable, true),
            reset: (reset, true),
            reset_value: false,
        };
        self.flip_flops
            .extend(data.iter().zip(outputs).map(register));
    }

    fn add_multiplier(&mut self, cell: &Cell) {
        let mut modes = cell.parameters.len();
        let mut has_register = |place: &str| {
            let clock = cell.setting(&format!("REG_{place}_CLK"));
            modes -=
                usize::from(clock == Some("CLK0") && self.ports["clk"] == [cell.input("CLK0")]);
            clock.is_some()
        };
        let [held_a, held_b, held_product] = ["INPUTA", "INPUTB", "OUTPUT"].map(&mut has_register);
        assert_eq!(
            [modes, cell.input("SOURCEA"), cell.input("SOURCEB")],
            [0; 3]
        );
        let (enable, reset) = (cell.input("CE0"), cell.input("RST0"));

        let mut inputs = vec![];
        for (name, is_held) in [("A", held_a), ("B", held_b)] {
            let mut pins = cell.inputs(name, 0..18);
            pins.push(cell.input(&format!("SIGNED{name}")));
            if is_held {
                let held = Vec::from_iter(pins.iter().map(|_| self.new_net()));
                self.registers(&pins, &held, enable, reset);
                pins = held;
            }
            inputs.extend(pins);
        }
        let mut outputs = self.outputs(cell, "P", 36);
        if held_product {
            outputs = self.registers_before(outputs, enable, reset);
        }
        self.gates.push(Gate {
            function: Function::Product,
            inputs,
            outputs,
        });
    }

    fn add_flip_flop(&mut self, cell: &Cell) {
        cell.require(&[
            ("CLKMUX", "CLK"),
            ("SRMODE", "LSR_OVER_CE"),
            ("LSRMODE", "LSR"),
        ]);
        assert_eq!(self.ports["clk"], [cell.input("CLK")]);
        let flip_flop = FlipFlop {
            data: cell.input("DI"),
            output: self.output(cell, "Q"),
            enable: match cell.setting("CEMUX").unwrap_or("1") {
                "1" => (1, true),
                "CE" => (cell.input("CE"), true),
                "INV" => (cell.input("CE"), false),
                other => panic!("there is no model of CEMUX {other}"),
            },
            reset: (cell.input("LSR"), cell.setting("LSRMUX") != Some("INV")),
            reset_value: cell.setting("REGSET") == Some("SET"),
        };
        self.values[flip_flop.output] = flip_flop.reset_value;
        self.flip_flops.push(flip_flop);
    }

    /// 16 words of 4 registers, and a tree of choices among them.
    fn add_lut_ram(&mut self, cell: &Cell) {
        cell.require(&[("WCKMUX", "WCK"), ("WREMUX", "WRE")]);
        let bus = |name: &str| Vec::from_iter(cell.connections[name].iter().map(net));
        let mut words = vec![];
        for address in 0..16 {
            let (enable, word) = (self.new_net(), [(); 4].map(|()| self.new_net()));
            self.table(
                1 << (16 + address),
                &[bus("WAD"), bus("WRE")].concat(),
                enable,
            );
            self.registers(&bus("DI"), &word, enable, 0);
            for (net, level) in drive(&word, cell.bits("INITVAL", 4 * address, 4)) {
                self.values[net] = level;
            }
            words.push(word);
        }
        for (bit, output) in bus("DO").into_iter().enumerate() {
            let mut choices = Vec::from_iter(words.iter().map(|word| word[bit]));
            for selector in bus("RAD") {
                let choose = |pair: &[Net]| {
                    let chosen = if choices.len() == 2 {
                        output
                    } else {
                        self.new_net()
                    };
                    self.table(MUX, &[pair[0], pair[1], selector], chosen);
                    chosen
                };
                choices = choices.chunks(2).map(choose).collect();
            }
        }
    }

    fn add_ram(&mut self, cell: &Cell) {
        assert_eq!(cell.setting("REGMODE_A"), cell.setting("REGMODE_B"));
        cell.require(&[("CLKAMUX", "CLKA"), ("CLKBMUX", "CLKB")]);
        assert_eq!(
            ["A", "B"].map(|port| cell.bits(&format!("DATA_WIDTH_{port}"), 0, 32)),
            [36; 2]
        );
        assert_eq!(["RSTB", "WEB"].map(|pin| cell.input(pin)), [0; 2]);
        let word = |address: usize| {
            let line = format!("INITVAL_{:02X}", address / 8);
            let half = |half: usize| cell.bits(&line, address % 8 * 40 + half * 20, 18);
            half(0) | half(1) << 18
        };
        let mut outputs = [self.outputs(cell, "DOA", 18), self.outputs(cell, "DOB", 18)].concat();
        // In this width, port B's enable serves both halves.
        if cell.setting("REGMODE_B") == Some("OUTREG") {
            outputs = self.registers_before(outputs, cell.input("OCEB"), 0);
        }
        let ram = Ram {
            words: (0..512).map(word).collect(),
            write_enables: [
                vec![cell.input("CEA"), cell.input("WEA")],
                cell.inputs("ADA", 0..4),
            ]
            .concat(),
            write_address: cell.inputs("ADA", 5..14),
            data: [cell.inputs("DIA", 0..18), cell.inputs("DIB", 0..18)].concat(),
            read_enable: cell.input("CEB"),
            read_address: cell.inputs("ADB", 5..14),
            outputs,
        };
        self.rams.push(ram);
    }

    fn sort_gates(&mut self) {
        let mut unsettled = vec![false; self.values.len()];
        let mut waiting = std::mem::take(&mut self.gates);
        waiting
            .iter()
            .flat_map(|gate| &gate.outputs)
            .for_each(|&net| unsettled[net] = true);
        while !waiting.is_empty() {
            let is_ready = |gate: &mut Gate| gate.inputs.iter().all(|&net| !unsettled[net]);
            let ready = Vec::from_iter(waiting.extract_if(.., is_ready));
            assert!(!ready.is_empty(), "the netlist has a loop");
            ready
                .iter()
                .flat_map(|gate| &gate.outputs)
                .for_each(|&net| unsettled[net] = false);
            self.gates.extend(ready);
        }
    }

    fn clock_edge(&mut self) {
        let (values, mut changes) = (&self.values, vec![]);
        for flip_flop in &self.flip_flops {
            let is_active = |(net, level): (Net, bool)| values[net] == level;
            if is_active(flip_flop.reset) {
                changes.push((flip_flop.output, flip_flop.reset_value));
            } else if is_active(flip_flop.enable) {
                changes.push((flip_flop.output, values[flip_flop.data]));
            }
        }
        for ram in &mut self.rams {
            let enables = read(values, &ram.write_enables);
            let enabled = (0..4).filter(|byte| enables & 3 == 3 && enables >> (2 + byte) & 1 == 1);
            let mask: u64 = enabled.map(|byte| 0x1FF << (9 * byte)).sum();
            let [to, from] =
                [&ram.write_address, &ram.read_address].map(|a| read(values, a) as usize);
            if values[ram.read_enable] {
                // The chip leaves a read of the word being written undefined, so it is made wrong.
                let spoilt = if from == to { mask } else { 0 };
                changes.extend(drive(&ram.outputs, ram.words[from] ^ spoilt));
            }
            ram.words[to] = ram.words[to] & !mask | read(values, &ram.data) & mask;
        }
        changes
            .into_iter()
            .for_each(|(net, level)| self.values[net] = level);
    }

    fn settle(&mut self) {
        for gate in &self.gates {
            let inputs = read(&self.values, &gate.inputs);
            let operand = |bits: u64| (bits & 0x3FFFF).wrapping_sub(bits & bits << 1 & 1 << 18);
            let word = match gate.function {
                Function::Table(table) => table >> inputs,
                Function::Product => operand(inputs).wrapping_mul(operand(inputs >> 19)),
            };
            drive(&gate.outputs, word).for_each(|(net, level)| self.values[net] = level);
        }
    }

    fn nets_of(&self, fields: &[Field]) -> Vec<(Field, Vec<Net>)> {
        let mut all = vec![];
        for port in fields.chunk_by(|a, b| a.port == b.port) {
            let mut nets = self.ports[&port[0].port].iter().copied();
            for field in port {
                all.push((
                    field.clone(),
                    nets.by_ref().take(field.leaf.width).collect(),
                ));
            }
        }
        all
    }
}

impl Device for Netlist {
    fn ports(&self) -> &Ports {
        self.layout.as_ref().unwrap()
    }

    fn cycle(&mut self, inputs: &[u64], outputs: &mut [u64]) -> Result<(), DeviceError> {
        if std::mem::replace(&mut self.has_started, true) {
            self.clock_edge();
        }
        for (field, nets) in self.nets_of(&self.ports().inputs) {
            let levels = drive(&nets, field.read(inputs).cast_unsigned());
            levels.for_each(|(net, level)| self.values[net] = level);
        }
        self.settle();

        outputs.fill(0);
        for (field, nets) in self.nets_of(&self.ports().outputs) {
            let is_high = |port| read(&self.values, &self.ports[port]) == 1;
            if field.valid.as_ref().is_none_or(is_high) {
                for (bit, &net) in (field.offset..).zip(&nets) {
                    outputs[bit / 64] |= u64::from(self.values[net]) << (bit % 64);
                }
            }
        }
        Ok(())
    }

    fn sample(&mut self, _: &mut Vec<u64>) -> Result<(), DeviceError> {
        Err(ToolError::BuiltWithout("probes").into())
    }
}
