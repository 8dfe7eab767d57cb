//! Where fragments go.

use crate::isa::Fragment;

/// Takes fragments in the engine's order, a few at a time.
pub trait Sink {
    /// Takes the next fragments, all of the launch numbered `primitive` from 0. How a primitive's
    /// fragments are split into calls depends on the backend.
    fn accept(&mut self, primitive: u32, fragments: &[Fragment]);
}

/// Drops every fragment.
impl Sink for () {
    fn accept(&mut self, _: u32, _: &[Fragment]) {}
}

/// Keeps every fragment, with its primitive's number.
impl Sink for Vec<(u32, Fragment)> {
    fn accept(&mut self, primitive: u32, fragments: &[Fragment]) {
        self.extend(fragments.iter().map(|&fragment| (primitive, fragment)));
    }
}

/// Feeds both.
impl<A: Sink, B: Sink> Sink for (A, B) {
    fn accept(&mut self, primitive: u32, fragments: &[Fragment]) {
        self.0.accept(primitive, fragments);
        self.1.accept(primitive, fragments);
    }
}

impl<S: Sink> Sink for Option<S> {
    fn accept(&mut self, primitive: u32, fragments: &[Fragment]) {
        if let Some(sink) = self {
            sink.accept(primitive, fragments);
        }
    }
}

impl<S: Sink + ?Sized> Sink for &mut S {
    fn accept(&mut self, primitive: u32, fragments: &[Fragment]) {
        (**self).accept(primitive, fragments);
    }
}
