//! A canvas that takes notes of drawing calls, in place of drawing them.
//!
//! Every drawing call starts by asking [`Canvas::is_noting`]. If so, it hashes all that decides its
//! pixels, and mixes that into the digest of each cell that it could touch.

use core::ops::Range;

use crate::cell::Pixels;
use crate::{BitmapRef, Canvas, Cell, Digest, Dither, Paint, Point, Rect, SimdLevel, Size, Style};

/// The words before the cells.
const COLUMNS: usize = 0;
const FRAME: usize = 1;
const CALLS: usize = 2;
const TEXT_COLUMNS: usize = 3;
const TEXT_ROWS: usize = 4;
const HEADER: usize = 5;

/// For each 8x8 cell of a screen, a digest of the drawing calls that touch it.
///
/// Where two frames' digests are equal so are their pixels, barring a chance of one in 2^32. So a
/// display can find what has changed before it draws anything. An opaque call wipes out the calls
/// beneath it, so that hidden changes do not count.
///
/// ```
/// use bblit_bitmap::{Notes, Size};
///
/// const SCREEN: Size = Size::new(32, 8);
/// let cells = |frame, ball_x| {
///     let mut memory = [0; Notes::memory_words(SCREEN)];
///     let notes = Notes::take(&mut memory, SCREEN, frame, |canvas| {
///         canvas.clear(0);
///         canvas.fill_circle((ball_x, 4), 2, 1);
///     });
///     notes.cells().to_vec()
/// };
/// let (before, after) = (cells(0, 11), cells(1, 12));
/// assert_eq!([0, 1, 2, 3].map(|n| before[n] != after[n]), [false, true, false, false]);
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Notes<'a> {
    words: &'a [u32],
}

impl<'a> Notes<'a> {
    /// The side of a cell, in pixels.
    pub const CELL: usize = 8;

    /// How much memory the notes on a screen of `size` take.
    pub const fn memory_words(size: Size) -> usize {
        HEADER + (size.w as usize).div_ceil(Self::CELL) * (size.h as usize).div_ceil(Self::CELL)
    }

    /// Hands `draw` a canvas of `size` that takes notes in `memory`.
    ///
    /// Give each frame a `frame` number of its own. It stands in for pixels that have no
    /// [version](BitmapRef::with_version), so that they always count as changed.
    ///
    /// # Panics
    /// If `memory` is shorter than [`memory_words`](Self::memory_words), or `size` is negative.
    pub fn take(
        memory: &'a mut [u32],
        size: Size,
        frame: u32,
        draw: impl FnOnce(&mut Canvas),
    ) -> Self {
        let words = &mut memory[..Self::memory_words(size)];
        words.fill(0);
        (words[COLUMNS], words[FRAME]) = ((size.w as u32).div_ceil(Self::CELL as u32), frame);
        let blank = Canvas::over(&mut [], size, 0, SimdLevel::best());
        draw(&mut Canvas { notes: Some(words), is_direct: false, ..blank });
        Self { words }
    }

    /// The digests, row by row.
    pub fn cells(self) -> &'a [u32] {
        &self.words[HEADER..]
    }

    /// How many calls touched the screen.
    pub fn calls(self) -> u32 {
        self.words[CALLS]
    }

    /// Where the frame has text.
    pub fn text_extent(self) -> TextExtent {
        TextExtent { columns: self.words[TEXT_COLUMNS], rows: self.words[TEXT_ROWS] }
    }
}

/// The columns and rows that a frame's text may reach, for [`Canvas::with_text_extent`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TextExtent {
    /// A bit for each 16 columns. Those that are 512 apart share one.
    columns: u32,
    /// A bit for each 8 rows.
    rows: u32,
}

impl TextExtent {
    fn of(corner: Point, size: Size) -> Self {
        let bits = |start: i32, length: i32, shift: u32| {
            let (first, last) =
                (start as u32 >> shift, start.wrapping_add(length - 1) as u32 >> shift);
            (u32::MAX >> 31_u32.saturating_sub(last.wrapping_sub(first))).rotate_left(first)
        };
        Self { columns: bits(corner.x, size.w, 4), rows: bits(corner.y, size.h, 3) }
    }
}

/// The kinds of drawing call, which keep equal arguments from giving equal digests.
#[derive(Clone, Copy)]
pub(crate) enum Call {
    Blit,
    Displaced,
    Fill,
    FilledOval,
    Line,
    Oval,
    Painted,
    Scaled,
    Summary,
    Text,
    Triangle,
    Wrapped,
}

impl Call {
    #[inline(always)]
    pub fn digest(self) -> Digest {
        Digest::EMPTY.word(self as u32)
    }
}

impl Digest {
    /// This digest, followed by what `cell` looks like. It takes constant time, but for a
    /// [`Bitmap`](crate::Bitmap) that has been written since it was last asked. `None` if the
    /// pixels have no [version](BitmapRef::with_version).
    #[inline]
    pub fn cell(self, cell: &Cell<'_>) -> Option<Self> {
        let (bytes, origin, layout) = match cell.pixels() {
            Pixels::Dense(BitmapRef { pixels, stride, key, origin, .. }) => {
                (pixels, origin, (stride as u32) << 9 | key.map_or(256, u32::from))
            }
            Pixels::Spans(spans) => (spans.bytes(), spans.origin, u32::MAX),
        };
        let (address, kept) = (bytes.as_ptr().addr() as u64, cell.bounds());
        let digest = if usize::BITS > 32 { self.word((address >> 32) as u32) } else { self };
        let digest = digest.word(address as u32).word(origin.version()?);
        let digest = digest.word(layout).pair(kept.x, kept.y).pair(kept.w, kept.h);
        Some(digest.pair(cell.size().w, cell.size().h))
    }

    /// This digest, followed by `style` and any table that it names.
    #[inline]
    pub fn style(self, style: &Style<'_>) -> Self {
        let (paint, color, digest) = match style.paint {
            Paint::Copy => (0, 0, self),
            Paint::Silhouette(color) => (1, color, self),
            Paint::Recolor(map) => (2, 0, self.bytes(&map.0)),
            Paint::Shade(map) => (3, 0, self.bytes(&map.0)),
        };
        digest.word(u32::from_le_bytes([
            paint,
            color,
            style.orientation.bits(),
            style.dither.share(),
        ]))
    }
}

impl Canvas<'_> {
    /// Whether this canvas only takes [`Notes`], and has no pixels.
    #[inline(always)]
    pub fn is_noting(&self) -> bool {
        self.notes.is_some()
    }

    /// Makes this piece of a screen skip text, if the frame's notes show that none reaches it.
    ///
    /// Other calls are clipped in a moment, but text must be formatted to learn how far it runs.
    pub fn with_text_extent(self, text: TextExtent) -> Self {
        let own = TextExtent::of(self.screen, self.size);
        Self { skips_text: own.columns & text.columns == 0 || own.rows & text.rows == 0, ..self }
    }

    /// Takes one note in place of many drawing calls inside `area`, all of whose pixels follow from
    /// `digest` and from where the area lies. On a canvas that has pixels it does nothing.
    pub fn note_summary(&mut self, area: impl Into<Rect>, digest: Digest) {
        let area = area.into();
        let digest = Call::Summary.digest().word(digest.value());
        self.note_box(self.locate(area.top_left()), area.size(), digest, false);
    }

    #[cold]
    #[inline(never)]
    pub(crate) fn note_blit(&mut self, cell: Cell<'_>, (x, y): (i64, i64), style: Style<'_>) {
        let kept = style.orientation.rect(cell.bounds(), cell.size());
        let Some(clipped) = self.clip(x + i64::from(kept.x), y + i64::from(kept.y), kept.size())
        else {
            return;
        };
        let digest = Call::Blit.digest().pair(clipped.part.x, clipped.part.y);
        let digest = self.with_cell(digest, &cell).style(&style);
        let is_opaque = cell.bitmap().is_some_and(|bitmap| bitmap.key.is_none())
            && style.dither == Dither::SOLID
            && !matches!(style.paint, Paint::Shade(_));
        self.note_area(clipped.area, digest, is_opaque);
    }

    /// [`Digest::cell`], with the frame's number in place of pixels that have no version.
    #[inline]
    pub(crate) fn with_cell(&self, digest: Digest, cell: &Cell<'_>) -> Digest {
        let frame = || self.notes.as_ref().map_or(0, |words| words[FRAME]);
        digest.cell(cell).unwrap_or_else(|| digest.word(frame()))
    }

    #[cold]
    #[inline(never)]
    pub(crate) fn note_fill(&mut self, area: Rect, color: u8) {
        self.note_area(area, Call::Fill.digest().word(color.into()), true);
    }

    /// Notes glyphs that lie inside `area`.
    pub(crate) fn note_text(&mut self, area: Rect, digest: Digest) {
        let Some(clipped) = self.clip(area.x.into(), area.y.into(), area.size()) else { return };
        let extent = TextExtent::of(self.on_screen(clipped.area.top_left()), clipped.area.size());
        if let Some(words) = &mut self.notes {
            words[TEXT_COLUMNS] |= extent.columns;
            words[TEXT_ROWS] |= extent.rows;
        }
        self.note_area(clipped.area, digest, false);
    }

    /// Notes a shape that lies within the box round `corners`, which with `details` decide it.
    #[cold]
    #[inline(never)]
    pub(crate) fn note_shape(&mut self, call: Call, corners: &[(i64, i64)], details: &[u32]) {
        let mut digest = call.digest().words(details.iter().copied());
        let (mut low, mut high) = (corners[0], corners[0]);
        for &(x, y) in corners {
            (low, high) = ((low.0.min(x), low.1.min(y)), (high.0.max(x), high.1.max(y)));
            // `x` and `y` count from the clip's corner, which may move.
            let (x, y) = (x + i64::from(self.screen.x), y + i64::from(self.screen.y));
            digest = digest.words([x, x >> 32, y, y >> 32].map(|half| half as u32));
        }
        let (columns, rows) = (self.columns(low.0..high.0 + 1), self.rows(low.1..high.1 + 1));
        if !columns.is_empty() && !rows.is_empty() {
            let (w, h) = ((columns.end - columns.start) as i32, (rows.end - rows.start) as i32);
            self.note_area(Rect::new(columns.start as i32, rows.start as i32, w, h), digest, false);
        }
    }

    /// Notes a call that draws inside a box, as `digest` and the box's place decide.
    #[inline(never)]
    pub(crate) fn note_box(&mut self, at: (i64, i64), size: Size, digest: Digest, is_opaque: bool) {
        if let Some(clipped) = self.clip(at.0, at.1, size) {
            let Rect { x, y, .. } = clipped.part;
            let digest = digest.words([x, y, size.w, size.h].map(|number| number as u32));
            self.note_area(clipped.area, digest, is_opaque);
        }
    }

    /// Mixes `digest`, and where the visible `area` is, into each cell that the area touches.
    #[inline(never)]
    fn note_area(&mut self, area: Rect, digest: Digest, is_opaque: bool) {
        const CELL: usize = Notes::CELL;

        let corner = self.on_screen(area.top_left());
        let Some((header, cells)) =
            self.notes.as_mut().and_then(|words| words.split_first_chunk_mut::<HEADER>())
        else {
            return;
        };
        header[CALLS] = header[CALLS].wrapping_add(1);
        let digest = digest.pair(corner.x, corner.y).pair(area.w, area.h).value();
        let (left, top) = (usize::from(corner.x as u16), usize::from(corner.y as u16));
        let (right, bottom) = (left + area.w as usize, top + area.h as usize);
        let touched = |start: usize, end: usize| start / CELL..end.div_ceil(CELL);
        let covered = |start: usize, end: usize| start.div_ceil(CELL)..end / CELL;
        let stride = header[COLUMNS] as usize;
        let (columns, rows) = (touched(left, right), touched(top, bottom));
        let hidden = (covered(left, right), covered(top, bottom));
        if !is_opaque || hidden != (columns.clone(), rows.clone()) {
            let mix = |cell: u32| (cell ^ digest).wrapping_mul(0x9e37_79b1).rotate_left(15);
            update(cells, stride, columns, rows, mix);
        }
        if is_opaque {
            update(cells, stride, hidden.0, hidden.1, |_| digest);
        }
    }
}

#[inline(always)]
fn update(
    cells: &mut [u32],
    stride: usize,
    columns: Range<usize>,
    rows: Range<usize>,
    change: impl Fn(u32) -> u32,
) {
    for row in rows {
        let run = cells.get_mut(row * stride + columns.start..row * stride + columns.end);
        // A build for size unrolls no loops, and a backdrop has over a thousand cells.
        let (fours, rest) = run.unwrap_or_default().as_chunks_mut();
        for [a, b, c, d] in fours {
            (*a, *b) = (change(*a), change(*b));
            (*c, *d) = (change(*c), change(*d));
        }
        for cell in rest {
            *cell = change(*cell);
        }
    }
}
