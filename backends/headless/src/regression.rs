//! A recorded game as a test.

use std::io::Cursor;
use std::path::{Path, PathBuf};

use bblit::bitmap::Canvas;
use bblit::{Game, Input};

use crate::{Error, Options, Screenshot, Session};

const REFRESH: &str = "BBLIT_REFRESH";
/// It divides no usual screen or cell, so bands cut through everything.
const BAND_ROWS: usize = 7;

/// Replays a recording, checks its frames against saved ones, and returns the game to look into.
///
/// For `tests/win.input`, the last frame must equal `tests/win.png`, and the frame at each tick in
/// `also_at`, such as 60, must equal `tests/win-60.png`. Each must also come out the same when drawn
/// in bands, as an LCD draws it. `BBLIT_REFRESH=1 cargo test` writes the pictures.
///
/// ```no_run
/// # fn game() -> Result<bblit::Game<u32>, bblit::Error> { Err("an example".into()) }
/// let game = bblit_headless::assert_replay(game()?, "tests/win.input", &[60]);
/// assert_eq!(*game.state(), 1200);
/// # Ok::<(), bblit::Error>(())
/// ```
///
/// # Panics
/// If a frame differs, or the game fails, or it ends before a tick in `also_at`, or any art had to
/// take the nearest colours. A differing frame is saved beside the expected one, as `win.actual.png`.
#[track_caller]
pub fn assert_replay<G>(mut game: Game<G>, input: impl AsRef<Path>, also_at: &[u64]) -> Game<G> {
    let refresh = std::env::var_os(REFRESH).is_some_and(|value| !value.is_empty() && value != "0");
    match replay(&mut game, input.as_ref(), also_at, refresh) {
        Ok(faults) if faults.is_empty() => game,
        Ok(faults) => panic!("{}", faults.join("\n")),
        Err(error) => panic!("{error}"),
    }
}

fn replay<G>(
    game: &mut Game<G>,
    input: &Path,
    also_at: &[u64],
    refresh: bool,
) -> Result<Vec<String>, Error> {
    let options = Options { input: Some(input.into()), ..Options::default() };
    let mut session = Session::new(game, &options, None)?;
    let mut faults = Vec::new();
    loop {
        let tick = session.ticks();
        if also_at.contains(&tick) {
            faults.extend(check(game, &beside(input, &format!("-{tick}.png")), refresh)?);
        }
        if !game.is_running() || Some(tick) == session.replay_ticks() {
            faults.extend(check(game, &beside(input, ".png"), refresh)?);
            let shortage = game.assets().shortage();
            faults.extend(shortage.map(|cause| format!("art was shown in other colours: {cause}")));
            let missed = also_at.iter().filter(|&&wanted| wanted > tick);
            faults.extend(
                missed.map(|wanted| format!("the run ended at tick {tick}, before {wanted}")),
            );
            return Ok(faults);
        }
        session.tick(game, Input::NONE)?;
    }
}

/// `path` with `ending` in place of its extension.
fn beside(path: &Path, ending: &str) -> PathBuf {
    let mut name = path.with_extension("").into_os_string();
    name.push(ending);
    name.into()
}

/// Says what is wrong with the game's present frame, if anything is.
fn check<G>(game: &mut Game<G>, expected: &Path, refresh: bool) -> Result<Option<String>, Error> {
    let (shot, name) = (Screenshot::of(game), expected.display());
    if draw_in_bands(game) != shot.bitmap.pixels() {
        let cause = "a draw method depends on how often it runs, or OPAQUE_BACKDROP is not kept";
        return Ok(Some(format!("{name}: the frame differs when drawn in bands; {cause}")));
    }
    let actual = beside(expected, ".actual.png");
    match compare(&shot, expected) {
        None => {}
        Some(_) if refresh => shot.save_png(expected)?,
        Some(difference) => {
            shot.save_png(&actual)?;
            let cure = format!("if {} is right, run again with {REFRESH}=1", actual.display());
            return Ok(Some(format!("{name} {difference}; {cure}")));
        }
    }
    // It is there only if an earlier run failed.
    std::fs::remove_file(actual).ok();
    Ok(None)
}

fn draw_in_bands<G>(game: &mut Game<G>) -> Vec<u8> {
    let frame = game.frame();
    let width = frame.size().w;
    // Not the screenshot's 0, so that a pixel which is never drawn shows.
    let mut pixels = vec![u8::MAX; frame.size().area()];
    for (band, y) in pixels.chunks_mut(width as usize * BAND_ROWS).zip((0..).step_by(BAND_ROWS)) {
        let size = (width, band.len() as i32 / width);
        frame.draw(&mut Canvas::new(band, size).expect("a band is whole rows").placed_at((0, y)));
    }
    pixels
}

fn compare(shot: &Screenshot, expected: &Path) -> Option<String> {
    let (info, bytes) = match read_png(expected) {
        Ok(picture) => picture,
        Err(error) => return Some(format!("cannot be read ({error})")),
    };
    let size = shot.bitmap.size();
    if (info.width, info.height) != (size.w as u32, size.h as u32) {
        return Some(format!("is {}x{}, and the frame is {size}", info.width, info.height));
    }
    let color =
        |pixel: &[u8]| if pixel.len() < 3 { [pixel[0]; 3] } else { [pixel[0], pixel[1], pixel[2]] };
    let pairs = bytes.chunks(info.color_type.samples()).map(color).zip(shot.colors());
    let mut wrong = (0..).zip(pairs).filter(|&(_, (saved, drawn))| drawn != saved.into());
    let (first, _) = wrong.next()?;
    Some(format!(
        "differs in {} pixels, from {},{}",
        1 + wrong.count(),
        first % size.w,
        first / size.w
    ))
}

/// Any PNG as 8-bit samples, so that an expected picture may have been through an optimiser.
fn read_png(path: &Path) -> Result<(png::OutputInfo, Vec<u8>), png::DecodingError> {
    let mut decoder = png::Decoder::new(Cursor::new(std::fs::read(path)?));
    decoder.set_transformations(png::Transformations::normalize_to_color8());
    let mut reader = decoder.read_info()?;
    let mut bytes = vec![0; reader.output_buffer_size().unwrap_or(0)];
    Ok((reader.next_frame(&mut bytes)?, bytes))
}
