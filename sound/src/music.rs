//! The one piece of music that plays, with its fades and pauses.

use bblit_pack::Pack;

use crate::bus::Bus;
use crate::recording::Recording;
use crate::song::Sequencer;
use crate::{Error, Music, Output, Pan, Source, Volume};

/// A fade moves in steps of this many milliseconds, each of which is ramped.
const FADE_STEP_MILLISECONDS: u16 = 8;

#[derive(Clone, Copy, Debug)]
struct Fade {
    from: Volume,
    to: Volume,
    steps: u16,
    steps_done: u16,
    frames_to_step: usize,
}

impl Fade {
    const NONE: Self = Self::new(Volume::FULL, Volume::FULL, 0);

    const fn new(from: Volume, to: Volume, milliseconds: u16) -> Self {
        let steps = milliseconds.div_ceil(FADE_STEP_MILLISECONDS);
        Self { from, to, steps, steps_done: 0, frames_to_step: 0 }
    }

    fn is_done(&self) -> bool {
        self.steps_done == self.steps
    }

    fn volume(&self) -> Volume {
        if self.is_done() {
            return self.to;
        }
        let (from, to) = (i32::from(self.from.0), i32::from(self.to.0));
        Volume((from + (to - from) * i32::from(self.steps_done) / i32::from(self.steps)) as u16)
    }
}

/// What happens when the fade is done.
#[derive(Clone, Copy, Debug)]
enum AfterFade {
    GoOn,
    Stop,
    Play(Music),
}

/// Plays a song or a recording. Both have their place, so that starting one copies neither.
pub(crate) struct MusicPlayer<const CHANNELS: usize> {
    music: Option<Music>,
    sequencer: Sequencer<CHANNELS>,
    recording: Option<Recording>,
    /// The volume that the settings give, before the fade.
    volume: Volume,
    fade: Fade,
    after_fade: AfterFade,
    is_paused: bool,
    /// Whether the whole mixer is paused.
    is_held: bool,
}

fn payload(pack: &Pack<impl AsRef<[u8]>>, music: Option<Music>) -> &[u8] {
    match music.map(|music| music.source) {
        Some(Source::Song(id)) => pack.bytes(id).unwrap_or_default(),
        Some(Source::Recording(id)) => pack.bytes(id).unwrap_or_default(),
        None => &[],
    }
}

impl<const CHANNELS: usize> MusicPlayer<CHANNELS> {
    pub fn new() -> Self {
        Self {
            music: None,
            sequencer: Sequencer::new(),
            recording: None,
            volume: Volume::FULL,
            fade: Fade::NONE,
            after_fade: AfterFade::GoOn,
            is_paused: false,
            is_held: false,
        }
    }

    pub fn is_playing(&self) -> bool {
        self.music.is_some()
    }

    fn is_heard(&self) -> bool {
        self.is_playing() && !self.is_paused && !self.is_held
    }

    pub fn play(
        &mut self,
        pack: &Pack<impl AsRef<[u8]>>,
        music: Music,
        bus: &mut Bus,
    ) -> Result<(), Error> {
        Self::check(pack, music)?;
        let is_same = |old: Music| old.source == music.source && old.looping && music.looping;
        let milliseconds = music.fade_milliseconds;
        if self.music.is_some_and(is_same) {
            self.is_paused = false;
            self.start_fade(Volume::FULL, milliseconds, AfterFade::GoOn, bus.output);
        } else if self.is_heard() && milliseconds > 0 {
            self.start_fade(Volume::SILENT, milliseconds, AfterFade::Play(music), bus.output);
        } else {
            self.stop(pack, 0, bus);
            self.is_paused = false;
            self.start(pack, music, bus.output);
        }
        Ok(())
    }

    fn check(pack: &Pack<impl AsRef<[u8]>>, music: Music) -> Result<(), Error> {
        let channels = match music.source {
            Source::Song(id) => pack.song(id)?.settings().channels.into(),
            Source::Recording(id) => pack.sound(id).map(|_| 0)?,
        };
        if channels > CHANNELS {
            return Err(Error::TooManyChannels { song: channels, mixer: CHANNELS });
        }
        Ok(())
    }

    fn start(&mut self, pack: &Pack<impl AsRef<[u8]>>, music: Music, output: Output) {
        self.fade = Fade::new(Volume::SILENT, Volume::FULL, music.fade_milliseconds);
        self.after_fade = AfterFade::GoOn;
        self.rewind(pack, music, output);
    }

    fn rewind(&mut self, pack: &Pack<impl AsRef<[u8]>>, music: Music, output: Output) {
        self.music = Self::check(pack, music).ok().map(|()| music);
        let payload = payload(pack, self.music);
        self.recording = None;
        match music.source {
            Source::Song(_) => self.sequencer.start(payload, music.looping),
            Source::Recording(_) => {
                self.recording = Recording::new(payload, music.looping, output).ok();
            }
        }
        self.update_volume(output);
    }

    /// Starts again if the music is not the same in `new`.
    pub fn change_pack<B: AsRef<[u8]>>(&mut self, old: &Pack<B>, new: &Pack<B>, bus: &mut Bus) {
        let changed = self.music.filter(|_| payload(old, self.music) != payload(new, self.music));
        if let Some(music) = changed {
            self.hush(old, bus);
            self.rewind(new, music, bus.output);
        }
    }

    pub fn stop(&mut self, pack: &Pack<impl AsRef<[u8]>>, milliseconds: u16, bus: &mut Bus) {
        if self.is_heard() && milliseconds > 0 {
            self.start_fade(Volume::SILENT, milliseconds, AfterFade::Stop, bus.output);
        } else {
            self.hush(pack, bus);
            self.music = None;
        }
    }

    /// Music that is on its way out is left to go.
    pub fn fade_to(&mut self, volume: Volume, milliseconds: u16, output: Output) {
        if matches!(self.after_fade, AfterFade::GoOn) {
            self.start_fade(volume, milliseconds, AfterFade::GoOn, output);
        }
    }

    fn start_fade(&mut self, to: Volume, milliseconds: u16, then: AfterFade, output: Output) {
        (self.fade, self.after_fade) = (Fade::new(self.fade.volume(), to, milliseconds), then);
        self.update_volume(output);
    }

    pub fn pause(&mut self, pack: &Pack<impl AsRef<[u8]>>, is_paused: bool, bus: &mut Bus) {
        if is_paused {
            self.hush(pack, bus);
        }
        self.is_paused = is_paused;
    }

    pub fn hold(&mut self, pack: &Pack<impl AsRef<[u8]>>, is_held: bool, bus: &mut Bus) {
        if is_held {
            self.hush(pack, bus);
        }
        self.is_held = is_held;
    }

    pub fn set_volume(&mut self, volume: Volume, output: Output) {
        self.volume = volume;
        self.update_volume(output);
    }

    fn update_volume(&mut self, output: Output) {
        let volume = self.volume.times(self.fade.volume());
        match &mut self.recording {
            Some(recording) => recording.set_volume(volume, Pan::CENTER, output),
            None => self.sequencer.set_volume(volume, output),
        }
    }

    fn hush(&mut self, pack: &Pack<impl AsRef<[u8]>>, bus: &mut Bus) {
        let payload = payload(pack, self.music);
        match (self.is_heard(), &mut self.recording) {
            (false, _) => {}
            (true, Some(recording)) => recording.hush(payload, bus),
            (true, None) => self.sequencer.hush(payload, bus),
        }
    }

    /// Does what is due, and adds up to `frames` frames to the bus. Returns how many: it stops where
    /// something else is due.
    pub fn mix(
        &mut self,
        pack: &Pack<impl AsRef<[u8]>>,
        bus: &mut Bus,
        mut frames: usize,
    ) -> usize {
        if self.is_heard() && self.fade.frames_to_step == 0 {
            self.step_fade(pack, bus);
        }
        if !self.is_heard() {
            return frames;
        }
        if self.fade.frames_to_step > 0 {
            frames = frames.min(self.fade.frames_to_step);
        }
        let (payload, output) = (payload(pack, self.music), bus.output);
        let mixed = match &mut self.recording {
            Some(recording) => {
                recording.mix(payload, bus.sums(frames), output);
                recording.is_on().then_some(frames)
            }
            None => self.sequencer.mix(payload, bus, frames),
        };
        frames = mixed.unwrap_or(frames);
        self.fade.frames_to_step = self.fade.frames_to_step.saturating_sub(frames);
        match (mixed, self.after_fade) {
            (Some(_), _) => {}
            // It has ended while it faded out. The next waits for its time, to start on the same
            // frame however the output is cut up.
            (None, AfterFade::Play(_)) => {}
            (None, _) => self.music = None,
        }
        frames
    }

    fn step_fade(&mut self, pack: &Pack<impl AsRef<[u8]>>, bus: &mut Bus) {
        if self.fade.is_done() {
            let after_fade = core::mem::replace(&mut self.after_fade, AfterFade::GoOn);
            if !matches!(after_fade, AfterFade::GoOn) {
                self.stop(pack, 0, bus);
            }
            let AfterFade::Play(music) = after_fade else { return };
            self.start(pack, music, bus.output);
        }
        if !self.fade.is_done() {
            self.fade.steps_done += 1;
            let frames = bus.output.rate * u32::from(FADE_STEP_MILLISECONDS) / 1000;
            self.fade.frames_to_step = frames as usize;
            self.update_volume(bus.output);
        }
    }
}
