//! Bouncing balls in a loop of one's own, drawn into a plain `Vec<u8>` with no engine.
//!
//! `cargo run -p bblit-sprites --example own_loop` writes the last frame to `own_loop.png`.

use std::error::Error;
use std::fs::File;

use bblit_sprites::bitmap::{Bitmap, Canvas, Rgb, Size};
use bblit_sprites::{
    Contacts, Emitter, Flags, ParticleLook, Script, Slot, Slots, Sprite, Sprites, Vec2, Viewport,
    kind, script,
};

const SCREEN: Size = Size::new(320, 240);
const BALL: u32 = kind::user(0);
const RADIUS: i32 = 8;
const FLASH: Script = script![Step(3, 2), Step(6, 1), Step(1, 0), End];

fn main() -> Result<(), Box<dyn Error>> {
    let mut slots = Slots::default();
    let mut claim = |rgb| slots.claim_color(Rgb::hex(rgb));
    let (night, blue, red) = (claim(0x1a1c2c)?, claim(0x3b5dc9)?, claim(0xb13e53)?);
    let (orange, yellow, white) = (claim(0xef7d57)?, claim(0xffcd75)?, claim(0xf4f4f4)?);
    let sheet =
        slots.insert(Slot::numbered(0), ball_sheet([blue, orange, yellow], white, night)?)?;
    slots.set_grid(sheet, (2 * RADIUS + 1, 2 * RADIUS + 1))?;

    let (mut sprites, mut contacts) = (Sprites::new(), Contacts::new());
    let mut random = fastrand::Rng::with_seed(1);
    for n in 0..48 {
        let ball = Sprite::new(sheet).centered().with_flags(Flags::SORT_Y | Flags::PIXEL_EXACT);
        let ball =
            ball.at((n % 8 * 40 + 20) as f32, (n / 8 * 40 + 20) as f32).colliding(BALL, BALL);
        sprites.spawn(ball.moving(random.f32() * 3.0 - 1.5, random.f32() * 3.0 - 1.5), &slots);
    }
    let ids: Vec<_> = sprites.iter().map(|(id, _)| id).collect();
    let mut sparks =
        Emitter::new(500, ParticleLook::Dots { colors: [white, yellow, orange, red], size: 1 }, 0);
    let viewport = Viewport::new(SCREEN.into());

    let mut pixels: Vec<u8> = vec![0; SCREEN.area()];
    for _ in 0..300 {
        sprites.step(&slots, &mut contacts);
        sparks.step();
        for &id in &ids {
            stay_on_screen(&mut sprites[id]);
            for contact in contacts.of(id) {
                if let Some((ball, other)) = sprites.pair(id, contact.other)
                    && bounce(ball, other)
                {
                    sparks.burst(ball.position.midpoint(other.position), 12);
                    ball.play(FLASH, &slots);
                    other.play(FLASH, &slots);
                }
            }
        }
        sprites.settle(&mut slots, &[viewport]);

        let mut canvas = Canvas::new(&mut pixels, SCREEN)?;
        canvas.clear(night);
        sprites.draw(&mut canvas, &slots);
        sparks.draw(&mut canvas, &slots, &viewport);
        // A real program shows `pixels` here, in the colours of `slots.palette()`.
    }

    let mut png =
        png::Encoder::new(File::create("own_loop.png")?, SCREEN.w as u32, SCREEN.h as u32);
    png.set_color(png::ColorType::Indexed);
    png.set_palette(slots.palette().0.map(<[u8; 3]>::from).concat());
    png.write_header()?.write_image_data(&pixels)?;
    println!("wrote own_loop.png");
    Ok(())
}

/// A row of balls, one in each of `colors`.
fn ball_sheet(colors: [u8; 3], shine: u8, clear: u8) -> Result<Bitmap, Box<dyn Error>> {
    let side = 2 * RADIUS + 1;
    let mut sheet = Bitmap::from_fn((3 * side, side), |_, _| clear)?.with_key(clear);
    for (n, color) in (0..).zip(colors) {
        let mut canvas = sheet.canvas();
        canvas.fill_circle((n * side + RADIUS, RADIUS), RADIUS, color);
        canvas.fill_circle((n * side + 5, 5), 2, shine);
    }
    Ok(sheet)
}

fn stay_on_screen(ball: &mut Sprite) {
    let far = Vec2::new(SCREEN.w as f32, SCREEN.h as f32) - RADIUS as f32;
    let inside = ball.position.clamp(Vec2::splat(RADIUS as f32), far);
    ball.velocity = Vec2::select(inside.cmpeq(ball.position), ball.velocity, -ball.velocity);
    ball.position = inside;
}

/// Bounces two balls off each other, unless they are parting already.
fn bounce(a: &mut Sprite, b: &mut Sprite) -> bool {
    let normal = (b.position - a.position).normalize_or_zero();
    let closing = (a.velocity - b.velocity).dot(normal).max(0.0);
    a.velocity -= normal * closing;
    b.velocity += normal * closing;
    closing > 0.01
}
