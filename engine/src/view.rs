//! What game code is handed while it draws.

use core::fmt::Display;

use bblit_bitmap::{Canvas, Font, Orientation, Point, Rect, Size, TextStyle};
use bblit_pack::FontId;
use bblit_sprites::tilemap::TileMap;
use bblit_sprites::{SheetRef, Slot, Slots, Sprites, Viewport};

use crate::Scene;
use crate::scene::Status;

/// All that the scene `S` and its processes can see while they draw.
pub struct View<'a, S: Scene> {
    /// This scene's sprites.
    pub sprites: &'a Sprites,
    /// The scene's own state.
    pub scene: &'a S,
    /// The state that lasts the whole game.
    pub game: &'a S::Game,
    /// The main viewport, with the camera where this frame shows it.
    pub viewport: Viewport,
    /// The scene's tile map.
    pub map: &'a TileMap,
    /// The loaded art.
    pub assets: &'a Slots,
    pub(crate) status: &'a Status,
    pub(crate) screen: Size,
    pub(crate) fps: f32,
    pub(crate) fraction: f32,
}

impl<'a, S: Scene> View<'a, S> {
    /// Draws cell `n` of a loaded sheet with its top left `at` a point on the screen.
    pub fn cell(&self, canvas: &mut Canvas, sheet: impl Into<Slot>, n: u16, at: impl Into<Point>) {
        if let Some(sheet) = self.sheet(sheet) {
            sheet.draw(canvas, n, at.into(), Orientation::default());
        }
    }

    /// Draws a loaded image, or a sheet's first cell.
    pub fn image(&self, canvas: &mut Canvas, image: impl Into<Slot>, at: impl Into<Point>) {
        self.cell(canvas, image, 0, at);
    }

    /// A sheet that a scene has [`load`](crate::Cx::load)ed. The first miss is reported through `log`.
    pub fn sheet(&self, sheet: impl Into<Slot>) -> Option<SheetRef<'a>> {
        let slot = sheet.into();
        let sheet = self.assets.get(slot);
        if sheet.is_none() && !self.status.reported_missing.replace(true) {
            let asset = slot.asset().and_then(|id| self.assets.pack().asset(id).ok());
            let name: &dyn Display = asset.as_ref().map_or(&slot, |asset| &asset.name);
            log::warn!("{name} is drawn but not loaded; call `cx.load` in the scene's constructor");
        }
        sheet
    }

    /// [`Canvas::text`] in a font of the pack. `style` is a colour or a [`TextStyle`].
    pub fn text<'s>(
        &'s self,
        canvas: &mut Canvas,
        font: FontId,
        text: impl Display,
        at: impl Into<Point>,
        style: impl Into<TextStyle<'s>>,
    ) {
        canvas.text(text, at, style.into().font(self.font(font)));
    }

    /// A font of the pack, for a [`TextStyle`]. By itself it is the style that draws in its own colours.
    ///
    /// An id from another pack gives the built-in font.
    pub fn font(&self, font: FontId) -> Font<'a> {
        let pack = self.assets.pack();
        let colors = pack.font_colors(font).and_then(|colors| self.sheet(colors));
        pack.font(font).unwrap_or_default().with_color_map(colors.and_then(SheetRef::color_map))
    }

    /// How many ticks this scene has had.
    pub fn frame(&self) -> u32 {
        self.status.frame
    }

    /// Whether this scene is [`pause`](crate::Cx::pause)d.
    pub fn is_paused(&self) -> bool {
        self.status.paused
    }

    /// How far this frame is from the tick before last, 0, to the last, 1.
    ///
    /// It is always 1 unless [`Config::interpolate`](crate::Config::interpolate) is on.
    pub fn fraction(&self) -> f32 {
        self.fraction
    }

    /// Shown frames a second. It differs from run to run, so only drawing may know it.
    pub fn fps(&self) -> f32 {
        self.fps
    }

    /// The whole screen.
    pub fn screen(&self) -> Rect {
        self.screen.into()
    }

    /// How much of what was asked of [`preload`](crate::Cx::preload) is loaded, from 0 to 1.
    pub fn load_progress(&self) -> f32 {
        self.status.holdings.progress()
    }
}
