//! The device's end: it turns the game's messages into samples.

use std::borrow::Cow;
use std::collections::{HashSet, VecDeque};
use std::sync::mpsc::Receiver;

use bblit::sound::{Command, Mixer, Output};
use bblit::sprites::Pack;

/// The longest that a tick's commands are held back, so that they keep the game's rhythm. That is
/// more than a tick at 60 a second comes early by, when a frame waits for the screen.
const MOST_WAIT_MILLISECONDS: u64 = 18;

pub(super) enum Message {
    /// A tick's number, and its commands.
    Tick(u64, Vec<Command>),
    Pause(bool),
    #[cfg(debug_assertions)]
    Pack(Pack),
    Close,
}

/// What a device needs to make a [`Feed`], once it knows its rate.
pub(super) struct Source {
    pub pack: Pack,
    pub tick_rate: u32,
    pub received: Receiver<Message>,
}

/// A device takes samples in blocks, and ticks come a little early or late. Yet while neither is far
/// out, sounds start as many samples apart as they do in a headless run.
pub(super) struct Feed {
    mixer: Mixer<Cow<'static, [u8]>>,
    received: Receiver<Message>,
    tick_rate: u64,
    /// How many frames it has made.
    now: u64,
    /// What is added to a tick's time to give its frame, once there has been a tick.
    offset: Option<i64>,
    /// Commands, and the frames that they wait for.
    waiting: VecDeque<(u64, Command)>,
    reported: HashSet<String>,
    is_closed: bool,
}

impl Feed {
    pub fn new(Source { pack, tick_rate, received }: Source, rate: u32) -> Self {
        Self {
            mixer: Mixer::new(pack, Output::stereo(rate)),
            received,
            tick_rate: tick_rate.into(),
            now: 0,
            offset: None,
            waiting: VecDeque::with_capacity(256),
            reported: HashSet::new(),
            is_closed: false,
        }
    }

    /// Fills `out`, and returns whether the game wants more.
    pub fn fill(&mut self, mut out: &mut [[i16; 2]]) -> bool {
        while let Ok(message) = self.received.try_recv() {
            match message {
                Message::Tick(tick, commands) => {
                    let frame = self.frame_of(tick);
                    self.waiting.extend(commands.into_iter().map(|command| (frame, command)));
                }
                Message::Pause(is_paused) => self.apply(Command::Pause(is_paused)),
                #[cfg(debug_assertions)]
                Message::Pack(pack) => self.mixer.set_pack(pack),
                Message::Close => {
                    self.apply(Command::Pause(true));
                    self.is_closed = true;
                }
            }
        }
        while !out.is_empty() {
            let now = self.now;
            while let Some((_, command)) = self.waiting.pop_front_if(|(frame, _)| *frame <= now) {
                self.apply(command);
            }
            let until_next = self.waiting.front().map_or(u64::MAX, |(frame, _)| frame - now);
            let (part, rest) = out.split_at_mut(until_next.min(out.len() as u64) as usize);
            self.mixer.fill(part.as_flattened_mut());
            (self.now, out) = (now + part.len() as u64, rest);
        }
        !self.is_closed
    }

    /// The frame at which a tick that has just come is heard.
    fn frame_of(&mut self, tick: u64) -> u64 {
        let rate = u64::from(self.mixer.output().rate());
        let (time, now) = ((tick * rate / self.tick_rate) as i64, self.now as i64);
        let most_wait = (rate * MOST_WAIT_MILLISECONDS / 1000) as i64;
        let wanted = self.offset.map_or(now + most_wait / 2, |offset| time + offset);
        let frame = wanted.clamp(now, now + most_wait);
        self.offset = Some(frame - time);
        frame as u64
    }

    fn apply(&mut self, command: Command) {
        if let Err(error) = self.mixer.apply(command)
            && self.reported.insert(error.to_string())
        {
            log::warn!("a sound cannot be played: {error}");
        }
    }
}

#[cfg(test)]
mod tests {
    use std::sync::mpsc::channel;

    use super::*;

    #[test]
    fn ticks_keep_their_rhythm_unless_they_are_late_or_far_ahead() {
        let source = Source { pack: Pack::default(), tick_rate: 50, received: channel().1 };
        let mut feed = Feed::new(source, 10_000);
        // Ticks are 200 frames apart, and may wait for 180.
        let arrivals = [(1, 0), (2, 256), (3, 384), (4, 900), (5, 900), (6, 1_200)];
        let frames = arrivals.map(|(tick, now)| {
            feed.now = now;
            feed.frame_of(tick)
        });
        assert_eq!(frames, [90, 290, 490, 900, 1_080, 1_280]);
    }
}
