//! What a sheet's payload says about one cell.

use bblit_bitmap::{Point, Rect, Size};

use crate::layout::take;

/// A cell's record. A sheet's header gives the length of its records, which end after the last
/// field that any of its cells needs.
#[derive(Clone, Copy)]
pub(super) struct Record {
    /// Where its pixels are in the payload.
    pub start: u32,
    /// The part of the cell that is stored.
    pub kept: Rect,
    pub form: Form,
    /// The size before trimming.
    pub size: Size,
    pub pivot: Option<Point>,
    pub center: Option<Rect>,
}

/// How a cell's pixels are stored.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Form {
    /// Row by row, with the sheet's transparent index.
    Keyed,
    /// Row by row. None is transparent, so they can be copied without a comparison.
    Solid,
    /// As [`Spans`](bblit_bitmap::Spans).
    Spans,
}

impl Record {
    /// A record for all of a cell, with no pivot or centre.
    #[inline(always)]
    pub fn whole(start: u32, size: Size, form: Form) -> Self {
        Self { start, kept: size.into(), form, size, pivot: None, center: None }
    }

    /// The length of a record that ends with `kept`, as all do in format 1.
    pub const SHORTEST: usize = 12;
    const WITH_SIZE: usize = 16;
    const WITH_PIVOT: usize = 20;
    const WITH_CENTER: usize = 28;

    /// The kept part's x and y need only 15 bits. This one is set in x for a solid cell, and in y
    /// for spans.
    const FLAG: i32 = 1 << 15;
    /// The x of a pivot that is not there.
    const NO_PIVOT: i16 = i16::MIN;

    /// Reads a whole record. One that is too short to give a size has the `usual` one.
    #[inline(always)]
    pub fn read(record: &[u8], usual: Size) -> Option<Self> {
        let start = u32::from_le_bytes(take(&mut record.get(..Self::SHORTEST)?));
        let [x, y, w, h] = fields(record, Self::SHORTEST)?;
        let pivot = fields(record, Self::WITH_PIVOT).map(|pivot| pivot.map(|at| at as i16));
        let pivot = pivot.filter(|&[x, _]| x != Self::NO_PIVOT);
        let center = fields(record, Self::WITH_CENTER).map(|[x, y, w, h]| Rect { x, y, w, h });
        Some(Self {
            start,
            kept: Rect::new(x & !Self::FLAG, y & !Self::FLAG, w, h),
            form: match (x >= Self::FLAG, y >= Self::FLAG) {
                (_, true) => Form::Spans,
                (true, false) => Form::Solid,
                (false, false) => Form::Keyed,
            },
            size: fields(record, Self::WITH_SIZE).map_or(usual, |[w, h]| Size::new(w, h)),
            pivot: pivot.map(|[x, y]| Point::new(x.into(), y.into())),
            center: center.filter(|center| !center.is_empty()),
        })
    }

    /// The shortest length that holds all of it, in a sheet whose cells are of the `usual` size.
    #[cfg(feature = "writer")]
    pub fn len(&self, usual: Size) -> usize {
        match self {
            Self { center: Some(_), .. } => Self::WITH_CENTER,
            Self { pivot: Some(_), .. } => Self::WITH_PIVOT,
            Self { size, .. } if *size != usual => Self::WITH_SIZE,
            _ => Self::SHORTEST,
        }
    }

    /// Fills `record` with as many fields as fit.
    #[cfg(feature = "writer")]
    pub fn write(&self, record: &mut [u8]) {
        let Self { kept, size, .. } = *self;
        let near = |at: i32| at.clamp((-i16::MAX).into(), i16::MAX.into());
        let pivot = self.pivot.map_or([Self::NO_PIVOT.into(), 0], |at| [near(at.x), near(at.y)]);
        let center = self.center.unwrap_or(Rect::ZERO).intersection(size.into());
        let flag = |form| if self.form == form { Self::FLAG } else { 0 };
        let fields = [
            &[kept.x | flag(Form::Solid), kept.y | flag(Form::Spans), kept.w, kept.h][..],
            &[size.w, size.h],
            &pivot,
            &[center.x, center.y, center.w, center.h],
        ];
        let fields = fields.into_iter().flatten().flat_map(|&field| (field as u16).to_le_bytes());
        let bytes = self.start.to_le_bytes().into_iter().chain(fields);
        record.iter_mut().zip(bytes).for_each(|(out, byte)| *out = byte);
    }

    /// Whether its parts lie within the cell, and that within the `largest`.
    pub fn is_sound(&self, largest: Size) -> bool {
        let fits = |part: Rect, whole: Size| part.right() <= whole.w && part.bottom() <= whole.h;
        !self.size.is_empty()
            && fits(self.size.into(), largest)
            && fits(self.kept, self.size)
            && self.center.is_none_or(|center| fits(center, self.size))
    }
}

/// The `N` 16-bit fields that end at `end`, if the record is that long.
#[inline(always)]
fn fields<const N: usize>(record: &[u8], end: usize) -> Option<[i32; N]> {
    let fields = &mut record.get(end - 2 * N..end)?;
    Some(core::array::from_fn(|_| u16::from_le_bytes(take(fields)).into()))
}
