//! Arrays of parts, and parts that may be absent.

use std::ops::{Deref, DerefMut};

use super::description::{At, Node};
use super::packing::Side;
use super::part::Part;

/// Parts of one type, which together are a part.
pub trait Array {
    /// The type of the parts.
    type Element: Part;

    /// The parts.
    fn elements(&self) -> &[Self::Element];

    /// The same, to be changed.
    fn elements_mut(&mut self) -> &mut [Self::Element];

    /// What an element's names end in. Without a label, the element stands for the whole.
    fn label(index: usize) -> Option<String> {
        Some(index.to_string())
    }

    /// The binary point of an element's words that have it [`INHERITED`](super::INHERITED).
    fn point(_index: usize) -> Option<usize> {
        None
    }
}

macro_rules! slices {
    ($($array:ty $(, $length:ident)?;)*) => {$(
        impl<P: Part $(, const $length: usize)?> Array for $array {
            type Element = P;

            #[inline(always)]
            fn elements(&self) -> &[P] {
                self
            }

            #[inline(always)]
            fn elements_mut(&mut self) -> &mut [P] {
                self
            }
        }
    )*};
}

slices! {
    [P; N], N;
    Vec<P>;
}

impl<A: Array> Part for A {
    #[inline(always)]
    fn update_all(&mut self) {
        self.elements_mut().iter_mut().for_each(Part::update_all);
    }

    #[inline(always)]
    fn tick(&mut self) {
        self.elements_mut().iter_mut().for_each(Part::tick);
    }

    #[inline(always)]
    fn sample(&self, values: &mut Vec<u64>) {
        self.elements().iter().for_each(|part| part.sample(values));
    }

    fn describe(&self, mut at: At, nodes: &mut Vec<(At, Node)>) {
        for (index, element) in self.elements().iter().enumerate() {
            let place = A::label(index).map(|label| at.then(&index.to_string(), &label));
            let mut place = place.unwrap_or_else(|| at.clone());
            place.point = A::point(index).or(at.point);
            element.describe(place, nodes);
            at.doc.clear();
        }
    }

    #[inline(always)]
    fn is_output_wire(&self) -> bool {
        self.elements().first().is_some_and(Part::is_output_wire)
    }

    #[inline(always)]
    fn hold(&mut self) {
        self.elements_mut().iter_mut().for_each(Part::hold);
    }

    #[inline(always)]
    fn set_reset(&mut self, reset: bool) {
        for part in self.elements_mut() {
            part.set_reset(reset);
        }
    }

    #[inline(always)]
    fn store(&self, side: Side, words: &mut [u64], at: &mut usize) {
        for part in self.elements() {
            part.store(side, words, at);
        }
    }

    #[inline(always)]
    fn load(&mut self, side: Side, words: &[u64], at: &mut usize) {
        for part in self.elements_mut() {
            part.load(side, words, at);
        }
    }
}

/// A part that only some configurations have. `update` may name it under a [`Setting`] that says so.
///
/// [`Setting`]: super::Setting
#[derive(Clone, Debug)]
pub struct Optional<P> {
    part: P,
    is_present: bool,
}

impl<P: Default> Optional<P> {
    /// The part, or its absence.
    pub fn new(is_present: bool) -> Self {
        Self::of(is_present, P::default())
    }
}

impl<P> Optional<P> {
    /// The same for a part that has no default.
    pub fn of(is_present: bool, part: P) -> Self {
        Self { part, is_present }
    }
}

impl<P> Deref for Optional<P> {
    type Target = P;

    #[inline(always)]
    fn deref(&self) -> &P {
        &self.part
    }
}

impl<P> DerefMut for Optional<P> {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut P {
        &mut self.part
    }
}

impl<P: Part> Array for Optional<P> {
    type Element = P;

    #[inline(always)]
    fn elements(&self) -> &[P] {
        &std::slice::from_ref(&self.part)[..self.is_present.into()]
    }

    #[inline(always)]
    fn elements_mut(&mut self) -> &mut [P] {
        &mut std::slice::from_mut(&mut self.part)[..self.is_present.into()]
    }

    fn label(_: usize) -> Option<String> {
        None
    }
}
