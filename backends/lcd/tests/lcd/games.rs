//! Random games, drawn band by band onto the model, against the headless backend's whole frames.

use std::time::Duration;

use bblit::prelude::*;
use bblit_headless::Screenshot;
use bblit_lcd::{Debouncer, read_buttons};
use embedded_hal::digital::{ErrorType, InputPin};

use crate::random::{self, VARIANTS};
use crate::rig::{self, Rig};

/// Sprites that come, go, turn over and are drawn on, under text, with a palette that cycles and fades.
struct Swarm {
    colors: Vec<u8>,
    cycle: i32,
    fade: f32,
}

impl Swarm {
    fn new(cx: &mut Setup<Self>) -> Result<Self, Error> {
        let colors = (0..12).map(|n| cx.color(Rgb::new(n * 20, 255 - n * 9, n << 4)));
        let colors = colors.collect::<Result<Vec<u8>, _>>()?;
        for slot in 0..4 {
            let size = Size::new(cx.rng.range(1..40), cx.rng.range(1..40));
            let noise =
                Bitmap::from_fn(size, |_, _| colors[cx.rng.range(0..4) + usize::from(slot)])?;
            cx.assets.insert(Slot::numbered(slot), noise.with_key(colors[3]))?;
        }
        Ok(Self { colors, cycle: 0, fade: 0.0 })
    }
}

impl Scene for Swarm {
    type Game = ();
    type Output = ();

    fn update(cx: &mut Cx<Self>) {
        cx.sprites.retain(|_, _| !cx.rng.chance(0.05));
        for _ in 0..cx.rng.range(0..3) {
            let (screen, rng) = (cx.screen(), &mut cx.rng);
            let sprite = Sprite::new(Slot::numbered(rng.range(0..4)))
                .at(rng.range(-20.0..screen.w as f32), rng.range(-20.0..screen.h as f32))
                .with_velocity(rng.direction() * rng.range(0.0..3.0))
                .with_flags(rng.pick([
                    Flags::FLIP,
                    Flags::FLOP,
                    Flags::ROTATE_LEFT,
                    Flags::SORT_Y,
                ]));
            cx.spawn(sprite);
        }
        if cx.rng.chance(0.3) {
            let (slot, color) =
                (Slot::numbered(cx.rng.range(0..4)), cx.scene.colors[cx.rng.range(0..12)]);
            let at = (cx.rng.range(0..20), cx.rng.range(0..20));
            cx.assets.bitmap_mut(slot).unwrap().canvas().fill_circle(at, 3, color);
        }
        cx.scene.cycle += i32::from(cx.rng.chance(0.2));
        cx.scene.fade = if cx.rng.chance(0.1) { cx.rng.range(0.0..1.0) } else { 0.0 };
    }

    fn draw_overlay(&self, canvas: &mut Canvas, view: &View<Self>) {
        canvas.text(format_args!("{}", view.ticks() / 4), (2, 12), TextStyle::new(self.colors[11]));
    }

    fn shade(&self, palette: &mut Palette, _: &View<Self>) {
        palette.cycle(self.colors[5]..=self.colors[7], self.cycle);
        palette.fade(Rgb::WHITE, self.fade);
    }
}

#[test]
fn after_every_good_frame_the_panel_equals_the_headless_one() -> Result<(), Error> {
    let rng = &mut fastrand::Rng::with_seed(9);
    let mut errors = 0;
    for round in 0..48 {
        let (mode, interface) = VARIANTS[round % 4];
        let panel = if round < 4 { bblit_lcd::odroid_go::PANEL } else { random::panel(rng) };
        let mut rig = Rig::new(panel, mode, interface);
        let config = Config { size: panel.size(), seed: rng.u64(..), ..Config::default() };
        let mut game = Game::with_assets(Slots::default(), config, ())?;
        game.open(Swarm::new)?;
        for _ in 0..40 {
            game.tick(Input::default())?;
            if rng.u8(..6) == 0 {
                errors += u32::from(random::fails(rng, &mut rig, &game.frame()));
            } else {
                rig.present(&game.frame()).unwrap();
                let Screenshot { bitmap, palette } = Screenshot::of(&mut game);
                rig::assert_shows(rig.model, panel, &bitmap, &palette);
            }
        }
    }
    assert!(errors > 50, "only {errors} frames met a bus error");
    Ok(())
}

#[test]
fn a_button_is_held_while_any_of_its_pins_is_low() {
    struct Level(bool);

    impl ErrorType for Level {
        type Error = std::convert::Infallible;
    }

    impl InputPin for Level {
        fn is_high(&mut self) -> Result<bool, Self::Error> {
            Ok(self.0)
        }

        fn is_low(&mut self) -> Result<bool, Self::Error> {
            Ok(!self.0)
        }
    }

    let mut pins = [(Level(false), Button::A), (Level(true), Button::A), (Level(true), Button::B)];
    assert_eq!(read_buttons(&mut pins), Ok(Button::A.into()));
}

#[test]
fn a_bouncing_switch_gives_one_press_and_one_release() {
    let mut debouncer = Debouncer::default();
    let bounces = |level| (0..9).map(move |n| (n % 2 == 0) == level).chain([level; 40]);
    let held = bounces(true).chain(bounces(false)).map(|is_closed| {
        let read = if is_closed { Button::A.into() } else { Buttons::default() };
        debouncer.update(Duration::from_millis(1), read).has(Button::A)
    });
    assert_eq!(held.collect::<Vec<_>>(), [[true; 49], [false; 49]].concat());
}
