//! Starting and stopping processes, and giving them sprites.

use alloc::boxed::Box;

use bblit_sprites::{Slot, Sprite, SpriteId};

use super::{Playfield, Process, ProcessId};
use crate::assets::load_for_sprite;
use crate::{Cx, Scene, Setup};

/// Makes a process that was started before its scene existed.
pub(crate) type Constructor<S> = Box<dyn FnOnce(&mut Cx<S>, ProcessId)>;

impl<S: Scene> Cx<'_, S> {
    /// Starts the process that `new` makes, and gives it the sprites that `new` spawns.
    ///
    /// It runs in the present pass if its priority is at or above the running one's.
    #[doc(alias = "AddProcess")]
    pub fn start<P: Process<S>>(&mut self, new: impl FnOnce(&mut Cx<S>) -> P) -> ProcessId {
        let id = self.schedule.reserve();
        self.construct(id, new);
        id
    }

    fn construct<P: Process<S>>(&mut self, id: ProcessId, new: impl FnOnce(&mut Cx<S>) -> P) {
        let mark = self.schedule.begin_constructor(self.sprites);
        let process = Box::new(new(self));
        self.schedule.end_constructor(id, mark, self.sprites, self.assets);
        self.enlist(id, process);
    }
}

impl<S: Scene> Setup<'_, S> {
    /// Starts the process that `new` makes, as soon as the scene exists.
    pub fn start<P: Process<S>>(
        &mut self,
        new: impl FnOnce(&mut Cx<S>) -> P + 'static,
    ) -> ProcessId {
        let id = self.schedule.reserve();
        self.callbacks.constructors.push((id, Box::new(move |cx, id| cx.construct(id, new))));
        id
    }
}

impl<S: Scene, T> Cx<'_, S, T> {
    /// Drops a process and its sprites when the present step returns. A finished one is ignored.
    pub fn stop(&mut self, process: ProcessId) {
        self.schedule.ask_to_stop(process);
    }

    /// Adds a sprite that goes when the running process does, or else with the scene.
    ///
    /// What a process spawns in its last step belongs to the scene. The sheet needs no loading.
    #[doc(alias = "AddSprite")]
    pub fn spawn(&mut self, sprite: Sprite) -> SpriteId {
        let id = self.spawn_detached(sprite);
        self.schedule.note_spawn(id);
        id
    }

    /// Like [`spawn`](Self::spawn), for a sprite that outlives the process, such as an explosion.
    pub fn spawn_detached(&mut self, mut sprite: Sprite) -> SpriteId {
        if let Err(error) = load_for_sprite(sprite.slot, self.sprites, self.map, self.assets) {
            self.fail(error);
            // A warning about an empty slot would only distract from that error.
            sprite.slot = Slot::NONE;
        }
        let id = self.sprites.spawn(sprite, self.assets);
        self.load_if_missed();
        id
    }

    /// Lets a sprite outlive the process that spawned it. It still goes with the scene.
    pub fn detach(&mut self, sprite: SpriteId) {
        self.schedule.detach(sprite);
    }

    /// Adds a playfield, over those that the scene already has.
    pub fn add_playfield(&mut self, playfield: impl Playfield<S>) {
        self.callbacks.playfields.push(Box::new(playfield));
    }

    /// Starts a process that has no constructor.
    pub(super) fn start_ready(&mut self, process: Box<dyn Process<S>>) -> ProcessId {
        let id = self.schedule.reserve();
        self.enlist(id, process);
        id
    }

    fn enlist(&mut self, id: ProcessId, process: Box<dyn Process<S>>) {
        self.schedule.enlist(id, process.priority());
        let processes = &mut self.callbacks.processes;
        while processes.len() <= id.place() {
            processes.push(None);
        }
        processes[id.place()] = Some(process);
    }
}
