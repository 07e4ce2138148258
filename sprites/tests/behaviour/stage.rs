//! What the tests share.

use std::borrow::Cow;

use bblit_sprites::bitmap::{Bitmap, Canvas, Rect, Rgb, Size};
use bblit_sprites::pack::{Content, PaletteId, SheetData, SheetId, Writer};
use bblit_sprites::{Contacts, Pack, Slot, Slots, Sprite, SpriteId, Sprites, Viewport};

/// Slots, a list and its contacts, before a screen that one viewport fills.
pub struct Stage {
    pub slots: Slots,
    pub sprites: Sprites,
    pub contacts: Contacts,
    pub viewports: Vec<Viewport>,
    pub size: Size,
    sheets: u8,
}

impl Stage {
    pub fn new(w: i32, h: i32) -> Self {
        let (slots, sprites, contacts, sheets) = Default::default();
        let viewports = vec![Viewport::new(Rect::new(0, 0, w, h))];
        Self { slots, sprites, contacts, viewports, size: Size::new(w, h), sheets }
    }

    pub fn sheet(&mut self, bitmap: Bitmap) -> Slot {
        self.sheets += 1;
        self.slots.insert(Slot::numbered(self.sheets), bitmap).unwrap()
    }

    pub fn spawn(&mut self, sprite: Sprite) -> SpriteId {
        self.sprites.spawn(sprite, &self.slots)
    }

    pub fn tick(&mut self) {
        self.sprites.step(&self.slots, &mut self.contacts);
        self.settle();
    }

    pub fn settle(&mut self) {
        self.sprites.settle(&mut self.slots, &self.viewports);
    }

    /// Settles and draws.
    pub fn picture(&mut self) -> Bitmap {
        self.settle();
        self.drawn(|canvas| self.sprites.draw(canvas, &self.slots))
    }

    pub fn drawn(&self, draw: impl FnOnce(&mut Canvas)) -> Bitmap {
        let mut screen = Bitmap::new(self.size).unwrap();
        draw(&mut screen.canvas());
        screen
    }

    pub fn touching(&self, id: SpriteId) -> Vec<SpriteId> {
        sorted(self.contacts.of(id).map(|contact| contact.other))
    }
}

pub fn sorted(ids: impl IntoIterator<Item = SpriteId>) -> Vec<SpriteId> {
    let mut ids: Vec<_> = ids.into_iter().collect();
    ids.sort();
    ids
}

/// A different colour for each `family` and `index`.
pub fn color(family: u8, index: u8) -> Rgb {
    Rgb::new(family, index, 7)
}

/// Writes packs in which each asset is named after its id.
#[derive(Default)]
pub struct PackMaker {
    writer: Writer,
    len: u16,
}

impl PackMaker {
    pub fn add(&mut self, content: Content) -> u16 {
        self.writer.add(&format!("asset-{}.png", self.len), &format!("A{}", self.len), content);
        self.len += 1;
        self.len - 1
    }

    pub fn palette(&mut self, family: u8, cycles: &[std::ops::RangeInclusive<u8>]) -> PaletteId {
        let colors: Vec<_> = (0..=255).map(|index| color(family, index)).collect();
        PaletteId::new(self.add(Content::palette(&colors, cycles)))
    }

    /// An image one pixel tall, in which index 0 is transparent.
    pub fn strip(&mut self, palette: PaletteId, pixels: impl IntoIterator<Item = u8>) -> SheetId {
        let pixels: Vec<_> = pixels.into_iter().collect();
        let image = SheetData::image(Size::new(pixels.len() as i32, 1), pixels, Some(0));
        SheetId::new(self.add(Content::Sheet(image, palette)))
    }

    pub fn set_tick_rate(&mut self, rate: u16) {
        self.writer.set_tick_rate(rate.try_into().unwrap());
    }

    pub fn finish(self) -> Pack {
        Pack::open(Cow::Owned(self.writer.finish().unwrap())).unwrap()
    }
}
