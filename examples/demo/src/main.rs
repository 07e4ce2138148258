//! The demo in a window, or as a GIF where there is no display.

use bblit_desktop::Error;
use bblit_headless::Options;

const GIF: &str = "demo.gif";

fn main() -> Result<(), Error> {
    match bblit_desktop::run(demo::game()?) {
        Err(Error::NoDisplay(_)) => {
            let options = Options { record: Some(GIF.into()), ..Options::default() };
            bblit_headless::run(demo::game()?, &options)?;
            println!("There is no display, so the demo played into {GIF}.");
            Ok(())
        }
        outcome => outcome,
    }
}
