//! Material files, of which only diffuse colours and textures matter here.

use std::{
    collections::{BTreeSet, HashMap},
    path::{Path, PathBuf},
};

use glam::{DVec2, DVec3};

use super::{
    LineError, MeshError,
    statement::{self, number, words},
};
use crate::{limits::MAX_MESH_TEXELS, picture::Texture};

/// What a face is made of.
#[derive(Clone, Debug, Default)]
pub struct Material {
    pub color: Option<DVec3>,
    pub texture: Option<Texture>,
    pub placement: Placement,
}

/// How a texture is laid over the mesh's coordinates.
#[derive(Clone, Copy, Debug)]
pub struct Placement {
    pub scale: DVec2,
    pub offset: DVec2,
}

impl Default for Placement {
    fn default() -> Self {
        Self {
            scale: DVec2::ONE,
            offset: DVec2::ZERO,
        }
    }
}

/// The materials that a mesh's files define, with their textures still unread.
#[derive(Default)]
pub struct Library {
    definitions: HashMap<String, Definition>,
    textures: HashMap<PathBuf, Texture>,
    texels: u64,
    files: BTreeSet<PathBuf>,
    /// What was named but not found.
    pub warnings: BTreeSet<String>,
    incomplete: bool,
}

#[derive(Default)]
struct Definition {
    material: Material,
    image: Option<PathBuf>,
}

impl Library {
    /// Reads the files that the `mtllib` statements of `mesh` name.
    pub fn read(mesh: &Path, statements: &BTreeSet<String>) -> Result<Self, MeshError> {
        let mut library = Self::default();
        for statement in statements {
            // A statement holds either one name, perhaps with spaces, or several.
            let several = statement.split_whitespace().map(|name| beside(mesh, name));
            let mut paths: Vec<_> = several.filter(|path| path.is_file()).collect();
            let whole = beside(mesh, statement);
            if whole.is_file() || paths.is_empty() {
                paths = vec![whole];
            }
            for path in paths {
                match library.find(&path, "material file") {
                    Some(file) if library.files.contains(&file) => {}
                    Some(file) => {
                        library.files.insert(file);
                        library.read_file(&path)?;
                    }
                    None => library.incomplete = true,
                }
            }
        }
        Ok(library)
    }

    /// The material files that were read, and the images that they name.
    pub fn files(&self) -> Vec<PathBuf> {
        let images = self.definitions.values().flat_map(|named| &named.image);
        self.files.iter().chain(images).cloned().collect()
    }

    fn read_file(&mut self, path: &Path) -> Result<(), MeshError> {
        let mut defined: Vec<(String, Definition)> = Vec::new();
        statement::for_each(path, |keyword, rest| {
            if keyword == "newmtl" {
                defined.push((rest.into(), Definition::default()));
            }
            let Some((_, definition)) = defined.last_mut() else {
                return Ok(());
            };
            if keyword.eq_ignore_ascii_case("Kd") {
                definition.material.color = Some(color(rest)?);
            } else if keyword.eq_ignore_ascii_case("map_Kd") && !rest.is_empty() {
                let (placement, image) = texture_map(rest)?;
                definition.material.placement = placement;
                definition.image = Some(beside(path, image));
            }
            Ok(())
        })?;
        self.definitions.extend(defined);
        Ok(())
    }

    /// The material called `name`. With `texture`, it has that one in place of its own.
    pub fn material(
        &mut self,
        name: &str,
        texture: Option<&Texture>,
    ) -> Result<Material, MeshError> {
        let (mut material, image) = match self.definitions.get(name) {
            Some(definition) => (definition.material.clone(), definition.image.clone()),
            None => {
                // A missing file has been reported, and a mesh that names none expects none.
                if !self.incomplete && !self.definitions.is_empty() {
                    self.warnings
                        .insert(format!("no material file defines {name:?}"));
                }
                Default::default()
            }
        };
        material.texture = match (texture, image) {
            (None, Some(image)) => self.texture(&image)?,
            _ => texture.cloned(),
        };
        Ok(material)
    }

    fn texture(&mut self, path: &Path) -> Result<Option<Texture>, MeshError> {
        let Some(file) = self.find(path, "texture") else {
            return Ok(None);
        };
        if !self.textures.contains_key(&file) {
            let texture = Texture::open(path)?;
            self.texels += u64::from(texture.width()) * u64::from(texture.height());
            if self.texels > MAX_MESH_TEXELS {
                return Err(MeshError::TooManyTexels { path: path.into() });
            }
            self.textures.insert(file.clone(), texture);
        }
        Ok(self.textures.get(&file).cloned())
    }

    /// A file's one true name, or a warning that it is not there.
    fn find(&mut self, path: &Path, what: &str) -> Option<PathBuf> {
        let file = path.canonicalize().ok().filter(|file| file.is_file());
        if file.is_none() {
            self.warnings.insert(format!(
                "the {what} {path:?} is missing; drawing without it"
            ));
        }
        file
    }
}

/// The file that `referrer` calls `name`. Exporters write Windows paths, and absolute ones that
/// only held on their own machine, so a file of that name in the same folder will do as well.
fn beside(referrer: &Path, name: &str) -> PathBuf {
    let name = name.trim_matches('"').replace('\\', "/");
    let as_written = referrer.with_file_name("").join(&name);
    let in_folder = referrer.with_file_name(as_written.file_name().unwrap_or_default());
    if !as_written.is_file() && in_folder.is_file() {
        in_folder
    } else {
        as_written
    }
}

fn color(rest: &str) -> Result<DVec3, LineError> {
    match words(rest).map(number).collect::<Result<Vec<_>, _>>()?[..] {
        [grey] => Ok(DVec3::splat(grey)),
        [r, g, b] | [r, g, b, _] => Ok(DVec3::new(r, g, b)),
        ref numbers => Err(LineError::Count {
            expected: "`Kd r g b`",
            found: numbers.len(),
        }),
    }
}

/// Splits `map_Kd`'s options from its file name, which may hold spaces.
fn texture_map(mut rest: &str) -> Result<(Placement, &str), LineError> {
    fn first_word(text: &str) -> Option<(&str, &str)> {
        let (word, after) = text.split_once(char::is_whitespace)?;
        Some((word, after.trim_start()))
    }
    let is_numeric = |word: &str| word.replace(',', ".").parse::<f64>().is_ok();

    let mut placement = Placement::default();
    while let Some((option, after)) = first_word(rest).filter(|(word, _)| word.starts_with('-')) {
        rest = after;
        // Every option has one argument, and some have more numbers after it.
        let mut arguments = Vec::new();
        while let Some((word, after)) = first_word(rest)
            && (arguments.is_empty() || arguments.len() < 3 && is_numeric(word))
        {
            arguments.push(word);
            rest = after;
        }
        let target = match option {
            "-s" => &mut placement.scale,
            "-o" => &mut placement.offset,
            _ => continue,
        };
        for (axis, word) in arguments.into_iter().take(2).enumerate() {
            target[axis] = number(word)?;
        }
    }
    Ok((placement, rest))
}
