//! The bricks. They are a grid and not sprites, so a whole wall costs a hundred bytes.

use bblit::prelude::*;

use crate::{COURT, assets};

const COLUMNS: usize = 12;
const ROWS: usize = 8;
const BRICK: Size = Size::new(24, 10);
const ORIGIN: Point = Point::new(COURT.x, COURT.y + 20);

/// A letter is a colour, `#` is stone and `*` is a firework.
#[rustfmt::skip]
const LAYOUTS: [(&str, [&[u8; COLUMNS]; ROWS]); 5] = [
    ("RAINBOW", [
        b"            ",
        b" rrrrrrrrrr ",
        b" y*yy**yy*y ",
        b" gggggggggg ",
        b" tttttttttt ",
        b" bb*b**b*bb ",
        b"            ",
        b"            ",
    ]),
    ("PAGODA", [
        b"     yy     ",
        b"   r#rr#r   ",
        b"    y**y    ",
        b"  r#rrrr#r  ",
        b"   y*yy*y   ",
        b" r#rrrrrr#r ",
        b"  y*y  y*y  ",
        b"  ###  ###  ",
    ]),
    ("KOI", [
        b"     ppp    ",
        b"b   rryyrr  ",
        b"bb rry*yr#r ",
        b" btryyrryrrr",
        b" bt*yrr*yyr ",
        b"bb ryyrryrrr",
        b"b   rryyrr  ",
        b"     pp     ",
    ]),
    ("FUSE", [
        b"*b*b*b*b*b*b",
        b"t*t*t*t*t*t*",
        b"gggggggggg*g",
        b"yyyyyyyyyyy*",
        b"##########*#",
        b"            ",
        b"p p p p p p ",
        b" p p p p p p",
    ]),
    ("LOTUS", [
        b"     pp     ",
        b" p  pppp  p ",
        b" pp p**p pp ",
        b" p*ppyypp*p ",
        b"  pppyyppp  ",
        b"g  #p**p#  g",
        b"ggg #### ggg",
        b" gg*g  g*gg ",
    ]),
];

/// In the order of their cells in `bricks.png`.
#[derive(Clone, Copy, PartialEq)]
pub enum Brick {
    Red,
    Yellow,
    Green,
    Teal,
    Blue,
    Pink,
    Stone,
    Cracked,
    Firework,
}

impl Brick {
    fn from_letter(letter: u8) -> Option<Self> {
        Some(match letter {
            b'r' => Self::Red,
            b'y' => Self::Yellow,
            b'g' => Self::Green,
            b't' => Self::Teal,
            b'b' => Self::Blue,
            b'p' => Self::Pink,
            b'#' => Self::Stone,
            b'*' => Self::Firework,
            _ => return None,
        })
    }

    /// What is seen of it as it breaks.
    pub fn debris(self, at: Vec2) -> Sprite {
        let script = match self {
            Self::Red => assets::SHATTER_RED,
            Self::Yellow => assets::SHATTER_YELLOW,
            Self::Green => assets::SHATTER_GREEN,
            Self::Teal => assets::SHATTER_TEAL,
            Self::Blue => assets::SHATTER_BLUE,
            Self::Pink => assets::SHATTER_PINK,
            Self::Stone | Self::Cracked => assets::SHATTER_STONE,
            Self::Firework => return crate::firework(at),
        };
        Sprite::new(assets::SHATTER)
            .centered()
            .with_position(at + vec2(0.0, 5.0))
            .playing_once(script)
    }
}

/// A place in the wall.
#[derive(Clone, Copy)]
pub struct Place {
    column: usize,
    row: usize,
}

impl Place {
    fn all() -> impl Iterator<Item = Self> {
        (0..ROWS).flat_map(|row| (0..COLUMNS).map(move |column| Self { column, row }))
    }

    fn rect(self) -> Rect {
        let offset = Point::new(self.column as i32 * BRICK.w, self.row as i32 * BRICK.h);
        Rect::at(ORIGIN + offset, BRICK)
    }

    pub fn center(self) -> Vec2 {
        let Point { x, y } = self.rect().center();
        vec2(x as f32, y as f32)
    }

    /// This place and the eight around it.
    pub fn surroundings(self) -> impl Iterator<Item = Self> {
        Self::all().filter(move |other| {
            other.column.abs_diff(self.column) <= 1 && other.row.abs_diff(self.row) <= 1
        })
    }
}

pub struct Wall {
    pub name: &'static str,
    bricks: [[Option<Brick>; COLUMNS]; ROWS],
}

impl Wall {
    /// After the last layout they come round again.
    pub fn of_level(level: usize) -> Self {
        let (name, rows) = LAYOUTS[(level - 1) % LAYOUTS.len()];
        Self { name, bricks: rows.map(|row| row.map(Brick::from_letter)) }
    }

    /// The places that still have bricks.
    pub fn standing(&self) -> impl Iterator<Item = Place> {
        Place::all().filter(|place| self.bricks[place.row][place.column].is_some())
    }

    /// The place of the brick that covers `point`, if one does.
    pub fn brick_at(&self, point: Vec2) -> Option<Place> {
        let Point { x, y } = pixel_at(point) - ORIGIN;
        let column = usize::try_from(x.div_euclid(BRICK.w)).ok()?;
        let row = usize::try_from(y.div_euclid(BRICK.h)).ok()?;
        self.bricks.get(row)?.get(column)?.map(|_| Place { column, row })
    }

    /// Removes a brick, or cracks it if it is stone, and returns what it was.
    pub fn strike(&mut self, place: Place) -> Option<Brick> {
        let space = &mut self.bricks[place.row][place.column];
        let brick = space.take()?;
        *space = (brick == Brick::Stone).then_some(Brick::Cracked);
        Some(brick)
    }

    pub fn draw<S: Scene>(&self, canvas: &mut Canvas, view: &View<S>) {
        // An LCD draws a few lines at a time, so most rows are out of sight on most calls.
        let visible = canvas.visible();
        for (row, bricks) in self.bricks.iter().enumerate() {
            let top = Place { column: 0, row }.rect().y;
            if top >= visible.bottom() || top + BRICK.h <= visible.y {
                continue;
            }
            for (column, brick) in bricks.iter().enumerate() {
                if let Some(brick) = *brick {
                    let at = Place { column, row }.rect().top_left();
                    view.cell(canvas, assets::BRICKS, brick as u16, at);
                }
            }
        }
    }
}
