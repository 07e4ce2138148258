//! The script interpreter.

use bblit_pack::script::{Bytecode, Op};
use glam::I16Vec2;

use crate::prefetch::prefetch_ahead;
use crate::{Fill, Flags, Hitbox, Script, Slots, Sprite, Sprites};

/// How far a sprite has got through its script.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Playback {
    script: Option<Script>,
    /// The offset of the next operation.
    offset: u16,
    /// Ticks until it runs; 0 once the script has ended.
    wait: u16,
    /// A bit for each event that the game has yet to take.
    events: u16,
}

impl Sprite {
    /// Sets the script, which starts when the sprite is spawned.
    #[must_use]
    pub fn playing(mut self, script: impl Into<Script>) -> Self {
        self.rewind(script.into());
        self
    }

    /// Sets the script, and removes the sprite when it ends.
    #[must_use]
    pub fn playing_once(self, script: impl Into<Script>) -> Self {
        self.playing(script).with_flags(Flags::REMOVE_WHEN_DONE)
    }

    /// Starts `script` from its beginning, and runs it as far as its first timed operation.
    #[doc(alias = "StartAnimation")]
    pub fn play(&mut self, script: impl Into<Script>, slots: &Slots) {
        self.rewind(script.into());
        self.run_batch(slots);
    }

    /// Starts `script` unless it is playing already, so it can be called on every tick.
    pub fn keep_playing(&mut self, script: impl Into<Script>, slots: &Slots) {
        let script = script.into();
        if !self.is_playing(script) {
            self.play(script, slots);
        }
    }

    /// Ends the script where it is, and leaves the sprite as it looks now.
    pub fn stop(&mut self) {
        self.playback.wait = 0;
        self.flags.remove(Flags::ANIMATE);
    }

    /// The script that was started last, even if it has ended.
    pub fn script(&self) -> Option<Script> {
        self.playback.script
    }

    /// Whether `script` has been started and has not ended.
    pub fn is_playing(&self, script: impl Into<Script>) -> bool {
        !self.is_done() && self.script() == Some(script.into())
    }

    /// Whether its script has ended, or it has none.
    #[doc(alias = "AnimDone")]
    pub fn is_done(&self) -> bool {
        self.playback.wait == 0
    }

    /// Whether a script has raised [event](Op::Event) `number` since it was last taken.
    pub fn take_event(&mut self, number: u8) -> bool {
        let raised = self.playback.events & event_bit(number);
        self.playback.events ^= raised;
        raised != 0
    }

    /// Runs the script for one tick. [`Sprites::animate`] does this for a whole list.
    #[inline]
    pub fn animate(&mut self, slots: &Slots) {
        if self.count_down() {
            self.run_batch(slots);
        }
    }

    /// Runs the first batch of a script that [`playing`](Self::playing) set.
    pub(crate) fn begin_script(&mut self, slots: &Slots) {
        if self.playback.offset == Bytecode::START && !self.is_done() {
            self.run_batch(slots);
        }
    }

    /// Whether it had a script, which has ended.
    pub(crate) fn has_finished(&self) -> bool {
        self.is_done() && self.script().is_some()
    }

    /// Whether the next batch is due.
    #[inline]
    fn count_down(&mut self) -> bool {
        let running = self.flags.contains(Flags::ANIMATE) & !self.is_done();
        self.playback.wait -= u16::from(running);
        running & self.is_done()
    }

    fn rewind(&mut self, script: Script) {
        self.playback =
            Playback { script: Some(script), offset: Bytecode::START, wait: 1, ..self.playback };
        self.flags.insert(Flags::ANIMATE);
    }

    /// Runs operations up to and including the next timed one, or stops.
    #[inline]
    fn run_batch(&mut self, slots: &Slots) {
        let Some(code) = self.script().and_then(|script| slots.bytecode(script)) else {
            log::warn!("{:?} is not in the pack, or was released", self.script());
            return self.stop();
        };
        // A sound script loops at most once in a batch. Holding all to that makes any bytes safe.
        let mut has_looped = false;
        while let Some((op, next)) = code.op_at(self.playback.offset) {
            self.playback.offset = next;
            match op {
                Op::Step(ticks, image) => return self.show(ticks, image, Flags::empty()),
                Op::Flip(ticks, image) => return self.show(ticks, image, Flags::FLIP),
                Op::Flop(ticks, image) => return self.show(ticks, image, Flags::FLOP),
                Op::FlipFlop(ticks, image) => {
                    return self.show(ticks, image, Flags::FLIP | Flags::FLOP);
                }
                Op::Null(ticks) => {
                    self.flags.remove(Flags::RENDER);
                    return self.hold(ticks);
                }
                Op::Bitmap(slot) => {
                    self.slot = slot;
                    self.look_up_sheet(slots);
                }
                Op::Label => {}
                Op::Loop if !has_looped => {
                    (self.playback.offset, has_looped) = (code.loop_point(), true)
                }
                Op::Delta(dx, dy) => self.offset = I16Vec2::new(dx, dy),
                Op::Type(kind) => self.kind = kind,
                Op::Size(x, y, w, h) => self.hitbox = Some(Hitbox { x, y, w, h }),
                Op::Fill(index) => self.fill = index.map(Fill::Sheet),
                Op::Event(number) => self.playback.events |= event_bit(number),
                Op::Loop | Op::End => break,
            }
        }
        self.stop();
    }

    fn show(&mut self, ticks: u16, image: u16, mirroring: Flags) {
        self.flags = (self.flags - Flags::FLIP - Flags::FLOP) | mirroring | Flags::RENDER;
        self.image = image;
        self.hold(ticks);
    }

    fn hold(&mut self, ticks: u16) {
        self.playback.wait = ticks.max(1);
    }
}

fn event_bit(number: u8) -> u16 {
    1_u16.checked_shl(number.into()).unwrap_or(0)
}

impl Sprites {
    /// Runs every sprite's script for one tick.
    #[doc(alias = "Animate")]
    pub fn animate(&mut self, slots: &Slots) {
        if self.pack_revision != slots.revision() {
            self.restart_altered_scripts(slots);
        }
        let mut rest = self.arena.entries_mut();
        while !rest.is_empty() {
            let entries;
            (entries, rest) = rest.split_at_mut(rest.len().min(u32::BITS as usize));
            // Which sprites are due is unpredictable, so collect them first without a branch.
            let mut due = 0_u32;
            for (i, entry) in entries.iter_mut().enumerate() {
                prefetch_ahead(rest, i);
                due |= u32::from(entry.sprite.count_down()) << i;
            }
            while due != 0 {
                entries[due.trailing_zeros() as usize].sprite.run_batch(slots);
                due &= due - 1;
            }
        }
    }

    /// An offset into a script means nothing once the script's bytes have changed.
    #[cold]
    fn restart_altered_scripts(&mut self, slots: &Slots) {
        let revision = core::mem::replace(&mut self.pack_revision, slots.revision());
        for (_, sprite) in self.iter_mut().filter(|(_, sprite)| !sprite.is_done()) {
            if sprite
                .script()
                .is_some_and(|script| slots.scripts().is_altered_since(script, revision))
            {
                (sprite.playback.offset, sprite.playback.wait) = (Bytecode::START, 1);
            }
        }
    }
}
