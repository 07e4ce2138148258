//! A scene's processes in running order, and the sprites that each owns.

use alloc::boxed::Box;
use alloc::vec::Vec;

use bblit_bitmap::Canvas;
use bblit_sprites::{SpriteId, Sprites};

use super::{Flow, Process, ProcessId};
use crate::{Cx, Scene, View};

/// Makes a process that was started before its scene existed.
type Constructor<S> = Box<dyn FnOnce(&mut Cx<S>) -> Entry<S>>;

/// What game code asks of the list. It is queued, because the list is lent out while a step runs.
pub(crate) enum Request<S: Scene> {
    Start(Entry<S>),
    Construct(Constructor<S>),
    Stop(ProcessId),
    Detach(SpriteId),
}

pub(crate) struct Entry<S: Scene> {
    /// `None` once it has finished, until the end of the pass closes the gap.
    process: Option<Box<dyn Process<S>>>,
    priority: i32,
    id: ProcessId,
    owned: Vec<SpriteId>,
}

impl<S: Scene> Entry<S> {
    pub(super) fn new(id: ProcessId, process: Box<dyn Process<S>>, owned: Vec<SpriteId>) -> Self {
        Self { priority: process.priority(), process: Some(process), id, owned }
    }

    /// Ids only rise, so equal priorities keep the order in which they started.
    fn order(&self) -> (i32, ProcessId) {
        (self.priority, self.id)
    }

    fn own(&mut self, sprite: SpriteId, sprites: &Sprites) {
        // A process that fires bullets for ever must not grow for ever. Leaving at least half the
        // room free after each sweep keeps the cost of sweeping constant for each sprite.
        if self.owned.len() == self.owned.capacity() {
            self.owned.retain(|&id| sprites.contains(id));
            self.owned.reserve(self.owned.len());
        }
        self.owned.push(sprite);
    }

    fn disown(&mut self, sprite: SpriteId) -> bool {
        let place = self.owned.iter().rposition(|&id| id == sprite);
        place.map(|place| self.owned.remove(place)).is_some()
    }

    fn finish(&mut self, sprites: &mut Sprites) {
        self.process = None;
        for sprite in self.owned.drain(..) {
            sprites.remove(sprite);
        }
    }
}

pub(crate) struct ProcessList<S: Scene> {
    entries: Vec<Entry<S>>,
}

impl<S: Scene> ProcessList<S> {
    pub(crate) fn new() -> Self {
        Self { entries: Vec::new() }
    }

    /// Runs one step of each process, those started on the way included.
    pub(crate) fn run(
        &mut self,
        cx: &mut Cx<S>,
        step: impl Fn(&mut dyn Process<S>, &mut Cx<S>) -> Flow,
    ) {
        cx.agenda.in_process = true;
        let mut has_gaps = false;
        let mut index = 0;
        while let Some(entry) = self.entries.get_mut(index) {
            let flow = entry.process.as_deref_mut().map_or(Flow::Done, |process| step(process, cx));
            while let Some(sprite) = cx.agenda.spawned.pop() {
                entry.own(sprite, cx.sprites);
            }
            if !cx.agenda.requests.is_empty() {
                index = self.grant(cx, index);
            }
            if flow == Flow::Done {
                self.entries[index].finish(cx.sprites);
                has_gaps = true;
            }
            index += 1;
        }
        cx.agenda.in_process = false;
        if has_gaps {
            self.entries.retain(|entry| entry.process.is_some());
        }
    }

    /// Grants what the scene itself asked for.
    pub(crate) fn settle(&mut self, cx: &mut Cx<S>) {
        self.grant(cx, usize::MAX);
    }

    /// Grants the requests of the entry at `asker`, if there is one, and returns where it now is.
    fn grant(&mut self, cx: &mut Cx<S>, mut asker: usize) -> usize {
        while let Some(request) = cx.agenda.requests.pop_front() {
            let mut insert = |entry: Entry<S>| {
                let place = self.entries.partition_point(|other| other.order() < entry.order());
                self.entries.insert(place, entry);
                asker = asker.saturating_add(usize::from(place <= asker));
            };
            match request {
                Request::Start(entry) => insert(entry),
                Request::Construct(construct) => insert(construct(cx)),
                Request::Stop(id) => {
                    if let Some(entry) = self.entries.iter_mut().find(|entry| entry.id == id) {
                        entry.finish(cx.sprites);
                    }
                }
                Request::Detach(sprite) => {
                    if !self.entries.get_mut(asker).is_some_and(|entry| entry.disown(sprite)) {
                        self.entries.iter_mut().any(|entry| entry.disown(sprite));
                    }
                }
            }
        }
        asker
    }

    pub(crate) fn draw(&self, canvas: &mut Canvas, view: &View<S>) {
        for process in self.entries.iter().filter_map(|entry| entry.process.as_deref()) {
            process.draw(canvas, view);
        }
    }
}
