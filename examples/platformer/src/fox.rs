//! The player: a state machine, with a script for each state.

use bblit::prelude::*;

use crate::critters::SQUASHABLE;
use crate::level::{FLAG, Level};
use crate::screens::Results;
use crate::{GRAVITY, assets};

const RUN_SPEED: f32 = 2.0;
const FALL_SPEED: f32 = 5.5;
const CLING_SPEED: f32 = 1.0;
const JUMP_SPEED: f32 = 5.7;
const SPRING_SPEED: f32 = 8.6;
const BOUNCE_SPEED: f32 = 4.2;

/// How many ticks early or late a jump may be pressed.
const FORGIVENESS: u32 = 6;

/// From the top left of the fox's cell to the ground between its feet.
const FEET: Vec2 = vec2(12.0, 23.0);

#[derive(Clone, Copy, PartialEq)]
enum State {
    Stand,
    Run,
    /// Rising for as long as the button is held.
    Jump,
    /// Thrown by a wall, a spring or a bounce.
    Leap,
    Fall,
    Cling,
    Hurt,
    Cheer,
}

impl State {
    fn script(self) -> ScriptId {
        match self {
            Self::Stand => assets::FOX_STAND,
            Self::Run => assets::FOX_RUN,
            Self::Jump => assets::FOX_JUMP,
            Self::Leap => assets::FOX_LEAP,
            Self::Fall => assets::FOX_FALL,
            Self::Cling => assets::FOX_CLING,
            Self::Hurt => assets::FOX_HURT,
            Self::Cheer => assets::FOX_CHEER,
        }
    }
}

pub struct Fox {
    sprite: SpriteId,
    state: State,
    /// Runs from a press of the jump button.
    wants_to_jump: Timer,
    /// Runs from the last touch of something to jump from.
    can_jump: Timer,
    /// Which way that pushes: 0 for a floor, and away from a wall.
    push_off: f32,
    /// Runs while the player's steering is ignored.
    helpless: Timer,
}

impl Fox {
    pub fn sprite(feet: Vec2) -> Sprite {
        let fox = Sprite::new(assets::FOX).with_position(feet - FEET).with_priority(2);
        fox.playing(assets::FOX_STAND).colliding(kind::PLAYER, kind::ENEMY | FLAG)
    }

    pub fn new(cx: &mut Cx<Level>) -> Self {
        let (wants_to_jump, can_jump, helpless) = Default::default();
        Self {
            sprite: cx.scene.fox,
            state: State::Stand,
            wants_to_jump,
            can_jump,
            push_off: 0.0,
            helpless,
        }
    }

    fn feet(&self, cx: &Cx<Level>) -> Vec2 {
        cx.sprites[self.sprite].position + FEET
    }

    fn launch(&mut self, cx: &mut Cx<Level>, state: State, speed: f32) {
        cx.sprites[self.sprite].velocity.y = -speed;
        self.can_jump.stop();
        self.state = state;
    }

    /// Turns the buttons and gravity into a velocity.
    fn steer(&mut self, cx: &mut Cx<Level>) {
        if cx.controls.was_pressed(Button::A) {
            self.wants_to_jump.start_for(FORGIVENESS);
        }
        if self.wants_to_jump.is_running() && self.can_jump.is_running() {
            self.jump(cx);
        }

        let fox = &mut cx.sprites[self.sprite];
        if !self.helpless.is_running() {
            let direction = cx.controls.direction().x;
            let grip = if matches!(self.state, State::Stand | State::Run) { 0.25 } else { 0.16 };
            fox.velocity.x = approach(fox.velocity.x, direction * RUN_SPEED, grip);
            fox.face(direction);
        }
        let (gravity, limit) = match self.state {
            State::Jump if !cx.controls.is_pressed(Button::A) => (GRAVITY * 2.5, FALL_SPEED),
            State::Cling => (GRAVITY, CLING_SPEED),
            _ => (GRAVITY, FALL_SPEED),
        };
        fox.velocity.y = (fox.velocity.y + gravity).min(limit);
    }

    fn jump(&mut self, cx: &mut Cx<Level>) {
        self.wants_to_jump.stop();
        cx.sound.play(assets::sound::JUMP);
        cx.scene.effects.dust.burst(self.feet(cx), 3);
        if self.push_off == 0.0 {
            return self.launch(cx, State::Jump, JUMP_SPEED);
        }
        self.launch(cx, State::Leap, JUMP_SPEED * 0.92);
        self.helpless.start_for(10);
        let fox = &mut cx.sprites[self.sprite];
        fox.velocity.x = self.push_off * 2.4;
        fox.face(self.push_off);
    }

    /// Moves through the map, and picks the state that follows from what it met.
    fn travel(&mut self, cx: &mut Cx<Level>) {
        let fox = &mut cx.sprites[self.sprite];
        let mut blockers = Attributes::SOLID;
        blockers.set(Attributes::ONE_WAY, !cx.controls.is_pressed(Button::Down));
        let impact = fox.velocity.y;
        let slide = cx.map.move_sprite_against(fox, blockers);

        self.state = match self.state {
            _ if slide.on_floor() && fox.velocity.x == 0.0 => State::Stand,
            _ if slide.on_floor() => State::Run,
            rising if fox.velocity.y < 0.0 => rising,
            _ if slide.on_wall() => State::Cling,
            _ => State::Fall,
        };
        if slide.on_floor()
            || slide.on_wall() && !(self.can_jump.is_running() && self.push_off == 0.0)
        {
            self.can_jump.start_for(FORGIVENESS);
            self.push_off = match slide.on_floor() {
                true => 0.0,
                false if slide.blocked.contains(Sides::LEFT) => 1.0,
                false => -1.0,
            };
        }
        if slide.on_floor() {
            self.land(cx, impact);
        }
    }

    fn land(&mut self, cx: &mut Cx<Level>, impact: f32) {
        let (feet, hitbox) = (self.feet(cx), cx.sprites[self.sprite].world_hitbox());
        let underfoot = Rect { y: hitbox.bottom(), h: 1, ..hitbox };
        if cx.map.find(underfoot, cx.scene.terrain.springy).is_some() {
            cx.scene.effects.sparks.burst(feet, 8);
            cx.sound.play(Effect::new(assets::sound::JUMP).pitch(0.6));
            self.launch(cx, State::Leap, SPRING_SPEED);
        } else if let Some(hit) = cx.map.find(underfoot, cx.scene.terrain.breakable) {
            let berry = cx.map.tile_of_class("berry");
            cx.map.set_tile(hit.layer, hit.cell, berry);
            cx.sound.play(assets::sound::THUMP);
            cx.scene.effects.chips.burst(hit.center(), 12);
            self.launch(cx, State::Leap, BOUNCE_SPEED);
        } else if impact > 3.0 {
            cx.scene.effects.dust.burst(feet, 5);
        }
    }

    fn touch_tiles(&mut self, cx: &mut Cx<Level>) {
        let hitbox = cx.sprites[self.sprite].world_hitbox();
        while let Some(berry) = cx.map.find(hitbox, cx.scene.terrain.berry) {
            cx.map.set_tile(berry.layer, berry.cell, Tile::NONE);
            cx.scene.effects.sparks.burst(berry.center(), 6);
            cx.sound.play(assets::sound::BERRY);
            cx.game.berries += 1;
        }
        // Thorns and waves do not fill their cells, so a graze is let off.
        if cx.map.find(hitbox.inset(4), cx.scene.terrain.deadly).is_some() {
            self.tumble(cx);
        } else if hitbox.overlaps(cx.scene.home) && matches!(self.state, State::Stand | State::Run)
        {
            self.arrive(cx);
        }
    }

    fn touch_sprites(&mut self, cx: &mut Cx<Level>) {
        for contact in cx.contacts.of(self.sprite) {
            let Some((fox, other)) = cx.sprites.pair(self.sprite, contact.other) else { continue };
            // A leap counts too, or the bounce off one beetle would be a tumble on the next.
            let is_pouncing = fox.velocity.y > 0.0 || self.state == State::Leap;
            if contact.kind == FLAG {
                other.flags.remove(Flags::CHECK);
                other.play(assets::FLAG_WAVE, cx.assets);
                cx.scene.checkpoint = other.position + vec2(5.0, 32.0);
                cx.scene.effects.sparks.burst(other.position + 8.0, 14);
            } else if contact.kind & SQUASHABLE != 0 && is_pouncing {
                other.flags.remove(Flags::CHECK);
                other.play(assets::BEETLE_SQUASHED, cx.assets);
                cx.scene.effects.dust.burst(other.center(), 6);
                cx.sound.play(assets::sound::THUMP);
                let speed =
                    if cx.controls.is_pressed(Button::A) { JUMP_SPEED } else { BOUNCE_SPEED };
                self.launch(cx, State::Leap, speed);
            } else {
                return self.tumble(cx);
            }
        }
    }

    fn tumble(&mut self, cx: &mut Cx<Level>) {
        let fox = &mut cx.sprites[self.sprite];
        fox.velocity.x = 0.0;
        cx.scene.effects.sparks.burst(fox.center(), 16);
        cx.sound.play(assets::sound::TUMBLE);
        cx.game.tumbles += 1;
        self.launch(cx, State::Hurt, BOUNCE_SPEED);
        self.helpless.start_for(28);
    }

    /// Flies up, and then turns up at the last flag.
    fn recover(&mut self, cx: &mut Cx<Level>) {
        let fox = &mut cx.sprites[self.sprite];
        fox.velocity.y += GRAVITY;
        fox.position += fox.velocity;
        if !self.helpless.is_running() {
            cx.scene.effects.dust.burst(fox.center(), 12);
            fox.teleport(cx.scene.checkpoint - FEET);
            fox.velocity = Vec2::ZERO;
            self.helpless.start_for(20);
            self.state = State::Stand;
        }
    }

    fn arrive(&mut self, cx: &mut Cx<Level>) {
        self.state = State::Cheer;
        cx.game.is_home = true;
        cx.after(50, |cx| cx.push(Results::new, |cx, ()| cx.fade(16).replace(Level::new)));
    }
}

impl Process<Level> for Fox {
    fn before(&mut self, cx: &mut Cx<Level>) -> Flow {
        for timer in [&mut self.wants_to_jump, &mut self.can_jump, &mut self.helpless] {
            timer.tick();
        }
        // Contacts are from before this tick's move, so they come first.
        if !matches!(self.state, State::Hurt | State::Cheer) {
            self.touch_sprites(cx);
        }
        match self.state {
            State::Hurt => self.recover(cx),
            State::Cheer if cx.ticks().is_multiple_of(16) => {
                let above = vec2(cx.rng.range(-40.0..40.0), cx.rng.range(-60.0..-20.0));
                cx.scene.effects.sparks.burst(self.feet(cx) + above, 12);
            }
            State::Cheer => {}
            _ => {
                self.steer(cx);
                self.travel(cx);
                self.touch_tiles(cx);
            }
        }
        cx.keep_playing(self.sprite, self.state.script());
        Flow::Continue
    }
}
