//! The pair kerning in a font's `GPOS` table, which `fontdue` does not read.

use std::collections::BTreeSet;

use ttf_parser::gpos::{PairAdjustment, PositioningSubtable};
use ttf_parser::{Face, GlyphId, Tag};

/// Real fonts have a few dozen. A damaged one can claim billions.
const MAX_SUBTABLES: usize = 1024;

/// The lookups that kern. The adjustments of all of them add up, and within one, the first
/// subtable that has the pair gives it.
#[derive(Default)]
pub struct Pairs<'a>(Vec<Vec<PairAdjustment<'a>>>);

impl<'a> Pairs<'a> {
    /// The `kern` feature of each script's default language.
    pub fn of(font: &'a [u8]) -> Self {
        let Some(table) = Face::parse(font, 0).ok().and_then(|face| face.tables().gpos) else {
            return Self::default();
        };
        let languages = table.scripts.into_iter().filter_map(|script| script.default_language);
        let features = languages.flat_map(|language| language.feature_indices).take(1 << 16);
        let features = BTreeSet::from_iter(features).into_iter();
        let kerning = features
            .filter_map(|index| table.features.get(index))
            .filter(|feature| feature.tag == Tag::from_bytes(b"kern"));
        let lookups = kerning.flat_map(|feature| feature.lookup_indices).take(1 << 16);

        let mut budget = MAX_SUBTABLES;
        let pairs_of = |index| {
            let subtables = table.lookups.get(index)?.subtables.into_iter().take(budget);
            let pairs = subtables.inspect(|_| budget -= 1).filter_map(|subtable| match subtable {
                PositioningSubtable::Pair(pairs) => Some(pairs),
                _ => None,
            });
            Some(pairs.collect::<Vec<_>>()).filter(|pairs| !pairs.is_empty())
        };
        Self(BTreeSet::from_iter(lookups).into_iter().filter_map(pairs_of).collect())
    }

    /// Only the subtables that have pairs which start with `left`.
    pub fn after(&self, left: u16) -> Self {
        let covers = |pairs: &&PairAdjustment| pairs.coverage().contains(GlyphId(left));
        Self(self.0.iter().map(|lookup| lookup.iter().filter(covers).copied().collect()).collect())
    }

    /// The font units to add between two glyphs.
    pub fn adjustment(&self, left: u16, right: u16) -> i32 {
        let (left, right) = (GlyphId(left), GlyphId(right));
        let find = |pairs: &PairAdjustment| {
            let at = pairs.coverage().get(left)?;
            let (first, second) = match pairs {
                PairAdjustment::Format1 { sets, .. } => sets.get(at)?.get(right)?,
                PairAdjustment::Format2 { classes, matrix, .. } => {
                    matrix.get((classes.0.get(left), classes.1.get(right)))?
                }
            };
            Some(i32::from(first.x_advance) + i32::from(second.x_placement))
        };
        self.0.iter().filter_map(|lookup| lookup.iter().find_map(find)).sum()
    }
}
