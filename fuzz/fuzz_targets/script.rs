//! Plays arbitrary bytes as a script, whether or not they pass the check.

#![no_main]

use bblit_sprites::bitmap::{Bitmap, Rect};
use bblit_sprites::pack::script::{Bytecode, assemble};
use bblit_sprites::pack::{Content, ScriptId, Writer};
use bblit_sprites::{Contacts, Flags, Op, Pack, Slot, Slots, Sprite, Sprites, Viewport, kind};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let ops: Option<Vec<Op>> = Bytecode::new(bytes).ok().map(|code| code.ops().collect());
    if let Some(ops) = &ops {
        assert_eq!(assemble(ops).as_deref(), Ok(bytes));
    }

    let mut writer = Writer::new();
    writer.add("script", "SCRIPT", Content::Script(bytes.to_vec()));
    let Ok(pack) = Pack::open(writer.finish().unwrap().into()) else { return };
    let (mut slots, mut sprites, mut contacts) =
        (Slots::new(pack), Sprites::new(), Contacts::new());
    let sheet = slots.insert(Slot(1), Bitmap::new((8, 8)).unwrap()).unwrap();
    slots.set_grid(sheet, (4, 2)).unwrap();
    let sprite = Sprite::new(sheet).playing(ScriptId::new(0)).colliding(kind::PLAYER, kind::ANY);
    let id = sprites.spawn(sprite, &slots);
    sprites.spawn(sprite.with_flags(Flags::FACE_LEFT | Flags::ANCHOR | Flags::PIXEL_EXACT), &slots);

    let mut screen = Bitmap::new((16, 16)).unwrap();
    for _ in 0..32 {
        sprites.step(&slots, &mut contacts);
        sprites.settle(&mut slots, &[Viewport::new(Rect::new(0, 0, 16, 16))]);
        sprites.draw(&mut screen.canvas(), &slots);
    }
    let closing = ops.iter().flatten().find(|op| matches!(op, Op::Loop | Op::End));
    assert!(closing != Some(&Op::Loop) || !sprites[id].is_done(), "a checked loop stopped");
});
