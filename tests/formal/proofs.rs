//! The proofs of formal/, their covers, and broken designs that must fail them.

use verite::rtl::bus::Bus;
use verite::rtl::stream::Fifo;
use verite::rtl::{Config, verilog};

use super::properties::module_name;
use super::solver::Subject;

const CORE: &str = "verite_core";

/// The modules that have proofs of their own, each with the depth of its induction.
const PARTS: [(&str, usize); 8] = [
    ("verite_credit", 1),
    ("verite_issue", 6),
    ("verite_shadow", 1),
    ("verite_y_correction", 1),
    ("verite_edge_walk", 1),
    ("verite_gradients", 1),
    ("verite_subpixel", 6),
    ("verite_iterator", 1),
];

/// A queue of single bits: the core's queues differ from it only in width.
fn narrow_queue() -> Subject {
    let verilog = verilog::modules(&Fifo::<bool>::default()).unwrap();
    Subject {
        config: Config::V2200,
        top: module_name(&verilog).unwrap().into(),
        depth: 1,
        verilog,
    }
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

fn assert_parts(config: Config) {
    // Only v2200 timing has waits for writes.
    let applies = |(top, _): &(&str, usize)| *top != "verite_issue" || !config.is_fast();
    for (top, _) in PARTS.into_iter().filter(applies) {
        assert_proved(&subject(config, top));
        assert_covered(&subject(config, top));
    }
}

/// Changes `good` to `bad` in the module `within`, which must break the assertion `label`.
fn assert_caught(mut subject: Subject, within: &str, [good, bad]: [&str; 2], label: &str) {
    let start = subject.verilog.find(&format!("module {within} ")).unwrap();
    let (module, _) = subject.verilog[start..].split_once("endmodule").unwrap();
    let at = start
        + module
            .find(good)
            .unwrap_or_else(|| panic!("{within} has no `{good}`"));
    subject.verilog.replace_range(at..at + good.len(), bad);
    assert!(
        !subject.broken(label).is_empty(),
        "`{bad}` in {within} passes {label}"
    );
}

#[test]
fn a_queue_loses_repeats_and_reorders_nothing() {
    assert_proved(&narrow_queue());
    assert_covered(&narrow_queue());
}

#[test]
fn the_stages_keep_their_registers() {
    assert_parts(Config::V2200);
}

#[test]
fn the_core_keeps_the_handshake_rules_and_never_overflows() {
    assert_proved(&subject(Config::V2200, CORE));
}

#[test]
fn wishbone_answers_only_when_asked_and_writes_only_what_it_acknowledges() {
    assert_proved(&wishbone(Bus::Wishbone));
    assert_proved(&wishbone(Bus::WishboneErr));
    assert_covered(&wishbone(Bus::Wishbone));
}

#[test]
fn broken_wishbone_wrappers_fail() {
    let early = ".commit(writing && !window_write_done)";
    let faults = [
        (["has_read = selected && ", "has_read = "], "answers_only"),
        ([".commit(wrote)", early], "words_follow"),
        ([".commit(wrote)", ".commit(1'b0)"], "commands_follow"),
    ];
    for (change, label) in faults {
        assert_caught(wishbone(Bus::Wishbone), Bus::Wishbone.top(), change, label);
    }
}

#[test]
fn broken_queues_fail() {
    let faults = [
        (
            ["head_free = !valid || pop", "head_free = 1'b1"],
            "offers_an_entry_after_three_cycles",
        ),
        (
            ["head <= fetched", "head <= data"],
            "leaves_intact_and_in_turn",
        ),
        (
            ["entries[read_address]", "entries[write_address]"],
            "entry_is_intact",
        ),
    ];
    for (change, label) in faults {
        assert_caught(narrow_queue(), &narrow_queue().top, change, label);
    }
}

#[test]
fn broken_stages_fail() {
    let faults = [
        ("credit", ["spend && !refund", "spend"], "counts_exactly"),
        (
            "issue",
            ["exact || !spare", "!spare"],
            "every_write_waits_under_exact",
        ),
        ("shadow", ["!valid || ready", "1'b1"], "offer_holds"),
        (
            "y_correction",
            ["if (ready)", "if (ready || offered)"],
            "operands_hold",
        ),
        (
            "edge_walk",
            ["if (!walking)", "if (!walking || offered)"],
            "slopes_hold",
        ),
        (
            "gradients",
            ["if (launch)", "if (launch || written)"],
            "step_holds",
        ),
        (
            "subpixel",
            ["late_step_launch <= ", "late_step_launch <= step_launch | "],
            "keeps_the_order",
        ),
        (
            "iterator",
            ["if (launch)", "if (launch || written)"],
            "steps_hold",
        ),
    ];
    for (part, change, label) in faults {
        let top = format!("verite_{part}");
        assert_caught(subject(Config::V2200, &top), &top, change, label);
    }
}

#[test]
#[ignore = "minutes: `make formal`"]
fn every_configuration_is_proved_and_covered() {
    for config in Config::ALL {
        assert_parts(config);
        assert_proved(&subject(config, CORE));
        assert_covered(&subject(config, CORE));
    }
}

#[test]
#[ignore = "minutes: `make formal`"]
fn the_queues_are_proved_at_their_full_widths() {
    let mut proved = vec![];
    for config in Config::ALL {
        for module in verilog::core(config).split("endmodule") {
            let queue = module_name(module).filter(|name| name.starts_with("verite_fifo"));
            if let (Some(top), false) = (queue, proved.contains(&module.to_string())) {
                assert_proved(&subject(config, top));
                proved.push(module.to_string());
            }
        }
    }
    assert!(!proved.is_empty());
}

#[test]
#[ignore = "minutes: `make formal`"]
fn broken_cores_fail() {
    let faults = [
        (
            "lane",
            ["ready || fence_shown", "1'b1"],
            "a_stalled_beat_holds",
        ),
        (
            "lane",
            ["assign offering = ", "assign offering = ready && "],
            "valid_does_not_wait_for_ready",
        ),
        (
            "fifo_texel",
            [" valid <= 1'b0;", ""],
            "nothing_is_valid_after_reset",
        ),
        (
            "core",
            [".room(beat_credit_room)", ".room(1'b1)"],
            "senders_stop_in_time",
        ),
        (
            "core",
            ["activity_launched || activity_row", "activity_row"],
            "rows_are_counted",
        ),
        (
            "sequencer",
            ["free && !rows_left", "free"],
            "launch_waits_for_the_last_pixel",
        ),
        (
            "sequencer",
            ["!upcoming_blocking", "!upcoming_launch"],
            "no_write_but_to_slot_15_while_busy",
        ),
    ];
    for (part, change, label) in faults {
        assert_caught(
            subject(Config::V2200, CORE),
            &format!("verite_{part}"),
            change,
            label,
        );
    }
}
