//! The edge walk: one row a cycle.

use verite_hdl::*;

use super::shadow::Style;
use super::walk_slot::{EdgeX, Rough, Walk};

/// Where a row crosses the edges, or the header that comes before a primitive's rows.
#[apply(bundle)]
pub struct Crossing {
    pub style: Style,
    pub header: bool,
    /// No more rows follow.
    pub last: bool,
    pub y: S<16>,
    /// The X of the long edge, and of the short one that bounds this row.
    pub long: Rough,
    pub short: Rough,
    /// The long edge's fraction, with a sticky bit.
    pub x_fraction: UFixed<17, 17>,
    /// In a header: fy.
    pub y_fraction: UFixed<16, 16>,
}

/// Steps the three edges down the rows (rules 2 and 3 of the walk), as far ahead of the pixels as
/// the sequencer's queue has room. Each primitive gives a header, and then a row in each cycle.
#[apply(block)]
pub struct EdgeWalk {
    pub rst: Input<bool>,
    pub walk: Inlet<Walk>,
    pub room: Input<bool>,
    pub crossing: Outlet<Crossing, Always>,

    walking: Reg<bool>,
    y: Reg<S<16>>,
    /// These count down, and turn negative on the last row and below YMid.
    before_last: Reg<S<17>>,
    more_above_mid: Reg<S<18>>,
    more: Wire<S<17>>,
    below_mid: Wire<bool>,
    x: [Reg<EdgeX>; 3],
    slope: [Reg<EdgeX>; 3],
    begin_walk: Wire<bool>,
    empty: Wire<bool>,
    last_row: Wire<bool>,
    walking_next: Wire<bool>,
}

impl EdgeWalk {
    pub const LATENCY: usize = 1;
}

#[apply(logic)]
impl Logic for EdgeWalk {
    #[hdl_gen]
    fn update(&mut self) {
        self.begin_walk.next = self.walk.valid.val() && self.walk.ready.val();
        self.empty.next = self.walk.val().rows.style.reserved || self.walk.val().rows.more < 0;
        self.last_row.next = self.before_last.val().get_bit(16);
        self.below_mid.next = self.more_above_mid.val().get_bit(17);
        if self.walking.val() {
            self.walking_next.next = !(self.room.val() && self.last_row.val());
        } else {
            self.walking_next.next = self.begin_walk.val() && !self.empty.val();
        }
        self.walking.next = self.walking_next.val();
        self.walk.ready.next = !self.walking_next.val() && self.room.val();
        self.crossing.valid.next = self.begin_walk.val() || (self.walking.val() && self.room.val());

        self.more.next = self.before_last.val();
        if !self.walking.val() {
            self.more.next = self.walk.val().rows.more.get_bits::<17>(0);
        }
        if !self.walking.val() || self.room.val() {
            self.before_last.next = self.more.val() - 1;
        }
        if !self.walking.val() {
            self.crossing.next.style = self.walk.val().rows.style;
            self.crossing.next.last = self.empty.val();
            self.y.next = self.walk.val().rows.first;
            self.more_above_mid.next = self.walk.val().rows.more_above_mid;
            for side in 0..3 {
                self.x[side].next = self.walk.val().edges[side].start;
                self.slope[side].next = self.walk.val().edges[side].step;
            }
        } else if self.room.val() {
            self.crossing.next.last = self.last_row.val();
            self.y.next = self.y.val() + 1;
            self.x[0].next = self.x[0].val() + self.slope[0].val();
            self.x[1].next = self.x[1].val() + self.slope[1].val();
            if self.below_mid.val() {
                self.x[2].next = self.x[2].val() + self.slope[2].val();
            } else {
                self.more_above_mid.next = self.more_above_mid.val() - 1;
            }
        }

        self.crossing.next.header = !self.walking.val();
        self.crossing.next.y = self.y.val();
        self.crossing.next.x_fraction = self.x[0].val().get_bits::<17>(Sticky::<17>).into();
        self.crossing.next.y_fraction = self.walk.val().rows.fraction;
        self.crossing.next.long = self.x[0].val().get_bits::<17>(Sticky::<1>);
        self.crossing.next.short = self.x[1].val().get_bits::<17>(Sticky::<1>);
        if self.below_mid.val() {
            self.crossing.next.short = self.x[2].val().get_bits::<17>(Sticky::<1>);
        }

        if self.rst.val() {
            self.walking.next = false;
            self.walk.ready.next = false;
            self.crossing.valid.next = false;
        }
    }
}
