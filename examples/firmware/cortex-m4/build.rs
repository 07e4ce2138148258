//! Plays the recorded game on this machine, as the desktop draws it, and hands the firmware the
//! checksums of the frames that it must match.

#[path = "src/replay.rs"]
mod replay;

use std::error::Error;
use std::path::PathBuf;

use bblit::Recording;
use bblit::bitmap::Bitmap;

fn main() -> Result<(), Box<dyn Error>> {
    let inputs: Vec<_> = Recording::parse(replay::RECORDING)?.inputs().collect();
    let mut game = breakout::game()?;
    let mut screen = Bitmap::new(game.config().size)?;
    let mut checksums = Vec::new();
    for (tick, &input) in inputs.iter().enumerate() {
        game.tick(input)?;
        let frame = game.frame();
        if replay::is_checkpoint(tick, inputs.len()) {
            frame.draw(&mut screen.canvas());
            let pixel = |x, y| frame.palette()[screen.pixels()[y * 320 + x]].to_rgb565();
            checksums.push(replay::checksum(pixel));
        }
    }

    let out = PathBuf::from(std::env::var("OUT_DIR")?);
    std::fs::write(out.join("desktop.rs"), format!("{checksums:?}"))?;
    std::fs::write(out.join("memory.x"), include_str!("memory.x"))?;
    println!("cargo::rustc-link-search={}", out.display());
    println!("cargo::rerun-if-changed=build.rs");
    Ok(())
}
