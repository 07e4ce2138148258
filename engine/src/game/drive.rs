//! The calls that a host makes.

use alloc::borrow::Cow;
use alloc::vec::Vec;
use core::time::Duration;

use bblit_pack::Pack;
use bblit_sound::Command;

use super::Game;
use crate::host::Start;
use crate::{Error, Frame, Input};

/// Driving a game. The [`host`](crate::host) module shows these calls together.
impl<G> Game<G> {
    /// Gives the game its seed and save. A game that is given none starts from its `Config`.
    ///
    /// # Errors
    /// It has ticked already. Or the seed differs from the one that the game has already drawn on,
    /// which cannot happen with [`Config::fresh_seed`](crate::Config::fresh_seed).
    pub fn start(&mut self, start: Start) -> Result<(), Error> {
        if self.ticks > 0 {
            return Err(Error::AlreadyStarted);
        }
        self.stack.shared.restart(start)
    }

    /// What the game started with, for a [`Recorder`](crate::Recorder).
    pub fn started_with(&self) -> &Start {
        &self.stack.shared.start
    }

    /// Runs one tick, whatever the time. It does nothing once the game has ended.
    ///
    /// # Errors
    /// A scene could not be made, an asset is damaged, or the game called
    /// [`Cx::fail`](crate::Cx::fail). The game has then ended.
    pub fn tick(&mut self, input: Input) -> Result<(), Error> {
        self.ticks += u64::from(self.is_running());
        self.skip_interpolation();
        self.stack.tick(input)
    }

    /// Lets time pass with `input` held, runs the ticks that are due, and returns how many.
    ///
    /// # Errors
    /// As for [`tick`](Self::tick).
    pub fn advance(&mut self, elapsed: Duration, input: Input) -> Result<u32, Error> {
        let before = self.ticks;
        self.schedule(elapsed, input);
        while let Some(input) = self.next_due() {
            self.tick(input)?;
        }
        Ok((self.ticks - before) as u32)
    }

    /// The first half of [`advance`](Self::advance), for a host that has work to do on each tick:
    /// it lets time pass with `input` held, and runs nothing.
    pub fn schedule(&mut self, elapsed: Duration, input: Input) {
        self.pacer.pass(elapsed, input);
        self.stack.shared.fps = self.pacer.fps();
    }

    /// The input for the next [`tick`](Self::tick) that is due, or `None` when it is time to draw.
    pub fn next_due(&mut self) -> Option<Input> {
        let input = self.pacer.next_due();
        if input.is_none() && self.config().interpolate {
            self.stack.shared.fraction = Some(self.pacer.fraction());
        }
        input
    }

    /// Notes a change of input between calls of [`advance`](Self::advance), so that a tap counts.
    pub fn note_input(&mut self, input: Input) {
        self.pacer.note(input);
    }

    /// Has frames show the last tick as it ended, as a replay does, until time next passes.
    pub fn skip_interpolation(&mut self) {
        self.stack.shared.fraction = None;
    }

    /// Runs the scenes' `prepare` hooks, and returns the picture, ready to draw.
    pub fn frame(&mut self) -> Frame<'_, G> {
        self.pacer.count_frame();
        Frame::prepare(&mut self.stack, &mut self.shown)
    }

    /// Takes what the game has asked to be played, for a [`Mixer`](bblit_sound::Mixer) to `apply`.
    ///
    /// Call it after each tick or each frame. What is left for 64 ticks is dropped.
    pub fn take_sounds(&mut self) -> impl Iterator<Item = Command> {
        self.stack.shared.sounds.take()
    }

    /// False once the game has quit, failed or been closed. Until it is closed it can still be drawn.
    pub fn is_running(&self) -> bool {
        self.stack.is_running()
    }

    /// How long a loop can sleep.
    pub fn until_next_tick(&self) -> Duration {
        self.pacer.until_next_tick()
    }

    /// Ends the game: it runs the last tick's `after` steps, and then the scenes' `exit` hooks from
    /// the top down. Dropping it does the same.
    ///
    /// # Errors
    /// One of them called [`Cx::fail`](crate::Cx::fail), or other code has since the last tick. Dropping only logs that.
    pub fn close(&mut self) -> Result<(), Error> {
        self.stack.close()
    }

    /// Takes the art from another build of the same assets, and keeps all else.
    ///
    /// # Errors
    /// The pack is damaged, has other ids, or has colours that do not fit. The old art then stays.
    pub fn swap_pack(&mut self, bytes: Vec<u8>) -> Result<(), Error> {
        self.stack.swap_pack(Pack::open(Cow::Owned(bytes))?)
    }
}
