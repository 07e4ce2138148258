//! Recorded missions. `BBLIT_REFRESH=1 cargo test -p shooter` redraws the expected frames.

use bblit::Error;
use bblit_headless::assert_replay;
use shooter::Outcome;

const THICKEST_FIRE: u64 = 4900;
const LAST_SHOCKWAVE: u64 = 5370;

#[test]
fn the_boss_fires_a_thousand_bullets_and_can_be_beaten() -> Result<(), Error> {
    let game =
        assert_replay(shooter::game()?, "tests/victory.input", &[THICKEST_FIRE, LAST_SHOCKWAVE]);
    assert_eq!(game.state().outcome, Some(Outcome::Victory));
    assert!(game.state().most_bullets >= 1000);
    Ok(())
}

#[test]
fn a_ship_that_sits_still_is_lost() -> Result<(), Error> {
    let game = assert_replay(shooter::game()?, "tests/defeat.input", &[500]);
    assert_eq!(game.state().outcome, Some(Outcome::Defeat));
    Ok(())
}
