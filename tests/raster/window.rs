//! A list through the bus window.

use verite::isa::Faults;
use verite::list::List;
use verite::model;
use verite::rtl::bus::Bus;
use verite::rtl::bus::map::{self, Control, QUEUE_DEPTH, Region, Status};

use super::RASTER;
use super::random::{self, Flaws};
use crate::bus::master::{Master, Refused};
use crate::bus::programs::expected;

const LIST: u32 = Region::Command.offset();
const STATUS: u32 = Region::Status.offset();

#[test]
fn a_list_is_drawn_through_its_word_or_its_area_and_its_faults_show_until_a_reset() {
    for (seed, bus) in (0..).zip(Bus::ALL) {
        let mut master = Master::new(bus, RASTER);
        master.stall_percent = 30;
        // A changed word can make a triangle of millions of pixels, which no master waits for.
        let mut lists = (seed..)
            .step_by(3)
            .map(|seed| random::list(seed, 3000, 200, Flaws::Some));
        let is_fit =
            |list: &List| list.faults().0 != 0 && model::survey(list.commands(), 100_000).is_ok();
        let list = lists.find(is_fit).unwrap();
        let area = (map::LIST_AREA..map::SIZE)
            .step_by(4)
            .chain([LIST; 100])
            .cycle();
        area.zip(&list.0)
            .for_each(|(offset, &word)| master.write(offset, word));
        assert!(
            master.drain() == expected(&Vec::from_iter(list.commands())),
            "{bus:?}"
        );

        let (all, raised) = (map::status_of(Faults(0xFF)), map::status_of(list.faults()));
        assert!(raised != 0 && master.read(STATUS) & all == raised);
        master.write(Region::IrqEnable.offset(), all);
        assert!(master.read(Region::IrqEnable.offset()) == all && master.irq);
        master.write(Region::Control.offset(), Control::Reset.mask());
        assert_eq!(
            master.read(STATUS) & (all | Status::Idle.mask()),
            Status::Idle.mask()
        );
        assert!(master.read(Region::Id.offset()) == 0x2200_0301 && !master.irq);
    }
}

#[test]
fn a_driver_that_minds_room_never_waits() {
    let (mut master, room) = (Master::new(Bus::AxiLite, RASTER), Region::Room.offset());
    master.stall_percent = 100;
    assert_eq!(master.read(room), QUEUE_DEPTH);
    let mut words = random::list(1, 20_000, 2000, Flaws::None).0.into_iter();
    for _ in 0..2000 {
        for word in words.by_ref().take(master.read(room) as usize) {
            let before = master.cycles;
            master.write(LIST, word);
            assert!(master.cycles - before <= 3);
        }
    }
    assert!(master.read(room) == 0 && words.len() > 0);
    assert_eq!(master.read(STATUS) & Status::Idle.mask(), 0);
}

#[test]
fn the_cores_own_registers_are_refused() {
    let mut master = Master::new(Bus::AxiLite, RASTER);
    for region in [Region::Even, Region::Odd, Region::Copies, Region::Registers] {
        assert_eq!(master.access(region.offset(), Some((1, 0xF))), Err(Refused));
        assert_eq!(master.access(region.offset(), None), Err(Refused));
    }
}
