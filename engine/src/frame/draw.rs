//! The order in which the parts of scenes are drawn.

use bblit_bitmap::Canvas;

use crate::scene::{OpenScene, Part, Shared};

/// Draws `scenes` over one another, on `background`.
pub(super) fn scenes<G: 'static>(
    scenes: &[OpenScene<G>],
    background: Option<u8>,
    canvas: &mut Canvas,
    shared: &Shared<G>,
) {
    // A distorted scene's offscreen bitmap already has all that is under it.
    let first = scenes.iter().rposition(|scene| scene.state.picture.is_distorted);
    if let Some(background) = background {
        canvas.clear(background);
    }
    for scene in &scenes[first.unwrap_or(0)..] {
        match scene.state.picture.is_distorted {
            true => part(scene, Part::Distorted, canvas, shared),
            false => world(scene, canvas, shared),
        }
        part(scene, Part::Over, canvas, shared);
    }
}

/// Draws all of a scene that can be distorted: its backdrop, playfields, map and sprites.
pub(super) fn world<G: 'static>(scene: &OpenScene<G>, canvas: &mut Canvas, shared: &Shared<G>) {
    part(scene, Part::Under, canvas, shared);
    scene.state.map.draw_with(canvas, &shared.assets, &scene.state.sprites);
}

pub(super) fn part<G: 'static>(
    scene: &OpenScene<G>,
    part: Part,
    canvas: &mut Canvas,
    shared: &Shared<G>,
) {
    scene.code.draw(part, canvas, &scene.state, shared);
}
