//! A benchmark: 30 animated, sorted, colliding sprites and a HUD, on a map of three layers.
//!
//! The sprites keep to the view. While A is held, the camera moves to and fro by 1.5 pixels a tick.

#![no_std]

use bblit::pack::script::Op;
use bblit::prelude::*;

bblit::include_assets!();

const WALKERS: u16 = 30;
/// The first cell of each row of six characters in the sheet.
const CAST: [u16; 3] = [84, 96, 108];
const SCROLL_SPEED: f32 = 1.5;

/// The game, with the camera at the map's top left.
///
/// # Errors
/// The pack is damaged.
pub fn game() -> Result<Game, Error> {
    let mut game = Game::with(assets::PACK, Config::default(), ())?;
    game.open(Dungeon::new)?;
    Ok(game)
}

struct Dungeon {
    scroll: f32,
    bumps: u32,
    text: TextStyle<'static>,
}

impl Dungeon {
    fn new(cx: &mut Setup<Self>) -> Result<Self, Error> {
        cx.load(assets::tiled::LEVEL)?;
        cx.load(assets::CAST)?;
        // The faces of the walls.
        (37..=41).for_each(|id| cx.map.set_attributes(Tile::new(id), Attributes::SOLID));
        for n in 0..WALKERS {
            let first = CAST[usize::from(n % 3)] + n / 3 % 4;
            let steps = [Op::Step(8, first), Op::Step(8, first + 1), Op::Loop];
            let walk = cx.assets.build_script(steps)?;
            cx.start(move |cx| Walker::new(cx, walk));
        }
        let text = TextStyle::new(cx.color(Rgb::WHITE)?).shadow(cx.color(Rgb::BLACK)?);
        Ok(Self { scroll: SCROLL_SPEED, bumps: 0, text })
    }
}

impl Scene for Dungeon {
    type Game = ();
    type Output = ();

    fn camera(cx: &mut Cx<Self>) {
        if cx.controls.is_pressed(Button::A) {
            let furthest = (cx.map.bounds().w - cx.viewport.rect.w) as f32;
            if !(0.0..=furthest).contains(&(cx.viewport.camera.x + cx.scene.scroll)) {
                cx.scene.scroll = -cx.scene.scroll;
            }
            cx.viewport.camera.x += cx.scene.scroll;
        }
    }

    fn draw_overlay(&self, canvas: &mut Canvas, view: &View<Self>) {
        let (bumps, seconds) = (self.bumps, view.ticks() / 60);
        canvas.text(format_args!("BUMPS {bumps:05}  TIME {seconds:03}"), (4, 4), self.text);
    }
}

/// Walks in a straight line, and turns back at walls and at the edges of the view.
struct Walker {
    sprite: SpriteId,
    heading: Vec2,
}

impl Walker {
    fn new(cx: &mut Cx<Dungeon>, walk: Script) -> Self {
        let sprite = Sprite::new(assets::CAST)
            .at(cx.rng.range(0.0..304.0), cx.rng.range(0.0..224.0))
            .with_flags(Flags::SORT_Y)
            .with_hitbox(3, 8, 10, 8)
            .colliding(kind::ENEMY, kind::ENEMY);
        let speed = || cx.rng.range(0.5..1.25) * cx.rng.pick([-1.0, 1.0]);
        Self { heading: vec2(speed(), speed()), sprite: cx.spawn(sprite.playing(walk)) }
    }
}

impl Process<Dungeon> for Walker {
    fn before(&mut self, cx: &mut Cx<Dungeon>) -> Flow {
        let sprite = &mut cx.sprites[self.sprite];
        let on_screen = sprite.position - cx.viewport.camera;
        if on_screen.x < 0.0 || on_screen.x > 304.0 {
            self.heading.x = self.heading.x.copysign(-on_screen.x);
        }
        if on_screen.y > 224.0 {
            self.heading.y = -self.heading.y.abs();
        }
        sprite.velocity = self.heading;
        sprite.face(self.heading.x);
        let slide = cx.map.move_sprite(sprite);
        if slide.on_wall() {
            self.heading.x = -self.heading.x;
        }
        if slide.blocked.intersects(Sides::TOP | Sides::BOTTOM) {
            self.heading.y = -self.heading.y;
        }
        cx.scene.bumps += u32::from(sprite.take_hits() != 0);
        Flow::Continue
    }
}
