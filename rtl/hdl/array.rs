//! Arrays of parts.

use std::ops::{Deref, DerefMut, Index, IndexMut};

use rust_hdl::core::prelude::{Block, Logic, Probe};

use super::{Node, Part, Place};
use crate::rtl::isa::Parameter;

/// One part for each of the twelve parameters, labelled with their names in Verilog and in
/// waveforms. A [`Parameter`] or its number picks one.
#[derive(Clone, Debug, Default)]
pub struct PerParameter<T>([T; Parameter::ALL.len()]);

impl<T> PerParameter<T> {
    /// Makes each parameter's part.
    pub fn with(part: impl FnMut(Parameter) -> T) -> Self {
        Self(Parameter::ALL.map(part))
    }
}

impl Place for Parameter {
    #[inline(always)]
    fn place(self) -> usize {
        self as usize
    }
}

impl<T, I: Place> Index<I> for PerParameter<T> {
    type Output = T;

    #[inline(always)]
    fn index(&self, parameter: I) -> &T {
        &self.0[parameter.place()]
    }
}

impl<T, I: Place> IndexMut<I> for PerParameter<T> {
    #[inline(always)]
    fn index_mut(&mut self, parameter: I) -> &mut T {
        &mut self.0[parameter.place()]
    }
}

impl<T> Deref for PerParameter<T> {
    type Target = [T];

    #[inline(always)]
    fn deref(&self) -> &[T] {
        &self.0
    }
}

impl<T> DerefMut for PerParameter<T> {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut [T] {
        &mut self.0
    }
}

impl<T: Logic> Logic for PerParameter<T> {
    fn update(&mut self) {}
}

impl<T: Block> Block for PerParameter<T> {
    fn connect_all(&mut self) {
        self.0.connect_all();
    }

    #[inline(always)]
    fn update_all(&mut self) {
        self.0.update_all();
    }

    fn has_changed(&self) -> bool {
        self.0.has_changed()
    }

    fn accept(&self, name: &str, probe: &mut dyn Probe) {
        self.0.accept(name, probe);
    }
}

macro_rules! array_of_parts {
    ($($array:ty $(, const $len:ident)? => $label:expr;)*) => {$(
        impl<T: Part $(, const $len: usize)?> Part for $array {
            #[inline(always)]
            fn is_output_wire(&self) -> bool {
                matches!(self.iter().as_slice(), [first, ..] if first.is_output_wire())
            }

            #[inline(always)]
            fn tick(&mut self) {
                self.iter_mut().for_each(T::tick);
            }

            #[inline(always)]
            fn hold(&mut self) {
                self.iter_mut().for_each(T::hold);
            }

            #[inline(always)]
            fn sample(&self, leaves: &mut Vec<u64>) {
                self.iter().for_each(|part| part.sample(leaves));
            }

            fn describe(&self) -> Node {
                let labels = (0..self.len()).map($label);
                Node::Array(labels.zip(self.iter().map(T::describe)).collect())
            }
        }
    )*};
}

array_of_parts! {
    [T; N], const N => |index| index.to_string();
    Vec<T> => |index| index.to_string();
    PerParameter<T> => |index| Parameter::ALL[index].name().to_lowercase();
}
