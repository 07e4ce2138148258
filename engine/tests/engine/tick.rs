//! The order of a tick, and how time and input become ticks.

use std::time::Duration;

use crate::*;

const TICK: Duration = Duration::from_nanos(16_666_667);

/// A moving sprite, and how many frames have been prepared.
struct Traced(SpriteId, u32);

fn trace(cx: &mut Cx<Traced>, step: &str) {
    let x = cx.sprites[cx.scene.0].position.x;
    note(cx, format!("{step}@{x}"));
}

impl Traced {
    fn new(cx: &mut Setup<Self>) -> Result<Self, Error> {
        cx.add_playfield(Tracer);
        cx.start(|_| Tracer);
        Ok(Self(cx.spawn(Sprite::new(DOT).moving(1.0, 0.0)), 0))
    }
}

impl Scene for Traced {
    type Game = Log;
    type Output = ();

    fn update(cx: &mut Cx<Self>) {
        if cx.controls.was_pressed(Button::Start) {
            if cx.is_paused() { cx.unpause() } else { cx.pause() }
        }
        trace(cx, &format!("update{}", cx.ticks()));
    }

    fn camera(cx: &mut Cx<Self>) {
        trace(cx, "camera");
    }

    fn prepare(cx: &mut Prepare<Self>) {
        cx.scene.1 += 1;
    }
}

struct Tracer;

impl Playfield<Traced> for Tracer {
    fn animate(&mut self, cx: &mut Cx<Traced>) {
        trace(cx, "animate");
    }

    fn draw(&self, _: &mut Canvas, _: &View<Traced>) {}
}

impl Process<Traced> for Tracer {
    fn before(&mut self, cx: &mut Cx<Traced>) -> Flow {
        trace(cx, "before");
        Flow::Continue
    }

    fn after(&mut self, cx: &mut Cx<Traced>) -> Flow {
        trace(cx, "after");
        Flow::Continue
    }
}

#[test]
fn the_steps_run_in_order_and_prepare_only_for_a_shown_frame() {
    let mut game = game();
    game.open(Traced::new).unwrap();
    assert_eq!(tick(&mut game), "update1@0 animate@0 before@1 camera@1");
    game.frame();
    assert_eq!(tick(&mut game), "after@1 update2@1 animate@1 before@2 camera@2");
    assert_eq!(tick(&mut game), "after@2 update3@2 animate@2 before@3 camera@3");
    assert_eq!(game.scene::<Traced>().unwrap().1, 1);
    game.close().unwrap();
    assert_eq!(noted(&mut game), "after@3");
}

#[test]
fn a_paused_scene_keeps_its_hooks_and_its_input() {
    let mut game = game();
    game.open(Traced::new).unwrap();
    assert_eq!(tick_with(&mut game, Button::Start), "update1@0 animate@0 camera@0");
    assert_eq!(tick(&mut game), "update2@0 animate@0 camera@0");
    assert_eq!(tick_with(&mut game, Button::Start), "update3@0 animate@0 before@1 camera@1");
}

#[test]
fn a_pause_from_a_process_skips_that_ticks_after_steps() {
    let mut game = game();
    game.open(|cx| {
        cx.each_tick(|cx| cx.pause());
        Traced::new(cx)
    })
    .unwrap();
    assert_eq!(tick(&mut game), "update1@0 animate@0 before@1 camera@1");
    assert_eq!(tick(&mut game), "update2@1 animate@1 camera@1");
}

#[test]
fn a_press_counts_once_whether_a_frame_runs_no_ticks_or_several() {
    let mut game = game();
    game.each_tick(|cx| note(cx, u8::from(cx.controls.was_pressed(Button::A))));
    assert_eq!(game.advance(Duration::ZERO, Button::A.into()).unwrap(), 0);
    assert_eq!(game.advance(TICK * 3, Input::NONE).unwrap(), 3);
    assert_eq!(noted(&mut game), "1 0 0");
    game.advance(TICK * 3, Button::A.into()).unwrap();
    assert_eq!(noted(&mut game), "1 0 0");
}

#[test]
fn a_long_stall_does_not_make_the_game_race() {
    let mut game = game();
    assert_eq!(game.advance(Duration::from_secs(3600), Input::NONE).unwrap(), 5);
    assert_eq!(game.advance(TICK, Input::NONE).unwrap(), 1);
}

#[test]
fn a_failure_comes_back_from_its_tick_and_ends_the_game() {
    let mut game = game();
    game.each_tick(|cx| cx.fail("no more levels"));
    assert_eq!(game.tick(Input::NONE).unwrap_err().to_string(), "no more levels");
    assert!(!game.is_running());
    assert_eq!(game.advance(TICK, Input::NONE).unwrap(), 0);
}

#[test]
fn settings_out_of_range_are_refused() {
    for config in [Config { tick_rate: 0, ..strip() }, Config { size: Size::new(9, -1), ..strip() }]
    {
        assert!(matches!(Game::with_assets(Slots::default(), config, ()), Err(Error::Config(_))));
    }
}
