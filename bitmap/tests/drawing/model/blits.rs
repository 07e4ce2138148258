use arbitrary::{Result, Unstructured};
use bblit_bitmap::{
    Bitmap, BitmapRef, Cell, ColorMap, Displacements, Dither, Orientation, Paint, Point, Rect,
    Size, Spans, Style,
};

use super::{Spot, Stage, noise, number, side};

fn bitmap<'a>(u: &mut Unstructured, storage: &'a mut Vec<u8>) -> Result<BitmapRef<'a>> {
    let any = Size::new(side(u)?.min(140), side(u)?.min(140));
    // The usual cell sizes have kernels of their own.
    let size = *u.choose(&[any, any, any, any, Size::new(8, 8), Size::new(16, 16)])?;
    // Spans count rows in blocks of 256.
    let size = if u.ratio(1, 25)? { Size::new(size.w, 256 + size.h) } else { size };
    let stride = size.w as usize + u.choose(&[0, 0, 3, 40])?;
    let len = (size.h.max(1) as usize - 1) * stride + size.w as usize + u.choose(&[0, 9, 64])?;
    *storage = noise(len, u.arbitrary()?);
    let key = *u.choose(&[Some(0), Some(0), Some(3), Some(255), None])?;
    Ok(BitmapRef::with_stride(storage, size, stride).unwrap().with_key(key))
}

/// Noise has short runs, so this clears and fills random stretches of it.
fn with_runs(u: &mut Unstructured, bitmap: BitmapRef) -> Result<Bitmap> {
    let (mut rng, longest) = (fastrand::Rng::with_seed(u.arbitrary()?), *u.choose(&[3, 18, 90])?);
    let (key, mut left, mut is_clear) = (bitmap.key().unwrap_or(0), 0, true);
    let pixel = |x, y| {
        while left == 0 {
            (left, is_clear) = (rng.u32(0..=longest), !is_clear);
        }
        left -= 1;
        let pixel = bitmap.pixel((x, y)).unwrap();
        if is_clear { key } else { pixel ^ u8::from(pixel == key) }
    };
    Ok(Bitmap::from_fn(bitmap.size(), pixel).unwrap().with_key(key))
}

/// Encodes `bitmap` at any alignment, and usually at that of a word.
fn spans<'a>(
    u: &mut Unstructured,
    bitmap: BitmapRef,
    storage: &'a mut Vec<u8>,
) -> Result<Spans<'a>> {
    let offset = *u.choose(&[0, 0, 0, 0, 0, 1, 2, 3])?;
    *storage = [&[0; 3][..offset], &Spans::encode(bitmap).unwrap()].concat();
    Ok(Spans::new(&storage[offset..], bitmap.size()).unwrap())
}

/// Spoils some spans. They must then be refused, or draw just as they read.
fn check_damaged(
    u: &mut Unstructured,
    stage: &Stage,
    bitmap: BitmapRef,
    style: Style,
) -> Result<()> {
    let mut bytes = Spans::encode(bitmap).unwrap();
    for _ in 0..u.int_in_range(1..=3)?.min(bytes.len()) {
        let at = u.choose_index(bytes.len())?;
        bytes[at] ^= u.arbitrary::<u8>()? >> u.int_in_range(0..=7)?;
    }
    bytes.truncate(bytes.len().saturating_sub(*u.choose(&[0, 0, 0, 1, 4])?));
    let at = stage.point(u, style.orientation.size(bitmap.size()))?;
    if let Ok(sound) = Spans::new(&bytes, bitmap.size()) {
        let rect = Rect::at(at, style.orientation.size(bitmap.size()));
        stage.check(
            &("sound", sound, at, style),
            |canvas| canvas.blit(sound, at, style),
            |spot| {
                spot.within(rect).map_or(spot.beneath, |at| paint(spot, sound.into(), style, at))
            },
        );
    }
    Ok(())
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
    let kind = u.int_in_range(0..=10)?;
    let stage = Stage::new(u)?;
    let map = ColorMap::from_fn(|index| index.wrapping_mul(37).rotate_left(3) ^ 0x5a);
    let (mut storage, mut more_storage) = (Vec::new(), Vec::new());
    let (noisy, style) = (bitmap(u, &mut storage)?, style(u, &map)?);
    let runs = with_runs(u, noisy)?;
    let bitmap = if u.ratio(1, 3)? { runs.view() } else { noisy };
    match kind {
        9 => return check_displaced(u, &stage, bitmap, &mut more_storage),
        10 => return check_damaged(u, &stage, bitmap, style),
        _ => {}
    }
    let mut border = || u.choose(&[0, 0, 0, 1, 6]).copied();
    let offset = Point::new(border()?, border()?);
    let size =
        Size::new(offset.x + bitmap.size().w + border()?, offset.y + bitmap.size().h + border()?);
    // The model always reads the dense cell.
    let dense = Cell::new(bitmap, offset, size).unwrap();
    let cell = match u.arbitrary()? {
        true => Cell::of_spans(spans(u, bitmap, &mut more_storage)?, offset, size).unwrap(),
        false => dense,
    };
    check_reading(u, cell, dense)?;
    let shown = style.orientation.size(cell.size());
    let (w, h) = (i128::from(shown.w), i128::from(shown.h));
    let over = |rect: Rect, spot: Spot, sample: &dyn Fn(i128, i128) -> (i128, i128)| {
        let inside = spot.within(rect).filter(|_| !shown.is_empty());
        inside.map_or(spot.beneath, |(x, y)| paint(spot, dense, style, sample(x, y)))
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
        _ => {
            let (target, scroll) =
                (stage.rect(u)?, Point::new(number(u, 0, 99)?, number(u, 0, 99)?));
            let wrap = |at: i128, scroll: i32, side| (at + i128::from(scroll)).rem_euclid(side);
            stage.check(
                &("wrapped", cell, target, scroll, style),
                |canvas| canvas.blit_wrapped(cell, target, scroll, style),
                |spot| over(target, spot, &|x, y| (wrap(x, scroll.x, w), wrap(y, scroll.y, h))),
            );
        }
    }
    Ok(())
}

fn check_reading(u: &mut Unstructured, cell: Cell, dense: Cell) -> Result<()> {
    let Size { w, h } = cell.size();
    let at = Point::new(u.int_in_range(-34..=w)?, u.int_in_range(-1..=h)?);
    let bit = |n| u32::from(dense.opaque_pixel((at.x + n, at.y)).is_some()) << n;
    assert_eq!(cell.opaque_bits(at), (0..32).map(bit).sum(), "{cell:?} at {at:?}");
    assert_eq!(cell.opaque_pixel(at), dense.opaque_pixel(at), "{cell:?} at {at:?}");
    assert!(cell.solid_rows().all(|y| (0..w).all(|x| dense.opaque_pixel((x, y)).is_some())));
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
