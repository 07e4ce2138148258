//! A steady frame allocates nothing.

use std::time::Duration;

use crate::*;

struct Busy;

impl Scene for Busy {
    type Game = Log;
    type Output = ();

    fn enter(cx: &mut Cx<Self>) -> Result<(), Error> {
        cx.split_screen.push(Viewport::new(Rect::new(0, 0, 32, 32)));
        for gun in 0..20 {
            cx.every(2, move |cx| {
                let bullet = Sprite::new(DASH).at(0.0, gun as f32).moving(1.0, 0.0);
                cx.spawn(bullet.colliding(1, 1));
            });
        }
        cx.each_tick(|cx| cx.sprites.retain(|_, sprite| sprite.position.x < 40.0));
        Ok(())
    }

    fn is_distorted(&self) -> bool {
        true
    }

    fn distort(&self, world: &Bitmap, canvas: &mut Canvas, view: &View<Self>) {
        canvas.blit(world, (0, 0), Orientation::FLIP);
        canvas.text(format_args!("{} {}", view.ticks(), view.fps()), (0, 0), 1);
    }
}

#[test]
fn spawning_colliding_and_drawing_allocate_nothing_once_warm() {
    let mut game = game_with(Config { interpolate: true, ..Config::default() });
    game.open(|_| Ok(Busy)).unwrap();
    let mut screen = Bitmap::new(game.config().size).unwrap();
    let mut play = || {
        for _ in 0..300 {
            game.advance(Duration::from_millis(20), Button::A.into()).unwrap();
            game.frame().draw(&mut screen.canvas());
        }
    };
    assert!(allocation_counter::measure(&mut play).count_total > 0);
    assert_eq!(allocation_counter::measure(&mut play).count_total, 0);
    assert!(game.sprites().len() > 300);
}

#[test]
fn scenes_that_come_and_go_leave_nothing_behind() {
    fn level(cx: &mut Setup<Plain>) -> Result<Plain, Error> {
        cx.spawn(Sprite::new(DOT));
        cx.color(Rgb::hex(cx.game.len() as u32))?;
        cx.after(1, |cx| {
            cx.push(|_| Ok(Busy), |_, ()| ());
            cx.replace(level);
        });
        Ok(Plain)
    }
    let mut game = game();
    game.open(level).unwrap();
    let mut play = |ticks| (0..ticks).for_each(|_| game.tick(Input::NONE).unwrap());
    play(10);
    assert_eq!(allocation_counter::measure(|| play(1000)).bytes_current, 0);
}
