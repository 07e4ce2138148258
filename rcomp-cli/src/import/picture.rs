//! Opening a picture file of any format.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};

use super::{aseprite, raster};
use crate::report::Finding;
use crate::source::{self, Art, Page};
use crate::{Problem, Result, names};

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

/// The file of a `page` of an atlas or a font.
///
/// Side files outlive renamings, and some hold a path from their author's disk. So if the file that
/// is named is missing, an only page is the image with the side file's stem, and failing that, any
/// page is the image of its own stem beside the side file.
pub fn find_page(page: &Page, is_only_page: bool) -> Result<PathBuf> {
    let (folder, typed) = (page.place.file.folder(), page.file.replace('\\', "/"));
    let named = folder.join(&typed);
    if named.is_file() {
        return Ok(named);
    }
    let own_stem = page.place.file.path.file_stem().filter(|_| is_only_page);
    let stems = own_stem.into_iter().chain(named.file_stem().filter(|_| !typed.is_empty()));
    // The side file may be called `hero.png.json`.
    let stems = stems.filter_map(OsStr::to_str).flat_map(|stem| [stem, names::frame_stem(stem)]);
    let mut images = stems.flat_map(|stem| {
        let spellings = |extension: &str| [extension.to_owned(), extension.to_uppercase()];
        let extensions = names::IMAGE_EXTENSIONS.into_iter().flat_map(spellings);
        extensions.map(move |extension| folder.join(format!("{stem}.{extension}")))
    });
    images.find(|path| path.is_file()).ok_or_else(|| {
        let problem = match typed.as_str() {
            "" => Problem::new("this names no image, and there is none of its own name beside it"),
            _ => Problem::new(format!("there is no image {}", named.display())),
        };
        let cure = source::cure_for_missing(&named, "put the image beside this file");
        page.place.mark(problem.help(cure)).depends_on(&named)
    })
}

pub fn is_aseprite(path: &Path) -> bool {
    matches!(source::extension(path).as_str(), "ase" | "aseprite")
}
