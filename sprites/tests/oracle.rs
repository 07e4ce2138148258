//! Replays traces recorded from the C++ creative-engine, from `$BBLIT_DATA/oracle`.

use std::path::Path;

use bblit_sprites::{Contacts, Fill, Flags, Hitbox, Op, Slot, Slots, Sprite, Sprites};
use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::{Map, Value, json};

fn cases<T: DeserializeOwned>(file: &str) -> Vec<T> {
    let data = std::env::var_os("BBLIT_DATA").expect("BBLIT_DATA names the data folder");
    let text = std::fs::read(Path::new(&data).join("oracle").join(file)).unwrap();
    let cases: Vec<T> = serde_json::from_slice(&text).unwrap();
    assert!(!cases.is_empty(), "{file} has no cases");
    println!("{} cases in {file}", cases.len());
    cases
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Animation {
    name: String,
    ops: Vec<Vec<Value>>,
    calls: usize,
    trace: Vec<Map<String, Value>>,
}

fn op(parts: &[Value]) -> Op {
    let args: Vec<i64> = parts[1..].iter().map(|arg| arg.as_i64().unwrap()).collect();
    Op::from_parts(parts[0].as_str().unwrap(), &args).unwrap()
}

fn state(sprite: &Sprite) -> Value {
    let Hitbox { x, y, w, h } = sprite.hitbox.unwrap();
    json!({
        "slot": sprite.slot.0,
        "image": sprite.image,
        "flip": sprite.flags.contains(Flags::FLIP),
        "flop": sprite.flags.contains(Flags::FLOP),
        "visible": sprite.flags.contains(Flags::RENDER),
        "animating": sprite.flags.contains(Flags::ANIMATE),
        "dx": sprite.offset.x,
        "dy": sprite.offset.y,
        "type": sprite.kind,
        "hitbox": [x, y, w, h],
        "fill": match sprite.fill {
            None => -1,
            Some(Fill::Sheet(index)) => i32::from(index),
            Some(Fill::Screen(_)) => panic!("scripts fill with the sheet's colours"),
        },
    })
}

#[test]
#[ignore = "needs $BBLIT_DATA"]
fn animations_match_the_original() {
    for Animation { name, ops, calls, trace } in cases("animations.json") {
        let (mut slots, mut sprites) = (Slots::default(), Sprites::new());
        let script = slots.build_script(ops.iter().map(|parts| op(parts))).unwrap();
        let id =
            sprites.spawn(Sprite::new(Slot(0)).with_hitbox(0, 0, 16, 16).playing(script), &slots);
        let mut call = 0;
        for mut run in trace {
            for _ in 0..run.remove("n").unwrap().as_u64().unwrap() {
                assert_eq!(state(&sprites[id]).as_object(), Some(&run), "{name}, call {call}");
                assert_eq!(sprites[id].is_done(), run["animating"] == false, "{name}, call {call}");
                sprites.animate(&slots);
                call += 1;
            }
        }
        assert_eq!(call, calls + 1, "{name}");
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Collision {
    name: String,
    clear: bool,
    sprites: Vec<Start>,
    frames: Vec<Frame>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Start {
    x: f32,
    y: f32,
    vx: f32,
    vy: f32,
    hitbox: (i16, i16, i16, i16),
    r#type: u32,
    mask: u32,
    r#move: bool,
    check: bool,
}

#[derive(Debug, Deserialize, PartialEq)]
#[serde(deny_unknown_fields)]
struct Frame {
    hits: Vec<u32>,
    pos: Vec<[f32; 2]>,
}

fn sprite(start: &Start) -> Sprite {
    let (x, y, w, h) = start.hitbox;
    let sprite = Sprite::new(Slot(0)).at(start.x, start.y).moving(start.vx, start.vy);
    let mut sprite = sprite.with_hitbox(x, y, w, h).colliding(start.r#type, start.mask);
    sprite.flags.set(Flags::MOVE, start.r#move);
    sprite.flags.set(Flags::CHECK, start.check);
    sprite
}

#[test]
#[ignore = "needs $BBLIT_DATA"]
fn collisions_match_the_original() {
    for case in cases::<Collision>("collisions.json") {
        let (slots, mut sprites, mut contacts) =
            (Slots::default(), Sprites::new(), Contacts::new());
        let ids: Vec<_> =
            case.sprites.iter().map(|start| sprites.spawn(sprite(start), &slots)).collect();
        for (number, expected) in case.frames.iter().enumerate() {
            sprites.step(&slots, &mut contacts);
            let found = Frame {
                hits: ids.iter().map(|&id| sprites[id].hits).collect(),
                pos: ids.iter().map(|&id| sprites[id].position.into()).collect(),
            };
            assert_eq!(&found, expected, "{}, frame {number}", case.name);
            if case.clear {
                sprites.iter_mut().for_each(|(_, sprite)| _ = sprite.take_hits());
            }
        }
    }
}
