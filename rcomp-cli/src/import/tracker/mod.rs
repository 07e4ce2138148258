//! XM and MOD files, told apart by their contents.

mod effects;
mod protracker;
mod xm;

use std::fmt::Display;

use bblit_pack::music::MAX_CHANNELS;

use crate::source::module::Module;
use crate::{Problem, Result};

/// Reads a whole file.
pub fn read(bytes: &[u8]) -> Result<Module> {
    let has = |at: usize, tag: &[u8]| bytes.get(at..at + tag.len()) == Some(tag);
    if bytes.get(..xm::SIGNATURE.len()).is_some_and(|it| it.eq_ignore_ascii_case(xm::SIGNATURE)) {
        xm::read(bytes)
    } else if has(0, b"IMPM") || has(44, b"SCRM") {
        Err(unsupported("an IT or S3M song"))
    } else {
        protracker::read(bytes)
    }
}

fn damaged(cause: impl Display) -> Problem {
    Problem::new(format!("the song is damaged: {cause}")).help("save or download it again")
}

fn unsupported(what: impl Display) -> Problem {
    Problem::new(format!("{what} is not read")).help("open it in OpenMPT, and save it as XM")
}

fn check_channels(channels: usize) -> Result<u8> {
    match channels {
        0 => Err(damaged("it has no channels")),
        1..=MAX_CHANNELS => Ok(channels as u8),
        _ => Err(Problem::new(format!("the song has {channels} channels, over the limit of 32"))
            .help("remove some, or export the song as Ogg Vorbis")),
    }
}

/// Splits `len` bytes off the front of `bytes`. `part` says what they are, in case they are missing.
fn take<'a>(bytes: &mut &'a [u8], len: usize, part: impl Display) -> Result<&'a [u8]> {
    bytes.split_off(..len).ok_or_else(|| damaged(format!("it is cut short in {part}")))
}
