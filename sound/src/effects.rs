//! The voices that play effects, and who gives way when all are busy.

use core::cmp::Reverse;

use bblit_pack::Pack;

use crate::bus::Bus;
use crate::recording::Recording;
use crate::{Effect, Error, Handle, Output, Volume};

/// An effect that has a voice.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Playing {
    pub handle: Handle,
    pub effect: Effect,
    recording: Recording,
}

impl Playing {
    pub fn new(
        pack: &Pack<impl AsRef<[u8]>>,
        handle: Handle,
        effect: Effect,
        output: Output,
    ) -> Result<Self, Error> {
        let recording = Recording::new(pack.bytes(effect.sound)?, effect.looping, output)?;
        Ok(Self { handle, effect, recording })
    }

    /// The lowest gives way.
    fn importance(&self, newest: Handle) -> impl Ord + use<> {
        (self.effect.priority, self.effect.looping, Reverse(self.handle.age_at(newest)))
    }

    /// Follows its effect's settings, with `volume` on top.
    pub fn update(&mut self, volume: Volume, output: Output) {
        self.recording.set_pitch(self.effect.pitch, output);
        self.recording.set_volume(self.effect.volume.times(volume), self.effect.pan, output);
    }

    pub fn payload<'a>(&self, pack: &'a Pack<impl AsRef<[u8]>>) -> &'a [u8] {
        pack.bytes(self.effect.sound).unwrap_or_default()
    }

    /// Fades out into the bus. If it is mixed again, it fades back in.
    pub fn hush(&mut self, pack: &Pack<impl AsRef<[u8]>>, bus: &mut Bus) {
        self.recording.hush(self.payload(pack), bus);
    }

    /// Adds its next frames to the bus, and returns whether it has more.
    pub fn mix(&mut self, pack: &Pack<impl AsRef<[u8]>>, bus: &mut Bus, frames: usize) -> bool {
        let output = bus.output;
        self.recording.mix(self.payload(pack), bus.sums(frames), output);
        self.recording.is_on()
    }
}

/// The voice that `new` may have: a free one, or that of the least important effect. There is none
/// if all have a higher priority.
pub(crate) fn voice_for<'a>(
    voices: &'a mut [Option<Playing>],
    new: &Playing,
) -> Option<&'a mut Option<Playing>> {
    let voice = voices.iter_mut().min_by_key(|voice| voice.map(|it| it.importance(new.handle)))?;
    voice
        .is_none_or(|old| old.importance(new.handle) <= new.importance(new.handle))
        .then_some(voice)
}
