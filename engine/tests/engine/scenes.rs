//! The stack of scenes.

use crate::*;

/// Notes its hooks, and runs `on_a` when A is pressed.
struct Spy<const LIVE: bool = false> {
    name: &'static str,
    on_a: fn(&mut Cx<Self>),
}

type Made<const LIVE: bool> = Result<Spy<LIVE>, Error>;

fn spy(name: &'static str, on_a: fn(&mut Cx<Spy>)) -> impl FnOnce(&mut Setup<Spy>) -> Made<false> {
    move |_| Ok(Spy { name, on_a })
}

impl<const LIVE: bool> Spy<LIVE> {
    fn tell(cx: &mut Cx<Self>, event: impl std::fmt::Display) {
        note(cx, format!("{}:{event}", cx.scene.name));
    }
}

impl<const LIVE: bool> Scene for Spy<LIVE> {
    type Game = Log;
    type Output = u32;
    const BENEATH: Beneath = if LIVE { Beneath::LIVE } else { Beneath::HIDDEN };

    fn enter(cx: &mut Cx<Self>) -> Result<(), Error> {
        Self::tell(cx, "enter");
        Ok(())
    }

    fn exit(cx: &mut Cx<Self>) {
        Self::tell(cx, "exit");
    }

    fn suspend(cx: &mut Cx<Self>) {
        Self::tell(cx, "suspend");
    }

    fn resume(cx: &mut Cx<Self>) {
        Self::tell(cx, "resume");
    }

    fn update(cx: &mut Cx<Self>) {
        Self::tell(cx, cx.ticks());
        if cx.controls.was_pressed(Button::A) {
            (cx.scene.on_a)(cx);
        }
    }
}

fn opened(on_a: fn(&mut Cx<Spy>)) -> Game<Log> {
    let mut game = game();
    game.open(spy("first", on_a)).unwrap();
    assert_eq!(noted(&mut game), "first:enter");
    game
}

/// Presses A for a tick, and returns what happens on the next.
fn press(game: &mut Game<Log>) -> String {
    tick_with(game, Button::A);
    tick(game)
}

fn got(cx: &mut Cx<Spy>, output: u32) {
    Spy::tell(cx, format!("got{output}"));
}

fn pop_7<const LIVE: bool>(cx: &mut Cx<Spy<LIVE>>) {
    cx.pop(7);
}

#[test]
fn a_pushed_scene_hands_back_its_output() {
    let mut game = opened(|cx| cx.push(spy("menu", pop_7), got));
    assert_eq!(tick_with(&mut game, Button::A), "first:1");
    assert_eq!(tick_with(&mut game, Button::A), "first:suspend menu:enter menu:1");
    assert_eq!(tick(&mut game), "menu:2", "the press that opened it did not close it");
    assert_eq!(press(&mut game), "menu:exit first:resume first:got7 first:2");
}

#[test]
fn a_replacement_owes_the_same_caller() {
    let mut game = opened(|cx| cx.push(spy("one", |cx| cx.replace(spy("two", pop_7))), got));
    press(&mut game);
    assert_eq!(press(&mut game), "one:exit two:enter two:1");
    assert_eq!(press(&mut game), "two:exit first:resume first:got7 first:2");
}

#[test]
fn two_changes_in_one_tick_both_happen_in_order() {
    let mut game = opened(|cx| {
        cx.push(spy("a", pop_7), got);
        cx.push(spy("b", pop_7), got);
    });
    assert_eq!(press(&mut game), "first:suspend a:enter a:suspend b:enter b:1");
    assert_eq!(press(&mut game), "b:exit a:resume first:got7 a:1");
}

#[test]
fn a_scene_that_pops_twice_takes_no_other_with_it() {
    let twice: fn(&mut Cx<Spy>) = |cx| [1, 2].into_iter().for_each(|output| cx.pop(output));
    let mut game = opened(|_| ());
    game.cx().push(spy("menu", twice), note);
    tick(&mut game);
    assert_eq!(press(&mut game), "menu:exit first:resume 1 first:1");
}

#[test]
fn a_live_scene_beneath_ticks_without_input_and_leaves_from_the_top_down() {
    let mut game = opened(|cx| {
        cx.push(|_| Ok(Spy::<true> { name: "dialog", on_a: |cx| note(cx, "A") }), got);
        cx.after(2, |cx| cx.replace(spy("next", pop_7)));
    });
    assert_eq!(press(&mut game), "first:suspend dialog:enter first:2 dialog:1");
    assert_eq!(tick_with(&mut game, Button::A), "first:3 dialog:2 A");
    assert_eq!(tick(&mut game), "dialog:exit first:exit next:enter next:1");
}

#[test]
fn popping_the_first_scene_quits_and_closing_runs_each_exit_hook_once() {
    let mut game = opened(|cx| {
        cx.push(spy("top", pop_7), got);
        cx.pop(0);
    });
    press(&mut game);
    assert!(!game.is_running());
    game.close().unwrap();
    game.close().unwrap();
    assert_eq!(noted(&mut game), "top:exit first:exit");
}

#[test]
fn a_constructors_error_ends_the_game() {
    let mut game = opened(|cx| cx.push(|_| Made::<false>::Err("no such level".into()), got));
    tick_with(&mut game, Button::A);
    assert_eq!(game.tick(Input::NONE).unwrap_err().to_string(), "no such level");
    assert!(!game.is_running());
}

#[test]
fn a_fade_holds_the_game_and_hides_the_change() {
    let mut game = opened(|cx| cx.fade(2).replace(spy("next", pop_7)));
    let white = game.cx().color(Rgb::hex(0xc8c8c8)).unwrap();
    tick_with(&mut game, Button::A);
    let steps =
        [(); 4].map(|()| format!("{} {}", tick(&mut game), game.frame().palette()[white].r));
    assert_eq!(steps, [" 100", " 0", "first:exit next:enter next:1 100", "next:2 200"]);
}

#[test]
fn a_pop_from_a_scene_that_has_been_replaced_is_ignored() {
    let mut game = opened(|cx| {
        cx.replace(spy("next", pop_7));
        cx.fade(9).pop(0);
    });
    assert_eq!(press(&mut game), "first:exit next:enter next:1");

    let mut game = crate::game();
    game.cx().replace(|_| Ok(Plain));
    game.cx().pop(());
    tick(&mut game);
    assert!(game.is_running() && game.scene::<Plain>().is_some());
}

#[test]
fn a_press_during_a_fade_out_counts_once_after_it() {
    let mut game = opened(|cx| cx.fade(3).replace(spy("next", |cx| note(cx, "A"))));
    let inputs =
        [Button::A.into(), Input::NONE, Button::A.into(), Input::NONE, Input::NONE, Input::NONE];
    let heard = inputs.map(|input| tick_with(&mut game, input));
    assert_eq!(heard, ["first:1", "", "", "", "first:exit next:enter next:1 A", "next:2"]);
}
