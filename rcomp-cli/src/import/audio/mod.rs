//! WAV, Ogg Vorbis, FLAC and MP3 files, told apart by their contents.
//!
//! A small crate decodes each. Together they add a quarter as much to a game's first build as
//! Symphonia would, which reads all four.

mod wav;

use std::fmt::Display;
use std::io::Cursor;

use lewton::audio::{PreviousWindowRight, read_audio_packet_generic};
use lewton::header::{read_header_ident, read_header_setup};
use lewton::samples::InterleavedSamples;

use crate::source::recording::{Recording, sample_from_float, sample_from_wide};
use crate::{Problem, Result};

/// Decodes a whole file.
pub fn read(bytes: &[u8]) -> Result<Recording> {
    let untagged = bytes.get(nanomp3::id3v2_len(bytes)..).unwrap_or_default();
    match untagged.first_chunk() {
        Some(b"RIFF") => wav::read(untagged),
        Some(b"OggS") => vorbis(untagged),
        Some(b"fLaC") => flac(untagged),
        _ if nanomp3::detect(bytes) => mp3(bytes),
        _ if bytes.is_empty() => Err(damaged("it is empty")),
        _ => Err(Problem::new("this is not a WAV, Ogg Vorbis, FLAC or MP3 file, or it is damaged")
            .help("save it as one of those; `[[raw]]` in rcomp.toml stores any file as it is")),
    }
}

fn damaged(cause: impl Display) -> Problem {
    Problem::new(format!("the sound is damaged: {cause}")).help("export or download it again")
}

fn cut_short() -> Problem {
    damaged("it is cut short")
}

fn unsupported(what: impl Display) -> Problem {
    Problem::new(format!("{what} is not read")).help("save the sound as 16-bit WAV, or Ogg Vorbis")
}

fn vorbis(bytes: &[u8]) -> Result<Recording> {
    let first_page = &bytes[..bytes.len().min(64)];
    let has = |name: &[u8]| first_page.windows(name.len()).any(|it| it == name);
    if has(b"OpusHead") || has(b"\x7fFLAC") || has(b"Speex") || has(b"theora") {
        return Err(unsupported("an Ogg file that holds anything but Vorbis"));
    }
    check_ogg_pages(bytes)?;
    let mut packets = ogg::PacketReader::new(Cursor::new(bytes));
    let mut next_header = || packets.read_packet().map_err(damaged)?.ok_or_else(cut_short);
    // The tags are left unread: the decoder reserves room for as many as a file claims to have.
    let (first, _tags, setup) = (next_header()?, next_header()?, next_header()?);
    let format = read_header_ident(&first.data).map_err(damaged)?;
    let mut recording = Recording::new(format.audio_sample_rate, format.audio_channels.into())?;
    let blocks = (format.blocksize_0, format.blocksize_1);
    let setup = read_header_setup(&setup.data, format.audio_channels, blocks).map_err(damaged)?;

    let (mut overlap, mut stated_frames) = (PreviousWindowRight::new(), 0);
    while let Some(packet) = packets.read_packet().map_err(damaged)? {
        if packet.stream_serial() != first.stream_serial() {
            return Err(unsupported("an Ogg file of several streams in a row"));
        }
        let decoded: InterleavedSamples<f32> =
            read_audio_packet_generic(&format, &setup, &packet.data, &mut overlap)
                .map_err(damaged)?;
        recording.extend(decoded.samples.iter().map(|&sample| sample_from_float(sample.into())))?;
        stated_frames = packet.absgp_page();
    }
    // The last packet is padded.
    let frames = stated_frames.min(recording.frames() as u64);
    recording.samples.truncate(frames as usize * recording.channels());
    Ok(recording)
}

/// The decoder takes a file that is cut between two pages, or has lost one, for a whole one.
fn check_ogg_pages(mut bytes: &[u8]) -> Result<()> {
    const LAST_PAGE: u8 = 4;
    for number in 0u32.. {
        let (header, rest) = bytes.split_first_chunk::<27>().ok_or_else(cut_short)?;
        if !header.starts_with(b"OggS") || header[18..22] != number.to_le_bytes() {
            return Err(damaged("a page is missing or out of place"));
        }
        let (lengths, rest) = rest.split_at_checked(header[26].into()).ok_or_else(cut_short)?;
        let len: usize = lengths.iter().map(|&len| usize::from(len)).sum();
        bytes = rest.get(len..).ok_or_else(cut_short)?;
        if header[5] & LAST_PAGE != 0 {
            break;
        }
    }
    Ok(())
}

fn flac(bytes: &[u8]) -> Result<Recording> {
    let problem = |error| match error {
        claxon::Error::IoError(_) => cut_short(),
        claxon::Error::FormatError(cause) => damaged(cause),
        claxon::Error::Unsupported(what) => unsupported(format!("this kind of FLAC ({what})")),
    };
    let mut reader = claxon::FlacReader::new(bytes).map_err(problem)?;
    let info = reader.streaminfo();
    let mut recording = Recording::new(info.sample_rate, info.channels as usize)?;
    let (frames, channels) = (info.samples.map(|frames| frames as usize), info.channels);
    Recording::check_len(frames.unwrap_or(0) * recording.channels())?;
    let (mut blocks, mut buffer) = (reader.blocks(), Vec::new());
    // Tags may follow the last block.
    while frames.is_none_or(|frames| recording.frames() < frames) {
        let block = match blocks.read_next_or_eof(buffer).map_err(problem)? {
            Some(block) if block.channels() == channels => block,
            Some(_) => return Err(damaged("the number of channels changes")),
            None if frames.is_some() => return Err(cut_short()),
            None => break,
        };
        let wide = |i: u32| block.sample(i % channels, i / channels) << (32 - info.bits_per_sample);
        recording.extend((0..block.len()).map(wide).map(sample_from_wide))?;
        buffer = block.into_buffer();
    }
    Ok(recording)
}

fn mp3(bytes: &[u8]) -> Result<Recording> {
    check_mp3_frames(nanomp3::strip_tags(bytes))?;
    let decoded = nanomp3::decode_all::<i16>(bytes);
    let (Some(channels), false) = (decoded.channels, decoded.format_changed) else {
        return Err(damaged("it has no sound, or changes its rate or its channels"));
    };
    let channels = if channels == nanomp3::Channels::Mono { 1 } else { 2 };
    Ok(Recording { samples: decoded.samples, ..Recording::new(decoded.sample_rate, channels)? })
}

/// The decoder passes over whatever is not a whole frame, and would leave a gap unremarked.
fn check_mp3_frames(bytes: &[u8]) -> Result<()> {
    let frames = Vec::from_iter(nanomp3::frames(bytes));
    let end = |frame: &nanomp3::Frame<'_>| frame.offset + frame.data.len();
    let (first, last) = frames.first().zip(frames.last()).ok_or_else(cut_short)?;
    if frames.windows(2).any(|pair| end(&pair[0]) != pair[1].offset) {
        return Err(damaged("a part of it is unreadable"));
    }
    let promised = nanomp3::VbrTag::parse(first.data).and_then(|tag| tag.frames).unwrap_or(0);
    if frames.len() < promised as usize || bytes.get(end(last)) == Some(&0xff) {
        return Err(cut_short());
    }
    Recording::check_len(2 * first.samples * frames.len())
}
