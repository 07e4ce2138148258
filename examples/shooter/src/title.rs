//! The title screen, which sends out missions and hears how they went.

use bblit::prelude::*;

use crate::assets::{self, FONT};
use crate::backdrop::Backdrop;
use crate::hud::Ink;
use crate::mission::Mission;
use crate::{Outcome, Record};

pub struct Title {
    ink: Ink,
}

impl Title {
    pub fn new(cx: &mut Setup<Self>) -> Result<Self, Error> {
        Backdrop::add_to(cx)?;
        cx.spawn(Sprite::new(assets::LOGO).centered().at(160.0, 48.0));
        Ok(Self { ink: Ink::claim(cx)? })
    }
}

impl Scene for Title {
    type Game = Record;
    type Output = ();
    const OPAQUE_BACKDROP: bool = true;

    fn update(cx: &mut Cx<Self>) {
        if cx.controls.was_pressed(Button::A | Button::Start) {
            cx.fade(20).push(Mission::new, debrief);
        } else if cx.controls.was_pressed(Button::Menu) {
            cx.quit();
        }
    }

    fn draw_overlay(&self, canvas: &mut Canvas, view: &View<Self>) {
        let (text, accent) = (self.ink.text().centered(), self.ink.accent().centered());
        let Record { score, best, outcome, most_bullets } = *view.game;
        if let Some(outcome) = outcome {
            let verdict = match outcome {
                Outcome::Victory => "THE RINGS ARE SAFE",
                Outcome::Defeat => "LOST AMONG THE RINGS",
            };
            let figures =
                format_args!("SCORE   {score:6}\nBEST    {best:6}\nBULLETS {most_bullets:6}");
            view.text(canvas, FONT, verdict, (160, 104), accent);
            view.text(canvas, FONT, figures, (160, 120), text.spacing(0, 2));
        }
        if view.ticks() % 60 < 40 {
            view.text(canvas, FONT, "PRESS ENTER", (160, 166), text);
        }
        view.text(canvas, FONT, "ARROWS FLY   Z FIRE   X SHOCKWAVE", (160, 224), accent);
    }
}

fn debrief(cx: &mut Cx<Title>, outcome: Outcome) {
    cx.game.outcome = Some(outcome);
    cx.game.best = cx.game.best.max(cx.game.score);
}
