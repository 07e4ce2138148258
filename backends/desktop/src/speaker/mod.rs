//! Playing a game's sound. The mixer runs on the device's thread, so a slow frame leaves no gap.

#[cfg_attr(any(windows, target_os = "macos"), path = "cpal.rs")]
#[cfg_attr(not(any(windows, target_os = "macos")), path = "alsa.rs")]
mod device;
mod feed;

use std::fmt::Display;
use std::sync::Once;
use std::sync::mpsc::{Sender, channel};

use bblit::Game;
use bblit::pack::Kind;
use bblit::sound::Command;

use self::feed::{Message, Source};

/// The game's end. With no device, or once that has gone, what it sends is dropped.
pub(crate) struct Speaker {
    messages: Sender<Message>,
    _device: Option<device::Device>,
}

impl Speaker {
    /// Opens the default device, unless the game has nothing to play.
    pub fn open<G>(game: &Game<G>) -> Self {
        let (pack, (messages, received)) = (game.assets().pack(), channel());
        let has_sound = pack.assets().any(|asset| matches!(asset.kind, Kind::Sound | Kind::Music));
        let source = || Source { pack: pack.clone(), tick_rate: game.config().tick_rate, received };
        let device = has_sound.then(source).and_then(|it| device::open(it).map_err(give_up).ok());
        Self { messages, _device: device }
    }

    /// Sends the commands of the game's tick number `tick`.
    pub fn play(&self, tick: u64, commands: &[Command]) {
        if !commands.is_empty() {
            _ = self.messages.send(Message::Tick(tick, commands.into()));
        }
    }

    /// Holds all sound where it is, or lets it go on.
    pub fn pause(&self, is_paused: bool) {
        _ = self.messages.send(Message::Pause(is_paused));
    }

    /// Takes the sounds of the game's new pack.
    #[cfg(debug_assertions)]
    pub fn reload<G>(&self, game: &Game<G>) {
        _ = self.messages.send(Message::Pack(game.assets().pack().clone()));
    }
}

impl Drop for Speaker {
    /// The device's own end comes next, and waits for this fade.
    fn drop(&mut self) {
        _ = self.messages.send(Message::Close);
    }
}

fn give_up(cause: impl Display) {
    static SAID: Once = Once::new();
    SAID.call_once(|| eprintln!("sound is off: {cause}"));
}
