//! What the firmware and its build script must agree on.

/// The recorded game.
pub const RECORDING: &str = include_str!("../../../breakout/tests/clear.input");

/// Whether the frame after `tick`, of `ticks` in all, is compared with the desktop's.
pub fn is_checkpoint(tick: usize, ticks: usize) -> bool {
    (ticks - 1 - tick).is_multiple_of(120)
}

/// The CRC-32 of a 320x240 picture, given its RGB565 pixel at each x and y.
pub fn checksum(pixel: impl Fn(usize, usize) -> u16) -> u32 {
    let mut crc = crc32fast::Hasher::new();
    for y in 0..240 {
        (0..320).for_each(|x| crc.update(&pixel(x, y).to_be_bytes()));
    }
    crc.finalize()
}
