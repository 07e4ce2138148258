//! Plays a pack's sounds and songs with the mixer that games use.

use bblit_pack::{AssetId, Kind, MusicId, Pack, SoundId};
use bblit_sound::{Mixer, Music, Output, wav};

use crate::{Problem, Result};

/// How long a sound or a song plays, once through.
pub fn seconds(pack: &Pack<&[u8]>, id: AssetId) -> Result<f64, bblit_pack::Error> {
    Ok(match pack.asset(id)?.kind {
        Kind::Music => pack.song(MusicId::new(id.index()))?.seconds(),
        _ => pack.sound(SoundId::new(id.index()))?.seconds(),
    })
}

/// A WAV file of a sound or a song, once through, or its first `most_seconds`.
pub fn wav(pack: &Pack<&[u8]>, id: AssetId, output: Output, most_seconds: f64) -> Result<Vec<u8>> {
    let mut mixer = Mixer::new(pack.clone(), output);
    let started = match pack.asset(id)?.kind {
        Kind::Music => mixer.play_music(Music::new(MusicId::new(id.index())).once()),
        _ => mixer.play(SoundId::new(id.index())).map(drop),
    };
    started.map_err(Problem::new)?;

    let frames = (seconds(pack, id)?.min(most_seconds) * f64::from(output.rate())).round() as usize;
    let mut samples = vec![0; frames * output.channels()];
    mixer.fill(&mut samples);
    let mut file = wav::header(output, frames as u32).to_vec();
    file.extend(samples.iter().flat_map(|sample| sample.to_le_bytes()));
    Ok(file)
}
