//! GIF frames are patches over a canvas. They are composed here, as browsers compose them, so that
//! the indices and the repeat count are kept.

use std::num::NonZeroU64;

use bblit_bitmap::Size;
use gif::{DecodeOptions, Decoder, DisposalMethod, MemoryLimit, Repeat};

use crate::source::{Animation, Art, CLEAR, Frame, Image, Pixels, Rgba};
use crate::{Problem, Result};

/// A GIF that repeats for more steps than this is taken to loop for ever.
const MAX_STEPS: usize = 4096;

pub(super) fn read(bytes: &[u8]) -> Result<Art> {
    let bytes = &tidied(bytes).ok_or_else(|| super::cut_short("GIF"))?;
    let (size, frames) = measure(bytes)?;
    let mut decoder = decoder(bytes, false)?;
    let global = decoder.global_palette().unwrap_or_default().to_vec();
    let mut film = Film::new(size);
    let mut steps = Vec::new();
    while let Some(patch) = decoder.read_next_frame().map_err(damaged)? {
        film.add(patch, patch.palette.as_deref().unwrap_or(&global));
        // Browsers show a frame of under 20 ms for 100 ms, and files have come to rely on it.
        let millis = if patch.delay < 2 { 100 } else { u32::from(patch.delay) * 10 };
        steps.push(Frame { cell: steps.len() as u16, millis });
    }
    if steps.len() != frames {
        return Err(damaged("a frame is missing"));
    }

    let mut art = Art::from(Image { size, frames, pixels: film.into_pixels() });
    if frames > 1 {
        let plays = match decoder.repeat() {
            Repeat::Finite(again) => Some(usize::from(again) + 1),
            Repeat::Infinite => None,
        };
        let plays = plays.filter(|&plays| plays == 1 || plays * frames <= MAX_STEPS);
        let (frames, looping) = (steps.repeat(plays.unwrap_or(1)), plays.is_none());
        art.animations.push(Animation { name: Animation::UNNAMED.into(), frames, looping });
    }
    Ok(art)
}

/// The file without the slips that viewers pass over and the decoder does not: zeros between
/// blocks, and no trailer after the last frame. `None` if it ends anywhere else.
fn tidied(mut file: &[u8]) -> Option<Vec<u8>> {
    const EXTENSION: u8 = 0x21;
    const FRAME: u8 = 0x2c;
    const TRAILER: u8 = 0x3b;
    let palette_len = |flags: u8| if flags & 0x80 == 0 { 0 } else { 6 << (flags & 7) };

    let mut tidy = file.split_off(..13 + palette_len(*file.get(10)?))?.to_vec();
    let mut is_after_frame = false;
    loop {
        let mut len = match file.first() {
            Some(0) => {
                file = &file[1..];
                continue;
            }
            Some(&EXTENSION) => 2,
            Some(&FRAME) => 11 + palette_len(*file.get(9)?),
            Some(_) => return Some([&tidy, file].concat()),
            None => return is_after_frame.then(|| [tidy, vec![TRAILER]].concat()),
        };
        // The data is in pieces, each after its length. An empty one ends it.
        while let piece @ 1.. = *file.get(len)? {
            len += 1 + usize::from(piece);
        }
        is_after_frame = file[0] == FRAME;
        tidy.extend(file.split_off(..=len)?);
    }
}

/// The canvas size and the number of frames, checked against the limits without decoding any.
fn measure(bytes: &[u8]) -> Result<(Size, usize)> {
    let mut decoder = decoder(bytes, true)?;
    let (mut width, mut height) = (u64::from(decoder.width()), u64::from(decoder.height()));
    Image::check_size(width.max(1), height.max(1), 1)?;
    let (mut frames, mut widest, mut tallest) = (0, 1, 1);
    while let Some(patch) = decoder.read_next_frame().map_err(damaged)? {
        if frames == 0 {
            width = width.max(patch.width.into());
            height = height.max(patch.height.into());
        }
        frames += 1;
        // A patch may be larger than the canvas, and it is decoded whole.
        widest = width.max(widest).max(patch.width.into());
        tallest = height.max(tallest).max(patch.height.into());
    }
    Image::check_size(widest, tallest, frames)?;
    Ok((Image::check_size(width, height, frames)?, frames as usize))
}

fn decoder(bytes: &[u8], skip_pixels: bool) -> Result<Decoder<&[u8]>> {
    const LIMIT: NonZeroU64 = NonZeroU64::new(Image::MAX_PIXELS * 2).unwrap();
    let mut options = DecodeOptions::new();
    options.set_memory_limit(MemoryLimit::Bytes(LIMIT));
    options.skip_frame_decoding(skip_pixels);
    options.read_info(bytes).map_err(damaged)
}

/// The frames composed so far. A pixel is a place in `colors`, which keeps its index recoverable.
struct Film {
    width: usize,
    canvas: Vec<u32>,
    frames: Vec<u32>,
    /// [`CLEAR`], then 256 entries each time the palette changes.
    colors: Vec<Rgba>,
    palette_len: usize,
    transparent: Option<u8>,
}

impl Film {
    const HOLE: u32 = 0;

    fn new(size: Size) -> Self {
        Self {
            width: size.w as usize,
            canvas: vec![Self::HOLE; size.w as usize * size.h as usize],
            frames: Vec::new(),
            colors: vec![CLEAR],
            palette_len: 0,
            transparent: None,
        }
    }

    fn add(&mut self, patch: &gif::Frame, palette: &[u8]) {
        let palette: Vec<_> =
            palette.as_chunks().0.iter().map(|&[r, g, b]| [r, g, b, 255]).collect();
        let entries = Pixels::full_palette(&palette);
        if !self.colors.ends_with(&entries) {
            self.colors.extend(entries);
        }
        let first = (self.colors.len() - entries.len()) as u32;
        self.palette_len = palette.len();
        self.transparent = self.transparent.or(patch.transparent);

        // The canvas is kept as the next frame will find it, so this one is painted on a copy.
        let start = self.frames.len();
        self.frames.extend_from_slice(&self.canvas);
        let shown = &mut self.frames[start..];
        let lines = patch.buffer.chunks(usize::from(patch.width).max(1));
        for (row, line) in rows_under(patch, shown, self.width).zip(lines) {
            for (pixel, &index) in row.iter_mut().zip(line) {
                if Some(index) != patch.transparent {
                    *pixel = first + u32::from(index);
                }
            }
        }
        if patch.dispose != DisposalMethod::Previous {
            self.canvas.copy_from_slice(shown);
        }
        if patch.dispose == DisposalMethod::Background {
            rows_under(patch, &mut self.canvas, self.width).for_each(|row| row.fill(Self::HOLE));
        }
    }

    fn into_pixels(self) -> Pixels {
        self.to_indexed().unwrap_or_else(|| {
            Pixels::Rgba(self.frames.into_iter().map(|pixel| self.colors[pixel as usize]).collect())
        })
    }

    /// The file's own indices, if it has one palette and that has an index to spare for holes.
    fn to_indexed(&self) -> Option<Pixels> {
        let mut palette = (self.colors.len() == 257).then(|| self.colors[1..].to_vec())?;
        let mut shown = [false; 257];
        self.frames.iter().for_each(|&pixel| shown[pixel as usize] = true);
        let mut hole = 0;
        let mut len = self.palette_len;
        if shown[Self::HOLE as usize] {
            let is_spare = |&index: &u8| !shown[usize::from(index) + 1];
            hole = self.transparent.into_iter().chain((0..=u8::MAX).rev()).find(is_spare)?;
            palette[usize::from(hole)][3] = 0;
            len = len.max(usize::from(hole) + 1);
        }
        palette.truncate(len);
        let index = |&pixel: &u32| pixel.checked_sub(1).map_or(hole, |index| index as u8);
        Some(Pixels::Indexed { indices: self.frames.iter().map(index).collect(), palette })
    }
}

/// The parts of the canvas's rows that `patch` covers.
fn rows_under<'a>(
    patch: &gif::Frame,
    canvas: &'a mut [u32],
    width: usize,
) -> impl Iterator<Item = &'a mut [u32]> + use<'a> {
    let left = usize::from(patch.left).min(width);
    let right = (left + usize::from(patch.width)).min(width);
    let rows = canvas.chunks_exact_mut(width).skip(patch.top.into()).take(patch.height.into());
    rows.map(move |row| &mut row[left..right])
}

fn damaged(cause: impl std::fmt::Display) -> Problem {
    super::damaged("GIF", cause)
}
