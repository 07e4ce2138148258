//! What game code is handed while it draws.

use core::fmt::Display;

use bblit_bitmap::{Canvas, Font, Orientation, Point, Rect, TextStyle};
use bblit_pack::FontId;
use bblit_sprites::tilemap::TileMap;
use bblit_sprites::{SheetRef, Slot, Slots, Sprites, Viewport};

use crate::Scene;
use crate::scene::{SceneState, Shared};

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
    pub(crate) state: &'a SceneState,
    shared: &'a Shared<S::Game>,
}

impl<'a, S: Scene> View<'a, S> {
    pub(crate) fn new(scene: &'a S, state: &'a SceneState, shared: &'a Shared<S::Game>) -> Self {
        Self {
            sprites: &state.sprites,
            scene,
            game: &shared.state,
            viewport: state.picture.viewport,
            map: &state.map,
            assets: &shared.assets,
            state,
            shared,
        }
    }

    /// Draws cell `n` of a sheet with its top left `at` a point on the screen.
    pub fn cell(&self, canvas: &mut Canvas, sheet: impl Into<Slot>, n: u16, at: impl Into<Point>) {
        if let Some(sheet) = self.sheet(sheet) {
            sheet.draw(canvas, n, at.into(), Orientation::default());
        }
    }

    /// Draws an image, or a sheet's first cell.
    pub fn image(&self, canvas: &mut Canvas, image: impl Into<Slot>, at: impl Into<Point>) {
        self.cell(canvas, image, 0, at);
    }

    /// A sheet, or `None` if the slot is empty. Asking for one of the pack has it loaded.
    pub fn sheet(&self, sheet: impl Into<Slot>) -> Option<SheetRef<'a>> {
        self.assets.get(sheet)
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
    pub fn ticks(&self) -> u32 {
        self.state.time.ticks
    }

    /// The same as [`ticks`](Self::ticks).
    #[deprecated = "call `ticks`: a frame is a picture"]
    pub fn frame(&self) -> u32 {
        self.ticks()
    }

    /// Whether this scene is [`pause`](crate::Cx::pause)d.
    pub fn is_paused(&self) -> bool {
        self.state.time.is_paused
    }

    /// How far this frame is from the tick before last, 0, to the last, 1.
    ///
    /// It is always 1 unless [`Config::interpolate`](crate::Config::interpolate) is on.
    pub fn fraction(&self) -> f32 {
        self.state.picture.fraction.unwrap_or(1.0)
    }

    /// Shown frames a second. It differs from run to run, so only drawing may know it.
    pub fn fps(&self) -> f32 {
        self.shared.fps
    }

    /// The whole screen.
    pub fn screen(&self) -> Rect {
        self.shared.config.size.into()
    }

    /// How much of what was asked of [`preload`](crate::Cx::preload) is loaded, from 0 to 1.
    pub fn load_progress(&self) -> f32 {
        self.state.assets.progress()
    }
}
