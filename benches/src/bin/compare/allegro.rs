//! Allegro 4's memory bitmaps, with each of its calls that can do a case.

#![expect(unsafe_code, reason = "Allegro is a C library")]

use std::ffi::{c_int, c_void};
use std::sync::Once;

use bblit_benches::workload::SCREEN;
use bblit_bitmap::{Bitmap, Point, Size};

use crate::cases::{Blits, Work};
use crate::race::{Contender, Frame};

type Handle = *mut c_void;
type Copier = unsafe extern "C" fn(Handle, Handle, c_int, c_int, c_int, c_int, c_int, c_int);
type Liner = unsafe extern "C" fn(Handle, c_int, c_int, c_int, c_int, c_int);

#[link(name = "alleg")]
unsafe extern "C" {
    fn install_allegro(system: c_int, errno: *mut c_int, atexit: Handle) -> c_int;
    fn create_bitmap_ex(depth: c_int, w: c_int, h: c_int) -> Handle;
    fn destroy_bitmap(bitmap: Handle);
    fn clear_bitmap(bitmap: Handle);
    fn get_rle_sprite(bitmap: Handle) -> Handle;
    fn destroy_rle_sprite(sprite: Handle);
    fn getpixel(bitmap: Handle, x: c_int, y: c_int) -> c_int;
    fn putpixel(bitmap: Handle, x: c_int, y: c_int, color: c_int);
    fn draw_sprite(to: Handle, sprite: Handle, x: c_int, y: c_int);
    fn draw_rle_sprite(to: Handle, sprite: Handle, x: c_int, y: c_int);
    fn blit(from: Handle, to: Handle, sx: c_int, sy: c_int, x: c_int, y: c_int, w: c_int, h: c_int);
    fn masked_blit(
        from: Handle,
        to: Handle,
        sx: c_int,
        sy: c_int,
        x: c_int,
        y: c_int,
        w: c_int,
        h: c_int,
    );
    fn rectfill(to: Handle, x1: c_int, y1: c_int, x2: c_int, y2: c_int, color: c_int);
    fn line(to: Handle, x1: c_int, y1: c_int, x2: c_int, y2: c_int, color: c_int);
    fn fastline(to: Handle, x1: c_int, y1: c_int, x2: c_int, y2: c_int, color: c_int);
    fn circle(to: Handle, x: c_int, y: c_int, radius: c_int, color: c_int);
    fn circlefill(to: Handle, x: c_int, y: c_int, radius: c_int, color: c_int);
}

/// Owns a live bitmap, which is what makes each call on it sound.
struct Picture {
    handle: Handle,
    size: Size,
    depth: c_int,
}

impl Picture {
    fn new(size: Size, depth: c_int) -> Self {
        static INSTALL: Once = Once::new();
        INSTALL.call_once(|| {
            let (no_system, errno) = (c_int::from_be_bytes(*b"NONE"), Box::leak(Box::new(0)));
            assert_eq!(unsafe { install_allegro(no_system, errno, std::ptr::null_mut()) }, 0);
        });
        let handle = unsafe { create_bitmap_ex(depth, size.w, size.h) };
        assert!(!handle.is_null(), "Allegro made no {size} bitmap");
        unsafe { clear_bitmap(handle) };
        Self { handle, size, depth }
    }

    fn from_bitmap(bitmap: &Bitmap) -> Self {
        let picture = Self::new(bitmap.size(), 8);
        for ((x, y), &pixel) in picture.points().zip(bitmap.pixels()) {
            unsafe { putpixel(picture.handle, x, y, pixel.into()) };
        }
        picture
    }

    fn points(&self) -> impl Iterator<Item = (i32, i32)> {
        (0..self.size.h).flat_map(|y| (0..self.size.w).map(move |x| (x, y)))
    }

    fn copy(&mut self, copier: Copier, from: &Self, at: Point) {
        unsafe { copier(from.handle, self.handle, 0, 0, at.x, at.y, from.size.w, from.size.h) };
    }
}

impl Drop for Picture {
    fn drop(&mut self) {
        unsafe { destroy_bitmap(self.handle) };
    }
}

impl Frame for Picture {
    fn bytes(&self) -> Option<Vec<u8>> {
        // Allegro's palette has six bits a channel, so its expanded colours are not ours.
        let pixel = |(x, y)| unsafe { getpixel(self.handle, x, y) } as u8;
        (self.depth == 8).then(|| self.points().map(pixel).collect())
    }
}

/// Owns a live run-length sprite.
struct Rle(Handle);

impl Drop for Rle {
    fn drop(&mut self) {
        unsafe { destroy_rle_sprite(self.0) };
    }
}

fn blitter<'a, T: 'a>(
    name: &'static str,
    blits: &'a Blits,
    convert: impl Fn(Picture) -> T,
    draw: impl Fn(&mut Picture, &T, Point) + 'a,
) -> Contender<'a> {
    let prepare = |(bitmap, offset)| (convert(Picture::from_bitmap(&bitmap)), offset);
    let cells: Vec<_> = blits.prepared().into_iter().map(prepare).collect();
    Contender::new(name, Picture::new(SCREEN, 8), move |screen| {
        for &(cell, at) in &blits.draws {
            draw(screen, &cells[cell].0, at + cells[cell].1);
        }
    })
}

pub fn contenders(work: &Work) -> Vec<Contender<'_>> {
    let screen = || Picture::new(SCREEN, 8);
    match work {
        Work::Blits(blits) if !blits.is_keyed() => {
            vec![blitter("Allegro blit", blits, |p| p, |to, p, at| to.copy(blit, p, at))]
        }
        Work::Blits(blits) => vec![
            blitter("Allegro masked_blit", blits, |p| p, |to, p, at| to.copy(masked_blit, p, at)),
            blitter(
                "Allegro draw_sprite",
                blits,
                |p| p,
                |to, p, at| unsafe {
                    draw_sprite(to.handle, p.handle, at.x, at.y);
                },
            ),
            blitter(
                "Allegro RLE",
                blits,
                |p| Rle(unsafe { get_rle_sprite(p.handle) }),
                |to, rle, at| unsafe {
                    draw_rle_sprite(to.handle, rle.0, at.x, at.y);
                },
            ),
        ],
        Work::Frame(_) => vec![],
        Work::FillRects(rects) => vec![Contender::new("Allegro", screen(), move |to| {
            for &(r, color) in rects {
                unsafe {
                    rectfill(to.handle, r.x, r.y, r.right() - 1, r.bottom() - 1, color.into())
                };
            }
        })],
        Work::Circles { filled, circles } => vec![Contender::new("Allegro", screen(), move |to| {
            let draw = if *filled { circlefill } else { circle };
            for &((center, radius), color) in circles {
                unsafe { draw(to.handle, center.x, center.y, radius, color.into()) };
            }
        })],
        Work::Lines(lines) => {
            let liner = |name, draw: Liner| {
                Contender::new(name, screen(), move |to| {
                    for &((a, b), color) in lines {
                        unsafe { draw(to.handle, a.x, a.y, b.x, b.y, color.into()) };
                    }
                })
            };
            vec![liner("Allegro line", line), liner("Allegro fastline", fastline)]
        }
        Work::Expand { frame, depth, .. } => {
            let (frame, window) =
                (Picture::from_bitmap(frame), Picture::new(SCREEN, *depth as c_int));
            vec![Contender::new("Allegro", window, move |to| to.copy(blit, &frame, Point::ZERO))]
        }
    }
}
