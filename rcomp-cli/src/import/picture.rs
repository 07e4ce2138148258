//! Opening a picture file of any format.

use std::path::Path;

use super::{aseprite, raster};
use crate::Result;
use crate::report::Finding;
use crate::source::{self, Art};

/// Reads the picture at `path`, and adds to `findings` what it has to leave out.
pub fn open(path: &Path, findings: &mut Vec<Finding>) -> Result<Art> {
    let bytes = source::read(path)?;
    if raster::is_animated_png(&bytes) {
        findings.push(Finding::Dropped("only the first picture of an animated PNG is used".into()));
    }
    let art = match source::extension(path).as_str() {
        _ if is_aseprite(path) => aseprite::read(&bytes),
        "tga" => raster::read_tga(&bytes),
        _ => raster::read(&bytes),
    };
    art.map_err(|problem| problem.in_file(path))
}

pub fn is_aseprite(path: &Path) -> bool {
    matches!(source::extension(path).as_str(), "ase" | "aseprite")
}
