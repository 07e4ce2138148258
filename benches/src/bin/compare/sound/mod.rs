//! The sound cases. Times are for one frame of 44.1 kHz stereo.

mod sdl_mixer;
mod voices;
mod xmp;

use std::borrow::Cow;
use std::error::Error;
use std::path::Path;
use std::time::{Duration, Instant};

use bblit::sound::{Effect, Mixer, Output};
use bblit_pack::{MusicId, Pack, SoundId};

use self::voices::{RATE, VOICES};
use self::xmp::Xmp;
use crate::race::Row;

pub const CASES: [&str; 3] = ["mix-resampled", "mix-plain", "song"];

/// The frames that are asked for at a time, as a device would.
const BLOCK: usize = 1024;
/// A round is 20 seconds of sound.
const BLOCKS: usize = 20 * RATE as usize / BLOCK;
const ROUNDS: usize = 15;

const SONG: &[u8] = include_bytes!("../../../../../examples/shooter/assets/sound/ridge.xm");

type Result<T> = std::result::Result<T, Box<dyn Error>>;

/// Times one of the [`CASES`]. `song` is played in place of the shooter's music.
pub fn run(case: &str, song: Option<&Path>) -> Result<Row> {
    let (best_peer, ours, peer) = match case {
        "mix-plain" => {
            let mut ours = effects(|_| 1.0)?;
            let rounds = (0..ROUNDS).map(|_| round(&mut |block| ours.fill(block)));
            ("SDL2_mixer", median(rounds.collect::<Result<_>>()?), sdl_mixer::time()?)
        }
        "mix-resampled" => {
            let (mut ours, mut peer) = (effects(voices::pitch)?, Xmp::play(&voices::as_xm())?);
            let (ours, peer) = race(&mut |block| ours.fill(block), &mut |block| peer.fill(block))?;
            ("libxmp", ours, peer)
        }
        _ => {
            let file =
                song.map_or(Ok(Cow::from(SONG)), |path| std::fs::read(path).map(Cow::from))?;
            let (mut ours, mut peer) =
                (mixer([("song.xm".into(), file.to_vec())])?, Xmp::play(&file)?);
            ours.play_music(MusicId::new(0))?;
            let (ours, peer) = race(&mut |block| ours.fill(block), &mut |block| peer.fill(block))?;
            ("libxmp", ours, peer)
        }
    };
    let [ours_ns, peer_ns] =
        [ours, peer].map(|time| time.as_nanos() as f64 / (BLOCKS * BLOCK) as f64);
    Ok(Row { case: case.into(), ours_ns, best_peer, peer_ns, ratio: peer_ns / ours_ns })
}

/// A mixer for `files`, as rcomp packs them.
fn mixer(files: impl IntoIterator<Item = (String, Vec<u8>)>) -> Result<Mixer<Vec<u8>>> {
    let folder = tempfile::tempdir()?;
    files
        .into_iter()
        .try_for_each(|(name, bytes)| std::fs::write(folder.path().join(name), bytes))?;
    let pack = bblit_rcomp::compile(folder.path(), &Default::default())?.pack;
    Ok(Mixer::new(Pack::open(pack)?, Output::stereo(RATE)))
}

fn effects(pitch: fn(usize) -> f32) -> Result<Mixer<Vec<u8>>> {
    let mut mixer =
        mixer((0..VOICES).map(|voice| (format!("{voice}.wav"), voices::as_wav(voice))))?;
    for voice in 0..VOICES {
        let effect = Effect::new(SoundId::new(voice as u16)).looping().volume(0.5);
        mixer.play(effect.pitch(pitch(voice)).pan(f32::from(voices::pan(voice)) / 128.0 - 1.0))?;
    }
    Ok(mixer)
}

/// The median round of each. They take turns, so both play the same part of a song in each round.
fn race(
    ours: &mut dyn FnMut(&mut [i16]),
    peer: &mut dyn FnMut(&mut [i16]),
) -> Result<(Duration, Duration)> {
    let rounds = (0..ROUNDS).map(|_| Ok((round(ours)?, round(peer)?)));
    let (ours, peer) = rounds.collect::<Result<(Vec<_>, Vec<_>)>>()?;
    Ok((median(ours), median(peer)))
}

fn round(fill: &mut dyn FnMut(&mut [i16])) -> Result<Duration> {
    let (mut block, mut is_heard, started) = ([0; 2 * BLOCK], false, Instant::now());
    for _ in 0..BLOCKS {
        fill(&mut block);
        is_heard |= block[0] != 0;
    }
    Ok(is_heard.then(|| started.elapsed()).ok_or("a contender is silent")?)
}

fn median(mut times: Vec<Duration>) -> Duration {
    times.sort();
    times[times.len() / 2]
}
