//! Giving the drafts their palettes, ids and constants.
//!
//! Each draft has one asset, in the order of the plan. After those come the assets that rcomp adds:
//! the palettes of the sheets, and then each draft's scripts and further sheets.

pub mod constants;
mod map;
mod palettes;
mod symbol;

use std::collections::BTreeMap;

use bblit_pack::map::Tileset;
use bblit_pack::{AssetId, Content, Encoded, Kind, PaletteId, SheetId, Writer};

use self::constants::{Constant, Value};
pub use self::symbol::Symbols;
use crate::color::share::{self, SharedPalette};
use crate::job::{Group, Job};
use crate::load::{Body, Draft, encode};
use crate::{Problem, Result, font};

pub struct Linked {
    pub writer: Writer,
    pub constants: Vec<Constant>,
    pub assets: usize,
    pub colors: usize,
    pub palettes: usize,
}

/// An asset that is waiting for its turn in the writer.
struct Item {
    name: String,
    symbol: String,
    alias: Option<String>,
    content: Encoded,
}

struct Linker {
    symbols: Symbols,
    own: Vec<Item>,
    added: Vec<Item>,
    first_added: usize,
    /// The constants that are no asset's id.
    values: Vec<Constant>,
    /// What each group of tilesets in the latest map file became.
    tileset_groups: Vec<Vec<Tileset>>,
}

pub fn link(
    mut drafts: Vec<(&Job, Draft)>,
    groups: &[Group],
    (symbols, names): (Symbols, Vec<String>),
) -> Result<Linked, Vec<Problem>> {
    palettes::check_cycles(&drafts, groups)?;
    let colors = share::count_colors(drafts.iter().flat_map(|(_, draft)| &draft.sheets));
    let (shared, palette_of) = palettes::share(&mut drafts, groups);

    let (own, added, values, tileset_groups) = Default::default();
    let first_added = drafts.len();
    let mut linker = Linker { symbols, own, added, first_added, values, tileset_groups };
    let palettes = shared.len();
    for (n, SharedPalette { colors, cycles, .. }) in shared.into_iter().enumerate() {
        let symbol = linker.symbols.derive("PALETTE", &n.to_string(), "SHARED");
        linker.add(format!("#palette{n}"), symbol, Content::Palette(colors, cycles).into());
    }
    for (((job, draft), symbol), palette) in drafts.into_iter().zip(names).zip(palette_of) {
        let palette = PaletteId::new((first_added + palette) as u16);
        let added = linker.add_draft(job, draft, symbol, palette);
        added.map_err(|problem| vec![problem.in_file(job.path())])?;
    }

    let lists = linker.lists();
    let assets = linker.own.len() + linker.added.len();
    let (mut writer, mut constants) = (Writer::new(), Vec::new());
    for Item { name, symbol, alias, content } in linker.own.into_iter().chain(linker.added) {
        let value = Value::Id(content.kind(), writer.add(&name, &symbol, content));
        let constant = |symbol| Constant { symbol, source: name.clone(), value: value.clone() };
        constants.extend([symbol].into_iter().chain(alias).map(constant));
    }
    constants.extend(linker.values.into_iter().chain(lists));
    Ok(Linked { writer, constants, assets, colors, palettes })
}

impl Linker {
    /// Adds an asset after the drafts' own, and returns its id.
    fn add(&mut self, name: String, symbol: String, content: Encoded) -> u16 {
        self.added.push(Item { name, symbol, alias: None, content });
        (self.first_added + self.added.len() - 1) as u16
    }

    fn add_cell_constants(&mut self, sheet: &str, source: &str, words: Vec<String>) {
        for (words, cell) in words.iter().zip(0..=u16::MAX) {
            let symbol = self.symbols.derive(sheet, words, "CELL");
            self.values.push(Constant {
                symbol,
                source: source.to_owned(),
                value: Value::Cell(cell),
            });
        }
    }

    /// `SHEETS` and `MAPS` for each folder that has such files, unless a file has taken the name.
    fn lists(&mut self) -> Vec<Constant> {
        let mut lists = BTreeMap::new();
        for (index, item) in self.own.iter().enumerate() {
            let (kind, name) = match item.content.kind() {
                Kind::Image | Kind::Sheet => (Kind::Sheet, "SHEETS"),
                Kind::Map => (Kind::Map, "MAPS"),
                _ => continue,
            };
            let Some((module, _)) = item.symbol.rsplit_once("::") else { continue };
            let folder = item.name.rsplit_once('/').map_or("", |(folder, _)| folder);
            let list = lists.entry(format!("{module}::{name}")).or_insert((folder, kind, vec![]));
            list.2.push(AssetId::new(index as u16));
        }
        lists.retain(|symbol, _| self.symbols.take(symbol));
        let constant = |(symbol, (folder, kind, ids))| Constant {
            symbol,
            source: format!("{folder}/*"),
            value: Value::Ids(kind, ids),
        };
        lists.into_iter().map(constant).collect()
    }

    fn add_draft(
        &mut self,
        job: &Job,
        draft: Draft,
        symbol: String,
        palette: PaletteId,
    ) -> Result<()> {
        let name = &draft.name(job);
        let Draft { body, sheets, scripts, slices, cell_words, compress, .. } = draft;
        let mut sheets =
            sheets.into_iter().map(|sheet| Encoded::from(Content::Sheet(sheet.data, palette)));
        let is_sized = matches!(body, Body::Sheet) && job.listed_as.is_none();
        let alias = is_sized.then(|| self.symbols.shorten(&symbol)).flatten();
        let parent = alias.as_ref().unwrap_or(&symbol);

        let content = match body {
            Body::Finished(content) => content,
            Body::Image | Body::Sheet => sheets.next().expect("its colours have been decided"),
            Body::Font(font, inks) => {
                let symbol = self.symbols.derive(parent, "colors", "IMAGE");
                let colors = sheets.next().expect("its colours have been decided");
                let sheet = SheetId::new(self.add(format!("{name}#colors"), symbol, colors));
                Content::Font(font::encode_colored(&font, &inks, sheet)?).into()
            }
            Body::Map(map) => {
                encode(Content::Map(self.link_map(&map, &mut sheets, name, parent)), compress)
            }
        };
        for (part, bytecode) in scripts {
            let symbol = self.symbols.derive(parent, &part, "SCRIPT");
            self.add(name.clone(), symbol, Content::Script(bytecode).into());
        }
        for (part, rects) in slices {
            let symbol = self.symbols.derive(parent, &part, "SLICE");
            self.values.push(Constant { symbol, source: name.clone(), value: Value::Rects(rects) });
        }
        let mut cell_words = cell_words.into_iter();
        self.add_cell_constants(parent, name, cell_words.next().unwrap_or_default());
        if let Some((words, sheet)) = cell_words.next().zip(sheets.next()) {
            let (name, symbol) =
                (format!("{name}#slices"), self.symbols.derive(parent, "slices", "SHEET"));
            self.add_cell_constants(&symbol, &name, words);
            self.add(name, symbol, sheet);
        }
        self.own.push(Item { name: name.clone(), symbol, alias, content });
        Ok(())
    }
}
