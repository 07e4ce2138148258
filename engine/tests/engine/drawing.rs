//! What a frame is made of.

use std::time::Duration;

use bblit::bitmap::assert_art;

use crate::*;

/// Each layer is one pixel shorter than the one under it.
struct Layered {
    shifted: bool,
}

fn bar(canvas: &mut Canvas, length: i32) {
    canvas.fill_rect((0, 0, length, 1), length as u8);
}

struct Field;

impl Playfield<Layered> for Field {
    fn draw(&self, canvas: &mut Canvas, _: &View<Layered>) {
        bar(canvas, 5);
    }
}

impl Scene for Layered {
    type Game = Log;
    type Output = ();

    fn enter(cx: &mut Cx<Self>) -> Result<(), Error> {
        cx.each_draw(|canvas, _| canvas.fill_rect((0, 0, 2, 1), 8));
        cx.spawn(Sprite::new(DASH).at(1.0, 0.0));
        cx.add_playfield(Field);
        Ok(())
    }

    fn draw_backdrop(&self, canvas: &mut Canvas, _: &View<Self>) {
        bar(canvas, 6);
    }

    fn draw_overlay(&self, canvas: &mut Canvas, _: &View<Self>) {
        bar(canvas, 1);
    }

    fn is_distorted(&self) -> bool {
        self.shifted
    }

    fn distort(&self, world: &Bitmap, canvas: &mut Canvas, _: &View<Self>) {
        canvas.blit(world, (2, 0), Style::PLAIN);
    }
}

struct Menu<const FROZEN: bool>;

impl<const FROZEN: bool> Scene for Menu<FROZEN> {
    type Game = Log;
    type Output = ();
    const BENEATH: Beneath = if FROZEN { Beneath::FROZEN } else { Beneath::HIDDEN };

    fn draw_overlay(&self, canvas: &mut Canvas, _: &View<Self>) {
        canvas.set_pixel((7, 0), 9);
    }
}

#[test]
fn layers_stack_and_overlays_are_not_distorted() {
    for (shifted, alone, under_menu) in
        [(false, "182556..", "182556.9"), (true, "18522556", "18522559")]
    {
        let mut game = game();
        game.open(move |_| Ok(Layered { shifted })).unwrap();
        assert_art!(picture(&mut game), [alone]);
        game.open(|_| Ok(Menu::<true>)).unwrap();
        assert_art!(picture(&mut game), [under_menu]);
        game.open(|_| Ok(Menu::<false>)).unwrap();
        assert_art!(picture(&mut game), [".......9"]);
    }
}

#[test]
fn sprites_and_the_camera_are_interpolated_only_when_asked() {
    for (interpolate, expected) in [(true, "...1...."), (false, "....1...")] {
        let mut game = game_with(Config { interpolate, tick_rate: 10, ..strip() });
        game.spawn(Sprite::new(DOT).moving(4.0, 0.0));
        game.each_tick(|cx| cx.viewport.camera.x += 2.0);
        game.advance(Duration::from_millis(250), Input::NONE).unwrap();
        assert_art!(picture(&mut game), [expected]);
        game.open(|_| Ok(Menu::<true>)).unwrap();
        game.advance(Duration::from_millis(100), Input::NONE).unwrap();
        assert_art!(picture(&mut game), ["....1..9"]);
    }
}

#[test]
fn a_split_screen_shows_the_world_and_its_hitboxes_twice() {
    let mut game = game();
    game.spawn(Sprite::new(DASH).at(2.0, 0.0).colliding(1, 1));
    let cx = game.cx();
    cx.viewport.rect.w = 4;
    cx.split_screen.push(Viewport::new(Rect::new(4, 0, 4, 1)));
    cx.split_screen[0].camera.x = 1.0;
    assert_art!(picture(&mut game), ["..22.22."]);
    let mut boxes = Vec::new();
    game.frame().hitboxes(|rect| boxes.push(rect));
    assert_eq!(boxes, [Rect::new(2, 0, 2, 1), Rect::new(5, 0, 2, 1)]);
}

#[test]
fn a_frame_starts_black_unless_a_background_is_set() {
    let corner = |game: &mut Game<Log>| {
        let index = picture(game).pixels()[0];
        game.frame().palette()[index]
    };
    let mut game = game();
    game.cx().color(Rgb::WHITE).unwrap();
    assert_eq!(corner(&mut game), Rgb::BLACK);
    game.cx().set_background(BLUE).unwrap();
    game.open(|_| Ok(Plain)).unwrap();
    assert_eq!(corner(&mut game), BLUE);
}

#[test]
fn declared_cycles_turn_by_themselves() {
    let mut game = game();
    game.load(WATER).unwrap();
    game.cx().set_cycle_ticks(2);
    let blues = [(); 3].map(|()| {
        tick(&mut game);
        [8, 9, 10].map(|index| game.frame().palette()[index].b)
    });
    assert_eq!(blues, [[8, 9, 10], [10, 8, 9], [10, 8, 9]]);
}
