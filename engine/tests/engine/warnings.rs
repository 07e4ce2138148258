//! What is reported through `log`.

use std::cell::RefCell;

use crate::*;

thread_local!(static HEARD: RefCell<Log> = const { RefCell::new(Log::new()) });

struct Listener;

impl log::Log for Listener {
    fn enabled(&self, _: &log::Metadata) -> bool {
        true
    }

    fn log(&self, record: &log::Record) {
        HEARD.with_borrow_mut(|heard| heard.push(record.args().to_string()));
    }

    fn flush(&self) {}
}

/// What three ticks say, when each starts a process of one `step`.
fn warnings(step: fn(&mut Cx<Root<Log>>)) -> Log {
    // Another test may have set it already.
    log::set_logger(&Listener).ok();
    log::set_max_level(log::LevelFilter::Warn);
    let mut game = game();
    for _ in 0..3 {
        game.each_tick(move |cx| {
            step(cx);
            Flow::Done
        });
        game.tick(Input::NONE).ok();
    }
    HEARD.take()
}

#[test]
#[cfg(debug_assertions)]
fn a_sprite_that_goes_before_it_is_seen_is_reported_once() {
    let heard = warnings(|cx| _ = cx.spawn(Sprite::new(DOT)));
    assert!(matches!(&heard[..], [only] if only.contains("spawn_detached")), "{heard:?}");
    let detached = warnings(|cx| {
        let sprite = cx.spawn(Sprite::new(DOT));
        cx.detach(sprite);
    });
    assert_eq!(detached, Log::new());
}

#[test]
fn a_sheet_that_cannot_load_is_an_error_and_not_a_warning_too() {
    assert_eq!(warnings(|cx| _ = cx.spawn_detached(Sprite::new(SheetId::new(99)))), Log::new());
}
