//! The load screen.

use bblit::prelude::*;

use crate::Record;
use crate::assets::{self, FONT, ridge};
use crate::hud::Ink;
use crate::title::Title;

pub struct Loading {
    ink: Ink,
}

impl Loading {
    pub fn new(cx: &mut Setup<Self>) -> Result<Self, Error> {
        let scenery = [assets::SKY, assets::STARS, ridge::FAR, ridge::MIDDLE, ridge::NEAR];
        let cast = [assets::SHIP, assets::DRONE, assets::DART, assets::GUNSHIP, assets::BOSS];
        let props = [assets::BULLETS, assets::BLAST, assets::SPARK, assets::ICONS, assets::LOGO];
        for sheet in [scenery, cast, props].into_iter().flatten() {
            cx.preload(sheet);
        }
        Ok(Self { ink: Ink::claim(cx)? })
    }
}

impl Scene for Loading {
    type Game = Record;
    type Output = ();

    fn preloaded(cx: &mut Cx<Self>) {
        cx.fade(20).replace(Title::new);
    }

    fn draw_overlay(&self, canvas: &mut Canvas, view: &View<Self>) {
        view.text(canvas, FONT, "LOADING", (160, 106), self.ink.text().centered());
        self.ink.gauge(canvas, Rect::new(100, 120, 120, 7), view.load_progress());
    }
}
