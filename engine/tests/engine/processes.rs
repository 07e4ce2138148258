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
fn sprites_go_with_their_process_unless_detached_or_from_its_last_step() {
    let mut game = game();
    let mut early = None;
    game.each_tick(move |cx| {
        early.get_or_insert_with(|| cx.spawn(Sprite::new(DOT).tagged(1)));
        cx.spawn(Sprite::new(DOT).tagged(4));
        if let Some(early) = early.filter(|_| cx.ticks() == 19) {
            cx.detach(early);
            cx.spawn_detached(Sprite::new(DOT).tagged(2));
            let late = cx.spawn(Sprite::new(DOT).tagged(3));
            cx.detach(late);
        }
        Flow::done_if(cx.ticks() == 20)
    });
    game.each_tick(|cx| note(cx, cx.sprites.len()));
    let counts: Vec<String> = (0..20).map(|_| tick(&mut game)).collect();
    assert_eq!(counts[18..], ["22", "4"]);
    assert_eq!(tags(&game), [1, 2, 3, 4]);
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
    assert_eq!(tags(&game), [1, 2, 3, 4]);
    tick(&mut game);
    assert_eq!(tags(&game), [1, 3, 4]);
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
        if cx.ticks() == 1 {
            cx.after(2, |cx| note(cx, cx.ticks()));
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

#[test]
fn a_wave_outlasts_the_process_that_sent_it() {
    let mut game = game();
    let mut sent = 0;
    game.cx().every(1, move |cx| {
        sent += 1;
        cx.spawn(Sprite::new(DOT).tagged(sent));
        Flow::done_if(sent == 3)
    });
    (0..5).for_each(|_| _ = tick(&mut game));
    assert_eq!(tags(&game), [1, 2, 3]);
}

#[test]
fn a_process_that_stops_itself_leaves_what_that_step_spawned() {
    let (mut game, own_id) = (game(), std::rc::Rc::new(std::cell::OnceCell::new()));
    let id = own_id.clone();
    let process = game.each_tick(move |cx| {
        cx.spawn(Sprite::new(DOT).tagged(cx.ticks()));
        id.get().filter(|_| cx.ticks() == 2).into_iter().for_each(|&id| cx.stop(id));
    });
    own_id.set(process).unwrap();
    (0..4).for_each(|_| _ = tick(&mut game));
    assert_eq!(tags(&game), [2]);
}

#[test]
fn an_old_id_stops_nothing_that_has_taken_its_place() {
    let mut game = game();
    let old = game.cx().after(1, |_| ());
    tick(&mut game);
    game.cx().start(|_| Named("new", 0, &[]));
    game.cx().stop(old);
    assert_eq!(tick(&mut game), "new");
}

#[test]
fn timers_that_start_and_stop_while_paused_do_not_pile_up() {
    let mut game = game();
    game.cx().pause();
    let mut churn = |ticks| {
        for _ in 0..ticks {
            let timer = game.cx().after(9, |_| ());
            game.cx().stop(timer);
            game.tick(Input::NONE).unwrap();
        }
    };
    churn(2);
    assert_eq!(allocation_counter::measure(|| churn(1000)).bytes_current, 0);
}

/// Leaves its drawing to another process on odd ticks.
struct Wrapper(Named);

impl Process<Root<Log>> for Wrapper {
    fn draw(&self, canvas: &mut Canvas, view: &View<Root<Log>>) {
        match view.ticks() % 2 {
            1 => self.0.draw(canvas, view),
            _ => canvas.clear(5),
        }
    }
}

#[test]
fn a_process_that_calls_the_default_draw_of_another_still_draws() {
    let mut game = game();
    game.cx().start(|_| Wrapper(Named("", 0, &[])));
    let first_pixels = [(); 2].map(|()| {
        tick(&mut game);
        picture(&mut game).pixels()[0]
    });
    assert_eq!(first_pixels, [0, 5]);
}
