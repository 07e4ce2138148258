use std::path::PathBuf;

// The comments below are also the text of `--help`.

/// The flags that every game takes.
#[derive(Clone, Debug, Default, clap::Parser)]
#[command(about = None, long_about = None)]
pub struct Options {
    /// Run with no window, as fast as possible
    #[arg(long)]
    pub headless: bool,
    /// Stop after N ticks (headless default: the length of --input, or 600)
    #[arg(long, value_name = "N")]
    pub frames: Option<u64>,
    /// Replay an input recording; the player takes over when it ends
    #[arg(long, value_name = "FILE")]
    pub input: Option<PathBuf>,
    /// Save the last frame as a .png, the whole run as a .gif, or its sound as a .wav
    #[arg(long, value_name = "FILE")]
    pub record: Option<PathBuf>,
    /// Save this run's input, for --input to replay
    #[arg(long, value_name = "FILE")]
    pub save_input: Option<PathBuf>,
    /// Print what the run would cost on an SPI LCD's bus, such as st7789,rp2040,low-ram
    #[cfg(feature = "lcd")]
    #[arg(long, value_name = "SETUP", num_args = 0..=1, default_missing_value = "ili9341")]
    pub lcd: Option<bblit_lcd::Setup>,
}

impl Options {
    /// The program's own arguments. On a mistake, or `--help`, it prints and exits.
    pub fn from_args() -> Self {
        clap::Parser::parse()
    }
}
