//! A menu that stands over another scene, and hands back what was chosen.

use bblit::prelude::*;

use crate::Progress;
use crate::assets::{self, FONT};
use crate::ink::Ink;

const PANEL: Rect = Rect::new(96, 92, 128, 72);
const FIRST_ROW: i32 = 26;
const ROW_HEIGHT: i32 = 12;

#[derive(Clone, Copy)]
pub enum Choice {
    Resume,
    Restart,
    Quit,
}

impl Choice {
    fn label(self) -> &'static str {
        match self {
            Self::Resume => "RESUME",
            Self::Restart => "NEW GAME",
            Self::Quit => "QUIT",
        }
    }
}

pub struct Menu {
    heading: &'static str,
    choices: &'static [Choice],
    /// What the Menu button chooses.
    way_out: Choice,
    cursor: usize,
    ink: Ink,
}

impl Menu {
    pub fn pause(cx: &mut Setup<Self>) -> Result<Self, Error> {
        Self::new(cx, "PAUSED", &[Choice::Resume, Choice::Restart, Choice::Quit], Choice::Resume)
    }

    pub fn game_over(cx: &mut Setup<Self>) -> Result<Self, Error> {
        Self::new(cx, "GAME OVER", &[Choice::Restart, Choice::Quit], Choice::Quit)
    }

    fn new(
        cx: &mut Setup<Self>,
        heading: &'static str,
        choices: &'static [Choice],
        way_out: Choice,
    ) -> Result<Self, Error> {
        cx.load(assets::PANEL)?;
        cx.sound.fade_music(0.3, 0.2);
        Ok(Self { heading, choices, way_out, cursor: 0, ink: Ink::claim(cx)? })
    }
}

impl Scene for Menu {
    type Game = Progress;
    type Output = Choice;
    const BENEATH: Beneath = Beneath::FROZEN;

    fn update(cx: &mut Cx<Self>) {
        let Self { choices, way_out, cursor, .. } = cx.scene;
        let before = *cursor;
        // Left and right work too, for boards with no other arrows.
        if cx.controls.was_pressed(Button::Down | Button::Right) {
            *cursor = (*cursor + 1) % choices.len();
        }
        if cx.controls.was_pressed(Button::Up | Button::Left) {
            *cursor = (*cursor + choices.len() - 1) % choices.len();
        }
        if let Some(pointer) = cx.controls.moved_pointer() {
            *cursor = (0..choices.len()).find(|&n| row(n).contains(pointer)).unwrap_or(*cursor);
        }
        if *cursor != before {
            cx.sound.play(assets::sound::TICK);
        }
        let (chosen, way_out) = (choices[*cursor], *way_out);
        if cx.controls.was_pressed(Button::A | Button::Start | Button::Click) {
            cx.pop(chosen);
        } else if cx.controls.was_pressed(Button::Menu) {
            cx.pop(way_out);
        }
    }

    fn exit(cx: &mut Cx<Self>) {
        cx.sound.fade_music(1.0, 0.2);
    }

    fn draw_overlay(&self, canvas: &mut Canvas, view: &View<Self>) {
        let Ink { plain, gold, faint } = self.ink;
        let middle = PANEL.center().x;
        view.image(canvas, assets::PANEL, PANEL.top_left());
        view.text(canvas, FONT, self.heading, (middle, PANEL.y + 11), gold.centered());
        for (n, choice) in self.choices.iter().enumerate() {
            let (label, at) = (choice.label(), (middle, row(n).y + 2));
            if n == self.cursor {
                view.text(canvas, FONT, format_args!("> {label} <"), at, plain.centered());
            } else {
                view.text(canvas, FONT, label, at, faint.centered());
            }
        }
    }
}

/// Where choice `n` is on the screen.
fn row(n: usize) -> Rect {
    Rect { y: PANEL.y + FIRST_ROW + ROW_HEIGHT * n as i32, h: ROW_HEIGHT, ..PANEL }
}
