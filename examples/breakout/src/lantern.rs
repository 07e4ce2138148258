//! Paper lanterns that drift down from broken bricks, each with a gift for the paddle.

use bblit::prelude::*;

use crate::assets;
use crate::ball::Ball;
use crate::level::{Level, Phase};
use crate::paddle::Paddle;

const DROP_CHANCE: f32 = 0.16;
const MOST_BALLS: u8 = 5;
const MOST_LIVES: u8 = 5;

#[derive(Clone, Copy)]
enum Gift {
    Wide,
    Split,
    Fire,
    Life,
}

impl Gift {
    fn random(rng: &Rng) -> Self {
        match rng.range(0..12) {
            0..4 => Self::Wide,
            4..8 => Self::Split,
            8..11 => Self::Fire,
            _ => Self::Life,
        }
    }

    fn script(self) -> ScriptId {
        match self {
            Self::Wide => assets::LANTERNS_WIDE,
            Self::Split => assets::LANTERNS_SPLIT,
            Self::Fire => assets::LANTERNS_FIRE,
            Self::Life => assets::LANTERNS_LIFE,
        }
    }

    fn give(self, cx: &mut Cx<Level>) {
        match self {
            Self::Wide => cx.scene.wide.start_for(15 * cx.tick_rate()),
            Self::Fire => cx.scene.fire.start_for(5 * cx.tick_rate()),
            Self::Life => cx.game.lives = (cx.game.lives + 1).min(MOST_LIVES),
            Self::Split => {
                for angle in [-0.5, 0.5] {
                    if cx.scene.balls < MOST_BALLS {
                        cx.start(|cx| Ball::served(cx, angle));
                    }
                }
            }
        }
        cx.game.earn(100);
        Paddle::flash(cx);
    }
}

struct Lantern {
    sprite: SpriteId,
    gift: Gift,
}

pub fn maybe_drop(cx: &mut Cx<Level>, at: Vec2) {
    if cx.rng.chance(DROP_CHANCE) {
        cx.start(|cx| {
            let gift = Gift::random(cx.rng);
            let sprite =
                Sprite::new(assets::LANTERNS).centered().with_position(at).moving(0.0, 1.1);
            let sprite = cx.spawn(sprite.playing(gift.script()).colliding(0, kind::PLAYER));
            Lantern { sprite, gift }
        });
    }
}

impl Process<Level> for Lantern {
    fn before(&mut self, cx: &mut Cx<Level>) -> Flow {
        let lantern = &cx.sprites[self.sprite];
        if lantern.is_clipped() || cx.scene.phase != Phase::Playing || cx.game.lives == 0 {
            return Flow::Done;
        }
        let caught = lantern.hits != 0;
        if caught {
            self.gift.give(cx);
        }
        Flow::done_if(caught)
    }
}
