//! Replays the game with no window. It takes the flags that any game does.

use bblit_headless::{Error, Options};

fn main() -> Result<(), Error> {
    bblit_headless::run(dungeon::game()?, &Options::from_args())
}
