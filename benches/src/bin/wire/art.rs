//! Seeded art for the scenes, as palette indices. Index 0 is clear.

use alloc::vec::Vec;

use bblit::Rng;

/// The side of a creature or a tile.
pub const CELL: usize = 16;
pub const CREATURES: usize = 8;
pub const POSES: usize = 4;
pub const TILES: usize = 16;
pub const BALL_COLOR: u8 = 40;

pub type Cell = [[u8; CELL]; CELL];

/// Every pose of every creature: a solid body and ragged limbs in three colours, 30% opaque.
pub fn creatures(rng: &mut Rng) -> Vec<Cell> {
    let mut cells = alloc::vec![Cell::default(); CREATURES * POSES];
    for (n, cell) in cells.iter_mut().enumerate() {
        let first_color = 9 + 3 * (n / POSES) as u8;
        for (y, row) in cell.iter_mut().enumerate() {
            for x in 0..CELL / 2 {
                let distance = (15 - 2 * x).pow(2) + 15usize.abs_diff(2 * y).pow(2);
                if distance < 60 || distance < 205 && rng.chance(0.25) {
                    let color = first_color + rng.pick([0, 0, 0, 1, 2]);
                    (row[x], row[CELL - 1 - x]) = (color, color);
                }
            }
        }
    }
    cells
}

/// Opaque tiles of two grounds in turn. A few are plain, and the rest are strewn with marks.
pub fn tiles(rng: &mut Rng) -> Vec<Cell> {
    let mut cells = alloc::vec![Cell::default(); TILES];
    for (n, cell) in cells.iter_mut().enumerate() {
        let ground = [1, 5][n % 2];
        cell.as_flattened_mut().fill(ground);
        for _ in 0..if n < 5 { 0 } else { 14 + n } {
            let (w, h, color) = (rng.range(1..=4), rng.range(1..=4), ground + rng.pick([1, 2, 3]));
            let (x, y): (usize, usize) = (rng.range(0..=CELL - w), rng.range(0..=CELL - h));
            cell[y..y + h].iter_mut().for_each(|row| row[x..x + w].fill(color));
        }
    }
    cells
}

/// A picture of `columns` by `rows` random tiles, in stretches of one ground.
pub fn landscape(rng: &mut Rng, columns: usize, rows: usize) -> Vec<u8> {
    let (tiles, mut ground, mut pixels) = (tiles(rng), 0, Vec::new());
    for _ in 0..rows {
        let mut next_tile = |_| {
            ground ^= usize::from(rng.chance(0.2));
            &tiles[2 * rng.range(0..TILES / 2) + ground]
        };
        let row: Vec<&Cell> = (0..columns).map(&mut next_tile).collect();
        for y in 0..CELL {
            pixels.extend(row.iter().flat_map(|tile| tile[y]));
        }
    }
    pixels
}

/// A disc, `side` pixels across.
pub fn ball(side: i32) -> Vec<u8> {
    let from_center = |at: i32| (2 * at + 1 - side).pow(2);
    let is_inside = |n: i32| from_center(n % side) + from_center(n / side) <= side * side;
    (0..side * side).map(|n| if is_inside(n) { BALL_COLOR } else { 0 }).collect()
}
