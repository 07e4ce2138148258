//! Plays the probe in a real window. The ignored tests need Xvfb, xdotool and weston.
#![cfg(target_os = "linux")]

mod desk;
mod picture;
mod sound;

use std::fs;

use desk::{Desk, System, probe};
use picture::Picture;

const RED: u32 = 0xff0000;
const BORDER: u32 = 0x404040;

/// The last frame of `run.input`, played with no window.
fn replayed(desk: &Desk) -> Picture {
    let replay = ["--headless", "--input", "run.input", "--record", "headless.png"];
    assert!(probe(&desk.path("")).args(replay).output().unwrap().status.success());
    Picture::read(&desk.path("headless.png"))
}

#[test]
fn no_display_is_a_plain_error_that_writes_nothing() {
    let folder = tempfile::tempdir().unwrap();
    let output = probe(folder.path()).args(["--record", "out.gif"]).output().unwrap();
    let said = String::from_utf8(output.stderr).unwrap();
    assert_eq!(output.status.code(), Some(1));
    assert!(said.contains("Error: there is no display (neither WAYLAND_DISPLAY"), "{said}");
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 0);
}

#[test]
#[ignore = "needs Xvfb"]
fn a_played_and_resized_window_shows_what_its_replay_does() {
    let mut desk = Desk::open(&["--save-input", "run.input"]);
    desk.until_square(RED, (20, 20, 8));
    desk.xdotool("key --delay 0 Right");
    desk.until_square(RED, (40, 20, 8));

    // Scale 4 fits, and leaves a border of 15 by 5.
    desk.xdotool("windowsize --sync WINDOW 350 250");
    desk.until_square(RED, (15 + 80, 5 + 40, 16));
    desk.xdotool("mousemove --window WINDOW 218 88 click 1");
    desk.until_square(RED, (15 + 200, 5 + 80, 16));
    desk.xdotool("keydown s");
    desk.until_square(RED, (15 + 200, 5 + 160, 16));
    let shown = desk.picture();
    desk.close();
    assert!(shown == replayed(&desk).framed(4, (350, 250), BORDER));
}

#[test]
#[ignore = "needs Xvfb"]
fn a_dense_display_gets_a_larger_whole_scale_and_the_same_pointer() {
    // The probe asks for scale 2, and 2.5 rounds to 3.
    let mut desk = Desk::open_on(System::X11 { density: 1.25 }, &["--save-input", "run.input"]);
    desk.until_square(RED, (30, 30, 12));
    desk.xdotool("mousemove --window WINDOW 152 62 click 1");
    desk.until_square(RED, (150, 60, 12));
    let shown = desk.picture();
    desk.close();
    assert!(shown == replayed(&desk).framed(3, (240, 180), BORDER));
}

#[test]
#[ignore = "needs Xvfb and weston"]
fn a_wayland_window_takes_keys_and_shows_what_its_replay_does() {
    let desk = Desk::open_on(System::Wayland, &["--save-input", "run.input"]);
    desk.until_square(RED, (15 + 40, 5 + 40, 16));
    desk.xdotool("key Right");
    desk.until_square(RED, (15 + 80, 5 + 40, 16));
    assert!(desk.picture() == replayed(&desk).framed(4, (350, 250), BORDER));
}

#[test]
#[ignore = "needs Xvfb"]
fn a_minimised_window_draws_nothing() {
    let desk = Desk::open(&[]);
    desk.until_square(RED, (20, 20, 8));
    desk.set_minimised(true);
    desk.xdotool("key Right z sleep 0.1");
    desk.until_said("released A");
    assert_eq!(desk.picture().square(RED), Some((20, 20, 8)));
    desk.set_minimised(false);
    desk.until_square(RED, (40, 20, 8));
}

#[test]
#[ignore = "needs Xvfb"]
fn a_replay_in_a_window_hands_over_to_the_player() {
    let recording = tempfile::NamedTempFile::new().unwrap();
    fs::write(&recording, "bblit-input 1\n1 right\n1\n7 down\n").unwrap();
    let desk = Desk::open(&["--input", recording.path().to_str().unwrap()]);
    desk.until_square(RED, (40, 34, 8));
    desk.xdotool("key Right");
    desk.until_square(RED, (60, 34, 8));
}

#[test]
#[ignore = "needs Xvfb"]
fn losing_the_focus_stops_time_and_lets_go_of_keys() {
    let mut desk = Desk::open(&["--save-input", "run.input"]);
    desk.xdotool("keydown z key Right");
    desk.until_square(RED, (40, 20, 8));
    desk.xdotool("windowfocus ROOT");
    desk.until("a pause", || desk.xdotool("getwindowname WINDOW") == "probe (paused)\n");
    desk.xdotool("sleep 0.2");
    assert!(!desk.log().contains("released A"), "a tick ran during the pause");
    desk.xdotool("windowfocus WINDOW");
    desk.until_said("released A");
    desk.close();
}

#[test]
#[ignore = "needs Xvfb"]
fn the_window_keys_scale_decorate_and_capture() {
    let mut desk = Desk::open(&[]);
    desk.xdotool("key equal");
    desk.until_square(RED, (30, 30, 12));
    let plain = desk.picture();
    desk.xdotool("key F2");
    desk.until("scanlines", || desk.picture().square(0x9e0000).is_some());
    desk.xdotool("key F2 key F3");
    desk.until("the overlay", || desk.picture().square(0xf4f4f4).is_some());

    desk.xdotool("key F12 key F9");
    desk.until_said("saved screenshot-001.png");
    assert!(plain == Picture::read(&desk.path("screenshot-001.png")).framed(3, (240, 180), BORDER));
    desk.xdotool("key F3 keydown Down");
    desk.until_square(RED, (30, 120, 12));
    desk.close();
    let gif = gif::Decoder::new(fs::File::open(desk.path("recording-001.gif")).unwrap()).unwrap();
    assert!(gif.into_iter().map(Result::unwrap).count() > 1);
}

#[test]
#[cfg(debug_assertions)]
#[ignore = "needs Xvfb"]
fn saved_art_shows_in_a_running_game_and_broken_art_does_not() {
    const GREEN: u32 = 0x00ff00;
    let mut desk = Desk::open(&[]);
    let block = desk.path("assets/block.png");
    desk.xdotool("key Right");
    desk.until_square(RED, (40, 20, 8));
    Picture::write_square(&block, 6, GREEN);
    desk.until_square(GREEN, (40, 20, 12));

    fs::write(&block, "half a file").unwrap();
    desk.until_said("block.png");
    Picture::write_square(&desk.path("assets/another.png"), 2, RED);
    Picture::write_square(&block, 2, RED);
    desk.until_said("restart");
    assert_eq!(desk.picture().square(GREEN), Some((40, 20, 12)));

    // The artist is in the editor, so the game is paused.
    desk.xdotool("windowfocus ROOT");
    desk.until("a pause", || desk.xdotool("getwindowname WINDOW") == "probe (paused)\n");
    fs::remove_file(desk.path("assets/another.png")).unwrap();
    desk.until_square(RED, (40, 20, 4));
    desk.close();
}
