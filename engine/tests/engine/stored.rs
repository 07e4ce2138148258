//! A recording in format 1 must replay the same for good. No flag refreshes what is expected here.

use bblit::Recording;
use bblit::bitmap::assert_art;

use crate::*;

/// Each player's d-pad pulls a pen, a click makes a dot, and other presses are noted.
fn sketch_pad() -> Game<Log> {
    let mut game = game_with(Config { size: Size::new(12, 6), ..Config::default() });
    let starts = [(0.0, 0.0), (0.0, 5.0), (7.0, 0.0), (11.0, 5.0)];
    let mut pens = starts.map(Vec2::from);
    game.each_tick(move |cx| {
        for (player, pen) in pens.iter_mut().enumerate() {
            let pad = cx.controls.player(player);
            *pen += pad.direction();
            cx.spawn(Sprite::new(DOT).at(pen.x, pen.y));
            for button in Button::ALL.into_iter().skip(4).filter(|&button| pad.was_pressed(button))
            {
                note(cx, format!("{}:{player}{button:?}", cx.ticks()));
            }
        }
        if let Some(at) = cx.controls.moved_pointer() {
            note(cx, format!("{}:{},{}", cx.ticks(), at.x, at.y));
            if cx.controls.is_pressed(Button::Click) {
                cx.spawn(Sprite::new(DASH).at(at.x as f32, at.y as f32));
            }
        }
    });
    game
}

#[test]
fn a_format_1_recording_replays_as_it_always_has() {
    let recording = Recording::parse(include_str!("../stored/format-1.input")).unwrap();
    assert_eq!(recording.ticks(), 24);
    let mut game = sketch_pad();
    recording.inputs().for_each(|input| game.tick(input).unwrap());
    assert_eq!(
        noted(&mut game),
        "14:0A 14:0B 15:0X 15:0Y 16:0L 16:0R 17:0Start 17:0Select 18:0Menu 18:1A 20:0Menu \
         21:9,1 22:0Click 22:10,2 24:0RightClick 24:-4,300"
    );
    // Which entry a colour gets is free to change.
    let (mut shown, palette) = (picture(&mut game), game.frame().palette().clone());
    for pixel in shown.pixels_mut() {
        *pixel = [Rgb::BLACK, RED, BLUE].iter().position(|&c| c == palette[*pixel]).unwrap() as u8;
    }
    assert_art!(
        shown,
        [
            "11111..1....", //
            "....1..1....", //
            "....11.11.22", //
            ".......1.1..", //
            "..........1.", //
            "1111.......1", //
        ]
    );
}
