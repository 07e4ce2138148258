use crate::notes::Call;
use crate::{BitmapRef, Canvas, Point};

/// What each index of a displacement field means: how far away, `[dx, dy]`, a pixel is read from.
///
/// Keep the field still and change this table to animate a ripple, or redraw the field.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Displacements(pub [[i8; 2]; 256]);

impl Displacements {
    /// The table in which each index means `offset(index)`.
    pub fn from_fn(mut offset: impl FnMut(u8) -> [i8; 2]) -> Self {
        Self(core::array::from_fn(|index| offset(index as u8)))
    }
}

impl Canvas<'_> {
    /// Draws a distorted part of `source`, for shockwaves, ripples and lenses.
    ///
    /// `source` lies at the origin, and `field` is laid over it `at` a point. Under each opaque
    /// pixel of the field, the source is read at that pixel's offset, or at its nearest edge.
    /// Nothing else is drawn, so blit `source` first. The cost follows the field's visible area.
    pub fn blit_displaced<'s>(
        &mut self,
        source: impl Into<BitmapRef<'s>>,
        field: impl Into<BitmapRef<'s>>,
        at: impl Into<Point>,
        offsets: &Displacements,
    ) {
        self.displace(source.into(), field.into(), at.into(), offsets);
    }

    fn displace(
        &mut self,
        source: BitmapRef<'_>,
        field: BitmapRef<'_>,
        at: Point,
        offsets: &Displacements,
    ) {
        let (x, y) = self.locate(at);
        if self.is_noting() {
            let digest = Call::Displaced.digest().words([at.x as u32, at.y as u32]);
            let digest = self.with_cell(self.with_cell(digest, &source.into()), &field.into());
            let digest = digest.bytes(bytemuck::cast_slice(&offsets.0));
            return self.note_box((x, y), field.size, digest, false);
        }
        let Some(clipped) = self.clip(x, y, field.size).filter(|_| !source.size.is_empty()) else {
            return;
        };
        // Further out than this, every read lands on the edge anyway, and sums cannot overflow.
        let near = |at: i32| at.clamp(-(1 << 20), 1 << 20);
        let first = Point::new(near(at.x), near(at.y)) + clipped.part.top_left();
        for (indices, row) in field.part(clipped.part).rows().zip(0..) {
            let target = self.pixels_from(clipped.area.top_left() + Point::new(0, row));
            for ((&index, out), x) in indices.iter().zip(target).zip(first.x..) {
                if Some(index) == field.key {
                    continue;
                }
                let [dx, dy] = offsets.0[usize::from(index)].map(i32::from);
                let x = (x + dx).min(source.size.w - 1).max(0);
                let y = (first.y + row + dy).min(source.size.h - 1).max(0);
                let pixel = source.pixels[source.index_of(Point::new(x, y))];
                if Some(pixel) != source.key {
                    *out = pixel;
                }
            }
        }
    }
}
