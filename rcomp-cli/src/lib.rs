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
//! a reader in `import`, which gives one of the neutral forms in `source`, and has `color` index its
//! pictures. `link` shares out palettes, ids and constants, and `output` writes the two files.
//!
//! The default feature, `cli`, is the `rcomp` command. It includes the feature `tools`, which reads
//! a pack back out with `inspect`, `extract` and `preview`. A build script does without both.

mod build_script;
mod changes;
#[cfg(feature = "cli")]
mod cli;
mod color;
mod compile;
#[cfg(feature = "tools")]
pub mod extract;
mod font;
#[cfg(feature = "fuzzing")]
#[doc(hidden)]
pub mod fuzzing;
mod hints;
mod import;
#[cfg(feature = "tools")]
pub mod inspect;
mod job;
mod link;
mod live;
mod load;
mod map;
mod names;
#[cfg(feature = "cli")]
mod new;
mod options;
mod output;
mod plan;
#[cfg(feature = "tools")]
pub mod preview;
mod problem;
mod report;
mod sound;
mod source;

pub use bblit_pack::Tuning;
pub use build_script::{build, build_with};
#[cfg(feature = "cli")]
pub use cli::Cli;
pub use compile::{Compiled, compile};
pub use options::Options;
pub use problem::{Problem, Problems, Result};
pub use report::{Finding, Report};
