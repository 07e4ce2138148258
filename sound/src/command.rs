//! What a mixer is told. All of it is plain data, which can be compared, and sent to another thread.

use bblit_pack::{MusicId, SoundId};

use crate::{Pan, Pitch, Volume};

/// A sound, and how to play it. A bare [`SoundId`] converts into one.
///
/// ```
/// # use bblit_sound::Effect;
/// # const ENGINE: bblit_pack::SoundId = bblit_pack::SoundId::new(0);
/// const HUM: Effect = Effect::new(ENGINE).volume(0.4).pitch(0.5).looping();
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Effect {
    /// What is played.
    pub sound: SoundId,
    /// How loud it is.
    pub volume: Volume,
    /// Where it is heard.
    pub pan: Pan,
    /// How fast it plays.
    pub pitch: Pitch,
    /// Whether it plays until it is stopped.
    pub looping: bool,
    /// How important it is.
    pub priority: i8,
}

impl Effect {
    /// The sound as recorded, once, in the middle.
    pub const fn new(sound: SoundId) -> Self {
        let (volume, pan, pitch) = (Volume::FULL, Pan::CENTER, Pitch::NORMAL);
        Self { sound, volume, pan, pitch, looping: false, priority: 0 }
    }

    /// 0 is silent, and 1 is as recorded.
    #[must_use]
    pub const fn volume(self, volume: f32) -> Self {
        Self { volume: Volume::new(volume), ..self }
    }

    /// -1 is left, and 1 is right.
    #[must_use]
    pub const fn pan(self, pan: f32) -> Self {
        Self { pan: Pan::new(pan), ..self }
    }

    /// 1 is as recorded, and 2 is an octave higher.
    #[must_use]
    pub const fn pitch(self, pitch: f32) -> Self {
        Self { pitch: Pitch::new(pitch), ..self }
    }

    /// Repeats the sound's loop, which is all of it unless the manifest says otherwise.
    #[must_use]
    pub const fn looping(self) -> Self {
        Self { looping: true, ..self }
    }

    /// When every voice is busy, the lowest priority gives way; the default is 0. Among equals, a
    /// sound that plays once gives way before a loop, and then the oldest.
    #[must_use]
    pub const fn priority(self, priority: i8) -> Self {
        Self { priority, ..self }
    }
}

impl From<SoundId> for Effect {
    fn from(sound: SoundId) -> Self {
        Self::new(sound)
    }
}

/// Names one playing of an effect. Once that has ended, commands for it do nothing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Handle(u32);

impl Handle {
    /// Returns a handle that this one has not been before, and becomes it.
    ///
    /// Whoever makes [`Command::Play`]s keeps one handle as a counter, starting from the default.
    pub const fn advance(&mut self) -> Self {
        self.0 = self.0.wrapping_add(1);
        *self
    }

    /// How many handles were made between this one and `newer`.
    pub(crate) fn age_at(self, newer: Self) -> u32 {
        newer.0.wrapping_sub(self.0)
    }
}

/// What music is played from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Source {
    /// A tracker song.
    Song(MusicId),
    /// A recording, such as one from an Ogg file.
    Recording(SoundId),
}

/// Music, and how to play it. A bare [`MusicId`] or [`SoundId`] converts into one.
///
/// ```
/// # use bblit_sound::Music;
/// # const FANFARE: bblit_pack::MusicId = bblit_pack::MusicId::new(0);
/// let victory = Music::new(FANFARE).once().fade(0.5);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Music {
    /// What is played.
    pub source: Source,
    /// Whether it plays until it is stopped.
    pub looping: bool,
    /// How long the old music takes to fade out, and then this to fade in.
    pub fade_milliseconds: u16,
}

impl Music {
    /// Music that starts at once, and loops.
    pub fn new(source: impl Into<Self>) -> Self {
        source.into()
    }

    /// Plays it once through, and then stops.
    #[must_use]
    pub const fn once(self) -> Self {
        Self { looping: false, ..self }
    }

    /// Fades out any music that is playing over `seconds`, and then fades this in over as long.
    #[must_use]
    pub const fn fade(self, seconds: f32) -> Self {
        Self { fade_milliseconds: milliseconds(seconds), ..self }
    }
}

impl From<Source> for Music {
    fn from(source: Source) -> Self {
        Self { source, looping: true, fade_milliseconds: 0 }
    }
}

impl From<MusicId> for Music {
    fn from(id: MusicId) -> Self {
        Source::Song(id).into()
    }
}

impl From<SoundId> for Music {
    fn from(id: SoundId) -> Self {
        Source::Recording(id).into()
    }
}

/// What a volume setting applies to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Group {
    /// Everything.
    Master,
    /// The music.
    Music,
    /// All the effects.
    Effects,
}

/// One instruction to a [`Mixer`](crate::Mixer).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Command {
    /// Starts an effect, under a new handle.
    Play(Handle, Effect),
    /// Changes how loud an effect is.
    SetVolume(Handle, Volume),
    /// Changes where an effect is heard.
    SetPan(Handle, Pan),
    /// Changes how fast an effect plays.
    SetPitch(Handle, Pitch),
    /// Stops an effect.
    Stop(Handle),
    /// Stops every effect.
    StopEffects,
    /// Changes the music. Looping music that is playing already goes on from where it is.
    PlayMusic(Music),
    /// Fades the music to a volume, which lasts until other music is played.
    FadeMusic {
        /// Where the fade ends.
        volume: Volume,
        /// How long it takes.
        milliseconds: u16,
    },
    /// Fades the music out, and stops it.
    StopMusic {
        /// How long the fade takes.
        milliseconds: u16,
    },
    /// Holds the music where it is, or lets it go on.
    PauseMusic(bool),
    /// Sets one of the three volumes that a player may choose.
    SetGroupVolume(Group, Volume),
    /// Silences everything while it plays on, or lets it be heard again.
    Mute(bool),
    /// Holds everything where it is, or lets it go on.
    Pause(bool),
}

impl Command {
    /// [`Command::FadeMusic`], over at most 65 seconds.
    pub const fn fade_music(volume: f32, seconds: f32) -> Self {
        Self::FadeMusic { volume: Volume::new(volume), milliseconds: milliseconds(seconds) }
    }

    /// [`Command::StopMusic`], over at most 65 seconds.
    pub const fn stop_music(seconds: f32) -> Self {
        Self::StopMusic { milliseconds: milliseconds(seconds) }
    }
}

const fn milliseconds(seconds: f32) -> u16 {
    (seconds * 1000.0 + 0.5) as u16
}
