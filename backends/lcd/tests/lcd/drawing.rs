//! Frames made of drawing calls: the panel equals the whole frame, and only what changed is drawn.

use std::cell::RefCell;

use bblit_bitmap::{
    Align, Bitmap, BitmapRef, Canvas, Cell, ColorMap, Displacements, Dither, Font, Orientation,
    Paint, Palette, Point, Rect, Rgb, Size, Style, TextStyle,
};
use bblit_lcd::{Board, Mode, Panel, REFRESH_FRAMES, Source};
use fastrand::Rng;

use crate::random::{self, VARIANTS};
use crate::rig::{self, Interface, Rig};

const COLORS: u8 = 12;
const KINDS: usize = 20;

/// One drawing call. Each of its arguments comes from one of `numbers`, so that changing one number
/// changes the call as little as can be.
#[derive(Clone, Debug)]
struct Call {
    kind: usize,
    numbers: [i32; 20],
}

/// Calls, and all the things that they draw, any of which may be written between frames.
struct Scene {
    size: Size,
    palette: Palette,
    calls: Vec<Call>,
    bitmaps: [Bitmap; 3],
    slice: [u8; 12 * 12],
    table: ColorMap,
    offsets: Displacements,
}

fn noise(rng: &mut Rng, size: Size) -> Bitmap {
    Bitmap::from_fn(size, |_, _| rng.u8(..COLORS)).unwrap()
}

impl Call {
    fn random(rng: &mut Rng) -> Self {
        Self { kind: rng.usize(..KINDS), numbers: std::array::from_fn(|_| rng.i32(0..1 << 20)) }
    }

    fn draw(&self, canvas: &mut Canvas, scene: &Scene) {
        let number = |n: usize, count: i32| self.numbers[n].rem_euclid(count);
        let point = |n| {
            Point::new(number(n, scene.size.w + 20) - 15, number(n + 1, scene.size.h + 20) - 15)
        };
        let (at, color) = (point(0), number(2, COLORS.into()) as u8);
        let rect = Rect::at(at, Size::new(number(3, 50), number(4, 50)));
        let dither = Dither::sixteenths(number(5, 40) as u8);
        let paints =
            [Paint::Silhouette(color), Paint::Recolor(&scene.table), Paint::Shade(&scene.table)];
        let paint = paints.get(number(6, 6) as usize).copied().unwrap_or(Paint::Copy);
        let style = Style { orientation: Orientation::ALL[number(7, 8) as usize], paint, dither };
        let source = match scene.bitmaps.get(number(8, 4) as usize) {
            Some(bitmap) => bitmap.view(),
            None => BitmapRef::new(&scene.slice, (12, 12)).unwrap(),
        };
        let source = source.crop((number(9, 3), 0, 99, 5 + number(10, 40)));
        let source = source.with_key([None, Some(0), Some(1)][number(11, 3) as usize]);
        let cell =
            Cell::new(source, Point::new(number(12, 3), 1), Size::new(44 + number(13, 3), 46))
                .unwrap();
        let text = TextStyle::new(color).painted(paint).wrap(20 + number(3, 80));
        let text = text.align([Align::Left, Align::Center, Align::Right][number(12, 3) as usize]);
        let text = if number(13, 2) == 0 { text.shadow(number(4, 4) as u8) } else { text };
        let text = text.spacing(number(9, 3) as i16 - 1, number(10, 5) as i16 - 2);

        let everything = Rect::from(scene.size);
        let clip =
            if number(14, 3) == 0 { Rect::at(point(15), Size::new(70, 60)) } else { everything };
        let mut canvas = canvas.clipped(clip);
        let canvas = &mut canvas.translated((number(17, 3), -number(18, 3)));
        let corners = [at, point(3), at + Point::new(number(5, 30), 9)];
        match self.kind {
            0 => canvas.blit(source, at, style),
            1 => canvas.blit(cell, at, style),
            2 => canvas.blit_scaled(cell, rect, style),
            3 => canvas.blit_wrapped(source, rect, point(18), style),
            4 => canvas.blit_displaced(source, &scene.bitmaps[0], at, &scene.offsets),
            5 => canvas.set_pixel(at, color),
            6 => canvas.fill_rect(rect, color),
            7 => canvas.rect(rect, color),
            8 => canvas.shade_rect(rect, &scene.table),
            9 => canvas.dither_rect(rect, color, dither),
            10 => canvas.line(at, point(3), color),
            11 if number(6, 2) == 0 => canvas.triangle(corners, color),
            11 => canvas.fill_triangle(corners, color),
            12 if number(6, 2) == 0 => canvas.circle(at, number(3, 30), color),
            12 => canvas.fill_circle(at, number(3, 30), color),
            13 if number(6, 2) == 0 => canvas.ellipse(rect, color),
            13 => canvas.fill_ellipse(rect, color),
            14 if number(6, 2) == 0 => canvas.rounded_rect(rect, number(5, 9), color),
            14 => canvas.fill_rounded_rect(rect, number(5, 9), color),
            15 => canvas.view(rect).clear(color),
            16 => canvas.text(number(19, 2000), at, text),
            17 => canvas.text(
                format_args!("Qj {}\nand a line \u{263a} too long to fit", number(19, 30)),
                at,
                text,
            ),
            18 => canvas.text(
                "!\"#",
                at,
                text.font(Font::grid(source, (3, 4), '!').unwrap_or_default()),
            ),
            _ => canvas.blit(
                &noise(&mut Rng::with_seed(number(19, 3) as u64), (9, 9).into()),
                at,
                style,
            ),
        }
    }
}

impl Scene {
    fn random(rng: &mut Rng, size: Size) -> Self {
        Self {
            size,
            palette: rig::blank(size).1,
            calls: (0..rng.usize(1..12)).map(|_| Call::random(rng)).collect(),
            bitmaps: [(17, 9), (8, 8), (40, 40)].map(|size| noise(rng, size.into())),
            slice: std::array::from_fn(|_| rng.u8(..COLORS)),
            table: ColorMap::from_fn(|_| rng.u8(..COLORS)),
            offsets: Displacements::from_fn(|_| [rng.i8(-3..3), rng.i8(-3..3)]),
        }
    }

    fn change(&mut self, rng: &mut Rng) {
        let (call, other) = (rng.usize(..self.calls.len()), rng.usize(..self.calls.len()));
        let (bitmap, color) = (&mut self.bitmaps[rng.usize(..3)], rng.u8(..COLORS));
        match rng.u8(..32) {
            0 => self.calls.insert(call, Call::random(rng)),
            1 if call > 0 => _ = self.calls.remove(call),
            2 => self.calls.swap(call, other),
            3 => self.calls[call].kind = rng.usize(..KINDS),
            4 => bitmap.canvas().set_pixel((rng.i32(0..8), rng.i32(0..8)), color),
            5 => bitmap.pixels_mut()[rng.usize(..64)] = color,
            6 => bitmap.copy_within((0, 0, 6, 6), (1, 2)),
            7 => bitmap.flood_fill((3, 3), color),
            8 => bitmap.remap(&self.table),
            9 => {
                // The allocator is likely to give the new pixels the old address.
                let size = std::mem::take(bitmap).size();
                *bitmap = noise(rng, size);
            }
            10 => self.slice[rng.usize(..self.slice.len())] = color,
            11 => self.table[rng.u8(..COLORS)] = color,
            12 => self.offsets.0[usize::from(color)][0] ^= 1,
            13 | 14 => self.palette.cycle(2..=3, 1),
            15 => self.palette[color] = Rgb::hex(rng.u32(..1 << 24)),
            _ => self.calls[call].numbers[rng.usize(..20)] += [-1, 1, 8][rng.usize(..3)],
        }
    }
}

impl Source for Scene {
    fn size(&self) -> Size {
        self.size
    }

    fn palette(&self) -> &Palette {
        &self.palette
    }

    fn draw(&self, canvas: &mut Canvas) {
        canvas.clear(0);
        self.calls.iter().for_each(|call| call.draw(canvas, self));
    }
}

#[test]
fn after_any_change_to_any_call_the_panel_equals_the_whole_frame() {
    let rng = &mut Rng::with_seed(13);
    for round in 0..120 {
        let (mode, interface) = VARIANTS[round % 4];
        let glass = Size::new(rng.i32(30..70), rng.i32(30..70));
        let panel = Panel { glass, offset: Point::ZERO, ..random::panel(rng) };
        let mut rig = Rig::new(panel, mode, interface);
        rig.set_board(Board {
            window_bytes: rng.u16(..500),
            needs_whole_words: rng.bool(),
            ..Board::GENERIC
        });
        let (mut scene, mut whole) =
            (Scene::random(rng, panel.size()), Bitmap::new(panel.size()).unwrap());
        for _ in 0..120 {
            scene.change(rng);
            if rng.u8(..40) == 0 {
                random::fails(rng, &mut rig, &scene);
                continue;
            }
            rig.present(&scene).unwrap();
            scene.draw(&mut whole.canvas());
            rig::assert_shows(rig.model, panel, &whole, &scene.palette);
        }
    }
}

/// A frame that lists the pieces of it that are drawn.
struct Watched<'a> {
    palette: &'a Palette,
    draw: &'a dyn Fn(&mut Canvas),
    pieces: RefCell<Vec<Rect>>,
}

impl Source for Watched<'_> {
    fn size(&self) -> Size {
        Panel::ILI9341.size()
    }

    fn palette(&self) -> &Palette {
        self.palette
    }

    fn draw(&self, canvas: &mut Canvas) {
        if !canvas.is_noting() {
            self.pieces.borrow_mut().push(canvas.visible());
        }
        canvas.clear(0);
        (self.draw)(canvas);
    }
}

fn pieces_drawn(rig: &mut Rig, palette: &Palette, draw: impl Fn(&mut Canvas)) -> Vec<Rect> {
    let frame = Watched { palette, draw: &draw, pieces: RefCell::default() };
    rig.present(&frame).unwrap();
    frame.pieces.take()
}

#[test]
fn only_what_has_changed_and_is_not_hidden_is_drawn() {
    for mode in Mode::ALL {
        let rig = &mut Rig::new(Panel::ILI9341, mode, Interface::Blocking);
        let (backdrop, palette) = rig::blank(Panel::ILI9341.size());
        let mut ball_at = |at: (i32, i32)| {
            pieces_drawn(rig, &palette, |canvas| {
                canvas.blit(&backdrop, (0, 0), Style::PLAIN);
                canvas.text("Score 100", (4, 4), 1);
                canvas.fill_circle(at, 2, 2);
                canvas.fill_rect((200, 100, 80, 80), 3);
            })
        };
        assert_eq!(ball_at((100, 100)).len(), 15);
        assert_eq!(ball_at((100, 100)), []);
        assert_eq!(ball_at((102, 100)), [Rect::new(96, 96, 16, 8)]);
        assert_eq!(ball_at((230, 130)), [Rect::new(96, 96, 16, 8)]);
        assert_eq!(ball_at((240, 140)), []);
    }
}

#[test]
fn colours_that_go_on_cycling_redraw_only_the_cells_that_show_them() {
    for mode in Mode::ALL {
        let rig = &mut Rig::new(Panel::ILI9341, mode, Interface::Blocking);
        let (_, mut palette) = rig::blank(Panel::ILI9341.size());
        let mut cycle = || {
            palette.cycle(4..=6, 1);
            pieces_drawn(rig, &palette, |canvas| canvas.fill_rect((41, 41, 3, 3), 5))
        };
        // The first frame is whole, and the second finds which cells show those colours.
        assert_eq!([cycle().len(), cycle().len()], [15, 15]);
        assert_eq!(cycle(), [Rect::new(40, 40, 8, 8)]);
    }
}

#[test]
fn a_broken_promise_of_a_version_heals() {
    for mode in Mode::ALL {
        let rig = &mut Rig::new(Panel::ILI9341, mode, Interface::Blocking);
        let (mut whole, palette) = rig::blank(Panel::ILI9341.size());
        for frame in 0..=REFRESH_FRAMES {
            whole.pixels_mut().fill(frame.min(1) as u8);
            let source = whole.view().with_version(1);
            pieces_drawn(rig, &palette, |canvas| canvas.blit(source, (0, 0), Style::PLAIN));
            if frame == 1 {
                assert_eq!(rig.model.pixel(9, 9), palette[0].to_rgb565(), "the write goes unseen");
            }
        }
        rig::assert_shows(rig.model, Panel::ILI9341, &whole, &palette);
    }
}
