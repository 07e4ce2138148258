use std::fmt;

/// Why a game stopped. Its `Debug` form is its message, so that `main` can return it.
#[derive(thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// There is no display to open a window on. The game has not ticked, and no file has been written.
    #[error("there is no display ({0}); `--headless --record out.png` runs without one")]
    NoDisplay(String),
    /// The window could not be opened or drawn in.
    #[error("the window failed: {0}")]
    Window(String),
    /// The game failed, or a file that a flag names could not be read or written.
    #[error(transparent)]
    Run(#[from] bblit_headless::Error),
}

impl Error {
    pub(crate) fn no_display(cause: impl fmt::Display) -> Self {
        Self::NoDisplay(without_source_line(cause))
    }

    pub(crate) fn window(cause: impl fmt::Display) -> Self {
        Self::Window(without_source_line(cause))
    }
}

/// winit starts its messages with a place in its own source, which is no help to a player.
fn without_source_line(cause: impl fmt::Display) -> String {
    let text = cause.to_string();
    let cause = text.strip_prefix("os error at ").and_then(|rest| Some(rest.split_once(": ")?.1));
    cause.unwrap_or(&text).trim_end_matches('.').to_owned()
}

impl From<bblit::Error> for Error {
    fn from(error: bblit::Error) -> Self {
        Self::Run(error.into())
    }
}

impl fmt::Debug for Error {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
