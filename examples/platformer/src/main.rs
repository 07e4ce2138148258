//! Bramble Run in a window.

fn main() -> Result<(), bblit_desktop::Error> {
    bblit_desktop::run(platformer::game()?)
}
