//! The overlay: frame times, hitboxes, palette use, and what the frame would cost on an LCD.
//!
//! It is drawn on the window in colours of its own, so it takes nothing from the game's palette
//! and stays out of screenshots.

#[cfg(feature = "lcd")]
mod lcd;

use std::collections::VecDeque;
use std::time::Duration;

use bblit::Game;
use bblit::bitmap::{Bitmap, Canvas, Palette, Point, Rect, Rgb, Size, TextStyle};
use bblit_headless::Options;

use crate::layout::Layout;
use crate::pixels::Pixels;

const COLORS: [u32; 6] = [0x14161f, 0xf4f4f4, 0x454b61, 0x41a6f6, 0xa7f070, 0xffcd75];
const PAPER: u8 = 0;
const INK: u8 = 1;
const FAINT: u8 = 2;
/// The parts of a frame's time, and their colours.
const PARTS: [(&str, u8); 3] = [("tick", 3), ("draw", 4), ("show", 5)];
const HITBOX: Rgb = Rgb::hex(0xff2d6f);

const PANEL: Size = Size::new(166, 115);
const LEFT: i32 = 3;
const GRAPH: Rect = Rect::new(LEFT, 23, 160, 24);
const SWATCHES: Point = Point::new(LEFT, 60);

/// How long a frame took to update, to draw, and to scale and show.
pub(crate) type Times = [Duration; 3];

pub(crate) struct Overlay {
    panel: Bitmap,
    history: VecDeque<Times>,
    hitboxes: Vec<Rect>,
    #[cfg(feature = "lcd")]
    lcd: lcd::LcdCost,
}

impl Overlay {
    #[cfg_attr(not(feature = "lcd"), expect(unused_variables))]
    pub fn new(screen: Size, options: &Options) -> Self {
        Self {
            panel: Bitmap::new(PANEL).expect("the panel has a valid size"),
            history: VecDeque::with_capacity(GRAPH.w as usize),
            hitboxes: Vec::new(),
            #[cfg(feature = "lcd")]
            lcd: lcd::LcdCost::new(screen, options),
        }
    }

    pub fn add_times(&mut self, times: Times) {
        self.history.truncate(GRAPH.w as usize - 1);
        self.history.push_front(times);
    }

    pub fn find_hitboxes<G>(&mut self, frame: &bblit::Frame<G>) {
        let screen = Rect::from(frame.size());
        self.hitboxes.clear();
        // Cut just outside the screen, a huge box scales without overflow and gains no false edge.
        frame.hitboxes(|hitbox| self.hitboxes.push(hitbox.intersection(screen.inset(-1))));
    }

    #[cfg(feature = "lcd")]
    pub fn measure(&mut self, shot: &bblit_headless::Screenshot) {
        self.lcd.measure(shot);
    }

    pub fn draw<G>(
        &mut self,
        pixels: &mut Pixels,
        layout: Layout,
        game: &Game<G>,
        shown: &Palette,
    ) {
        let zoom = (layout.window.h / 400).max(1);
        #[cfg(feature = "lcd")]
        self.lcd.draw_windows(pixels, layout);
        for &hitbox in &self.hitboxes {
            let outer = layout.to_window(hitbox);
            pixels.surround(outer.inset(zoom), outer, HITBOX);
        }

        let claimed = || (0..=u8::MAX).filter(|&index| game.assets().is_claimed(index));
        let mut canvas = self.panel.canvas();
        canvas.clear(PAPER);
        canvas.text(format_args!("{:.1} fps", game.fps()), (LEFT, 2), INK);
        canvas.text(
            format_args!("sprites: {}", game.sprites().len()),
            (GRAPH.right(), 2),
            right(INK),
        );
        draw_times(&mut canvas, &self.history, Duration::from_secs(1) / game.config().tick_rate);
        canvas.text(format_args!("{} of 256 colours", claimed().count()), (LEFT, 50), INK);
        (0..=u8::MAX).for_each(|index| canvas.set_pixel(swatch(index).center(), FAINT));
        #[cfg(feature = "lcd")]
        self.lcd.draw_figures(&mut canvas);

        let colors = Palette::from_colors(COLORS.map(Rgb::hex));
        pixels.bitmap(self.panel.view(), &colors, Point::ZERO, zoom);
        for index in claimed() {
            let Rect { x, y, w, h } = swatch(index);
            pixels.fill(Rect::new(x * zoom, y * zoom, w * zoom, h * zoom), shown[index]);
        }
    }
}

/// Draws each part's mean, and a bar for each frame. A bar of full height took a whole tick.
fn draw_times(canvas: &mut Canvas, history: &VecDeque<Times>, tick: Duration) {
    for (part, (name, color)) in PARTS.into_iter().enumerate() {
        let mean =
            history.iter().map(|times| times[part]).sum::<Duration>() / history.len().max(1) as u32;
        let x = LEFT + part as i32 * 54;
        canvas.text(format_args!("{name} {:.2}", mean.as_secs_f32() * 1e3), (x, 12), color);
    }
    canvas.rect(GRAPH.inset(-1), FAINT);
    let mut graph = canvas.view(GRAPH);
    graph.text(format_args!("{:.1} ms", tick.as_secs_f32() * 1e3), (2, 1), FAINT);
    for (x, times) in (0..GRAPH.w).rev().zip(history) {
        // The sum is drawn first, and each smaller sum over it.
        for (part, (_, color)) in PARTS.into_iter().enumerate().rev() {
            let share = times[..=part].iter().sum::<Duration>().div_duration_f32(tick).min(1.0);
            let height = (share * GRAPH.h as f32 + 0.5) as i32;
            graph.fill_rect((x, GRAPH.h - height, 1, height), color);
        }
    }
}

fn swatch(index: u8) -> Rect {
    Rect::new(i32::from(index % 32) * 5, i32::from(index / 32) * 4, 5, 4).translated(SWATCHES)
}

fn right(color: u8) -> TextStyle<'static> {
    TextStyle::new(color).align(bblit::bitmap::Align::Right)
}
