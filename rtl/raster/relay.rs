//! A delay line for values that come at most once a period.

use verite_hdl::*;

/// The fewest cycles from one primitive to the next: a divider's load, and its 16 steps.
pub const PERIOD: usize = 17;

/// Gives each value back some cycles later, and holds it until the next one is due. It hands the
/// value on once a period, so it needs few registers.
#[apply(block)]
#[new(cycles: usize)]
pub struct Relay<T: Value> {
    pub rst: Input<bool>,
    pub early: Inlet<T, Always>,
    pub late: Outlet<T, Always>,

    /// A period apart, but for the last.
    #[init(Vec::from_iter((1..cycles).step_by(PERIOD).map(|at| Late::new(PERIOD.min(cycles - at)))))]
    is_due: Vec<ClearedDelay<bool>>,
    #[init(vec![Reg::default(); (cycles - 1).div_ceil(PERIOD)])]
    held: Vec<Reg<T>>,
    is_passing: Wire<bool>,
    passed: Wire<T>,
}

#[apply(logic)]
impl<T: Value> Logic for Relay<T> {
    #[hdl_gen]
    fn update(&mut self) {
        self.is_due[0].next = self.early.valid.val();
        if self.early.valid.val() {
            self.held[0].next = self.early.val();
        }
        for i in 1..self.held.len() {
            self.is_due[i].next = self.is_due[i - 1].val();
            if self.is_due[i - 1].val() {
                self.held[i].next = self.held[i - 1].val();
            }
        }
        comment!("The last one's.");
        for i in 0..self.held.len() {
            self.is_passing.next = self.is_due[i].val();
            self.passed.next = self.held[i].val();
        }
        self.late.valid.next = self.is_passing.val() && !self.rst.val();
        if self.is_passing.val() {
            self.late.next = self.passed.val();
        }
    }
}
