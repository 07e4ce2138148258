//! Adobe Swatch Exchange palettes, which share the extension `.ase` with Aseprite's files.

use bblit_bitmap::Rgb;
use glam::{Mat3, Vec3};

use crate::{Problem, Result};

pub const SIGNATURE: &[u8] = b"ASEF";

/// The type of a block that holds a colour. The others open and close groups.
const COLOR: u16 = 1;

/// The colours, in the file's order. CMYK is converted with no printer's profile.
pub(super) fn read(bytes: &[u8]) -> Result<Vec<Rgb>> {
    colors(bytes).ok_or_else(|| {
        Problem::new("the Adobe palette is damaged or cut short").help("export it again")
    })
}

fn colors(file: &[u8]) -> Option<Vec<Rgb>> {
    let mut rest = file.get(8..)?;
    let mut colors = Vec::new();
    for _ in 0..u32::from_be_bytes(take(&mut rest)?) {
        let kind = u16::from_be_bytes(take(&mut rest)?);
        let len = u32::from_be_bytes(take(&mut rest)?);
        let block = rest.split_off(..len as usize)?;
        if kind == COLOR {
            colors.push(color(block)?);
        }
    }
    Some(colors)
}

fn color(mut block: &[u8]) -> Option<Rgb> {
    let name_len = u16::from_be_bytes(take(&mut block)?);
    block.split_off(..2 * usize::from(name_len))?;
    let model = take::<4>(&mut block)?;
    let mut next = || take(&mut block).map(f32::from_be_bytes);
    let mut three = || Some(Vec3::new(next()?, next()?, next()?));
    let rgb = match &model.map(|letter| letter.to_ascii_uppercase()) {
        b"RGB " => three()?,
        b"CMYK" => (1.0 - three()?) * (1.0 - next()?),
        b"LAB " => from_lab(three()?),
        b"GRAY" => Vec3::splat(next()?),
        _ => return None,
    };
    let [r, g, b] = (rgb * 255.0 + 0.5).to_array().map(|level| level as u8);
    Some(Rgb::new(r, g, b))
}

/// From CIELAB, with a lightness from 0 to 1 and a D50 white, to sRGB.
fn from_lab(lab: Vec3) -> Vec3 {
    const WHITE: Vec3 = Vec3::new(0.96422, 1.0, 0.82521);
    const XYZ_TO_LINEAR: Mat3 = Mat3::from_cols_array(&[
        3.133856, -0.978768, 0.071945, -1.616867, 1.916142, -0.228991, -0.490615, 0.033454,
        1.405243,
    ]);
    let y = (lab.x * 100.0 + 16.0) / 116.0;
    let expand = |t: f32| if t > 6.0 / 29.0 { t * t * t } else { (116.0 * t - 16.0) / 903.3 };
    let xyz = Vec3::new(y + lab.y / 500.0, y, y - lab.z / 200.0).map(expand) * WHITE;
    let gamma =
        |c: f32| if c > 0.0031308 { 1.055 * libm::powf(c, 1.0 / 2.4) - 0.055 } else { 12.92 * c };
    (XYZ_TO_LINEAR * xyz).map(gamma)
}

fn take<const N: usize>(bytes: &mut &[u8]) -> Option<[u8; N]> {
    bytes.split_off(..N)?.try_into().ok()
}
