//! The sequencer: it reads a song's rows, and plays them a tick at a time.

mod channel;
mod effects;
mod pitch;
mod waves;

use bblit_pack::music::{Passage, Rules, Song, TIME_RATE, read_row, tick_frames};

use self::channel::Channel;
use crate::bus::Bus;
use crate::{Output, Volume};

/// The most that a channel's volume or the global one can be.
const MAX_VOLUME: u8 = 64;

/// What the effects of any channel can change for all.
#[derive(Clone, Copy, Debug, Default)]
struct Globals {
    speed: u8,
    tempo: u8,
    volume: u8,
    /// How many more times the row's ticks are run through.
    row_delay: u8,
}

/// What a channel needs for one tick.
struct Tick<'a> {
    song: &'a Song<'a>,
    payload: &'a [u8],
    bus: &'a mut Bus,
    globals: &'a mut Globals,
    /// Counted from 0 in the row.
    number: u8,
}

impl Tick<'_> {
    fn rules(&self) -> Rules {
        self.song.settings().rules
    }

    fn is_mod(&self) -> bool {
        matches!(self.rules(), Rules::Mod | Rules::ProTracker)
    }
}

/// Where a song has got to.
#[derive(Clone, Copy, Debug, Default)]
struct Position {
    next_passage: u32,
    /// The rows of this passage that are still to come.
    rows: Passage,
    next_tick: u8,
    frames_to_tick: usize,
    /// What is left over from turning the ticks so far into frames of the output.
    remainder: u32,
}

/// Plays songs of up to `CHANNELS` channels. It holds none of the song's bytes.
pub(crate) struct Sequencer<const CHANNELS: usize> {
    state: State,
    channels: [Channel; CHANNELS],
}

/// All but the channels. Its methods are compiled once, whatever their number.
#[derive(Clone, Copy, Debug)]
struct State {
    position: Position,
    globals: Globals,
    channels: usize,
    /// The song's own volume, in 256ths.
    own_volume: u16,
    volume: Volume,
    looping: bool,
}

impl<const CHANNELS: usize> Sequencer<CHANNELS> {
    pub fn new() -> Self {
        Self { state: State::ENDED, channels: [Channel::default(); CHANNELS] }
    }

    pub fn start(&mut self, payload: &[u8], looping: bool) {
        self.state = State::start(payload, looping, &mut self.channels).unwrap_or(State::ENDED);
    }

    pub fn set_volume(&mut self, volume: Volume, output: Output) {
        self.state.volume = volume;
        self.state.update_volumes(&mut self.channels[..self.state.channels], output);
    }

    /// Fades out into the bus. If it is mixed again, it fades back in from where it was.
    pub fn hush(&mut self, payload: &[u8], bus: &mut Bus) {
        self.channels[..self.state.channels].iter_mut().for_each(|it| it.hush(payload, bus));
    }

    /// Adds up to `frames` frames to the bus, stopping at the next tick. Returns how many, or `None`
    /// if the song has ended.
    pub fn mix(&mut self, payload: &[u8], bus: &mut Bus, frames: usize) -> Option<usize> {
        let channels = &mut self.channels[..self.state.channels];
        self.state.mix(channels, payload, bus, frames)
    }
}

impl State {
    const ENDED: Self = Self {
        position: Position {
            next_passage: 0,
            rows: Passage { start: 0, rows: 0 },
            next_tick: 0,
            frames_to_tick: 0,
            remainder: 0,
        },
        globals: Globals { speed: 0, tempo: 0, volume: 0, row_delay: 0 },
        channels: 0,
        own_volume: 0,
        volume: Volume::SILENT,
        looping: false,
    };

    fn start(payload: &[u8], looping: bool, channels: &mut [Channel]) -> Option<Self> {
        let settings = *Song::parse(payload).ok()?.settings();
        let channels = channels.get_mut(..settings.channels.into())?;
        for (index, channel) in channels.iter_mut().enumerate() {
            *channel = Channel::new(settings.rules, index);
        }
        let (speed, tempo) = (settings.speed.max(1), settings.tempo);
        Some(Self {
            globals: Globals { speed, tempo, volume: MAX_VOLUME, row_delay: 0 },
            channels: channels.len(),
            own_volume: settings.volume,
            looping,
            ..Self::ENDED
        })
    }

    fn update_volumes(&self, channels: &mut [Channel], output: Output) {
        let volume = self.volume.scaled(self.globals.volume.into(), 6).scaled(self.own_volume, 8);
        channels.iter_mut().for_each(|channel| channel.update_volume(volume, output));
    }

    fn mix(
        &mut self,
        channels: &mut [Channel],
        payload: &[u8],
        bus: &mut Bus,
        frames: usize,
    ) -> Option<usize> {
        if self.position.frames_to_tick == 0 && self.tick(channels, payload, bus).is_none() {
            channels.iter_mut().for_each(|channel| channel.hush(payload, bus));
            *self = Self::ENDED;
            return None;
        }
        let (frames, output) = (frames.min(self.position.frames_to_tick), bus.output);
        let sums = bus.sums(frames);
        channels.iter_mut().for_each(|channel| channel.mix(payload, sums, output));
        self.position.frames_to_tick -= frames;
        Some(frames)
    }

    /// Plays the next tick, if the song has one.
    #[inline(never)]
    fn tick(&mut self, channels: &mut [Channel], payload: &[u8], bus: &mut Bus) -> Option<()> {
        let song = &Song::parse(payload).ok().filter(|_| !channels.is_empty())?;
        let Self { position, globals, .. } = self;
        let (number, output) = (position.next_tick, bus.output);
        let is_new_row = number == 0 && globals.row_delay == 0;
        if number == 0 {
            globals.row_delay = globals.row_delay.saturating_sub(1);
        }
        let tick = &mut Tick { song, payload, bus, globals, number };
        if is_new_row {
            position.read_row(song, self.looping, channels)?;
            channels.iter_mut().for_each(|channel| channel.start_row(tick));
        } else {
            channels.iter_mut().for_each(|channel| channel.continue_row(tick));
        }
        channels.iter_mut().for_each(|channel| channel.finish_tick(tick));

        position.next_tick = if number + 1 < globals.speed { number + 1 } else { 0 };
        let time = tick_frames(globals.tempo) * output.rate + position.remainder;
        (position.frames_to_tick, position.remainder) =
            ((time / TIME_RATE) as usize, time % TIME_RATE);
        self.update_volumes(channels, output);
        Some(())
    }
}

impl Position {
    /// Gives each channel its cell of the next row, if there is one.
    fn read_row(&mut self, song: &Song<'_>, looping: bool, channels: &mut [Channel]) -> Option<()> {
        if self.rows.rows == 0 {
            if looping && song.passage(self.next_passage).is_none() {
                self.next_passage = song.settings().loop_passage;
            }
            self.rows = song.passage(self.next_passage)?;
            self.next_passage += 1;
        }
        channels.iter_mut().for_each(|channel| channel.cell = Default::default());
        let len = read_row(song.rows_at(self.rows.start), |index, cell| {
            if let Some(channel) = channels.get_mut(index) {
                channel.cell = cell;
            }
        })?;
        self.rows =
            Passage { start: self.rows.start + len as u32, rows: self.rows.rows.checked_sub(1)? };
        Some(())
    }
}
