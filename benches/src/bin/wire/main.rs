//! Counts the bytes that the LCD backend puts on the bus, for four scenes in both modes.

extern crate alloc;

mod scenes;

use std::error::Error;

use bblit::prelude::{Bitmap, Game, Input};
use bblit_lcd::model::Model;
use bblit_lcd::{AsyncLcd, Board, Lcd, Mode, Panel};
use clap::Parser;
use serde::Serialize;

use self::scenes::Action;

const PANEL: Panel = Panel::ILI9341;
const FRAMES: u32 = 600;
const SCENES: [(&str, Action); 4] = [
    ("paddle", Action::Paddle),
    ("sprites-50", Action::Sprites(50)),
    ("sprites-200", Action::Sprites(200)),
    ("scroll", Action::Scroll),
];

/// Counts the bytes that 600 frames put on an LCD's bus, at 100 bytes a window.
#[derive(Parser)]
struct Options {
    /// Print one JSON array in place of the table.
    #[arg(long)]
    json: bool,
    /// Choose other art and other paths.
    #[arg(long, default_value_t = 1)]
    seed: u64,
}

#[derive(Serialize)]
struct Row {
    scene: &'static str,
    mode: String,
    bytes_per_frame: u32,
    max_bytes: u32,
    /// Two for each pixel that differs from the frame before, as a mean.
    changed_bytes: u32,
    /// The caller's memory, the driver, and the state of a frame in flight.
    ram_bytes: usize,
}

fn main() -> Result<(), Box<dyn Error>> {
    let options = Options::parse();
    let mut rows = Vec::new();
    for (scene, action) in SCENES {
        for mode in Mode::ALL {
            rows.push(measure(scene, scenes::game(action, options.seed)?, mode)?);
        }
    }
    if options.json {
        println!("{}", serde_json::to_string_pretty(&rows)?);
        return Ok(());
    }
    println!("scene        mode     bytes/frame  max bytes    changed  RAM bytes  ms at 40 MHz");
    for Row { scene, mode, bytes_per_frame: mean, max_bytes, changed_bytes, ram_bytes } in rows {
        let ms = Board::GENERIC.bus_time(mean).as_secs_f64() * 1e3;
        println!(
            "{scene:12} {mode:8} {mean:11} {max_bytes:10} {changed_bytes:10} {ram_bytes:10} {ms:13.2}"
        );
    }
    Ok(())
}

/// Plays a scene into the panel model, which does the counting. The first frame is not counted.
fn measure(scene: &'static str, mut game: Game, mode: Mode) -> Result<Row, Box<dyn Error>> {
    let mut pixels = vec![0; PANEL.controller.memory().area()];
    let model = &Model::new(PANEL.controller, &mut pixels);
    let mut memory = vec![0; mode.memory_words(PANEL.size())];
    let ram_bytes = ram_bytes(model, mode, &mut memory, &mut game)?;
    let mut lcd = Lcd::new(model, model, &mut { model }, PANEL, mode, &mut memory)?;

    let (mut now, mut before) = (Bitmap::new(PANEL.size())?, Bitmap::new(PANEL.size())?);
    let (mut bytes, mut max_bytes, mut changed_pixels) = (0, 0, 0);
    for number in 0..=FRAMES {
        game.tick(Input::default())?;
        let frame = game.frame();
        lcd.present(&frame)?;
        let cost = model.take_cost();
        std::mem::swap(&mut now, &mut before);
        frame.draw(&mut now.canvas());
        if number > 0 {
            bytes += cost.bytes;
            max_bytes = max_bytes.max(cost.bytes);
            changed_pixels +=
                now.pixels().iter().zip(before.pixels()).filter(|(a, b)| a != b).count();
        }
    }
    let (bytes_per_frame, changed_bytes) = (bytes / FRAMES, 2 * changed_pixels as u32 / FRAMES);
    Ok(Row { scene, mode: mode.to_string(), bytes_per_frame, max_bytes, changed_bytes, ram_bytes })
}

/// Measured on the async driver, since its future holds what the blocking one keeps on the stack.
fn ram_bytes(
    model: &Model,
    mode: Mode,
    memory: &mut [u32],
    game: &mut Game,
) -> Result<usize, Box<dyn Error>> {
    let (memory_bytes, delay) = (size_of_val(memory), &mut { model });
    let mut lcd =
        embassy_futures::block_on(AsyncLcd::new(model, model, delay, PANEL, mode, memory))?;
    Ok(memory_bytes + size_of_val(&lcd) + size_of_val(&lcd.present(&game.frame())))
}
