//! One line of input.

use core::fmt;

use bblit_bitmap::Point;

use super::error::Mistake;
use super::lines::words;
use crate::{Button, Input, PLAYERS};

/// The same input for some ticks.
#[derive(Clone, Copy, Debug)]
pub(super) struct Stretch {
    pub ticks: u32,
    pub input: Input,
}

impl Stretch {
    pub fn parse(line: &str) -> Result<Self, Mistake> {
        let mut words = words(line);
        let count = words.next().unwrap_or_default();
        if ["seed", "save"].iter().any(|keyword| count.eq_ignore_ascii_case(keyword)) {
            return Err(Mistake::Misplaced(count.into()));
        }
        let ticks = count.parse().map_err(|_| Mistake::Ticks(count.into()))?;
        let mut input = Input::NONE;
        for word in words {
            if let Some(place) = word.strip_prefix('@') {
                let point = parse_point(place).filter(|_| input.pointer.is_none());
                input.pointer = Some(point.ok_or_else(|| Mistake::Pointer(word.into()))?);
            } else {
                let (player, name) = word.split_once('.').unwrap_or(("p1", word));
                let player = parse_player(player).ok_or_else(|| Mistake::Player(word.into()))?;
                let button = Button::from_name(name).ok_or_else(|| Mistake::Button(name.into()))?;
                input.buttons[player] |= button;
            }
        }
        Ok(Self { ticks, input })
    }
}

fn parse_point(text: &str) -> Option<Point> {
    let (x, y) = text.split_once(',')?;
    Some(Point::new(x.parse().ok()?, y.parse().ok()?))
}

fn parse_player(text: &str) -> Option<usize> {
    let number: usize = text.strip_prefix(['p', 'P'])?.parse().ok()?;
    number.checked_sub(1).filter(|&index| index < PLAYERS)
}

impl fmt::Display for Stretch {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}", self.ticks)?;
        for (player, buttons) in (1..).zip(self.input.buttons) {
            for button in buttons.iter() {
                match player {
                    1 => write!(f, " {}", button.name())?,
                    _ => write!(f, " p{player}.{}", button.name())?,
                }
            }
        }
        self.input.pointer.map_or(Ok(()), |point| write!(f, " @{},{}", point.x, point.y))
    }
}
