//! A vertex as words, and back.

use super::flaw::Flaw;
use crate::setup::{Attribute, Vertex};
use verite_isa::list::Header;

/// What one of a vertex's words holds. Colours come lowest first.
#[derive(Clone, Copy, Debug)]
pub(super) enum Field {
    Position,
    Whole(Attribute),
    Distance,
    Colours(&'static [Attribute]),
}

/// The words that a vertex has in this format, in order.
pub(super) fn fields(header: Header) -> impl Iterator<Item = Field> {
    use {Attribute::*, Field::*};
    let colours: &[&[Attribute]] = match header.has(Header::FINE) {
        true => &[&[R, A], &[G, B], &[R2, F], &[G2, B2]],
        false => &[&[B, G, R, A], &[B2, G2, R2, F]],
    };
    let others = [Position, Whole(Z), Distance, Whole(U), Whole(V)].into_iter();
    let all = others.chain(colours.iter().map(|&word| Colours(word)));
    all.filter(move |field| match *field {
        Position => true,
        Whole(attribute) => names(header, attribute),
        Distance => names(header, W),
        Colours(word) => word.iter().any(|&attribute| names(header, attribute)),
    })
}

fn names(header: Header, attribute: Attribute) -> bool {
    header.has(Header::naming(attribute.parameter().enable()))
}

/// A vertex's words in the format of a header. Colours are rounded down to it. w is held to the
/// range of a float or, with `INTEGER_W`, of a 16.16 number.
pub fn vertex_words(header: Header, vertex: &Vertex) -> impl Iterator<Item = u32> {
    let value = |attribute: Attribute| vertex.values[attribute as usize] as u32;
    fields(header).map(move |field| match field {
        Field::Position => position_word(vertex.position()),
        Field::Whole(attribute) => value(attribute),
        Field::Distance if header.has(Header::INTEGER_W) => vertex.w.to_fixed(),
        Field::Distance => vertex.w.to_float(),
        Field::Colours(word) => {
            let bits = 32 / word.len();
            let colours = word
                .iter()
                .map(|&attribute| value(attribute) >> (24 - bits));
            colours.rfold(0, |high, colour| high << bits | colour)
        }
    })
}

/// An x and a y as one word, for a vertex or a corner of the scissor.
pub fn position_word(position: [impl Into<i32>; 2]) -> u32 {
    let [x, y] = position.map(|coordinate| u32::from(coordinate.into() as u16));
    x | y << 16
}

/// The x and y of a vertex's first word, in 1/16 pixel. The pattern of −2048 stands for 2048.
pub fn position(word: u32) -> [i32; 2] {
    [word, word >> 16].map(|half| match half as i16 {
        i16::MIN => 1 << 15,
        coordinate => coordinate.into(),
    })
}

/// Whether a colour is no whole number, and so needs [`Header::FINE`].
pub fn is_fine(vertex: &Vertex) -> bool {
    let colours = Attribute::ALL
        .into_iter()
        .filter(|a| !a.parameter().is_corrected());
    colours
        .map(|colour| vertex.values[colour as usize])
        .any(|value| value as u16 != 0)
}

/// Changes the unit of a primitive's w if a float cannot hold it. The primitive draws the same.
pub fn into_float_range(corners: &mut [Vertex]) {
    // Setup tells no greater difference from this one.
    const FAR: i32 = 64;
    if corners.iter().all(|corner| corner.w.fits_float()) {
        return;
    }
    let nearest = corners.iter().map(|corner| corner.w.exponent).min();
    for corner in corners {
        corner.w.exponent = FAR.min(corner.w.exponent - nearest.unwrap_or_default());
    }
}

impl Field {
    /// Puts what a word holds into a vertex.
    pub fn read(self, header: Header, word: u32, vertex: &mut Vertex) -> Result<(), Flaw> {
        let set = match self {
            Self::Position => {
                let [x, y] = position(word);
                Vertex::from_subpixels(x, y)
            }
            Self::Whole(attribute) => vertex.with_fixed(attribute, word as i32),
            Self::Distance => {
                let (float, w) = (f32::from_bits(word), Attribute::W);
                let set = match header.has(Header::INTEGER_W) {
                    true => vertex.with_fixed(w, word as i32),
                    false if float.is_normal() => vertex.with(w, float.into()),
                    false => return Err(Flaw::W),
                };
                Ok(set.or(Err(Flaw::W))?)
            }
            Self::Colours(attributes) => {
                let bits = 32 / attributes.len();
                let mut places = attributes.iter().zip((0..).step_by(bits));
                places.try_fold(*vertex, |vertex, (&attribute, place)| {
                    let colour = (word >> place & ((1 << bits) - 1)) << (24 - bits);
                    let coloured = vertex.with_fixed(attribute, colour as i32)?;
                    Ok(if names(header, attribute) {
                        coloured
                    } else {
                        vertex
                    })
                })
            }
        };
        *vertex = set.map_err(Flaw::Vertex)?;
        Ok(())
    }
}
