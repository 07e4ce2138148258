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
    id: ProcessId,
    owned: Vec<SpriteId>,
}

impl<S: Scene> Entry<S> {
    pub(super) fn new(id: ProcessId, process: Box<dyn Process<S>>, owned: Vec<SpriteId>) -> Self {
        Self { process: Some(process), id, owned }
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

/// The processes of one priority, in the order started, which is that of their ids.
struct Rank<S: Scene> {
    priority: i32,
    entries: Vec<Entry<S>>,
}

pub(crate) struct ProcessList<S: Scene> {
    /// By ascending priority.
    ranks: Vec<Rank<S>>,
    reported_unseen: bool,
}

impl<S: Scene> ProcessList<S> {
    pub(crate) fn new() -> Self {
        Self { ranks: Vec::new(), reported_unseen: false }
    }

    /// Runs one step of each process, those started on the way included.
    pub(crate) fn run(
        &mut self,
        cx: &mut Cx<S>,
        step: impl Fn(&mut dyn Process<S>, &mut Cx<S>) -> Flow,
    ) {
        cx.agenda.in_process = true;
        let mut rank = 0;
        while rank < self.ranks.len() {
            rank = self.run_rank(rank, cx, &step) + 1;
        }
        self.ranks.retain(|rank| !rank.entries.is_empty());
        cx.agenda.in_process = false;
    }

    /// Returns where the rank now is, since lower ones may have been added.
    fn run_rank(
        &mut self,
        mut rank: usize,
        cx: &mut Cx<S>,
        step: &impl Fn(&mut dyn Process<S>, &mut Cx<S>) -> Flow,
    ) -> usize {
        let mut has_gaps = false;
        let mut index = 0;
        while let Some(entry) = self.ranks[rank].entries.get_mut(index) {
            let flow = entry.process.as_deref_mut().map_or(Flow::Done, |process| step(process, cx));
            let newest = cx.agenda.spawned.last().copied();
            while let Some(sprite) = cx.agenda.spawned.pop() {
                entry.own(sprite, cx.sprites);
            }
            if !cx.agenda.requests.is_empty() {
                let priority = self.ranks[rank].priority;
                self.grant(cx, Some((priority, index)));
                rank = self.place_of(priority);
            }
            if flow == Flow::Done {
                let entry = &mut self.ranks[rank].entries[index];
                if cfg!(debug_assertions)
                    && newest.is_some_and(|sprite| entry.owned.contains(&sprite))
                    && !core::mem::replace(&mut self.reported_unseen, true)
                {
                    log::warn!(
                        "a process ended in the step that spawned a sprite, which went with it \
                         unseen; `cx.spawn_detached` makes one that stays"
                    );
                }
                entry.finish(cx.sprites);
                has_gaps = true;
            }
            index += 1;
        }
        if has_gaps {
            self.ranks[rank].entries.retain(|entry| entry.process.is_some());
        }
        rank
    }

    /// Grants what the scene itself asked for.
    pub(crate) fn settle(&mut self, cx: &mut Cx<S>) {
        self.grant(cx, None);
    }

    /// `asker` is the priority of the process that asked, and its index in that rank.
    fn grant(&mut self, cx: &mut Cx<S>, asker: Option<(i32, usize)>) {
        while let Some(request) = cx.agenda.requests.pop_front() {
            match request {
                Request::Start(entry) => self.add(entry),
                Request::Construct(construct) => self.add(construct(cx)),
                Request::Stop(id) => {
                    if let Some(entry) = self.find(id) {
                        entry.finish(cx.sprites);
                    }
                }
                Request::Detach(sprite) => {
                    let was_the_askers = asker.is_some_and(|(priority, index)| {
                        let rank = self.place_of(priority);
                        self.ranks[rank].entries[index].disown(sprite)
                    });
                    if !was_the_askers {
                        // The owner is most often a process that has just been started.
                        let entries = self.ranks.iter_mut().flat_map(|rank| &mut rank.entries);
                        entries.rev().any(|entry| entry.disown(sprite));
                    }
                }
            }
        }
    }

    fn add(&mut self, entry: Entry<S>) {
        let priority = entry.process.as_deref().map_or(0, Process::priority);
        let place = self.place_of(priority);
        match self.ranks.get_mut(place).filter(|rank| rank.priority == priority) {
            Some(rank) => rank.entries.push(entry),
            None => self.ranks.insert(place, Rank { priority, entries: alloc::vec![entry] }),
        }
    }

    fn place_of(&self, priority: i32) -> usize {
        self.ranks.partition_point(|rank| rank.priority < priority)
    }

    fn find(&mut self, id: ProcessId) -> Option<&mut Entry<S>> {
        self.ranks.iter_mut().find_map(|rank| {
            let place = rank.entries.binary_search_by_key(&id, |entry| entry.id).ok()?;
            rank.entries.get_mut(place)
        })
    }

    pub(crate) fn draw(&self, canvas: &mut Canvas, view: &View<S>) {
        let entries = self.ranks.iter().flat_map(|rank| &rank.entries);
        for process in entries.filter_map(|entry| entry.process.as_deref()) {
            process.draw(canvas, view);
        }
    }
}
