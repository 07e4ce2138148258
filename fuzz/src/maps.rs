//! What the targets for map files share.

use std::fs;
use std::time::Duration;

use bblit::pack::{Kind, MapId, Pack};
use bblit::prelude::*;
use bblit_rcomp::{Options, compile};
use tempfile::TempDir;

use crate::edited;

/// A folder with `t.png`, which is 8x4 and has clear and opaque pixels, and these other files.
pub fn folder(files: &[(&str, &str)]) -> TempDir {
    let folder = TempDir::new().unwrap();
    let pixels = Vec::from_iter((0..32).map(|n| [n * 8, 9, 9, (n % 5).min(1) * 255]));
    let image = bblit_rcomp::extract::png(Size::new(8, 4), &pixels);
    fs::write(folder.path().join("t.png"), image).unwrap();
    files.iter().for_each(|(name, text)| fs::write(folder.path().join(name), text).unwrap());
    folder
}

/// Builds `folder` with `text` in it as `name`, and plays its maps with the edits in `damage` made
/// to them. Returns whether it built.
pub fn build_and_play(folder: &TempDir, name: &str, text: &[u8], damage: &[u8]) -> bool {
    if may_leave_folder(text) {
        return false;
    }
    let path = folder.path().join(name);
    fs::write(&path, text).unwrap();
    let built = compile(folder.path(), &Options::default());
    fs::remove_file(path).unwrap();
    let Ok(built) = built.map_err(|problems| assert!(problems.to_string().starts_with("error")))
    else {
        return false;
    };
    let pack = Pack::open(built.pack).unwrap();
    for asset in pack.assets().filter(|asset| asset.kind == Kind::Map) {
        match TileMap::new(edited(pack.bytes(MapId::new(asset.id.index())).unwrap(), damage)) {
            Ok(map) => play(map),
            Err(error) => assert!(!damage.is_empty(), "{error}"),
        }
    }
    true
}

/// Whether it could name a file in another folder, which would make runs differ between machines.
pub(crate) fn may_leave_folder(text: &[u8]) -> bool {
    let is_path = |three: &[u8]| three[1] == b'/' && three[0] != b'<' && three[2] != b'>';
    text.contains(&b'\\') || text.windows(2).any(|two| two == b"&#") || text.windows(3).any(is_path)
}

fn play(mut map: TileMap) {
    map.advance(Duration::from_millis(25));
    let tile = map.set_tile(0, (0, 0), Tile::new(2)).unwrap_or_default();
    map.slide(Rect::new(0, 0, 2, 2), vec2(-3.0, -3.0), vec2(9.0, 7.5), Attributes::all());
    map.attributes_in(Rect::new(-4, -4, 16, 16));
    std::hint::black_box((map.sprite(tile), map.details(tile), map.tile_of_class("a")));
    std::hint::black_box(map.neighbour_at(vec2(9.0, 1.0)));
    std::hint::black_box(format!("{:?}", Vec::from_iter(map.objects())));
    let mut screen = Bitmap::new((8, 8)).unwrap();
    map.draw(&mut screen.canvas(), &Slots::default(), &Viewport::new(Rect::new(0, 0, 8, 8)));
}
