//! `rcomp new`: a small working game to start from.

mod source;

use std::path::{Path, PathBuf};
use std::{fs, io};

use deunicode::deunicode;

use self::source::Source;
use crate::{Problem, Problems, Result};

macro_rules! template {
    ($($path:literal),* $(,)?) => { [$(($path, include_bytes!(concat!("../../template/", $path)) as &[u8])),*] };
}

const COPIED: [(&str, &[u8]); 7] = template![
    "build.rs",
    "clippy.toml",
    "src/main.rs",
    "assets/rcomp.toml",
    "assets/hero.png",
    "assets/coin.png",
    "assets/ding.wav",
];

/// Names that cargo refuses for a binary.
const TAKEN: [&str; 4] = ["build", "deps", "examples", "incremental"];

/// The arguments of `rcomp new`.
#[derive(Debug, clap::Args)]
pub(crate) struct Args {
    /// The folder to make, which also names the game
    name: PathBuf,
    /// Where to get bblit: a checkout's folder, a git URL[?branch=NAME][#COMMIT] or a version [default: where rcomp came from]
    #[arg(long, value_name = "SOURCE")]
    bblit: Option<String>,
}

/// Makes the game's folder. It never overwrites a file.
pub(crate) fn run(Args { name: folder, bblit }: Args) -> Result<(), Problems> {
    let name = package_name(&folder)?;
    let source = bblit.map_or_else(Source::of_this_rcomp, |text| Source::parse(&text))?;
    let manifest = manifest(&name, &source);
    let made = [("Cargo.toml", manifest.as_bytes()), (".gitignore", b"/target\n")];

    // A fresh clone of an empty repository is as good as an empty folder.
    let mut entries = fs::read_dir(&folder).into_iter().flatten().flatten();
    if entries.any(|entry| entry.file_name() != ".git" && entry.file_name() != ".DS_Store") {
        let problem = Problem::new(format!("{} already has files in it", folder.display()));
        return Err(problem.help("give the name of a new or empty folder").into());
    }
    for (path, bytes) in made.into_iter().chain(COPIED) {
        let path = folder.join(path);
        write(&path, bytes)
            .map_err(|error| Problem::new(format!("cannot write {}: {error}", path.display())))?;
    }
    eprintln!("Made the game `{name}` in {}. There:", folder.display());
    eprintln!("  cargo run     plays it, and shows art as you save it in assets/");
    eprintln!("  cargo test    plays it without a window");
    Ok(())
}

fn write(path: &Path, bytes: &[u8]) -> io::Result<()> {
    path.parent().map_or(Ok(()), fs::create_dir_all)?;
    fs::write(path, bytes)
}

/// The folder's name in ASCII, as cargo will take it: `My Game` gives `My-Game`, and `2048` gives `game-2048`.
fn package_name(folder: &Path) -> Result<String> {
    let full = std::path::absolute(folder).unwrap_or_default();
    let name = deunicode(&full.file_name().unwrap_or_default().to_string_lossy());
    let words =
        name.split(|c: char| !c.is_alphanumeric() && c != '_').filter(|word| !word.is_empty());
    let name = words.collect::<Vec<_>>().join("-");
    if name.is_empty() {
        let problem = Problem::new(format!("`{}` gives the game no name", folder.display()));
        return Err(problem.help("give a name with letters in it, such as `rcomp new my-game`"));
    }
    let usable = !name.starts_with(char::is_numeric)
        && !name.starts_with("bblit")
        && !TAKEN.contains(&&*name.to_lowercase());
    Ok(if usable { name } else { format!("game-{name}") })
}

fn manifest(name: &str, source: &Source) -> String {
    format!(
        include_str!("../../template/Cargo.toml.in"),
        name = name,
        engine = source.keys("engine"),
        desktop = source.keys("backends/desktop"),
        rcomp = source.keys("rcomp-cli"),
    )
}

#[cfg(test)]
mod tests {
    use super::*;

    fn new(folder: &Path) -> Result<(), Problems> {
        run(Args { name: folder.into(), bblit: Some("0.1".into()) })
    }

    #[test]
    fn the_new_game_has_a_manifest_and_art_that_compiles() {
        let root = tempfile::tempdir().unwrap();
        let folder = root.path().join("games/Space Cats!");
        new(&folder).unwrap();
        let manifest: toml::Table =
            fs::read_to_string(folder.join("Cargo.toml")).unwrap().parse().unwrap();
        assert_eq!(manifest["package"]["name"].as_str(), Some("Space-Cats"));
        assert_eq!(manifest["build-dependencies"]["bblit-rcomp"]["version"].as_str(), Some("0.1"));
        crate::compile(folder.join("assets"), &crate::Options::default()).unwrap();
    }

    #[test]
    fn a_folder_with_files_is_left_alone() {
        let folder = tempfile::tempdir().unwrap();
        fs::write(folder.path().join("build.rs"), "mine").unwrap();
        assert!(new(folder.path()).unwrap_err().to_string().contains("already has files"));
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
        assert_eq!(fs::read_to_string(folder.path().join("build.rs")).unwrap(), "mine");
    }

    #[test]
    fn every_folder_name_gives_one_that_cargo_takes() {
        let name = |folder| package_name(Path::new(folder)).ok();
        assert_eq!(name("a/my_game/").unwrap(), "my_game");
        assert_eq!(name("勇者 v1.2").unwrap(), "Yong-Zhe-v1-2");
        assert_eq!(name("Poke\u{301}mon²").unwrap(), "Pokemon2");
        assert_eq!(name("a\"\n[b]").unwrap(), "a-b");
        assert_eq!(name("2048").unwrap(), "game-2048");
        assert_eq!(name("bblit").unwrap(), "game-bblit");
        assert_eq!(name("build").unwrap(), "game-build");
        assert_eq!(name("?!"), None);
    }
}
