//! How text looks.

use bblit::prelude::*;

/// The styles that every scene writes in.
pub struct Ink {
    pub plain: TextStyle<'static>,
    pub gold: TextStyle<'static>,
    pub faint: TextStyle<'static>,
}

impl Ink {
    pub fn claim<S: Scene>(cx: &mut Setup<S>) -> Result<Self, Error> {
        let mut style = |rgb| cx.color(Rgb::hex(rgb)).map(TextStyle::new);
        Ok(Self { plain: style(0xf6f8ff)?, gold: style(0xfcb544)?, faint: style(0x9ea3cf)? })
    }
}
