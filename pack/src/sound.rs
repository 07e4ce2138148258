//! Recorded sounds, which are played straight from the pack.
//!
//! A payload is a [`Header`], with its length in front, and then the samples. The instruments of a
//! [song](crate::music) are stored in the same way.

pub mod qoa;

use crate::{Error, Pack, SoundId, codec};

/// The [`Header::volume`] that leaves a sound as loud as it was recorded.
pub const FULL_VOLUME: u16 = 256;

/// How samples are stored. In stereo, left and right take turns.
#[derive(Clone, Copy, Debug, PartialEq, Eq, bincode::Encode, bincode::Decode)]
pub enum Codec {
    /// A signed byte for each sample.
    Pcm8,
    /// A little-endian `i16` for each sample.
    Pcm16,
    /// 3.2 bits for each sample, with some loss: see [`qoa`].
    Qoa,
}

impl Codec {
    /// The codec as a manifest names it.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Pcm8 => "pcm8",
            Self::Pcm16 => "pcm16",
            Self::Qoa => "qoa",
        }
    }
}

/// What a player must know about a sound. A frame is one sample for each channel.
#[derive(Clone, Copy, Debug, PartialEq, Eq, bincode::Encode, bincode::Decode)]
pub struct Header {
    /// How the samples are stored.
    pub codec: Codec,
    /// Whether there are two channels.
    pub stereo: bool,
    /// Frames a second.
    pub rate: u32,
    /// The length.
    pub frames: u32,
    /// The frame that a loop goes back to.
    pub loop_start: u32,
    /// The frame after the last one of a loop.
    pub loop_end: u32,
    /// What the samples are multiplied by, in 256ths.
    pub volume: u16,
}

impl Header {
    /// 1 or 2.
    pub const fn channels(&self) -> usize {
        1 + self.stereo as usize
    }

    /// How many bytes the samples take.
    fn data_len(&self) -> Option<usize> {
        let frames = usize::try_from(self.frames).ok()?;
        let per_channel = match self.codec {
            Codec::Pcm8 => frames,
            Codec::Pcm16 => frames.checked_mul(2)?,
            Codec::Qoa => qoa::channel_len(frames),
        };
        per_channel.checked_mul(self.channels())
    }
}

/// A sound, in place.
///
/// ```
/// use bblit_pack::sound::{Codec, FULL_VOLUME, Header, Sound};
///
/// let header = Header {
///     codec: Codec::Pcm16,
///     stereo: false,
///     rate: 8_000,
///     frames: 4,
///     loop_start: 0,
///     loop_end: 4,
///     volume: FULL_VOLUME,
/// };
/// let payload = Sound::encode(&header, &[0, 9_000, 0, -9_000]);
/// assert_eq!(Sound::parse(&payload)?.data.len(), 8);
/// # Ok::<(), bblit_pack::Error>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Sound<'a> {
    /// Its form. The rate is not 0, and the loop lies within the sound.
    pub header: Header,
    /// Its samples: exactly as many bytes as the header calls for.
    pub data: &'a [u8],
}

impl<'a> Sound<'a> {
    /// Reads the sound at the start of `bytes`, in constant time.
    ///
    /// # Errors
    /// If it is cut short, or its header makes no sense.
    pub fn parse(bytes: &'a [u8]) -> Result<Self, Error> {
        let parts = || {
            let (header, rest): (Header, _) = codec::decode_record(bytes)?;
            let Header { rate, frames, loop_start, loop_end, .. } = header;
            let data = rest.get(..header.data_len()?)?;
            (rate > 0 && loop_start <= loop_end && loop_end <= frames)
                .then_some(Self { header, data })
        };
        parts().ok_or(Error::Damaged("a sound is malformed"))
    }

    /// How long it plays, once through.
    pub fn seconds(&self) -> f64 {
        f64::from(self.header.frames) / f64::from(self.header.rate)
    }

    /// The payload that [`parse`](Self::parse) reads.
    ///
    /// # Panics
    /// If there are not as many samples as the header says.
    #[cfg(feature = "writer")]
    pub fn encode(header: &Header, samples: &[i16]) -> alloc::vec::Vec<u8> {
        assert_eq!(samples.len(), header.frames as usize * header.channels());
        let mut bytes = alloc::vec::Vec::new();
        codec::encode_record(header, &mut bytes);
        match header.codec {
            Codec::Pcm8 => bytes.extend(samples.iter().map(|s| (s.saturating_add(128) >> 8) as u8)),
            Codec::Pcm16 => bytes.extend(samples.iter().flat_map(|s| s.to_le_bytes())),
            Codec::Qoa => qoa::encode(header, samples, &mut bytes),
        }
        bytes
    }
}

impl<B: AsRef<[u8]>> Pack<B> {
    /// Reads a sound, in place.
    ///
    /// # Errors
    /// If the asset is not a sound, or is damaged.
    pub fn sound(&self, id: SoundId) -> Result<Sound<'_>, Error> {
        Sound::parse(self.bytes(id)?)
    }
}
