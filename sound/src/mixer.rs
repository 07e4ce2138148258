//! Takes commands, and fills buffers.

use core::fmt;

use bblit_pack::Pack;
use bblit_pack::music::MAX_CHANNELS;

use crate::bus::Bus;
use crate::effects::{self, Playing};
use crate::music::MusicPlayer;
use crate::{Command, Effect, Error, Group, Handle, Music, Output, Volume};

/// Plays a pack's effects and music into buffers of samples. See the [crate's example](crate).
///
/// `VOICES` effects can sound at once, beside a song of up to `CHANNELS` channels. Each of either
/// takes about 100 bytes, and [`sized`](Self::sized) makes a mixer with fewer or more.
///
/// The samples depend only on the commands, the frames at which they were given, and the
/// [`Output`]. How the frames are shared out among calls to [`fill`](Self::fill) changes nothing.
#[doc(alias = "BSoundPlayer")]
pub struct Mixer<B = &'static [u8], const VOICES: usize = 16, const CHANNELS: usize = MAX_CHANNELS>
{
    pack: Pack<B>,
    bus: Bus,
    voices: [Option<Playing>; VOICES],
    music: MusicPlayer<CHANNELS>,
    /// By [`Group`].
    volumes: [Volume; 3],
    is_muted: bool,
    is_paused: bool,
    last_handle: Handle,
}

impl<B: AsRef<[u8]>> Mixer<B> {
    /// A silent mixer, for 16 effects at once and any song.
    pub fn new(pack: Pack<B>, output: Output) -> Self {
        Self::sized(pack, output)
    }
}

impl<B: AsRef<[u8]>, const VOICES: usize, const CHANNELS: usize> Mixer<B, VOICES, CHANNELS> {
    /// A silent mixer of the size that its type says, as in `Mixer::<_, 4, 8>::sized`.
    pub fn sized(pack: Pack<B>, output: Output) -> Self {
        Self {
            pack,
            bus: Bus::new(output),
            voices: [None; VOICES],
            music: MusicPlayer::new(),
            volumes: [Volume::FULL; 3],
            is_muted: false,
            is_paused: false,
            last_handle: Handle::default(),
        }
    }

    /// The form of its samples.
    pub fn output(&self) -> Output {
        self.bus.output
    }

    /// Starts an effect, and returns the handle that other [`Command`]s name it by.
    ///
    /// # Errors
    /// If the pack does not have the sound, or it is damaged.
    pub fn play(&mut self, effect: impl Into<Effect>) -> Result<Handle, Error> {
        let handle = self.last_handle.advance();
        self.apply(Command::Play(handle, effect.into())).map(|()| handle)
    }

    /// Changes the music.
    ///
    /// # Errors
    /// If the pack does not have it, it is damaged, or it has more than `CHANNELS` channels.
    pub fn play_music(&mut self, music: impl Into<Music>) -> Result<(), Error> {
        self.apply(Command::PlayMusic(music.into()))
    }

    /// Whether an effect has neither ended, been stopped, nor given way.
    pub fn is_playing(&self, handle: Handle) -> bool {
        self.voices.iter().flatten().any(|playing| playing.handle == handle)
    }

    /// Whether there is music that has neither ended nor been stopped. It may be paused.
    pub fn is_playing_music(&self) -> bool {
        self.music.is_playing()
    }

    /// Carries out a command, from the next frame on.
    ///
    /// # Errors
    /// As [`play`](Self::play) and [`play_music`](Self::play_music). Nothing has changed then.
    pub fn apply(&mut self, command: Command) -> Result<(), Error> {
        let Self { pack, bus, music, .. } = self;
        match command {
            Command::Play(handle, effect) => self.start(handle, effect)?,
            Command::SetVolume(handle, volume) => self.adjust(handle, &|it| it.volume = volume),
            Command::SetPan(handle, pan) => self.adjust(handle, &|it| it.pan = pan),
            Command::SetPitch(handle, pitch) => self.adjust(handle, &|it| it.pitch = pitch),
            Command::Stop(handle) => self.stop(Some(handle)),
            Command::StopEffects => self.stop(None),
            Command::PlayMusic(new) => music.play(pack, new, bus)?,
            Command::FadeMusic { volume, milliseconds } => {
                music.fade_to(volume, milliseconds, bus.output);
            }
            Command::StopMusic { milliseconds } => music.stop(pack, milliseconds, bus),
            Command::PauseMusic(is_paused) => music.pause(pack, is_paused, bus),
            Command::SetGroupVolume(group, volume) => {
                self.volumes[group as usize] = volume;
                self.update_volumes();
            }
            Command::Mute(is_muted) => {
                self.is_muted = is_muted;
                self.update_volumes();
            }
            Command::Pause(is_paused) => {
                music.hold(pack, is_paused, bus);
                if is_paused && !self.is_paused {
                    self.voices.iter_mut().flatten().for_each(|playing| playing.hush(pack, bus));
                }
                self.is_paused = is_paused;
            }
        }
        Ok(())
    }

    /// Fills `out` with the next samples. In stereo, an odd sample at the end is set to 0.
    pub fn fill(&mut self, mut out: &mut [i16]) {
        let Self { pack, bus, voices, music, .. } = self;
        while let frames @ 1.. = bus.output.frames(out.len()).min(bus.capacity()) {
            let frames = music.mix(pack, bus, frames);
            for voice in voices.iter_mut().filter(|_| !self.is_paused) {
                voice.take_if(|playing| !playing.mix(pack, bus, frames));
            }
            let (now, later) = out.split_at_mut(frames * bus.output.channels());
            bus.drain(now);
            out = later;
        }
        out.fill(0);
    }

    /// Goes on with a new build of its pack, which must have the same ids. What has not changed
    /// plays on. Music and loops that have changed start again, and other such effects stop.
    pub fn set_pack(&mut self, pack: Pack<B>) {
        let (old, output) = (core::mem::replace(&mut self.pack, pack), self.output());
        self.music.change_pack(&old, &self.pack, &mut self.bus);
        for voice in &mut self.voices {
            let changed = voice.take_if(|it| it.payload(&old) != it.payload(&self.pack));
            let Some(mut playing) = changed else { continue };
            if !self.is_paused {
                playing.hush(&old, &mut self.bus);
            }
            if playing.effect.looping {
                *voice = Playing::new(&self.pack, playing.handle, playing.effect, output).ok();
            }
        }
        self.update_volumes();
    }

    fn volume_of(&self, group: Group) -> Volume {
        match self.is_muted {
            true => Volume::SILENT,
            false => self.volumes[Group::Master as usize].times(self.volumes[group as usize]),
        }
    }

    fn update_volumes(&mut self) {
        let (effects, output) = (self.volume_of(Group::Effects), self.output());
        self.voices.iter_mut().flatten().for_each(|playing| playing.update(effects, output));
        self.music.set_volume(self.volume_of(Group::Music), output);
    }

    fn start(&mut self, handle: Handle, effect: Effect) -> Result<(), Error> {
        let mut new = Playing::new(&self.pack, handle, effect, self.output())?;
        new.update(self.volume_of(Group::Effects), self.output());
        let old = effects::voice_for(&mut self.voices, &new).and_then(|voice| voice.replace(new));
        if let (Some(mut old), false) = (old, self.is_paused) {
            old.hush(&self.pack, &mut self.bus);
        }
        Ok(())
    }

    fn adjust(&mut self, handle: Handle, change: &dyn Fn(&mut Effect)) {
        let (volume, output) = (self.volume_of(Group::Effects), self.output());
        for playing in self.voices.iter_mut().flatten().filter(|it| it.handle == handle) {
            change(&mut playing.effect);
            playing.update(volume, output);
        }
    }

    /// Stops one effect, or all of them.
    fn stop(&mut self, handle: Option<Handle>) {
        for voice in &mut self.voices {
            let stopped = voice.take_if(|it| handle.is_none_or(|handle| it.handle == handle));
            if let (Some(mut playing), false) = (stopped, self.is_paused) {
                playing.hush(&self.pack, &mut self.bus);
            }
        }
    }
}

impl<B, const VOICES: usize, const CHANNELS: usize> fmt::Debug for Mixer<B, VOICES, CHANNELS> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let playing = self.voices.iter().flatten().count();
        write!(f, "Mixer({playing} of {VOICES} voices, {:?})", self.bus.output)
    }
}
