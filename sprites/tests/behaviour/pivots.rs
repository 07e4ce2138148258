//! Sheets whose cells differ in size, and have pivots.

use bblit_sprites::bitmap::testing::art;
use bblit_sprites::bitmap::{Bitmap, Point, Rect, Size, assert_art};
use bblit_sprites::pack::{Content, Frame, SheetData, SheetId};
use bblit_sprites::{Flags, Slots, Sprite, script};

use crate::stage::{PackMaker, Stage};

/// A sprite in the middle of a screen of 6x6. Image 0 turns about a corner of its 4, image 1 is
/// one pixel with no pivot, and image 2 lies away from its pivot.
fn stage() -> (Stage, Sprite) {
    let images =
        [(art(["123", "4.."]), Some((1, 2))), (art(["5"]), None), (art(["6"]), Some((-9, 0)))];
    let frames = images.each_ref().map(|(image, pivot)| Frame {
        size: image.size(),
        pixels: image.pixels(),
        pivot: pivot.map(Point::from),
        center: None,
    });
    let (mut stage, mut pack) = (Stage::new(6, 6), PackMaker::default());
    let palette = pack.palette(1, &[]);
    let sheet =
        SheetId::new(pack.add(Content::Sheet(SheetData::frames(&frames, Some(0)), palette)));
    stage.slots = Slots::new(pack.finish());
    let sprite = Sprite::new(stage.slots.load(sheet).unwrap()).at(3.0, 3.0);
    (stage, sprite)
}

fn picture_of(flags: Flags) -> Bitmap {
    let (mut stage, sprite) = stage();
    stage.spawn(sprite.with_flags(flags));
    stage.picture()
}

#[test]
fn the_pivot_stays_on_the_position_however_the_cell_is_turned() {
    const BLANK: &str = "......";
    assert_art!(picture_of(Flags::empty()), [BLANK, "..123.", "..4...", BLANK, BLANK, BLANK]);
    assert_art!(picture_of(Flags::FACE_LEFT), [BLANK, ".321..", "...4..", BLANK, BLANK, BLANK]);
    assert_art!(picture_of(Flags::FLOP), [BLANK, BLANK, BLANK, "..4...", "..123.", BLANK]);
    let turned = picture_of(Flags::ROTATE_RIGHT);
    assert_art!(turned, [BLANK, BLANK, "...41.", "....2.", "....3.", BLANK]);
}

#[test]
fn anchoring_or_centring_overrides_the_pivot() {
    let (mut stage, sprite) = stage();
    let ids = [Flags::ANCHOR, Flags::CENTERED].map(|flag| stage.spawn(sprite.with_flags(flag)));
    let hitboxes = ids.map(|id| stage.sprites[id].world_hitbox());
    assert_eq!(hitboxes, [Rect::new(3, 1, 3, 2), Rect::new(2, 2, 3, 2)]);
}

#[test]
fn a_hitbox_is_mirrored_about_the_pivot() {
    let (mut stage, sprite) = stage();
    let id = stage.spawn(sprite.with_hitbox(1, -2, 4, 1).with_flags(Flags::FACE_LEFT));
    assert_eq!(stage.sprites[id].world_hitbox(), Rect::new(-2, 1, 4, 1));
}

#[test]
fn size_clipping_and_contacts_follow_the_image_that_shows() {
    let (mut stage, sprite) = stage();
    let script = script![Step(2, 0), Step(1, 1), Step(1, 2), Loop];
    let id = stage.spawn(sprite.playing(script).with_flags(Flags::PIXEL_EXACT).colliding(1, 2));
    for (x, y, kind) in [(2.0, 2.0, 6), (3.0, 2.0, 10), (3.0, 3.0, 18), (12.0, 3.0, 34)] {
        stage.spawn(Sprite::invisible(1, 1).at(x, y).colliding(kind, 0));
    }
    let seen = [(); 3].map(|()| {
        stage.sprites.animate(&stage.slots);
        let size = stage.sprites[id].size();
        stage.sprites.collide(&stage.slots, &mut stage.contacts);
        stage.settle();
        (size, stage.sprites[id].take_hits(), stage.sprites[id].is_clipped())
    });
    let [large, small] = [Size::new(3, 2), Size::new(1, 1)];
    assert_eq!(seen, [(large, 6, false), (small, 18, false), (small, 34, true)]);
}
