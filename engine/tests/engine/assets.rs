//! What scenes load, and when it goes.

use crate::*;

fn loaded(game: &Game<Log>) -> [bool; 2] {
    [DOT, DASH].map(|sheet| game.assets().is_loaded(sheet))
}

fn claimed(game: &Game<Log>) -> usize {
    (0..=255).filter(|&index| game.assets().is_claimed(index)).count()
}

fn pop_on_a(cx: &mut Cx<Plain>) {
    if cx.controls.was_pressed(Button::A) {
        cx.pop(());
    }
}

#[test]
fn an_asset_stays_until_the_last_scene_that_uses_it_has_gone() {
    let upper = |cx: &mut Setup<Plain>| {
        cx.spawn(Sprite::new(DOT));
        cx.load([DASH, DASH])?;
        assert_eq!(cx.color(Rgb::WHITE)?, cx.color(Rgb::WHITE)?);
        cx.each_tick(pop_on_a);
        Ok(Plain)
    };
    let lower = move |cx: &mut Setup<Plain>| {
        cx.load(DOT)?;
        cx.each_tick(pop_on_a);
        cx.push(upper, |_, ()| ());
        Ok(Plain)
    };
    let mut game = game();
    game.cx().push(lower, |_, ()| ());
    for expected in [([true, true], 3), ([true, false], 1), ([false, false], 0)] {
        tick(&mut game);
        assert_eq!((loaded(&game), claimed(&game)), expected);
        tick_with(&mut game, Button::A);
    }
}

#[test]
fn a_sprite_whose_sheet_cannot_load_ends_the_game_with_the_reason() {
    let mut game = game();
    game.spawn(Sprite::new(SheetId::new(99)));
    assert!(game.tick(Input::NONE).unwrap_err().to_string().contains("no asset 99"));
}

struct Loading;

impl Scene for Loading {
    type Game = Log;
    type Output = ();

    fn enter(cx: &mut Cx<Self>) -> Result<(), Error> {
        LARGE.into_iter().chain([DASH]).for_each(|sheet| cx.preload(sheet));
        cx.load(DOT).map(drop)
    }

    fn preloaded(cx: &mut Cx<Self>) {
        cx.replace(|_| Ok(Plain));
    }

    fn draw_overlay(&self, canvas: &mut Canvas, view: &View<Self>) {
        canvas.fill_rect((0, 0, (8.0 * view.load_progress()) as i32, 1), 7);
    }
}

#[test]
fn preloading_is_spread_over_ticks_and_handed_to_the_next_scene() {
    let mut game = game();
    game.open(|_| Ok(Loading)).unwrap();
    for bar in ["77......", "7777....", "777777..", "77777777", "........"] {
        tick(&mut game);
        bblit::bitmap::assert_art!(picture(&mut game), [bar]);
    }
    assert_eq!(loaded(&game), [false, true]);
    game.close();
    assert_eq!(claimed(&game), 0);
}

#[test]
fn a_swapped_pack_changes_the_art_and_a_bad_one_changes_nothing() {
    let mut game = game();
    game.spawn(Sprite::new(DOT).moving(1.0, 0.0));
    tick(&mut game);
    let color_at_1 = |game: &mut Game<Log>| {
        let index = picture(game).pixels()[1];
        game.frame().palette()[index]
    };
    let mut other_ids = writer(Rgb::WHITE);
    other_ids.add("more", "MORE", Content::Raw(vec![]));
    assert!(game.swap_pack(other_ids.finish().unwrap()).is_err());
    assert!(game.swap_pack(b"half a file".to_vec()).is_err());
    assert_eq!(color_at_1(&mut game), RED);
    game.swap_pack(writer(Rgb::WHITE).finish().unwrap()).unwrap();
    assert_eq!(color_at_1(&mut game), Rgb::WHITE);
}
