//! Whole runs, and the files that they leave.

use std::fs;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::Path;
use std::time::Duration;

use bblit::prelude::*;
use bblit_headless::{Gif, Options, Screenshot, Session, assert_replay, run};
use clap::Parser;

/// A white pixel that the d-pad moves. B fails, and Menu quits.
fn dot() -> Game<i32> {
    let config = Config { size: Size::new(16, 10), ..Config::default() };
    let mut game = Game::with_assets(Slots::default(), config, 0).unwrap();
    let white = game.cx().color(Rgb::WHITE).unwrap();
    game.each_draw(move |canvas, view| canvas.set_pixel((*view.game, 8), white));
    game.each_tick(|cx| {
        *cx.game += cx.controls.direction().x as i32;
        if cx.controls.is_pressed(Button::B) {
            cx.fail("B was pressed");
        }
        if cx.controls.is_pressed(Button::Menu) {
            cx.quit();
        }
    });
    game
}

/// Parses `flags`, with each file name put in `folder`.
fn options(folder: &Path, flags: &str) -> Options {
    let place = |word: &str| if word.contains('.') { folder.join(word) } else { word.into() };
    Options::parse_from(["game"].into_iter().chain(flags.split(' ')).map(place))
}

fn folder_with_input(lines: &str) -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("run.input"), format!("bblit-input 1\n{lines}")).unwrap();
    folder
}

/// Lets time pass, as a window does.
fn play<G>(session: &mut Session, game: &mut Game<G>, ms: u64, held: Input) {
    game.schedule(Duration::from_millis(ms), held);
    while let Some(input) = game.next_due() {
        session.tick(game, input).unwrap();
    }
}

fn panic_message(action: impl FnOnce()) -> String {
    *catch_unwind(AssertUnwindSafe(action)).unwrap_err().downcast().unwrap()
}

#[test]
fn a_saved_run_replays_to_the_same_picture() {
    let folder = tempfile::tempdir().unwrap();
    let (folder, mut game) = (folder.path(), dot());
    let flags = options(folder, "--save-input run.input --record run.png");
    let mut session = Session::new(&mut game, &flags, None).unwrap();
    for (ms, input) in [(1, Button::Right.into()), (40, Input::NONE), (50, Button::Right.into())] {
        play(&mut session, &mut game, ms, input);
    }
    session.finish(&mut game).unwrap();
    let saved = fs::read_to_string(folder.join("run.input")).unwrap();
    assert_eq!(saved, "bblit-input 2\nseed 0\n1 right\n1\n3 right\n");

    run(dot(), &options(folder, "--input run.input --record again.PNG")).unwrap();
    assert_eq!(
        fs::read(folder.join("run.png")).unwrap(),
        fs::read(folder.join("again.PNG")).unwrap()
    );
    assert_eq!(*assert_replay(dot(), folder.join("run.input"), &[]).state(), 4);
}

#[test]
fn a_run_ends_at_its_frames_or_its_quit_and_a_failed_one_keeps_its_input() {
    for (lines, frames, saved) in [
        ("9 right", 4, "4 right\n"),
        ("2 right", 5, "2 right\n3\n"),
        ("9 menu", 5, "2 menu\n"),
        ("1\n9 b", 5, "1\n1 b\n"),
    ] {
        let folder = folder_with_input(lines);
        let flags = format!("--input run.input --save-input out.input --frames {frames}");
        assert_eq!(run(dot(), &options(folder.path(), &flags)).is_err(), lines.ends_with('b'));
        let text = fs::read_to_string(folder.path().join("out.input")).unwrap();
        assert_eq!(text, format!("bblit-input 2\nseed 0\n{saved}"));
    }
}

#[test]
fn the_saved_input_is_whole_while_a_tick_runs() {
    let folder = folder_with_input("11 right\n1");
    let (path, mut game) = (folder.path().join("out.input"), dot());
    game.each_tick(move |cx| {
        let text = fs::read_to_string(&path).unwrap();
        assert_eq!(bblit::Recording::parse(&text).unwrap().ticks(), cx.ticks().into());
    });
    run(game, &options(folder.path(), "--input run.input --save-input out.input")).unwrap();
}

#[test]
fn a_mistake_is_refused_before_the_run_and_names_its_file() {
    let folder = folder_with_input("5 jump");
    for (flags, expected) in [
        ("--input run.input", "run.input, line 2: \"jump\" is no button"),
        ("--input none.input", "none.input: "),
        ("--record out.jpg", "out.jpg: end the name in .png"),
        ("--record none/out.png", "out.png: its folder does not exist"),
        ("--save-input .", "it is a folder"),
    ] {
        let error = Session::new(&mut dot(), &options(folder.path(), flags), None)
            .err()
            .unwrap()
            .to_string();
        assert!(error.contains(expected), "{flags} gave {error}");
    }
}

#[test]
fn a_changed_frame_fails_a_regression_test() {
    if std::env::var_os("BBLIT_REFRESH").is_some() {
        return eprintln!("skipped: no frame fails while they are being refreshed");
    }
    let folder = folder_with_input("3 right");
    let (folder, input) = (folder.path(), folder.path().join("run.input"));
    run(dot(), &options(folder, "--input run.input --frames 2 --record run.png")).unwrap();
    let message = panic_message(|| drop(assert_replay(dot(), &input, &[1, 9])));
    for expected in
        ["run-1.png cannot be read", "run.png differs in 2 pixels, from 2,8", "before 9"]
    {
        assert!(message.contains(expected), "{message}");
    }
    fs::rename(folder.join("run.actual.png"), folder.join("run.png")).unwrap();
    assert_replay(dot(), &input, &[]);

    let mut unsteady = dot();
    unsteady.each_draw(|canvas, _| canvas.set_pixel(canvas.visible().top_left(), 5));
    assert!(panic_message(|| drop(assert_replay(unsteady, &input, &[]))).contains("in bands"));
}

/// Each frame as a viewer shows it, with its delay.
fn play_gif(path: &Path) -> Vec<(Vec<Rgb>, u16)> {
    let mut decoder = gif::Decoder::new(fs::File::open(path).unwrap()).unwrap();
    let width = usize::from(decoder.width());
    let mut screen = vec![Rgb::MAGENTA; width * usize::from(decoder.height())];
    let mut shown = Vec::new();
    while let Some(frame) = decoder.read_next_frame().unwrap() {
        let (palette, _) = frame.palette.as_ref().unwrap().as_chunks::<3>();
        for (row, y) in frame.buffer.chunks(frame.width.into()).zip(usize::from(frame.top)..) {
            for (&index, at) in row.iter().zip(y * width + usize::from(frame.left)..) {
                if Some(index) != frame.transparent {
                    screen[at] = palette[usize::from(index)].into();
                }
            }
        }
        shown.push((screen.clone(), frame.delay));
    }
    shown
}

#[test]
fn a_gif_shows_every_frame_exactly_through_any_change_of_pixels_or_palette() {
    let mut rng = fastrand::Rng::with_seed(3);
    let folder = tempfile::tempdir().unwrap();
    let (path, size) = (folder.path().join("out.gif"), Size::new(64, 48));
    let mut gif = Gif::create(&path, size, 25).unwrap();
    let palette = Palette::from_colors((0..256).map(Rgb::hex));
    let mut shot = Screenshot { bitmap: Bitmap::new(size).unwrap(), palette };
    let mut expected: Vec<(Vec<Rgb>, u16)> = Vec::new();
    for _ in 0..200 {
        match rng.u8(..4) {
            0 => shot.bitmap.pixels_mut().fill_with(|| rng.u8(..)),
            1 => shot.palette[rng.u8(..)] = Rgb::hex(rng.u32(..1 << 24)),
            2 => shot.bitmap.canvas().fill_rect((rng.i32(0..64), rng.i32(0..48), 9, 5), rng.u8(..)),
            _ => {}
        }
        gif.add(&shot, 1).unwrap();
        match expected.last_mut() {
            Some((last, delay)) if shot.colors().eq(last.iter().copied()) => *delay += 4,
            _ => expected.push((shot.colors().collect(), 4)),
        }
    }
    gif.finish().unwrap();
    assert!(play_gif(&path) == expected);
}

#[test]
fn a_gif_of_a_fast_game_keeps_its_length_and_its_last_frame() {
    let folder = folder_with_input(&"15 right\n15 left\n".repeat(4));
    run(dot(), &options(folder.path(), "--input run.input --record out.gif")).unwrap();
    let frames = play_gif(&folder.path().join("out.gif"));
    assert!(frames.iter().all(|&(_, delay)| delay >= 2));
    assert_eq!(frames.iter().map(|&(_, delay)| delay).sum::<u16>(), 200);
    assert_eq!(frames.last().unwrap().0[8 * 16], Rgb::WHITE);
}

#[test]
fn a_still_too_long_for_one_gif_frame_takes_several() {
    let folder = tempfile::tempdir().unwrap();
    let (path, shot) = (folder.path().join("out.gif"), Screenshot::of(&mut dot()));
    let mut gif = Gif::create(&path, shot.bitmap.size(), 100).unwrap();
    (0..2).for_each(|_| gif.add(&shot, 65_535).unwrap());
    gif.finish().unwrap();
    assert!(play_gif(&path).iter().map(|&(_, delay)| delay).eq([65_533, 3]));
}

#[test]
fn a_failed_run_leaves_its_gif_whole_up_to_the_failure() {
    let folder = folder_with_input("30\n1 right\n1 b");
    assert!(run(dot(), &options(folder.path(), "--input run.input --record out.gif")).is_err());
    let frames = play_gif(&folder.path().join("out.gif"));
    assert!(frames.iter().map(|&(_, delay)| delay).eq([50, 2]));
    assert_eq!(frames[1].0[8 * 16 + 1], Rgb::WHITE);
}

#[test]
fn a_recording_that_is_saved_over_itself_grows_and_never_shrinks() {
    let (old, grown) = ("bblit-input 1\n5 right # run", "bblit-input 2\nseed 0\n5 right\n2\n");
    for (frames, saved) in [(0, old), (2, old), (7, grown)] {
        let folder = folder_with_input("5 right # run");
        let flags = format!("--input run.input --save-input ./run.input --frames {frames}");
        run(dot(), &options(folder.path(), &flags)).unwrap();
        let text = fs::read_to_string(folder.path().join("run.input")).unwrap();
        assert_eq!(text, saved);
    }
}

/// A pixel that its camera leaves behind, ten pixels on each tick. Its exit hook fails if asked.
struct Pan {
    exit_fails: bool,
}

impl Scene for Pan {
    type Game = ();
    type Output = ();

    fn update(cx: &mut Cx<Self>) {
        cx.viewport.camera.x -= 10.0;
    }

    fn exit(cx: &mut Cx<Self>) {
        if cx.scene.exit_fails {
            cx.fail("cannot save the game");
        }
    }

    fn draw_overlay(&self, canvas: &mut Canvas, view: &View<Self>) {
        canvas.set_pixel((-view.viewport.visible().x, 0), 255);
    }
}

fn pan(exit_fails: bool) -> Game {
    let config = Config { size: Size::new(64, 1), interpolate: true, ..Config::default() };
    let mut game = Game::with_assets(Slots::default(), config, ()).unwrap();
    game.cx().color(Rgb::WHITE).unwrap();
    game.open(move |_| Ok(Pan { exit_fails })).unwrap();
    game
}

#[test]
fn the_last_frame_of_a_run_that_stops_between_ticks_is_that_of_its_replay() {
    let folder = tempfile::tempdir().unwrap();
    let (folder, mut game) = (folder.path(), pan(false));
    let mut session =
        Session::new(&mut game, &options(folder, "--record timed.png"), None).unwrap();
    play(&mut session, &mut game, 58, Input::NONE);
    session.finish(&mut game).unwrap();
    run(pan(false), &options(folder, "--frames 3 --record replayed.png")).unwrap();
    let read = |name| fs::read(folder.join(name)).unwrap();
    assert!(read("timed.png") == read("replayed.png"));
}

#[test]
fn a_failure_in_an_exit_hook_fails_the_run() {
    let error = run(pan(true), &Options { frames: Some(1), ..Options::default() }).unwrap_err();
    assert_eq!(error.to_string(), "cannot save the game");
}

struct Dice;

impl Scene for Dice {
    type Game = u32;
    type Output = ();
}

/// A game whose first scene's constructor draws a random number.
fn dice(config: Config) -> Game<u32> {
    let mut game = Game::with_assets(Slots::default(), config, 0).unwrap();
    let roll = |cx: &mut Setup<Dice>| {
        *cx.game = cx.rng.bits();
        Ok(Dice)
    };
    game.open(roll).unwrap();
    game
}

#[test]
fn a_run_with_a_fresh_seed_replays_with_that_seed() {
    let folder = tempfile::tempdir().unwrap();
    let fresh = Config { fresh_seed: true, ..Config::default() };
    let roll = |config: &Config, flags, entropy| {
        let mut game = dice(config.clone());
        let mut session = Session::new(&mut game, &options(folder.path(), flags), Some(entropy))?;
        session.tick(&mut game, Input::NONE).map(|()| *game.state())
    };
    assert_eq!(roll(&fresh, "--save-input run.input", 7).unwrap(), Rng::new(7).bits());
    assert_eq!(roll(&fresh, "--input run.input", 8).unwrap(), Rng::new(7).bits());
    assert_eq!(roll(&Config::default(), "--headless", 8).unwrap(), Rng::new(0).bits());

    let message = roll(&Config::default(), "--input run.input", 8).unwrap_err().to_string();
    assert!(message.ends_with("set `Config::seed` to 7"), "{message}");
}

#[test]
fn a_recording_that_is_played_on_keeps_its_seed_and_save() {
    let folder = tempfile::tempdir().unwrap();
    let text = "bblit-input 2\nseed 5\nsave c0ffee\n2 right\n";
    fs::write(folder.path().join("run.input"), text).unwrap();
    run(dot(), &options(folder.path(), "--input run.input --save-input out.input")).unwrap();
    assert_eq!(fs::read_to_string(folder.path().join("out.input")).unwrap(), text);
}
