//! `rcomp inspect`: what a pack holds.

use std::collections::HashSet;
use std::fmt::Write;

use bblit_pack::script::Bytecode;
use bblit_pack::{Asset, Error, Kind, Pack, PaletteId, SheetId};
use serde::Serialize;
use serde_json::Value;

use crate::Result;
use crate::report::Count;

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
    /// A script's operations, each as its name and then its numbers.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub ops: Option<Vec<Vec<Value>>>,
    /// A palette's colours, as `#rrggbb`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub entries: Option<Vec<String>>,
    /// A palette's cycling ranges, as first and last.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub cycles: Option<Vec<[u8; 2]>>,
}

/// The facts of an image or a sheet.
#[derive(Clone, Debug, Serialize)]
pub struct Picture {
    /// The width and height of a cell.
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
        Kind::Image | Kind::Sheet => {
            let sheet = pack.sheet(SheetId::new(id))?;
            let palette = pack.palette(sheet.palette())?;
            entry.picture = Some(Picture {
                cell: [sheet.cell_size().w, sheet.cell_size().h],
                cells: sheet.len(),
                colors: sheet
                    .used()
                    .iter()
                    .map(|index| palette.get(index))
                    .collect::<HashSet<_>>()
                    .len(),
                reduced: sheet.is_reduced(),
                palette: sheet.palette().index(),
                transparent: sheet.transparent(),
            });
        }
        Kind::Animation => {
            let script = Bytecode::new(pack.bytes(asset.id)?)
                .map_err(|error| Error::Damaged(error.message()))?;
            let ops = script
                .ops()
                .map(|op| [op.name().into()].into_iter().chain(op.args().map(Value::from)));
            entry.ops = Some(ops.map(Iterator::collect).collect());
        }
        Kind::Palette => {
            let palette = pack.palette(PaletteId::new(id))?;
            entry.entries = Some(palette.iter().map(|color| color.to_string()).collect());
            entry.cycles = Some(palette.cycles().map(|range| range.into_inner().into()).collect());
        }
        Kind::Font | Kind::Map | Kind::Raw | Kind::Sound | Kind::Music => {
            drop(pack.load(asset.id)?)
        }
    }
    Ok(entry)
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
    facts.extend(entry.ops.iter().map(|ops| Count(ops.len(), "operation").to_string()));
    facts.extend(entry.entries.iter().map(|colors| Count(colors.len(), "colour").to_string()));
    facts.extend(entry.compressed.then(|| "compressed".to_owned()));
    facts.join(", ")
}
