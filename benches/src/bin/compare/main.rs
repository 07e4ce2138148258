//! Times bblit against SDL2, Allegro 4, embedded-graphics, SDL2_mixer and libxmp, in one run.

mod allegro;
mod cases;
mod chart;
mod embedded;
mod ours;
mod race;
mod sdl;
mod sheet;
mod sound;

use std::error::Error;
use std::path::PathBuf;
use std::process::ExitCode;

use bblit_bitmap::{SimdLevel, Size};
use clap::Parser;

/// Times bblit against SDL2, Allegro 4, embedded-graphics, SDL2_mixer and libxmp. The ratio is peer over ours.
#[derive(Parser)]
struct Args {
    /// Print one JSON array of rows
    #[arg(long)]
    json: bool,
    /// Also write the ratios as an SVG chart
    #[arg(long, value_name = "FILE")]
    chart: Option<PathBuf>,
    /// Run the blit cases on the cells of this gapless PNG sheet
    #[arg(long, value_name = "FILE", requires = "cell")]
    sheet: Option<PathBuf>,
    /// The sheet's cell size
    #[arg(long, value_name = "WxH", requires = "sheet", value_parser = sheet::parse_size)]
    cell: Option<Size>,
    /// Use no instruction set above this: scalar, sse4.2, avx2, avx512 or neon
    #[arg(long, value_name = "LEVEL", value_parser = parse_level)]
    simd: Option<SimdLevel>,
    /// Draw into a plain slice with no slack, and not into a `Bitmap`
    #[arg(long)]
    own_buffer: bool,
    /// Play this XM or MOD file in the case `song`
    #[arg(long, value_name = "FILE")]
    song: Option<PathBuf>,
    /// Run only the cases whose names contain one of these
    only: Vec<String>,
}

fn parse_level(name: &str) -> Result<SimdLevel, String> {
    SimdLevel::available().find(|level| level.name() == name).ok_or_else(|| {
        let names: Vec<_> = SimdLevel::available().map(SimdLevel::name).collect();
        format!("this machine has {}", names.join(", "))
    })
}

fn main() -> ExitCode {
    run(&Args::parse()).map_or_else(
        |error| {
            eprintln!("error: {error}");
            ExitCode::FAILURE
        },
        |()| ExitCode::SUCCESS,
    )
}

fn run(args: &Args) -> Result<(), Box<dyn Error>> {
    let mut cases = match args.sheet.as_ref().zip(args.cell) {
        Some((path, cell)) => cases::of_sheet(&sheet::read(path, cell)?),
        None => cases::standard(),
    };
    let is_chosen = |name: &str| args.only.is_empty() || args.only.iter().any(|s| name.contains(s));
    cases.retain(|case| is_chosen(&case.name));
    let simd = args.simd.unwrap_or_else(SimdLevel::best);

    if !args.json {
        println!("{:<14}{:>12}{:>12}{:>8}  best peer", simd.name(), "ours ns", "peer ns", "ratio");
    }
    let mut rows = Vec::new();
    let mut report = |row: race::Row| {
        if !args.json {
            let race::Row { case, ours_ns, best_peer, peer_ns, ratio } = &row;
            println!("{case:<14}{ours_ns:>12.1}{peer_ns:>12.1}{ratio:>8.2}  {best_peer}");
        }
        rows.push(row);
    };
    for case in &cases {
        let ours = ours::contender(&case.work, simd, args.own_buffer);
        let peers = [sdl::contenders, allegro::contenders, embedded::contenders];
        report(race::run(case, ours, peers.iter().flat_map(|peer| peer(&case.work)).collect())?);
    }
    for case in sound::CASES.into_iter().filter(|case| args.sheet.is_none() && is_chosen(case)) {
        report(sound::run(case, args.song.as_deref())?);
    }

    if let Some(path) = &args.chart {
        let chart = chart::Chart(&rows).to_string();
        std::fs::write(path, chart).map_err(|error| format!("{}: {error}", path.display()))?;
    }
    if args.json {
        println!("{}", serde_json::to_string_pretty(&rows)?);
        return Ok(());
    }
    let is_sprite =
        |case: &str| ["keyed", "flipped", "rotated"].iter().any(|s| case.starts_with(s));
    let logs: Vec<_> = rows.iter().filter(|r| is_sprite(&r.case)).map(|r| r.ratio.ln()).collect();
    if !logs.is_empty() {
        let mean = (logs.iter().sum::<f64>() / logs.len() as f64).exp();
        println!("geometric mean of keyed, flipped and rotated: {mean:.2}");
    }
    Ok(())
}
