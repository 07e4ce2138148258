//! Any bytes are refused with a message, or give colours that survive being written out again.

#![no_main]

use bblit_rcomp::import::palette_file;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    for extension in ["gpl", "hex", "pal"] {
        match palette_file::read(bytes, extension) {
            Ok(colors) => {
                let hex: String = colors.iter().map(|color| format!("{color}\n")).collect();
                assert_eq!(palette_file::read(hex.as_bytes(), "hex").unwrap(), colors);
            }
            Err(problem) => assert!(problem.to_string().starts_with("error")),
        }
    }
});
