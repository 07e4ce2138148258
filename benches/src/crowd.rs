//! A crowd of animated 16x16 sprites that all check each other, and are sorted by y.

use std::borrow::Cow;

use bblit_bitmap::{Bitmap, Canvas, Point, Rgb, Size};
use bblit_sprites::pack::script::assemble;
use bblit_sprites::pack::{Content, PaletteId, ScriptId, SheetData, SheetId, Writer};
use bblit_sprites::{
    Contacts, Flags, Op, Pack, Slots, Sprite, Sprites, Vec2, Viewport, kind, pixel_at,
};

/// The size of every cell.
pub const CELL: Size = Size::new(16, 16);
/// How many cells the sheet has.
pub const CELLS: u16 = 8;

/// A sprite goes this far in one direction before the crowd turns back, so it stays on the screen.
const LEG_TICKS: u32 = 8;
const TOP_SPEED: f32 = 2.0;

/// The scene. Every sprite is always wholly on the screen.
pub struct Crowd {
    /// The sheet and the scripts, from a pack.
    pub slots: Slots,
    /// The sprites.
    pub sprites: Sprites,
    /// Their contacts.
    pub contacts: Contacts,
    /// The whole screen.
    pub viewport: Viewport,
    ticks: u32,
}

impl Crowd {
    /// `count` sprites spread evenly over a screen of `size`, already settled.
    pub fn new(count: usize, size: Size) -> Self {
        let mut writer = Writer::new();
        let colors: Vec<_> = (0..16).map(|i| Rgb::new(i * 16, 255 - i * 9, 90)).collect();
        let palette =
            PaletteId::new(writer.add("colors", "COLORS", Content::palette(&colors, &[])).index());
        let pixels: Vec<u8> = (0..CELLS).flat_map(|image| cell(image).pixels().to_vec()).collect();
        let sheet = Content::Sheet(SheetData::cells(CELL, &pixels, Some(0)), palette);
        let sheet = SheetId::new(writer.add("walker", "WALKER", sheet).index());
        let scripts = [3, 4, 5, 7].map(|ticks| {
            let ops: Vec<_> =
                (0..CELLS).map(|image| Op::Step(ticks, image)).chain([Op::Loop]).collect();
            let (name, script) =
                (format!("WALK_{ticks}"), Content::Script(assemble(&ops).unwrap()));
            ScriptId::new(writer.add(&name, &name, script).index())
        });
        let mut slots = Slots::new(Pack::open(Cow::Owned(writer.finish().unwrap())).unwrap());
        slots.load(sheet).unwrap();

        let mut random = fastrand::Rng::with_seed(1);
        let mut sprites = Sprites::with_capacity(count);
        let margin = TOP_SPEED * LEG_TICKS as f32;
        let room = Vec2::new((size.w - CELL.w) as f32, (size.h - CELL.h) as f32) - 2.0 * margin;
        for _ in 0..count {
            let [place, pace] = [(); 2].map(|()| Vec2::new(random.f32(), random.f32()));
            let mut sprite = Sprite::new(sheet)
                .with_position(place * room + margin)
                .with_velocity((pace * 2.0 - 1.0) * TOP_SPEED)
                .colliding(kind::ENEMY, kind::ENEMY)
                .with_flags(Flags::SORT_Y);
            sprite.play(random.choice(scripts).unwrap(), &slots);
            (0..random.u8(..)).for_each(|_| sprite.animate(&slots));
            sprites.spawn(sprite, &slots);
        }
        let viewport = Viewport::new(size.into());
        let mut crowd = Self { slots, sprites, contacts: Contacts::new(), viewport, ticks: 0 };
        crowd.tick();
        crowd
    }

    /// Moves, collides, animates and sorts.
    pub fn tick(&mut self) {
        self.sprites.step(&self.slots, &mut self.contacts);
        self.steer();
        self.sprites.settle(&mut self.slots, &[self.viewport]);
    }

    /// Counts a tick, and turns the crowd back at the end of each leg.
    pub fn steer(&mut self) {
        self.ticks += 1;
        if self.ticks.is_multiple_of(LEG_TICKS) {
            self.sprites.iter_mut().for_each(|(_, sprite)| sprite.velocity = -sprite.velocity);
        }
    }

    /// Draws the sprites, and nothing beneath them.
    pub fn draw(&self, canvas: &mut Canvas) {
        self.sprites.draw(canvas, &self.slots);
    }

    /// Each sprite's image and top left, in drawing order, for another library to blit.
    pub fn blits(&self) -> Vec<(u16, Point)> {
        let mut sprites: Vec<_> = self.sprites.iter().map(|(_, sprite)| sprite).collect();
        sprites.sort_by(|a, b| {
            a.position.y.total_cmp(&b.position.y).then(a.position.x.total_cmp(&b.position.x))
        });
        sprites.iter().map(|sprite| (sprite.image, pixel_at(sprite.position))).collect()
    }
}

/// One image of a walking figure, about 30% opaque. Index 0 is transparent.
pub fn cell(image: u16) -> Bitmap {
    let stride = [0, 1, 2, 3, 3, 2, 1, 0][usize::from(image % CELLS)];
    let pixel = |x: i32, y: i32| {
        let from_middle = (2 * x - 15).abs() / 2;
        let is_opaque = match y {
            1..=4 => from_middle < 2 + i32::from(y == 2 || y == 3),
            5..=10 => from_middle < 2 || from_middle == 3 + stride / 2,
            11..=15 => (0..2).contains(&(from_middle - (y - 10) * stride / 4)),
            _ => false,
        };
        if is_opaque { 1 + ((x + y + i32::from(image)) % 15) as u8 } else { 0 }
    };
    Bitmap::from_fn(CELL, pixel).unwrap().with_key(0)
}
