//! Draws every operation into one picture: `cargo run -p bblit-bitmap --example gallery`.

use std::error::Error;
use std::fs::File;

use bblit_bitmap::testing::art;
use bblit_bitmap::{
    Align, Bitmap, Canvas, ColorMap, Displacements, Dither, Expander, Orientation, Paint, Palette,
    Point, Rect, Rgb, Size, Style, TextStyle,
};

const COLORS: [u32; 10] = [
    0x12141f, 0x2b2140, 0xf28c38, 0xfff1d6, 0x3f6fb5, 0x5593cf, 0x63c08a, 0xd9485f, 0x222840,
    0x9aa3c0,
];
const ORANGE: u8 = 2;
const CREAM: u8 = 3;
const BLUE: u8 = 4;
const GREEN: u8 = 6;
const RED: u8 = 7;
const PANEL: u8 = 8;
const GRAY: u8 = 9;

const STAGE: Size = Size::new(88, 44);
const SLOT: Size = Size::new(96, 64);
const COLUMNS: i32 = 5;
const SCALE: i32 = 2;

struct Props {
    fish: Bitmap,
    water: Bitmap,
    palette: Palette,
    shadow: ColorMap,
}

impl Props {
    fn new() -> Self {
        let fish = art([
            "......1111......",
            ".....122221.....",
            "11..11111111....",
            "121.1223322211..",
            "122122233223121.",
            "1222222332211221",
            "1221222332222221",
            "121.122332222711",
            "11..1122321111..",
            "......1111......",
        ]);
        let water = Bitmap::from_fn(STAGE, |x, y| BLUE + ((x / 6 + y / 6) % 2) as u8);
        // The colours, and then each of them darkened, for shadows to land on.
        let colors = COLORS.map(Rgb::hex);
        let darkened = colors.map(|color| color.mix(Rgb::BLACK, 0.5));
        let palette = Palette::from_colors(colors.into_iter().chain(darkened));
        let shadow = palette.shade(Rgb::BLACK, 0.5);
        Self { fish, water: water.expect("the stage is small"), palette, shadow }
    }

    /// Draws water, and eight fish in the styles that `style` gives.
    fn shoal<'a>(&self, canvas: &mut Canvas, style: impl Fn(usize) -> Style<'a>) {
        canvas.blit(&self.water, (0, 0), Style::PLAIN);
        for i in 0..8 {
            canvas.blit(&self.fish, (3 + i % 4 * 22, 5 + i / 4 * 19), style(i as usize));
        }
    }
}

fn turned(i: usize) -> Style<'static> {
    Orientation::ALL[i].into()
}

type Exhibit = (&'static str, fn(&mut Canvas, &Props));

const EXHIBITS: [Exhibit; 20] = [
    ("orientations", |canvas, props| props.shoal(canvas, turned)),
    ("silhouette", |canvas, props| {
        props.shoal(canvas, |i| turned(i).painted(Paint::Silhouette(CREAM)));
    }),
    ("recolour", |canvas, props| {
        let teams = [GREEN, RED].map(|color| ColorMap::IDENTITY.with(ORANGE, color));
        props.shoal(canvas, |i| turned(i).painted(Paint::Recolor(&teams[i % 2])));
    }),
    ("shade", |canvas, props| {
        props.shoal(canvas, |i| turned(i).painted(Paint::Shade(&props.shadow)));
    }),
    ("dither", |canvas, props| {
        props.shoal(canvas, |i| Dither::sixteenths(2 + 2 * i as u8).into());
    }),
    ("scaled", |canvas, props| {
        canvas.blit_scaled(&props.fish, (2, 4, 56, 35), Style::PLAIN);
        canvas.blit_scaled(&props.fish, (62, 6, 24, 32), Orientation::ROTATE_LEFT);
    }),
    ("wrapped", |canvas, props| canvas.blit_wrapped(&props.fish, STAGE, (5, 3), Style::PLAIN)),
    ("displaced", |canvas, props| {
        let mut offscreen = props.water.clone();
        props.shoal(&mut offscreen.canvas(), |_| Style::PLAIN);
        let rows = Bitmap::from_fn(STAGE, |_, y| y as u8).expect("the stage is small");
        let ripple = Displacements::from_fn(|y| [[0, 1, 2, 2, 2, 1, 0, 0][y as usize % 8], 0]);
        canvas.blit_displaced(&offscreen, &rows, (0, 0), &ripple);
    }),
    ("copy within", |canvas, props| {
        let mut offscreen = props.water.clone();
        offscreen.canvas().blit(&props.fish, (2, 2), Style::PLAIN);
        offscreen.copy_within((0, 0, 60, 30), (24, 12));
        canvas.blit(&offscreen, (0, 0), Style::PLAIN);
    }),
    ("pixels, lines", |canvas, _| {
        for x in (0..88).step_by(8) {
            canvas.line((44, 43), (x + 4, 6), GREEN);
            canvas.set_pixel((x + 4, 2), CREAM);
        }
    }),
    ("rectangles", |canvas, _| {
        canvas.rect((3, 3, 38, 17), CREAM);
        canvas.fill_rect((47, 3, 38, 17), RED);
        canvas.rounded_rect((3, 24, 38, 17), 6, CREAM);
        canvas.fill_rounded_rect((47, 24, 38, 17), 6, RED);
    }),
    ("circles", |canvas, _| {
        canvas.circle((22, 22), 18, CREAM);
        canvas.fill_circle((22, 22), 7, ORANGE);
        canvas.fill_circle((74, 30), 24, GREEN);
    }),
    ("ellipses", |canvas, _| {
        canvas.fill_ellipse((32, 2, 24, 40), BLUE);
        canvas.ellipse((3, 12, 82, 20), CREAM);
    }),
    ("triangles", |canvas, _| {
        canvas.triangle([(3, 40), (20, 3), (42, 30)], CREAM);
        canvas.fill_triangle([(46, 8), (85, 3), (62, 40)], ORANGE);
    }),
    ("flood fill", |canvas, _| {
        let mut rings = Bitmap::new(STAGE).expect("the stage is small").with_key(0);
        rings.canvas().circle((33, 22), 19, CREAM);
        rings.canvas().circle((55, 22), 19, CREAM);
        rings.flood_fill((20, 22), RED);
        rings.flood_fill((44, 22), GREEN);
        canvas.blit(&rings, (0, 0), Style::PLAIN);
    }),
    ("dimming", |canvas, props| {
        props.shoal(canvas, turned);
        canvas.shade_rect((10, 8, 32, 28), &props.shadow);
        canvas.dither_rect((48, 8, 32, 28), CREAM, Dither::HALF);
    }),
    ("text", |canvas, props| {
        canvas.blit(&props.water, (0, 0), Style::PLAIN);
        let style = TextStyle::new(CREAM).shadow(1);
        canvas.text(format_args!("Score {:05}", 120), (2, 2), style);
        canvas.text("Centred", (44, 17), style.centered());
        canvas.text("No 勇 here", (86, 32), style.align(Align::Right));
    }),
    ("wrapping", |canvas, _| {
        let text = "Sphinx of black quartz, judge my vow! 0123456789 (@#$%&*?)";
        canvas.text(text, (2, 2), TextStyle::new(GREEN).wrap(85));
    }),
    ("fade", |canvas, props| {
        swatches(canvas, props, |palette, row| palette.fade(Rgb::BLACK, row as f32 / 4.0));
    }),
    ("cycle", |canvas, props| swatches(canvas, props, |palette, row| palette.cycle(2..=7, row))),
];

/// Shows a changed palette on each row, in the nearest colours that the picture has.
fn swatches(canvas: &mut Canvas, props: &Props, change: impl Fn(&mut Palette, i32)) {
    for row in 0..4 {
        let mut changed = props.palette.clone();
        change(&mut changed, row);
        let nearest = changed.remap_to(&props.palette);
        for index in 1..=8 {
            canvas.fill_rect((i32::from(index - 1) * 11, row * 11, 11, 11), nearest[index]);
        }
    }
}

fn main() -> Result<(), Box<dyn Error>> {
    let props = Props::new();
    let mut page =
        Bitmap::new((COLUMNS * SLOT.w + 8, EXHIBITS.len() as i32 / COLUMNS * SLOT.h + 4))?;
    let mut canvas = page.canvas();
    for ((name, draw), i) in EXHIBITS.into_iter().zip(0..) {
        let corner = Point::new(8 + i % COLUMNS * SLOT.w, 6 + i / COLUMNS * SLOT.h);
        canvas.text(name, corner, GRAY);
        let mut stage = canvas.view(Rect::at(corner + Point::new(0, 11), STAGE));
        stage.clear(PANEL);
        draw(&mut stage, &props);
    }

    let (w, h) = ((page.size().w * SCALE) as usize, (page.size().h * SCALE) as usize);
    let mut pixels = vec![[0; 4]; w * h];
    Expander::rgba8888(&props.palette).expand_scaled(&page, &mut pixels, w, SCALE as usize);
    let mut encoder = png::Encoder::new(File::create("gallery.png")?, w as u32, h as u32);
    encoder.set_color(png::ColorType::Rgba);
    encoder.write_header()?.write_image_data(pixels.as_flattened())?;
    println!("wrote gallery.png");
    Ok(())
}
