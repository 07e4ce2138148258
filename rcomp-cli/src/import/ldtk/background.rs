//! What lies behind a layer: the level's image, and the colours that show through a faint tile.

use bblit_bitmap::{Orientation, Point, Size};
use glam::{Vec2, Vec4, Vec4Swizzles};

use super::level::Reader;
use super::paint::{Picture, is_see_through, mirror, over};
use super::schema::BackgroundPlacing;
use super::tiles::Parts;
use crate::Result;
use crate::source::map::Layer;
use crate::source::{CLEAR, Pixels, Rgba};

/// The name of the layer that holds a level's image. LDtk's own names cannot have a `#`.
const NAME: &str = "#background";

impl Reader<'_> {
    /// Adds the level's image, if it has one, as a layer. Gives the number of its picture.
    pub fn add_background(&mut self) -> Result<Option<usize>> {
        let (level, json) = (self.level, &self.level.json);
        let Some(path) = &json.bg_rel_path else { return Ok(None) };
        let image = self.project.images.get(path, &level.file)?;
        image.findings.iter().for_each(|finding| self.report(finding.clone()));

        let repeats = json.bg_pos.as_deref() == Some("Repeat");
        let (picture, offset) = match &json.bg_placing {
            Some(placing) if !repeats => {
                let size = scaled_size(placing);
                self.tiles.check_room(size).map_err(|problem| path.mark(&level.file, problem))?;
                (scaled(&image.picture, placing, size), as_vector(placing.top_left_px.0))
            }
            _ => {
                let pivot = [json.bg_pivot_x, json.bg_pivot_y].map(|share| share.unwrap_or(0.5));
                let (outer, inner) = (level.size(), image.picture.size);
                let spare = as_vector(Point::new(outer.w - inner.w, outer.h - inner.h));
                let pivot = Vec2::from(pivot).clamp(Vec2::ZERO, Vec2::ONE);
                (image.picture.clone(), (spare * pivot).trunc())
            }
        };
        let (size, picture) = (picture.size, self.tiles.add_picture(picture));
        let tile = self.tiles.tile(&Parts { picture, ..Parts::default() })?;
        self.push_layer(Layer {
            is_image: true,
            collides: false,
            offset,
            wrap_x: repeats,
            wrap_y: repeats,
            columns: 1,
            cells: vec![tile],
            ..Layer::new(NAME, size)
        });
        Ok(picture)
    }

    /// `picture` as it looks at `corner` of the level, over the layers so far. A palette cannot
    /// blend, so this is done now wherever what is behind moves with the picture.
    pub fn blended(
        &self,
        picture: &Picture,
        orientation: Orientation,
        corner: Point,
        parallax: Vec2,
    ) -> Picture {
        let size = picture.size;
        let pixel = |n: i32| {
            let within = Point::new(n % size.w, n / size.w);
            let mut pixel = picture.get(mirror(within, orientation, size));
            for layer in self.drawn_layers.iter().rev().map(|&index| &self.layers[index]) {
                if !is_see_through(pixel) || layer.parallax != parallax {
                    return pixel;
                }
                pixel = over(pixel, self.pixel_of(layer, corner + within));
            }
            match self.level.json.color.filter(|_| is_see_through(pixel)) {
                Some(color) => over(pixel, Pixels::opaque(color.0)),
                None => pixel,
            }
        };
        Picture { size, pixels: (0..size.w * size.h).map(pixel).collect() }
    }

    /// What `layer` shows at one pixel of the level.
    fn pixel_of(&self, layer: &Layer, at: Point) -> Rgba {
        let (x, y) = (at.x - layer.offset.x as i32, at.y - layer.offset.y as i32);
        let Size { w, h } = layer.tile_size;
        // Only a background wraps, and it has one cell.
        let (column, row) = if layer.wrap_x { (0, 0) } else { (x.div_euclid(w), y.div_euclid(h)) };
        if !(0..layer.columns as i32).contains(&column) || row < 0 {
            return CLEAR;
        }
        let tile = layer.cells.get(row as usize * layer.columns + column as usize);
        let within = Point::new(x.rem_euclid(w), y.rem_euclid(h));
        let pixel = tile.and_then(|&tile| {
            let picture = self.tiles.picture_of(tile)?;
            Some(picture.get(mirror(within, tile.orientation(), picture.size)))
        });
        pixel.unwrap_or(CLEAR)
    }
}

fn scaled_size(placing: &BackgroundPlacing) -> Size {
    let size = (Vec4::from(placing.crop_rect).zw() * Vec2::from(placing.scale)).round().as_ivec2();
    Size::new(size.x.max(1), size.y.max(1))
}

/// The part of `image` that `placing` crops, at `size`. Each pixel is the nearest one.
fn scaled(image: &Picture, placing: &BackgroundPlacing, size: Size) -> Picture {
    let (start, scale) = (Vec4::from(placing.crop_rect).xy(), Vec2::from(placing.scale));
    let pixel = |n: i32| {
        let source =
            (start + (as_vector(Point::new(n % size.w, n / size.w)) + 0.5) / scale).as_ivec2();
        image.get(Point::new(source.x.min(image.size.w - 1), source.y.min(image.size.h - 1)))
    };
    Picture { size, pixels: (0..size.w * size.h).map(pixel).collect() }
}

pub fn as_vector(point: Point) -> Vec2 {
    Vec2::new(point.x as f32, point.y as f32)
}
