//! Reads `vertex` and `draw` lines, and hands them to setup.

use super::error::{Cause, ParseError};
use super::lookup;
use super::names::NameKind;
use super::words::{Word, Words};
use crate::isa::Command;
use crate::list::Packer;
use crate::setup::{Attribute, DrawError, Setup, Slopes, Vertex, VertexError};

const VERTEX_USAGE: &str = "vertex x=NUMBER y=NUMBER NAME=NUMBER…";
const DRAW_USAGE: &str = "draw PRIMITIVE` or `draw PRIMITIVE stock";
const AXES: [&str; 2] = ["x", "y"];

/// The vertices since the last `draw`, and the first word of each one's line.
#[derive(Default)]
pub(super) struct Drawing<'a> {
    pub setup: Setup,
    vertices: Vec<Vertex>,
    keywords: Vec<Word<'a>>,
}

impl<'a> Drawing<'a> {
    pub fn vertex(&mut self, keyword: Word<'a>, words: &mut Words) -> Result<(), ParseError> {
        let mut position = [None; AXES.len()];
        let mut attributes = [None; Attribute::ALL.len()];
        while let Some(name) = words.next()? {
            let (known, value) = if let Some(axis) = AXES.iter().position(|axis| name.is(axis)) {
                (AXES[axis], &mut position[axis])
            } else if let Some(&found) = Attribute::ALL.iter().find(|a| name.is(a.name())) {
                (found.name(), &mut attributes[found as usize])
            } else {
                return Err(NameKind::Attribute.unknown(name));
            };
            let equals = words.operand(VERTEX_USAGE)?;
            if !equals.is("=") {
                return Err(equals.unexpected(VERTEX_USAGE));
            }
            if value.replace(words.operand(VERTEX_USAGE)?).is_some() {
                return Err(name.error(Cause::Repeated(known)));
            }
        }
        let coordinate = |axis: usize| {
            position[axis].ok_or_else(|| keyword.error(Cause::NoCoordinate(AXES[axis])))
        };
        let mut vertex = place(coordinate(0)?, coordinate(1)?)?;
        for (attribute, word) in Attribute::ALL.into_iter().zip(attributes) {
            if let Some(word) = word {
                let with = vertex.with(attribute, value(attribute, word)?);
                vertex = with.map_err(|error| word.error(Cause::Vertex(error)))?;
            }
        }
        self.vertices.push(vertex);
        self.keywords.push(keyword);
        Ok(())
    }

    pub fn draw(
        &mut self,
        words: &mut Words,
        to: &mut Vec<Command>,
        packer: Option<&mut Packer>,
    ) -> Result<(), ParseError> {
        let name = words.operand(DRAW_USAGE)?;
        let primitive = lookup::primitive(name).ok_or_else(|| NameKind::Primitive.unknown(name))?;
        let slopes = match words.next()? {
            None => Slopes::Exact,
            Some(option) if option.is("stock") => Slopes::Stock,
            Some(option) => return Err(NameKind::DrawOption.unknown(option)),
        };
        words.end(DRAW_USAGE)?;
        let drawn = self.setup.draw(primitive, &self.vertices, slopes, to);
        let packed = |()| {
            packer.map_or(Ok(()), |packer| {
                packer.draw(primitive, &self.vertices, slopes)
            })
        };
        drawn.and_then(packed).map_err(|error| match error {
            DrawError::MissingAttribute { vertex, .. } => {
                self.keywords[vertex].error(Cause::Draw(error))
            }
            _ => name.error(Cause::Draw(error)),
        })?;
        self.vertices.clear();
        self.keywords.clear();
        Ok(())
    }

    /// Checks that no vertex is left over.
    pub fn finish(self) -> Result<(), ParseError> {
        let first = self.keywords.first();
        first.map_or(Ok(()), |keyword| Err(keyword.error(Cause::Undrawn)))
    }
}

fn place(x: Word, y: Word) -> Result<Vertex, ParseError> {
    Vertex::new(x.decimal()?.to_float(), y.decimal()?.to_float()).map_err(|error| match error {
        VertexError::OutOfRange { name: "y", .. } => y.error(Cause::Vertex(error)),
        _ => x.error(Cause::Vertex(error)),
    })
}

fn value(attribute: Attribute, word: Word) -> Result<f64, ParseError> {
    let decimal = word.decimal()?;
    Ok(match attribute {
        // w has no fixed point: only its ratios matter.
        Attribute::W => word.text.parse().expect("a decimal is also a float"),
        _ => decimal.to_float(),
    })
}
