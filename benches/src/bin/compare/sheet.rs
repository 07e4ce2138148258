//! Reads the cells of a PNG sheet, for `--sheet`.

use std::error::Error;
use std::fs::File;
use std::io::BufReader;
use std::path::Path;

use bblit_bitmap::{Bitmap, Size};
use png::Transformations;

pub fn parse_size(text: &str) -> Result<Size, &'static str> {
    let sides = text.split_once('x').and_then(|(w, h)| Some((w.parse().ok()?, h.parse().ok()?)));
    sides.map(Size::from).filter(|size| !size.is_empty()).ok_or("write a size such as 16x28")
}

/// The cells that are not empty, keyed on index 0. Only their shapes matter, so colours are hashed.
pub fn read(path: &Path, cell: Size) -> Result<Vec<Bitmap>, String> {
    let sheet = decode(path).map_err(|error| format!("{}: {error}", path.display()))?;
    let cells = (0..).map_while(|index| sheet.view().grid_cell(cell, index));
    let cells: Vec<_> = cells.filter(|c| !c.opaque_bounds().is_empty()).map(Bitmap::from).collect();
    if cells.is_empty() {
        return Err(format!("{}: no {cell} cell has an opaque pixel", path.display()));
    }
    Ok(cells)
}

fn decode(path: &Path) -> Result<Bitmap, Box<dyn Error>> {
    let mut decoder = png::Decoder::new(BufReader::new(File::open(path)?));
    decoder.set_transformations(Transformations::ALPHA | Transformations::STRIP_16);
    let mut reader = decoder.read_info()?;
    let mut bytes = vec![0; reader.output_buffer_size().ok_or("the image is too large")?];
    let info = reader.next_frame(&mut bytes)?;
    let mut sheet = Bitmap::new((info.width.try_into()?, info.height.try_into()?))?.with_key(0);
    for (out, pixel) in sheet.pixels_mut().iter_mut().zip(bytes.chunks(info.color_type.samples())) {
        let is_clear = matches!(pixel, [.., ..128] | [255, 0, 255, _]);
        let hash = pixel.iter().fold(0_u8, |hash, &byte| hash.wrapping_mul(31).wrapping_add(byte));
        *out = if is_clear { 0 } else { hash.max(1) };
    }
    Ok(sheet)
}
