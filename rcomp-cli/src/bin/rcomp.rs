//! The `rcomp` command.

use std::process::ExitCode;

use clap::Parser;

fn main() -> ExitCode {
    bblit_rcomp::Cli::parse().run()
}
