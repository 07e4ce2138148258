use arbitrary::{Result, Unstructured};
use bblit_bitmap::{
    BitmapRef, Cell, ColorMap, Displacements, Dither, Orientation, Paint, Point, Rect, Size, Style,
};

use super::{Spot, Stage, noise, number, side};

fn bitmap<'a>(u: &mut Unstructured, storage: &'a mut Vec<u8>) -> Result<BitmapRef<'a>> {
    let any = Size::new(side(u)?.min(140), side(u)?.min(140));
    // The usual cell sizes have kernels of their own.
    let size = *u.choose(&[any, any, any, any, Size::new(8, 8), Size::new(16, 16)])?;
    let stride = size.w as usize + u.choose(&[0, 0, 3, 40])?;
    let len = (size.h.max(1) as usize - 1) * stride + size.w as usize + u.choose(&[0, 9, 64])?;
    *storage = noise(len, u.arbitrary()?);
    let key = *u.choose(&[Some(0), Some(0), Some(3), Some(255), None])?;
    Ok(BitmapRef::with_stride(storage, size, stride).unwrap().with_key(key))
}

fn cell<'a>(u: &mut Unstructured, storage: &'a mut Vec<u8>) -> Result<Cell<'a>> {
    let bitmap = bitmap(u, storage)?;
    let mut border = || u.choose(&[0, 0, 0, 1, 6]).copied();
    let offset = Point::new(border()?, border()?);
    let size =
        Size::new(offset.x + bitmap.size().w + border()?, offset.y + bitmap.size().h + border()?);
    Ok(Cell::new(bitmap, offset, size).unwrap())
}

fn style<'a>(u: &mut Unstructured, map: &'a ColorMap) -> Result<Style<'a>> {
    let effects = [Paint::Silhouette(u.arbitrary()?), Paint::Recolor(map), Paint::Shade(map)];
    Ok(Style {
        orientation: *u.choose(&Orientation::ALL)?,
        paint: if u.arbitrary()? { *u.choose(&effects)? } else { Paint::Copy },
        dither: if u.ratio(1, 5)? {
            Dither::sixteenths(u.int_in_range(0..=16)?)
        } else {
            Dither::SOLID
        },
    })
}

/// Paints `spot` with the pixel at `x`, `y` of the cell as it is shown: transposed, then mirrored.
fn paint(spot: Spot, cell: Cell, style: Style, (x, y): (i128, i128)) -> u8 {
    let Size { w, h } = style.orientation.size(cell.size());
    let x = if style.orientation.flips() { w - 1 - x as i32 } else { x as i32 };
    let y = if style.orientation.flops() { h - 1 - y as i32 } else { y as i32 };
    let source = cell.opaque_pixel(if style.orientation.transposes() { (y, x) } else { (x, y) });
    let covered = style.dither.covers(spot.screen.0 as i32, spot.screen.1 as i32);
    match (source.filter(|_| covered), style.paint) {
        (None, _) => spot.beneath,
        (Some(pixel), Paint::Copy) => pixel,
        (Some(_), Paint::Silhouette(color)) => color,
        (Some(pixel), Paint::Recolor(map)) => map[pixel],
        (Some(_), Paint::Shade(map)) => map[spot.beneath],
    }
}

/// Checks one blit, of any kind, that `u` describes.
pub fn check(u: &mut Unstructured) -> Result<()> {
    let kind = u.int_in_range(0..=9)?;
    let stage = Stage::new(u)?;
    let map = ColorMap::from_fn(|index| index.wrapping_mul(37).rotate_left(3) ^ 0x5a);
    let (mut storage, mut field_storage) = (Vec::new(), Vec::new());
    let (cell, style) = (cell(u, &mut storage)?, style(u, &map)?);
    let shown = style.orientation.size(cell.size());
    let (w, h) = (i128::from(shown.w), i128::from(shown.h));
    let over = |rect: Rect, spot: Spot, sample: &dyn Fn(i128, i128) -> (i128, i128)| {
        let inside = spot.within(rect).filter(|_| !shown.is_empty());
        inside.map_or(spot.beneath, |(x, y)| paint(spot, cell, style, sample(x, y)))
    };

    match kind {
        0..=6 => {
            let at = stage.point(u, shown)?;
            stage.check(
                &("blit", cell, at, style),
                |canvas| canvas.blit(cell, at, style),
                |spot| over(Rect::at(at, shown), spot, &|x, y| (x, y)),
            );
        }
        7 => {
            let target = stage.rect(u)?;
            let nearest =
                |at: i128, from: i128, to: i32| (2 * at + 1) * from / (2 * i128::from(to));
            stage.check(
                &("scaled", cell, target, style),
                |canvas| canvas.blit_scaled(cell, target, style),
                |spot| {
                    over(target, spot, &|x, y| (nearest(x, w, target.w), nearest(y, h, target.h)))
                },
            );
        }
        8 => {
            let (target, scroll) =
                (stage.rect(u)?, Point::new(number(u, 0, 99)?, number(u, 0, 99)?));
            let wrap = |at: i128, scroll: i32, side| (at + i128::from(scroll)).rem_euclid(side);
            stage.check(
                &("wrapped", cell, target, scroll, style),
                |canvas| canvas.blit_wrapped(cell, target, scroll, style),
                |spot| over(target, spot, &|x, y| (wrap(x, scroll.x, w), wrap(y, scroll.y, h))),
            );
        }
        _ => check_displaced(u, &stage, cell.bitmap(), &mut field_storage)?,
    }
    Ok(())
}

fn check_displaced(
    u: &mut Unstructured,
    stage: &Stage,
    source: BitmapRef,
    storage: &mut Vec<u8>,
) -> Result<()> {
    let field = bitmap(u, storage)?;
    let at = stage.point(u, field.size())?;
    let offsets = Displacements::from_fn(|index| [index as i8, (index % 11) as i8 - 5]);
    let read = |spot: Spot| {
        let (x, y) = spot.within(Rect::at(at, field.size()))?;
        let [dx, dy] =
            offsets.0[usize::from(Cell::from(field).opaque_pixel((x as i32, y as i32))?)];
        let nearest = |at: i128, by: i8, side: i32| {
            (at + i128::from(by)).min(i128::from(side) - 1).max(0) as i32
        };
        let Size { w, h } = source.size();
        Cell::from(source).opaque_pixel((nearest(spot.x, dx, w), nearest(spot.y, dy, h)))
    };
    stage.check(
        &("displaced", source, field, at),
        |canvas| canvas.blit_displaced(source, field, at, &offsets),
        |spot| read(spot).unwrap_or(spot.beneath),
    );
    Ok(())
}
