//! The asset compiler of bblit: a folder of art in, one pack and typed constants out.
//!
//! A game calls [`build`] from its `build.rs`. Anything else calls [`compile`]:
//!
//! ```no_run
//! use bblit_rcomp::{Options, compile};
//!
//! let compiled = compile("assets", &Options { compress: true, ..Options::default() })?;
//! compiled.write("Resources.bin".as_ref())?;
//! println!("{}", compiled.report);
//! # Ok::<(), bblit_rcomp::Problems>(())
//! ```
//!
//! Data flows one way, and the modules follow it. `plan` lists the jobs. `load` runs each through
//! an [importer](import), cuts it into cells and has `color` index it. `link` shares out palettes,
//! ids and constants, and `output` writes the two files.
//!
//! The default feature, `cli`, is the `rcomp` command. A build script does without it.

mod build_script;
mod changes;
#[cfg(feature = "cli")]
mod cli;
mod color;
mod compile;
pub mod extract;
pub mod font;
mod hints;
pub mod import;
pub mod inspect;
mod job;
mod link;
mod live;
mod load;
pub mod map;
mod names;
#[cfg(feature = "cli")]
mod new;
mod options;
mod output;
mod plan;
pub mod preview;
mod problem;
mod report;
pub mod source;
#[cfg(feature = "cli")]
mod watch;

pub use build_script::{build, build_with};
#[cfg(feature = "cli")]
pub use cli::{BuildArgs, Cli};
pub use compile::{Compiled, compile};
pub use options::Options;
pub use problem::{Problem, Problems, Result};
pub use report::{Finding, Report};
