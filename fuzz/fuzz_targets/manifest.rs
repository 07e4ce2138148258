//! Any `rcomp.toml` gives a sound pack or a message.

#![no_main]

use bblit_fuzz::{edited, folder};

const SEED: &str = r##"ignore = ["*.tmx"]
tick_rate = 30
compress = true
[[sheet]]
files = "a.png"
cell = "2x2"
spacing = 1
margin = 1
transparent = "#080064"
dither_alpha = true
[sheet.animations]
a = { frames = [0, 1], ticks = [1, 2], flip = true, once = true }
b = { ops = [["size", 0, 1, 2, 3], ["fill", -1], ["step", 1, 0], ["loop"]] }
[[sheet]]
files = ["d/b{1,2}.png"]
frames = true
name = "run"
ticks = 3
[[sheet]]
files = "r.png"
rects = { a1 = [0, 0, 2, 2], a2 = { at = [1, 1, 3, 3], pivot = [1, 9], center = [1, 1, 1, 1] } }
animations.c.frames = ["a2"]
[[palette]]
colors = 4
dither = true
[[palette]]
files = "d/**"
fixed = "p.hex"
cycles = [[1, 2]]
[[font]]
files = "f.png"
cell = "4x4"
chars = "ab"
[[raw]]
files = "*.txt"
compress = false
"##;

libfuzzer_sys::fuzz_target!(|edits: &[u8]| {
    let text = edited(SEED.as_bytes(), edits);
    assert!(folder::build("rcomp.toml", &text) || text != SEED.as_bytes());
});
