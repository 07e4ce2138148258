//! The image files that a project names.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use rayon::prelude::*;

use super::paint::Picture;
use super::schema::Placed;
use crate::Result;
use crate::import::{linked_file, picture};
use crate::report::Finding;
use crate::source::{CLEAR, HALF_OPAQUE, Pixels, Rgba, TextFile};

/// The first frame of an image file.
pub struct SourceImage {
    pub picture: Picture,
    /// The file's own palette, if it is indexed.
    palette: Option<Vec<Rgba>>,
    pub findings: Vec<Finding>,
}

impl SourceImage {
    fn open(path: &Path) -> Result<Self> {
        let mut findings = Vec::new();
        let image = picture::open(path, &mut findings)?.image.select([0]);
        let palette = match &image.pixels {
            Pixels::Indexed { palette, .. } => Some(palette.clone()),
            Pixels::Rgba(_) => None,
        };
        let mut picture = Picture { size: image.size, pixels: image.into_rgba() };
        // As everywhere, soft edges are cut, unless that would leave nothing of the image.
        let is_cut = picture.is_see_through() && !picture.is_faint();
        findings.extend(is_cut.then_some(Finding::AlphaCut));
        for pixel in &mut picture.pixels {
            match pixel[3] {
                HALF_OPAQUE.. => pixel[3] = 255,
                alpha if alpha == 0 || is_cut => *pixel = CLEAR,
                _ => {}
            }
        }
        Ok(Self { picture, palette, findings })
    }
}

/// Every image that a project names, by its path as written. One that cannot be read is a fault
/// only if a level shows it.
pub struct Images(BTreeMap<String, (Option<PathBuf>, Result<SourceImage>)>);

impl Images {
    pub fn open<'a>(project: &Path, paths: impl Iterator<Item = &'a Placed<String>>) -> Self {
        let written: BTreeSet<_> = paths.map(|path| &path.value).collect();
        let open = |written: &String| {
            let path = linked_file::find(project, written, "image", "LDtk");
            (written.clone(), (path.clone().ok(), path.and_then(|path| SourceImage::open(&path))))
        };
        Self(written.into_par_iter().map(open).collect())
    }

    /// The image that `file` names at `path`.
    pub fn get(&self, path: &Placed<String>, file: &Arc<TextFile>) -> Result<&SourceImage> {
        match &self.0[&path.value] {
            (_, Ok(image)) => Ok(image),
            (Some(_), Err(damaged)) => Err(damaged.clone()),
            (None, Err(missing)) => Err(path.mark(file, missing.clone())),
        }
    }

    /// Why the image at `path` cannot be used, if it cannot.
    pub fn fault(&self, path: &str) -> Option<&str> {
        Some(self.0.get(path)?.1.as_ref().err()?.message())
    }

    /// The palette of the image at `path`, if it is indexed.
    pub fn palette(&self, path: &str) -> Option<&[Rgba]> {
        self.0.get(path)?.1.as_ref().ok()?.palette.as_deref()
    }

    /// Those that exist.
    pub fn paths(&self) -> impl Iterator<Item = PathBuf> {
        self.0.values().filter_map(|(path, _)| path.clone())
    }
}
