//! Merging the images' own palettes into as few as will hold them.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::ops::RangeInclusive;

use bblit_bitmap::{ColorMap, Rgb};
use bblit_pack::{IndexSet, SheetData};

use super::Rule;

/// How many of the latest palettes a set of sheets is tried against. Trying all would be quadratic.
const CANDIDATES: usize = 32;

/// A sheet that still indexes a palette of its own.
pub struct IndexedSheet {
    pub data: SheetData,
    pub palette: Vec<Rgb>,
    /// Someone chose the order of the palette.
    pub ordered: bool,
}

impl IndexedSheet {
    fn color(&self, index: u8) -> Rgb {
        self.palette.get(usize::from(index)).copied().unwrap_or(Rgb::BLACK)
    }

    /// Each index that it draws, with its colour.
    pub fn entries(&self) -> impl Iterator<Item = (u8, Rgb)> {
        self.data.used().iter().map(|index| (index, self.color(index)))
    }
}

/// How many different colours `sheets` draw.
pub fn count_colors<'a>(sheets: impl IntoIterator<Item = &'a IndexedSheet>) -> usize {
    let colors = sheets.into_iter().flat_map(|sheet| sheet.entries().map(|(_, color)| color));
    colors.collect::<HashSet<_>>().len()
}

/// Sheets that must end up with the same palette.
pub struct SheetSet<'a> {
    pub sheets: Vec<&'a IndexedSheet>,
    /// Their indices must not change.
    keep_order: bool,
    /// The group whose sheets alone may share their palette, if it is not open to all.
    reserved_for: Option<usize>,
    cycles: &'a [RangeInclusive<u8>],
}

impl<'a> SheetSet<'a> {
    /// A set with no sheets yet, from the group with that rule and number.
    pub fn new(rule: &'a Rule, group: usize) -> Self {
        let is_private = rule.fixed.is_some() || !rule.cycles.is_empty();
        let keep_order = rule.keep_order || is_private;
        Self {
            sheets: Vec::new(),
            keep_order,
            reserved_for: is_private.then_some(group),
            cycles: &rule.cycles,
        }
    }
}

/// A palette of the pack, as it fills up.
#[derive(Default)]
pub struct SharedPalette {
    /// Holds what the first artist had at each index, until some sheet takes that index.
    pub colors: Vec<Rgb>,
    pub cycles: Vec<RangeInclusive<u8>>,
    taken: IndexSet,
    index_of: HashMap<Rgb, u8>,
    reserved_for: Option<usize>,
}

/// Where a set was put: which palette, and for each sheet, where its indices go.
pub type Placement = (usize, Vec<ColorMap>);

/// Gives each set a palette, and says where each went.
pub fn assign(sets: &[SheetSet]) -> (Vec<SharedPalette>, Vec<Placement>) {
    let unreserved =
        sets.iter().filter(|set| set.reserved_for.is_none()).flat_map(|set| &set.sheets);
    let all_agree = fixed_entries(unreserved.copied().filter(|sheet| sheet.ordered), &[]).is_some();
    let needs: Vec<_> = sets.iter().map(|set| Needs::of(set, all_agree)).collect();

    // Those that need particular indices go first, and the rest fill in around them.
    let mut order: Vec<_> = (0..sets.len()).collect();
    order.sort_by_key(|&n| needs[n].fixed.is_empty());
    let (mut palettes, mut placements) =
        (Vec::<SharedPalette>::new(), vec![Placement::default(); sets.len()]);
    for n in order {
        let (set, needs) = (&sets[n], &needs[n]);
        let allowed =
            (0..palettes.len()).rev().filter(|&at| palettes[at].reserved_for == set.reserved_for);
        let costs = allowed.take(CANDIDATES).filter_map(|at| Some((palettes[at].cost(needs)?, at)));
        let at = costs.min().map_or(palettes.len(), |(_, at)| at);
        if at == palettes.len() {
            palettes.push(SharedPalette::new(set, needs));
        }
        placements[n] = (at, palettes[at].add(set, needs));
    }
    (palettes, placements)
}

/// What a set asks of a palette.
struct Needs {
    /// Colours that must be at these indices.
    fixed: BTreeMap<u8, Rgb>,
    /// Other colours, each with the index that it had in its own file.
    movable: BTreeMap<Rgb, u8>,
}

impl Needs {
    fn of(set: &SheetSet, all_agree: bool) -> Self {
        let with_fixed = |fixed: BTreeMap<u8, Rgb>| {
            let entries = set.sheets.iter().flat_map(|sheet| sheet.entries());
            let mut movable: BTreeMap<_, _> =
                entries.map(|(index, color)| (color, index)).collect();
            fixed.values().for_each(|color| _ = movable.remove(color));
            Self { fixed, movable }
        };
        let kept = |sheet: &&IndexedSheet| sheet.ordered && (set.keep_order || all_agree);
        fixed_entries(set.sheets.iter().copied().filter(kept), set.cycles)
            .map(with_fixed)
            .filter(|needs| needs.fixed.len() + needs.movable.len() <= 256)
            .unwrap_or_else(|| with_fixed(BTreeMap::new()))
    }
}

/// The entries that `sheets` draw or cycle through, unless two of them disagree about one.
pub fn fixed_entries<'a>(
    sheets: impl Iterator<Item = &'a IndexedSheet>,
    cycles: &[RangeInclusive<u8>],
) -> Option<BTreeMap<u8, Rgb>> {
    let mut fixed = BTreeMap::new();
    for sheet in sheets {
        let cycling = cycles.iter().cloned().flatten().map(|index| (index, sheet.color(index)));
        for (index, color) in sheet.entries().chain(cycling) {
            if *fixed.entry(index).or_insert(color) != color {
                return None;
            }
        }
    }
    Some(fixed)
}

impl SharedPalette {
    fn new(set: &SheetSet, needs: &Needs) -> Self {
        let ordered = set.sheets.iter().find(|sheet| sheet.ordered && !needs.fixed.is_empty());
        let colors = ordered.map(|sheet| sheet.palette.clone()).unwrap_or_default();
        Self {
            colors,
            cycles: set.cycles.to_vec(),
            reserved_for: set.reserved_for,
            ..Self::default()
        }
    }

    /// How many more entries `needs` would take, if they can be met.
    fn cost(&self, needs: &Needs) -> Option<usize> {
        let mut cost = 0;
        for (&index, &color) in &needs.fixed {
            if !self.taken.contains(index) {
                cost += 1;
            } else if self.colors[usize::from(index)] != color {
                return None;
            }
        }
        let room = 256 - self.taken.len();
        let missing = needs.movable.keys().filter(|color| !self.index_of.contains_key(color));
        cost += missing.take(room + 1).count();
        (cost <= room).then_some(cost)
    }

    fn add(&mut self, set: &SheetSet, needs: &Needs) -> Vec<ColorMap> {
        needs.fixed.iter().for_each(|(&index, &color)| self.put(index, color));
        for (&color, &preferred) in &needs.movable {
            if !self.index_of.contains_key(&color) {
                self.put(self.free_index(color, preferred), color);
            }
        }
        set.sheets.iter().map(|sheet| self.map(sheet)).collect()
    }

    /// A free index for `color`, which overwrites what an artist put there only as a last resort.
    fn free_index(&self, color: Rgb, preferred: u8) -> u8 {
        let harm = |&index: &u8| match self.colors.get(usize::from(index)) {
            Some(&there) if there == color => (0, index != preferred),
            None => (1, false),
            Some(_) => (2, index != preferred),
        };
        self.taken.complement().iter().min_by_key(harm).expect("the cost was checked")
    }

    fn put(&mut self, index: u8, color: Rgb) {
        let at = usize::from(index);
        self.colors.resize(self.colors.len().max(at + 1), Rgb::BLACK);
        self.colors[at] = color;
        self.taken.insert(index);
        self.index_of.entry(color).or_insert(index);
    }

    fn map(&self, sheet: &IndexedSheet) -> ColorMap {
        let (mut map, mut drawn) = (ColorMap::IDENTITY, IndexSet::default());
        for (index, color) in sheet.entries() {
            if !(self.taken.contains(index) && self.colors[usize::from(index)] == color) {
                map[index] = self.index_of[&color];
            }
            drawn.insert(map[index]);
        }
        match sheet.data.transparent().filter(|&hole| drawn.contains(hole)) {
            Some(hole) => {
                map.with(hole, drawn.complement().iter().next_back().expect("one is a hole"))
            }
            None => map,
        }
    }
}
