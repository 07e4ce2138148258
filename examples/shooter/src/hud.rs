//! The score, the gauges and the messages.

use bblit::prelude::*;

use crate::assets::{self, FONT};
use crate::mission::Mission;

/// The palette entries of text and gauges.
pub struct Ink {
    pub light: u8,
    accent: u8,
    dark: u8,
}

impl Ink {
    pub fn claim<S: Scene>(cx: &mut Setup<S>) -> Result<Self, Error> {
        Ok(Self {
            light: cx.color(Rgb::hex(0xf6f8ff))?,
            accent: cx.color(Rgb::hex(0xfb96b8))?,
            dark: cx.color(Rgb::hex(0x0b0a1a))?,
        })
    }

    pub fn text(&self) -> TextStyle<'static> {
        TextStyle::new(self.light).shadow(self.dark)
    }

    pub fn accent(&self) -> TextStyle<'static> {
        self.text().color(self.accent)
    }

    /// Draws a bar that is `full` of the way across, from 0 to 1.
    pub fn gauge(&self, canvas: &mut Canvas, frame: Rect, full: f32) {
        let bar = frame.inset(2);
        canvas.fill_rect(frame, self.dark);
        canvas.rect(frame, self.light);
        canvas.fill_rect(Rect { w: ceil(bar.w as f32 * full) as i32, ..bar }, self.accent);
    }
}

pub fn draw(canvas: &mut Canvas, view: &View<Mission>) {
    let Mission { ink, ships, bombs, bullets, boss_health, message, .. } = view.scene;
    view.text(canvas, FONT, format_args!("{:06}", view.game.score), (4, 4), ink.text());
    let count = format_args!("BULLETS {bullets:04}");
    view.text(canvas, FONT, count, (317, 4), ink.text().align(Align::Right));
    for (icon, count, y) in [(0, *ships, 220), (1, *bombs, 230)] {
        for n in 0..i32::from(count) {
            view.cell(canvas, assets::ICONS, icon, (4 + 11 * n, y));
        }
    }
    if let Some(health) = *boss_health {
        ink.gauge(canvas, Rect::new(100, 4, 120, 7), health);
    }
    if let Some(message) = view.is_paused().then_some("PAUSED").or(*message) {
        let banner = Rect::new(0, 70, 320, 17);
        canvas.dither_rect(banner, ink.dark, Dither::sixteenths(8));
        view.text(
            canvas,
            FONT,
            message,
            (160, banner.y + 5),
            ink.accent().spacing(2, 0).centered(),
        );
    }
}
