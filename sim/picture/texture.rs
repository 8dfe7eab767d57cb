//! Textures: reading them, and looking texels up.

use std::{
    fmt,
    io::Cursor,
    path::{Path, PathBuf},
    sync::Arc,
};

use image::{DynamicImage, ImageDecoder, ImageError, ImageFormat, ImageReader};

use crate::limits::{self, MAX_TEXTURE_SIDE};

/// How a texture is read between its texels.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
pub enum Filter {
    /// The texel that holds the point.
    Nearest,
    /// The four texels around the point, weighted by their distances.
    #[default]
    Bilinear,
}

/// An RGBA image that repeats in both directions. Row 0 is the top, and clones share the texels.
#[derive(Clone)]
pub struct Texture {
    width: u32,
    height: u32,
    texels: Arc<Vec<u8>>,
}

/// Why an image file cannot be a texture.
#[derive(Debug, thiserror::Error)]
pub enum TextureError {
    /// The file cannot be read or decoded.
    #[error("{}: cannot read this as a PNG, JPEG, BMP or TGA image: {cause}", path.display())]
    Unreadable {
        /// The file.
        path: PathBuf,
        /// What the decoder said.
        cause: ImageError,
    },
    /// The image is empty, or past the limit.
    #[error(
        "{}: the image is {width}x{height}, and a texture is from 1x1 to {MAX_TEXTURE_SIDE}x{MAX_TEXTURE_SIDE}",
        path.display()
    )]
    Size {
        /// The file.
        path: PathBuf,
        /// The width in its header.
        width: u32,
        /// The height in its header.
        height: u32,
    },
}

impl Texture {
    /// Reads a PNG, JPEG, BMP or TGA file. One past the limit is refused from its header alone.
    pub fn open(path: &Path) -> Result<Self, TextureError> {
        let unreadable = |cause| TextureError::Unreadable {
            path: path.into(),
            cause,
        };
        let bytes = limits::read_file(path).map_err(|cause| unreadable(cause.into()))?;
        // The contents decide, and the name only for TGA, which has no signature.
        let decoder = ImageReader::with_format(
            Cursor::new(bytes),
            ImageFormat::from_path(path).unwrap_or(ImageFormat::Png),
        )
        .with_guessed_format()
        .map_err(ImageError::from)
        .and_then(ImageReader::into_decoder)
        .map_err(unreadable)?;
        let (width, height) = decoder.dimensions();
        if width.min(height) == 0 || width.max(height) > MAX_TEXTURE_SIDE {
            return Err(TextureError::Size {
                path: path.into(),
                width,
                height,
            });
        }
        let image = DynamicImage::from_decoder(decoder).map_err(unreadable)?;
        Ok(Self {
            width,
            height,
            texels: Arc::new(image.into_rgba8().into_raw()),
        })
    }

    /// Makes a texture from the RGBA value at each column and row.
    ///
    /// # Panics
    /// If the width or the height is zero.
    pub fn from_fn(width: u32, height: u32, texel: impl Fn(u32, u32) -> [u8; 4]) -> Self {
        assert!(width > 0 && height > 0, "a texture needs a texel");
        let image = image::RgbaImage::from_fn(width, height, |x, y| texel(x, y).into());
        Self {
            width,
            height,
            texels: Arc::new(image.into_raw()),
        }
    }

    /// The number of columns.
    pub fn width(&self) -> u32 {
        self.width
    }

    /// The number of rows.
    pub fn height(&self) -> u32 {
        self.height
    }

    /// The RGBA value at (`u`, `v`), which are in 1/65536 texel.
    #[inline]
    pub fn sample(&self, u: i64, v: i64, filter: Filter) -> [u8; 4] {
        match filter {
            Filter::Nearest => self.texel(wrap(u, self.width), wrap(v, self.height)),
            Filter::Bilinear => self.bilinear(u - HALF_TEXEL, v - HALF_TEXEL),
        }
    }

    #[inline]
    fn bilinear(&self, u: i64, v: i64) -> [u8; 4] {
        let neighbours = |coordinate, size| {
            let first = wrap(coordinate, size);
            (first, if first + 1 == size { 0 } else { first + 1 })
        };
        let ((left, right), (top, bottom)) =
            (neighbours(u, self.width), neighbours(v, self.height));
        let between = |a, b, coordinate| lerp(a, b, (coordinate >> 8) as u8);
        let row = |y| between(self.texel(left, y), self.texel(right, y), u);
        between(row(top), row(bottom), v)
    }

    #[inline]
    fn texel(&self, x: u32, y: u32) -> [u8; 4] {
        self.texels.as_chunks().0[y as usize * self.width as usize + x as usize]
    }
}

const HALF_TEXEL: i64 = 1 << 15;

#[inline]
fn wrap(coordinate: i64, size: u32) -> u32 {
    let texel = coordinate >> 16;
    if size.is_power_of_two() {
        texel as u32 & (size - 1)
    } else {
        texel.rem_euclid(size.into()) as u32
    }
}

/// Goes `fraction`/256 of the way from `a` to `b`, on all four channels in one word.
#[inline]
fn lerp(a: [u8; 4], b: [u8; 4], fraction: u8) -> [u8; 4] {
    const LANES: u64 = 0x00FF_00FF_00FF_00FF;
    const HALVES: u64 = 0x0080_0080_0080_0080;
    let spread = |texel| {
        let word = u64::from(u32::from_le_bytes(texel));
        (word | word << 24) & LANES
    };
    let weight = u64::from(fraction);
    let lanes = ((spread(a) * (256 - weight) + spread(b) * weight + HALVES) >> 8) & LANES;
    ((lanes | lanes >> 24) as u32).to_le_bytes()
}

/// Two textures are equal when one is a clone of the other.
impl PartialEq for Texture {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.texels, &other.texels)
    }
}

impl fmt::Debug for Texture {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "Texture({}x{})", self.width, self.height)
    }
}
