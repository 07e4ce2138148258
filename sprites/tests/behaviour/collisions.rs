use bblit_sprites::bitmap::testing::art;
use bblit_sprites::bitmap::{Bitmap, Rect, Size};
use bblit_sprites::pack::{Content, SheetData, SheetId};
use bblit_sprites::{Flags, Slot, Slots, Sprite, Vec2, kind, pixel_at};
use fastrand::Rng;

use crate::stage::{PackMaker, Stage, sorted};

/// A crowd in one of the shapes that are awkward for a grid.
fn crowd(random: &mut Rng) -> Vec<Sprite> {
    let spreads = [4, 60, 400, 3000, 1_000_000];
    let (across, down) = (random.choice(spreads).unwrap(), random.choice(spreads).unwrap());
    let clusters: Vec<_> = (0..random.usize(1..40))
        .map(|_| (random.i32(-across..across), random.i32(-down..down)))
        .collect();
    let (kinds, side) = (random.choice([2, 4, 200]).unwrap(), random.choice([2, 17, 70]).unwrap());
    let count = random.usize(..400);
    let sprite = |_| {
        let (x, y) = *random.choice(&clusters).unwrap();
        let [x, y] = [x, y].map(|at| at as f32 + random.f32() * 100.0);
        let [w, h] = [(); 2].map(|()| {
            let longest = if random.u8(..40) == 0 { 5000 } else { side };
            random.i16(-1..longest)
        });
        let sprite = Sprite::invisible(0, 0).at(x, y).with_hitbox(
            random.i16(-9..9),
            random.i16(-9..9),
            w,
            h,
        );
        let mut sprite = sprite.colliding(random.u32(..kinds), random.u32(..kinds));
        sprite.flags.set(Flags::CHECK, random.u8(..10) != 0);
        sprite
    };
    (0..count).map(sprite).collect()
}

#[test]
fn the_broad_phase_agrees_with_testing_all_pairs() {
    let (mut random, mut total) = (Rng::with_seed(3), 0);
    for round in 0..150 {
        let mut stage = Stage::new(1, 1);
        let ids: Vec<_> =
            crowd(&mut random).into_iter().map(|sprite| stage.spawn(sprite)).collect();
        ids.iter().step_by(7).for_each(|&id| _ = stage.sprites.remove(id));
        let passes = move |a: &Sprite, b: &Sprite| round % 4 != 0 || a.position.x < b.position.x;
        if round % 4 == 0 {
            stage.sprites.set_contact_filter(passes);
        }
        stage.tick();

        let checked =
            stage.sprites.iter().filter(|(_, sprite)| sprite.flags.contains(Flags::CHECK));
        let checked: Vec<_> =
            checked.map(|(id, sprite)| (id, sprite, sprite.world_hitbox())).collect();
        let within = |rect: Rect, mask: u32| {
            checked
                .iter()
                .filter(move |(_, other, hitbox)| other.kind & mask != 0 && hitbox.overlaps(rect))
        };
        for &(id, sprite, hitbox) in &checked {
            let told = within(hitbox, sprite.mask)
                .filter(|other| other.0 != id && passes(sprite, other.1));
            assert_eq!(stage.touching(id), sorted(told.clone().map(|other| other.0)));
            assert_eq!(sprite.hits, told.clone().fold(0, |hits, other| hits | other.1.kind));
            total += told.count();

            let area = hitbox.inset(-random.i32(0..300));
            let found = stage.contacts.in_rect(area, sprite.mask).map(|contact| contact.other);
            assert_eq!(sorted(found), sorted(within(area, sprite.mask).map(|other| other.0)));
        }
    }
    assert!(total > 20_000, "only {total} contacts were compared");
}

#[test]
fn only_a_sprites_own_mask_decides_what_it_is_told() {
    let mut stage = Stage::new(1, 1);
    let player = stage.spawn(Sprite::invisible(2, 2).colliding(kind::PLAYER, kind::ENEMY));
    let enemy = stage.spawn(Sprite::invisible(2, 2).colliding(kind::ENEMY | kind::user(0), 0));
    for _ in 0..2 {
        stage.tick();
        assert_eq!((stage.touching(player), stage.touching(enemy)), (vec![enemy], vec![]));
    }
    assert_eq!([(); 2].map(|()| stage.sprites[player].take_hits()), [20, 0]);
}

#[test]
fn a_filter_refuses_contacts_until_it_is_cleared() {
    let mut stage = Stage::new(1, 1);
    let [a, b] = [(); 2].map(|()| stage.spawn(Sprite::invisible(2, 2).colliding(1, 1)));
    stage.sprites.set_contact_filter(|_, _| false);
    stage.tick();
    assert_eq!(stage.touching(a), []);
    stage.sprites.clear_contact_filter();
    stage.tick();
    assert_eq!(stage.touching(a), [b]);
}

#[test]
fn the_hitbox_is_the_cell_even_if_the_sheet_comes_later() {
    let mut stage = Stage::new(1, 1);
    let late = stage.spawn(Sprite::new(Slot::numbered(1)).colliding(1, 1));
    let probe = stage.spawn(Sprite::invisible(1, 1).at(29.0, 9.0).colliding(1, 1));
    stage.tick();
    assert_eq!(stage.touching(probe), []);
    stage.sheet(Bitmap::new((30, 10)).unwrap());
    stage.tick();
    assert_eq!(stage.touching(probe), [late]);
}

#[test]
fn hitboxes_follow_anchoring_centring_and_turning() {
    let mut stage = Stage::new(1, 1);
    let sprite = Sprite::new(stage.sheet(Bitmap::new((8, 4)).unwrap())).at(-0.5, 20.0);
    for (sprite, expected) in [
        (sprite, (-1, 20, 8, 4)),
        (sprite.with_flags(Flags::ROTATE_LEFT), (-1, 20, 4, 8)),
        (sprite.with_flags(Flags::ANCHOR), (-1, 16, 8, 4)),
        (sprite.with_flags(Flags::ANCHOR).with_hitbox(1, 0, 6, 3), (0, 17, 6, 3)),
        (sprite.on_feet(6, 3), (-4, 17, 6, 3)),
        (sprite.centered(), (-5, 18, 8, 4)),
        (sprite.centered().with_flags(Flags::ANCHOR), (-5, 16, 8, 4)),
        (sprite.centered().with_hitbox(-1, -1, 3, 2).with_flags(Flags::FACE_LEFT), (-3, 19, 3, 2)),
    ] {
        let id = stage.spawn(sprite);
        assert_eq!(stage.sprites[id].world_hitbox(), expected.into());
    }
}

#[test]
fn exact_sprites_touch_where_their_pictures_overlap() {
    let mut random = Rng::with_seed(4);
    let turns =
        Flags::FLIP | Flags::FLOP | Flags::ROTATE_LEFT | Flags::ROTATE_RIGHT | Flags::FACE_LEFT;
    let count_opaque = |pixels: &[u8]| pixels.iter().filter(|&&pixel| pixel != 0).count();
    let mut outcomes = [0; 2];
    for _ in 0..2000 {
        let (mut stage, mut pack) = (Stage::new(60, 60), PackMaker::default());
        let palette = pack.palette(1, &[]);
        let mut opaque = 0;
        let sheets = [(); 2].map(|()| {
            let size = Size::new(random.i32(1..40), random.i32(1..40));
            let pixel = |_| if random.u8(..14) == 0 { random.u8(1..) } else { 0 };
            let pixels: Vec<_> = (0..size.area()).map(pixel).collect();
            opaque += count_opaque(&pixels);
            SheetId::new(
                pack.add(Content::Sheet(SheetData::cells(size, &pixels, Some(0)), palette)),
            )
        });
        stage.slots = Slots::new(pack.finish());
        let ids = sheets.map(|sheet| {
            let flags = Flags::from_bits_retain(random.u32(..)) & turns | Flags::PIXEL_EXACT;
            let sprite = Sprite::new(stage.slots.load(sheet).unwrap()).colliding(1, 1);
            stage.spawn(sprite.at(random.f32() * 12.0, random.f32() * 12.0).with_flags(flags))
        });
        stage.tick();
        let overlap = count_opaque(stage.picture().pixels()) < opaque;
        assert_eq!(ids.map(|id| stage.touching(id).len() == 1), [overlap; 2]);
        assert_eq!(ids.map(|id| stage.sprites[id].hits == 1), [overlap; 2]);
        outcomes[usize::from(overlap)] += 1;
    }
    assert!(outcomes.iter().all(|&count| count > 400));
}

#[test]
fn a_plain_sprite_is_solid_against_an_exact_one() {
    let mut stage = Stage::new(1, 1);
    let ring = Sprite::new(stage.sheet(art(["111", "1.1", "111"]))).with_flags(Flags::PIXEL_EXACT);
    let ring = stage.spawn(ring.colliding(kind::ENEMY, 0));
    let probe = Sprite::invisible(1, 1).colliding(kind::PLAYER, kind::ENEMY);
    let probes = [1.0, 2.0].map(|x| stage.spawn(probe.at(x, 1.0)));
    for ring_listens in [0, kind::PLAYER] {
        stage.sprites[ring].mask = ring_listens;
        stage.tick();
        assert_eq!(probes.map(|id| stage.touching(id)), [vec![], vec![ring]]);
    }
    assert_eq!(stage.touching(ring), [probes[1]]);
}

#[test]
fn the_list_answers_queries_without_colliding_first() {
    let mut stage = Stage::new(1, 1);
    let id = stage.spawn(Sprite::invisible(4, 4).at(10.0, 10.0));
    let at = |x| sorted(stage.sprites.at_point((x, 13)).map(|(id, _)| id));
    assert_eq!([9, 10, 13, 14].map(at), [vec![], vec![id], vec![id], vec![]]);
}

#[test]
fn a_fixed_sprite_meets_what_is_beneath_it_on_the_screen() {
    let mut stage = Stage::new(40, 40);
    stage.viewports[0].rect.x = 4;
    stage.viewports[0].camera.x = 1000.0;
    let block = Sprite::invisible(4, 4).colliding(1, 1);
    let fixed = block.at(10.0, 10.0).with_flags(Flags::FIXED);
    let [cursor, button, beneath, far_off] =
        [fixed, fixed, block.at(1006.0, 10.0), block.at(10.0, 10.0)].map(|it| stage.spawn(it));
    stage.tick();
    assert_eq!(stage.touching(cursor), [button], "nothing has been on the screen yet");
    stage.tick();
    assert_eq!((stage.touching(cursor), stage.touching(far_off)), (vec![button, beneath], vec![]));

    let under_pointer = stage.sprites.at_point(pixel_at(stage.viewports[0].to_world((10, 10))));
    assert_eq!(sorted(under_pointer.map(|(id, _)| id)), [cursor, button, beneath]);
}

#[test]
fn a_heap_of_exact_and_plain_sprites_agrees_with_testing_each_pair_alone() {
    let mut random = Rng::with_seed(11);
    let rings = || {
        let mut stage = Stage::new(1, 1);
        let ring = Sprite::new(stage.sheet(art(["1...1", ".....", ".....", "1...1"])));
        (stage, ring)
    };
    let (mut stage, ring) = rings();
    let sprite = |_| {
        let mut sprite = ring.at(random.f32() * 7.0, random.f32() * 7.0);
        sprite.flags.set(Flags::PIXEL_EXACT, random.u8(..4) != 0);
        sprite.colliding(random.u32(1..4), random.choice([1, 3, 3]).unwrap())
    };
    let sprites: Vec<_> = (0..160).map(sprite).collect();
    let ids: Vec<_> = sprites.iter().map(|&sprite| stage.spawn(sprite)).collect();
    stage.tick();
    let (mut alone, _) = rings();
    for (&id, &sprite) in ids.iter().zip(&sprites) {
        let mut is_told = |other: Sprite| {
            alone.sprites.clear();
            let [id, _] = [sprite, other].map(|it| alone.spawn(it));
            alone.tick();
            alone.sprites[id].hits != 0
        };
        let told = ids.iter().zip(&sprites).filter(|&(&it, &other)| it != id && is_told(other));
        let (told, kinds): (Vec<_>, Vec<_>) = told.map(|(&it, other)| (it, other.kind)).unzip();
        assert_eq!(stage.touching(id), told);
        assert_eq!(stage.sprites[id].hits, kinds.into_iter().fold(0, |all, kind| all | kind));
    }
}

#[test]
fn a_long_list_answers_queries_rightly_between_any_changes() {
    let mut random = Rng::with_seed(12);
    let place = |random: &mut Rng| Vec2::new(random.f32(), random.f32()) * 900.0;
    let sprite = |random: &mut Rng| {
        Sprite::invisible(random.i16(0..40), 9).with_position(place(random)).moving(9.0, 0.0)
    };
    let mut stage = Stage::new(1, 1);
    let mut ids: Vec<_> = (0..2000).map(|_| stage.spawn(sprite(&mut random))).collect();
    let mut found = 0;
    for _ in 0..4000 {
        let [a, b] = [(); 2].map(|()| random.usize(..ids.len()));
        match random.u8(..200) {
            0 => stage.tick(),
            1 => stage.sprites.iter_mut().for_each(|(_, sprite)| sprite.position.y += 5.0),
            2 => stage.sprites.retain(|_, sprite| (sprite.position.x -= 9.0, true).1),
            3..30 => _ = stage.sprites.remove(ids.swap_remove(a)),
            30..90 => ids.push(stage.spawn(sprite(&mut random))),
            90..120 => stage.sprites[ids[a]].position = place(&mut random),
            120..140 if a != b => {
                let (a, b) = stage.sprites.pair(ids[a], ids[b]).unwrap();
                std::mem::swap(&mut a.position, &mut b.position);
            }
            _ => {}
        }
        let area = Rect::at(pixel_at(place(&mut random)), Size::new(random.i32(0..99), 60));
        let all = stage.sprites.iter().filter(|(_, sprite)| sprite.world_hitbox().overlaps(area));
        let expected: Vec<_> = all.map(|(id, _)| id).collect();
        assert_eq!(Vec::from_iter(stage.sprites.in_rect(area).map(|(id, _)| id)), expected);
        found += expected.len();
    }
    assert!(found > 20_000);
}
