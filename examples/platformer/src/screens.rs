//! The title, the pause and the results, each shown over the level.

use core::fmt::Display;

use bblit::prelude::*;

use crate::{Score, assets};

/// The colours of text and panels.
pub struct Ink {
    light: u8,
    gold: u8,
    dark: u8,
}

impl Ink {
    pub fn new<S: Scene>(cx: &mut Setup<S>) -> Result<Self, Error> {
        let [light, gold, dark] = [0xfff6e0, 0xffdf4f, 0x2b1b34].map(|rgb| cx.color(Rgb::hex(rgb)));
        Ok(Self { light: light?, gold: gold?, dark: dark? })
    }

    /// Draws text that can be read against anything.
    pub fn outlined(
        &self,
        canvas: &mut Canvas,
        text: impl Display,
        (x, y): (i32, i32),
        align: Align,
    ) {
        for n in 0..9 {
            canvas.text(
                &text,
                (x + n % 3 - 1, y + n / 3 - 1),
                TextStyle::new(self.dark).align(align),
            );
        }
        canvas.text(text, (x, y), TextStyle::new(self.light).align(align));
    }

    fn panel(&self, canvas: &mut Canvas, rect: Rect, heading: &str) {
        canvas.fill_rounded_rect(rect, 6, self.dark);
        canvas.rounded_rect(rect.inset(2), 4, self.gold);
        canvas.text(heading, (rect.center().x, rect.y + 10), TextStyle::new(self.gold).centered());
    }
}

fn blinks_on(frame: u32) -> bool {
    frame % 48 < 34
}

pub struct Title(Ink);

impl Title {
    pub fn new(cx: &mut Setup<Self>) -> Result<Self, Error> {
        cx.load(assets::LOGO)?;
        Ink::new(cx).map(Self)
    }
}

impl Scene for Title {
    type Game = Score;
    type Output = ();

    const BENEATH: Beneath = Beneath::LIVE;

    fn update(cx: &mut Cx<Self>) {
        if cx.controls.was_pressed(Button::A | Button::Start | Button::Left | Button::Right) {
            cx.pop(());
        }
    }

    fn draw_overlay(&self, canvas: &mut Canvas, view: &View<Self>) {
        let bob = round(2.0 * sin(view.ticks() as f32 / 20.0)) as i32;
        view.image(canvas, assets::LOGO, (60, 34 + bob));
        if blinks_on(view.ticks()) {
            self.0.outlined(canvas, "Arrows run, Z or Space jumps", (160, 206), Align::Center);
        }
    }
}

pub struct Pause(Ink);

impl Pause {
    pub fn new(cx: &mut Setup<Self>) -> Result<Self, Error> {
        Ink::new(cx).map(Self)
    }
}

impl Scene for Pause {
    type Game = Score;
    type Output = ();

    const BENEATH: Beneath = Beneath::FROZEN;

    fn enter(cx: &mut Cx<Self>) -> Result<(), Error> {
        cx.sound.pause_music();
        Ok(())
    }

    fn exit(cx: &mut Cx<Self>) {
        cx.sound.resume_music();
    }

    fn update(cx: &mut Cx<Self>) {
        if cx.controls.was_pressed(Button::Start) {
            cx.pop(());
        }
    }

    fn draw_overlay(&self, canvas: &mut Canvas, _: &View<Self>) {
        self.0.panel(canvas, Rect::new(120, 90, 80, 27), "Paused");
    }
}

pub struct Results(Ink);

impl Results {
    pub fn new(cx: &mut Setup<Self>) -> Result<Self, Error> {
        Ink::new(cx).map(Self)
    }
}

impl Scene for Results {
    type Game = Score;
    type Output = ();

    const BENEATH: Beneath = Beneath::LIVE;

    fn update(cx: &mut Cx<Self>) {
        // The wait keeps a last jump from closing it unread.
        if cx.ticks() > 30 && cx.controls.was_pressed(Button::A | Button::Start) {
            cx.pop(());
        }
    }

    fn draw_overlay(&self, canvas: &mut Canvas, view: &View<Self>) {
        let (Self(ink), score) = (self, view.game);
        let has_all = score.berries == score.all_berries;
        let heading = if has_all { "Home, with every berry!" } else { "Home at last!" };
        ink.panel(canvas, Rect::new(80, 24, 160, 88), heading);

        let style = TextStyle::new(ink.light).spacing(0, 3);
        let Score { berries, all_berries, tumbles, .. } = score;
        let figures = format_args!("{berries}/{all_berries}\n{}\n{tumbles}", score.time());
        canvas.text("Berries\nTime\nTumbles", (104, 52), style);
        canvas.text(figures, (216, 52), style.align(Align::Right));
        if blinks_on(view.ticks()) {
            canvas.text("Jump to run again", (160, 95), TextStyle::new(ink.gold).centered());
        }
    }
}
