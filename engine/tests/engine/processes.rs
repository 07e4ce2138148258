//! The order of processes, and the sprites that they own.

use crate::*;

/// Notes its name on each tick. On its first it starts a child at each of these priorities.
struct Named(&'static str, i32, &'static [(&'static str, i32)]);

impl<S: Scene<Game = Log>> Process<S> for Named {
    fn priority(&self) -> i32 {
        self.1
    }

    fn before(&mut self, cx: &mut Cx<S>) -> Flow {
        for &(name, priority) in std::mem::take(&mut self.2) {
            cx.start(|_| Named(name, priority, &[]));
        }
        note(cx, self.0);
        Flow::Continue
    }
}

#[test]
fn they_run_by_priority_and_then_in_the_order_started() {
    let mut game = game();
    let scene = |cx: &mut Setup<Plain>| {
        cx.start(|_| Named("e", 5, &[]));
        cx.start(|_| Named("b", 0, &[]));
        cx.each_tick(|cx| note(cx, "c"));
        cx.start(|_| Named("d", 0, &[]));
        cx.start(|_| Named("a", -5, &[]));
        Ok(Plain)
    };
    game.open(scene).unwrap();
    assert_eq!(tick(&mut game), "a b c d e");
}

#[test]
fn one_started_in_a_pass_runs_in_it_unless_its_priority_is_lower() {
    let mut game = game();
    game.cx().start(|_| Named("parent", 1, &[("low", 0), ("high", 2), ("same", 1)]));
    game.cx().start(|_| Named("sibling", 1, &[]));
    assert_eq!(tick(&mut game), "parent sibling same high");
    assert_eq!(tick(&mut game), "low parent sibling same high");
}

#[test]
fn sprites_go_with_their_process_at_once_unless_detached() {
    let mut game = game();
    let mut early = None;
    game.each_tick(move |cx| {
        early.get_or_insert_with(|| cx.spawn(Sprite::new(DOT).tagged(1)));
        cx.spawn(Sprite::new(DOT));
        if let Some(early) = early.filter(|_| cx.frame() == 20) {
            cx.detach(early);
            cx.spawn_detached(Sprite::new(DOT).tagged(2));
            let late = cx.spawn(Sprite::new(DOT).tagged(3));
            cx.detach(late);
        }
        Flow::done_if(cx.frame() == 20)
    });
    game.each_tick(|cx| note(cx, cx.sprites.len()));
    let counts: Vec<String> = (0..20).map(|_| tick(&mut game)).collect();
    assert_eq!(counts[18..], ["20", "3"]);
    assert_eq!(tags(&game), [1, 2, 3]);
}

fn tags(game: &Game<Log>) -> Vec<u32> {
    let mut tags: Vec<u32> = game.sprites().iter().map(|(_, sprite)| sprite.tag).collect();
    tags.sort_unstable();
    tags
}

#[test]
fn a_constructors_sprites_belong_to_the_new_process_and_not_to_its_starter() {
    let with_sprite = |cx: &mut Cx<Root<Log>>, tag| {
        cx.spawn(Sprite::new(DOT).tagged(tag));
        Named("", 0, &[])
    };
    let mut game = game();
    game.each_tick(move |cx| {
        with_sprite(cx, 1);
        let child = cx.start(|cx| {
            let process = with_sprite(cx, 2);
            let kept = cx.spawn(Sprite::new(DOT).tagged(4));
            cx.detach(kept);
            cx.start(|cx| with_sprite(cx, 3));
            process
        });
        cx.after(1, move |cx| cx.stop(child));
        Flow::Done
    });
    tick(&mut game);
    assert_eq!(tags(&game), [2, 3, 4]);
    tick(&mut game);
    assert_eq!(tags(&game), [3, 4]);
}

#[test]
fn a_stopped_process_does_not_finish_the_pass() {
    let mut game = game();
    let victim = game.cx().start(|_| Named("victim", 1, &[]));
    game.each_tick(move |cx| cx.stop(victim));
    game.cx().start(|_| Named("last", 2, &[]));
    assert_eq!([tick(&mut game), tick(&mut game)], ["last", "last"]);
}

#[test]
fn timed_closures_count_unpaused_ticks_and_leave_their_sprites() {
    let mut game = game();
    game.cx().every(2, |cx| note(cx, "every"));
    game.cx().after(1, |cx| {
        cx.spawn(Sprite::new(DOT).tagged(7));
        cx.after(2, |cx| note(cx, "after"));
    });
    game.cx().pause();
    tick(&mut game);
    game.cx().unpause();
    assert_eq!([(); 5].map(|()| tick(&mut game)), ["", "every", "after", "every", ""]);
    assert_eq!(tags(&game), [7]);
}

#[test]
fn a_delay_is_as_long_from_a_hook_as_from_a_process() {
    struct Waiter;

    fn wait(cx: &mut Cx<Waiter>) {
        if cx.frame() == 1 {
            cx.after(2, |cx| note(cx, cx.frame()));
        }
    }

    impl Scene for Waiter {
        type Game = Log;
        type Output = ();

        fn update(cx: &mut Cx<Self>) {
            wait(cx);
        }
    }

    let mut game = game();
    let scene = |cx: &mut Setup<Waiter>| {
        cx.each_tick(wait);
        Ok(Waiter)
    };
    game.open(scene).unwrap();
    assert_eq!([(); 4].map(|()| tick(&mut game)), ["", "", "3 3", ""]);
}
