//! A block that the d-pad moves and a click places. It stands still otherwise, so tests can wait for a picture.

use bblit::prelude::*;
use bblit_desktop::Desktop;

bblit::include_assets!();

struct Probe(SpriteId);

impl Scene for Probe {
    type Game = ();
    type Output = ();

    fn update(cx: &mut Cx<Self>) {
        let block = &mut cx.sprites[cx.scene.0];
        if cx.controls.was_pressed(Button::Right) {
            block.position.x += 10.0;
        }
        if cx.controls.is_pressed(Button::Down) {
            block.position.y = (block.position.y + 1.0).min(40.0);
        }
        if let Some(at) = cx.controls.pointer().filter(|_| cx.controls.was_pressed(Button::Click)) {
            block.position = Vec2::new(at.x as f32, at.y as f32);
        }
        if cx.controls.was_pressed(Button::B) {
            cx.sound.play(assets::DING);
        }
        if cx.controls.was_pressed(Button::Start) {
            cx.sound.play_music(assets::TUNE);
        }
        if cx.controls.was_pressed(Button::Select) {
            std::thread::sleep(std::time::Duration::from_millis(400));
            eprintln!("stalled");
        }
        if cx.controls.was_released(Button::A) {
            eprintln!("released A");
        }
    }

    fn exit(_: &mut Cx<Self>) {
        eprintln!("exit hook");
    }
}

fn main() -> Result<(), bblit_desktop::Error> {
    let config = Config { size: Size::new(80, 60), ..Config::default() };
    let mut game = Game::with(assets::PACK, config, ())?;
    game.open(|cx| {
        cx.set_background(Rgb::hex(0x000080))?;
        let block = cx.load(assets::BLOCK)?;
        Ok(Probe(cx.spawn(Sprite::new(block).at(10.0, 10.0))))
    })?;
    Desktop::new().scale(2).border(Rgb::hex(0x404040)).run(game)
}
