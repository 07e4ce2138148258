//! The card that plays a sound or a song.

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use bblit_pack::{AssetId, Pack};
use bblit_sound::{Output, wav};

use super::card::card;
use crate::Result;
use crate::inspect::{self, Entry};
use crate::sound::render;

/// What lasts longer is put in the page in mono at half the rate, and no more than a minute of it.
/// At 14 MB a minute, a game's music would otherwise make the page too large to open.
const SHORT_SECONDS: f64 = 5.0;
const MOST_SECONDS: f64 = 60.0;

pub(super) fn player(pack: &Pack<&[u8]>, entry: &Entry) -> Result<String> {
    let (output, remark) = match entry.seconds.unwrap_or_default() {
        ..=SHORT_SECONDS => (wav::OUTPUT, ""),
        ..=MOST_SECONDS => (Output::mono(22_050), "<p>Played here in mono, at 22 kHz.</p>"),
        _ => (Output::mono(22_050), "<p>Its first minute is played here, in mono at 22 kHz.</p>"),
    };
    let file =
        BASE64_STANDARD.encode(render::wav(pack, AssetId::new(entry.id), output, MOST_SECONDS)?);
    let audio =
        format!(r#"<audio controls preload="none" src="data:audio/wav;base64,{file}"></audio>"#);
    Ok(card(entry, &inspect::contents(entry), &(audio + remark)))
}
