//! The one scene.

use bblit::prelude::*;

use crate::assets::{self, FONT, fish};
use crate::fish::School;
use crate::submarine::Submarine;
use crate::treasure::{self, Pearl};
use crate::{Haul, depth, wildlife};

pub struct Reef {
    pub submarine: SpriteId,
    pub chest: SpriteId,
    /// Where the next pearl is.
    pub goal: Vec2,
    pub on_autopilot: bool,
    text: TextStyle<'static>,
}

impl Reef {
    pub fn new(cx: &mut Setup<Self>) -> Result<Self, Error> {
        cx.load([assets::REEF, assets::PEARL])?;
        let (light, shadow) = (cx.color(Rgb::hex(0xf6f8ff))?, cx.color(Rgb::hex(0x11335c))?);
        Ok(Self {
            submarine: cx.spawn(Submarine::sprite()),
            chest: cx.spawn(treasure::chest()),
            goal: Vec2::ZERO,
            on_autopilot: true,
            text: TextStyle::new(light).shadow(shadow),
        })
    }
}

impl Scene for Reef {
    type Game = Haul;
    type Output = ();
    const OPAQUE_BACKDROP: bool = true;

    fn enter(cx: &mut Cx<Self>) -> Result<(), Error> {
        for (species, count, depth) in [
            (fish::MINNOW, 70, depth::FAR),
            (fish::MINNOW, 50, depth::FAR),
            (fish::SARDINE, 70, depth::FISH),
            (fish::ANTHIAS, 32, depth::FISH),
            (fish::TANG, 18, depth::FISH),
            (fish::CLOWN, 16, depth::FISH),
        ] {
            cx.start(|cx| School::new(cx, Sprite::new(species).with_priority(depth), count));
        }
        cx.sound.play_music(Music::new(assets::sound::REEF).fade(2.0));
        wildlife::populate(cx);
        cx.start(Submarine::new);
        cx.start(Pearl::new);
        Ok(())
    }

    fn draw_backdrop(&self, canvas: &mut Canvas, view: &View<Self>) {
        view.image(canvas, assets::REEF, (0, 0));
    }

    fn draw_overlay(&self, canvas: &mut Canvas, view: &View<Self>) {
        let text = self.text;
        view.image(canvas, assets::PEARL, (4, 3));
        view.text(canvas, FONT, view.game.pearls, (19, 6), text);
        let sprites = format_args!("{} SPRITES", view.sprites.len());
        view.text(canvas, FONT, sprites, (315, 6), text.align(Align::Right));
        if self.on_autopilot {
            view.text(canvas, FONT, "ARROW KEYS STEER", (160, 229), text.centered());
        }
    }
}
