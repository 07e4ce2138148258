//! The entry point for a game's `build.rs`.

use std::path::{Path, PathBuf};
use std::{env, process};

use crate::source::is_build_folder;
use bblit_pack::Tuning;

use crate::{Options, Problem, Problems, compile, live};

/// Compiles `input` for `include_assets!()`, and has Cargo do so again whenever it changes.
///
/// `input` is a folder, an `rcomp.toml` or a `Resources.r`, from the package's own folder. Losses,
/// and more colours than the screen holds, become Cargo warnings. Bad input prints its problems and ends the build script.
///
/// ```no_run
/// // In the `main` of build.rs:
/// bblit_rcomp::build("assets");
/// ```
pub fn build(input: impl AsRef<Path>) {
    build_with(input, &Options::default());
}

/// As [`build`], with options.
pub fn build_with(input: impl AsRef<Path>, options: &Options) {
    live::serve_if_asked(input.as_ref(), options);
    if let Err(problems) = run(input.as_ref(), options) {
        eprintln!("{problems}");
        process::exit(1);
    }
}

fn run(input: &Path, options: &Options) -> Result<(), Problems> {
    let out_dir = env::var_os("OUT_DIR").map(PathBuf::from).ok_or_else(|| {
        Problem::new("`build` works only in a build script")
            .help("call `compile` from anywhere else")
    })?;
    let target =
        options.target.or_else(|| Some(tuning_for(&env::var("CARGO_CFG_TARGET_ARCH").ok()?)));
    let compiled = compile(input, &Options { target, ..options.clone() })?;
    let this = env::current_exe().ok();
    compiled.write_for(&out_dir.join("assets.bin"), this.as_deref().and_then(Path::to_str))?;

    let inputs = compiled.inputs.iter().flat_map(|input| without_build_folder(input));
    inputs.for_each(|path| tell_cargo("rerun-if-changed", &path.to_string_lossy()));
    let warnings = compiled.report.losses().into_iter().chain(compiled.report.crowding());
    warnings.for_each(|warning| tell_cargo("warning", &warning));
    Ok(())
}

/// `input` or, if Cargo builds inside it, everything else that it holds. Otherwise each build
/// would be a change that calls for another.
fn without_build_folder(input: &Path) -> Vec<PathBuf> {
    let entries = input.read_dir().into_iter().flatten().flatten().map(|entry| entry.path());
    let (built, others): (Vec<_>, Vec<_>) = entries.partition(|path| is_build_folder(path));
    if built.is_empty() { vec![input.to_owned()] } else { others }
}

/// The blitter has vector kernels for these architectures, and no others.
fn tuning_for(architecture: &str) -> Tuning {
    match architecture {
        "x86" | "x86_64" | "aarch64" | "wasm32" => Tuning::Desktop,
        _ => Tuning::Microcontroller,
    }
}

fn tell_cargo(key: &str, value: &str) {
    // A line break in a file's name would start a directive of its own.
    println!("cargo::{key}={}", value.replace(['\n', '\r'], " "));
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;

    #[test]
    fn cargo_is_not_asked_to_watch_its_own_output() {
        let package = tempfile::tempdir().unwrap();
        let (root, manifest) = (package.path(), package.path().join("Cargo.toml"));
        fs::write(&manifest, "").unwrap();
        assert_eq!(without_build_folder(root), [root]);
        fs::create_dir(root.join("target")).unwrap();
        assert_eq!(without_build_folder(root), [manifest]);
    }
}
