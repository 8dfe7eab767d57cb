//! The proofs of formal/, their covers, and broken designs that must fail them.

use verite::rtl::bus::Bus;
use verite::rtl::hdl::verilog::modules;
use verite::rtl::hdl::{Block, Fifo, RamStyle, Skid, U};
use verite::rtl::raster::Setup;
use verite::rtl::{Config, verilog};

use super::properties::module_name;
use super::solver::Subject;
use crate::mutant::Fault::{self, Misread, Reset, Set};
use crate::mutant::mutate;

const CORE: &str = "verite_core";
const SETUP: &str = "verite_setup";

/// The modules that have proofs of their own, each with the depth of its induction.
const PARTS: [(&str, usize); 8] = [
    ("verite_credit", 1),
    ("verite_issue", 6),
    ("verite_shadow", 1),
    ("verite_y_correction", 1),
    ("verite_edge_walk", 1),
    ("verite_gradients", 1),
    ("verite_subpixel", 16),
    ("verite_iterator", 1),
];

fn library(block: impl Block) -> Subject {
    let verilog = modules(&block, verilog::PREFIX).unwrap();
    Subject {
        config: Config::V2200,
        top: module_name(&verilog).unwrap().into(),
        depth: 1,
        verilog,
    }
}

/// The core's queues are this module too, at other widths.
fn narrow_queue() -> Subject {
    library(Fifo::<bool, 6>::new(RamStyle::Block))
}

fn subject(config: Config, top: &str) -> Subject {
    let part = PARTS.iter().find(|(name, _)| *name == top);
    Subject {
        config,
        top: top.into(),
        depth: part.map_or(1, |&(_, depth)| depth),
        verilog: verilog::core(config),
    }
}

fn setup(top: &str) -> Subject {
    Subject {
        top: top.into(),
        depth: 16,
        ..library(Setup::default())
    }
}

fn wishbone(bus: Bus) -> Subject {
    Subject {
        config: Config::V2200,
        top: bus.top().into(),
        depth: 3,
        verilog: verilog::wrapped(Config::V2200, bus).concat(),
    }
}

fn assert_proved(subject: &Subject) {
    let (broken, Subject { top, config, .. }) = (subject.broken(""), subject);
    assert!(
        broken.is_empty(),
        "{top} of {config} does not keep {broken:?}"
    );
}

fn assert_covered(subject: &Subject) {
    let (missed, Subject { top, config, .. }) = (subject.uncovered(), subject);
    assert!(
        missed.is_empty(),
        "{top} of {config} does not reach {missed:?}"
    );
}

/// Only v2200 timing has waits for writes, and only fast timing has copies of the gradients.
fn applies(top: &str, config: Config) -> bool {
    match top {
        "verite_issue" => !config.is_fast(),
        "verite_gradients" | "verite_iterator" => config.is_fast(),
        _ => true,
    }
}

fn assert_parts(config: Config) {
    for (top, _) in PARTS.into_iter().filter(|(top, _)| applies(top, config)) {
        assert_proved(&subject(config, top));
        assert_covered(&subject(config, top));
    }
}

/// A fault in the module `within` must break the assertion `label`.
fn assert_caught(mut subject: Subject, within: &str, fault: Fault, label: &str) {
    subject.verilog = mutate(&subject.verilog, within, fault);
    assert!(
        !subject.broken(label).is_empty(),
        "{fault:?} in {within} passes {label}"
    );
}

#[test]
fn a_skid_buffer_loses_repeats_and_reorders_nothing() {
    let skid = || library(Skid::<U<2>>::default());
    assert_proved(&skid());
    assert_covered(&skid());
    assert_caught(skid(), "skid", Misread("spare", "inlet"), "leaves_intact");
}

#[test]
fn a_queue_loses_repeats_and_reorders_nothing() {
    assert_proved(&narrow_queue());
    assert_covered(&narrow_queue());
}

#[test]
fn the_stages_keep_their_registers() {
    assert_parts(Config::V2200);
    assert_parts(Config::ALL[1]);
}

#[test]
fn the_core_keeps_the_handshake_rules_and_never_overflows() {
    assert_proved(&subject(Config::V2200, CORE));
}

#[test]
fn traffic_flows_through_the_proved_core() {
    assert_covered(&subject(Config::V2200, CORE));
}

#[test]
fn the_proofs_hold_with_deeper_multipliers() {
    assert_parts(crate::DEEP[1]);
    for config in crate::DEEP {
        assert_proved(&subject(config, CORE));
    }
}

#[test]
fn wishbone_answers_only_when_asked_and_writes_only_what_it_acknowledges() {
    assert_proved(&wishbone(Bus::Wishbone));
    assert_proved(&wishbone(Bus::WishboneErr));
    assert_covered(&wishbone(Bus::Wishbone));
}

#[test]
fn broken_wishbone_wrappers_fail() {
    let faults = [
        (
            Set("has_read", "reading && window_read_done"),
            "answers_only",
        ),
        (
            Set("window.commit", "writing && !window_write_done"),
            "words_follow",
        ),
        (Set("window.commit", "1'b0"), "commands_follow"),
    ];
    for (fault, label) in faults {
        assert_caught(wishbone(Bus::Wishbone), "wishbone", fault, label);
    }
}

#[test]
fn setup_keeps_the_handshake_rules_and_never_overflows() {
    assert_proved(&setup(SETUP));
    assert_covered(&setup(SETUP));
    assert_covered(&setup("verite_launcher"));
}

#[test]
#[ignore = "minutes: `make formal`"]
fn broken_setups_fail() {
    #[rustfmt::skip]
    let faults = [
        ("merge", Set("queue.head_ready", "1'b1"), "a_stalled_command_holds"),
        ("setup", Set("parser.room", "1'b1"), "the_parser_stops_in_time"),
        ("setup", Set("launcher.room", "1'b1"), "the_launcher_stops_in_time"),
        ("setup", Misread("classifier_is_empty", "1'b1"), "idle_holds_nothing"),
        ("classifier", Set("list_ready", "1'b1"), "words_are_counted"),
        ("launcher", Set("last_wait", "5'd14"), "primitives_are_a_period_apart"),
        ("merge", Set("has_entry", "from_list"), "commands_are_counted"),
    ];
    for (part, fault, label) in faults {
        assert_caught(setup(SETUP), part, fault, label);
    }
}

#[test]
fn broken_queues_fail() {
    let faults = [
        (
            Set("head_free", "1'b1"),
            "offers_an_entry_after_three_cycles",
        ),
        (Set("head", "tail"), "leaves_intact_and_in_turn"),
        (Set("ram.read_address", "write_address"), "entry_is_intact"),
    ];
    for (fault, label) in faults {
        assert_caught(narrow_queue(), "fifo", fault, label);
    }
}

#[test]
fn broken_stages_fail() {
    #[rustfmt::skip]
    let faults = [
        ("credit", Misread("refund", "@ && !spend"), "counts_exactly"),
        ("issue", Misread("exact", "1'b0"), "every_write_waits_under_exact"),
        ("issue", Misread("spare", "1'b1"), "only_slot_15_runs_on"),
        ("shadow", Set("unblocked", "1'b1"), "offer_holds"),
        ("y_correction", Misread("outline_ready", "@ || outline_valid"), "operands_hold"),
        ("edge_walk", Misread("walking", "@ && !walk_valid"), "slopes_hold"),
        ("gradients", Misread("launched", "@ || written"), "step_holds"),
        ("subpixel", Misread("step_launch", "@ || late_step_row"), "keeps_the_order"),
        ("iterator", Misread("step_launch", "@ || written"), "steps_hold"),
    ];
    for (part, fault, label) in faults {
        let top = format!("verite_{part}");
        let config = Config::ALL
            .into_iter()
            .find(|&config| applies(&top, config));
        assert_caught(subject(config.unwrap(), &top), part, fault, label);
    }
}

#[test]
#[ignore = "minutes: `make formal`"]
fn every_configuration_is_proved_and_covered() {
    for config in Config::ALL.into_iter().chain(crate::DEEP) {
        assert_parts(config);
        assert_proved(&subject(config, CORE));
        assert_covered(&subject(config, CORE));
    }
}

#[test]
#[ignore = "minutes: `make formal`"]
fn the_queues_are_proved_at_their_full_widths() {
    let core = verilog::core(Config::V2200);
    let widths = core.split("verite_fifo #(.WIDTH(").skip(1);
    let widths = Vec::from_iter(widths.map(|rest| rest.split_once(')').unwrap().0));
    assert!(!widths.is_empty());
    for width in widths {
        let mut queue = narrow_queue();
        queue.verilog = (queue.verilog).replacen("WIDTH = 1", &format!("WIDTH = {width}"), 1);
        assert_proved(&queue);
    }
}

#[test]
#[ignore = "minutes: `make formal`"]
fn broken_cores_fail() {
    #[rustfmt::skip]
    let faults = [
        ("lane", Misread("fragment_ready", "1'b1"), "a_stalled_beat_holds"),
        ("lane", Set("fragment_valid", "@ && fragment_ready"), "valid_does_not_wait_for_ready"),
        ("fifo", Reset("head_valid", "head_valid"), "nothing_is_valid_after_reset"),
        ("core", Set("sequencer.room", "1'b1"), "senders_stop_in_time"),
        ("core", Set("row_credit_refund", "activity_row"), "rows_are_counted"),
        ("sequencer", Set("finished", "free"), "launch_waits_for_the_last_pixel"),
        ("sequencer", Misread("upcoming_blocking", "upcoming_launch"), "what_must_wait_does"),
        ("dispatch", Set("write_valid", "writes_head_valid"), "sends_what_has_executed"),
        ("dispatch", Set("starts.publish", "activity_row"), "queues_publish_at_once"),
        ("core", Set("dispatch.activity_row", "1'b1"), "a_start_is_there"),
    ];
    for (part, fault, label) in faults {
        assert_caught(subject(Config::V2200, CORE), part, fault, label);
    }
}
