//! Normals for the corners that the file gives none.

use std::collections::HashMap;

use glam::DVec3;

use super::{Corner, Face, polygon};

/// Faces that meet at more than 58 degrees, as a nut's do, keep a crease: this is its cosine.
const CREASE: f64 = 0.53;

/// Where more faces than this meet, each keeps its own normal, so that time stays linear.
const MOST_NEIGHBOURS: usize = 64;

/// A corner, as its face's share in the normals at a position.
struct Share {
    position: usize,
    corner: usize,
    normal: DVec3,
    angle: f64,
}

/// Gives each corner without a normal the mean of the faces that meet smoothly at its position,
/// and turns every normal to the side from which its face winds counter-clockwise.
pub fn complete(corners: &mut [Corner], faces: &[Face]) {
    let mut positions = HashMap::new();
    let mut shares = Vec::new();
    for face in faces {
        let normal = face.area.normalize_or_zero();
        for (index, corner) in face.corners.clone().enumerate() {
            if corners[corner].normal != DVec3::ZERO {
                corners[corner].normal *= corners[corner].normal.dot(normal).signum();
                continue;
            }
            let [before, after] = polygon::sides(&corners[face.corners.clone()], index);
            // Adding zero makes -0 and 0 the same bits.
            let bits = (corners[corner].position + 0.0)
                .to_array()
                .map(f64::to_bits);
            let next = positions.len();
            shares.push(Share {
                position: *positions.entry(bits).or_insert(next),
                corner,
                normal,
                angle: libm::atan2(before.cross(after).length(), before.dot(after)),
            });
        }
    }
    shares.sort_by_key(|share| share.position);
    for meeting in shares.chunk_by(|a, b| a.position == b.position) {
        let neighbours = if meeting.len() <= MOST_NEIGHBOURS {
            meeting
        } else {
            &[]
        };
        for own in meeting {
            // A neighbour may wind the other way.
            let smooth = neighbours.iter().filter_map(|other| {
                let cosine = other.normal.dot(own.normal);
                (cosine.abs() > CREASE).then(|| other.normal * other.angle.copysign(cosine))
            });
            corners[own.corner].normal = smooth.sum::<DVec3>().normalize_or(own.normal);
        }
    }
}
