//! What the engine tells its sprites and particles about the game.

use bblit::pack::script::assemble;
use bblit::sprites::Op;

use super::*;

#[test]
fn a_packs_script_takes_as_long_at_any_tick_rate() {
    for tick_rate in [30, 60, 144] {
        let mut pack = writer(RED);
        let second = assemble(&[Op::Step(15, 0), Op::Step(45, 0), Op::End]).unwrap();
        let second = ScriptId::new(pack.add("second", "SECOND", Content::Script(second)).index());
        let mut game = game_of(pack, Config { tick_rate, ..strip() });
        game.spawn(Sprite::new(DOT).playing_once(second));
        let mut is_shown = |_: &u32| {
            tick(&mut game);
            picture(&mut game).pixels()[0] == 1
        };
        assert_eq!((1..).find(|ticks| !is_shown(ticks)), Some(tick_rate));
    }
}

#[test]
fn particles_follow_the_seed_and_leave_the_games_own_numbers_alone() {
    let run = |seed, emitters| {
        let mut game = game_with(Config { seed, size: Size::new(40, 40), ..Config::default() });
        game.each_tick(move |cx| {
            let look = ParticleLook::Dots { colors: [1; 4], size: 1 };
            if let Some(mut sparks) = (0..emitters).map(|_| cx.emitter(20, look)).reduce(|_, b| b) {
                sparks.burst(vec2(20.0, 20.0), 20);
                (0..8).for_each(|_| sparks.step());
                cx.each_draw(move |canvas, view| sparks.draw(canvas, view.assets, &view.viewport));
            }
            note(cx, cx.rng.bits());
        });
        (tick(&mut game), picture(&mut game))
    };
    assert!(run(1, 1) == run(1, 1));
    assert!(run(1, 1).1 != run(2, 1).1 && run(1, 1).1 != run(1, 2).1);
    assert_eq!(run(1, 2).0, run(1, 0).0);
}
