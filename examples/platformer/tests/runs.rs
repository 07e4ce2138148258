//! Plays the game from recorded input.

use bblit::{Game, Recording};
use bblit_headless::assert_replay;
use platformer::{Score, game};

fn play(game: &mut Game<Score>, lines: &str) {
    let text = format!("bblit-input 1\n{lines}");
    Recording::parse(&text).unwrap().inputs().for_each(|input| game.tick(input).unwrap());
}

#[test]
fn the_fox_gets_home_and_can_run_again() {
    let [title, spring, tumble, shaft] = [30, 470, 1050, 1430];
    let mut game =
        assert_replay(game().unwrap(), "tests/home.input", &[title, spring, tumble, shaft]);
    let home = Score { berries: 50, all_berries: 84, tumbles: 1, ticks: 2111, is_home: true };
    assert_eq!(*game.state(), home);

    play(&mut game, "1 a\n40");
    assert_eq!(*game.state(), Score { all_berries: 84, ..Score::default() });
}

#[test]
fn the_clock_waits_for_the_first_step_and_stops_for_a_pause() {
    let mut game = game().unwrap();
    play(&mut game, "1\n1 a\n100");
    assert_eq!(game.state().ticks, 0);
    play(&mut game, "9 right\n1 start\n100");
    assert_eq!(game.state().ticks, 10);
    play(&mut game, "1 start\n5");
    assert_eq!(game.state().ticks, 15);
}
