//! One scene with all that it owns, and the order of its tick.

use alloc::boxed::Box;
use alloc::collections::VecDeque;
use alloc::vec::Vec;
use core::any::Any;

use bblit_bitmap::{Canvas, Palette, Size};
use bblit_sprites::{Slots, SpriteId};

use super::change::{Continuation, Director, Seat};
use super::{Beneath, Scene, World};
use crate::assets::Holdings;
use crate::host::Start;
use crate::process::{ProcessList, Request};
use crate::{Controls, Cx, Error, Playfield, Rng, Setup, Unbuilt, View};

/// What all scenes use.
pub(crate) struct Shared<G> {
    pub(crate) state: G,
    pub(crate) assets: Slots,
    pub(crate) start: Start,
    pub(crate) rng: Rng,
    pub(crate) controls: Controls,
    pub(crate) director: Director<G>,
    pub(crate) fps: f32,
    pub(crate) fraction: f32,
}

impl<G> Shared<G> {
    pub(crate) fn restart(&mut self, start: Start) -> Result<(), Error> {
        if start.seed != self.start.seed {
            let is_in_use = self.rng != Rng::new(self.start.seed)
                || self.director.emitter_seed != self.start.seed;
            if !self.director.config.waits_for_start() && is_in_use {
                return Err(Error::SeedInUse(start.seed));
            }
            self.rng.reseed(start.seed);
            self.director.emitter_seed = start.seed;
        }
        self.start = start;
        Ok(())
    }
}

/// What a scene's code has asked for, and handed over to run later.
pub(crate) struct Agenda<S: Scene> {
    pub(crate) requests: VecDeque<Request<S>>,
    /// A process is running or being made, and will own what is spawned.
    pub(crate) in_process: bool,
    pub(crate) spawned: Vec<SpriteId>,
    pub(crate) playfields: Vec<Box<dyn Playfield<S>>>,
    pub(super) continuations: Vec<(Seat, Continuation<S>)>,
}

impl<S: Scene> Agenda<S> {
    fn new() -> Self {
        Self {
            requests: VecDeque::new(),
            in_process: false,
            spawned: Vec::new(),
            playfields: Vec::new(),
            continuations: Vec::new(),
        }
    }
}

/// Makes a scene in a seat, with the assets that the last one there preloaded for it.
pub(super) type Builder<G> =
    Box<dyn FnOnce(&mut Shared<G>, Seat, Holdings) -> Result<Box<dyn Layer<G>>, Error>>;

/// A [`Stage`] of any scene, as the stack sees it.
pub(crate) trait Layer<G> {
    fn world(&self) -> &World;
    fn world_mut(&mut self) -> &mut World;
    fn scene(&self) -> &dyn Any;
    fn beneath(&self) -> Beneath;
    fn is_opaque(&self) -> bool;
    fn is_distorted(&self) -> bool;

    fn enter(&mut self, shared: &mut Shared<G>) -> Result<(), Error>;
    fn exit(&mut self, shared: &mut Shared<G>);
    fn set_on_top(&mut self, on_top: bool, shared: &mut Shared<G>);
    /// If this scene pushed the one in `seat`, it takes the output, or stops waiting for one.
    fn receive(&mut self, seat: Seat, output: &mut Option<Box<dyn Any>>, shared: &mut Shared<G>);

    /// The steps of a tick that come before drawing.
    fn begin_tick(&mut self, shared: &mut Shared<G>) -> Result<(), Error>;
    /// The step that comes after.
    fn end_tick(&mut self, shared: &mut Shared<G>);

    fn prepare(&mut self, shared: &mut Shared<G>);
    fn shade(&self, palette: &mut Palette, shared: &Shared<G>);
    fn draw_world(&self, canvas: &mut Canvas, shared: &Shared<G>);
    fn draw_distorted(&self, canvas: &mut Canvas, shared: &Shared<G>);
    fn draw_overlays(&self, canvas: &mut Canvas, shared: &Shared<G>);
}

pub(super) struct Stage<S: Scene> {
    scene: S,
    world: World,
    agenda: Agenda<S>,
    processes: ProcessList<S>,
}

fn context<'a, S: Scene, T>(
    scene: &'a mut T,
    world: &'a mut World,
    agenda: &'a mut Agenda<S>,
    shared: &'a mut Shared<S::Game>,
) -> Cx<'a, S, T> {
    Cx {
        sprites: &mut world.sprites,
        contacts: &world.contacts,
        controls: if world.status.on_top { &shared.controls } else { &Controls::IDLE },
        scene,
        game: &mut shared.state,
        rng: &shared.rng,
        viewport: &mut world.viewport,
        split_screen: &mut world.split_screen,
        map: &mut world.map,
        assets: &mut shared.assets,
        status: &mut world.status,
        agenda,
        director: &mut shared.director,
    }
}

impl<S: Scene> Stage<S> {
    pub(super) fn new(scene: S, seat: Seat, screen: Size) -> Self {
        let world = World::new(seat, screen, Holdings::default());
        Self { scene, world, agenda: Agenda::new(), processes: ProcessList::new() }
    }

    pub(super) fn builder(
        new: impl FnOnce(&mut Setup<S>) -> Result<S, Error> + 'static,
    ) -> Builder<S::Game> {
        Box::new(|shared, seat, inherited| {
            let mut world = World::new(seat, shared.director.config.size, inherited);
            let mut agenda = Agenda::new();
            let scene = new(&mut context(&mut Unbuilt, &mut world, &mut agenda, shared))?;
            Ok(Box::new(Self { scene, world, agenda, processes: ProcessList::new() }))
        })
    }

    /// A context for code outside the tick, which may change what there is to draw.
    pub(super) fn cx<'a>(&'a mut self, shared: &'a mut Shared<S::Game>) -> Cx<'a, S> {
        self.world.settled = false;
        context(&mut self.scene, &mut self.world, &mut self.agenda, shared)
    }

    /// Runs the scene's own code, and then starts and stops what it asked for.
    fn run<R>(&mut self, shared: &mut Shared<S::Game>, hook: impl FnOnce(&mut Cx<S>) -> R) -> R {
        let mut cx = context(&mut self.scene, &mut self.world, &mut self.agenda, shared);
        let result = hook(&mut cx);
        self.processes.settle(&mut cx);
        result
    }

    fn view<'a>(&'a self, shared: &'a Shared<S::Game>) -> View<'a, S> {
        let fraction = self.world.fraction(shared.fraction);
        View {
            sprites: &self.world.sprites,
            scene: &self.scene,
            game: &shared.state,
            viewport: self.world.viewport.between(fraction),
            map: &self.world.map,
            assets: &shared.assets,
            status: &self.world.status,
            screen: shared.director.config.size,
            fps: shared.fps,
            fraction,
        }
    }
}

fn animate_playfields<S: Scene>(cx: &mut Cx<S>) {
    let mut playfields = core::mem::take(&mut cx.agenda.playfields);
    for playfield in &mut playfields {
        playfield.animate(cx);
    }
    playfields.append(&mut cx.agenda.playfields);
    cx.agenda.playfields = playfields;
}

impl<S: Scene> Layer<S::Game> for Stage<S> {
    fn world(&self) -> &World {
        &self.world
    }

    fn world_mut(&mut self) -> &mut World {
        &mut self.world
    }

    fn scene(&self) -> &dyn Any {
        &self.scene
    }

    fn beneath(&self) -> Beneath {
        S::BENEATH
    }

    fn is_opaque(&self) -> bool {
        S::OPAQUE_BACKDROP
    }

    fn is_distorted(&self) -> bool {
        self.scene.is_distorted()
    }

    fn enter(&mut self, shared: &mut Shared<S::Game>) -> Result<(), Error> {
        // The hook should find the processes that the constructor started.
        self.run(shared, |_| ());
        self.run(shared, S::enter)
    }

    fn exit(&mut self, shared: &mut Shared<S::Game>) {
        self.run(shared, S::exit);
    }

    fn set_on_top(&mut self, on_top: bool, shared: &mut Shared<S::Game>) {
        if core::mem::replace(&mut self.world.status.on_top, on_top) != on_top {
            self.run(shared, if on_top { S::resume } else { S::suspend });
            self.world.settled = false;
        }
    }

    fn receive(
        &mut self,
        seat: Seat,
        output: &mut Option<Box<dyn Any>>,
        shared: &mut Shared<S::Game>,
    ) {
        let waiting = &mut self.agenda.continuations;
        if let Some(place) = waiting.iter().position(|(pushed, _)| *pushed == seat) {
            let (_, then) = waiting.swap_remove(place);
            if let Some(output) = output.take() {
                self.run(shared, |cx| then(cx, output));
                self.world.settled = false;
            }
        }
    }

    fn begin_tick(&mut self, shared: &mut Shared<S::Game>) -> Result<(), Error> {
        self.world.count_frame();
        self.run(shared, |cx| {
            if cx.preload_some()? {
                S::preloaded(cx);
            }
            S::update(cx);
            animate_playfields(cx);
            Ok::<(), Error>(())
        })?;
        if !self.world.status.paused {
            self.world.step(&shared.assets, shared.director.config.tick_rate);
            let mut cx = context(&mut self.scene, &mut self.world, &mut self.agenda, shared);
            self.processes.run(&mut cx, |process, cx| process.before(cx));
        }
        self.run(shared, S::camera);
        self.world.settle(&mut shared.assets);
        Ok(())
    }

    fn end_tick(&mut self, shared: &mut Shared<S::Game>) {
        if core::mem::take(&mut self.world.moved) && !self.world.status.paused {
            self.world.settled = false;
            let mut cx = context(&mut self.scene, &mut self.world, &mut self.agenda, shared);
            self.processes.settle(&mut cx);
            self.processes.run(&mut cx, |process, cx| process.after(cx));
        }
    }

    fn prepare(&mut self, shared: &mut Shared<S::Game>) {
        self.run(shared, S::prepare);
        self.world.prepare(&mut shared.assets, shared.fraction);
    }

    fn shade(&self, palette: &mut Palette, shared: &Shared<S::Game>) {
        self.scene.shade(palette, &self.view(shared));
    }

    fn draw_world(&self, canvas: &mut Canvas, shared: &Shared<S::Game>) {
        let view = self.view(shared);
        self.scene.draw_backdrop(canvas, &view);
        for playfield in &self.agenda.playfields {
            playfield.draw(canvas, &view);
        }
        self.world.draw(canvas, &shared.assets);
    }

    fn draw_distorted(&self, canvas: &mut Canvas, shared: &Shared<S::Game>) {
        if let Some(world) = &self.world.offscreen {
            self.scene.distort(world, canvas, &self.view(shared));
        }
    }

    fn draw_overlays(&self, canvas: &mut Canvas, shared: &Shared<S::Game>) {
        let view = self.view(shared);
        self.processes.draw(canvas, &view);
        self.scene.draw_overlay(canvas, &view);
    }
}
