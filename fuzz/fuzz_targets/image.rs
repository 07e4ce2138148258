//! Any bytes are refused with a message, or give as many pixels as they say.

#![no_main]

use bblit_fuzz::edited;
use bblit_rcomp::fuzzing::{Pixels, read_image};

/// A BMP of 4x2, with `data` after a header and 16 bytes of palette or masks.
fn bmp(bits: u32, compression: u32, data: &[u8]) -> Vec<u8> {
    let header = [0, 0, 70, 40, 4, 2, bits << 16 | 1, compression, 0, 0, 0, 4, 0];
    let table = [0xf800, 0x07e0, 0x001f, 0];
    let fields = header.into_iter().chain(table).flat_map(u32::to_le_bytes);
    b"BM".iter().copied().chain(fields).chain(data.iter().copied()).collect()
}

/// Two frames on a canvas of 2x2, one of them with a palette of its own.
const GIF: &[u8] = b"GIF89a\x02\0\x02\0\x80\0\0\0\0\0\x09\x09\x09\
    \x21\xf9\x04\x09\x05\0\x01\0\x2c\0\0\0\0\x01\0\x01\0\0\x02\x02\x44\x01\0\
    \x21\xf9\x04\x0c\x05\0\0\0\x2c\x01\0\x01\0\x01\0\x01\0\x80\x01\x02\x03\x04\x05\x06\x02\x02\x44\x01\0\x3b";

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let Some((&choice, rest)) = input.split_first() else { return };
    let seed = match choice % 8 {
        0 => bmp(4, 0, &[0x12; 8]),
        1 => bmp(8, 1, &[2, 1, 0, 0, 0, 3, 1, 2, 3, 0, 0, 2, 1, 0, 0, 1]),
        2 => bmp(16, 3, &[0x5a; 16]),
        3 => GIF.to_vec(),
        4 => bblit_rcomp::extract::png((2, 2).into(), &[[1, 2, 3, 4]; 4]),
        _ => Vec::new(),
    };
    let file = if seed.is_empty() { rest.to_vec() } else { edited(&seed, rest) };
    match read_image(&file) {
        Ok(art) => {
            let len = match &art.image.pixels {
                Pixels::Indexed { indices, palette } => {
                    assert!(palette.len() <= 256);
                    indices.len()
                }
                Pixels::Rgba(pixels) => pixels.len(),
            };
            assert_eq!(len, art.image.size.area() * art.image.frames);
            let mut steps = art.animations.iter().flat_map(|animation| &animation.frames);
            assert!(steps.all(|step| usize::from(step.cell) < art.image.frames));
        }
        Err(problem) => {
            assert!(seed.is_empty() || file != seed, "{problem}");
            assert!(problem.to_string().starts_with("error"));
        }
    }
});
