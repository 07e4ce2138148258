//! The level: its map, what the map's objects become, and the camera.

use bblit::prelude::*;
use bblit::sprites::tilemap::Shape;

use crate::critters::{Bee, Beetle};
use crate::effects::Effects;
use crate::fox::Fox;
use crate::screens::{Ink, Pause, Title};
use crate::{Score, assets};

/// The kind of a flag's sprite.
pub const FLAG: u32 = kind::user(0);

/// The properties that are ticked on tiles in Tiled.
pub struct Terrain {
    pub berry: Attributes,
    pub breakable: Attributes,
    pub deadly: Attributes,
    pub springy: Attributes,
}

pub struct Level {
    pub fox: SpriteId,
    pub terrain: Terrain,
    pub effects: Effects,
    /// Where the fox goes back to after a tumble.
    pub checkpoint: Vec2,
    pub home: Rect,
    /// The point that the camera is centred on. It trails the fox.
    focus: Vec2,
    ink: Ink,
}

impl Level {
    pub fn new(cx: &mut Setup<Self>) -> Result<Self, Error> {
        cx.load(assets::MEADOW)?;
        cx.map.solid_edges.remove(Sides::TOP);
        cx.load([assets::BERRY, assets::BITS])?;
        let terrain = Terrain {
            berry: cx.map.attribute("berry"),
            breakable: cx.map.attribute("breakable"),
            deadly: cx.map.attribute("deadly"),
            springy: cx.map.attribute("springy"),
        };
        let tiles = cx.map.tiles_in(cx.map.bounds());
        let berries =
            tiles.filter(|tile| tile.attributes.intersects(terrain.berry | terrain.breakable));
        *cx.game = Score { all_berries: berries.count(), ..Score::default() };

        let (mut start, mut home) = (Vec2::ZERO, Rect::ZERO);
        cx.for_each_object(|cx, object| {
            let feet = object.position;
            match object.class {
                "start" => start = feet,
                "home" => home = object.rect(),
                "flag" => _ = cx.spawn(flag(feet)),
                "beetle" => _ = cx.start(move |cx| Beetle::new(cx, feet)),
                "bee" => {
                    let path = path_of(&object);
                    cx.start(move |cx| Bee::new(cx, feet, path));
                }
                _ => {}
            }
        });

        let fox = cx.spawn(Fox::sprite(start));
        cx.start(Fox::new);
        let (effects, ink) = (Effects::new(cx), Ink::new(cx)?);
        Ok(Self { fox, terrain, effects, checkpoint: start, home, focus: start, ink })
    }
}

fn flag(feet: Vec2) -> Sprite {
    let flag = Sprite::new(assets::FLAG).with_position(feet - vec2(5.0, 32.0));
    // Tall enough that the fox cannot jump over it.
    flag.with_hitbox(2, -64, 6, 96).colliding(FLAG, 0)
}

/// From one end of a polyline to the other.
fn path_of(object: &Object) -> Vec2 {
    match object.shape {
        Shape::Polyline(corners) => corners.iter().last().unwrap_or_default(),
        _ => Vec2::ZERO,
    }
}

impl Scene for Level {
    type Game = Score;
    type Output = ();

    const OPAQUE_BACKDROP: bool = true;

    fn enter(cx: &mut Cx<Self>) -> Result<(), Error> {
        cx.sound.play_music(assets::sound::MEADOW);
        cx.push(Title::new, |_, ()| {});
        Ok(())
    }

    fn update(cx: &mut Cx<Self>) {
        cx.scene.effects.step();
        if let Some(clouds) = cx.map.layer_mut("clouds") {
            clouds.offset.x -= 0.0625;
        }
        if cx.controls.was_pressed(Button::Start) && !cx.game.is_home {
            cx.push(Pause::new, |_, ()| {});
        }
        // The clock starts with the first step.
        let has_set_off = cx.game.ticks > 0 || cx.controls.direction().x != 0.0;
        cx.game.ticks += u32::from(has_set_off && !cx.game.is_home);
    }

    fn camera(cx: &mut Cx<Self>) {
        let fox = &cx.sprites[cx.scene.fox];
        let (target, focus) = (fox.center().floor(), &mut cx.scene.focus);
        // Across, it lets the fox shuffle and then keeps pace. Up and down, it eases.
        focus.x = approach(focus.x, focus.x.clamp(target.x + 8.0, target.x + 32.0), 12.0);
        focus.y = lerp(focus.y, focus.y.clamp(target.y - 24.0, target.y + 8.0), 0.12);
        cx.viewport.center_on(focus.floor());
    }

    fn draw_overlay(&self, canvas: &mut Canvas, view: &View<Self>) {
        self.effects.draw(canvas, view);
        let score = view.game;
        if score.ticks == 0 || score.is_home {
            return;
        }
        view.image(canvas, assets::BERRY, (6, 5));
        let berries = format_args!("{}/{}", score.berries, score.all_berries);
        self.ink.outlined(canvas, berries, (21, 8), Align::Left);
        self.ink.outlined(canvas, score.time(), (313, 8), Align::Right);

        let fox = view.sprites[self.fox].world_hitbox();
        let hint = view.map.objects_of("hint").find(|hint| hint.rect().overlaps(fox));
        if let Some(text) = hint.and_then(|hint| hint.properties.text("text")) {
            self.ink.outlined(canvas, text, (160, 222), Align::Center);
        }
    }
}
