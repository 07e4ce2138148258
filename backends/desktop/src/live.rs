//! Live art, the game's half. Only debug builds have it.
//!
//! The compiler is the game's own build script, run again. With `BBLIT_LIVE_ART` set it watches the
//! assets, and sends each pack as the line `bblit-pack LENGTH` and then its bytes.

use std::io::{self, BufRead, BufReader};
use std::path::Path;
use std::process::{ChildStdin, Command, Stdio};
use std::sync::mpsc::{Receiver, sync_channel};
use std::thread;

use bblit::Game;
use bblit::pack::Error::WrongIds;
use bblit::pack::Origin;
use winit::event_loop::EventLoopProxy;

pub(crate) struct LiveArt {
    packs: Receiver<Vec<u8>>,
    /// The compiler exits when this closes, so it cannot outlive the game.
    _leash: Option<ChildStdin>,
}

impl LiveArt {
    /// Starts the compiler, and wakes `events` for each pack. A game away from its sources has none.
    pub fn start(origin: Origin, events: EventLoopProxy<()>) -> Option<Self> {
        if !Path::new(origin.package_dir).is_dir() {
            return None;
        }
        let mut compiler = Command::new(origin.build_script)
            .current_dir(origin.package_dir)
            .env("CARGO_MANIFEST_DIR", origin.package_dir)
            .env("OUT_DIR", origin.out_dir)
            .env("BBLIT_LIVE_ART", "1")
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()
            .inspect_err(|error| {
                eprintln!("live art is off: cannot run {}: {error}", origin.build_script)
            })
            .ok()?;
        let (leash, mut output) = (compiler.stdin.take(), BufReader::new(compiler.stdout.take()?));
        let (sender, packs) = sync_channel(1);
        thread::spawn(move || {
            while let Ok(Some(pack)) = next_pack(&mut output) {
                if sender.send(pack).is_err() || events.send_event(()).is_err() {
                    break;
                }
            }
            if compiler.wait().is_ok_and(|status| !status.success()) {
                eprintln!("live art is off: build.rs failed; call bblit_rcomp::build first in it");
            }
        });
        Some(Self { packs, _leash: leash })
    }

    /// Gives the game any new art, and says whether it took some.
    pub fn reload<G>(&self, game: &mut Game<G>) -> bool {
        let Some(pack) = self.packs.try_iter().last() else { return false };
        if pack == game.assets().pack().as_bytes() {
            return false;
        }
        let swapped = game.swap_pack(pack);
        match &swapped {
            Ok(()) => eprintln!("live art: reloaded"),
            Err(bblit::Error::Sprites(bblit::sprites::Error::Pack(WrongIds))) => eprintln!(
                "live art: keeping the old art: an asset was added, removed or renamed; \
                 build and restart the game to use it"
            ),
            Err(error) => eprintln!("live art: keeping the old art: {error}"),
        }
        swapped.is_ok()
    }
}

/// Reads up to the end of the next pack, past whatever else the build script prints for cargo.
fn next_pack(output: &mut impl BufRead) -> io::Result<Option<Vec<u8>>> {
    let length =
        |line: Vec<u8>| str::from_utf8(line.strip_prefix(b"bblit-pack ")?).ok()?.parse().ok();
    let Some(length) = output.split(b'\n').map_while(Result::ok).find_map(length) else {
        return Ok(None);
    };
    let mut pack = vec![0; length];
    output.read_exact(&mut pack)?;
    Ok(Some(pack))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn packs_are_picked_out_of_other_output() {
        let mut output =
            &b"cargo::warning=\xff\n\nbblit-pack 3\na\nb\nbblit-pack 1\nc\nbblit-pack 9\ncut"[..];
        assert_eq!(next_pack(&mut output).unwrap().unwrap(), b"a\nb");
        assert_eq!(next_pack(&mut output).unwrap().unwrap(), b"c");
        assert!(next_pack(&mut output).is_err());
        assert_eq!(next_pack(&mut output).unwrap(), None);
    }
}
