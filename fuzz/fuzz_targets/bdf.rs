//! Any bytes are refused with a message, or give a stored font that has every glyph read.

#![no_main]

use bblit_pack::font::FontData;
use bblit_rcomp::fuzzing::{FontOptions, encode_font, read_bdf};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    match read_bdf(bytes, &FontOptions::default()).and_then(|read| Ok((encode_font(&read)?, read)))
    {
        Ok((payload, read)) => {
            let stored = FontData::parse(&payload).unwrap().font();
            assert!(read.glyphs.iter().all(|glyph| stored.has(glyph.character)));
        }
        Err(problem) => assert!(problem.to_string().starts_with("error")),
    }
});
