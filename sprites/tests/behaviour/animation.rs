use bblit_sprites::bitmap::Rect;
use bblit_sprites::bitmap::assert_art;
use bblit_sprites::bitmap::testing::art;
use bblit_sprites::pack::script::{Bytecode, ScriptError, assemble};
use bblit_sprites::pack::{Content, Kind, ScriptId};
use bblit_sprites::{Error, Flags, Op, Pack, Script, Slot, Slots, Sprite, script};

use crate::stage::{PackMaker, Stage};

const WALK: Script = script![Step(2, 0), Event(3), Step(1, 1), Loop];

fn images(sprite: &mut Sprite, slots: &Slots, ticks: usize) -> Vec<u16> {
    let mut shown = |_| {
        let image = sprite.image;
        sprite.animate(slots);
        image
    };
    (0..ticks).map(&mut shown).collect()
}

#[test]
fn scripts_from_every_source_play_alike() {
    let ops = [Op::Step(2, 0), Op::Event(3), Op::Step(1, 1), Op::Loop];
    let mut pack = PackMaker::default();
    let packed = ScriptId::new(pack.add(Content::Script(assemble(&ops).unwrap())));
    let mut slots = Slots::new(pack.finish());
    for script in [WALK, packed.into(), slots.build_script(ops).unwrap()] {
        let mut sprite = Sprite::new(Slot::NONE);
        sprite.play(script, &slots);
        assert_eq!(images(&mut sprite, &slots, 7), [0, 0, 1, 0, 0, 1, 0]);
    }
}

#[test]
fn keep_playing_holds_the_last_image_and_restarts_what_was_stopped() {
    let (slots, mut sprite) = (Slots::default(), Sprite::new(Slot::NONE));
    let once = script![Step(1, 5), Step(1, 6), End];
    let shown = [WALK, WALK, WALK, once, once, once, once].map(|script| {
        sprite.keep_playing(script, &slots);
        images(&mut sprite, &slots, 1)[0]
    });
    assert_eq!(shown, [0, 0, 1, 5, 6, 6, 6]);
    sprite.stop();
    sprite.keep_playing(once, &slots);
    assert_eq!((sprite.image, sprite.is_done()), (5, false));
}

#[test]
fn an_event_waits_until_it_is_taken() {
    let (slots, mut sprite) = (Slots::default(), Sprite::new(Slot::NONE));
    sprite.play(WALK, &slots);
    assert!(!sprite.take_event(3));
    images(&mut sprite, &slots, 3);
    assert_eq!([2, 200, 3, 3].map(|event| sprite.take_event(event)), [false, false, true, false]);
}

#[test]
fn clearing_animate_holds_a_script() {
    let (slots, mut sprite) = (Slots::default(), Sprite::new(Slot::NONE));
    sprite.play(WALK, &slots);
    sprite.flags.remove(Flags::ANIMATE);
    assert_eq!((images(&mut sprite, &slots, 3), sprite.is_done()), (vec![0; 3], false));
    sprite.flags.insert(Flags::ANIMATE);
    assert_eq!(images(&mut sprite, &slots, 3), [0, 0, 1]);
}

#[test]
fn each_image_operation_sets_both_mirrorings() {
    let (slots, mut sprite) = (Slots::default(), Sprite::new(Slot::NONE));
    sprite.play(script![Flop(1, 0), Flip(1, 0), End], &slots);
    sprite.animate(&slots);
    assert_eq!(sprite.flags & (Flags::FLIP | Flags::FLOP), Flags::FLIP);
}

#[test]
fn facing_left_mirrors_the_image_the_offset_and_the_hitbox() {
    let mut stage = Stage::new(7, 1);
    let lunge = script![Delta(2, 0), Size(2, 0, 3, 1), Step(1, 0), Loop];
    let sprite = Sprite::new(stage.sheet(art(["123"]))).at(2.0, 0.0).playing(lunge);
    let id = stage.spawn(sprite);
    assert_art!(stage.picture(), ["....123"]);
    assert_eq!(stage.sprites[id].world_hitbox(), Rect::new(4, 0, 3, 1));

    [-1.0, 0.0].into_iter().for_each(|dx| stage.sprites[id].face(dx));
    stage.tick();
    assert_art!(stage.picture(), ["321...."]);
    assert_eq!(stage.sprites[id].world_hitbox(), Rect::new(0, 0, 3, 1));
}

#[test]
fn built_scripts_are_checked_shared_and_released() {
    let (mut slots, mut sprite) = (Slots::default(), Sprite::new(Slot::NONE));
    assert_eq!(slots.build_script([Op::Loop]), Err(Error::Script(ScriptError::InstantLoop)));
    let script = slots.build_script([Op::Step(1, 1), Op::Loop]).unwrap();
    assert_eq!(slots.build_script([Op::Step(1, 1), Op::Loop]), Ok(script));

    sprite.play(script, &slots);
    slots.release_script(script);
    assert!(slots.bytecode(script).is_some(), "it was built twice");
    slots.release_script(script);
    slots.build_script([Op::Step(1, 2), Op::Loop]).unwrap();
    assert_eq!((images(&mut sprite, &slots, 2), sprite.is_done()), (vec![1, 1], true));
}

#[test]
fn unchecked_bytes_that_loop_for_ever_stop() {
    let mut bytes = assemble(&[Op::Step(1, 0), Op::Loop]).unwrap();
    bytes.drain(usize::from(Bytecode::START)..bytes.len() - 1);
    let mut pack = PackMaker::default();
    let id = ScriptId::new(pack.add(Content::Script(bytes)));
    let mut sprite = Sprite::new(Slot::NONE);
    sprite.play(id, &Slots::new(pack.finish()));
    assert!(sprite.is_done());
}

#[test]
fn swapping_the_pack_restarts_only_the_scripts_that_changed() {
    let pack = |second: &[Op]| {
        let mut pack = PackMaker::default();
        for ops in [&[Op::Step(1, 0), Op::Step(1, 1), Op::Step(9, 2), Op::End], second] {
            pack.add(Content::Script(assemble(ops).unwrap()));
        }
        pack.finish()
    };
    let mut stage = Stage::new(1, 1);
    stage.slots = Slots::new(pack(&[Op::Step(50, 3), Op::Loop]));
    let ids = [0, 1].map(|id| stage.spawn(Sprite::new(Slot::NONE).playing(ScriptId::new(id))));
    stage.tick();
    stage.slots.swap_pack(pack(&[Op::Label, Op::Step(1, 7), Op::Step(1, 8), Op::Loop])).unwrap();
    stage.tick();
    assert_eq!(ids.map(|id| stage.sprites[id].image), [2, 7]);
}

#[test]
fn a_packs_script_shows_each_image_at_its_own_time_at_any_tick_rate() {
    let ops = [Op::Step(1, 0), Op::Step(1, 1), Op::Step(5, 2), Op::Step(0, 3), Op::Loop];
    let timeline = [0, 1, 2, 2, 2, 2, 2, 3];
    for (made_for, game) in [(60, 60), (60, 30), (60, 50), (30, 144), (1000, 7), (1, 1000)] {
        let mut pack = PackMaker::default();
        pack.set_tick_rate(made_for);
        let script = ScriptId::new(pack.add(Content::Script(assemble(&ops).unwrap())));
        let (mut slots, mut sprite) = (Slots::new(pack.finish()), Sprite::new(Slot::NONE));
        slots.set_tick_rate(game as u32);
        sprite.play(script, &slots);
        let expected = (0..9000).map(|tick| timeline[tick * usize::from(made_for) / game % 8]);
        assert!(images(&mut sprite, &slots, 9000).into_iter().eq(expected), "{made_for}, {game}");

        sprite.play(WALK, &slots);
        assert_eq!(images(&mut sprite, &slots, 4), [0, 0, 1, 0], "Rust counts the game's ticks");
    }
}

#[test]
fn a_hidden_sprite_stays_hidden_while_its_script_goes_on() {
    let mut stage = Stage::new(1, 1);
    let sheet = stage.sheet(art(["12"]));
    stage.slots.set_grid(sheet, (1, 1)).unwrap();
    let id = stage.spawn(Sprite::new(sheet).playing(WALK));
    stage.sprites[id].set_hidden(true);
    for _ in 0..5 {
        stage.tick();
        assert_art!(stage.picture(), ["."]);
    }
    stage.sprites[id].set_hidden(false);
    assert_art!(stage.picture(), ["2"]);
}

#[test]
fn a_format_1_pack_states_no_rate_and_is_played_tick_for_tick() {
    let bytes = std::fs::read("../rcomp-cli/tests/format_1/plain.bin").unwrap();
    let mut slots = Slots::new(Pack::open(bytes.into()).unwrap());
    let shown = |slots: &Slots| {
        let scripts = slots.pack().assets().filter(|asset| asset.kind == Kind::Animation);
        Vec::from_iter(scripts.flat_map(|asset| {
            let mut sprite = Sprite::new(Slot::NONE);
            sprite.play(ScriptId::new(asset.id.index()), slots);
            images(&mut sprite, slots, 99)
        }))
    };
    let as_written = shown(&slots);
    slots.set_tick_rate(30);
    assert!(as_written.iter().any(|&image| image != as_written[0]) && shown(&slots) == as_written);
}
