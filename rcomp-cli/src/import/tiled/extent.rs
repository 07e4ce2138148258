//! How large a map is and where it starts, settled before any of its cells are read.

use bblit_bitmap::{Point, Rect, Size};
use glam::Vec2;

use super::reader::tile_size;
use super::syntax::Element;
use crate::Result;
use crate::source::map::{MAX_CELLS, MAX_PIXELS, MAX_TOTAL_CELLS, cell_count, fits};

/// The cells that a map covers.
#[derive(Clone, Copy, Debug, Default)]
pub struct Extent {
    /// The editor's column and row of the top left cell.
    pub corner: Point,
    pub size: Size,
    pub tile_size: Size,
    /// Whether its layers come in chunks.
    pub infinite: bool,
}

impl Extent {
    /// The map's own size, or the box around its chunks if it is infinite. Checks the limits.
    pub fn of(map: &Element) -> Result<Self> {
        let mut layers = Vec::new();
        find_tile_layers(map, &mut layers);
        let mut extent = Self { tile_size: tile_size(map)?, ..Self::default() };
        let chunks = layers.iter().flat_map(|layer| chunks(layer));
        let chunks: Vec<Rect> = chunks.map(|chunk| extent.chunk(chunk)).collect::<Result<_>>()?;
        extent.infinite = !chunks.is_empty() || map.flag("infinite")? == Some(true);
        match chunks.iter().copied().reduce(|bounds, chunk| bounds.union(chunk)) {
            Some(bounds) => {
                (extent.corner, extent.size) = (Point::new(bounds.x, bounds.y), bounds.size())
            }
            None if extent.infinite => extent.size = Size::new(1, 1),
            None => extent.size = extent.size_of(map)?,
        }
        extent.check(map, extent.size)?;

        let in_chunks: u64 = chunks.iter().map(|chunk| cell_count(chunk.size())).sum();
        let in_layers = layers.iter().map(|layer| extent.layer_size(layer).map(cell_count));
        let total = in_layers.sum::<Result<u64>>()?.max(in_chunks);
        if total > MAX_TOTAL_CELLS {
            let limit = format!("the limit of {} Mi cells", MAX_TOTAL_CELLS >> 20);
            let problem =
                map.problem(format!("its layers have {total} cells in all, over {limit}"));
            return Err(problem.help("merge some layers, or split the map"));
        }
        Ok(extent)
    }

    /// The editor's coordinates of the top left pixel.
    pub fn origin(&self) -> Point {
        let x = self.corner.x.saturating_mul(self.tile_size.w);
        Point::new(x, self.corner.y.saturating_mul(self.tile_size.h))
    }

    /// Where a place in the editor is in the game.
    pub fn world_position(&self, in_editor: Vec2) -> Vec2 {
        let Point { x, y } = self.origin();
        in_editor - Vec2::new(x as f32, y as f32)
    }

    /// The columns and rows that a tile layer is stored with.
    pub fn layer_size(&self, layer: &Element) -> Result<Size> {
        // Old versions let a layer's size differ from its map's.
        let has_own_size = !self.infinite && layer.word("width").is_some();
        if has_own_size { self.size_of(layer) } else { Ok(self.size) }
    }

    /// The editor's columns and rows that a chunk covers.
    pub fn chunk(&self, chunk: &Element) -> Result<Rect> {
        let place = |name| chunk.required_int(name, -MAX_PIXELS..=MAX_PIXELS);
        let Size { w, h } = self.size_of(chunk)?;
        Ok(Rect::new(place("x")?, place("y")?, w, h))
    }

    fn size_of(&self, element: &Element) -> Result<Size> {
        let side = |name| element.required_int(name, 1..=i64::MAX);
        let [w, h] = [side("width")?, side("height")?].map(|side| side.min(i32::MAX.into()) as i32);
        self.check(element, Size::new(w, h))
    }

    fn check(&self, element: &Element, size: Size) -> Result<Size> {
        if fits(size, self.tile_size) {
            return Ok(size);
        }
        let limit = if cell_count(size) > MAX_CELLS {
            format!("{} Mi cells", MAX_CELLS >> 20)
        } else {
            format!("{} Mi pixels on a side", MAX_PIXELS >> 20)
        };
        let (name, Size { w, h }) = (&element.name, size);
        let problem = format!("this {name} covers {w}x{h} cells, over the limit of {limit}");
        Err(element.problem_with("width", problem).help("split it into smaller maps"))
    }
}

/// The chunks of a tile layer. A finite map has none.
fn chunks(layer: &Element) -> impl Iterator<Item = &Element> {
    layer.all("data").flat_map(|data| data.all("chunk"))
}

fn find_tile_layers<'a>(parent: &'a Element, layers: &mut Vec<&'a Element>) {
    layers.extend(parent.all("layer"));
    parent.all("group").for_each(|group| find_tile_layers(group, layers));
}
