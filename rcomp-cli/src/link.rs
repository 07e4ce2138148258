//! Giving the loaded jobs their palettes, ids and constants.
//!
//! Each job has one asset, in the order of the plan. After those come the assets that rcomp adds:
//! the palettes of the sheets, and then each job's scripts and tilesets.

use std::collections::BTreeMap;

use bblit_bitmap::ColorMap;
use bblit_pack::{AssetId, Content, Encoded, Kind, PaletteId, SheetId, Writer};
use rayon::prelude::*;

use crate::color::share::{self, Party, Table};
use crate::constants::{Constant, Value};
use crate::load::{Body, Loaded, TilesetPool, encode};
use crate::plan::{Job, Plan};
use crate::symbol::Symbols;
use crate::{Problem, Result};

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
    slices: Vec<Constant>,
}

pub fn link(
    plan: &Plan,
    mut loaded: Vec<Loaded>,
    symbols: (Symbols, Vec<String>),
) -> Result<Linked, Vec<Problem>> {
    check_cycles(plan, &loaded)?;
    let colors = share::count_colors(loaded.iter().flat_map(|job| &job.sheets));
    let (tables, table_of) = share_palettes(plan, &mut loaded);

    let (symbols, names) = symbols;
    let (own, added, slices) = Default::default();
    let mut linker = Linker { symbols, own, added, first_added: plan.jobs.len(), slices };
    let palettes = tables.len();
    for (n, Table { colors, cycles, .. }) in tables.into_iter().enumerate() {
        let symbol = linker.symbols.derive("PALETTE", &n.to_string(), "SHARED");
        linker.add(format!("#palette{n}"), symbol, Content::Palette(colors, cycles).into());
    }
    for (((job, loaded), symbol), table) in plan.jobs.iter().zip(loaded).zip(names).zip(table_of) {
        let palette = PaletteId::new((plan.jobs.len() + table) as u16);
        linker
            .job(job, loaded, symbol, palette)
            .map_err(|problem| vec![problem.in_file(job.path())])?;
    }

    let lists = linker.lists();
    let assets = linker.own.len() + linker.added.len();
    let (mut writer, mut constants) = (Writer::new(), Vec::new());
    for Item { name, symbol, alias, content } in linker.own.into_iter().chain(linker.added) {
        let value = Value::Id(content.kind(), writer.add(&name, &symbol, content));
        let constant = |symbol| Constant { symbol, source: name.clone(), value: value.clone() };
        constants.extend([symbol].into_iter().chain(alias).map(constant));
    }
    constants.extend(linker.slices.into_iter().chain(lists));
    Ok(Linked { writer, constants, assets, colors, palettes })
}

impl Linker {
    /// Adds an asset after the jobs' own, and returns its id.
    fn add(&mut self, name: String, symbol: String, content: Encoded) -> u16 {
        self.added.push(Item { name, symbol, alias: None, content });
        (self.first_added + self.added.len() - 1) as u16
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

    fn job(&mut self, job: &Job, loaded: Loaded, symbol: String, palette: PaletteId) -> Result<()> {
        let Loaded { body, sheets, scripts, slices, compress, .. } = loaded;
        let name = &job.name;
        let mut sheets =
            sheets.into_iter().map(|sheet| Encoded::from(Content::Sheet(sheet.data, palette)));
        let is_sized = matches!(body, Body::Sheet) && job.symbol.is_none();
        let alias = is_sized.then(|| self.symbols.shorten(&symbol)).flatten();
        let parent = alias.as_ref().unwrap_or(&symbol);

        let content = match body {
            Body::Finished(content) => content,
            Body::Image | Body::Sheet => sheets.next().expect("a picture has been settled"),
            Body::Map(map, tilesets) => {
                let mut ids = Vec::new();
                for (tileset, sheet) in tilesets.iter().zip(sheets) {
                    let symbol = self.symbols.derive(parent, tileset, "TILES");
                    ids.push(SheetId::new(self.add(
                        format!("{name}#{}", ids.len()),
                        symbol,
                        sheet,
                    )));
                }
                encode(Content::Map(map.encode(&ids)?), compress)
            }
        };
        for (part, bytecode) in scripts {
            let symbol = self.symbols.derive(parent, &part, "SCRIPT");
            self.add(name.clone(), symbol, Content::Script(bytecode).into());
        }
        for (part, rects) in slices {
            let symbol = self.symbols.derive(parent, &part, "SLICE");
            self.slices.push(Constant { symbol, source: name.clone(), value: Value::Rects(rects) });
        }
        self.own.push(Item { name: name.clone(), symbol, alias, content });
        Ok(())
    }
}

/// Moves every sheet onto a shared palette. Returns those, and which one each job has.
fn share_palettes(plan: &Plan, loaded: &mut [Loaded]) -> (Vec<Table>, Vec<usize>) {
    let (mut parties, mut party_of) = (Vec::<Party>::new(), Vec::new());
    let mut joint = vec![None; plan.groups.len()];
    for (job, loaded) in
        plan.jobs.iter().zip(&*loaded).filter(|(_, loaded)| !loaded.sheets.is_empty())
    {
        let (number, group) = (job.group.unwrap_or_default(), plan.group_of(job));
        let at = if group.is_joint() {
            *joint[number].get_or_insert(parties.len())
        } else {
            parties.len()
        };
        if at == parties.len() {
            parties.push(Party::new(&group.rule, number));
        }
        parties[at].members.extend(&loaded.sheets);
        party_of.push(at);
    }

    let (tables, seats) = share::seat(&parties);
    let mut seats: Vec<_> =
        seats.into_iter().map(|(table, maps)| (table, maps.into_iter())).collect();
    let mut party_of = party_of.into_iter();
    let mut take_seats = |job: &Loaded| -> (usize, Vec<ColorMap>) {
        let Some(party) = job.sheets.first().and_then(|_| party_of.next()) else {
            return (0, Vec::new());
        };
        let (table, maps) = &mut seats[party];
        (*table, maps.take(job.sheets.len()).collect())
    };
    let (table_of, maps): (Vec<_>, Vec<_>) = loaded.iter().map(&mut take_seats).unzip();
    let pool = TilesetPool::default();
    loaded.par_iter_mut().zip(maps).for_each(|(job, maps)| {
        job.sheets.iter_mut().zip(&maps).for_each(|(sheet, map)| sheet.data.remap(map));
        pool.share(job);
    });
    (tables, table_of)
}

/// A cycle rotates the artist's own entries, so each picture that it applies to must have them.
fn check_cycles(plan: &Plan, loaded: &[Loaded]) -> Result<(), Vec<Problem>> {
    let check = |(job, loaded): (&Job, &Loaded)| {
        let group = plan.group_of(job);
        let last = usize::from(*group.rule.cycles.iter().map(|range| range.end()).max()?);
        let name = &job.name;
        let problem =
            if loaded.sheets.iter().any(|sheet| !sheet.ordered || sheet.palette.len() <= last) {
                Problem::new(format!("{name} has no palette entry {last} to cycle"))
                    .help("save it as an indexed image, or name a `fixed` palette")
            } else if share::pins(loaded.sheets.iter(), &group.rule.cycles).is_none() {
                Problem::new(format!(
                    "the tilesets of {name} have different palettes, so none can cycle"
                ))
                .help("save them with one palette, or name a `fixed` one")
            } else {
                return None;
            };
        Some(group.place.as_ref()?.mark(problem))
    };
    let problems: Vec<_> = plan.jobs.iter().zip(loaded).filter_map(check).collect();
    if problems.is_empty() { Ok(()) } else { Err(problems) }
}
