//! The picture of a game at one moment.

use bblit_bitmap::{Bitmap, Canvas, Palette, Rect, Rgb, Size};
use bblit_sprites::{Flags, Slots};

use crate::scene::Stack;

/// A game's picture, ready to draw whole or in bands. It comes from [`Game::frame`](crate::Game::frame).
pub struct Frame<'a, G: 'static> {
    stack: &'a Stack<G>,
    palette: &'a Palette,
    painter: Painter,
}

/// Which scenes show, and on what.
#[derive(Clone, Copy)]
struct Painter {
    lowest: usize,
    background: u8,
}

impl<'a, G> Frame<'a, G> {
    pub(crate) fn prepare(stack: &'a mut Stack<G>, palette: &'a mut Palette) -> Self {
        let lowest = stack.layers.lowest(|beneath| beneath.draws);
        for index in lowest..=stack.layers.top() {
            stack.layers.get_mut(index).prepare(&mut stack.shared);
        }
        // Taking the darkest entry costs the art none of its 256.
        let darkest = || stack.shared.assets.palette().nearest(Rgb::BLACK);
        let chosen = |index| stack.layers.get(index).world().status.holdings.background();
        let background = chosen(lowest).or_else(|| chosen(0)).unwrap_or_else(darkest);
        let painter = Painter { lowest, background };
        for index in lowest..=stack.layers.top() {
            painter.fill_offscreen(stack, index);
        }
        shade(stack, lowest, palette);
        Self { stack, palette, painter }
    }

    /// Draws every pixel of the screen that `canvas` covers.
    pub fn draw(&self, canvas: &mut Canvas) {
        let (stack, top) = (self.stack, self.stack.layers.top());
        let canvas = &mut canvas.clipped(self.size());
        self.painter.draw_world(stack, top, stack.layers.get(top).is_distorted(), canvas);
        stack.layers.get(top).draw_overlays(canvas, &stack.shared);
    }

    /// The colours to show it in, with cycles and fades applied.
    pub fn palette(&self) -> &'a Palette {
        self.palette
    }

    /// The size of the screen.
    pub fn size(&self) -> Size {
        self.stack.shared.director.config.size
    }

    /// The loaded art, and the colours claimed.
    pub fn assets(&self) -> &'a Slots {
        &self.stack.shared.assets
    }

    /// Calls `visit` with the place on screen of each shown scene's colliding sprites' hitboxes.
    pub fn hitboxes(&self, mut visit: impl FnMut(Rect)) {
        for index in self.painter.lowest..=self.stack.layers.top() {
            let world = self.stack.layers.get(index).world();
            for viewport in [&world.viewport].into_iter().chain(&world.split_screen) {
                for (_, sprite) in world.sprites.iter() {
                    let hitbox = viewport.hitbox_on_screen(sprite);
                    if sprite.flags.contains(Flags::CHECK) && hitbox.overlaps(viewport.rect) {
                        visit(hitbox);
                    }
                }
            }
        }
    }
}

impl Painter {
    fn fill_offscreen<G>(self, stack: &mut Stack<G>, index: usize) {
        if !stack.layers.get(index).is_distorted() {
            return;
        }
        let kept = stack.layers.get_mut(index).world_mut().offscreen.take();
        let mut offscreen = kept.or_else(|| Bitmap::new(stack.shared.director.config.size).ok());
        if let Some(offscreen) = &mut offscreen {
            self.draw_world(stack, index, false, &mut offscreen.canvas());
        }
        stack.layers.get_mut(index).world_mut().offscreen = offscreen;
    }

    /// Draws all that lies under the overlays of the scene `last`.
    fn draw_world<G>(self, stack: &Stack<G>, last: usize, distort_last: bool, canvas: &mut Canvas) {
        let (layers, shared) = (&stack.layers, &stack.shared);
        // A distorted scene's offscreen bitmap already has all that is under it.
        let is_distorted = |&index: &usize| match index == last {
            true => distort_last,
            false => layers.get(index).is_distorted(),
        };
        let distorted = (self.lowest..=last).rfind(is_distorted);
        let first = distorted.unwrap_or(self.lowest);
        if distorted.is_some() || !layers.get(first).is_opaque() {
            canvas.clear(self.background);
        }
        for index in first..=last {
            let layer = layers.get(index);
            match distorted == Some(index) {
                true => layer.draw_distorted(canvas, shared),
                false => layer.draw_world(canvas, shared),
            }
            if index < last {
                layer.draw_overlays(canvas, shared);
            }
        }
    }
}

/// Turns the claimed palette into the shown one.
fn shade<G>(stack: &Stack<G>, lowest: usize, palette: &mut Palette) {
    palette.clone_from(stack.shared.assets.palette());
    // The lowest scene sets the pace, so that water stops flowing under a pause menu.
    let status = &stack.layers.get(lowest).world().status;
    if let Some(steps) = status.unpaused_ticks.checked_div(status.cycle_ticks) {
        for range in stack.shared.assets.cycles() {
            palette.cycle(range, steps as i32);
        }
    }
    for index in lowest..=stack.layers.top() {
        stack.layers.get(index).shade(palette, &stack.shared);
    }
    stack.fade.apply(palette);
}
