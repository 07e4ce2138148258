//! Live art, the compiler's half.
//!
//! A game's build script already holds this compiler, in the right version and with the right options. So a debug
//! build of the game runs that executable again, with `BBLIT_LIVE_ART` set, and links none
//! of it. Each pack goes to standard output, as the line `bblit-pack LENGTH` and then its bytes.

use std::io::{self, Write};
use std::path::Path;
use std::{env, process, thread};

use crate::changes::Watcher;
use crate::{Options, compile};

/// Returns at once under cargo. Under a game, sends it a pack after each change until it exits.
pub(crate) fn serve_if_asked(input: &Path, options: &Options) {
    if env::var_os("BBLIT_LIVE_ART").is_none() {
        return;
    }
    // The game holds the other end of standard input, which closes however the game ends.
    thread::spawn(|| {
        let _ = io::copy(&mut io::stdin(), &mut io::sink());
        process::exit(0);
    });
    Watcher::new(input, Vec::new()).run(|| match compile(input, options) {
        Ok(compiled) => {
            if send(&compiled.pack).is_err() {
                process::exit(0);
            }
            Ok(compiled.inputs)
        }
        Err(problems) => {
            eprintln!("{problems}\nlive art: keeping the old art");
            Err(problems.inputs)
        }
    })
}

fn send(pack: &[u8]) -> io::Result<()> {
    let mut game = io::stdout().lock();
    writeln!(game, "\nbblit-pack {}", pack.len())?;
    game.write_all(pack)?;
    game.flush()
}
