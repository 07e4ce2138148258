//! Compiles the map and tiles of Kenney's Tiny Dungeon (CC0), which are not in this repository.

use std::error::Error;
use std::path::PathBuf;
use std::{env, fs};

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-env-changed=BBLIT_DATA");
    let data = env::var_os("BBLIT_DATA")
        .ok_or("set BBLIT_DATA to a folder that holds corpus/kenney-tiny-dungeon")?;
    let art = PathBuf::from(data).join("corpus/kenney-tiny-dungeon");
    let assets = PathBuf::from(env::var("OUT_DIR")?).join("art");
    fs::create_dir_all(assets.join("Tilemap"))?;
    fs::create_dir_all(assets.join("Tiled"))?;
    for (from, to) in [
        ("Tiled/sampleMap.tmx", "Tiled/level.tmx"),
        ("Tiled/sampleSheet.tsx", "Tiled/sampleSheet.tsx"),
        ("Tilemap/tilemap.png", "Tilemap/tilemap.png"),
        ("Tilemap/tilemap_packed.png", "cast_16x16.png"),
    ] {
        // A fresh copy would make Cargo run this script again on every build.
        let bytes =
            fs::read(art.join(from)).map_err(|error| format!("{from} in {art:?}: {error}"))?;
        if !fs::read(assets.join(to)).is_ok_and(|copied| copied == bytes) {
            fs::write(assets.join(to), bytes)?;
        }
    }
    bblit_rcomp::build(assets);
    Ok(())
}
