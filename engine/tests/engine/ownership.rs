//! Whatever is shown is loaded, and whatever is loaded has an owner.

use std::rc::Rc;

use bblit::bitmap::{BitmapRef, Glyph};
use bblit::pack::FontId;
use bblit::pack::font::FontData;
use bblit::sprites::{Op, Painter, Recolor};

use crate::*;

/// How many sheets [`enemies`] has, each in 40 colours of its own.
const KINDS: u16 = 12;

fn enemy(kind: u16) -> SheetId {
    SheetId::new(2 * kind + 1)
}

fn enemy_color(kind: u16, index: u8) -> Rgb {
    Rgb::new(kind as u8 + 1, index, 9)
}

fn enemies() -> Game<Log> {
    let mut pack = Writer::new();
    for kind in 0..KINDS {
        let colors: Vec<Rgb> = (0..40).map(|index| enemy_color(kind, index)).collect();
        pack.add(&format!("p{kind}"), &format!("P{kind}"), Content::palette(&colors, &[]));
        let image = SheetData::image(Size::new(40, 1), (0..40).collect(), None);
        pack.add(
            &format!("{kind}.png"),
            &format!("E{kind}"),
            Content::Sheet(image, PaletteId::new(2 * kind)),
        );
    }
    game_of(pack, strip())
}

/// Pushes a scene that runs `setup`, and pops when A is pressed.
fn push(game: &mut Game<Log>, setup: impl FnOnce(&mut Setup<Plain>) + 'static) {
    let new = |cx: &mut Setup<Plain>| {
        setup(cx);
        cx.each_tick(pop_on_a);
        Ok(Plain)
    };
    game.cx().push(new, |_, ()| ());
    tick(game);
}

fn pop(game: &mut Game<Log>) {
    tick_with(game, Button::A);
    tick(game);
}

#[test]
fn art_that_nothing_shows_makes_room() {
    let (mut game, mut sprite) = (enemies(), SpriteId::default());
    for kind in 0..KINDS {
        // The new one comes first, so both are there for a moment.
        let old = std::mem::replace(&mut sprite, game.spawn(Sprite::new(enemy(kind))));
        game.cx().sprites.remove(old);
        tick(&mut game);
        assert_eq!(color_at(&mut game, 3), enemy_color(kind, 3));
    }
    assert_eq!(game.assets().shortage(), None);
}

#[test]
fn past_256_colours_a_load_fails_and_a_spawn_takes_the_nearest_until_there_is_room() {
    let mut game = enemies();
    let sprites = [0, 1, 2, 3, 4, 5].map(|kind| game.spawn(Sprite::new(enemy(kind))));
    let message = game.load(enemy(6)).unwrap_err().to_string();
    assert!(
        message.starts_with("6.png needs 40 more of the screen's 256 colours, and 16 are free")
    );

    game.spawn(Sprite::new(enemy(6)).at(-32.0, 0.0));
    tick(&mut game);
    assert_eq!(color_at(&mut game, 3), enemy_color(5, 35));
    assert_eq!(game.assets().shortage().unwrap().to_string(), message);

    game.cx().sprites.remove(sprites[0]);
    tick(&mut game);
    assert_eq!(color_at(&mut game, 3), enemy_color(6, 35));
}

#[test]
fn an_image_gets_its_own_colours_once_those_drawn_beside_it_have_gone() {
    let mut game = enemies();
    game.each_draw(|canvas, view| {
        let kinds = if view.ticks() == 0 { 0..7 } else { 0..1 };
        kinds.for_each(|kind| view.image(canvas, enemy(kind), (-32, i32::from(kind))));
    });
    assert_ne!(color_at(&mut game, 3), enemy_color(0, 35));
    tick(&mut game);
    assert_eq!(color_at(&mut game, 3), enemy_color(0, 35));
}

#[test]
fn the_default_background_stays_black() {
    let mut game = enemies();
    for kind in (0..KINDS).cycle().take(30) {
        push(&mut game, move |cx| {
            _ = cx.load([0, 1, 2, 3, 4, 5].map(|n| enemy((kind + n) % KINDS)))
        });
        assert_eq!(color_at(&mut game, 0), Rgb::BLACK);
        pop(&mut game);
    }
    assert_eq!(color_at(&mut game, 0), Rgb::BLACK);
}

#[test]
fn a_sheet_is_drawn_by_whatever_route_it_is_named() {
    const SWITCH: Script = script![Step(1, 0), Bitmap(Slot::of(DASH)), Step(9, 0), Loop];
    fn dashes() -> TileMap {
        TileMap::from_cells(DASH, (2, 1), 1, &[1], |_| Attributes::default()).unwrap()
    }
    let routes: [fn(&mut Cx<Root<Log>>); 7] = [
        |cx| {
            let id = cx.spawn(Sprite::new(DOT));
            cx.sprites[id].slot = DASH.into();
        },
        |cx| _ = cx.spawn(Sprite::new(DOT).playing(SWITCH)),
        |cx| *cx.map = dashes(),
        |cx| {
            let map = dashes();
            cx.each_draw(move |canvas, view| map.draw(canvas, view.assets, &view.viewport));
        },
        |cx| {
            let mut sparks =
                cx.emitter(1, ParticleLook::Cells { slot: DASH.into(), first: 0, count: 1 });
            sparks.emit(vec2(1.0, 0.0), Vec2::ZERO, 9);
            cx.each_draw(move |canvas, view| sparks.draw(canvas, view.assets, &view.viewport));
        },
        |cx| {
            cx.load(DASH).unwrap();
            cx.assets.release(DASH);
            cx.spawn(Sprite::new(DASH));
        },
        |cx| _ = cx.each_draw(|canvas, view| view.image(canvas, DASH, (0, 0))),
    ];
    for (n, route) in routes.into_iter().enumerate() {
        let mut game = game();
        picture(&mut game);
        route(&mut game.cx());
        tick(&mut game);
        assert_eq!(color_at(&mut game, 1), BLUE, "route {n}");
    }
}

#[test]
fn a_sheet_that_only_drawing_names_is_hidden_from_the_game_since_frames_can_be_skipped() {
    let mut game = game();
    game.each_draw(|canvas, view| view.image(canvas, DASH, (0, 0)));
    game.each_tick(|cx| note(cx, cx.assets.cell_size(DASH).is_some()));
    assert_eq!(color_at(&mut game, 0), BLUE);
    assert_eq!(tick(&mut game), "false");
}

#[test]
fn a_sheet_that_the_game_only_asks_about_is_not_loaded() {
    let mut game = game();
    game.each_tick(|cx| note(cx, cx.assets.cell_size(DASH).is_some()));
    assert_eq!(tick(&mut game), "false");
    picture(&mut game);
    assert_eq!(claimed(&game), 0);
}

#[test]
fn what_is_loaded_through_the_assets_belongs_to_the_scene() {
    let mut game = game();
    game.cx().assets.load(DOT).unwrap();
    push(&mut game, |cx| {
        cx.spawn(Sprite::new(DOT));
        cx.assets.release(DOT);
        cx.assets.load(DASH).unwrap();
        cx.assets.claim_color(Rgb::WHITE).unwrap();
    });
    pop(&mut game);
    assert_eq!(
        ([DOT, DASH].map(|sheet| game.assets().is_loaded(sheet)), claimed(&game)),
        ([true, false], 1)
    );
}

/// Has a painter and a table of its own, and lasts one tick.
struct Enemy;

impl Enemy {
    fn new(cx: &mut Cx<Root<Log>>, token: Rc<()>) -> Self {
        let painter = cx.sprites.add_painter(move |_, _| _ = &token);
        let [low, high, ..] = cx.ticks().to_le_bytes();
        let table = cx.sprites.add_recolor(ColorMap::IDENTITY.with(10, low).with(11, high));
        let sprite = cx.spawn(Sprite::painted(painter, (1, 1)));
        cx.sprites[sprite].recolor = Some(table);
        Self
    }
}

impl Process<Root<Log>> for Enemy {
    fn before(&mut self, _: &mut Cx<Root<Log>>) -> Flow {
        Flow::Done
    }
}

#[test]
fn each_enemys_painter_and_table_go_with_it() {
    let (mut game, token) = (game(), Rc::new(()));
    let mut wave = |enemies| {
        for _ in 0..enemies {
            game.cx().start(|cx| Enemy::new(cx, token.clone()));
            game.tick(Input::NONE).unwrap();
            assert_eq!(Rc::strong_count(&token), 1);
        }
    };
    wave(300);
    assert_eq!(allocation_counter::measure(|| wave(1000)).bytes_current, 0);
}

#[test]
fn a_table_and_a_painter_outlast_their_scene_while_a_sprite_of_another_shows_them() {
    struct Maker;

    impl Scene for Maker {
        type Game = Log;
        type Output = (Recolor, Painter);
    }

    let token = Rc::new(());
    let captured = token.clone();
    let maker = |cx: &mut Setup<Maker>| {
        let (red, white) = (cx.assets.screen_color(DOT, 1), cx.color(Rgb::WHITE)?);
        let table = cx.sprites.add_recolor(ColorMap::IDENTITY.with(red, white));
        let painter = cx.sprites.add_painter(move |canvas, _| {
            let _ = &captured;
            canvas.clear(white);
        });
        cx.pop((table, painter));
        Ok(Maker)
    };
    let mut game = game();
    game.cx().push(maker, |cx, (table, painter)| {
        let sprite = cx.spawn(Sprite::new(DOT));
        cx.sprites[sprite].recolor = Some(table);
        cx.spawn(Sprite::painted(painter, (1, 1)).at(1.0, 0.0));
    });
    (0..3).for_each(|_| _ = tick(&mut game));
    assert_eq!([0, 1].map(|x| color_at(&mut game, x)), [Rgb::WHITE; 2]);

    game.cx().sprites.clear();
    tick(&mut game);
    assert_eq!((Rc::strong_count(&token), claimed(&game)), (1, 1));
}

#[test]
fn a_built_script_stays_until_its_last_owner_has_gone() {
    let ops = |image| [Op::Step(1, image), Op::Loop];
    let mut game = game();
    let shared = game.cx().assets.build_script(ops(0)).unwrap();
    let own = game.cx().assets.build_script(ops(1)).unwrap();
    game.cx().assets.release_script(own);
    push(&mut game, move |cx| {
        assert_eq!([0, 1].map(|image| cx.assets.build_script(ops(image))), [Ok(shared), Ok(own)]);
        cx.assets.release_script(shared);
    });
    let built =
        |game: &Game<Log>| [shared, own].map(|script| game.assets().bytecode(script).is_some());
    assert_eq!(built(&game), [true, true]);
    pop(&mut game);
    assert_eq!(built(&game), [true, false]);
}

#[test]
fn a_coloured_font_is_drawn_in_its_colours_with_no_load_wherever_they_end_up() {
    const GREEN: Rgb = Rgb::hex(0x00ff00);
    // Its ink is index 1, which the dot takes first.
    let mut pack = writer(RED);
    let palette = pack.add("inks", "INKS", Content::palette(&[Rgb::BLACK, GREEN], &[]));
    let image = SheetData::image(Size::new(2, 1), vec![0, 1], Some(0));
    let colors =
        pack.add("colors", "F_COLORS", Content::Sheet(image, PaletteId::new(palette.index())));
    let glyph = Glyph { code: 'a', source: Rect::new(0, 0, 1, 1), offset: Point::ZERO, advance: 1 };
    let font = FontData {
        line_height: 1,
        glyphs: &[glyph.to_bytes()],
        kerning: &[],
        atlas: BitmapRef::new(&[1], (1, 1)).unwrap(),
        colors: Some(SheetId::new(colors.index())),
    };
    let font = FontId::new(pack.add("f", "F", Content::Font(font.encode())).index());

    let mut game = game_of(pack, strip());
    game.cx().spawn(Sprite::new(DOT));
    game.each_draw(move |canvas, view| canvas.text("a", (1, 0), view.font(font)));
    assert_eq!([0, 1].map(|x| color_at(&mut game, x)), [RED, GREEN]);
}
