//! Recorded games. `BBLIT_REFRESH=1 cargo test -p breakout` redraws the expected frames.

use bblit::Error;
use bblit::sound::wav;
use bblit_headless::{Options, assert_replay};

#[test]
fn clearing_the_wall_starts_the_next_level() -> Result<(), Error> {
    let game = assert_replay(breakout::game()?, "tests/clear.input", &[20, 600]);
    assert_eq!(game.state().level, 2);
    Ok(())
}

#[test]
fn losing_three_balls_ends_the_game() -> Result<(), Error> {
    let game = assert_replay(breakout::game()?, "tests/lose.input", &[120]);
    assert_eq!((game.state().level, game.state().lives), (1, 0));
    Ok(())
}

#[test]
fn a_new_game_from_the_pause_menu_keeps_only_the_best_score() -> Result<(), Error> {
    let game = assert_replay(breakout::game()?, "tests/restart.input", &[]);
    assert_eq!((game.state().score, game.state().lives), (0, 3));
    assert!(game.state().best > 0);
    Ok(())
}

/// The digest changes with any of the game's sounds, and must not with the machine.
#[test]
fn a_recorded_run_sounds_the_same_everywhere() -> Result<(), bblit_headless::Error> {
    let path = concat!(env!("CARGO_TARGET_TMPDIR"), "/lose.wav");
    let (input, record) = (Some("tests/lose.input".into()), Some(path.into()));
    let options = Options { input, record, frames: Some(300), ..Options::default() };
    bblit_headless::run(breakout::game()?, &options)?;

    let file = std::fs::read(path).unwrap();
    assert_eq!(file[..44], wav::header(wav::OUTPUT, 5 * 44_100));
    let digest =
        file.iter().fold(0u32, |sum, &byte| sum.wrapping_mul(31).wrapping_add(byte.into()));
    assert_eq!(digest, 78_788_314);
    Ok(())
}
