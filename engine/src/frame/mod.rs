//! The picture of a game at one moment.

mod draw;
mod prepare;

use bblit_bitmap::{Canvas, Palette, Rect, Size};
use bblit_sprites::{Flags, Slots};

use crate::scene::{OpenScene, Shared};

/// A game's picture, ready to draw whole or in bands. It comes from [`Game::frame`](crate::Game::frame).
pub struct Frame<'a, G: 'static> {
    /// Those that show, from the lowest up. There is at least one.
    scenes: &'a [OpenScene<G>],
    shared: &'a Shared<G>,
    palette: &'a Palette,
    /// What the screen is cleared to, unless the lowest scene covers it.
    background: Option<u8>,
}

impl<'a, G> Frame<'a, G> {
    /// Draws every pixel of the screen that `canvas` covers.
    pub fn draw(&self, canvas: &mut Canvas) {
        let canvas = &mut canvas.clipped(self.size());
        draw::scenes(self.scenes, self.background, canvas, self.shared);
    }

    /// The colours to show it in, with cycles and fades applied.
    pub fn palette(&self) -> &'a Palette {
        self.palette
    }

    /// The size of the screen.
    pub fn size(&self) -> Size {
        self.shared.config.size
    }

    /// The loaded art, and the colours claimed.
    pub fn assets(&self) -> &'a Slots {
        &self.shared.assets
    }

    /// Whether drawing has just named a sheet for the first time, and so has gone without it.
    ///
    /// The next frame has the sheet. A host that has time can ask for this one again.
    pub fn lacks_art(&self) -> bool {
        self.shared.assets.has_missed()
    }

    /// Calls `visit` with the place on screen of each shown scene's colliding sprites' hitboxes.
    pub fn hitboxes(&self, mut visit: impl FnMut(Rect)) {
        for OpenScene { state, .. } in self.scenes {
            for viewport in [&state.viewport].into_iter().chain(&state.split_screen) {
                for (_, sprite) in state.sprites.iter() {
                    let hitbox = viewport.hitbox_on_screen(sprite);
                    if sprite.flags.contains(Flags::CHECK) && hitbox.overlaps(viewport.rect) {
                        visit(hitbox);
                    }
                }
            }
        }
    }
}
