//! Any bytes are refused with a message, or give colours that survive being written out again.

#![no_main]

use bblit_rcomp::fuzzing::read_palette;

/// An Adobe palette of one Lab colour.
const SWATCHES: &[u8] =
    b"ASEF\0\x01\0\0\0\0\0\x01\0\x01\0\0\0\x16\0\0LAB ?\0\0\0A\0\0\0A\0\0\0\0\0\0\0";

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let swatches = bblit_fuzz::edited(SWATCHES, bytes);
    for (bytes, extension) in [(bytes, "gpl"), (bytes, "hex"), (bytes, "pal"), (&swatches, "ase")] {
        match read_palette(bytes, extension) {
            Ok(colors) => {
                let hex: String = colors.iter().map(|color| format!("{color}\n")).collect();
                assert_eq!(read_palette(hex.as_bytes(), "hex").unwrap(), colors);
            }
            Err(problem) => assert!(problem.to_string().starts_with("error")),
        }
    }
});
