//! Recorded games. `BBLIT_REFRESH=1 cargo test -p breakout` redraws the expected frames.

use bblit::Error;
use bblit_headless::assert_replay;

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
