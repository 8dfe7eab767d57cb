//! Each parameter's plane, and the loads that bring it to the engine.

use super::commands::Commands;
use super::perspective::Lens;
use super::plane::{Draft, Fit, MOST_HALVINGS, Plane, Weights};
use super::shape::Shape;
use verite_isa::Parameter::{self, *};
use verite_isa::Primitive;

/// A word, or none, for each parameter.
pub(super) type Words = [Option<u32>; Parameter::ALL.len()];

/// The plane of a parameter that is not divided.
fn alone(shape: &Shape, weights: &Weights, parameter: Parameter) -> Plane {
    let draft = Draft::new(shape, weights, parameter, values(shape, parameter));
    let along = draft.along.excess();
    let fit = Fit {
        start: 0,
        along,
        across: along.max(draft.across.excess()),
        is_upward: matches!(parameter, U | V),
    };
    draft.fitted(shape, fit)
}

/// Those of Q, U and V, with perspective on.
fn together(shape: &Shape, weights: &Weights) -> [Plane; 3] {
    let lens = Lens::new(shape);
    let draft = |parameter, values| {
        let values = lens.as_ref().map_or(values, |lens| lens.scaled(values));
        Draft::new(shape, weights, parameter, values)
    };
    let q = draft(Q, [1 << Q.fraction_bits(); 3]);
    let (u, v) = (draft(U, values(shape, U)), draft(V, values(shape, V)));
    let excess = |draft: &Draft| draft.along.excess().max(draft.across.excess());
    let across = excess(&q).max(excess(&u)).max(excess(&v));
    let halvings = across.min(MOST_HALVINGS);
    let fit = Fit {
        start: halvings,
        along: halvings,
        across,
        is_upward: lens.is_none_or(|lens| lens.is_faint(shape, halvings)),
    };
    [
        q.fitted(shape, fit),
        u.fitted(shape, fit),
        v.fitted(shape, fit),
    ]
}

#[inline(always)]
fn values(shape: &Shape, parameter: Parameter) -> [i32; 3] {
    let value = |corner: usize| shape.corners[corner].values[parameter as usize];
    [value(0), value(1), value(2)]
}

/// Appends the loads of the named parameters, and of the start values in `reloads`.
pub(super) fn load(shape: &Shape, reloads: &Words, commands: &mut Commands) {
    let names = |parameter: Parameter| shape.corners[0].names(parameter.into());
    let weights = Weights::new(shape);
    let divided = names(Q).then(|| together(shape, &weights));
    let plane = |parameter| match (parameter, &divided) {
        _ if !names(parameter) => None,
        (Q, Some([plane, ..])) | (U, Some([_, plane, _])) | (V, Some([.., plane])) => Some(*plane),
        _ => Some(alone(shape, &weights, parameter)),
    };
    for &[even, odd] in &[[Z, Q], [U, V], [R, A], [G, B], [R2, F], [G2, B2]] {
        let (first, second) = (plane(even), plane(odd));
        let words = |value: fn(Plane) -> i32| {
            [
                first.map(|plane| value(plane) as u32),
                second.map(|plane| value(plane) as u32),
            ]
        };
        let along = words(|plane| plane.along);
        match shape.primitive {
            Primitive::Triangle => {
                commands.load_pair(even.span_gradient(), words(|plane| plane.across));
                commands.load_pair(even.edge_gradient(), along);
            }
            Primitive::Line | Primitive::AaEdge => commands.load_pair(even.edge_gradient(), along),
            Primitive::Span => commands.load_pair(even.span_gradient(), along),
            Primitive::Dot => {}
        }
        let [first, second] = words(|plane| plane.start);
        let starts = [
            first.or(reloads[even as usize]),
            second.or(reloads[odd as usize]),
        ];
        commands.load_pair(even.start(), starts);
    }
}
