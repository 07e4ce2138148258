//! All that a frame needs to change before it can be drawn by only reading.

use core::ops::Range;

use bblit_bitmap::{Bitmap, Palette};

use super::{Frame, draw};
use crate::scene::{OpenScene, Part, SceneStack, Shared};

impl<'a, G> Frame<'a, G> {
    pub(crate) fn prepare(stack: &'a mut SceneStack<G>, palette: &'a mut Palette) -> Self {
        let shown = stack.active(|beneath| beneath.draws);
        stack.grant_root_requests();
        run_hooks(&mut stack.scenes[shown.clone()], &mut stack.shared);
        let background = gather_art(stack, shown.clone());
        let scenes = &mut stack.scenes[shown];
        for last in 0..scenes.len() {
            fill_offscreen(&mut scenes[..=last], background, &stack.shared);
        }
        shade(scenes, palette, &stack.shared);
        stack.fade.apply(palette);
        Self { scenes, shared: &stack.shared, palette, background }
    }
}

fn run_hooks<G: 'static>(scenes: &mut [OpenScene<G>], shared: &mut Shared<G>) {
    for OpenScene { state, code, .. } in scenes {
        if state.is_stale || state.is_listed_for_other_art(&shared.assets) {
            shared.changes.check(state.load_shown(&mut shared.assets));
        }
        state.begin_frame(shared.fraction);
        state.picture.is_distorted = code.prepare(state, shared);
        if state.picture.is_distorted && state.picture.offscreen.is_none() {
            state.picture.offscreen = Bitmap::new(shared.config.size).ok();
        }
    }
}

/// Lists the sprites, and loads the sheets that drawing code names. Returns the background.
///
/// Drawing cannot load, so that code is first tried on an empty canvas: when it is new, when sheets
/// have come or gone, and on every frame for as long as some sheet is there for it alone.
fn gather_art<G>(stack: &mut SceneStack<G>, shown: Range<usize>) -> Option<u8> {
    let SceneStack { scenes, shared, tried_layout, .. } = stack;
    if shared.assets.begin_frame() {
        *tried_layout = None;
    }
    let chosen = scenes[shown.start].state.assets.background.or(scenes[0].state.assets.background);
    let scenes = &mut scenes[shown];
    let is_covered = scenes[0].is_opaque && !scenes.iter().any(|it| it.state.picture.is_distorted);
    loop {
        let layout = shared.assets.layout_revision();
        let tries_all = tried_layout.replace(layout) != Some(layout);
        for scene in &mut *scenes {
            scene.state.list_sprites(&mut shared.assets);
            try_drawing(scene, tries_all, shared);
        }
        shared.changes.check(shared.assets.load_missed().map_err(Into::into));
        shared.assets.review_colors();
        let background = (!is_covered).then(|| chosen.unwrap_or_else(|| shared.assets.black()));
        if shared.assets.layout_revision() == layout {
            return background;
        }
    }
}

/// Runs all of a scene's drawing code, or else only that of its new processes.
fn try_drawing<G: 'static>(scene: &mut OpenScene<G>, tries_all: bool, shared: &Shared<G>) {
    let mut nothing = Bitmap::default();
    let canvas = &mut nothing.canvas();
    for place in scene.state.schedule.untried() {
        draw::part(scene, Part::Process(place), canvas, shared);
    }
    scene.state.schedule.list_drawers();
    if tries_all {
        draw::part(scene, Part::Under, canvas, shared);
        if scene.state.picture.is_distorted {
            draw::part(scene, Part::Distorted, canvas, shared);
        }
        draw::part(scene, Part::Over, canvas, shared);
    }
}

/// If the last of `scenes` is distorted, draws what it distorts.
fn fill_offscreen<G: 'static>(
    scenes: &mut [OpenScene<G>],
    background: Option<u8>,
    shared: &Shared<G>,
) {
    let [beneath @ .., scene] = scenes else { return };
    let picture = &mut scene.state.picture;
    if let Some(mut offscreen) = picture.offscreen.take_if(|_| picture.is_distorted) {
        let canvas = &mut offscreen.canvas();
        let is_covered = beneath.is_empty() && scene.is_opaque;
        draw::scenes(beneath, background.filter(|_| !is_covered), canvas, shared);
        draw::world(scene, canvas, shared);
        scene.state.picture.offscreen = Some(offscreen);
    }
}

/// Turns the claimed palette into the shown one.
fn shade<G: 'static>(scenes: &[OpenScene<G>], palette: &mut Palette, shared: &Shared<G>) {
    palette.clone_from(shared.assets.palette());
    // The lowest scene sets the pace, so that water stops flowing under a pause menu.
    let time = &scenes[0].state.time;
    for range in shared.assets.cycles() {
        palette.cycle(range, time.unpaused_ticks.checked_div(time.cycle_ticks).unwrap_or(0) as i32);
    }
    for scene in scenes {
        scene.code.shade(palette, &scene.state, shared);
    }
}
