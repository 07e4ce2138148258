//! The order of a scene's processes, and what each of them owns.

use alloc::vec::Vec;
use core::any::TypeId;
use core::cell::Cell;

use bblit_sprites::{Owner, Slots, SpriteId, Sprites};

/// Names a process, to [`stop`](crate::Cx::stop) it. No two processes of a game share one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ProcessId {
    scene: Owner,
    serial: u64,
    place: u32,
}

impl ProcessId {
    pub(super) fn place(self) -> usize {
        self.place as usize
    }
}

/// What is kept about one process. Its place is used again once it has ended.
#[derive(Default)]
struct Record {
    priority: i32,
    /// Higher for those that started later.
    serial: u64,
    has_ended: bool,
    /// Whether it has a `draw` of its own; `None` until that has been tried.
    draws: Cell<Option<bool>>,
    sprites: Vec<SpriteId>,
    /// Holds its painters and tables, if it has made any.
    effects: Option<Owner>,
}

/// How much had been made when a process's constructor began.
pub(super) struct Mark {
    spawned: usize,
    effects: usize,
    was_in_process: bool,
}

/// The processes themselves depend on the scene's type, and are kept apart under the same places.
pub(crate) struct Schedule {
    scene: Owner,
    last_serial: u64,
    records: Vec<Record>,
    free_places: Vec<u32>,
    /// Places, by priority and then in the order started.
    order: Vec<u32>,
    /// Where in `order` the present pass goes on from.
    next: usize,
    /// `order` has processes that have ended.
    has_gaps: bool,
    stopping: Vec<ProcessId>,

    /// A process is running or being made, and will own what is spawned.
    in_process: bool,
    spawned: Vec<SpriteId>,

    /// Those of `order` that draw, as of the last frame.
    drawers: Vec<u32>,
    has_changed: bool,
    /// The type whose default `draw` ran last.
    drew_nothing: Cell<Option<TypeId>>,
}

/// Starting and stopping.
impl Schedule {
    pub fn new(scene: Owner) -> Self {
        Self {
            scene,
            last_serial: 0,
            records: Vec::new(),
            free_places: Vec::new(),
            order: Vec::new(),
            next: 0,
            has_gaps: false,
            stopping: Vec::new(),
            in_process: false,
            spawned: Vec::new(),
            drawers: Vec::new(),
            has_changed: false,
            drew_nothing: Cell::new(None),
        }
    }

    /// A place and an id for a process that is about to be made.
    pub(super) fn reserve(&mut self) -> ProcessId {
        self.last_serial += 1;
        let place = self.free_places.pop().unwrap_or_else(|| {
            self.records.push(Record::default());
            self.records.len() as u32 - 1
        });
        self.records[place as usize] = Record { serial: self.last_serial, ..Record::default() };
        ProcessId { scene: self.scene, serial: self.last_serial, place }
    }

    pub(super) fn begin_constructor(&mut self, sprites: &Sprites) -> Mark {
        let was_in_process = core::mem::replace(&mut self.in_process, true);
        Mark { spawned: self.spawned.len(), effects: sprites.new_effects(), was_in_process }
    }

    /// Gives a process all that has been made since `mark`.
    pub(super) fn end_constructor(
        &mut self,
        id: ProcessId,
        mark: Mark,
        sprites: &mut Sprites,
        assets: &mut Slots,
    ) {
        self.in_process = mark.was_in_process;
        self.give(id.place(), mark.spawned, mark.effects, sprites, assets);
    }

    /// Puts a process in the running order.
    pub(super) fn enlist(&mut self, id: ProcessId, priority: i32) {
        self.records[id.place()].priority = priority;
        let at = self.order.partition_point(|&place| {
            let other = &self.records[place as usize];
            (other.priority, other.serial) < (priority, id.serial)
        });
        self.order.insert(at, id.place);
        self.next += usize::from(at < self.next);
        self.has_changed = true;
    }

    pub(super) fn ask_to_stop(&mut self, id: ProcessId) {
        self.stopping.push(id);
    }

    /// Ends one of the processes that were asked to stop, and returns its place.
    pub(super) fn stop_next(&mut self, sprites: &mut Sprites, assets: &mut Slots) -> Option<usize> {
        loop {
            let id = self.stopping.pop()?;
            if id.scene == self.scene && self.records[id.place()].serial == id.serial {
                self.end(id.place(), sprites, assets);
                return Some(id.place());
            }
        }
    }

    /// Frees the places of the processes that have ended. No pass may be under way.
    pub(super) fn close_gaps(&mut self) {
        self.next = 0;
        if core::mem::take(&mut self.has_gaps) {
            self.order.retain(|&place| {
                let has_ended = self.records[place as usize].has_ended;
                if has_ended {
                    self.free_places.push(place);
                }
                !has_ended
            });
        }
    }

    /// Lets go of every process's painters and tables, as the scene leaves.
    pub fn release_effects(&mut self, assets: &mut Slots) {
        let owners = self.records.iter_mut().filter_map(|record| record.effects.take());
        owners.for_each(|owner| assets.release_owner(owner));
    }

    fn end(&mut self, place: usize, sprites: &mut Sprites, assets: &mut Slots) {
        let record = &mut self.records[place];
        (record.has_ended, self.has_gaps, self.has_changed) = (true, true, true);
        for sprite in core::mem::take(&mut record.sprites) {
            sprites.remove(sprite);
        }
        if let Some(owner) = record.effects.take() {
            assets.release_owner(owner);
        }
    }
}

/// Running a pass.
impl Schedule {
    /// The place of the next process in this pass.
    #[inline]
    pub(super) fn begin_step(&mut self) -> Option<usize> {
        let place = self.order.get(self.next).copied();
        (self.next, self.in_process) = (self.next + 1, place.is_some());
        place.map(|place| place as usize)
    }

    /// Whether the step that has just run has made or stopped anything.
    #[inline]
    pub(super) fn has_requests(&self, sprites: &Sprites) -> bool {
        !self.spawned.is_empty() || !self.stopping.is_empty() || sprites.new_effects() > 0
    }

    /// Gives what a step has made to its process or, if that was its last step, to the scene.
    pub(super) fn end_step(
        &mut self,
        place: usize,
        is_done: bool,
        sprites: &mut Sprites,
        assets: &mut Slots,
    ) {
        let serial = self.records[place].serial;
        if is_done || self.stopping.iter().any(|id| (id.scene, id.serial) == (self.scene, serial)) {
            self.give_to_scene(sprites, assets);
            self.end(place, sprites, assets);
        } else {
            self.give(place, 0, 0, sprites, assets);
        }
    }
}

/// Who owns which sprite.
impl Schedule {
    pub(super) fn note_spawn(&mut self, sprite: SpriteId) {
        if self.in_process {
            self.spawned.push(sprite);
        }
    }

    /// Leaves all that the present step has made to the scene.
    pub(super) fn give_to_scene(&mut self, sprites: &mut Sprites, assets: &mut Slots) {
        self.spawned.clear();
        assets.adopt_effects(self.scene, sprites, 0);
    }

    pub(super) fn detach(&mut self, sprite: SpriteId) {
        // An id that names nothing takes its place, so that a `Mark` stays right.
        let forget = |owned: &mut [SpriteId]| {
            owned.iter_mut().rfind(|id| **id == sprite).map(core::mem::take).is_some()
        };
        // The owner is most often the running process, or one that has just been started.
        let running = self.order.get(self.next.wrapping_sub(1)).into_iter();
        let mut places = running.chain(self.order.iter().rev());
        if !forget(&mut self.spawned) {
            places.any(|&place| forget(&mut self.records[place as usize].sprites));
        }
    }

    /// Gives a process the new sprites and effects, but for as many of the first as are to be skipped.
    fn give(
        &mut self,
        place: usize,
        skipped_sprites: usize,
        skipped_effects: usize,
        sprites: &mut Sprites,
        assets: &mut Slots,
    ) {
        let (record, new) = (&mut self.records[place], &self.spawned[skipped_sprites..]);
        // A process that fires bullets for ever must not grow for ever. Leaving at least half the
        // room free after each sweep keeps the cost of sweeping constant for each sprite.
        if record.sprites.len() + new.len() > record.sprites.capacity() {
            record.sprites.retain(|&id| sprites.contains(id));
            record.sprites.reserve_exact(record.sprites.len() + new.len());
        }
        record.sprites.extend_from_slice(new);
        self.spawned.truncate(skipped_sprites);
        if sprites.new_effects() > skipped_effects {
            let owner = *record.effects.get_or_insert_with(|| assets.new_owner());
            assets.adopt_effects(owner, sprites, skipped_effects);
        }
    }
}

/// Which processes draw. Most do not, and an LCD asks for each piece of each frame.
impl Schedule {
    /// The processes whose `draw` has not been tried.
    pub fn untried(&self) -> impl Iterator<Item = usize> {
        let order = if self.has_changed { &self.order[..] } else { &[] };
        let places = order.iter().map(|&place| place as usize);
        places.filter(|&place| self.records[place].draws.get().is_none())
    }

    /// The default `draw` calls this.
    pub(super) fn note_no_drawing(&self, process: TypeId) {
        self.drew_nothing.set(Some(process));
    }

    /// Follows the trial of a process. The type tells it apart from another that it may have called.
    pub fn note_trial(&self, place: usize, process: TypeId) {
        self.records[place].draws.set(Some(self.drew_nothing.take() != Some(process)));
    }

    pub fn list_drawers(&mut self) {
        if core::mem::take(&mut self.has_changed) {
            let draws = |&&place: &&u32| self.records[place as usize].draws.get() == Some(true);
            self.drawers.clear();
            self.drawers.extend(self.order.iter().filter(draws));
        }
    }

    pub fn drawers(&self) -> impl Iterator<Item = usize> {
        self.drawers.iter().map(|&place| place as usize)
    }
}
