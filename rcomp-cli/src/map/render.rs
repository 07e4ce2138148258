//! Draws a pack's maps with the code that games use.

use std::borrow::Cow;

use bblit_bitmap::{Bitmap, Size};
use bblit_pack::{MapId, Pack};
use bblit_sprites::tilemap::TileMap;
use bblit_sprites::{Slots, Viewport};
use glam::Vec2;

use crate::source::{CLEAR, Image, Pixels, Rgba};
use crate::{Problem, Result};

/// Draws any of a pack's maps. It holds a copy of the pack, so make one for them all.
pub struct Renderer {
    slots: Slots,
}

impl Renderer {
    /// A renderer for the maps in `pack`.
    pub fn new(pack: &Pack<&[u8]>) -> Result<Self> {
        Ok(Self { slots: Slots::new(Pack::open(Cow::Owned(pack.as_bytes().to_vec()))?) })
    }

    /// A map's visible tile layers at time 0, each once and without parallax.
    ///
    /// # Errors
    /// If the map is damaged, or its picture would be over the limits of an image.
    pub fn render(&mut self, id: MapId) -> Result<(Size, Vec<Rgba>)> {
        self.slots.release_all();
        let mut map = TileMap::load(&mut self.slots, id).map_err(Problem::new)?;
        for (index, is_image) in
            map.data().layers.iter().map(|layer| layer.is_image).enumerate().collect::<Vec<_>>()
        {
            if let Some(layer) = map.layer_mut(index) {
                layer.visible &= !is_image;
                (layer.parallax, layer.wrap_x, layer.wrap_y) = (Vec2::ONE, false, false);
            }
        }

        let bounds = map.bounds();
        let size = Image::check_size(bounds.w as u64, bounds.h as u64, 1)
            .map_err(|problem| problem.help("the map is sound, but too large to draw whole"))?;
        // The tiles may use all 256 colours, so a hole is a pixel that follows the background.
        let draw_on = |background| -> Result<Bitmap> {
            let mut picture = Bitmap::new(size).map_err(Problem::new)?;
            picture.pixels_mut().fill(background);
            map.draw(&mut picture.canvas(), &self.slots, &Viewport::new(bounds));
            Ok(picture)
        };
        let (first, second, palette) = (draw_on(0)?, draw_on(1)?, self.slots.palette());
        let color = |(&a, &b): (&u8, &u8)| if a == b { Pixels::opaque(palette[a]) } else { CLEAR };
        Ok((size, first.pixels().iter().zip(second.pixels()).map(color).collect()))
    }
}
