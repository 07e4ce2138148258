//! A game's sound: commands that wait for the host's mixer.

use alloc::vec::Vec;

use bblit_sound::{Command, Effect, Group, Handle, Music, Pan, Pitch, Volume};
use bblit_sprites::Sprites;

/// Commands that no host has taken for this many ticks are dropped, so that a game with no speaker
/// does not fill its memory with them.
const MOST_TICKS_WAITING: u8 = 64;

/// Plays effects and music. A scene has it as `cx.sound`.
///
/// ```
/// # use bblit::prelude::*;
/// # const COIN: SoundId = SoundId::new(0);
/// # const ENGINE: SoundId = SoundId::new(1);
/// # const THEME: MusicId = MusicId::new(2);
/// # let mut game = Game::with_assets(Slots::default(), Config::default(), ())?;
/// # let mut cx = game.cx();
/// cx.sound.play(COIN);
/// cx.sound.play_music(THEME);
///
/// let hum = cx.sound.play(Effect::new(ENGINE).volume(0.4).looping());
/// cx.sound.set_pitch(hum, 1.5);
/// cx.sound.stop(hum);
/// # Ok::<(), Error>(())
/// ```
///
/// The game cannot ask how far a sound has played. That depends on the speaker, and a replay must
/// do the same on every machine.
#[doc(alias = "gSoundPlayer")]
#[derive(Debug)]
pub struct Audio<'a> {
    queue: &'a mut Queue,
    /// The scene's place on the stack.
    depth: usize,
}

/// Effects.
impl Audio<'_> {
    /// Starts an effect: a sound's id, or an [`Effect`] that says how to play it.
    ///
    /// One that loops stops when this scene leaves. Any other plays to its end.
    #[doc(alias = "PlaySfx")]
    pub fn play(&mut self, effect: impl Into<Effect>) -> Handle {
        self.queue.play(effect.into(), self.depth)
    }

    /// Plays an effect whenever a script raises `event` in one of this scene's sprites. That takes
    /// the event, and however many sprites raise it on one tick, the effect plays once.
    pub fn play_on_event(&mut self, event: u8, effect: impl Into<Effect>) {
        let cue = Cue { depth: self.depth, event, effect: effect.into() };
        self.queue.cues.retain(|old| (old.depth, old.event) != (cue.depth, event));
        self.queue.cues.push(cue);
        self.queue.upkeep = Some(&UPKEEP);
    }

    /// Changes an effect's volume: 0 is silent, and 1 is as recorded.
    pub fn set_volume(&mut self, effect: Handle, volume: f32) {
        self.queue.send(Command::SetVolume(effect, Volume::new(volume)));
    }

    /// Changes where an effect is heard: -1 is left, and 1 is right.
    pub fn set_pan(&mut self, effect: Handle, pan: f32) {
        self.queue.send(Command::SetPan(effect, Pan::new(pan)));
    }

    /// Changes an effect's speed: 1 is as recorded, and 2 is an octave higher.
    pub fn set_pitch(&mut self, effect: Handle, pitch: f32) {
        self.queue.send(Command::SetPitch(effect, Pitch::new(pitch)));
    }

    /// Stops an effect. One that has ended is ignored, here and in the other calls.
    pub fn stop(&mut self, effect: Handle) {
        self.queue.loops.retain(|&(_, handle)| handle != effect);
        self.queue.send(Command::Stop(effect));
    }

    /// Stops every effect, of any scene.
    pub fn stop_effects(&mut self) {
        self.queue.loops.clear();
        self.queue.send(Command::StopEffects);
    }
}

/// Music. It belongs to the whole game, and plays on from one scene to the next.
impl Audio<'_> {
    /// Changes the music to a song, a recording, or a [`Music`] that says how to play either.
    ///
    /// Looping music that is playing already goes on from where it is.
    #[doc(alias = "PlayMusic")]
    pub fn play_music(&mut self, music: impl Into<Music>) {
        self.queue.send(Command::PlayMusic(music.into()));
    }

    /// Fades the music to `volume` over `seconds`. That lasts until music is next played.
    pub fn fade_music(&mut self, volume: f32, seconds: f32) {
        self.queue.send(Command::fade_music(volume, seconds));
    }

    /// Fades the music out over `seconds`, which may be 0, and stops it.
    pub fn stop_music(&mut self, seconds: f32) {
        self.queue.send(Command::stop_music(seconds));
    }

    /// Holds the music where it is.
    pub fn pause_music(&mut self) {
        self.queue.send(Command::PauseMusic(true));
    }

    /// Ends a [`pause_music`](Self::pause_music).
    pub fn resume_music(&mut self) {
        self.queue.send(Command::PauseMusic(false));
    }
}

/// The player's settings.
impl Audio<'_> {
    /// Sets the volume of everything, of the music or of the effects. Each starts at 1.
    pub fn set_group_volume(&mut self, group: Group, volume: f32) {
        self.queue.volumes[group as usize] = volume;
        self.queue.send(Command::SetGroupVolume(group, Volume::new(volume)));
    }

    /// What a group's volume was last set to.
    pub fn group_volume(&self, group: Group) -> f32 {
        self.queue.volumes[group as usize]
    }

    /// Silences everything while it plays on, or lets it be heard again.
    #[doc(alias = "MuteMusic")]
    pub fn set_muted(&mut self, is_muted: bool) {
        self.queue.is_muted = is_muted;
        self.queue.send(Command::Mute(is_muted));
    }

    /// Whether everything is silenced.
    pub fn is_muted(&self) -> bool {
        self.queue.is_muted
    }
}

/// An effect that a script's event sets off in the scene at `depth`.
#[derive(Clone, Copy, Debug)]
struct Cue {
    depth: usize,
    event: u8,
    effect: Effect,
}

/// The engine reaches this only through a pointer that the first sound sets. So it is not linked
/// into a game that makes none.
#[derive(Debug)]
struct Upkeep {
    after_tick: fn(&mut Queue, usize, &mut Sprites),
    on_leaving: fn(&mut Queue, usize),
}

static UPKEEP: Upkeep = Upkeep { after_tick: Queue::play_cues, on_leaving: Queue::stop_scene };

/// The whole game's commands, and what its scenes own.
#[derive(Debug)]
pub(crate) struct Queue {
    commands: Vec<Command>,
    ticks_waiting: u8,
    last_handle: Handle,
    /// Each with the depth of the scene that started it.
    loops: Vec<(usize, Handle)>,
    cues: Vec<Cue>,
    /// By [`Group`].
    volumes: [f32; 3],
    is_muted: bool,
    upkeep: Option<&'static Upkeep>,
}

impl Queue {
    pub fn new() -> Self {
        Self {
            commands: Vec::new(),
            ticks_waiting: 0,
            last_handle: Handle::default(),
            loops: Vec::new(),
            cues: Vec::new(),
            volumes: [1.0; 3],
            is_muted: false,
            upkeep: None,
        }
    }

    pub fn for_scene(&mut self, depth: usize) -> Audio<'_> {
        Audio { queue: self, depth }
    }

    pub fn take(&mut self) -> impl Iterator<Item = Command> {
        self.ticks_waiting = 0;
        self.commands.drain(..)
    }

    pub fn begin_tick(&mut self) {
        self.ticks_waiting += 1;
        if self.ticks_waiting > MOST_TICKS_WAITING {
            self.commands.clear();
            self.ticks_waiting = 0;
        }
    }

    /// The scene at `depth` has ticked.
    pub fn after_tick(&mut self, depth: usize, sprites: &mut Sprites) {
        if let Some(upkeep) = self.upkeep {
            (upkeep.after_tick)(self, depth, sprites);
        }
    }

    /// The scene at `depth` has left.
    pub fn release(&mut self, depth: usize) {
        if let Some(upkeep) = self.upkeep {
            (upkeep.on_leaving)(self, depth);
        }
    }

    fn send(&mut self, command: Command) {
        self.commands.push(command);
    }

    fn play(&mut self, effect: Effect, depth: usize) -> Handle {
        let handle = self.last_handle.advance();
        if effect.looping {
            self.loops.push((depth, handle));
            self.upkeep = Some(&UPKEEP);
        }
        self.send(Command::Play(handle, effect));
        handle
    }

    fn play_cues(&mut self, depth: usize, sprites: &mut Sprites) {
        for index in 0..self.cues.len() {
            let cue = self.cues[index];
            if cue.depth == depth {
                let taken = sprites.iter_mut().map(|(_, sprite)| sprite.take_event(cue.event));
                if taken.filter(|&was_raised| was_raised).count() > 0 {
                    self.play(cue.effect, depth);
                }
            }
        }
    }

    fn stop_scene(&mut self, depth: usize) {
        self.cues.retain(|cue| cue.depth != depth);
        self.loops.retain(|&(owner, handle)| {
            self.commands.extend((owner == depth).then_some(Command::Stop(handle)));
            owner != depth
        });
    }
}
