//! The `rcomp` command.

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::time::{Duration, Instant};

use bblit_pack::Pack;
use clap::{CommandFactory, Parser, Subcommand, ValueHint};
use indicatif::{ProgressBar, ProgressStyle};

use crate::changes::Watcher;
use crate::compile::compile_with;
use crate::report::Count;
use crate::{Options, Problem, Problems, Result, extract, inspect, new, output, preview, source};

/// A build that is over by then shows no progress bar.
const PATIENCE: Duration = Duration::from_millis(300);

/// Compiles a folder of art, maps, fonts and sounds into one pack and typed Rust constants.
#[derive(Debug, Parser)]
#[command(name = "rcomp", version, after_help = "Exit status: 0 done, 1 bad input, 2 bad usage.")]
pub struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Debug, Subcommand)]
enum Command {
    /// Compile assets into a pack, with a .rs file of constants beside it
    Build(BuildArgs),
    /// Build, and build again after every change
    Watch(BuildArgs),
    /// Make a small working game to start from
    New(new::Args),
    /// List the assets of a pack
    Inspect {
        /// The pack
        file: PathBuf,
        /// Print JSON instead of a table
        #[arg(long)]
        json: bool,
    },
    /// Write a pack's cells and maps as PNG files, its sounds as WAV, and its raw assets as they are
    Extract {
        /// The pack
        file: PathBuf,
        /// The folder to write into
        #[arg(short, long, value_name = "DIR", value_hint = ValueHint::DirPath)]
        output: PathBuf,
    },
    /// Write a web page that shows everything in a pack
    Preview {
        /// The pack
        file: PathBuf,
        /// The page to write
        #[arg(short, long, value_name = "PAGE")]
        output: PathBuf,
    },
    /// Print a completion script for a shell
    Completions {
        /// The shell
        shell: clap_complete::Shell,
    },
}

/// The arguments of `rcomp build`.
#[derive(Clone, Debug, clap::Args)]
struct BuildArgs {
    /// A folder, an rcomp.toml or a Resources.r
    input: PathBuf,
    /// The pack to write
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
    /// How to build it.
    #[command(flatten)]
    options: Options,
    /// Print nothing but errors
    #[arg(short, long)]
    quiet: bool,
}

impl Cli {
    /// Runs the command, and prints what went wrong.
    pub fn run(self) -> ExitCode {
        self.command.run().map_or_else(
            |problems| {
                _ = writeln!(io::stderr(), "{problems}");
                ExitCode::FAILURE
            },
            |()| ExitCode::SUCCESS,
        )
    }
}

impl Command {
    fn run(self) -> Result<(), Problems> {
        match self {
            Self::Build(args) => args.run().map(drop),
            Self::Watch(args) => args.watch(),
            Self::New(args) => new::run(args),
            Self::Inspect { file, json } => with_pack(&file, |pack| {
                let entries = inspect::listing(pack)?;
                print(&if json {
                    inspect::json(pack.format(), &entries)
                } else {
                    inspect::table(&entries)
                })
            }),
            Self::Extract { file, output } => with_pack(&file, |pack| {
                let files = extract::all(pack, &output)?;
                print(&format!("{}: {}", output.display(), Count(files, "file")))
            }),
            Self::Preview { file, output } => with_pack(&file, |pack| {
                let title = file.file_name().unwrap_or_default().to_string_lossy();
                output::write_page(&output, &preview::page(pack, &title)?)
            }),
            Self::Completions { shell } => {
                let mut script = Vec::new();
                clap_complete::generate(shell, &mut Cli::command(), "rcomp", &mut script);
                Ok(print(String::from_utf8_lossy(&script).trim_end())?)
            }
        }
    }
}

impl BuildArgs {
    /// Builds, writes and prints the summary. Returns the files and folders that were read.
    fn run(&self) -> Result<Vec<PathBuf>, Problems> {
        output::check(&self.output, &[])?;
        let style =
            ProgressStyle::with_template("{wide_bar} {pos}/{len} files").expect("it parses");
        let bar = if self.quiet {
            ProgressBar::hidden()
        } else {
            ProgressBar::no_length().with_style(style)
        };
        let started = Instant::now();
        let progress = |done: usize, total: usize| {
            if started.elapsed() > PATIENCE {
                bar.set_length(total as u64);
                bar.set_position(done as u64);
            }
        };
        let compiled =
            compile_with(&self.input, &self.options, &output::earlier(&self.output), &progress);
        bar.finish_and_clear();

        let compiled = compiled?;
        compiled.write(&self.output)?;
        if !self.quiet {
            print(&format!("{}: {}", self.output.display(), compiled.report))?;
        }
        Ok(compiled.inputs)
    }

    /// Builds until the process is stopped. A failed build is reported, and leaves the last good output.
    fn watch(&self) -> Result<(), Problems> {
        // No change to the input could mend a bad output.
        output::check(&self.output, &[])?;
        if !self.quiet {
            eprintln!("Watching {}. Ctrl+C stops.", self.input.display());
        }
        Watcher::new(&self.input, output::paths(&self.output).into()).run(|| {
            self.run().map_err(|problems| {
                eprintln!("{problems}");
                problems.inputs
            })
        })
    }
}

fn with_pack(file: &Path, action: impl FnOnce(&Pack<&[u8]>) -> Result<()>) -> Result<(), Problems> {
    let bytes = source::read(file)?;
    let pack = Pack::open(&bytes[..])
        .map_err(|error| Problem::new(error).help("make it with `rcomp build`"));
    Ok(pack.and_then(|pack| action(&pack)).map_err(|problem| problem.in_file(file))?)
}

/// Prints a line. A reader that has seen enough, such as `head`, is no error.
fn print(text: &str) -> Result<()> {
    match writeln!(io::stdout(), "{text}") {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
            Err(Problem::new(format!("cannot write to standard output: {error}")))
        }
        _ => Ok(()),
    }
}
