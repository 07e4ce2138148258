//! SDL2's software surfaces, plain and run-length encoded.

#![expect(unsafe_code, reason = "SDL is a C library")]

use std::ptr::{null, null_mut};

use bblit_benches::workload::SCREEN;
use bblit_bitmap::{Bitmap, Palette, Point, Rect, Rgb, Size};
use sdl2_sys::SDL_PixelFormatEnum::{
    self, SDL_PIXELFORMAT_INDEX8, SDL_PIXELFORMAT_RGB565, SDL_PIXELFORMAT_XRGB8888,
};
use sdl2_sys::{self as sdl, SDL_Color, SDL_Rect};

use crate::cases::{Blits, CROWD_SCREEN, Depth, Work};
use crate::race::{Contender, Frame};

/// Owns a live surface, which is what makes each call on it sound.
struct Surface(*mut sdl::SDL_Surface);

impl Surface {
    fn new(size: Size, format: SDL_PixelFormatEnum) -> Self {
        let surface =
            unsafe { sdl::SDL_CreateRGBSurfaceWithFormat(0, size.w, size.h, 0, format as u32) };
        assert!(!surface.is_null(), "SDL made no {size} surface");
        Self(surface)
    }

    /// With equal palettes on both sides, SDL takes its fastest path.
    fn indexed(size: Size) -> Self {
        let grays = Palette::from_colors((0..=255).map(|i| Rgb::new(i, i, i)));
        Self::new(size, SDL_PIXELFORMAT_INDEX8).with_palette(&grays)
    }

    fn with_palette(self, palette: &Palette) -> Self {
        let colors = palette.0.map(|Rgb { r, g, b }| SDL_Color { r, g, b, a: 255 });
        unsafe { sdl::SDL_SetPaletteColors((*(*self.0).format).palette, colors.as_ptr(), 0, 256) };
        self
    }

    fn from_bitmap(bitmap: &Bitmap, rle: bool) -> Self {
        let surface = Self::indexed(bitmap.size());
        for (y, row) in bitmap.view().rows().enumerate() {
            unsafe { surface.row(y).copy_from(row.as_ptr(), row.len()) };
        }
        if let Some(key) = bitmap.key() {
            unsafe { sdl::SDL_SetColorKey(surface.0, 1, key.into()) };
            unsafe { sdl::SDL_SetSurfaceRLE(surface.0, rle.into()) };
        }
        surface
    }

    fn row(&self, y: usize) -> *mut u8 {
        let surface = unsafe { &*self.0 };
        surface.pixels.cast::<u8>().wrapping_add(y * surface.pitch as usize)
    }

    fn blit(&mut self, source: &Self, Point { x, y }: Point) {
        unsafe { sdl::SDL_UpperBlit(source.0, null(), self.0, &mut SDL_Rect { x, y, w: 0, h: 0 }) };
    }
}

impl Drop for Surface {
    fn drop(&mut self) {
        unsafe { sdl::SDL_FreeSurface(self.0) };
    }
}

impl Frame for Surface {
    fn bytes(&self) -> Option<Vec<u8>> {
        let surface = unsafe { &*self.0 };
        let width = surface.w as usize * usize::from(unsafe { (*surface.format).BytesPerPixel });
        let row = |y| unsafe { std::slice::from_raw_parts(self.row(y), width) };
        Some((0..surface.h as usize).flat_map(row).copied().collect())
    }
}

/// Owns a live software renderer, and the surface under it.
struct Renderer(*mut sdl::SDL_Renderer, Surface);

impl Renderer {
    fn new(surface: Surface) -> Self {
        // The driver's own lines, and not the default, which is a list of points.
        unsafe { sdl::SDL_SetHint(c"SDL_RENDER_LINE_METHOD".as_ptr(), c"2".as_ptr()) };
        let renderer = unsafe { sdl::SDL_CreateSoftwareRenderer(surface.0) };
        assert_ne!(renderer, null_mut(), "SDL made no software renderer");
        Self(renderer, surface)
    }
}

impl Drop for Renderer {
    fn drop(&mut self) {
        unsafe { sdl::SDL_DestroyRenderer(self.0) };
    }
}

impl Frame for Renderer {
    fn bytes(&self) -> Option<Vec<u8>> {
        self.1.bytes()
    }
}

fn blitter(blits: &Blits, screen: Size, rle: bool) -> Contender<'_> {
    let prepare = |(bitmap, offset)| (Surface::from_bitmap(&bitmap, rle), offset);
    let cells: Vec<_> = blits.prepared().into_iter().map(prepare).collect();
    Contender::new(if rle { "SDL2 RLE" } else { "SDL2" }, Surface::indexed(screen), move |screen| {
        for &(cell, at) in &blits.draws {
            screen.blit(&cells[cell].0, at + cells[cell].1);
        }
    })
}

pub fn contenders(work: &Work) -> Vec<Contender<'_>> {
    match work {
        Work::Blits(blits) => vec![blitter(blits, SCREEN, false), blitter(blits, SCREEN, true)],
        Work::Frame(blits) => vec![blitter(blits, CROWD_SCREEN, true)],
        Work::FillRects(rects) => {
            vec![Contender::new("SDL2", Surface::indexed(SCREEN), move |screen| {
                for &(Rect { x, y, w, h }, color) in rects {
                    unsafe { sdl::SDL_FillRect(screen.0, &SDL_Rect { x, y, w, h }, color.into()) };
                }
            })]
        }
        Work::Circles { .. } => vec![],
        Work::Lines(lines) => {
            vec![Contender::new(
                "SDL2",
                Renderer::new(Surface::indexed(SCREEN)),
                move |renderer| unsafe {
                    // One colour, and the first to be found: SDL searches the palette for every line.
                    sdl::SDL_SetRenderDrawColor(renderer.0, 1, 1, 1, 255);
                    for &((from, to), _) in lines {
                        sdl::SDL_RenderDrawLine(renderer.0, from.x, from.y, to.x, to.y);
                    }
                    sdl::SDL_RenderFlush(renderer.0);
                },
            )]
        }
        Work::Expand { frame, palette, depth } => {
            let frame = Surface::from_bitmap(frame, false).with_palette(palette);
            let format = match depth {
                Depth::Rgb565 => SDL_PIXELFORMAT_RGB565,
                Depth::Xrgb8888 => SDL_PIXELFORMAT_XRGB8888,
            };
            let window = Surface::new(SCREEN, format);
            vec![Contender::new("SDL2", window, move |window| window.blit(&frame, Point::ZERO))]
        }
    }
}
