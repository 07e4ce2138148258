//! The title screen.

use bblit::prelude::*;

use crate::assets::{self, FONT};
use crate::ink::Ink;
use crate::level::Level;
use crate::{Progress, random_firework, serve_pressed};

pub struct Title {
    ink: Ink,
}

impl Title {
    pub fn new(cx: &mut Setup<Self>) -> Result<Self, Error> {
        cx.spawn(Sprite::new(assets::LOGO).centered().at(160.0, 78.0).with_priority(1));
        cx.set_cycle_ticks(5);
        cx.sound.play_music(assets::sound::LANTERNS);
        cx.every(40, |cx| cx.spawn(random_firework(cx.rng)));
        Ok(Self { ink: Ink::claim(cx)? })
    }
}

impl Scene for Title {
    type Game = Progress;
    type Output = ();
    const OPAQUE_BACKDROP: bool = true;

    fn update(cx: &mut Cx<Self>) {
        if serve_pressed(cx.controls) || cx.controls.was_pressed(Button::Start) {
            cx.game.restart();
            cx.fade(12).replace(Level::new);
        }
    }

    fn draw_backdrop(&self, canvas: &mut Canvas, view: &View<Self>) {
        view.image(canvas, assets::BACKDROP, (0, 0));
    }

    fn draw_overlay(&self, canvas: &mut Canvas, view: &View<Self>) {
        let Ink { plain, gold, faint } = self.ink;
        let best = view.game.best;
        view.text(canvas, FONT, format_args!("BEST {best:06}"), (160, 5), gold.centered());
        if view.ticks() % 60 < 40 {
            view.text(canvas, FONT, "PRESS UP", (160, 200), plain.centered());
        }
        view.text(canvas, FONT, "< > MOVE   UP SERVE", (160, 222), faint.centered());
    }
}
