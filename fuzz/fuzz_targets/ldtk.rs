//! Any file is a project or an error. A level that compiles can be played, and so can a damaged
//! copy of it that still opens.

#![no_main]

use std::sync::LazyLock;

use bblit_fuzz::edited;
use bblit_fuzz::maps::{build_and_play, folder};
use tempfile::TempDir;

/// Random bytes are seldom a project, so the input is a list of edits to one of these, or of new
/// values for its numbers.
const SEEDS: [&str; 4] = [
    "",
    r##"{"defs":{"layers":[{"uid":2,"parallaxFactorX":0.5,"tilePivotX":0.5}],
    "tilesets":[{"uid":1,"identifier":"T","relPath":"t.png","tileGridSize":4,"spacing":0,"padding":0,"pxWid":8,
    "enumTags":[{"enumValueId":"a","tileIds":[1]}],"customData":[{"tileId":0,"data":"d"}]}]},
    "levels":[{"identifier":"A","pxWid":9,"pxHei":8,"__bgColor":"#102030","bgRelPath":"t.png","bgPos":"Cover",
    "__bgPos":{"topLeftPx":[1,0],"scale":[2,1],"cropRect":[1,0,4,4]},"layerInstances":[
    {"__identifier":"a","__type":"AutoLayer","__cWid":2,"__cHei":1,"__gridSize":8,"__opacity":0.5,"__tilesetDefUid":1,
    "__pxTotalOffsetX":3,"autoLayerTiles":[{"px":[-2,1],"src":[4,0],"f":3},{"px":[0,0],"src":[0,0],"a":0.3}]},
    {"__identifier":"b","__type":"Tiles","__cWid":5,"__cHei":4,"__gridSize":2,"__tilesetDefUid":1,"layerDefUid":2,
    "gridTiles":[{"px":[2,2],"src":[0,0],"f":1}]}]}]}"##,
    r##"{"defs":{"layers":[{"uid":2,"intGridValues":[{"value":1,"identifier":"solid","groupUid":1}],
    "intGridValuesGroups":[{"uid":1,"identifier":"g"}]}],"entities":[{"uid":3,"width":2}],
    "tilesets":[{"uid":1,"identifier":"T","relPath":"t.png","tileGridSize":4}]},"levels":[],
    "worlds":[{"identifier":"W","worldLayout":"LinearVertical","levels":[
    {"identifier":"A","pxWid":8,"pxHei":8,"layerInstances":[
    {"__identifier":"e","__type":"Entities","__cWid":1,"__cHei":1,"__gridSize":8,"entityInstances":[
    {"__identifier":"E","iid":"e","defUid":3,"px":[1,1],"__tile":{"tilesetUid":1,"x":1,"y":0,"w":3,"h":3},"fieldInstances":[
    {"__identifier":"p","__type":"Array<Point>","__value":[{"cx":1,"cy":2}]},{"__identifier":"i","__type":"Int","__value":1},
    {"__identifier":"r","__type":"EntityRef","__value":{"entityIid":"e"}}]}]},
    {"__identifier":"i","__type":"IntGrid","__cWid":2,"__cHei":1,"__gridSize":4,"layerDefUid":2,"intGridCsv":[1,2]}]},
    {"identifier":"B","pxWid":8,"pxHei":8,"layerInstances":null,"externalRelPath":"B.ldtkl"}]}]}"##,
    r##"{"defs":{"layers":[],"tilesets":[]},"levels":[
    {"identifier":"A","uid":1,"worldX":8,"pxWid":8,"pxHei":8,"bgRelPath":"t.png","bgPos":"Repeat","bgPivotX":0.5,
    "__neighbours":[{"levelUid":2}],"layerInstances":[
    {"__identifier":"i","__type":"IntGrid","__cWid":2,"__cHei":1,"__gridSize":4,"intGrid":[{"coordId":1,"v":0}]}]},
    {"identifier":"B","uid":2,"worldX":-8,"pxWid":8,"pxHei":8,"__neighbours":[{"levelUid":1}],"layerInstances":[]}]}"##,
];

const LEVEL: &str = r#"{"identifier":"B","pxWid":4,"pxHei":4,"layerInstances":[]}"#;

static FOLDER: LazyLock<TempDir> = LazyLock::new(|| folder(&[("B.ldtkl", LEVEL)]));

/// `seed` with some of its numbers replaced. Each change is which one, a factor and a power of two.
fn renumbered(seed: &str, changes: &[u8]) -> String {
    let is_number = |byte: &u8| matches!(byte, b'0'..=b'9' | b'-');
    let runs = seed.as_bytes().chunk_by(|a, b| is_number(a) == is_number(b));
    let mut runs = Vec::from_iter(runs.map(|run| String::from_utf8_lossy(run).into_owned()));
    // A seed starts with a brace, so every second run is a number.
    let numbers = runs.len() / 2;
    for &[which, factor, power] in changes.as_chunks().0.iter().filter(|_| numbers > 0) {
        let value = i64::from(factor as i8) << (power % 32);
        runs[usize::from(which) % numbers * 2 + 1] = value.to_string();
    }
    runs.concat()
}

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let Some((&choice, edits)) = input.split_first() else { return };
    let seed = SEEDS[usize::from(choice) % SEEDS.len()];
    let text = match choice {
        0..96 => edited(seed.as_bytes(), edits),
        96..192 => renumbered(seed, edits).into_bytes(),
        192.. => seed.into(),
    };
    let damage = if choice >= 192 { edits } else { &[] };
    let is_built = build_and_play(&FOLDER, "world.ldtk", &text, damage);
    assert!(is_built || seed.is_empty() || text != seed.as_bytes());
});
