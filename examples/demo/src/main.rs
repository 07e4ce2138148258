//! The demo in a window, or as a GIF where there is no display.

use bblit_desktop::{Error, Options, headless};

const GIF: &str = "demo.gif";

fn main() -> Result<(), Error> {
    match bblit_desktop::run(demo::game()?) {
        // Flags ask for something else, which a GIF would silently ignore.
        Err(Error::NoDisplay(_)) if std::env::args_os().len() == 1 => {
            let options = Options { record: Some(GIF.into()), ..Options::default() };
            headless::run(demo::game()?, &options)?;
            println!("There is no display, so the demo played into {GIF}.");
            Ok(())
        }
        outcome => outcome,
    }
}
