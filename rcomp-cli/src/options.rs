use std::path::PathBuf;

use bblit_pack::Tuning;

/// How to build. These are the options of `rcomp build`, and the default is none of them.
#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "cli", derive(clap::Args))]
pub struct Options {
    /// Compress images, maps and raw files with LZ4. A game then unpacks each one as it loads it.
    #[cfg_attr(feature = "cli", arg(long))]
    pub compress: bool,

    /// Fail on any loss: reduced colours, soft alpha or left-over pixels.
    #[cfg_attr(feature = "cli", arg(long))]
    pub strict: bool,

    /// Reduce all images to one palette of at most N colours.
    #[cfg_attr(feature = "cli", arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=256)))]
    pub colors: Option<u16>,

    /// Give all images the colours of this palette file.
    #[cfg_attr(feature = "cli", arg(long, value_name = "FILE", conflicts_with = "colors"))]
    pub palette: Option<PathBuf>,

    /// Dither wherever colours are replaced.
    #[cfg_attr(feature = "cli", arg(long))]
    pub dither: bool,

    /// Fail, and list the largest assets, if the pack is over SIZE bytes (or 512K, or 2M).
    #[cfg_attr(feature = "cli", arg(long, value_name = "SIZE", value_parser = parse_bytes))]
    pub max_size: Option<u64>,

    /// Lay pixels out for a `desktop` or a `microcontroller`. Either pack draws the same on both.
    /// The default is a desktop, or in a build script, what Cargo is building for.
    #[cfg_attr(feature = "cli", arg(long, value_name = "KIND", value_parser = tuning_parser()))]
    pub target: Option<Tuning>,
}

#[cfg(feature = "cli")]
fn tuning_parser() -> impl clap::builder::TypedValueParser<Value = Tuning> {
    use clap::builder::{PossibleValuesParser, TypedValueParser};

    PossibleValuesParser::new(["desktop", "microcontroller"])
        .map(|name| if name == "desktop" { Tuning::Desktop } else { Tuning::Microcontroller })
}

/// Reads `4096`, `512K` or `1.5MiB`. The units are powers of 1,024, as flash is sold.
#[cfg(feature = "cli")]
fn parse_bytes(text: &str) -> Result<u64, &'static str> {
    const HELP: &str = "expected a number of bytes, such as 4096, 512K or 1.5M";
    let number = text.trim_end_matches(|c: char| c.is_ascii_alphabetic());
    let unit = match text[number.len()..].to_lowercase().as_str() {
        "" | "b" => 1,
        "k" | "kb" | "kib" => 1 << 10,
        "m" | "mb" | "mib" => 1 << 20,
        "g" | "gb" | "gib" => 1 << 30,
        _ => return Err(HELP),
    };
    let number = number.trim().parse().ok().filter(|&number: &f64| number >= 0.0).ok_or(HELP)?;
    Ok((number * f64::from(unit)) as u64)
}
