use bblit_sprites::bitmap::testing::art;
use bblit_sprites::bitmap::{Bitmap, Rect, assert_art};
use bblit_sprites::{Flags, Sprite, Vec2, Viewport};

use crate::stage::Stage;

#[test]
fn a_split_screen_shows_the_world_twice_and_fixed_sprites_once() {
    let mut stage = Stage::new(7, 2);
    stage.viewports = [0, 4].map(|x| Viewport::new(Rect::new(x, 1, 3, 1))).into();
    stage.viewports[1].camera.x = 1.5;
    let world = Sprite::new(stage.sheet(art(["12.4"])));
    let backdrop = Sprite::new(stage.sheet(art(["8888888"]))).at(0.0, 1.0).with_priority(-1);
    let score = Sprite::new(stage.sheet(art(["99", "9."]))).at(1.0, 0.0);
    for sprite in [world, backdrop.with_flags(Flags::FIXED), score.with_flags(Flags::FIXED)] {
        stage.spawn(sprite);
    }
    assert_art!(stage.picture(), [".99....", "1988848"]);
}

#[test]
fn a_sprite_is_clipped_when_its_image_misses_every_viewport() {
    let mut stage = Stage::new(4, 4);
    stage.viewports.push(Viewport::new(Rect::new(4, 0, 4, 4)));
    stage.viewports[1].camera.x = 100.0;
    let sprite = Sprite::new(stage.sheet(art(["11"])));
    let ids = [-2.0, -1.0, 3.9, 4.0, 101.0].map(|x| stage.spawn(sprite.at(x, 0.0)));
    let hidden = stage.spawn(sprite.at(50.0, 0.0));
    stage.settle();
    stage.sprites[hidden].flags.remove(Flags::RENDER);
    stage.settle();
    assert_eq!(ids.map(|id| stage.sprites[id].is_clipped()), [true, false, false, true, false]);
    assert!(!stage.sprites[hidden].is_clipped());
}

#[test]
fn following_stays_in_bounds_and_holds_the_sprite_still() {
    let mut stage = Stage::new(21, 20);
    let hero = Sprite::new(stage.sheet(Bitmap::new((4, 4)).unwrap())).moving(0.3, 0.0);
    let hero = stage.spawn(hero);
    let mut viewport = stage.viewports[0];
    viewport.bounds = Some(Rect::new(0, 0, 100, 10));
    for _ in 0..330 {
        stage.tick();
        let position = stage.sprites[hero].position;
        viewport.follow(&stage.sprites[hero]);
        let Rect { x, y, .. } = viewport.visible();
        assert_eq!((x, y), ((position.x as i32 - 9).clamp(0, 79), -5));
        assert_eq!(viewport.to_world(viewport.to_screen(position)), position.floor());
    }
}

#[test]
fn the_camera_rests_while_the_sprite_is_in_the_dead_zone() {
    let mut viewport = Viewport::new(Rect::new(0, 0, 100, 100));
    let cameras = [55.0, 65.0, 50.0, 40.0].map(|x| {
        viewport.follow_within(&Sprite::invisible(0, 0).at(x, 50.0), (20, 20));
        viewport.camera.x
    });
    assert_eq!(cameras, [0.0, 5.0, 5.0, 0.0]);
}

#[test]
fn interpolation_moves_the_picture_and_not_the_sprites() {
    let mut stage = Stage::new(8, 2);
    let dot = Sprite::new(stage.sheet(art(["1"])));
    let runner = stage.spawn(dot.moving(12.0, 0.0));
    let jumper = stage.spawn(dot.at(0.0, 1.0));
    stage.viewports[0].begin_tick();
    stage.viewports[0].camera.x = 4.0;
    stage.tick();
    stage.sprites[jumper].teleport(Vec2::new(4.0, 1.0));
    let before = stage.sprites[runner];
    stage.sprites.interpolate(&mut stage.slots, &stage.viewports, 0.5);
    assert_art!(
        stage.drawn(|canvas| stage.sprites.draw(canvas, &stage.slots)),
        ["....1...", "..1....."]
    );
    assert!(before.is_clipped() && stage.sprites[runner] == before);
}
