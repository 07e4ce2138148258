//! Animated GIFs that hold only what changes.

use std::fs::File;
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use bblit::bitmap::{Point, Rect, Rgb, Size};

use crate::{Error, Screenshot};

/// In hundredths of a second. Browsers stretch anything shorter to 10.
const MIN_DELAY: u64 = 2;

/// A looping GIF, written as it goes. Its colours are exact, and it plays at the game's speed.
///
/// Viewers show at most 50 frames a second, so a faster game has some left out.
pub struct Gif {
    path: PathBuf,
    encoder: gif::Encoder<BufWriter<File>>,
    size: Size,
    tick_rate: u64,
    /// What a viewer shows after the frames written so far. Empty at first.
    written: Vec<Rgb>,
    /// A frame is written when the next one comes, since only then is its delay known.
    waiting: Option<Screenshot>,
    waiting_since: u64,
    ticks: u64,
}

impl Gif {
    /// Starts a file for screenshots of `size`, from a game with `tick_rate` ticks a second.
    ///
    /// # Errors
    /// The file cannot be written.
    pub fn create(path: impl AsRef<Path>, size: Size, tick_rate: u32) -> Result<Self, Error> {
        let path = path.as_ref();
        let start = |file| {
            let mut encoder =
                gif::Encoder::new(BufWriter::new(file), size.w as u16, size.h as u16, &[])?;
            encoder.set_repeat(gif::Repeat::Infinite).map(|()| encoder)
        };
        let encoder = File::create(path).and_then(|file| start(file).map_err(io::Error::other));
        Ok(Self {
            path: path.into(),
            encoder: encoder.map_err(Error::writing(path))?,
            size,
            tick_rate: tick_rate.max(1).into(),
            written: Vec::new(),
            waiting: None,
            waiting_since: 0,
            ticks: 0,
        })
    }

    /// Adds a frame that came `ticks` after the last.
    ///
    /// # Errors
    /// The file cannot be written, or the screenshot is of another size.
    pub fn add(&mut self, shot: &Screenshot, ticks: u32) -> Result<(), Error> {
        if shot.bitmap.size() != self.size {
            let mismatch = format!("a {} frame in a {} GIF", shot.bitmap.size(), self.size);
            return Err(Error::writing(&self.path)(io::Error::other(mismatch)));
        }
        if let Some(waiting) = &self.waiting {
            self.ticks += u64::from(ticks);
            if waiting.colors().eq(shot.colors()) {
                return Ok(());
            }
            if self.delay() >= MIN_DELAY {
                self.write_waiting().map_err(Error::writing(&self.path))?;
            }
        }
        self.waiting = Some(shot.clone());
        Ok(())
    }

    /// Writes the last frame and closes the file.
    ///
    /// # Errors
    /// The file cannot be written.
    pub fn finish(mut self) -> Result<(), Error> {
        self.ticks += 1;
        self.write_waiting()
            .and_then(|()| self.encoder.into_inner().map_err(io::Error::other)?.flush())
            .map_err(Error::writing(&self.path))
    }

    /// Rounding the time since the start, and not each delay, keeps errors from adding up.
    fn delay(&self) -> u64 {
        (self.ticks * 100 + self.tick_rate / 2) / self.tick_rate - self.waiting_since
    }

    fn write_waiting(&mut self) -> io::Result<()> {
        let Some(shot) = self.waiting.take() else { return Ok(()) };
        let mut delay = self.delay().max(MIN_DELAY);
        self.waiting_since += delay;
        while delay > 0 {
            let mut frame = difference(&self.written, &shot);
            frame.delay = u16::try_from(delay).unwrap_or(u16::MAX - MIN_DELAY as u16);
            delay -= u64::from(frame.delay);
            self.encoder.write_lzw_pre_encoded_frame(&frame).map_err(io::Error::other)?;
            self.written.clear();
            self.written.extend(shot.colors());
        }
        Ok(())
    }
}

/// The smallest frame that turns `before` into `shot`.
fn difference(before: &[Rgb], shot: &Screenshot) -> gif::Frame<'static> {
    let width = shot.bitmap.size().w as usize;
    let changed: Vec<bool> =
        shot.colors().enumerate().map(|(at, color)| before.get(at) != Some(&color)).collect();
    let changed_span = |(row, y): (&[bool], i32)| {
        let (first, last) = (row.iter().position(|&c| c)?, row.iter().rposition(|&c| c)?);
        Some(Rect::new(first as i32, y, (last - first + 1) as i32, 1))
    };
    let area = changed.chunks(width).zip(0..).filter_map(changed_span).reduce(Rect::union);
    let area = area.unwrap_or(Rect::at(Point::ZERO, Size::new(1, 1)));

    let with_holes = encode(shot, area, |at| changed[at]);
    // Holes break up runs, so where much has changed, as in a scroll, it can pay to have none.
    let mostly_still = changed.iter().filter(|&&c| c).count() < area.size().area() / 8;
    match with_holes {
        Some(frame) if mostly_still => frame,
        _ => {
            let frames = with_holes.into_iter().chain(encode(shot, area, |_| true));
            frames.min_by_key(|frame| frame.buffer.len()).expect("256 colours fit with no holes")
        }
    }
}

/// Compresses the pixels of `area` that are `wanted`, with a palette of just their colours.
///
/// Returns `None` if that leaves no index for the holes.
fn encode(
    shot: &Screenshot,
    area: Rect,
    wanted: impl Fn(usize) -> bool,
) -> Option<gif::Frame<'static>> {
    const HOLE: usize = 256;
    let (width, source) = (shot.bitmap.size().w, shot.bitmap.pixels());
    let mut renumbered = [None; HOLE + 1];
    let mut palette = Vec::new();
    let mut pixels = Vec::with_capacity(area.size().area());
    for row_start in (area.y..area.bottom()).map(|y| (y * width + area.x) as usize) {
        for (at, &index) in (row_start..).zip(&source[row_start..][..area.w as usize]) {
            let old = if wanted(at) { index.into() } else { HOLE };
            if renumbered[old].is_none() {
                renumbered[old] = Some(u8::try_from(palette.len() / 3).ok()?);
                palette.extend(<[u8; 3]>::from(shot.palette[index]));
            }
            pixels.extend(renumbered[old]);
        }
    }
    let mut frame = gif::Frame {
        left: area.x as u16,
        top: area.y as u16,
        width: area.w as u16,
        height: area.h as u16,
        dispose: gif::DisposalMethod::Keep,
        transparent: renumbered[HOLE],
        palette: Some(palette),
        buffer: pixels.into(),
        ..gif::Frame::default()
    };
    frame.make_lzw_pre_encoded();
    Some(frame)
}
