//! WAV files of whole numbers, floats, G.711 or IMA ADPCM, with the loop that an editor may have set.
//!
//! `hound` is not used because it loses its place after a chunk of odd length, and reads no loops.

use audio_codec_algorithms::{decode_adpcm_ima_ms, decode_alaw, decode_ulaw};

use super::{cut_short, damaged, unsupported};
use crate::Result;
use crate::source::recording::{Recording, sample_from_float, sample_from_wide};

const PCM: u16 = 1;
const FLOAT: u16 = 3;
const A_LAW: u16 = 6;
const MU_LAW: u16 = 7;
const IMA_ADPCM: u16 = 0x11;
const EXTENSIBLE: u16 = 0xfffe;

/// Lengths from here up are what a program writes when it cannot go back to fill them in.
const UNKNOWN_LEN: u32 = 0x7fff_0000;

pub(super) fn read(bytes: &[u8]) -> Result<Recording> {
    let format = chunk(bytes, b"fmt ")?.ok_or_else(|| damaged("it does not state its format"))?;
    let data = chunk(bytes, b"data")?.ok_or_else(cut_short)?;
    let field = |at| number::<2>(format, at).map(|value| value as u16);
    let (channels, block_bytes) = (usize::from(field(2)?), usize::from(field(12)?));
    let mut recording = Recording::new(number::<4>(format, 4)?, channels)?;
    let encoding = field(if field(0)? == EXTENSIBLE { 24 } else { 0 })?;
    match (encoding, field(14)?.div_ceil(8)) {
        (PCM, 1) => convert(&mut recording, data, |[byte]| (i16::from(byte) - 128) << 8),
        (PCM, 2) => convert(&mut recording, data, i16::from_le_bytes),
        (PCM, 3) if block_bytes != 4 * channels => convert(&mut recording, data, |[a, b, c]| {
            sample_from_wide(i32::from_le_bytes([0, a, b, c]))
        }),
        (PCM, 4) => convert(&mut recording, data, |it| sample_from_wide(i32::from_le_bytes(it))),
        (FLOAT, 4) => {
            convert(&mut recording, data, |it| sample_from_float(f32::from_le_bytes(it).into()))
        }
        (FLOAT, 8) => convert(&mut recording, data, |it| sample_from_float(f64::from_le_bytes(it))),
        (A_LAW, 1) => convert(&mut recording, data, |[byte]| decode_alaw(byte)),
        (MU_LAW, 1) => convert(&mut recording, data, |[byte]| decode_ulaw(byte)),
        (IMA_ADPCM, 1) => adpcm(&mut recording, data, block_bytes),
        _ => Err(unsupported(format!("WAV encoding {encoding} of {} bits", field(14)?))),
    }?;
    // Damage after the samples costs only the loop.
    let sampler = chunk(bytes, b"smpl").ok().flatten().unwrap_or_default();
    if let (Ok(1..), Ok(first), Ok(last)) =
        (number::<4>(sampler, 28), number::<4>(sampler, 44), number::<4>(sampler, 48))
    {
        let frames = first as usize..(last as usize).saturating_add(1).min(recording.frames());
        recording.repeat = Some(frames).filter(|frames| !frames.is_empty());
    }
    recording.samples.truncate(recording.frames() * channels);
    Ok(recording)
}

/// The little-endian number of `N` bytes at `at`.
fn number<const N: usize>(bytes: &[u8], at: usize) -> Result<u32> {
    let bytes = bytes.get(at..at + N).ok_or_else(cut_short)?;
    Ok(bytes.iter().rev().fold(0, |number, &byte| number << 8 | u32::from(byte)))
}

/// The contents of the first chunk called `name`.
fn chunk<'a>(file: &'a [u8], name: &[u8; 4]) -> Result<Option<&'a [u8]>> {
    if file.get(8..12).ok_or_else(cut_short)? != b"WAVE" {
        return Err(unsupported("a RIFF file that is not a WAV file"));
    }
    let mut rest = &file[12..];
    while let Some((header, after)) = rest.split_first_chunk::<8>() {
        let len = match number::<4>(header, 4)? {
            UNKNOWN_LEN.. if header.starts_with(b"data") => after.len(),
            len => len as usize,
        };
        let (contents, after) = after.split_at_checked(len).ok_or_else(cut_short)?;
        if header.starts_with(name) {
            return Ok(Some(contents));
        }
        // A chunk of odd length is padded with a 0, by most programs.
        rest = after.strip_prefix(&[0][..len % 2]).unwrap_or(after);
    }
    Ok(None)
}

fn convert<const N: usize>(
    recording: &mut Recording,
    data: &[u8],
    sample: impl Fn([u8; N]) -> i16,
) -> Result<()> {
    recording.extend(data.as_chunks().0.iter().map(|&bytes| sample(bytes)))
}

fn adpcm(recording: &mut Recording, data: &[u8], block_bytes: usize) -> Result<()> {
    for block in data.chunks(block_bytes.max(1)) {
        // Each channel starts with four bytes that hold one sample. Other bytes hold two.
        let mut samples = vec![0; (2 * block.len()).saturating_sub(7 * recording.channels())];
        decode_adpcm_ima_ms(block, recording.stereo, &mut samples)
            .map_err(|_| damaged("a block is malformed"))?;
        recording.extend(samples.into_iter())?;
    }
    Ok(())
}
