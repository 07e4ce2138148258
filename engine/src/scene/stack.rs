//! The stack of scenes: which of them tick, and how they come and go.

use alloc::boxed::Box;
use alloc::vec;
use alloc::vec::Vec;
use core::any::Any;
use core::marker::PhantomData;
use core::ops::Range;

use bblit_sprites::{Owner, Pack, Slots, Sprites};

use super::change::{Action, Recipe};
use super::code::{Callbacks, Code, Step};
use super::fade::Fade;
use super::open::{OnPop, OpenScene};
use super::shared::Shared;
use super::state::SceneState;
use super::{Beneath, Root, Scene};
use crate::assets::SceneAssets;
use crate::{Config, Cx, Error, Input, Setup};

pub(crate) struct SceneStack<G: 'static> {
    pub shared: Shared<G>,
    /// From the root up. The root never leaves.
    pub scenes: Vec<OpenScene<G>>,
    pub fade: Fade,
    /// The assets' layout when drawing code was last tried, or `None` if other scenes show since.
    pub tried_layout: Option<u32>,
    is_running: bool,
}

/// Ticking.
impl<G> SceneStack<G> {
    pub fn new(mut assets: Slots, config: Config, state: G) -> Box<Self> {
        let root_assets = SceneAssets::new(Owner::FIRST, &mut assets);
        let root = OpenScene {
            state: SceneState::new(0, root_assets, Sprites::new(), &config),
            code: Box::new(Code { scene: Root(PhantomData), callbacks: Callbacks::default() }),
            beneath: Beneath::HIDDEN,
            is_opaque: false,
            on_pop: OnPop::Quit,
        };
        Box::new(Self {
            shared: Shared::new(assets, config, state),
            scenes: vec![root],
            fade: Fade::NONE,
            tried_layout: None,
            is_running: true,
        })
    }

    pub fn is_running(&self) -> bool {
        self.is_running
    }

    pub fn top(&self) -> usize {
        self.scenes.len() - 1
    }

    /// The scenes for which all those above them `allow` something.
    pub fn active(&self, allow: fn(Beneath) -> bool) -> Range<usize> {
        let lowest = self.scenes.iter().rposition(|scene| !allow(scene.beneath));
        lowest.unwrap_or(0)..self.scenes.len()
    }

    pub fn root_context(&mut self) -> Cx<'_, Root<G>> {
        let OpenScene { code, state, .. } = &mut self.scenes[0];
        state.is_stale = true;
        Code::context(&mut **code, state, &mut self.shared)
    }

    /// Finishes what was asked through [`root_context`](Self::root_context), before other code runs.
    pub fn grant_root_requests(&mut self) {
        self.scenes[0].run(Step::Requests, &mut self.shared);
    }

    pub fn open<S: Scene<Game = G>>(
        &mut self,
        new: impl FnOnce(&mut Setup<S>) -> Result<S, Error> + 'static,
    ) -> Result<(), Error> {
        let is_first = self.top() == 0 && !self.shared.changes.will_open();
        let (recipe, on_pop) =
            (Recipe::of(new), if is_first { OnPop::Quit } else { OnPop::Nothing });
        if self.shared.config.waits_for_start() {
            self.shared.changes.ask(0, Action::Push(recipe, on_pop));
            return Ok(());
        }
        self.grant_root_requests();
        self.push(recipe, on_pop);
        self.outcome()
    }

    pub fn tick(&mut self, input: Input) -> Result<(), Error> {
        if !self.is_running {
            return Ok(());
        }
        self.shared.sounds.begin_tick();
        self.finish_tick();
        if self.make_changes() {
            self.shared.controls.update(input, self.shared.config.tick_rate);
            self.fade.lift();
            for depth in self.active(|beneath| beneath.updates) {
                let ticked = self.scenes[depth].tick(&mut self.shared);
                self.shared.changes.check(ticked);
                self.shared.sounds.after_tick(depth, &mut self.scenes[depth].state.sprites);
            }
        } else {
            self.shared.controls.hold_back(input);
        }
        self.shared.assets.sweep(self.scenes.iter().map(|scene| &scene.state.sprites));
        self.shared.assets.review_colors();
        self.outcome()
    }

    pub fn swap_pack(&mut self, pack: Pack) -> Result<(), Error> {
        let assets = &mut self.shared.assets;
        assets.set_owner(Owner::FIRST);
        assets.swap_pack(pack)?;
        for OpenScene { state, .. } in &mut self.scenes {
            let SceneState { map, viewport, split_screen, assets: owned, .. } = &mut **state;
            let viewports = split_screen.iter_mut().chain([viewport]);
            // The other art has changed by now, so this is no failure of the swap.
            if let Err(error) = owned.refresh_map(map, viewports, assets) {
                log::warn!("the map is out of date: {error}");
            }
            state.is_stale = true;
        }
        Ok(())
    }

    pub fn close(&mut self) -> Result<(), Error> {
        if core::mem::take(&mut self.is_running) {
            self.finish_tick();
        }
        self.remove_above(0);
        self.shared.assets.release_unused();
        self.outcome()
    }

    /// The last tick's frame has been drawn by now, if it ever will be.
    fn finish_tick(&mut self) {
        self.grant_root_requests();
        for scene in &mut self.scenes {
            scene.finish_tick(&mut self.shared);
        }
    }

    /// Ends the game if the engine or the game's own code has failed.
    fn outcome(&mut self) -> Result<(), Error> {
        let failure = self.shared.changes.failure.take();
        self.is_running &= failure.is_none();
        failure.map_or(Ok(()), Err)
    }
}

/// Changing scenes.
impl<G> SceneStack<G> {
    /// Returns false if the game has ended, or a change is still waiting for its fade.
    fn make_changes(&mut self) -> bool {
        while self.is_running && self.shared.changes.failure.is_none() {
            let queue = &mut self.shared.changes.queue;
            let Some(next) = queue.first() else { return true };
            if let Some(fade) = next.fade {
                self.fade.become_like(fade);
                if self.fade.deepen() {
                    break;
                }
            }
            let change = queue.remove(0);
            match change.action {
                Action::Push(recipe, on_pop) => self.push(recipe, on_pop),
                Action::Replace(recipe) => self.replace(change.asker, recipe),
                Action::Pop(output) => self.pop(change.asker, output),
                Action::Quit => self.is_running = false,
            }
        }
        false
    }

    fn push(&mut self, recipe: Recipe<G>, on_pop: OnPop<G>) {
        let top = self.top();
        self.scenes[top].set_on_top(false, &mut self.shared);
        let owner = self.shared.assets.new_owner();
        self.update_shown(Some(recipe.beneath));
        self.enter(recipe, on_pop, owner);
    }

    fn replace(&mut self, depth: usize, recipe: Recipe<G>) {
        self.remove_above(depth);
        if depth == 0 {
            // The root cannot leave, so its replacement covers it for good.
            self.shared.changes.forget_leaving(0);
            return self.push(recipe, OnPop::Quit);
        }
        let heir = self.shared.assets.new_owner();
        let on_pop = self.remove_top(Some(heir));
        self.update_shown(Some(recipe.beneath));
        self.shared.assets.release_unused();
        self.enter(recipe, on_pop, heir);
    }

    fn pop(&mut self, depth: usize, output: Box<dyn Any>) {
        if matches!(self.scenes[depth].on_pop, OnPop::Quit) {
            // The scenes stay until the game closes, so that its last frame can be drawn.
            self.is_running = false;
            return;
        }
        self.remove_above(depth);
        let on_pop = self.remove_top(None);
        self.scenes.shrink_to_fit();
        self.update_shown(None);
        self.shared.assets.release_unused();
        self.scenes[depth - 1].set_on_top(true, &mut self.shared);
        if let OnPop::Deliver(pusher, deliver) = on_pop {
            let pusher = &mut self.scenes[pusher];
            deliver(pusher, &mut self.shared, output);
            pusher.run(Step::Requests, &mut self.shared);
            pusher.state.is_stale = true;
        }
    }

    fn enter(&mut self, recipe: Recipe<G>, on_pop: OnPop<G>, owner: Owner) {
        let Recipe { build, beneath, is_opaque } = recipe;
        let (depth, sprites) = (self.scenes.len(), self.scenes[0].state.sprites.sharing_effects());
        let assets = SceneAssets::new(owner, &mut self.shared.assets);
        let mut state = SceneState::new(depth, assets, sprites, &self.shared.config);
        match build(&mut state, &mut self.shared) {
            Ok(code) => {
                self.scenes.reserve_exact(1);
                self.scenes.push(OpenScene { state, code, beneath, is_opaque, on_pop });
                // The hook should find the processes that the constructor started.
                self.scenes[depth].run(Step::Requests, &mut self.shared);
                self.scenes[depth].run(Step::Enter, &mut self.shared);
            }
            Err(error) => {
                self.release(&mut state);
                self.shared.changes.check(Err(error));
            }
        }
    }

    /// Removes the scenes above `depth`, which leave no output.
    fn remove_above(&mut self, depth: usize) {
        while self.top() > depth {
            self.remove_top(None);
        }
    }

    /// What the scene has preloaded passes to `heir`.
    fn remove_top(&mut self, heir: Option<Owner>) -> OnPop<G> {
        let mut scene = self.scenes.remove(self.top());
        scene.run(Step::Exit, &mut self.shared);
        if let Some(heir) = heir {
            scene.state.assets.hand_over_preloaded(heir, &mut self.shared.assets);
        }
        self.release(&mut scene.state);
        scene.on_pop
    }

    /// Everything that a scene owns goes.
    fn release(&mut self, state: &mut SceneState) {
        self.shared.changes.forget_leaving(state.depth);
        self.shared.changes.forget_deliveries(state.depth);
        self.shared.sounds.release(state.depth);
        state.schedule.release_effects(&mut self.shared.assets);
        state.assets.release_all(&mut self.shared.assets);
    }

    /// Loads the art of the scenes that show or tick, and lets that of the rest make room.
    /// `incoming` is the rule of a scene that is about to cover them.
    fn update_shown(&mut self, incoming: Option<Beneath>) {
        let is_open = |beneath: Beneath| beneath.draws || beneath.updates;
        let active = if incoming.is_none_or(is_open) { self.active(is_open) } else { 0..0 };
        for OpenScene { state, .. } in &self.scenes {
            match active.contains(&state.depth) {
                true => self.shared.changes.check(state.load_shown(&mut self.shared.assets)),
                false => self.shared.assets.stop_showing(state.owner()),
            }
        }
        self.tried_layout = None;
    }
}
