//! Which of the core's signals a view shows, and how their values read.

use wildmatch::WildMatch;

use super::view::{Group, Radix, Row};
use super::{CORE, RUN};
use crate::isa::Parameter;
use crate::record::{RecordError, Taps};
use crate::rtl::Config;
use crate::rtl::hdl::Signal;

/// The view of a whole core, in pipeline order. A line that is not indented begins a group, which
/// starts folded if the line ends in `...`. Any other has a signal's path and its caption.
/// A line with `{p}` is repeated for each parameter.
const PIPELINE: &str = "\
Clock
    clk clk
    run.cycle cycle
Commands
    run.offered_opcode opcode
    run.offered_register register
Issue...
    issue.taken taken
    issue.valid valid
    issue.instruction_write_bank bank
    issue.instruction_write_pair pair
    issue.instruction_write_even even
    issue.instruction_write_odd odd
    issue.instruction_launch launch
    issue.instruction_waits waits
Shadow...
    shadow.valid valid
    shadow.outline_style_kind type
    shadow.outline_style_leftward leftward
    shadow.outline_style_swapxy swapxy
    shadow.outline_x_top XTop
    shadow.outline_y_top YTop
    shadow.outline_x_mid XMid
    shadow.outline_y_mid YMid
    shadow.outline_y_bot YBot
    shadow.slope_0 dXLong
    shadow.slope_1 dXTop
    shadow.slope_2 dXBot
Y correction...
    y_correction.valid valid
    y_correction.rows_first first row
    y_correction.rows_last last row
    y_correction.rows_fraction fy
    y_correction.start_0 long edge
    y_correction.start_1 upper edge
    y_correction.start_2 lower edge
Edge walk
    edge_walk.walking walking
    edge_walk.crossing_style_kind type
    edge_walk.y row
    edge_walk.x_0 long edge
    edge_walk.x_1 upper edge
    edge_walk.x_2 lower edge
Row bounds...
    row_bounds.valid valid
    row_bounds.row_y row
    row_bounds.row_x first pixel
    row_bounds.row_more more pixels
    row_bounds.row_empty empty
    row_bounds.row_fraction fx or fy
Sequencer
    run.opcode opcode
    run.register register
    sequencer.waited waits
    activity_launched launch
    run.primitive primitive
    busy busy
    run.phase phase
Subpixel...
    subpixel.late_step_row row
    subpixel.offset_0 Z
    subpixel.offset_1 Q
    subpixel.offset_2 U
    subpixel.offset_3 V
Span walk
    span_walk.beat_lanes lanes
    span_walk.values_0_z Z
    span_walk.values_0_q Q
    span_walk.values_0_u U
Parameters...
    span_walk.values_0_{p} *
Divide...
    lanes_0.perspective.divide divide
    lanes_0.perspective.q Q
    lanes_0.perspective.texel_u u
    lanes_0.perspective.texel_v v
Fragments
    m_axis_frag_tvalid valid
    m_axis_frag_tready ready
    m_axis_frag_tdata_0_position_x x
    m_axis_frag_tdata_0_position_y y
    m_axis_frag_tdata_0_shade_z z
    m_axis_frag_tdata_0_texel_u u
    m_axis_frag_tdata_0_texel_v v
Colours...
    m_axis_frag_tdata_0_shade_r r
    m_axis_frag_tdata_0_shade_g g
    m_axis_frag_tdata_0_shade_b b
    m_axis_frag_tdata_0_shade_a a
    m_axis_frag_tdata_0_shade_r2 r2
    m_axis_frag_tdata_0_shade_g2 g2
    m_axis_frag_tdata_0_shade_b2 b2
    m_axis_frag_tdata_0_shade_f f
    m_axis_frag_tdata_0_shade_coverage coverage
Status...
    s_axis_cmd_tready cmd ready
    idle idle
    synced synced
    fault fault
";

/// The fraction bits of the signals that are not a parameter's. The first match counts.
const FRACTION_BITS: [(&str, u32); 15] = [
    ("*outline_x_*", 16),
    ("*outline_y_*", 16),
    ("shadow.slope_?", 16),
    ("y_correction.*slope_?", 16),
    ("y_correction.y_?", 16),
    ("y_correction.held_x_*", 16),
    ("y_correction.vertex", 16),
    ("y_correction.st*_?", 32),
    ("edge_walk.st*_?", 32),
    ("edge_walk.slope_?", 32),
    ("edge_walk.x_?", 32),
    ("*.crossing_x_fraction", 32),
    ("*_fraction", 16),
    ("*texel_?", 16),
    ("*.quotient", 16),
];

/// The default view.
pub fn pipeline(taps: &Taps, labels: &[Signal], config: Config) -> Result<Vec<Group>, RecordError> {
    let points = Points::new();
    let row = |path: &str, caption: &str| -> Result<Row, RecordError> {
        let label = labels
            .iter()
            .find(|label| path == format!("{RUN}.{}", label.name));
        let row = match label {
            Some(label) => points.row(RUN, label),
            None if path == "clk" => clock(),
            None => points.row(CORE, &taps.signals[taps.index(path)?]),
        };
        Ok(row.captioned(caption))
    };
    let mut groups: Vec<Group> = vec![];
    for line in PIPELINE.lines() {
        let signal = line
            .strip_prefix("    ")
            .and_then(|line| line.split_once(' '));
        match (signal, groups.last_mut()) {
            (Some((path, caption)), Some(group)) => match path.strip_suffix("{p}") {
                None => group.rows.push(row(path, caption)?),
                Some(stem) => {
                    for name in Parameter::ALL.map(Parameter::name) {
                        group
                            .rows
                            .push(row(&format!("{stem}{}", name.to_lowercase()), name)?);
                    }
                }
            },
            _ => groups.push(Group {
                title: line.trim_end_matches('.').into(),
                is_folded: line.ends_with('.'),
                rows: vec![],
            }),
        }
    }
    for lane in 1..config.lanes() {
        let stem = format!("m_axis_frag_tdata_{lane}_");
        let fields = taps
            .signals
            .iter()
            .filter(|s| s.scope.is_empty() && s.name.starts_with(&stem));
        let rows = fields.map(|signal| {
            let field = signal.leaf.path.last().unwrap_or(&signal.name);
            points.row(CORE, signal).captioned(field)
        });
        let group = Group {
            title: format!("Lane {lane}"),
            is_folded: true,
            rows: rows.collect(),
        };
        groups.insert(groups.len() - 1, group);
    }
    Ok(groups)
}

/// The view of the signals that a filter has kept: all of them, with a group for each stage.
pub fn by_block(signals: &[Signal], labels: &[Signal]) -> Vec<Group> {
    let points = Points::new();
    let labels = labels
        .iter()
        .map(|label| points.row(RUN, label).captioned(&label.name));
    let mut groups = vec![Group {
        title: RUN.into(),
        is_folded: false,
        rows: [clock().captioned("clk")]
            .into_iter()
            .chain(labels)
            .collect(),
    }];
    for signal in signals {
        let path = signal.path();
        let (title, caption) = path.split_once('.').unwrap_or((CORE, &path));
        let place = groups.iter().position(|group| group.title == title);
        let place = place.unwrap_or_else(|| {
            groups.push(Group {
                title: title.into(),
                is_folded: false,
                rows: vec![],
            });
            groups.len() - 1
        });
        groups[place]
            .rows
            .push(points.row(CORE, signal).captioned(caption));
    }
    groups
}

fn clock() -> Row {
    Row::new(format!("{CORE}.clk"), Radix::Binary)
}

/// Where the binary point is in each signal that has one, and the least width of such a signal.
struct Points(Vec<(WildMatch, u32, usize)>);

impl Points {
    fn new() -> Self {
        let mut points: Vec<_> = (FRACTION_BITS.iter())
            .map(|&(pattern, bits)| (WildMatch::new(pattern), bits, 16))
            .collect();
        let mut corrected = 0..;
        for parameter in Parameter::ALL {
            let name = parameter.name().to_lowercase();
            let mut patterns = vec![
                format!("span_walk.iterators_{name}.*"),
                format!("span_walk.values_?_{name}"),
                format!("lanes_?.value_{name}"),
                format!("lanes_?.*.{name}"),
            ];
            if let Some(place) = parameter.is_corrected().then(|| corrected.next()).flatten() {
                patterns.push(format!("*.offset_{place}"));
            }
            let bits = parameter.fraction_bits();
            points.extend(
                patterns
                    .iter()
                    .map(|pattern| (WildMatch::new(pattern), bits, 32)),
            );
        }
        Self(points)
    }

    fn row(&self, top: &str, signal: &Signal) -> Row {
        let (path, leaf) = (signal.path(), &signal.leaf);
        if !leaf.states.is_empty() || leaf.width == 1 {
            let radix = if leaf.states.is_empty() {
                Radix::Binary
            } else {
                Radix::Name
            };
            return Row::new(format!("{top}.{path}"), radix);
        }
        let mut points = self.0.iter();
        let point = points.find(|(glob, _, width)| leaf.width >= *width && glob.matches(&path));
        let is_coordinate =
            ["x", "y", "first", "last"].contains(&path.rsplit(['.', '_']).next().unwrap_or(""));
        let radix = match point {
            Some(&(_, fraction_bits, _)) => Radix::Decimal {
                signed: leaf.signed,
                fraction_bits,
            },
            None if path.ends_with("lanes") || path.ends_with("fault") => Radix::Binary,
            None if leaf.width > 17 && !leaf.signed => Radix::Hex,
            None => Radix::Decimal {
                signed: leaf.signed || is_coordinate,
                fraction_bits: 0,
            },
        };
        Row::new(format!("{top}.{path}[{}:0]", leaf.width - 1), radix)
    }
}
