//! Each parameter's plane, and the loads that bring it to the engine.

use super::commands::Commands;
use super::perspective::Lens;
use super::plane::{Draft, Fit, MOST_HALVINGS, Plane, Weights};
use super::shape::Shape;
use super::vertex::Attribute;
use verite_isa::{Parameter, Primitive};

/// A word, or none, for each parameter.
pub(super) type Words = [Option<u32>; Parameter::ALL.len()];

/// The plane of each parameter whose attribute is named.
fn planes(shape: &Shape) -> [Option<Plane>; 12] {
    use Parameter::{Q, U, V};
    let names = |parameter: Parameter| shape.corners[0].names(parameter.into());
    let values = |parameter: Parameter| match parameter {
        Q => [1 << Q.fraction_bits(); 3],
        _ => shape
            .corners
            .map(|corner| corner.values[parameter as usize]),
    };
    let has_perspective = shape.corners[0].names(Attribute::W);
    let weights = Weights::new(shape);
    let mut planes = [None; 12];
    for parameter in Parameter::ALL {
        let is_texture = matches!(parameter, Q | U | V);
        if names(parameter) && !(is_texture && has_perspective) {
            let draft = Draft::new(shape, &weights, parameter, values(parameter));
            let along = draft.along.excess();
            let fit = Fit {
                start: 0,
                along,
                across: along.max(draft.across.excess()),
                is_upward: is_texture,
            };
            planes[parameter as usize] = Some(draft.fitted(shape, fit));
        }
    }
    if has_perspective {
        let lens = Lens::new(shape);
        let drafts = [Q, U, V].map(|parameter| {
            let values = values(parameter);
            let values = lens.as_ref().map_or(values, |lens| lens.scaled(values));
            Draft::new(shape, &weights, parameter, values)
        });
        let excess = drafts
            .iter()
            .map(|d| d.along.excess().max(d.across.excess()));
        let across = excess.fold(0, i32::max);
        let halvings = across.min(MOST_HALVINGS);
        let fit = Fit {
            start: halvings,
            along: halvings,
            across,
            is_upward: lens.is_none_or(|lens| lens.is_faint(halvings)),
        };
        for (parameter, draft) in [Q, U, V].into_iter().zip(&drafts) {
            planes[parameter as usize] = names(parameter).then(|| draft.fitted(shape, fit));
        }
    }
    planes
}

/// Appends the loads of the named parameters, and of the start values in `reloads`.
pub(super) fn load(shape: &Shape, reloads: &Words, commands: &mut Commands) {
    use Parameter::*;
    let planes = planes(shape);
    for pair @ [even, odd] in [[Z, Q], [U, V], [R, A], [G, B], [R2, F], [G2, B2]] {
        let words = |value: fn(Plane) -> i32| {
            pair.map(|parameter| planes[parameter as usize].map(|plane| value(plane) as u32))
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
