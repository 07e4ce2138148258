use arbitrary::{Result, Unstructured};
use bblit_bitmap::{Canvas, ColorMap, Dither, Point, Rect, Size};

use super::{Spot, Stage, number};

const INK: u8 = 200;

type Pixel = (i128, i128);

fn wide(point: Point) -> Pixel {
    (point.x.into(), point.y.into())
}

/// One pixel for each step of the longer axis, at the true line's nearest; a tie goes onward.
fn on_line(a: Pixel, b: Pixel, pixel: Pixel) -> bool {
    let steep = (a.1 - b.1).abs() > (a.0 - b.0).abs();
    let [a, b, (along, across)] = [a, b, pixel].map(|(x, y)| if steep { (y, x) } else { (x, y) });
    let (a, b) = (a.min(b), a.max(b));
    let (run, rise) = ((b.0 - a.0).max(1), b.1 - a.1);
    let risen = (2 * (along - a.0) * rise.abs() + run) / (2 * run);
    (a.0..=b.0).contains(&along) && across == a.1 + rise.signum() * risen
}

fn on_edges([a, b, c]: [Pixel; 3], pixel: Pixel) -> bool {
    on_line(a, b, pixel) || on_line(b, c, pixel) || on_line(c, a, pixel)
}

fn in_triangle([a, b, c]: [Pixel; 3], (x, y): Pixel) -> bool {
    let side = |p: Pixel, q: Pixel| ((q.0 - p.0) * (y - p.1) - (q.1 - p.1) * (x - p.0)).signum();
    (side(a, b) + side(b, c) + side(c, a)).abs() == 3 || on_edges([a, b, c], (x, y))
}

/// A box with a quarter of a `corner`-sized ellipse in each corner.
#[derive(Clone, Copy, Debug)]
struct Oval {
    top_left: Pixel,
    size: Pixel,
    corner: Pixel,
}

impl Oval {
    fn contains(self, (x, y): Pixel) -> bool {
        let ((w, h), (x, y)) = (self.corner, (x - self.top_left.0, y - self.top_left.1));
        if !(0..self.size.0).contains(&x) || !(0..self.size.1).contains(&y) {
            return false;
        }
        // Half pixels from the ellipse's centre. Its middle rows and columns are always whole.
        let across = w - 1 - 2 * x.min(self.size.0 - 1 - x);
        let up = h - 1 - 2 * y.min(self.size.1 - 1 - y);
        let squared = |n: i128| (n as u128).pow(2);
        across <= 1 || up <= 1 || squared(across * h) <= squared(w * h) - squared(up * w)
    }

    fn on_outline(self, (x, y): Pixel) -> bool {
        let neighbors = [(x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)];
        self.contains((x, y)) && !neighbors.into_iter().all(|pixel| self.contains(pixel))
    }
}

/// Checks one shape, of any kind, that `u` describes.
pub fn check(u: &mut Unstructured) -> Result<()> {
    let kind = u.int_in_range(0..=15)?;
    let stage = Stage::new(u)?;
    let rect = stage.rect(u)?;
    let mut point = || stage.point(u, Size::ZERO);
    let corners @ [a, b, _] = [point()?, point()?, point()?];
    let radius = number(u, rect.w.clamp(0, 300) / 2, 3)?;
    // A huge circle shows something only if its rim is near.
    let center = if u.ratio(1, 4)? { a - Point::new(radius / 5 * 3, radius / 5 * 4) } else { a };
    let dither = Dither::sixteenths(u.int_in_range(0..=16)?);

    let (size, r) = ((i128::from(rect.w), i128::from(rect.h)), i128::from(radius));
    let ellipse = Oval { top_left: wide(rect.top_left()), size, corner: size };
    let round = (2 * r + 1).min(size.0).min(size.1);
    let rounded = Oval { corner: (round, round), ..ellipse };
    let square = Oval { corner: (0, 0), ..ellipse };
    let across = (2 * r + 1, 2 * r + 1);
    let circle =
        Oval { top_left: (wide(center).0 - r, wide(center).1 - r), size: across, corner: across };

    let what = (kind, rect, corners, center, radius);
    let check = |draw: &dyn Fn(&mut Canvas), covers: &dyn Fn(Pixel) -> bool| {
        stage.check(&what, draw, |spot| if covers((spot.x, spot.y)) { INK } else { spot.beneath });
    };
    let over =
        |rect: Rect, spot: Spot, color: u8| spot.within(rect).map_or(spot.beneath, |_| color);
    match kind {
        0 => check(&|c| c.clear(INK), &|_| true),
        1 => check(&|c| c.set_pixel(a, INK), &|p| p == wide(a)),
        2 => check(&|c| c.line(a, b, INK), &|p| on_line(wide(a), wide(b), p)),
        3 => check(&|c| c.line(b, a, INK), &|p| on_line(wide(a), wide(b), p)),
        4 => check(&|c| c.rect(rect, INK), &|p| square.on_outline(p)),
        5 => check(&|c| c.fill_rect(rect, INK), &|p| square.contains(p)),
        6 => check(&|c| c.rounded_rect(rect, radius, INK), &|p| rounded.on_outline(p)),
        7 => check(&|c| c.fill_rounded_rect(rect, radius, INK), &|p| rounded.contains(p)),
        8 => check(&|c| c.circle(center, radius, INK), &|p| circle.on_outline(p)),
        9 => check(&|c| c.fill_circle(center, radius, INK), &|p| circle.contains(p)),
        10 => check(&|c| c.ellipse(rect, INK), &|p| ellipse.on_outline(p)),
        11 => check(&|c| c.fill_ellipse(rect, INK), &|p| ellipse.contains(p)),
        12 => check(&|c| c.triangle(corners, INK), &|p| on_edges(corners.map(wide), p)),
        13 => check(&|c| c.fill_triangle(corners, INK), &|p| in_triangle(corners.map(wide), p)),
        14 => {
            let negative = ColorMap::from_fn(|index| !index);
            stage.check(&what, |c| c.shade_rect(rect, &negative), |s| over(rect, s, !s.beneath));
        }
        _ => stage.check(
            &what,
            |c| c.dither_rect(rect, INK, dither),
            |spot| {
                let covered = dither.covers(spot.screen.0 as i32, spot.screen.1 as i32);
                over(rect, spot, if covered { INK } else { spot.beneath })
            },
        ),
    }
    Ok(())
}
