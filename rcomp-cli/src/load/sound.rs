//! Loading recordings and modules.

use std::path::Path;

use bblit_pack::Content;

use super::{Draft, Loaded};
use crate::import::{audio, tracker};
use crate::sound::{self, Options, song};
use crate::{Result, source};

pub fn sound(path: &Path, options: &Options) -> Result<Loaded> {
    let recording = audio::read(&source::read(path)?)?;
    Ok(Draft::finished(Content::Sound(sound::encode(recording, options)?), false).into())
}

pub fn music(path: &Path, volume: f32) -> Result<Loaded> {
    let module = tracker::read(&source::read(path)?)?;
    Ok(Draft::finished(Content::Music(song::encode(&module, volume)?), false).into())
}
