//! Any `Resources.r` gives a sound pack or a message.

#![no_main]

use bblit_fuzz::{edited, folder};

const SEED: &str = "# A game
BITMAP a.png # comment
PALETTE p.hex
raw f.png
TMX maps.txt
PATH d
SPRITESHEET 4x2 b1.png
";

libfuzzer_sys::fuzz_target!(|edits: &[u8]| {
    let text = edited(SEED.as_bytes(), edits);
    assert!(folder::build("Resources.r", &text) || text != SEED.as_bytes());
});
