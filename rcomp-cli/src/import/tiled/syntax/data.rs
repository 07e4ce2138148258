//! The cells of a tile layer, in each of Tiled's encodings.

use std::io::{self, Read};

use base64::Engine;
use base64::engine::general_purpose::STANDARD_NO_PAD;
use flate2::read::{GzDecoder, ZlibDecoder};
use ruzstd::decoding::StreamingDecoder;

use super::Element;
use crate::Result;

const RESAVE: &str = "the layer is damaged; restore the file, or save it again from Tiled";

impl Element {
    /// The `count` global tile ids, flip bits included, in `part`: this `data` or a chunk of it.
    pub fn gids(&self, part: &Element, count: usize) -> Result<Vec<u32>> {
        let gids = match self.word("encoding") {
            None | Some("csv") => csv(&part.text),
            Some("base64") => base64(&part.text, self.word("compression"), count),
            Some(other) => Err(format!("have the unknown encoding `{other:.20}`")),
        };
        let problem = match gids {
            Ok(gids) if gids.len() == count => return Ok(gids),
            Ok(gids) if gids.len() < count => {
                format!("the layer is short: it has {} cells, and should have {count}", gids.len())
            }
            Ok(_) => format!("the layer is long: it has more than its {count} cells"),
            Err(cause) => format!("the layer's cells {cause}"),
        };
        Err(part.problem(problem).help(RESAVE))
    }
}

fn csv(text: &str) -> Result<Vec<u32>, String> {
    let words = text.split(|c: char| c == ',' || c.is_whitespace()).filter(|word| !word.is_empty());
    let gid = |word: &str| word.parse().map_err(|_| format!("hold `{word:.20}`, which is no tile"));
    words.map(gid).collect()
}

fn base64(text: &str, compression: Option<&str>, count: usize) -> Result<Vec<u32>, String> {
    let text: String = text.split_whitespace().collect();
    let packed = STANDARD_NO_PAD.decode(text.trim_end_matches('='));
    let packed = packed.map_err(|error| format!("are not base64: {error}"))?;
    // One cell more than is wanted shows that there are too many, without unpacking them all.
    let bytes = unpack(&packed, compression, (count as u64 + 1) * 4);
    let bytes = bytes.map_err(|error| format!("cannot be unpacked: {error}"))?;
    Ok(bytes.as_chunks().0.iter().copied().map(u32::from_le_bytes).collect())
}

fn unpack(packed: &[u8], compression: Option<&str>, limit: u64) -> io::Result<Vec<u8>> {
    let reader: Box<dyn Read> = match compression {
        None => Box::new(packed),
        Some("zlib") => Box::new(ZlibDecoder::new(packed)),
        Some("gzip") => Box::new(GzDecoder::new(packed)),
        Some("zstd") => Box::new(StreamingDecoder::new(packed).map_err(io::Error::other)?),
        Some(other) => return Err(io::Error::other(format!("unknown compression `{other:.20}`"))),
    };
    let mut bytes = Vec::new();
    reader.take(limit).read_to_end(&mut bytes)?;
    Ok(bytes)
}
