//! A menu that stands over another scene, and hands back what was chosen.

use bblit::prelude::*;

use crate::Progress;
use crate::assets::{self, FONT};
use crate::ink::Ink;

const PANEL: Rect = Rect::new(96, 92, 128, 72);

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
    cursor: usize,
    ink: Ink,
}

impl Menu {
    pub fn pause(cx: &mut Setup<Self>) -> Result<Self, Error> {
        Self::new(cx, "PAUSED", &[Choice::Resume, Choice::Restart, Choice::Quit])
    }

    pub fn game_over(cx: &mut Setup<Self>) -> Result<Self, Error> {
        Self::new(cx, "GAME OVER", &[Choice::Restart, Choice::Quit])
    }

    fn new(
        cx: &mut Setup<Self>,
        heading: &'static str,
        choices: &'static [Choice],
    ) -> Result<Self, Error> {
        cx.load(assets::PANEL)?;
        Ok(Self { heading, choices, cursor: 0, ink: Ink::claim(cx)? })
    }
}

impl Scene for Menu {
    type Game = Progress;
    type Output = Choice;
    const BENEATH: Beneath = Beneath::FROZEN;

    fn update(cx: &mut Cx<Self>) {
        let Self { choices, cursor, .. } = cx.scene;
        // Left and right work too, for boards with no other arrows.
        if cx.controls.repeated(Button::Down | Button::Right) {
            *cursor = (*cursor + 1) % choices.len();
        }
        if cx.controls.repeated(Button::Up | Button::Left) {
            *cursor = (*cursor + choices.len() - 1) % choices.len();
        }
        if cx.controls.was_pressed(Button::A | Button::Start | Button::Menu | Button::Click) {
            let choice = choices[*cursor];
            cx.pop(choice);
        }
    }

    fn draw_overlay(&self, canvas: &mut Canvas, view: &View<Self>) {
        let Ink { plain, gold, faint } = self.ink;
        let canvas = &mut canvas.view(PANEL);
        let middle = PANEL.w / 2;
        view.image(canvas, assets::PANEL, (0, 0));
        view.text(canvas, FONT, self.heading, (middle, 11), gold.centered());
        for (row, choice) in self.choices.iter().enumerate() {
            let (label, at) = (choice.label(), (middle, 28 + 12 * row as i32));
            if row == self.cursor {
                view.text(canvas, FONT, format_args!("> {label} <"), at, plain.centered());
            } else {
                view.text(canvas, FONT, label, at, faint.centered());
            }
        }
    }
}
