//! Setup in hardware, and the display list that it takes.

mod command_line;
mod header;
mod lists;
mod lockstep;
mod mutation;
mod random;
mod rates;
mod window;

use verite::isa::{Faults, Fragment};
use verite::list::List;
use verite::rtl::{Config, Design};
use verite::{model, run};

/// One lane, with `fast` timing.
pub const RASTER: Config = Config::ALL[1].with_design(Design::Raster);

/// What the RTL draws of a list, with the model as a witness.
fn drawn(list: &List) -> (Vec<(u32, Fragment)>, Faults) {
    let (mut fragments, mut expected) = (vec![], vec![]);
    let stats = run::list(list, RASTER, &mut fragments).unwrap();
    let faults = model::run_streamed(list.commands(), &mut expected).faults | list.faults();
    assert!(fragments == expected && stats.faults == faults);
    (fragments, faults)
}
