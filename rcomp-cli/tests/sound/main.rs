//! Sounds and songs, from files that the tests make to the samples that the mixer gives.

mod corpus;
mod effects;
mod modules;
mod recordings;
mod songs;

use bblit_pack::{MusicId, Pack, SoundId};
use bblit_rcomp::{Compiled, Options, compile};
use bblit_sound::{Mixer, Music, Output};

/// Builds a folder that holds `files`.
fn build(files: &[(&str, &[u8])]) -> Result<Compiled, String> {
    let folder = tempfile::tempdir().unwrap();
    files.iter().for_each(|(name, bytes)| std::fs::write(folder.path().join(name), bytes).unwrap());
    compile(folder.path(), &Options::default()).map_err(|problems| problems.to_string())
}

fn pack(files: &[(&str, &[u8])]) -> Pack<Vec<u8>> {
    Pack::open(build(files).unwrap().pack).unwrap()
}

/// The first and only asset of a pack.
const SOUND: SoundId = SoundId::new(0);
const SONG: MusicId = MusicId::new(0);

/// The first `frames` of something, in stereo at `rate`.
fn play(pack: Pack<Vec<u8>>, music: impl Into<Music>, rate: u32, frames: usize) -> Vec<[i16; 2]> {
    let (mut mixer, mut out) = (Mixer::new(pack, Output::stereo(rate)), vec![[0; 2]; frames]);
    mixer.play_music(music).unwrap();
    mixer.fill(out.as_flattened_mut());
    out
}

#[track_caller]
fn assert_refused(files: &[(&str, &[u8])], words: &[&str]) {
    let message = build(files).map(drop).unwrap_err();
    assert!(words.iter().all(|word| message.contains(word)), "{words:?} are not in:\n{message}");
}
