//! The script interpreter.

use bblit_pack::script::{Bytecode, Op};
use glam::I16Vec2;

use crate::{Fill, Flags, Hitbox, Script, Slots, Sprite, Sprites};

/// How far a sprite has got through its script.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Playback {
    script: Option<Script>,
    /// The offset of the next operation, or [`STOPPED`].
    offset: u16,
    /// Ticks until it runs; 0 once the script has ended.
    wait: u16,
    /// A bit for each event that the game has yet to take.
    events: u16,
    /// How far rounding has made the wait too long, in parts of a tick; see [`Pace`].
    overshoot: u16,
}

/// The offset in a script that was stopped before it could end.
const STOPPED: u16 = 0;

/// The ticks a second that a script counts in, and that the game runs at.
#[derive(Clone, Copy)]
struct Pace {
    script: u16,
    game: u16,
}

impl Pace {
    /// `None` for a script that counts the game's own ticks.
    #[inline(always)]
    fn of(script: Script, slots: &Slots) -> Option<Self> {
        let (pack, game) = (slots.pack(), slots.tick_rate);
        // The first format does not say what its scripts were made for.
        let differs = pack.tick_rate() != game && game != 0 && pack.format() > 1;
        (differs && script.is_from_pack()).then(|| Self { script: pack.tick_rate(), game })
    }

    /// The game's ticks for some of the script's. That is 0 for a step that falls between two.
    ///
    /// Time is counted in units of which both kinds of tick are a whole number. What one step is
    /// rounded up by is taken off the next, so errors do not add up.
    #[cold]
    fn game_ticks(self, script_ticks: u16, overshoot: &mut u16) -> u16 {
        let (length, game_tick) =
            (u32::from(script_ticks) * u32::from(self.game), self.script.into());
        let ticks = length.saturating_sub((*overshoot).into()).div_ceil(game_tick);
        *overshoot = (ticks * game_tick + u32::from(*overshoot) - length) as u16;
        ticks.try_into().unwrap_or(u16::MAX)
    }
}

impl Slots {
    /// Says how many ticks a second the game runs at, so that the pack's scripts take the time that
    /// they were made to. Until then, they are played tick for tick.
    pub fn set_tick_rate(&mut self, ticks_per_second: u32) {
        self.tick_rate = ticks_per_second.try_into().unwrap_or(u16::MAX);
    }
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

    /// Starts `script` unless it is the one that was started last, so it can be called on every tick.
    ///
    /// A script that has ended holds its last image. One that was [stopped](Self::stop) starts again.
    pub fn keep_playing(&mut self, script: impl Into<Script>, slots: &Slots) {
        let script = script.into();
        if self.script() != Some(script) || self.playback.offset == STOPPED {
            self.play(script, slots);
        }
    }

    /// Ends the script where it is, and leaves the sprite as it looks now.
    pub fn stop(&mut self) {
        self.playback.offset = STOPPED;
        self.end();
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
        let (script, events) = (Some(script), self.playback.events);
        self.playback = Playback { script, offset: Bytecode::START, wait: 1, events, overshoot: 0 };
        self.flags.insert(Flags::ANIMATE);
    }

    fn end(&mut self) {
        self.playback.wait = 0;
        self.flags.remove(Flags::ANIMATE);
    }

    /// Runs operations until one has to be waited for, or the script ends.
    #[inline]
    fn run_batch(&mut self, slots: &Slots) {
        let Some(script) = self.script() else { return };
        let Some(code) = slots.bytecode(script) else { return self.go_without_code(script) };
        self.playback.wait = 0;
        while self.playback.wait == 0 {
            let Some(ticks) = self.run_to_timed_op(code) else {
                self.end();
                break;
            };
            self.playback.wait = match Pace::of(script, slots) {
                None => ticks.max(1),
                Some(pace) => pace.game_ticks(ticks.max(1), &mut self.playback.overshoot),
            };
        }
        self.look_up_sheet(slots);
    }

    /// Runs operations up to and including the next timed one, and gives its ticks. It gives `None`
    /// at the end of the script.
    #[inline(always)]
    fn run_to_timed_op(&mut self, code: Bytecode) -> Option<u16> {
        // A sound script loops at most once in this time. Holding all to that makes any bytes safe.
        let mut has_looped = false;
        loop {
            let op;
            (op, self.playback.offset) = code.op_at(self.playback.offset)?;
            match op {
                Op::Step(ticks, image) => return self.show(ticks, image, Flags::empty()),
                Op::Flip(ticks, image) => return self.show(ticks, image, Flags::FLIP),
                Op::Flop(ticks, image) => return self.show(ticks, image, Flags::FLOP),
                Op::FlipFlop(ticks, image) => {
                    return self.show(ticks, image, Flags::FLIP | Flags::FLOP);
                }
                Op::Null(ticks) => {
                    self.flags.remove(Flags::RENDER);
                    return Some(ticks);
                }
                Op::Bitmap(slot) => self.slot = slot,
                Op::Label => {}
                Op::Loop if !has_looped => {
                    (self.playback.offset, has_looped) = (code.loop_point(), true)
                }
                Op::Delta(dx, dy) => self.offset = I16Vec2::new(dx, dy),
                Op::Type(kind) => self.kind = kind,
                Op::Size(x, y, w, h) => self.hitbox = Some(Hitbox { x, y, w, h }),
                Op::Fill(index) => self.fill = index.map(Fill::Sheet),
                Op::Event(number) => self.playback.events |= event_bit(number),
                Op::Loop | Op::End => return None,
            }
        }
    }

    fn show(&mut self, ticks: u16, image: u16, mirroring: Flags) -> Option<u16> {
        self.flags = (self.flags - Flags::FLIP - Flags::FLOP) | mirroring | Flags::RENDER;
        self.image = image;
        Some(ticks)
    }

    #[cold]
    fn go_without_code(&mut self, script: Script) {
        if script.tile_animation().is_some() {
            self.playback.wait = u16::MAX;
        } else {
            log::warn!("a sprite plays a script that is not in the pack, or was released");
            self.stop();
        }
    }
}

fn event_bit(number: u8) -> u16 {
    1_u16.checked_shl(number.into()).unwrap_or(0)
}

impl Sprites {
    /// Runs every sprite's script for one tick.
    #[doc(alias = "Animate")]
    pub fn animate(&mut self, slots: &Slots) {
        const CHUNK: usize = 64;

        if self.pack_revision != slots.revision() {
            self.restart_altered_scripts(slots);
        }
        for entries in self.arena.entries_mut().chunks_mut(CHUNK) {
            // Which sprites are due is unpredictable, so list them first without a branch.
            let (mut due, mut count) = ([0_u8; CHUNK], 0);
            for (i, entry) in (0..).zip(entries.iter_mut()) {
                due[count % CHUNK] = i;
                count += usize::from(entry.sprite.count_down());
            }
            for &i in &due[..count] {
                entries[usize::from(i)].sprite.run_batch(slots);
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
