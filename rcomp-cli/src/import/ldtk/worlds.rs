//! What each level is called, where it lies, and which others it touches.

use std::collections::HashMap;
use std::sync::Arc;

use bblit_bitmap::{Point, Rect};

use super::project::Level;
use super::schema::{Layout, World};
use crate::source::TextFile;
use crate::source::map::Neighbour;

/// The levels of all `worlds`, which are from `file`, in order.
pub fn arrange(worlds: Vec<World>, file: &Arc<TextFile>) -> Vec<Level> {
    let mut uses = HashMap::<_, usize>::new();
    for level in worlds.iter().flat_map(|world| &world.levels) {
        *uses.entry(level.identifier.value.clone()).or_default() += 1;
    }

    let mut levels = Vec::new();
    for World { identifier: world, levels: members, world_layout } in worlds {
        let first = levels.len();
        for json in members {
            let own = &json.identifier.value;
            let is_shared = uses[own] > 1 && !world.is_empty();
            levels.push(Level {
                number: levels.len(),
                name: if is_shared { format!("{world}/{own}") } else { own.clone() },
                origin: Point::new(json.world_x.0, json.world_y.0),
                neighbours: Vec::new(),
                first_object: 0,
                file: file.clone(),
                json,
            });
        }
        let members = &mut levels[first..];
        let touching = match world_layout {
            Some(Layout::Free | Layout::GridVania) | None => listed_neighbours(members),
            Some(Layout::LinearHorizontal) => line_up(members, Point::new(1, 0)),
            Some(Layout::LinearVertical) => line_up(members, Point::new(0, 1)),
        };
        for (index, others) in touching.into_iter().enumerate() {
            let as_seen = |other: usize| neighbour(&members[other], members[index].origin);
            members[index].neighbours = others.into_iter().map(as_seen).collect();
        }
    }
    levels
}

/// For each level, the indices of those that the file says it touches.
fn listed_neighbours(levels: &[Level]) -> Vec<Vec<usize>> {
    let indexed = levels.iter().map(|level| &level.json).zip(0..);
    let by_iid: HashMap<_, _> = indexed.clone().map(|(json, index)| (&json.iid, index)).collect();
    let by_uid: HashMap<_, _> = indexed.map(|(json, index)| (json.uid, index)).collect();
    let of = |level: &Level| {
        let indices = level.json.neighbours.iter().filter_map(|other| match other.level_iid {
            Some(_) => by_iid.get(&other.level_iid),
            None => by_uid.get(&other.level_uid?),
        });
        indices.copied().collect()
    };
    levels.iter().map(of).collect()
}

/// Puts levels end to end along `axis`, since LDtk saves no places for a linear world. Gives the
/// indices of the levels before and after each.
fn line_up(levels: &mut [Level], axis: Point) -> Vec<Vec<usize>> {
    let mut end = Point::ZERO;
    for level in &mut *levels {
        level.origin = end;
        end.x = end.x.saturating_add(level.size().w * axis.x);
        end.y = end.y.saturating_add(level.size().h * axis.y);
    }
    let beside = |index: usize| {
        let after = Some(index + 1).filter(|&after| after < levels.len());
        index.checked_sub(1).into_iter().chain(after).collect()
    };
    (0..levels.len()).map(beside).collect()
}

fn neighbour(level: &Level, seen_from: Point) -> Neighbour {
    let Point { x, y } = level.origin;
    let corner = Point::new(x.saturating_sub(seen_from.x), y.saturating_sub(seen_from.y));
    let (bounds, depth) = (Rect::at(corner, level.size()), level.json.world_depth.0);
    Neighbour { map: level.number, bounds, depth }
}
