//! Streams: how values pass from one stage to the next.

use std::ops::{Deref, DerefMut};

use rust_hdl_core::ast::{VerilogLink, VerilogLinkDetails};

use super::delay::{ClearedDelay, ClearedOutput, Delay, Late, LateOutput};
use super::description::{At, Node};
use super::net::{Input, Net, Output, OutputWire, Register};
use super::packing::Side;
use super::part::Part;
use super::value::Value;

/// One end of a stream. Its rules are those of AXI4-Stream:
///
/// 1. The payload passes in each cycle in which both `valid` and `ready` are high.
/// 2. Once `valid` is high, it and the payload hold until then.
/// 3. `valid` does not wait for `ready`.
///
/// Its own `.val()` and `.next` are the payload's.
///
/// The nets of a field `rows` are `rows_valid`, `rows_ready`, and `rows` for the payload. Those of
/// one that starts with `s_axis_` or `m_axis_` end in `_tvalid`, `_tready` and `_tdata`, which is
/// one port.
#[derive(Clone, Debug, Default)]
pub struct Stream<P, V, R> {
    /// What passes.
    pub payload: P,
    /// The sender has a payload.
    pub valid: V,
    /// The receiver takes it.
    pub ready: R,
}

impl<P, V, R> Deref for Stream<P, V, R> {
    type Target = P;

    #[inline(always)]
    fn deref(&self) -> &P {
        &self.payload
    }
}

impl<P, V, R> DerefMut for Stream<P, V, R> {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut P {
        &mut self.payload
    }
}

/// In place of `ready`: the sender cannot wait. Such an end joins only another of its kind.
#[derive(Clone, Copy, Debug, Default)]
pub struct Always;

/// Where a stream enters a block.
pub type Inlet<T, R = Output<bool>> = Stream<Input<T>, Input<bool>, R>;
/// Where a stream leaves a block, from registers.
pub type Outlet<T, R = Input<bool>> = Stream<Output<T>, Output<bool>, R>;
/// The same, from logic on registers.
pub type OutletWire<T, R = Input<bool>> = Stream<OutputWire<T>, OutputWire<bool>, R>;
/// The same, at the end of a delay line. A reset empties it.
pub type LateOutlet<T> = Stream<LateOutput<T>, ClearedOutput<bool>, Always>;
/// A private delay line for a stream.
pub type DelayedStream<T> = Stream<Delay<T>, ClearedDelay<bool>, Always>;

impl<T: Value, const ROLE: u8> Stream<Late<T, ROLE>, Late<bool, ROLE, true>, Always> {
    /// What is assigned to it leaves `cycles` later.
    pub fn new(cycles: usize) -> Self {
        Self {
            payload: Late::new(cycles),
            valid: Late::new(cycles),
            ready: Always,
        }
    }
}

impl<T: Value> Stream<Vec<OutputWire<T>>, OutputWire<bool>, Input<bool>> {
    /// An outlet whose payload has several lanes.
    pub fn new(lanes: usize) -> Self {
        Self {
            payload: vec![Net::default(); lanes],
            ..Self::default()
        }
    }
}

impl Stream<(), (), ()> {
    /// Connects two ends, inside `update`.
    #[inline(always)]
    pub fn join<P, V, R: Follow<S>, Q: Follow<P>, W: Follow<V>, S>(
        from: &mut Stream<P, V, R>,
        to: &mut Stream<Q, W, S>,
    ) {
        to.payload.follow(&from.payload);
        to.valid.follow(&from.valid);
        from.ready.follow(&to.ready);
    }

    /// What `hdl_gen` makes of a call of [`join`](Self::join).
    #[doc(hidden)]
    pub fn join_hdl(_: &str, from: &str, to: &str) -> Vec<VerilogLink> {
        vec![VerilogLink::Forward(VerilogLinkDetails {
            my_name: String::new(),
            owner_name: from.into(),
            other_name: to.into(),
        })]
    }
}

/// Can be assigned from a `Source`.
pub trait Follow<Source> {
    fn follow(&mut self, source: &Source);
}

/// A net of any kind.
pub trait Readable<T> {
    fn read(&self) -> T;
}

macro_rules! nets {
    ($($net:ident $($cleared:ident)?),*) => {$(
        impl<T: Value, const ROLE: u8 $(, const $cleared: bool)?> Readable<T>
            for $net<T, ROLE $(, $cleared)?>
        {
            #[inline(always)]
            fn read(&self) -> T {
                self.val()
            }
        }

        impl<T: Value, S: Readable<T>, const ROLE: u8 $(, const $cleared: bool)?> Follow<S>
            for $net<T, ROLE $(, $cleared)?>
        {
            #[inline(always)]
            fn follow(&mut self, source: &S) {
                self.next = source.read();
            }
        }
    )*};
}

nets!(Net, Register, Late CLEARED);

impl<S, P: Follow<S>> Follow<Vec<S>> for Vec<P> {
    #[inline(always)]
    fn follow(&mut self, sources: &Vec<S>) {
        for (part, source) in self.iter_mut().zip(sources) {
            part.follow(source);
        }
    }
}

impl Follow<Always> for Always {
    #[inline(always)]
    fn follow(&mut self, _: &Always) {}
}

impl Part for Always {
    #[inline(always)]
    fn sample(&self, _: &mut Vec<u64>) {}

    fn describe(&self, _: At, _: &mut Vec<(At, Node)>) {}
}

macro_rules! for_each_net {
    ($($method:ident($($argument:ident: $type:ty),*);)*) => {$(
        #[inline(always)]
        fn $method(&mut self $(, $argument: $type)*) {
            self.payload.$method($($argument),*);
            self.valid.$method($($argument),*);
            self.ready.$method($($argument),*);
        }
    )*};
}

impl<P: Part, V: Part, R: Part> Part for Stream<P, V, R> {
    for_each_net! {
        tick();
        hold();
        set_reset(reset: bool);
        load(side: Side, words: &[u64], at: &mut usize);
    }

    #[inline(always)]
    fn store(&self, side: Side, words: &mut [u64], at: &mut usize) {
        let start = *at;
        self.payload.store(side, words, at);
        let valid = *at;
        self.valid.store(side, words, at);
        if side == Side::Outputs && *at > valid && words[valid] == 0 {
            words[start..valid].fill(0);
        }
        self.ready.store(side, words, at);
    }

    #[inline(always)]
    fn sample(&self, values: &mut Vec<u64>) {
        self.payload.sample(values);
        self.valid.sample(values);
        self.ready.sample(values);
    }

    fn describe(&self, mut at: At, nodes: &mut Vec<(At, Node)>) {
        let is_axi = at.name.starts_with("s_axis_") || at.name.starts_with("m_axis_");
        let [data, valid, ready] = match is_axi {
            true => ["tdata", "tvalid", "tready"],
            false => ["", "valid", "ready"],
        };
        let mut payload = at.then("payload", data);
        payload.vector = is_axi.then(|| payload.name.clone());
        payload.valid = Some(at.then("valid", valid).name);
        self.payload.describe(payload, nodes);
        (at.doc, at.is_generic) = (vec![], false);
        self.valid.describe(at.then("valid", valid), nodes);
        self.ready.describe(at.then("ready", ready), nodes);
    }

    #[inline(always)]
    fn is_output_wire(&self) -> bool {
        self.payload.is_output_wire() || self.valid.is_output_wire() || self.ready.is_output_wire()
    }
}
