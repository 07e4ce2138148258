//! Starting and stopping processes, and giving them sprites.

use alloc::boxed::Box;
use alloc::vec::Vec;

use bblit_sprites::{Slot, Sprite, SpriteId};

use super::list::Entry;
use super::{Playfield, Process, ProcessId, Request};
use crate::{Cx, Scene, Setup};

impl<S: Scene> Cx<'_, S> {
    /// Starts the process that `new` makes, and gives it the sprites that `new` spawns.
    ///
    /// It runs in the present pass if its priority is at or above the running one's.
    #[doc(alias = "AddProcess")]
    pub fn start<P: Process<S>>(&mut self, new: impl FnOnce(&mut Cx<S>) -> P) -> ProcessId {
        let id = self.next_process_id();
        // It must be in the list before its constructor's own requests are granted.
        let place = self.agenda.requests.len();
        let entry = self.construct(id, new);
        self.agenda.requests.insert(place, Request::Start(entry));
        id
    }

    fn construct<P: Process<S>>(
        &mut self,
        id: ProcessId,
        new: impl FnOnce(&mut Cx<S>) -> P,
    ) -> Entry<S> {
        let earlier = self.agenda.spawned.len();
        let in_process = core::mem::replace(&mut self.agenda.in_process, true);
        let process = Box::new(new(self));
        self.agenda.in_process = in_process;
        let owned = self.agenda.spawned.drain(earlier..).collect();
        Entry::new(id, process, owned)
    }
}

impl<S: Scene> Setup<'_, S> {
    /// Starts the process that `new` makes, as soon as the scene exists.
    pub fn start<P: Process<S>>(
        &mut self,
        new: impl FnOnce(&mut Cx<S>) -> P + 'static,
    ) -> ProcessId {
        let id = self.next_process_id();
        let construct = Box::new(move |cx: &mut Cx<S>| cx.construct(id, new));
        self.agenda.requests.push_back(Request::Construct(construct));
        id
    }
}

impl<S: Scene, T> Cx<'_, S, T> {
    /// Drops a process and its sprites when the present step returns. A finished one is ignored.
    pub fn stop(&mut self, process: ProcessId) {
        self.agenda.requests.push_back(Request::Stop(process));
    }

    /// Adds a sprite that goes when the running process does, or else with the scene.
    ///
    /// Its sheet is loaded now if the scene has not loaded it, and a failure to do so ends the game.
    #[doc(alias = "AddSprite")]
    pub fn spawn(&mut self, sprite: Sprite) -> SpriteId {
        let id = self.spawn_detached(sprite);
        if self.agenda.in_process {
            self.agenda.spawned.push(id);
        }
        id
    }

    /// Like [`spawn`](Self::spawn), for a sprite that outlives the process, such as an explosion.
    pub fn spawn_detached(&mut self, mut sprite: Sprite) -> SpriteId {
        if let Err(error) = self.load_for_sprite(sprite.slot) {
            self.fail(error);
            // A warning about an empty slot would only distract from that error.
            sprite.slot = Slot::NONE;
        }
        self.sprites.spawn(sprite, self.assets)
    }

    /// Lets a sprite outlive the process that spawned it. It still goes with the scene.
    pub fn detach(&mut self, sprite: SpriteId) {
        self.agenda.requests.push_back(Request::Detach(sprite));
    }

    /// Adds a playfield, over those that the scene already has.
    pub fn add_playfield(&mut self, playfield: impl Playfield<S>) {
        self.agenda.playfields.push(Box::new(playfield));
    }

    pub(super) fn enlist(&mut self, process: impl Process<S>) -> ProcessId {
        let id = self.next_process_id();
        let entry = Entry::new(id, Box::new(process), Vec::new());
        self.agenda.requests.push_back(Request::Start(entry));
        id
    }

    fn next_process_id(&mut self) -> ProcessId {
        ProcessId(self.director.next_serial())
    }
}
