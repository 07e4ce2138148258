//! Breakout on a Cortex-M4 under QEMU, with the panel model for a screen.
//!
//! It replays a recorded game, checks the panel against the desktop's frames, and prints what that
//! took. A wrong frame or a broken budget makes QEMU exit with a failure.

#![no_std]
#![no_main]

extern crate alloc;

mod board;
mod ram;
mod replay;
#[expect(dead_code, reason = "only one of the benchmark scenes has a budget here")]
#[path = "../../../../benches/src/bin/wire/scenes.rs"]
mod scenes;

use core::cell::Cell;

use bblit::{Game, Input, Recording};
use bblit_lcd::model::Model;
use bblit_lcd::{Lcd, Mode, Panel, read_buttons};
use cortex_m_semihosting::{debug, hprintln};
use panic_semihosting as _;

use self::board::{Bus, count};

const PANEL: Panel = Panel::ILI9341;
const PANEL_PIXELS: usize = 320 * 240;
const DESKTOP_FRAMES: &[u32] = &include!(concat!(env!("OUT_DIR"), "/desktop.rs"));

const BREAKOUT_INSTRUCTIONS: u64 = 400_000;
const SPRITES_INSTRUCTIONS: u64 = 700_000;
const RAM_BYTES: usize = 64 * 1024;

#[cortex_m_rt::entry]
fn main() -> ! {
    static mut PANEL_MEMORY: [u16; PANEL_PIXELS] = [0; PANEL_PIXELS];

    ram::start_heap();
    board::start_counting(cortex_m::Peripherals::take().expect("first use").SYST);
    let panel = &Model::new(PANEL.controller, PANEL_MEMORY);

    // The peaks only rise, so the run that they describe goes first.
    let mut is_within_budget = breakout(panel, Mode::LowRam);
    let peak @ ram::Peak { statics, heap, stack } = ram::Peak::measure(2 * PANEL_PIXELS);
    hprintln!(
        "  RAM: {} bytes of {} ({} static, {} heap with the LCD's memory, {} stack)",
        peak.total(),
        RAM_BYTES,
        statics,
        heap,
        stack
    );
    is_within_budget &= peak.total() <= RAM_BYTES;
    is_within_budget &= breakout(panel, Mode::Exact);
    for mode in Mode::ALL {
        is_within_budget &= sprites(panel, mode);
    }

    hprintln!("{}", if is_within_budget { "within budget" } else { "OVER BUDGET" });
    loop {
        debug::exit(if is_within_budget { debug::EXIT_SUCCESS } else { debug::EXIT_FAILURE });
    }
}

#[inline(never)]
fn breakout(panel: &Model<'static>, mode: Mode) -> bool {
    let recording = Recording::parse(replay::RECORDING).expect("a valid recording");
    let ticks = recording.inputs().count();
    let mut desktop_frames = DESKTOP_FRAMES.iter();
    let check_frame = |tick| {
        if replay::is_checkpoint(tick, ticks) {
            // This panel's landscape picture is its memory with the axes exchanged.
            let shown = replay::checksum(|x, y| panel.pixel(y, x));
            assert_eq!(
                Some(&shown),
                desktop_frames.next(),
                "tick {tick} differs from the desktop's"
            );
        }
    };
    let game = breakout::game().expect("the game starts");
    let totals = play(game, recording.inputs(), panel, mode, check_frame);
    let is_within_budget = totals.report("breakout", mode, BREAKOUT_INSTRUCTIONS);
    hprintln!("  the same as the desktop at {} frames, the last included", DESKTOP_FRAMES.len());
    is_within_budget
}

#[inline(never)]
fn sprites(panel: &Model<'static>, mode: Mode) -> bool {
    let game = scenes::game(scenes::Action::Sprites(50), 1).expect("the scene starts");
    let totals = play(game, core::iter::repeat_n(Input::default(), 600), panel, mode, |_| {});
    totals.report("sprites-50", mode, SPRITES_INSTRUCTIONS)
}

/// The main loop of a real board, with a count round each frame.
fn play<G>(
    mut game: Game<G>,
    inputs: impl Iterator<Item = Input>,
    mut panel: &Model<'static>,
    mode: Mode,
    mut after_frame: impl FnMut(usize),
) -> Totals {
    let in_model = &Cell::new(0);
    let mut memory = alloc::vec![0; mode.memory_words(PANEL.size())];
    let bus = Bus { panel, instructions: in_model };
    let mut lcd = Lcd::new(bus, panel, &mut panel, PANEL, mode, &mut memory);
    let lcd = lcd.as_mut().expect("the panel starts");

    let mut totals = Totals::default();
    for (tick, input) in inputs.enumerate() {
        let mut switches = board::switches(input.buttons[0]);
        in_model.set(0);
        let ((), instructions) = count(|| {
            let Ok(held) = read_buttons(&mut switches);
            game.tick(held.into()).expect("the game runs");
            lcd.present(&game.frame()).expect("the panel takes the frame");
        });
        totals.add(instructions - in_model.get(), panel.take_cost().bytes);
        after_frame(tick);
    }
    totals
}

#[derive(Default)]
struct Totals {
    frames: u64,
    instructions: u64,
    most_instructions: u32,
    bytes: u64,
}

impl Totals {
    fn add(&mut self, instructions: u32, bytes: u32) {
        self.frames += 1;
        self.instructions += u64::from(instructions);
        self.most_instructions = self.most_instructions.max(instructions);
        self.bytes += u64::from(bytes);
    }

    /// Prints the means, and returns whether the instructions are within `budget`.
    fn report(&self, name: &str, mode: Mode, budget: u64) -> bool {
        let mean = self.instructions / self.frames;
        hprintln!("{}, {}, {} frames", name, mode, self.frames);
        hprintln!(
            "  instructions: {} a frame of {} (most {})",
            mean,
            budget,
            self.most_instructions
        );
        hprintln!("  bus: {} bytes a frame", self.bytes / self.frames);
        mean <= budget
    }
}
