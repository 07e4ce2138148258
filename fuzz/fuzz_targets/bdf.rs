//! Any bytes are refused with a message, or give a stored font that has every glyph read.

#![no_main]

use bblit_pack::font::FontData;
use bblit_rcomp::font::{self, Options};
use bblit_rcomp::import::bdf;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    match bdf::read(bytes, &Options::default()).and_then(|read| Ok((font::encode(&read)?, read))) {
        Ok((payload, read)) => {
            let stored = FontData::parse(&payload).unwrap().font();
            assert!(read.glyphs.iter().all(|glyph| stored.has(glyph.character)));
        }
        Err(problem) => assert!(problem.to_string().starts_with("error")),
    }
});
