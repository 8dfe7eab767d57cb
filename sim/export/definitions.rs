//! The constants that both headers define.

use crate::isa::{
    self, DrawCtl, Dx, Faults, LANE_BITS, LANE_FIELDS, Opcode, Parameter, Primitive, Register,
};
use crate::list::{self, Header};
use crate::rtl::Config;
use crate::rtl::bus::Bus;
use crate::rtl::bus::map::{self, Control, Region, Status};
use crate::rtl::engine::CommandBits;
use crate::rtl::hdl::Value as _;

#[derive(Clone, Copy)]
pub enum Value {
    /// A count or a bit's position.
    Number(u32),
    /// The bits of a field, and its width.
    Bits(u32, usize),
}

use Value::{Bits, Number};

pub struct Definition {
    pub name: String,
    pub value: Value,
    pub comment: &'static str,
}

pub struct Section {
    pub title: &'static str,
    pub definitions: Vec<Definition>,
}

impl Section {
    fn new(title: &'static str) -> Self {
        Self {
            title,
            definitions: vec![],
        }
    }

    fn noted(mut self, name: &str, value: Value, comment: &'static str) -> Self {
        self.definitions.push(Definition {
            name: format!("VERITE_{}", name.to_uppercase()),
            value,
            comment,
        });
        self
    }

    fn one(self, name: &str, value: Value) -> Self {
        self.noted(name, value, "")
    }

    fn all<'a>(self, prefix: &str, named: impl IntoIterator<Item = (&'a str, Value)>) -> Self {
        let add = |all: Self, (name, value)| all.one(&format!("{prefix}_{name}"), value);
        named.into_iter().fold(self, add)
    }

    fn field(self, name: &str, offset: usize, width: usize) -> Self {
        let parts = [("lsb", offset), ("bits", width)];
        self.all(name, parts.map(|(part, n)| (part, Number(n as u32))))
    }
}

pub fn sections(config: Config, bus: Option<Bus>) -> Vec<Section> {
    let mut sections = vec![configuration(config, bus), registers(), formats()];
    sections.extend(flags(config));
    sections.extend([commands(), fragments()]);
    sections.extend(config.takes_list().then(list));
    sections.extend(bus.into_iter().flat_map(|_| window(config)));
    sections
}

fn configuration(config: Config, bus: Option<Bus>) -> Section {
    let bus = bus.and_then(|bus| bus.top().strip_prefix("verite_"));
    Section::new("The configuration")
        .all("design", [(config.design().name(), Number(1))])
        .one("fast", Number(config.is_fast().into()))
        .one("lanes", Number(config.lanes() as u32))
        .all("bus", bus.map(|name| (name, Number(1))))
}

fn registers() -> Section {
    let number = |register: Register| Bits(register.0.into(), 8);
    let all = (0..=u8::MAX).map(Register);
    let named = all.filter_map(|register| Some((register.name()?, number(register))));
    Section::new("The RISC's registers")
        .one("reg_zero", number(Register::ZERO))
        .all("reg", named)
        .noted("reg_general", number(Register::GENERAL), "Up to 255")
        .noted(
            "shadowed_count",
            Number(Register::SHADOWED_COUNT as u32),
            "The engine keeps a copy of so many, from XTOP on",
        )
}

fn formats() -> Section {
    let bits = |p: Parameter| (p.name(), Number(p.fraction_bits()));
    Section::new("Fraction bits of positions and slopes, and of each parameter and its gradients")
        .one("fraction_xy", Number(Register::X_TOP.fraction_bits()))
        .all("fraction", Parameter::ALL.map(bits))
}

/// The width of the design's `fault` port.
pub fn fault_bits(config: Config) -> usize {
    if config.takes_list() {
        Faults::NAMED.len()
    } else {
        Faults::CORE_BITS
    }
}

fn flags(config: Config) -> [Section; 3] {
    let word = |bits| Bits(bits, 32);
    let settings = DrawCtl::NAMED.map(|(name, setting)| (name, word(setting.0)));
    let dx = |primitive, leftward, swapxy| word(Dx::new(primitive, leftward, swapxy).0);
    let types = Primitive::ALL.map(|primitive| (primitive.name(), dx(primitive, false, false)));
    let width = fault_bits(config);
    let faults = Faults::NAMED[..width]
        .iter()
        .map(|&(name, fault)| (name, Bits(fault.0.into(), width)));
    [
        Section::new("DrawCtl: SHADOW is a code in bits 3:0, and the rest are flags")
            .all("drawctl", settings),
        Section::new("dX: one type, with either flag or both")
            .all("dx", types)
            .one("dx_leftward", dx(Primitive::Triangle, true, false))
            .one("dx_swapxy", dx(Primitive::Triangle, false, true)),
        Section::new("Faults").all("fault", faults),
    ]
}

fn commands() -> Section {
    let opcodes = Opcode::NAMED.map(|(name, opcode)| (name, Bits(opcode as u32, 8)));
    let mut section = Section::new("Opcodes, and the fields of a command")
        .all("op", opcodes)
        .one(
            "fill_hazard_instructions",
            Number(isa::FILL_HAZARD_INSTRUCTIONS),
        )
        .one("cmd_bits", Number(CommandBits::BITS as u32));
    let mut offset = 0;
    for leaf in CommandBits::leaves() {
        section = section.field(&format!("cmd_{}", leaf.path[0]), offset, leaf.width);
        offset += leaf.width;
    }
    section
}

fn fragments() -> Section {
    let section = Section::new("The fields of one lane of fragments: X, Y, U and V are signed")
        .one("frag_bits", Number(LANE_BITS as u32));
    LANE_FIELDS.iter().fold(section, |section, field| {
        section.field(&format!("frag_{}", field.name), field.offset, field.width)
    })
}

fn list() -> Section {
    let word = |bits| Bits(bits, 32);
    let types = Primitive::ALL.map(|primitive| (primitive.name(), word(Header::of(primitive).0)));
    Section::new(
        "Display lists: a header is one kind of packet, with a type and flags for vertices",
    )
    .noted(
        "list_version",
        word(list::VERSION_WORD),
        "Every list starts with it",
    )
    .all(
        "list",
        Header::NAMED.map(|(name, bits)| (name, word(bits.0))),
    )
    .all("list", types)
    .noted(
        "list_format",
        word(Header::FORMAT.0),
        "The flags that a buffer takes",
    )
    .one("list_most_count", Number(list::MOST_COUNT))
    .one("list_buffer_vertices", Number(list::BUFFER_VERTICES))
}

fn window(config: Config) -> [Section; 2] {
    let bytes = |offset| Bits(offset, map::SIZE.ilog2() as usize);
    let offset = |region: Region| bytes(region.offset());
    let mut offsets = Section::new("The window: offsets in bytes of 32-bit words");
    for (name, region, comment) in Region::WORDS {
        offsets = match region {
            Region::Even | Region::Odd if config.takes_list() => offsets,
            Region::Room if config.takes_list() => offsets.noted(
                "win_room",
                offset(region),
                "Read: how many more words will be taken without a wait",
            ),
            Region::Command if config.takes_list() => offsets.noted(
                "win_list",
                offset(region),
                "Write: queues a word of a display list",
            ),
            _ => offsets.noted(&format!("win_{name}"), offset(region), comment),
        };
    }
    let offsets = match config.takes_list() {
        true => offsets.noted(
            "win_list_area",
            bytes(map::LIST_AREA),
            "Write: any word from here on is LIST too",
        ),
        false => offsets
            .noted(
                "win_copies",
                offset(Region::Copies),
                "Read: the engine's copies, from XTOP on",
            )
            .noted(
                "win_registers",
                offset(Region::Registers),
                "Read: the RISC's 256 registers; a write queues a set",
            ),
    };
    let word = |bits| Bits(bits, 32);
    let faults = Faults::NAMED[..fault_bits(config)]
        .iter()
        .map(|&(name, fault)| (name, map::status_of(fault)));
    let status = Status::NAMED.map(|(name, bit)| (name, word(bit.mask())));
    let control = Control::NAMED.map(|(name, bit)| (name, word(bit.mask())));
    [
        offsets.one("win_size", Number(map::SIZE)),
        Section::new("The window's values")
            .one("id", word(map::id(config)))
            .noted("queue_depth", Number(map::QUEUE_DEPTH), "ROOM when idle")
            .all("status", status)
            .one(
                "status_faults",
                word(faults.clone().map(|(_, bit)| bit).sum()),
            )
            .all("status_fault", faults.map(|(name, bit)| (name, word(bit))))
            .all("control", control),
    ]
}
