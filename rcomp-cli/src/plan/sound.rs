//! The `[[sound]]` and `[[music]]` entries of a manifest.

use std::sync::Arc;

use bblit_pack::sound::Codec;
use serde::Deserialize;
use toml::{Spanned, Value};

use super::schema::{Files, Number, Whole};
use crate::job::Task;
use crate::sound::Options;
use crate::source::{self, TextFile};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct SoundEntry {
    pub files: Files,
    rate: Option<Whole<1_000, 48_000>>,
    codec: Option<CodecName>,
    mono: Option<bool>,
    volume: Option<Volume>,
    #[serde(rename = "loop")]
    repeat: Option<Spanned<Loop>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct MusicEntry {
    pub files: Files,
    volume: Option<Volume>,
}

/// The entries that name one file, each with whether it gave the file's own name.
#[derive(Default)]
pub struct Entries<'a> {
    pub sounds: Vec<(bool, &'a SoundEntry)>,
    pub music: Vec<(bool, &'a MusicEntry)>,
}

impl Entries<'_> {
    /// What they ask for, if there are any. For each key, a name outranks a glob, and then the
    /// later entry wins.
    pub fn task(mut self, file: &Arc<TextFile>) -> Option<Task> {
        self.sounds.sort_by_key(|&(named, _)| named);
        self.music.sort_by_key(|&(named, _)| named);
        if !self.music.is_empty() {
            let volume = self.music.iter().rev().find_map(|(_, entry)| entry.volume);
            return Some(Task::Music { volume: volume.map_or(1.0, |it| it.0) });
        }
        let mut options = Options::default();
        for (_, entry) in &self.sounds {
            options.rate = entry.rate.map(|rate| rate.0.into()).or(options.rate);
            options.codec = entry.codec.map(|codec| codec.0).or(options.codec);
            options.mono = entry.mono.unwrap_or(options.mono);
            options.volume = entry.volume.map(|volume| volume.0).or(options.volume);
            if let Some(repeat) = &entry.repeat {
                let &Loop(start, end) = repeat.get_ref();
                options.repeat = Some((start, end, file.place(repeat.span())));
            }
        }
        (!self.sounds.is_empty()).then(|| Task::Sound(Box::new(options)))
    }
}

/// What to save a file as, if it is sound in a format that is not read.
pub fn cure_for_unread(name: &str) -> Option<&'static str> {
    Some(match source::extension(name).as_str() {
        "it" | "s3m" | "mptm" | "mo3" | "stm" | "669" | "mtm" | "med" | "okt" | "xmz" => {
            "open it in OpenMPT, and save it as XM"
        }
        "mid" | "midi" | "nsf" | "vgm" | "vgz" | "spc" | "sid" | "ftm" | "fur" => {
            "export it as Ogg Vorbis or WAV"
        }
        "aif" | "aiff" | "aifc" | "au" | "caf" | "aac" | "m4a" | "opus" | "wma" | "voc" | "qoa" => {
            "save it as WAV, Ogg Vorbis, MP3 or FLAC"
        }
        _ => return None,
    })
}

#[derive(Clone, Copy, Deserialize)]
#[serde(try_from = "Value")]
struct CodecName(Codec);

impl TryFrom<Value> for CodecName {
    type Error = &'static str;

    fn try_from(value: Value) -> Result<Self, Self::Error> {
        let name = value.as_str().unwrap_or_default().trim().to_lowercase();
        let codec =
            [Codec::Pcm8, Codec::Pcm16, Codec::Qoa].into_iter().find(|it| it.name() == name);
        codec.map(Self).ok_or(r#"expected "pcm8", "pcm16" or "qoa""#)
    }
}

#[derive(Clone, Copy, Deserialize)]
#[serde(try_from = "Number")]
struct Volume(f32);

impl TryFrom<Number> for Volume {
    type Error = &'static str;

    fn try_from(Number(volume): Number) -> Result<Self, Self::Error> {
        let volume = (0.0..=4.0).contains(&volume).then_some(Self(volume));
        volume.ok_or("expected a number from 0 to 4, where 1 leaves the volume as it is")
    }
}

/// A loop's start, and perhaps its end, in seconds.
#[derive(Clone, Copy, Deserialize)]
#[serde(try_from = "Value")]
struct Loop(f64, Option<f64>);

impl TryFrom<Value> for Loop {
    type Error = &'static str;

    fn try_from(value: Value) -> Result<Self, Self::Error> {
        // A `Number` has too few digits to name one frame of a long recording.
        let seconds = |value: &Value| value.as_float().or(value.as_integer().map(|it| it as f64));
        let parsed = match value.as_array().map_or(std::slice::from_ref(&value), Vec::as_slice) {
            [start] => seconds(start).map(|start| Self(start, None)),
            [start, end] => {
                seconds(start).zip(seconds(end)).map(|(start, end)| Self(start, Some(end)))
            }
            _ => None,
        };
        parsed.ok_or("expected the second at which the loop starts, or `[start, end]`; it is the game that asks for looping")
    }
}
