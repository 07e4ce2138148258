//! `BBLIT_REFRESH=1 cargo test -p demo` redraws the expected frames.

use bblit::prelude::*;
use bblit_headless::assert_replay;

#[test]
fn the_submarine_opens_the_chest_and_then_obeys_the_player() -> Result<(), Error> {
    let game = assert_replay(demo::game()?, "tests/dive.input", &[340]);
    assert_eq!(game.state().chests, 1);
    let submarine = game.sprites().iter().find(|(_, sprite)| sprite.kind == kind::PLAYER);
    let (_, submarine) = submarine.ok_or("no submarine")?;
    assert!(submarine.velocity.x < 0.0 && submarine.velocity.y > 0.0);
    assert!(submarine.flags.contains(Flags::FACE_LEFT));
    Ok(())
}

/// Elsewhere there is always a display.
#[cfg(target_os = "linux")]
#[test]
fn with_no_display_it_writes_a_gif_and_says_so() -> std::io::Result<()> {
    let folder = tempfile::tempdir()?;
    let mut demo = std::process::Command::new(env!("CARGO_BIN_EXE_demo"));
    let output = demo.env_clear().current_dir(&folder).output()?;
    assert!(output.status.success(), "{output:?}");
    assert!(String::from_utf8_lossy(&output.stdout).contains("demo.gif"));
    assert!(std::fs::read(folder.path().join("demo.gif"))?.starts_with(b"GIF89a"));
    Ok(())
}
