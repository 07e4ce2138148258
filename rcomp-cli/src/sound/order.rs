//! Following a module's jumps and loops, to learn which rows are heard and in what order.

use std::collections::HashMap;

use bblit_pack::music::{Effect, MAX_CHANNELS, Op, Rules, tick_frames};

use crate::source::module::{Jump, Module, Row};
use crate::{Problem, Result};

/// The most rows in one playing: over two hours at the usual speed.
const MAX_ROWS: usize = 65_536;

/// One playing of a song.
pub struct Order {
    /// Each row that is heard, as its pattern and its place in that.
    pub rows: Vec<(usize, usize)>,
    /// Which of them follows the last.
    pub loop_row: usize,
    /// How long they take, as the pack counts time.
    pub frames: u32,
}

/// A place in the song. It has looped when it comes to one for the second time.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
struct Place {
    order: usize,
    row: usize,
    /// How many more times each channel's loop goes back.
    repeats: [u8; MAX_CHANNELS],
}

#[derive(Default)]
struct Walk {
    place: Place,
    loop_starts: [usize; MAX_CHANNELS],
    /// FastTracker 2 starts the next pattern at the row that the last loop went back to.
    next_first_row: usize,
}

pub fn follow(module: &Module) -> Result<Order> {
    let too_long = || {
        Problem::new("the song is over the limit of 65,536 rows or 27 hours before it repeats")
            .help("shorten it, or take out pattern loops that lie within one another")
    };
    let (mut walk, mut seen) = (Walk::default(), HashMap::new());
    let (mut rows, mut frames) = (Vec::new(), 0u32);
    let (mut speed, mut tempo) = (module.speed, module.tempo);
    let loop_row = loop {
        if let Some(index) = seen.insert(walk.place, rows.len()) {
            break index;
        }
        if rows.len() == MAX_ROWS {
            return Err(too_long());
        }
        let pattern = module.orders[walk.place.order];
        let row = &module.patterns[pattern][walk.place.row];
        rows.push((pattern, walk.place.row));

        let mut delay = 0;
        for cell in &row.cells {
            match cell.effect {
                Effect(Op::Speed, value) => speed = value,
                Effect(Op::Tempo, value) => tempo = value,
                Effect(Op::RowDelay, value) => delay = value,
                _ => {}
            }
        }
        let ticks = u32::from(speed) * (1 + u32::from(delay));
        frames = frames.checked_add(ticks * tick_frames(tempo)).ok_or_else(too_long)?;
        if row.jumps.contains(&Jump::Stop) {
            break 0;
        }
        walk.leave(row, module);
    };
    Ok(Order { rows, loop_row, frames })
}

impl Walk {
    /// Goes to the row that follows `row`.
    fn leave(&mut self, row: &Row, module: &Module) {
        let Self { place, loop_starts, next_first_row } = self;
        let (mut to_order, mut to_row, mut back_to) = (None, None, None);
        for &jump in &row.jumps {
            match jump {
                // It undoes a break in a channel to its left.
                Jump::Order(order) => (to_order, to_row) = (Some(order), Some(0)),
                Jump::Break(row) => to_row = Some(row),
                Jump::LoopStart { channel } => loop_starts[channel] = place.row,
                Jump::Loop { channel, times } => {
                    let left = &mut place.repeats[channel];
                    *left = left.checked_sub(1).unwrap_or(times);
                    back_to = (*left > 0).then_some(loop_starts[channel]).or(back_to);
                }
                Jump::Stop => {}
            }
        }
        let rows_at = |order: usize| module.patterns[module.orders[order]].len();
        if let (Some(row), None) = (back_to, to_row) {
            place.row = row;
            if matches!(module.rules, Rules::XmLinear | Rules::XmAmiga) {
                *next_first_row = row;
            }
        } else if to_row.is_none() && place.row + 1 < rows_at(place.order) {
            place.row += 1;
        } else {
            let choices = [to_order.unwrap_or(place.order + 1), module.restart];
            place.order = choices.into_iter().find(|&it| it < module.orders.len()).unwrap_or(0);
            place.row = to_row.unwrap_or(*next_first_row);
            *next_first_row = 0;
        }
        if place.row >= rows_at(place.order) {
            place.row = 0;
        }
    }
}
