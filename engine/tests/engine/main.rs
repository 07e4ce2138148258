//! The engine, driven as a backend drives it.

mod assets;
mod drawing;
mod ownership;
mod processes;
mod random_runs;
mod scenes;
mod sound;
mod sprites;
mod steady;
mod stored;
mod tick;

use bblit::pack::{Content, Embedded, SheetData, Writer};
use bblit::prelude::*;

/// A game's state in these tests: what happened, in order.
type Log = Vec<String>;

const RED: Rgb = Rgb::hex(0xff0000);
const BLUE: Rgb = Rgb::hex(0x0000ff);
/// One pixel of index 1, red in the usual pack.
const DOT: SheetId = SheetId::new(1);
/// Two pixels of index 2, blue.
const DASH: SheetId = SheetId::new(2);
/// Each is a tick's share of preloading.
const LARGE: [SheetId; 3] = [SheetId::new(3), SheetId::new(4), SheetId::new(5)];
/// Its entries 8 to 10 cycle.
const WATER: PaletteId = PaletteId::new(6);

fn writer(dot: Rgb) -> Writer {
    let mut pack = Writer::new();
    pack.add("colors", "COLORS", Content::palette(&[Rgb::BLACK, dot, BLUE], &[]));
    let large = ((256, 256), 1);
    for (n, (size, index)) in
        [((1, 1), 1), ((2, 1), 2), large, large, large].into_iter().enumerate()
    {
        let size = Size::from(size);
        let image = SheetData::image(size, vec![index; size.area()], None);
        pack.add(&format!("{n}.png"), &format!("P{n}"), Content::Sheet(image, PaletteId::new(0)));
    }
    let blues: Vec<Rgb> = (0..11).map(Rgb::hex).collect();
    pack.add("water", "WATER", Content::palette(&blues, &[8..=10]));
    pack
}

fn game_with(config: Config) -> Game<Log> {
    game_of(writer(RED), config)
}

fn embedded(writer: Writer) -> Embedded {
    let fingerprint = writer.fingerprint();
    Embedded { bytes: writer.finish().unwrap().leak(), fingerprint, origin: None }
}

fn game_of(writer: Writer, config: Config) -> Game<Log> {
    Game::with(embedded(writer), config, Log::new()).unwrap()
}

fn strip() -> Config {
    Config { size: Size::new(8, 1), ..Config::default() }
}

fn game() -> Game<Log> {
    game_with(strip())
}

fn note<S: Scene<Game = Log>, T>(cx: &mut Cx<S, T>, event: impl ToString) {
    cx.game.push(event.to_string());
}

/// Runs a tick, and returns what has been noted since the last call.
fn tick_with(game: &mut Game<Log>, input: impl Into<Input>) -> String {
    game.tick(input.into()).unwrap();
    noted(game)
}

fn tick(game: &mut Game<Log>) -> String {
    tick_with(game, Input::NONE)
}

fn noted(game: &mut Game<Log>) -> String {
    std::mem::take(game.state_mut()).join(" ")
}

fn picture(game: &mut Game<Log>) -> Bitmap {
    let frame = game.frame();
    let mut screen = Bitmap::from_fn(frame.size(), |_, _| 99).unwrap();
    frame.draw(&mut screen.canvas());
    screen
}

/// A scene that is only what its constructor starts.
struct Plain;

impl Scene for Plain {
    type Game = Log;
    type Output = ();
}

fn claimed(game: &Game<Log>) -> usize {
    (0..=255).filter(|&index| game.assets().is_claimed(index)).count()
}

fn color_at(game: &mut Game<Log>, x: usize) -> Rgb {
    let index = picture(game).pixels()[x];
    game.frame().palette()[index]
}

fn pop_on_a(cx: &mut Cx<Plain>) {
    if cx.controls.was_pressed(Button::A) {
        cx.pop(());
    }
}
