//! The asset compiler, from files on disk to a pack in memory, and the reading of that pack.
//!
//! The art is made here. With `BBLIT_DATA` set, Brickout's real assets are built too.

use std::hint::black_box;
use std::path::{Path, PathBuf};
use std::time::Duration;
use std::{env, fs};

use bblit_pack::{Pack, SheetId};
use bblit_rcomp::{Options, compile};
use criterion::{Criterion, SamplingMode, Throughput, criterion_group, criterion_main};
use fastrand::Rng;
use tempfile::TempDir;

fn save(path: &Path, side: u32, pixels: &[[u8; 4]]) {
    let mut encoder = png::Encoder::new(fs::File::create(path).unwrap(), side, side);
    encoder.set_color(png::ColorType::Rgba);
    encoder.write_header().unwrap().write_image_data(pixels.as_flattened()).unwrap();
}

/// Different RGBA sheets of 256x256. Each of the 64 cells is a speckled disc, in 16 of 200 colours.
fn sheets(count: u64) -> TempDir {
    let folder = TempDir::new().unwrap();
    for n in 0..count {
        let mut random = Rng::with_seed(n);
        let inks: [_; 16] = std::array::from_fn(|_| random.u8(..200));
        let radii: [_; 64] = std::array::from_fn(|_| random.usize(6..17));
        let mut ink = 0;
        let pixel = |at: usize| {
            let (x, y) = (at % 256, at / 256);
            let distance = (x % 32).abs_diff(16).pow(2) + (y % 32).abs_diff(16).pow(2);
            if random.u8(..) < 64 {
                ink = inks[random.usize(..16)];
            }
            let is_inside = distance < radii[y / 32 * 8 + x / 32].pow(2);
            if is_inside { [ink, ink.wrapping_mul(7), 255 - ink, 255] } else { [0; 4] }
        };
        let path = folder.path().join(format!("{n}_32x32.png"));
        save(&path, 256, &Vec::from_iter((0..256 * 256).map(pixel)));
    }
    folder
}

/// One noisy picture of 1,024x1,024, with far more colours than a palette holds.
fn photograph() -> TempDir {
    let (folder, mut random) = (TempDir::new().unwrap(), Rng::with_seed(1));
    let pixel = |at: u32| {
        let (x, y) = (at % 1024, at / 1024);
        let [r, g, b] = [x / 5, y / 5, x * y / 5000].map(|level| level as u8 + random.u8(..12));
        [r, g, b, 255]
    };
    save(&folder.path().join("photo.png"), 1024, &Vec::from_iter((0..1 << 20).map(pixel)));
    folder
}

/// A folder with `p.png`, which is `count` speckled squares of 16x16, and a side file that lists them.
fn packed(
    count: u32,
    (name, head, tail): (&str, &str, &str),
    entry: fn(u32, u32, u32) -> String,
) -> TempDir {
    let (folder, mut random) = (TempDir::new().unwrap(), Rng::with_seed(2));
    let columns = count.isqrt() + 1;
    let pixel = |_| [random.u8(..32) * 8, 0, 0, if random.bool() { 255 } else { 0 }];
    let pixels = Vec::from_iter((0..(columns * 16).pow(2)).map(pixel));
    save(&folder.path().join("p.png"), columns * 16, &pixels);
    let entries: String =
        (0..count).map(|n| entry(n, n % columns * 16, n / columns * 16)).collect();
    fs::write(folder.path().join(name), [head, entries.trim_end_matches(','), tail].concat())
        .unwrap();
    folder
}

/// Trimmed frames in runs of eight. Every other one is turned.
fn atlas(count: u32) -> TempDir {
    packed(count, ("p.json", r#"{"frames":{"#, "}}"), |n, x, y| {
        let (run, frame, turned) = (n / 8, n % 8, n % 2 == 1);
        format!(
            r#""r{run}_{frame}":{{"frame":{{"x":{x},"y":{y},"w":16,"h":16}},"rotated":{turned},
            "spriteSourceSize":{{"x":2,"y":2}},"sourceSize":{{"w":20,"h":20}}}},"#
        )
    })
}

fn bmfont(count: u32) -> TempDir {
    packed(count, ("p.fnt", "common lineHeight=16\n", ""), |n, x, y| {
        let id = n + 32;
        format!(
            "char id={id} x={x} y={y} width=16 height=16 xoffset=0 yoffset=0 xadvance=16
            kerning first={id} second=65 amount=-1\n"
        )
    })
}

/// An LDtk project. Each level has three layers of 40x24 cells: one full, one with stacked and
/// off-grid tiles, and one that is see-through.
fn world(levels: u64) -> TempDir {
    let (folder, mut random) = (sheets(1), Rng::with_seed(1));
    let mut layer = |opacity: f32, count: u32, scatter: u32| {
        let mut tile = |n: u32| {
            let cell = if count < 960 { random.u32(..960) } else { n };
            let (x, y) = (cell % 40 * 16 + random.u32(..=scatter) * 8, cell / 40 * 16);
            let (source, flips) = (random.u32(..4) * 16, random.u32(..2));
            format!(r#"{{"px":[{x},{y}],"src":[{source},0],"f":{flips},"t":0,"d":[1,{n}],"a":1}}"#)
        };
        format!(
            r#"{{"__identifier":"a","__type":"AutoLayer","__cWid":40,"__cHei":24,"__gridSize":16,
            "__opacity":{opacity},"__tilesetDefUid":1,"autoLayerTiles":[{}]}}"#,
            Vec::from_iter((0..count).map(&mut tile)).join(",")
        )
    };
    let level = |n| {
        let layers = [layer(0.25, 20, 0), layer(1.0, 200, 1), layer(1.0, 960, 0)].join(",");
        format!(r#"{{"identifier":"L{n}","pxWid":640,"pxHei":384,"layerInstances":[{layers}]}}"#)
    };
    let levels = Vec::from_iter((0..levels).map(level)).join(",");
    let tileset = r#"{"uid":1,"identifier":"t","relPath":"0_32x32.png","tileGridSize":16}"#;
    let project =
        format!(r#"{{"defs":{{"layers":[],"tilesets":[{tileset}]}},"levels":[{levels}]}}"#);
    fs::write(folder.path().join("world.ldtk"), project).unwrap();
    folder
}

fn compressing() -> Options {
    Options { compress: true, ..Options::default() }
}

fn build(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("build");
    group.sample_size(10).sampling_mode(SamplingMode::Flat).warm_up_time(Duration::from_secs(1));
    // A folder is made only if its case is run, and only once.
    let mut case = |name: &str, make: &dyn Fn() -> TempDir, options: Options| {
        let mut folder = None;
        group.bench_function(name, |bench| {
            let folder = folder.get_or_insert_with(make);
            bench.iter(|| compile(folder.path(), &options).unwrap());
        });
    };
    case("sheets-1000", &|| sheets(1000), Options::default());
    case("sheets-10000", &|| sheets(10_000), Options::default());
    case("compressed-1000", &|| sheets(1000), compressing());
    case("reduced-1000", &|| sheets(1000), Options { colors: Some(32), ..Options::default() });
    for count in [2000, 20_000] {
        case(&format!("atlas-{count}"), &|| atlas(count), Options::default());
        case(&format!("bmfont-{count}"), &|| bmfont(count), Options::default());
    }
    case("ldtk-100", &|| world(100), Options::default());
    case("ldtk-1000", &|| world(1000), Options::default());
    case("photograph", &photograph, Options::default());
    case("photograph-dithered", &photograph, Options { dither: true, ..Options::default() });

    if let Some(data) = env::var_os("BBLIT_DATA").map(PathBuf::from) {
        let input = data.join("corpus/brickout/src/Resources.r");
        for (name, options) in [("brickout", Options::default()), ("brickout-lz4", compressing())] {
            group.bench_function(name, |bench| bench.iter(|| compile(&input, &options).unwrap()));
        }
    }
}

fn read(criterion: &mut Criterion) {
    let folder = sheets(100);
    let mut group = criterion.benchmark_group("read");
    for (name, options) in [("plain", Options::default()), ("lz4", compressing())] {
        let file = compile(folder.path(), &options).unwrap().pack;
        group.throughput(Throughput::Bytes(file.len() as u64));
        group.bench_function(format!("open-{name}"), |bench| {
            bench.iter(|| Pack::open(black_box(&file[..])).unwrap());
        });
        let pack = Pack::open(&file[..]).unwrap();
        group.throughput(Throughput::Elements(1));
        group.bench_function(format!("sheet-{name}"), |bench| {
            bench.iter(|| pack.sheet(black_box(SheetId::new(7))).unwrap());
        });
    }
}

criterion_group!(benches, build, read);
criterion_main!(benches);
