//! What scenes load, and when it goes.

use bblit::pack::map::Map;

use crate::*;

fn loaded(game: &Game<Log>) -> [bool; 2] {
    [DOT, DASH].map(|sheet| game.assets().is_loaded(sheet))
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
    game.close().unwrap();
    assert_eq!(claimed(&game), 0);
}

#[test]
fn a_swapped_pack_changes_the_art_and_a_bad_one_changes_nothing() {
    let mut game = game();
    game.spawn(Sprite::new(DOT).moving(1.0, 0.0));
    tick(&mut game);
    let mut other_ids = writer(Rgb::WHITE);
    other_ids.add("more", "MORE", Content::Raw(vec![]));
    assert!(game.swap_pack(other_ids.finish().unwrap()).is_err());
    assert!(game.swap_pack(b"half a file".to_vec()).is_err());
    assert_eq!(color_at(&mut game, 1), RED);
    game.swap_pack(writer(Rgb::WHITE).finish().unwrap()).unwrap();
    assert_eq!(color_at(&mut game, 1), Rgb::WHITE);
}

#[test]
fn a_background_that_keeps_changing_holds_one_colour() {
    let mut game = game();
    let ink = game.cx().color(Rgb::hex(7)).unwrap();
    for shade in 0..300 {
        game.cx().set_background(Rgb::hex(shade)).unwrap();
    }
    assert_eq!(claimed(&game), 2);
    assert_eq!(game.frame().palette()[ink], Rgb::hex(7));
    assert_eq!(color_at(&mut game, 0), Rgb::hex(299));
}

const ROOM: MapId = MapId::new(7);

/// The usual pack, and an empty map that is `width` pixels wide.
fn with_room(width: i32, background: Rgb) -> Writer {
    let (size, tile_size) = (Size::new(width, 1), Size::new(1, 1));
    let map = Map { size, tile_size, background: Some(background), ..Map::default() };
    let mut pack = writer(RED);
    pack.add("room", "ROOM", Content::Map(map.encode()));
    pack
}

#[test]
fn a_swapped_map_brings_its_bounds_and_background_unless_the_game_has_set_its_own() {
    let mut game = game_of(with_room(20, RED), strip());
    game.load(ROOM).unwrap();
    let swap = |game: &mut Game<Log>, width, background| {
        game.swap_pack(with_room(width, background).finish().unwrap()).unwrap();
        (game.cx().viewport.bounds.map(|bounds| bounds.w), color_at(game, 0))
    };
    assert_eq!(swap(&mut game, 30, BLUE), (Some(30), BLUE));
    game.cx().viewport.bounds = None;
    game.cx().set_background(Rgb::WHITE).unwrap();
    assert_eq!(swap(&mut game, 40, RED), (None, Rgb::WHITE));
}

/// A load screen with nothing to load.
struct Idle;

impl Scene for Idle {
    type Game = Log;
    type Output = ();

    fn preloaded(cx: &mut Cx<Self>) {
        note(cx, "preloaded");
    }
}

#[test]
fn a_load_screen_with_nothing_to_load_is_not_stuck() {
    let mut game = game();
    game.open(|_| Ok(Idle)).unwrap();
    assert_eq!([(); 3].map(|()| tick(&mut game)), ["", "preloaded", ""]);
}

#[test]
fn a_new_map_takes_away_the_last_ones_background_and_brings_the_camera_inside() {
    let mut pack = with_room(100, RED);
    let bare = Map { size: Size::new(20, 1), tile_size: Size::new(1, 1), ..Map::default() };
    pack.add("bare", "BARE", Content::Map(bare.encode()));
    let mut game = game_of(pack, strip());
    game.load(ROOM).unwrap();
    game.cx().viewport.camera.x = 90.0;
    game.load(MapId::new(8)).unwrap();
    assert_eq!((game.cx().viewport.camera.x, color_at(&mut game, 0)), (12.0, Rgb::BLACK));
    assert_eq!(claimed(&game), 0);

    game.cx().set_background(BLUE).unwrap();
    game.load(MapId::new(8)).unwrap();
    assert_eq!(color_at(&mut game, 0), BLUE);
}
