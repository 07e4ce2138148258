//! The benchmark scenes, as games. The Cortex-M4 firmware runs this file too, so it is `no_std`.

#[path = "art.rs"]
mod art;

use alloc::vec::Vec;

use bblit::pack::script::Op;
use bblit::pack::{Content, Embedded, PaletteId, SheetData, SheetId, Writer};
use bblit::prelude::*;

use self::art::{CELL, CREATURES, POSES};

const PALETTE: PaletteId = PaletteId::new(0);
const LANDSCAPE: SheetId = SheetId::new(1);
const CREATURE: SheetId = SheetId::new(2);
const BALL: SheetId = SheetId::new(3);
const PADDLE: SheetId = SheetId::new(4);

/// The landscape's size in tiles. It is wide enough to scroll for 640 frames.
const COLUMNS: usize = 60;
const ROWS: usize = 15;

/// What moves over a landscape.
#[derive(Clone, Copy)]
pub enum Action {
    /// A ball, a paddle that follows it, and a score.
    Paddle,
    /// This many animated creatures, at up to 2 pixels a frame on each axis.
    Sprites(usize),
    /// The landscape itself, by a pixel a frame.
    Scroll,
}

/// A game that plays by itself. Each `seed` gives other art and other paths.
pub fn game(action: Action, seed: u64) -> Result<Game, Error> {
    let config = Config { seed, ..Config::default() };
    let mut game = Game::with(pack(&mut Rng::new(seed))?, config, ())?;
    game.open(move |cx| Show::new(cx, action))?;
    Ok(game)
}

fn pack(rng: &mut Rng) -> Result<Embedded, Error> {
    let colors: Vec<Rgb> = (0..48).map(|n| Rgb::new(n << 3, n << 2, 255 - n)).collect();
    let landscape = art::landscape(rng, COLUMNS, ROWS);
    let creatures = art::creatures(rng);
    let size = |w: usize, h: usize| Size::new(w as i32, h as i32);

    let mut writer = Writer::new();
    writer.add("palette", "palette", Content::palette(&colors, &[]));
    for sheet in [
        SheetData::image(size(COLUMNS * CELL, ROWS * CELL), landscape, None),
        SheetData::cells(size(CELL, CELL), creatures.as_flattened().as_flattened(), Some(0)),
        SheetData::image(size(8, 8), art::ball(8), Some(0)),
        SheetData::image(size(40, 6), alloc::vec![art::BALL_COLOR; 40 * 6], None),
    ] {
        writer.add("sheet", "sheet", Content::Sheet(sheet, PALETTE));
    }
    let fingerprint = writer.fingerprint();
    Ok(Embedded { bytes: writer.finish()?.leak(), fingerprint, origin: None })
}

struct Show {
    action: Action,
    ink: u8,
}

impl Show {
    fn new(cx: &mut Setup<Self>, action: Action) -> Result<Self, Error> {
        for sheet in [LANDSCAPE, CREATURE, BALL, PADDLE] {
            cx.load(sheet)?;
        }
        match action {
            Action::Paddle => {
                let ball = cx.spawn(Sprite::new(BALL).at(100.0, 60.0).moving(2.0, 1.5));
                let paddle = cx.spawn(Sprite::new(PADDLE).at(100.0, 224.0));
                cx.each_tick(move |cx| {
                    let behind = cx.sprites[ball].center().x - cx.sprites[paddle].center().x;
                    cx.sprites[paddle].velocity.x = behind.clamp(-2.0, 2.0);
                });
            }
            Action::Sprites(count) => (0..count).try_for_each(|n| spawn_creature(cx, n))?,
            Action::Scroll => {}
        }
        Ok(Self { action, ink: cx.color(Rgb::WHITE)? })
    }
}

fn spawn_creature(cx: &mut Setup<Show>, n: usize) -> Result<(), Error> {
    let (first, ticks) = ((n % CREATURES * POSES) as u16, cx.rng.range(4..=8));
    let steps = (first..first + POSES as u16).map(|image| Op::Step(ticks, image));
    let walk = cx.assets.build_script(steps.chain([Op::Loop]))?;
    let rng = &mut cx.rng;
    let sprite = Sprite::new(CREATURE)
        .at(rng.range(0.0..304.0), rng.range(0.0..224.0))
        .moving(rng.range(-2.0..2.0), rng.range(-2.0..2.0));
    cx.spawn(sprite.playing(walk));
    Ok(())
}

impl Scene for Show {
    type Game = ();
    type Output = ();
    const OPAQUE_BACKDROP: bool = true;

    /// Turns sprites back at the edges of the screen.
    fn update(cx: &mut Cx<Self>) {
        for (_, sprite) in cx.sprites.iter_mut() {
            let next = sprite.position + sprite.velocity;
            if !(0.0..304.0).contains(&next.x) {
                sprite.velocity.x *= -1.0;
            }
            if !(0.0..224.0).contains(&next.y) {
                sprite.velocity.y *= -1.0;
            }
        }
    }

    fn draw_backdrop(&self, canvas: &mut Canvas, view: &View<Self>) {
        let scrolled = if let Action::Scroll = self.action { view.ticks() as i32 } else { 0 };
        view.image(canvas, LANDSCAPE, (-scrolled, 0));
    }

    fn draw_overlay(&self, canvas: &mut Canvas, view: &View<Self>) {
        if let Action::Paddle = self.action {
            let score = view.ticks() / 30 * 10;
            canvas.text(format_args!("SCORE {score:05}"), (4, 4), TextStyle::new(self.ink));
        }
    }
}
