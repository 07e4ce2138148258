//! The probe's sound, through ALSA's plug-in that writes to a file.

use std::fs;
use std::path::Path;

use crate::desk::{Desk, System, probe};

const SECOND: usize = 44_100;

/// An effect, then music, and a frame that stalls in the middle of that.
const RUN: &str = "bblit-input 1\n30\n1 b\n30\n1 start\n20\n1 select\n70\n";

fn playing_into(file: &str, flags: &[&str]) -> Desk {
    let device = format!("pcm.!default {{ type file slave.pcm {{ type null }} file \"{file}\" }}");
    let files = [("alsa.conf", device.as_str()), ("run.input", RUN)];
    Desk::open_with(System::X11 { density: 1.0 }, flags, &files)
}

fn frames(path: &Path) -> Vec<[u8; 4]> {
    fs::read(path).unwrap_or_default().as_chunks().0.to_vec()
}

/// Whether the last tenth of a second that the device got is silent, if it has got that much.
fn is_silent(desk: &Desk) -> Option<bool> {
    let heard = frames(&desk.path("heard.raw"));
    Some(heard.last_chunk::<{ SECOND / 10 }>()?.iter().all(|frame| *frame == [0; 4]))
}

#[test]
#[ignore = "needs Xvfb"]
fn the_device_gets_the_headless_runs_samples_even_through_a_stalled_frame() {
    let mut desk = playing_into("heard.raw", &["--input", "run.input"]);
    desk.until_said("stalled");
    let at_stall = frames(&desk.path("heard.raw")).len();
    desk.until("more music", || frames(&desk.path("heard.raw")).len() > at_stall + 2 * SECOND);
    desk.close();

    let headless = ["--headless", "--input", "run.input", "--record", "run.wav"];
    assert!(probe(&desk.path("")).args(headless).output().unwrap().status.success());
    let (heard, expected) = (frames(&desk.path("heard.raw")), frames(&desk.path("run.wav")));
    // The header is as long as 11 frames, and a tick is 735.
    assert_eq!(expected.len(), 11 + 153 * 735);
    let (effect, music) = expected[11..].split_at(61 * 735);
    for part in [&effect[30 * 735..50 * 735], music] {
        assert!(part.iter().filter(|frame| **frame != [0; 4]).count() > SECOND / 10);
        assert!(heard.windows(part.len()).any(|window| window == part));
    }
}

#[test]
#[ignore = "needs Xvfb"]
fn sound_pauses_while_the_game_has_no_focus() {
    let desk = playing_into("heard.raw", &["--input", "run.input"]);
    desk.until_said("stalled");
    for (window, is_paused) in [("ROOT", true), ("WINDOW", false)] {
        desk.xdotool(&format!("windowfocus {window}"));
        desk.until("the sound to follow", || is_silent(&desk) == Some(is_paused));
    }
}

#[test]
#[ignore = "needs Xvfb"]
fn a_missing_or_failing_device_is_mentioned_once_and_the_game_plays_on() {
    let no_device = [("alsa.conf", ""), ("run.input", RUN)];
    let flags = ["--input", "run.input"];
    for (mut desk, cause) in [
        (Desk::open_with(System::X11 { density: 1.0 }, &flags, &no_device), "cannot open"),
        (playing_into("/dev/full", &flags), "has gone"),
    ] {
        desk.until_said("stalled");
        desk.close();
        let log = desk.log();
        let about_sound =
            Vec::from_iter(log.lines().filter(|it| it.contains("sound") || it.contains("ALSA")));
        assert!(matches!(about_sound[..], [line] if line.contains(cause)), "{log}");
    }
}
