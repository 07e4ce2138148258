//! Merging the images' own palettes into as few as will hold them.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::ops::RangeInclusive;

use bblit_bitmap::{ColorMap, Rgb};
use bblit_pack::{IndexSet, SheetData};

use super::Rule;

/// How many of the latest palettes a newcomer is tried against. Trying all would be quadratic.
const CANDIDATES: usize = 32;

/// A sheet that still indexes a palette of its own.
pub struct Swatch {
    pub data: SheetData,
    pub palette: Vec<Rgb>,
    /// Someone chose the order of the palette.
    pub ordered: bool,
}

impl Swatch {
    fn color(&self, index: u8) -> Rgb {
        self.palette.get(usize::from(index)).copied().unwrap_or(Rgb::BLACK)
    }

    /// Each index that it draws, with its colour.
    pub fn entries(&self) -> impl Iterator<Item = (u8, Rgb)> {
        self.data.used().iter().map(|index| (index, self.color(index)))
    }
}

/// How many different colours `sheets` draw.
pub fn count_colors<'a>(sheets: impl IntoIterator<Item = &'a Swatch>) -> usize {
    let colors = sheets.into_iter().flat_map(|sheet| sheet.entries().map(|(_, color)| color));
    colors.collect::<HashSet<_>>().len()
}

/// Sheets that must end up with the same palette.
pub struct Party<'a> {
    pub members: Vec<&'a Swatch>,
    /// Their indices must not change.
    keep_order: bool,
    /// Set when the palette is open only to parties with the same number.
    owner: Option<usize>,
    cycles: &'a [RangeInclusive<u8>],
}

impl<'a> Party<'a> {
    /// A party with no members yet, from the group with that rule and number.
    pub fn new(rule: &'a Rule, group: usize) -> Self {
        let is_private = rule.fixed.is_some() || !rule.cycles.is_empty();
        let keep_order = rule.keep_order || is_private;
        Self {
            members: Vec::new(),
            keep_order,
            owner: is_private.then_some(group),
            cycles: &rule.cycles,
        }
    }
}

/// A palette of the pack, as it fills up.
#[derive(Default)]
pub struct Table {
    /// Holds what the first artist had at each index, until some sheet claims that index.
    pub colors: Vec<Rgb>,
    pub cycles: Vec<RangeInclusive<u8>>,
    claimed: IndexSet,
    index_of: HashMap<Rgb, u8>,
    owner: Option<usize>,
}

/// Where a party was put: which table, and for each member, where its indices go.
pub type Seats = (usize, Vec<ColorMap>);

/// Finds each party a palette.
pub fn seat(parties: &[Party]) -> (Vec<Table>, Vec<Seats>) {
    let unforced =
        parties.iter().filter(|party| party.owner.is_none()).flat_map(|party| &party.members);
    let all_agree = pins(unforced.copied().filter(|member| member.ordered), &[]).is_some();
    let needs: Vec<_> = parties.iter().map(|party| Needs::of(party, all_agree)).collect();

    // Those that need particular indices go first, and the rest fill in around them.
    let mut order: Vec<_> = (0..parties.len()).collect();
    order.sort_by_key(|&n| needs[n].pins.is_empty());
    let (mut tables, mut seats) = (Vec::<Table>::new(), vec![Seats::default(); parties.len()]);
    for n in order {
        let (party, needs) = (&parties[n], &needs[n]);
        let open = (0..tables.len()).rev().filter(|&at| tables[at].owner == party.owner);
        let costs = open.take(CANDIDATES).filter_map(|at| Some((tables[at].cost(needs)?, at)));
        let at = costs.min().map_or(tables.len(), |(_, at)| at);
        if at == tables.len() {
            tables.push(Table::new(party, needs));
        }
        seats[n] = (at, tables[at].admit(party, needs));
    }
    (tables, seats)
}

/// What a party asks of a palette.
struct Needs {
    /// Colours that must be at these indices.
    pins: BTreeMap<u8, Rgb>,
    /// Other colours, each with the index that it would like.
    loose: BTreeMap<Rgb, u8>,
}

impl Needs {
    fn of(party: &Party, all_agree: bool) -> Self {
        let with_pins = |pins: BTreeMap<u8, Rgb>| {
            let entries = party.members.iter().flat_map(|member| member.entries());
            let mut loose: BTreeMap<_, _> = entries.map(|(index, color)| (color, index)).collect();
            pins.values().for_each(|color| _ = loose.remove(color));
            Self { pins, loose }
        };
        let kept = |member: &&Swatch| member.ordered && (party.keep_order || all_agree);
        pins(party.members.iter().copied().filter(kept), party.cycles)
            .map(with_pins)
            .filter(|needs| needs.pins.len() + needs.loose.len() <= 256)
            .unwrap_or_else(|| with_pins(BTreeMap::new()))
    }
}

/// The entries that `sheets` draw or cycle through, unless two of them disagree about one.
pub fn pins<'a>(
    sheets: impl Iterator<Item = &'a Swatch>,
    cycles: &[RangeInclusive<u8>],
) -> Option<BTreeMap<u8, Rgb>> {
    let mut pins = BTreeMap::new();
    for sheet in sheets {
        let cycling = cycles.iter().cloned().flatten().map(|index| (index, sheet.color(index)));
        for (index, color) in sheet.entries().chain(cycling) {
            if *pins.entry(index).or_insert(color) != color {
                return None;
            }
        }
    }
    Some(pins)
}

impl Table {
    fn new(party: &Party, needs: &Needs) -> Self {
        let artist = party.members.iter().find(|member| member.ordered && !needs.pins.is_empty());
        let colors = artist.map(|member| member.palette.clone()).unwrap_or_default();
        Self { colors, cycles: party.cycles.to_vec(), owner: party.owner, ..Self::default() }
    }

    /// How many more entries `needs` would claim, if they can be met.
    fn cost(&self, needs: &Needs) -> Option<usize> {
        let mut cost = 0;
        for (&index, &color) in &needs.pins {
            if !self.claimed.contains(index) {
                cost += 1;
            } else if self.colors[usize::from(index)] != color {
                return None;
            }
        }
        let room = 256 - self.claimed.len();
        let missing = needs.loose.keys().filter(|color| !self.index_of.contains_key(color));
        cost += missing.take(room + 1).count();
        (cost <= room).then_some(cost)
    }

    fn admit(&mut self, party: &Party, needs: &Needs) -> Vec<ColorMap> {
        needs.pins.iter().for_each(|(&index, &color)| self.claim(index, color));
        for (&color, &liked) in &needs.loose {
            if !self.index_of.contains_key(&color) {
                self.claim(self.vacancy(color, liked), color);
            }
        }
        party.members.iter().map(|member| self.map(member)).collect()
    }

    /// A free index for `color`, which overwrites what an artist put there only as a last resort.
    fn vacancy(&self, color: Rgb, liked: u8) -> u8 {
        let upheaval = |&index: &u8| match self.colors.get(usize::from(index)) {
            Some(&there) if there == color => (0, index != liked),
            None => (1, false),
            Some(_) => (2, index != liked),
        };
        self.claimed.complement().iter().min_by_key(upheaval).expect("the cost was checked")
    }

    fn claim(&mut self, index: u8, color: Rgb) {
        let at = usize::from(index);
        self.colors.resize(self.colors.len().max(at + 1), Rgb::BLACK);
        self.colors[at] = color;
        self.claimed.insert(index);
        self.index_of.entry(color).or_insert(index);
    }

    fn map(&self, sheet: &Swatch) -> ColorMap {
        let (mut map, mut drawn) = (ColorMap::IDENTITY, IndexSet::default());
        for (index, color) in sheet.entries() {
            let stays = self.claimed.contains(index) && self.colors[usize::from(index)] == color;
            map = map.with(index, if stays { index } else { self.index_of[&color] });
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
