//! The values of an IntGrid layer.

use std::borrow::Cow;
use std::collections::{BTreeMap, HashMap};

use bblit_bitmap::{Point, Rect};

use super::project::RESAVE;
use super::schema::{self, Int, LayerDefinition, LayerKind};
use crate::{Problem, Result};

/// One of the values that an IntGrid layer can have in a cell.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct IntGridValue<'a> {
    pub layer: &'a str,
    pub number: i32,
    pub name: Option<&'a str>,
    pub group: Option<&'a str>,
}

/// A layer's value in each cell. Other kinds of layer have none.
pub struct IntGrid<'a> {
    json: &'a schema::Layer,
    numbers: Cow<'a, [Int]>,
    defined: BTreeMap<i32, IntGridValue<'a>>,
}

impl<'a> IntGrid<'a> {
    pub fn new(json: &'a schema::Layer, definition: Option<&'a LayerDefinition>) -> Result<Self> {
        Ok(Self { json, numbers: numbers(json)?, defined: defined_values(json, definition) })
    }

    pub fn get(&self, cell: Point) -> Option<IntGridValue<'a>> {
        let cells = Rect::new(0, 0, self.json.columns.0, self.json.rows.0);
        let index = cells.contains(cell).then(|| (cell.y * cells.w + cell.x) as usize)?;
        let number = self.numbers.get(index).filter(|number| number.0 > 0)?.0;
        let unnamed =
            IntGridValue { layer: &self.json.identifier.value, number, name: None, group: None };
        Some(self.defined.get(&number).copied().unwrap_or(unnamed))
    }
}

/// The number in each cell, row by row.
fn numbers(json: &schema::Layer) -> Result<Cow<'_, [Int]>> {
    let count = json.columns.0 as usize * json.rows.0 as usize;
    let damaged = |fault: String| Err(Problem::new(format!("this layer {fault}")).help(RESAVE));
    match (&json.int_grid_csv, &json.int_grid) {
        _ if json.kind != LayerKind::IntGrid => Ok(Vec::new().into()),
        (Some(values), _) if values.len() == count => Ok(values.into()),
        (Some(values), _) => {
            damaged(format!("has {} values, and should have {count}", values.len()))
        }
        (None, None) => damaged("has no `intGridCsv`".into()),
        (None, Some(cells)) => {
            let mut values = vec![Int(0); count];
            for cell in cells {
                let Some(value) = values.get_mut(cell.coord_id.0 as usize) else {
                    return damaged(format!("has no cell {}", cell.coord_id.0));
                };
                value.0 = cell.v.0 + 1;
            }
            Ok(values.into())
        }
    }
}

/// The values that an IntGrid layer defines, by number.
pub fn defined_values<'a>(
    json: &'a schema::Layer,
    definition: Option<&'a LayerDefinition>,
) -> BTreeMap<i32, IntGridValue<'a>> {
    let Some(definition) = definition.filter(|_| json.kind == LayerKind::IntGrid) else {
        return BTreeMap::new();
    };
    let named = |name: &'a Option<String>| name.as_deref().filter(|name| !name.is_empty());
    let groups = definition.int_grid_values_groups.iter();
    let groups: HashMap<_, _> = groups.map(|group| (group.uid, named(&group.identifier))).collect();
    let value = |(place, value): (i32, &'a schema::IntGridValue)| {
        let number = value.value.map_or(place, |number| number.0);
        let group = value.group_uid.and_then(|uid| *groups.get(&uid)?);
        let (layer, name) = (&json.identifier.value, named(&value.identifier));
        (number, IntGridValue { layer, number, name, group })
    };
    (1..).zip(&definition.int_grid_values).map(value).collect()
}
