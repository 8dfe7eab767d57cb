//! From an OBJ file to a [`Mesh`].

use std::{collections::HashMap, io, path::Path};

use glam::{DVec2, DVec3};

use super::{
    Corner, Face, Mesh, MeshError,
    material::{Library, Material},
    normals, polygon, statement,
    vet::Vetted,
};
use crate::picture::Texture;

/// The colour of a face that has no texture, no material and no vertex colours.
const CLAY: DVec3 = DVec3::new(0.93, 0.80, 0.66);

/// Texture coordinates stop here, where a pixel spans very many repeats anyway.
const UV_LIMIT: DVec2 = DVec2::splat(1e9);

pub fn read(path: &Path, texture: Option<&Texture>) -> Result<Mesh, MeshError> {
    let mut vetted = Vetted::default();
    // tobj asks for the materials' numbers when it meets this line.
    vetted.text.push_str("mtllib all\n");
    statement::for_each(path, |keyword, rest| vetted.push(keyword, rest))?;

    let numbers = vetted.materials.values().map(|&id| (id.to_string(), id));
    let options = tobj::LoadOptions {
        single_index: true,
        ..Default::default()
    };
    let (models, _) = tobj::load_obj_buf(&mut vetted.text.as_bytes(), &options, |_| {
        Ok((Vec::new(), numbers.clone().collect()))
    })
    .map_err(|error| statement::unreadable(path, io::Error::other(error)))?;
    drop(vetted.text);

    let mut library = Library::read(path, &vetted.libraries)?;
    let unnamed = Material {
        texture: texture.cloned(),
        ..Material::default()
    };
    let mut materials = HashMap::from([(None, unnamed)]);
    for (name, &id) in &vetted.materials {
        materials.insert(Some(id), library.material(name, texture)?);
    }

    // Scanners write vertex colours from 0 to 255, and modellers from 0 to 1.
    let mut channels = models.iter().flat_map(|model| &model.mesh.vertex_color);
    let white = if channels.any(|&channel| channel > 2.0) {
        255.0
    } else {
        1.0
    };
    let mut mesh = Mesh::default();
    for model in models {
        append(
            &mut mesh,
            &model.mesh,
            &materials[&model.mesh.material_id],
            white,
        );
    }
    if mesh.faces.is_empty() {
        return Err(MeshError::NoFaces { path: path.into() });
    }
    let has_texture = materials
        .values()
        .any(|material| material.texture.is_some());
    if has_texture && mesh.faces.iter().all(|face| face.texture.is_none()) {
        let warning = "the faces have no texture coordinates (`vt`); drawing without the texture";
        library.warnings.insert(warning.into());
    }
    let located = |warning| format!("{}: {warning}", path.display());
    mesh.material_files = library.files();
    mesh.warnings = library.warnings.iter().map(located).collect();

    normalize(&mut mesh.corners);
    for face in &mut mesh.faces {
        face.area = polygon::area(&mesh.corners[face.corners.clone()]);
    }
    normals::complete(&mut mesh.corners, &mesh.faces);
    Ok(mesh)
}

fn append(mesh: &mut Mesh, model: &tobj::Mesh, material: &Material, white: f64) {
    let texture = material
        .texture
        .as_ref()
        .filter(|_| !model.texcoords.is_empty());
    let triple = |values: &[f64], index| values.as_chunks().0.get(index).copied().map(DVec3::from);
    let corner = |&index: &u32| {
        let index = index as usize;
        let uv = model.texcoords.as_chunks::<2>().0.get(index).copied();
        let uv = DVec2::from(uv.unwrap_or_default()) * material.placement.scale;
        let uv = (uv + material.placement.offset).clamp(-UV_LIMIT, UV_LIMIT);
        let painted = triple(&model.vertex_color, index).filter(|color| color.x >= 0.0);
        // Exporters write a grey or black Kd beside a texture that is meant to replace it.
        let color = match (painted, texture) {
            (Some(color), _) => color / white,
            (None, Some(_)) => DVec3::ONE,
            (None, None) => material.color.unwrap_or(CLAY),
        };
        Corner {
            position: triple(&model.positions, index).unwrap_or_default(),
            normal: triple(&model.normals, index)
                .unwrap_or_default()
                .normalize_or_zero(),
            // OBJ's v runs up the image.
            uv: DVec2::new(uv.x, 1.0 - uv.y),
            color: color.clamp(DVec3::ZERO, DVec3::ONE),
        }
    };

    let mut start = mesh.corners.len();
    mesh.corners.extend(model.indices.iter().map(corner));
    // tobj lists no sizes when all faces are triangles.
    let mut sizes = model.face_arities.iter();
    while start < mesh.corners.len() {
        let end = start + sizes.next().map_or(3, |&size| size as usize);
        mesh.faces.push(Face {
            corners: start..end,
            area: DVec3::ZERO,
            texture: texture.cloned(),
        });
        start = end;
    }
}

/// Moves and scales the corners until their box is centred and reaches from -1 to 1.
fn normalize(corners: &mut [Corner]) {
    // Halves, so that the largest numbers do not overflow.
    let halves = || corners.iter().map(|corner| corner.position / 2.0);
    let low = halves().fold(DVec3::INFINITY, DVec3::min);
    let high = halves().fold(DVec3::NEG_INFINITY, DVec3::max);
    let reach = (high - low).max_element().max(f64::MIN_POSITIVE);
    for corner in corners {
        corner.position = (corner.position - (low + high)) / reach;
    }
}
