//! Any bytes are refused, or give whole frames and animations that stay within them.

#![no_main]

use bblit_rcomp::fuzzing::read_aseprite;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    // A canvas at the limit is sound, but so slow that nothing else would be tried.
    if (1 << 18..=64 << 20).contains(&claimed_pixels(bytes)) {
        return;
    }
    let Ok(art) = read_aseprite(bytes) else { return };
    let (size, frames) = (art.image.size, art.image.frames);
    assert_eq!(art.image.into_rgba().len(), size.area() * frames);
    for animation in art.animations {
        assert!(!animation.frames.is_empty());
        assert!(animation.frames.iter().all(|frame| usize::from(frame.cell) < frames));
    }
});

/// The header's frames, width and height, multiplied.
fn claimed_pixels(bytes: &[u8]) -> u64 {
    let fields = bytes.get(6..12).unwrap_or_default().as_chunks().0;
    fields.iter().map(|&field| u64::from(u16::from_le_bytes(field))).product()
}
