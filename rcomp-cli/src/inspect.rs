//! `rcomp inspect`: what a pack holds.

mod map;

use std::collections::{BTreeMap, HashSet};
use std::fmt::Write;

use bblit_bitmap::{Glyph, Kerning, Point, Rect};
use bblit_pack::font::FontData;
use bblit_pack::map::Map;
use bblit_pack::script::Bytecode;
use bblit_pack::{Asset, Error, Kind, Pack, PaletteId, SheetId};
use serde::Serialize;
use serde_json::Value;

pub use self::map::{LayerFacts, MapFacts, ObjectFacts, Property};
use crate::Result;
use crate::report::Count;
use crate::sound::render;

/// One asset, as `rcomp inspect --json` prints it.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Entry {
    /// Its place in the pack.
    pub id: u16,
    /// The path of its source.
    pub name: String,
    /// Its constant, with the module path.
    pub symbol: String,
    /// The [name](Kind::name) of its kind.
    pub kind: &'static str,
    /// The size of its payload, as stored.
    pub bytes: usize,
    /// Whether that is compressed.
    pub compressed: bool,
    /// What only an image or a sheet has.
    #[serde(flatten)]
    pub picture: Option<Picture>,
    /// What only a font has.
    #[serde(flatten)]
    pub font: Option<FontFacts>,
    /// What only a map has.
    #[serde(flatten)]
    pub map: Option<MapFacts>,
    /// A script's operations, each as its name and then its numbers.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub ops: Option<Vec<Vec<Value>>>,
    /// A palette's colours, as `#rrggbb`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub entries: Option<Vec<String>>,
    /// A palette's cycling ranges, as first and last.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub cycles: Option<Vec<[u8; 2]>>,
    /// How long a sound or a song plays, once through.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub seconds: Option<f64>,
}

/// The facts of an image or a sheet.
#[derive(Clone, Debug, Serialize)]
pub struct Picture {
    /// The largest width and height of a cell.
    pub cell: [i32; 2],
    /// How many cells there are.
    pub cells: usize,
    /// How many different opaque colours they have.
    pub colors: usize,
    /// Whether some of the source's colours were replaced.
    pub reduced: bool,
    /// The id of its palette.
    pub palette: u16,
    /// The index that is not drawn.
    pub transparent: Option<u8>,
    /// Each cell's name, if they have names.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub frames: Vec<String>,
    /// Each cell's pivot, from its top left, if any has one.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub pivots: Vec<[i32; 2]>,
    /// Each cell's middle as a nine-patch, as x, y, width and height, if any has one.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub centers: Vec<Option<[i32; 4]>>,
}

/// The facts of a font.
#[derive(Clone, Debug, Serialize)]
pub struct FontFacts {
    /// The distance from the top of one line to the top of the next.
    pub line_height: u16,
    /// Each character that it has.
    pub glyphs: BTreeMap<char, GlyphFacts>,
    /// The pixels added between each pair of characters that is kerned.
    pub kerning: BTreeMap<String, i8>,
}

/// How one glyph is placed.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct GlyphFacts {
    /// How far the pen moves on.
    pub advance: i32,
    /// From the pen, at the top of the line, to its pixels.
    pub offset: [i32; 2],
}

/// Describes every asset, in id order.
///
/// # Errors
/// If any of them is damaged.
pub fn listing(pack: &Pack<&[u8]>) -> Result<Vec<Entry>> {
    pack.assets().map(|asset| Ok(describe(pack, asset)?)).collect()
}

fn describe(pack: &Pack<&[u8]>, asset: Asset) -> Result<Entry, Error> {
    let id = asset.id.index();
    let mut entry = Entry {
        id,
        name: asset.name.to_owned(),
        symbol: asset.symbol.to_owned(),
        kind: asset.kind.name(),
        bytes: asset.stored_len,
        compressed: asset.compressed,
        ..Entry::default()
    };
    match asset.kind {
        Kind::Image | Kind::Sheet => entry.picture = Some(picture(pack, SheetId::new(id))?),
        Kind::Animation => {
            let script = Bytecode::new(pack.bytes(asset.id)?)
                .map_err(|error| Error::Damaged(error.message()))?;
            let ops = script
                .ops()
                .map(|op| [op.name().into()].into_iter().chain(op.args().map(Value::from)));
            entry.ops = Some(ops.map(Iterator::collect).collect());
        }
        Kind::Sound | Kind::Music => entry.seconds = Some(render::seconds(pack, asset.id)?),
        Kind::Palette => {
            let palette = pack.palette(PaletteId::new(id))?;
            entry.entries = Some(palette.iter().map(|color| color.to_string()).collect());
            entry.cycles = Some(palette.cycles().map(|range| range.into_inner().into()).collect());
        }
        Kind::Font => entry.font = Some(font(&FontData::parse(pack.bytes(asset.id)?)?)),
        Kind::Map => entry.map = Some(map::facts(&Map::parse(pack.load(asset.id)?.bytes(pack))?)),
        Kind::Raw => drop(pack.load(asset.id)?),
    }
    Ok(entry)
}

fn picture(pack: &Pack<&[u8]>, id: SheetId) -> Result<Picture, Error> {
    let sheet = pack.sheet(id)?;
    let palette = pack.palette(sheet.palette())?;
    let colors: HashSet<_> = sheet.used().iter().map(|index| palette.get(index)).collect();
    let cells = || (0..=u16::MAX).take(sheet.len());
    let pivots = if_any(cells().map(|n| sheet.pivot(pack, n).map(|Point { x, y }| [x, y])));
    Ok(Picture {
        cell: [sheet.cell_size().w, sheet.cell_size().h],
        cells: sheet.len(),
        colors: colors.len(),
        reduced: sheet.is_reduced(),
        palette: sheet.palette().index(),
        transparent: sheet.transparent(),
        frames: pack.cell_names(id)?.map(str::to_owned).collect(),
        pivots: pivots.into_iter().map(Option::unwrap_or_default).collect(),
        centers: if_any(
            cells().map(|n| sheet.center(pack, n).map(|Rect { x, y, w, h }| [x, y, w, h])),
        ),
    })
}

/// All of `values`, or none if all are missing.
fn if_any<T>(values: impl Iterator<Item = Option<T>> + Clone) -> Vec<Option<T>> {
    if values.clone().any(|value| value.is_some()) { values.collect() } else { Vec::new() }
}

fn font(font: &FontData) -> FontFacts {
    let glyph = |Glyph { code, offset, advance, .. }| {
        (code, GlyphFacts { advance, offset: [offset.x, offset.y] })
    };
    let pair = |Kerning { left, right, adjust }| (String::from_iter([left, right]), adjust);
    FontFacts {
        line_height: font.line_height,
        glyphs: font.glyphs.iter().map(Glyph::from_bytes).map(glyph).collect(),
        kerning: font.kerning.iter().map(Kerning::from_bytes).map(pair).collect(),
    }
}

/// The listing as one JSON object, with a line for each asset.
pub fn json(format: u16, entries: &[Entry]) -> String {
    let line =
        |entry| format!("\n  {}", serde_json::to_string(entry).expect("an entry is plain data"));
    let lines: Vec<_> = entries.iter().map(line).collect();
    format!("{{\"format\": {format}, \"assets\": [{}\n]}}", lines.join(","))
}

/// The listing as a table.
pub fn table(entries: &[Entry]) -> String {
    let header = ["id", "bytes", "kind", "symbol", "name", "contents"].map(String::from);
    let row = |entry: &Entry| {
        let text = |text: &str| text.replace(char::is_control, "?");
        let (id, bytes) = (entry.id.to_string(), entry.bytes.to_string());
        [id, bytes, entry.kind.into(), text(&entry.symbol), text(&entry.name), contents(entry)]
    };
    let rows: Vec<_> = [header].into_iter().chain(entries.iter().map(row)).collect();
    let width = |column: usize| {
        rows.iter().map(|row| row[column].chars().count().min(60)).max().unwrap_or(0)
    };
    let [w0, w1, w2, w3, w4] = std::array::from_fn(width);

    let mut table = String::new();
    for [id, bytes, kind, symbol, name, contents] in &rows {
        let line =
            format!("{id:>w0$}  {bytes:>w1$}  {kind:w2$}  {symbol:w3$}  {name:w4$}  {contents}");
        _ = writeln!(table, "{}", line.trim_end());
    }
    let total = entries.iter().map(|entry| entry.bytes).sum();
    format!("{table}{} with {}", Count(entries.len(), "asset"), Count(total, "byte"))
}

/// What there is to say of an asset, in a few words.
pub(crate) fn contents(entry: &Entry) -> String {
    let mut facts = Vec::new();
    if let Some(Picture { cell: [w, h], cells, colors, reduced, palette, .. }) = entry.picture {
        facts.push(if cells == 1 {
            format!("{w}x{h}")
        } else {
            format!("{cells} cells of {w}x{h}")
        });
        facts.push(format!("{} from asset {palette}", Count(colors, "colour")));
        facts.extend(reduced.then(|| "reduced".to_owned()));
    }
    if let Some(FontFacts { line_height, glyphs, .. }) = &entry.font {
        facts.push(format!("{}, lines of {line_height} pixels", Count(glyphs.len(), "glyph")));
    }
    if let Some(MapFacts { size: [w, h], layers, .. }) = &entry.map {
        let objects = layers.iter().map(|layer| layer.objects.len()).sum();
        let (layers, objects) = (Count(layers.len(), "layer"), Count(objects, "object"));
        facts.push(format!("{w}x{h} pixels, {layers}, {objects}"));
    }
    facts.extend(entry.ops.iter().map(|ops| Count(ops.len(), "operation").to_string()));
    facts.extend(entry.entries.iter().map(|colors| Count(colors.len(), "colour").to_string()));
    facts.extend(entry.seconds.map(|seconds| format!("{seconds:.2} s")));
    facts.extend(entry.compressed.then(|| "compressed".to_owned()));
    facts.join(", ")
}
