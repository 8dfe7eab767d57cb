//! The C header and the Verilog header: one list of constants in two languages.

use super::definitions::{Definition, Section, Value, sections};
use crate::isa::Parameter;
use crate::list::Header;
use crate::rtl::Config;
use crate::rtl::bus::Bus;
use crate::rtl::verilog::PROVENANCE;

/// `verite.h`, for C99 and C++.
pub fn c(config: Config, bus: Option<Bus>) -> String {
    let constants = constants(config, bus, "#define", |value| match value {
        Value::Number(number) => number.to_string(),
        Value::Bits(bits, width) => format!("0x{}u", digits(bits, width)),
    });
    let mut helpers = vec![include_str!("fields.h").to_string()];
    helpers.extend(config.takes_list().then(list_helpers));
    if bus.is_some() {
        let driver = match config.takes_list() {
            true => include_str!("list_driver.h"),
            false => include_str!("driver.h"),
        };
        helpers.extend([include_str!("window.h"), driver].map(String::from));
    }
    let helpers = helpers.join("\n");
    format!(
        "\
// verite.h: what software sees of the Triangle Engine.
{PROVENANCE}

#ifndef VERITE_H
#define VERITE_H

#include <stdint.h>
{constants}
{helpers}
#endif
"
    )
}

/// `list.h`, with its tables of the parameters.
fn list_helpers() -> String {
    let table = |entry: fn(Parameter) -> u32| {
        Parameter::ALL
            .map(|parameter| format!("{:#X}", entry(parameter)))
            .join(", ")
    };
    include_str!("list.h")
        .replace(
            "MONO_GROUPS",
            &table(|p| {
                p.mono_group()
                    .into_iter()
                    .flatten()
                    .map(|part| 1 << part as u32)
                    .sum()
            }),
        )
        .replace("RESET_VALUES", &table(Parameter::reset_value))
        .replace("ATTRIBUTES", &table(|p| Header::naming(p.enable()).0))
}

/// `verite.vh`.
pub fn verilog(config: Config, bus: Option<Bus>) -> String {
    let constants = constants(config, bus, "`define", |value| match value {
        Value::Number(number) => number.to_string(),
        Value::Bits(bits, width) => format!("{width}'h{}", digits(bits, width)),
    });
    format!(
        "\
// verite.vh: the Triangle Engine's registers, commands and fragments.
{PROVENANCE}

`ifndef VERITE_VH
`define VERITE_VH
{constants}
`endif
"
    )
}

fn digits(bits: u32, width: usize) -> String {
    format!("{bits:00$X}", width.div_ceil(4))
}

fn constants(
    config: Config,
    bus: Option<Bus>,
    define: &str,
    literal: fn(Value) -> String,
) -> String {
    let mut text = String::new();
    for Section { title, definitions } in sections(config, bus) {
        text += &format!("\n// {title}\n");
        let width = definitions.iter().map(|d| d.name.len()).max().unwrap_or(0);
        for Definition {
            name,
            value,
            comment,
        } in definitions
        {
            let gap = if comment.is_empty() { "" } else { " // " };
            text += &format!("{define} {name:width$} {}{gap}{comment}\n", literal(value));
        }
    }
    text
}
