//! Faces with any number of corners.

use glam::DVec3;

use super::Corner;

/// The vector that is as long as a face's area, toward the side from which it winds
/// counter-clockwise.
pub fn area(corners: &[Corner]) -> DVec3 {
    let from_first = |corner: &Corner| corner.position - corners[0].position;
    let fan = corners
        .array_windows()
        .map(|[a, b]| from_first(a).cross(from_first(b)));
    fan.sum::<DVec3>() / 2.0
}

/// The positions of the corners before and after one, relative to it.
pub fn sides(corners: &[Corner], index: usize) -> [DVec3; 2] {
    [corners.len() - 1, 1]
        .map(|step| corners[(index + step) % corners.len()].position - corners[index].position)
}

/// Replaces `triangles` with triples of indices that cover a face with the given [`area`].
pub fn triangulate(corners: &[Corner], area: DVec3, triangles: &mut Vec<usize>) {
    triangles.clear();
    let is_reflex = |index| {
        let [before, after] = sides(corners, index);
        after.cross(before).dot(area) < 0.0
    };
    match area.try_normalize() {
        Some(normal) if corners.len() > 3 && (0..corners.len()).any(is_reflex) => {
            let (x, y) = normal.any_orthonormal_pair();
            let flat = corners
                .iter()
                .map(|corner| [x, y].map(|axis| axis.dot(corner.position)));
            earcut::Earcut::new().earcut(flat, &[], triangles);
        }
        _ => triangles.extend((2..corners.len()).flat_map(|next| [0, next - 1, next])),
    }
}
