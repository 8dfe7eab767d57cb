//! The chart of `docs/performance.md`: each design's rate on each set, against the peer's.

use svg::Document;
use svg::node::element::{Element, Rectangle};
use svg::node::{Node, Text};

use crate::hardware::{PEER, Rate};
use crate::inputs::TriangleSet;

const COLOURS: [&str; 6] = [
    "#94a3b8", "#cbd5e1", "#f59e0b", "#93c5fd", "#3b82f6", "#1e3a8a",
];
const BAR: f64 = 28.0;
const GROUP: f64 = 220.0;
const FLOOR: f64 = 270.0;
const TALLEST: f64 = 190.0;

fn label(x: f64, y: f64, anchor: &str, text: impl Into<String>) -> Element {
    let mut label = Element::new("text");
    label.assign("x", x);
    label.assign("y", y.round());
    label.assign("text-anchor", anchor);
    label.append(Text::new(text));
    label
}

fn patch(x: f64, y: f64, width: f64, height: f64, colour: &str) -> Rectangle {
    let placed = Rectangle::new().set("x", x).set("y", y.round());
    placed
        .set("width", width)
        .set("height", height.round())
        .set("fill", colour)
}

pub fn draw(sets: &[TriangleSet], rates: &[Rate]) -> Document {
    let ratio = |rate: &Rate, set| rate.against(&rates[0], set);
    let compared = Vec::from_iter((0..sets.len()).filter(|&set| rates[0].on(set).is_some()));
    let ratios = compared
        .iter()
        .flat_map(|&set| rates.iter().filter_map(move |rate| ratio(rate, set)));
    let scale = TALLEST / ratios.fold(1.0, f64::max);

    let (width, height) = (GROUP * compared.len().max(3) as f64 + 10.0, FLOOR + 30.0);
    let title = format!(
        "Triangles a second, as a multiple of {PEER}'s. A white line marks the portable Verilog."
    );
    let mut chart = Document::new()
        .set("viewBox", (0, 0, width, height))
        .set("style", "font: 12px sans-serif")
        .add(patch(0.0, 0.0, width, height, "white"))
        .add(label(20.0, 22.0, "start", title));
    let mut legend_x = 20.0;
    for (rate, colour) in rates.iter().zip(COLOURS) {
        chart.append(patch(legend_x, 35.0, 12.0, 12.0, colour));
        chart.append(label(legend_x + 17.0, 45.0, "start", &rate.design));
        legend_x += 28.0 + 6.5 * rate.design.len() as f64;
    }
    for (group, &set) in compared.iter().enumerate() {
        let left = 20.0 + GROUP * group as f64;
        let name = format!("set {}", sets[set].name);
        chart.append(label(left + 3.0 * BAR, FLOOR + 18.0, "middle", name));
        for (place, (rate, colour)) in rates.iter().zip(COLOURS).enumerate() {
            let portable = rates
                .iter()
                .find(|other| other.design.clone() + "-ecp5" == rate.design);
            let portable = portable.and_then(|portable| ratio(portable, set));
            let Some(ratio) = ratio(rate, set) else {
                continue;
            };
            let (x, top) = (left + BAR * place as f64, FLOOR - (ratio * scale).round());
            chart.append(patch(x, top, BAR - 2.0, FLOOR - top, colour));
            if let Some(portable) = portable {
                chart.append(patch(x, FLOOR - portable * scale, BAR - 2.0, 1.0, "white"));
            }
            chart.append(label(
                x + BAR / 2.0 - 1.0,
                top - 4.0,
                "middle",
                format!("{ratio:.1}"),
            ));
        }
    }
    chart
}
