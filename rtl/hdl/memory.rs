//! Block RAM and ROM.

use std::ops::{Index, IndexMut};

use rust_hdl::core::prelude::{Block, Logic, Probe};

use super::{Node, Part, Place, U, Value, Wire};

/// 2^`A` entries with one write port: `memory[address].next = value` writes at the clock edge, and
/// `register.next = memory[address].val()` reads.
///
/// A read of the entry that the same edge writes gives the old value in simulation. Block RAM may
/// give anything, so a design must not use what it gets.
#[derive(Clone, Debug)]
pub struct Memory<T, const A: usize> {
    entries: Box<[Wire<T>]>,
    initialised: bool,
    written: Option<usize>,
    write_port: Wire<T>,
}

impl<T: Value, const A: usize> Memory<T, A> {
    /// A memory that holds `entry(address)` at power-up.
    pub fn with(entry: impl Fn(usize) -> T) -> Self {
        Self {
            entries: (0..1 << A).map(entry).map(Wire::new).collect(),
            initialised: true,
            written: None,
            write_port: Wire::default(),
        }
    }
}

/// A memory whose entries are undefined until they are written.
impl<T: Value, const A: usize> Default for Memory<T, A> {
    fn default() -> Self {
        Self {
            initialised: false,
            ..Self::with(|_| T::default())
        }
    }
}

impl<T, const A: usize> Index<U<A>> for Memory<T, A> {
    type Output = Wire<T>;

    #[inline(always)]
    fn index(&self, address: U<A>) -> &Wire<T> {
        &self.entries[address.place()]
    }
}

impl<T, const A: usize> IndexMut<U<A>> for Memory<T, A> {
    #[inline(always)]
    fn index_mut(&mut self, address: U<A>) -> &mut Wire<T> {
        self.written = Some(address.place());
        &mut self.write_port
    }
}

impl<T: Value, const A: usize> Part for Memory<T, A> {
    #[inline(always)]
    fn tick(&mut self) {
        if let Some(address) = self.written.take() {
            self.entries[address] = self.write_port;
        }
    }

    #[inline(always)]
    fn hold(&mut self) {
        self.written = None;
    }

    fn sample(&self, _: &mut Vec<u64>) {}

    fn describe(&self) -> Node {
        let mut contents = vec![];
        if self.initialised {
            for entry in &self.entries {
                entry.sample(&mut contents);
            }
        }
        Node::Memory {
            entry: T::descriptor(),
            depth: self.entries.len(),
            contents,
        }
    }
}

impl<T: Value, const A: usize> Logic for Memory<T, A> {
    fn update(&mut self) {}
}

impl<T: Value, const A: usize> Block for Memory<T, A> {
    /// The owner's `connect` has just named the write port, which must not count as a write.
    fn connect_all(&mut self) {
        self.hold();
    }

    #[inline(always)]
    fn update_all(&mut self) {}

    fn has_changed(&self) -> bool {
        false
    }

    fn accept(&self, _: &str, _: &mut dyn Probe) {}
}
