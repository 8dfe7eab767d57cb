//! Where a primitive waits for its corrected edges, and then for the edge walk.

use verite_hdl::*;

use super::shadow::Style;

/// Which rows a primitive has.
#[apply(bundle)]
pub struct Rows {
    pub style: Style,
    pub first: S<16>,
    /// The rows after the first. It is negative if there is no row at all.
    pub more: S<18>,
    /// Likewise for the upper short edge alone.
    pub more_above_mid: S<18>,
    /// fy, the way from YTop down to the first row.
    pub fraction: UFixed<16, 16>,
}

/// A position on an edge, or its slope, in pixels.
pub type EdgeX = Fixed<48, 32>;
/// A position with a sticky bit for its fraction: all that its ceiling needs.
pub type Rough = Fixed<17, 1>;

#[apply(bundle)]
pub struct Edge {
    /// Its X on its first row.
    pub start: EdgeX,
    /// What each row adds to that.
    pub step: EdgeX,
}

/// What the edge walk needs. The edges are the long one, the upper short one and the lower.
#[apply(bundle)]
pub struct Walk {
    pub rows: Rows,
    pub edges: [Edge; 3],
}

/// Takes the rows and the steps at `claim`, and offers them once the starts have arrived, which
/// are the last three to land before that.
#[apply(block)]
#[new(cycles_to_last_start: usize)]
pub struct WalkSlot {
    pub rst: Input<bool>,
    pub vacant: Output<bool>,
    pub claim: Input<bool>,
    pub rows: Input<Rows>,
    pub step: [Input<EdgeX>; 3],
    pub start: Input<EdgeX>,
    /// One bit for each edge: `start` is its own.
    pub landing: Input<U<3>>,
    pub walk: Outlet<Walk>,

    #[new(cycles_to_last_start)]
    complete: ClearedDelay<bool>,
}

#[apply(logic)]
impl Logic for WalkSlot {
    #[hdl_gen]
    fn update(&mut self) {
        if self.vacant.val() {
            self.vacant.next = !self.claim.val();
            self.walk.next.rows = self.rows.val();
        }
        for side in 0..3 {
            if self.vacant.val() {
                self.walk.next.edges[side].step = self.step[side].val();
            }
            if self.landing.val().get_bit(side) && !self.walk.valid.val() {
                self.walk.next.edges[side].start = self.start.val();
            }
        }

        self.complete.next = self.claim.val();
        if self.complete.val() {
            self.walk.valid.next = true;
        }
        if self.rst.val() || (self.walk.valid.val() && self.walk.ready.val()) {
            self.walk.valid.next = false;
            self.vacant.next = true;
        }
    }
}
