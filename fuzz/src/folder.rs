//! A small asset folder, for the targets that fuzz what describes one.

use std::fs;
use std::sync::LazyLock;

use bblit_bitmap::Size;
use bblit_pack::Pack;
use bblit_rcomp::{Options, compile, extract, inspect};
use tempfile::TempDir;

static FOLDER: LazyLock<TempDir> = LazyLock::new(|| {
    let folder = TempDir::new().unwrap();
    fs::create_dir(folder.path().join("d")).unwrap();
    let write = |name, bytes: &[u8]| fs::write(folder.path().join(name), bytes).unwrap();
    let pixels = Vec::from_iter((0..32).map(|n| [n * 8, 0, n % 3 * 100, n % 4 * 85]));
    for name in ["a.png", "f.png", "r.png", "d/b1.png", "d/b2.png"] {
        write(name, &extract::png(Size::new(8, 4), &pixels));
    }
    write("p.hex", b"000000\nff0000\n00ff00\nffffff\n");
    write("m.tmx", br#"<map width="1" height="1" tilewidth="2" tileheight="2"/>"#);
    write("maps.txt", b"m.tmx\n");
    folder
});

/// Saves `text` there as `name`, and builds it. Returns whether that gave a pack, and panics if
/// it gave neither a sound one nor a message.
pub fn build(name: &str, text: &[u8]) -> bool {
    if may_leave_folder(text) {
        return false;
    }
    let path = FOLDER.path().join(name);
    fs::write(&path, text).unwrap();
    let built = compile(&path, &Options::default());
    match &built {
        Ok(built) => drop(inspect::listing(&Pack::open(&built.pack[..]).unwrap()).unwrap()),
        Err(problems) => assert!(problems.to_string().starts_with("error")),
    }
    built.is_ok()
}

/// Whether it could name a file elsewhere, which would make runs differ between machines.
fn may_leave_folder(text: &[u8]) -> bool {
    let text = bblit_rcomp::fuzzing::text(text).unwrap_or_default();
    let starts_at_root = |(at, _)| !text[..at].ends_with(|c: char| c.is_alphanumeric() || c == '*');
    text.contains("..") || text.contains('\\') || text.match_indices('/').any(starts_at_root)
}
