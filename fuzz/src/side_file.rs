//! What the targets for atlases and BMFonts share.

use std::fs;
use std::sync::LazyLock;

use bblit_pack::Pack;
use bblit_rcomp::{Options, compile, preview};
use tempfile::TempDir;

use crate::{edited, maps};

static FOLDER: LazyLock<TempDir> = LazyLock::new(|| maps::folder(&[]));

/// The first byte of `input` picks one of the named `seeds`, and the rest are edits to it. Beside
/// the page `t.png`, that must give a message, or a pack all of which can be drawn.
pub fn build_and_draw(seeds: &[(&str, &[u8])], input: &[u8]) {
    let Some((&choice, edits)) = input.split_first() else { return };
    let (name, seed) = seeds[usize::from(choice) % seeds.len()];
    let text = edited(seed, edits);
    // A side of thousands of pixels is sound, but so slow that little else would be tried.
    let is_large = text.split(|byte| !byte.is_ascii_digit()).any(|digits| digits.len() == 4);
    if is_large || maps::may_leave_folder(&text) {
        return;
    }
    let path = FOLDER.path().join(name);
    fs::write(&path, &text).unwrap();
    let built = compile(FOLDER.path(), &Options::default());
    fs::remove_file(path).unwrap();
    match built {
        Ok(built) => {
            let pack = Pack::open(&built.pack[..]).unwrap();
            assert!(text != seed || pack.assets().any(|asset| asset.name == name));
            preview::page(&pack, "").unwrap();
        }
        Err(problems) => {
            assert!(problems.to_string().starts_with("error") && text != seed, "{problems}")
        }
    }
}
