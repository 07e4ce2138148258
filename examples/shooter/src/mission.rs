//! The scene that is played in.

use bblit::prelude::*;

use crate::backdrop::Backdrop;
use crate::hud::{self, Ink};
use crate::ship::Ship;
use crate::shockwave::Shockwave;
use crate::{Outcome, Record, assets, depth, loot, sprite, waves};

pub struct Mission {
    /// Where the player is, for enemies to aim at.
    pub target: Vec2,
    pub ships: u8,
    pub bombs: u8,
    /// How many lasers the ship fires at once.
    pub guns: u8,
    /// How many enemy bullets are in flight.
    pub bullets: usize,
    /// From 1 down to 0, while there is a boss.
    pub boss_health: Option<f32>,
    pub message: Option<&'static str>,
    pub is_over: bool,
    pub sparks: Emitter,
    pub shockwave: Shockwave,
    /// How far the camera jolts, in pixels. It dies away.
    pub shake: f32,
    /// A colour that all others lean toward, and how far. It dies away too.
    pub flash: (Rgb, f32),
    pub ink: Ink,
}

impl Mission {
    pub fn new(cx: &mut Setup<Self>) -> Result<Self, Error> {
        Backdrop::add_to(cx)?;
        cx.load(assets::ICONS)?;
        cx.sprites.reserve(1500);
        cx.game.score = 0;
        cx.game.most_bullets = 0;
        cx.sound.play_music(assets::sound::RIDGE);
        cx.start(Ship::new);
        cx.each_tick(loot::attract);
        cx.each_tick(step_effects);
        cx.each_draw(|canvas, view| view.scene.sparks.draw(canvas, view.assets, &view.viewport));
        waves::schedule(cx);

        let look = ParticleLook::Cells { slot: cx.load(assets::SPARK)?, first: 0, count: 5 };
        let mut sparks = cx.emitter(1024, look);
        (sparks.speed, sparks.drag) = (0.5..=4.0, 0.06);
        Ok(Self {
            target: Vec2::ZERO,
            ships: 3,
            bombs: 0,
            guns: 2,
            bullets: 0,
            boss_health: None,
            message: None,
            is_over: false,
            sparks,
            shockwave: Shockwave::new()?,
            shake: 0.0,
            flash: (Rgb::WHITE, 0.0),
            ink: Ink::claim(cx)?,
        })
    }
}

impl Scene for Mission {
    type Game = Record;
    type Output = Outcome;
    const OPAQUE_BACKDROP: bool = true;

    fn update(cx: &mut Cx<Self>) {
        if cx.controls.was_pressed(Button::Start | Button::Menu) {
            if cx.is_paused() { cx.unpause() } else { cx.pause() }
        }
    }

    fn prepare(cx: &mut Prepare<Self>) {
        cx.scene.shockwave.prepare();
    }

    fn is_distorted(&self) -> bool {
        self.shockwave.is_spreading()
    }

    fn distort(&self, world: &Bitmap, canvas: &mut Canvas, _: &View<Self>) {
        self.shockwave.draw(world, canvas, self.ink.light);
    }

    fn draw_overlay(&self, canvas: &mut Canvas, view: &View<Self>) {
        hud::draw(canvas, view);
    }

    fn shade(&self, palette: &mut Palette, _: &View<Self>) {
        let (color, amount) = self.flash;
        palette.fade(color, amount);
    }
}

fn step_effects(cx: &mut Cx<Mission>) {
    let Mission { sparks, shake, flash: (_, flash), bullets, .. } = cx.scene;
    sparks.step();
    *shake = approach(*shake, 0.0, 0.2);
    *flash = approach(*flash, 0.0, 0.015);
    cx.viewport.camera = cx.rng.direction() * *shake;

    *bullets = cx.sprites.iter().filter(|(_, sprite)| sprite.kind == kind::ENEMY_BULLET).count();
    cx.game.most_bullets = cx.game.most_bullets.max(*bullets);
    crate::shockwave::sweep(cx);
}

/// Sets off `blasts` fireballs around a point, one soon after another.
pub fn explode(cx: &mut Cx<Mission>, at: Vec2, blasts: u32) {
    cx.scene.shake = cx.scene.shake.max(sqrt(blasts as f32));
    // The greater the explosion, the deeper it is.
    let pitch = 1.2 / sqrt(sqrt(blasts as f32));
    cx.sound.play(Effect::new(assets::sound::BLAST).pitch(pitch).pan(at.x / 320.0 - 0.5));
    for n in 0..blasts {
        let at = at + cx.rng.direction() * 8.0 * sqrt(n as f32);
        cx.after(3 * n, move |cx| {
            cx.spawn(sprite(assets::BLAST, at, depth::BLAST).playing_once(assets::BLAST_BURST));
            cx.scene.sparks.burst(at, 16);
        });
    }
}

/// Shows a message for two seconds.
pub fn announce(cx: &mut Cx<Mission>, message: &'static str) {
    cx.scene.message = Some(message);
    cx.after(120, move |cx| _ = cx.scene.message.take_if(|shown| *shown == message));
}

/// Leaves once the smoke has cleared. The first outcome stands.
pub fn finish(cx: &mut Cx<Mission>, outcome: Outcome) {
    if std::mem::replace(&mut cx.scene.is_over, true) {
        return;
    }
    let (message, color) = match outcome {
        Outcome::Victory => ("MISSION COMPLETE", Rgb::WHITE),
        Outcome::Defeat => ("GAME OVER", Rgb::BLACK),
    };
    cx.after(90, move |cx| announce(cx, message));
    cx.after(200, move |cx| cx.fade_through(color, 30).pop(outcome));
}
