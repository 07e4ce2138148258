use bblit_sprites::bitmap::Rect;
use bblit_sprites::bitmap::testing::art;
use bblit_sprites::{Flags, Slot, Sprite, SpriteId, Vec2, kind, script};

use crate::stage::{Stage, sorted};

#[test]
fn an_id_reaches_only_its_own_sprite() {
    let (mut stage, mut other) = (Stage::new(1, 1), Stage::new(1, 1));
    let sprite = Sprite::invisible(4, 4).colliding(1, 1);
    let (first, foreign) = (stage.spawn(sprite), other.spawn(sprite));
    stage.spawn(sprite);
    stage.tick();
    assert_eq!(stage.touching(first).len(), 1);
    for stranger in [foreign, SpriteId::default()] {
        assert!(stage.sprites.remove(stranger).is_none() && stage.touching(stranger).is_empty());
    }

    assert!(stage.sprites.remove(first).is_some());
    stage.settle();
    let heir = stage.spawn(sprite);
    assert!(stage.sprites.remove(first).is_none() && stage.sprites.contains(heir));
    assert_eq!(stage.touching(heir), []);
}

#[test]
fn the_list_agrees_with_a_plain_vector() {
    let mut random = fastrand::Rng::with_seed(1);
    let (mut stage, mut live, mut gone) = (Stage::new(1, 1), Vec::new(), Vec::new());
    for tag in 0..4000 {
        match random.u8(..20) {
            0 => stage.settle(),
            1..10 if !live.is_empty() => {
                let (id, tag): (SpriteId, u32) = live.remove(random.usize(..live.len()));
                assert_eq!(stage.sprites.remove(id).map(|sprite| sprite.tag), Some(tag));
                gone.push(id);
            }
            _ => live.push((stage.spawn(Sprite::new(Slot::NONE).tagged(tag)), tag)),
        }
        let mut in_order = Vec::new();
        stage.sprites.retain(|id, sprite| {
            in_order.push((id, sprite.tag));
            true
        });
        assert_eq!((&in_order, stage.sprites.len()), (&live, live.len()));
    }
    assert!(!gone.iter().any(|&id| stage.sprites.contains(id)));
    assert_eq!(
        sorted(stage.sprites.iter().map(|(id, _)| id)),
        sorted(live.iter().map(|&(id, _)| id))
    );
}

#[test]
fn a_pair_is_two_different_sprites() {
    let mut stage = Stage::new(1, 1);
    let [a, b] = [1, 2].map(|tag| stage.spawn(Sprite::new(Slot::NONE).tagged(tag)));
    assert_eq!(stage.sprites.pair(b, a).map(|(b, a)| (b.tag, a.tag)), Some((2, 1)));
    assert!(stage.sprites.pair(a, a).is_none());
}

#[test]
fn a_step_is_its_three_stages_in_turn() {
    let [mut whole, mut staged] = [(); 2].map(|()| {
        let (mut stage, mut random) = (Stage::new(1, 1), fastrand::Rng::with_seed(1));
        let pulse = script![Size(0, 0, 2, 2), Step(2, 0), Size(0, 0, 9, 9), Step(1, 0), Loop];
        for _ in 0..100 {
            let [x, y, vx, vy] = [100.0, 100.0, 4.0, 4.0].map(|most| random.f32() * most);
            let sprite = Sprite::invisible(1, 1).at(x, y).moving(vx, vy).playing(pulse);
            stage.spawn(sprite.colliding(1 << random.u32(..8), u32::MAX));
        }
        stage
    });
    let sprites = |stage: &Stage| Vec::from_iter(stage.sprites.iter().map(|(_, &sprite)| sprite));
    for _ in 0..10 {
        whole.sprites.step(&whole.slots, &mut whole.contacts);
        staged.sprites.move_all();
        staged.sprites.collide(&staged.slots, &mut staged.contacts);
        staged.sprites.animate(&staged.slots);
        assert_eq!(sprites(&whole), sprites(&staged));
    }
    assert!(sprites(&whole).iter().any(|sprite| sprite.hits != 0));
}

#[test]
fn sprites_can_remove_themselves() {
    let mut stage = Stage::new(4, 4);
    let dot = Sprite::new(stage.sheet(art(["1"])));
    let bullet = stage.spawn(dot.moving(1.0, 0.0).until_clipped());
    let blast = stage.spawn(dot.playing_once(script![Step(2, 0), End]));
    let unscripted = stage.spawn(dot.with_flags(Flags::REMOVE_WHEN_DONE));
    let alive = [(); 4].map(|()| {
        stage.tick();
        [bullet, blast, unscripted].map(|id| u8::from(stage.sprites.contains(id)))
    });
    assert_eq!(alive, [[1, 1, 1], [1, 0, 1], [1, 0, 1], [0, 0, 1]]);
}

#[test]
fn odd_values_are_harmless() {
    const ODD: [f32; 9] =
        [f32::NAN, f32::INFINITY, f32::NEG_INFINITY, 1e30, -1e30, 5.3e8, -5.3e8, 0.0, -0.0];
    const ENDS: [i32; 5] = [i32::MIN, -1, 0, 9, i32::MAX];
    let mut random = fastrand::Rng::with_seed(2);
    for _ in 0..200 {
        let mut stage = Stage::new(8, 8);
        let sheet = stage.sheet(art(["12", "34"]));
        let odd =
            |random: &mut fastrand::Rng| Vec2::from([(); 2].map(|()| random.choice(ODD).unwrap()));
        for _ in 0..40 {
            let [x, y, w, h] =
                [(); 4].map(|()| random.choice([i16::MIN, -1, 0, 1, i16::MAX]).unwrap());
            let flags = Flags::from_bits_retain(random.u32(..)) - Flags::REMOVE_WHEN_CLIPPED;
            let mut sprite =
                Sprite::new(sheet).with_hitbox(x, y, w, h).colliding(1, 1).with_flags(flags);
            (sprite.position, sprite.velocity, sprite.offset) =
                (odd(&mut random), odd(&mut random), (x, h).into());
            stage.spawn(sprite);
        }
        let [x, y, w, h] = [(); 4].map(|()| random.choice(ENDS).unwrap());
        let rect = Rect::new(x, y, w, h);
        (stage.viewports[0].rect, stage.viewports[0].bounds) = (rect, Some(rect));
        stage.viewports[0].camera = odd(&mut random);
        stage.tick();
        stage.picture();
        stage.sprites.interpolate(&mut stage.slots, &stage.viewports, odd(&mut random).x);
        stage.contacts.in_rect(rect, kind::ANY).for_each(drop);
        stage.sprites.in_rect(rect).for_each(drop);
        for (id, sprite) in stage.sprites.iter() {
            stage.viewports[0].follow_within(sprite, (w, h));
            let is_nowhere = !sprite.position.abs().cmplt(Vec2::splat(1e29)).all();
            assert!(!is_nowhere || (sprite.hits == 0 && stage.touching(id).is_empty()));
        }
    }
}

#[test]
fn shots_go_when_they_leave_the_view_whether_or_not_they_are_drawn() {
    let mut stage = Stage::new(4, 4);
    stage.viewports[0].camera.x = 100.0;
    stage.sprites.set_screen((6, 4));
    let dot = Sprite::new(stage.sheet(art(["1"]))).at(100.0, 0.0);
    let shots = [
        Sprite::invisible(1, 1).at(100.0, 0.0),
        Sprite::invisible(1, 1).with_hitbox(-3, 0, 1, 1).at(103.0, 0.0),
        dot.playing(script![Null(99), Loop]),
        dot.with_flags(Flags::HIDDEN),
        dot.at(0.0, 0.0).with_flags(Flags::FIXED),
    ];
    let ids = shots.map(|shot| stage.spawn(shot.moving(1.0, 0.0).until_clipped()));
    let mut ticks_alive = [0; 5];
    for _ in 0..20 {
        stage.tick();
        for (ticks, id) in ticks_alive.iter_mut().zip(ids) {
            *ticks += u32::from(stage.sprites.contains(id));
        }
    }
    assert_eq!(ticks_alive, [3, 3, 3, 3, 5]);
}
