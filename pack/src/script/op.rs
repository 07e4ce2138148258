//! The operations of an animation script, and the bytes of each.

use core::fmt;

use super::Slot;

/// How many different events a script can raise; they are numbered from 0.
pub const EVENT_COUNT: u8 = 16;

/// One operation of an animation script.
///
/// The first five are timed: they last the given number of ticks, and 0 counts as 1. The others take no time.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Op {
    /// `Step(ticks, image)` shows an image unmirrored.
    #[doc(alias("ASTEP", "ASTEP1"))]
    Step(u16, u16),
    /// `Flip(ticks, image)` shows an image mirrored left to right.
    #[doc(alias("AFLIP", "AFLIP1"))]
    Flip(u16, u16),
    /// `Flop(ticks, image)` shows an image mirrored top to bottom.
    #[doc(alias("AFLOP", "AFLOP1"))]
    Flop(u16, u16),
    /// `FlipFlop(ticks, image)` shows an image mirrored both ways.
    #[doc(alias("AFLIPFLOP", "AFLIPFLOP1"))]
    FlipFlop(u16, u16),
    /// `Null(ticks)` hides the sprite, keeping its image and mirroring.
    #[doc(alias = "ANULL")]
    Null(u16),
    /// Changes the sheet. If there is no loop point yet, the next operation becomes it.
    #[doc(alias = "ABITMAP")]
    Bitmap(Slot),
    /// Makes the next operation the loop point.
    #[doc(alias = "ALABEL")]
    Label,
    /// Goes to the loop point, or to the start if there is none.
    #[doc(alias = "ALOOP")]
    Loop,
    /// `Delta(dx, dy)` sets the drawing offset. The hitbox does not move.
    #[doc(alias = "ADELTA")]
    Delta(i16, i16),
    /// Replaces the sprite's `kind`, which other sprites' masks are tested against.
    #[doc(alias = "ATYPE")]
    Type(u32),
    /// `Size(x, y, w, h)` replaces the hitbox.
    #[doc(alias = "ASIZE")]
    Size(i16, i16, i16, i16),
    /// Draws every opaque pixel as one index of the sheet's palette, or with `None` in its own colour again.
    #[doc(alias = "AFILL")]
    Fill(Option<u8>),
    /// Raises an event, numbered below [`EVENT_COUNT`], for the game to take.
    Event(u8),
    /// Stops the script, and leaves the sprite as it is.
    #[doc(alias = "AEND")]
    End,
}

const STEP: u8 = 0;
const FLIP: u8 = 1;
const FLOP: u8 = 2;
const FLIP_FLOP: u8 = 3;
const NULL: u8 = 4;
const BITMAP: u8 = 5;
const LABEL: u8 = 6;
const LOOP: u8 = 7;
const DELTA: u8 = 8;
const TYPE: u8 = 9;
const SIZE: u8 = 10;
const FILL: u8 = 11;
const FILL_OFF: u8 = 12;
const EVENT: u8 = 13;
const END: u8 = 14;

impl Op {
    /// The operation's name in manifests and listings, such as `"flipflop"`.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Step(..) => "step",
            Self::Flip(..) => "flip",
            Self::Flop(..) => "flop",
            Self::FlipFlop(..) => "flipflop",
            Self::Null(_) => "null",
            Self::Bitmap(_) => "bitmap",
            Self::Label => "label",
            Self::Loop => "loop",
            Self::Delta(..) => "delta",
            Self::Type(_) => "type",
            Self::Size(..) => "size",
            Self::Fill(_) => "fill",
            Self::Event(_) => "event",
            Self::End => "end",
        }
    }

    /// The arguments as a listing shows them, with `Fill(None)` as -1.
    pub fn args(self) -> impl Iterator<Item = i64> {
        let (args, count): ([i64; 4], _) = match self {
            Self::Step(n, i) | Self::Flip(n, i) | Self::Flop(n, i) | Self::FlipFlop(n, i) => {
                ([n.into(), i.into(), 0, 0], 2)
            }
            Self::Null(n) | Self::Bitmap(Slot(n)) => ([n.into(), 0, 0, 0], 1),
            Self::Delta(dx, dy) => ([dx.into(), dy.into(), 0, 0], 2),
            Self::Type(bits) => ([bits.into(), 0, 0, 0], 1),
            Self::Size(x, y, w, h) => ([x, y, w, h].map(i64::from), 4),
            Self::Fill(index) => ([index.map_or(-1, i64::from), 0, 0, 0], 1),
            Self::Event(n) => ([n.into(), 0, 0, 0], 1),
            Self::Label | Self::Loop | Self::End => ([0; 4], 0),
        };
        args.into_iter().take(count)
    }

    /// The inverse of [`name`](Self::name) and [`args`](Self::args).
    ///
    /// `None` if the name is unknown, or the arguments are too few, too many or out of range.
    pub fn from_parts(name: &str, args: &[i64]) -> Option<Self> {
        fn fit<T: TryFrom<i64>>(value: i64) -> Option<T> {
            value.try_into().ok()
        }
        Some(match (name, args) {
            ("step", &[n, i]) => Self::Step(fit(n)?, fit(i)?),
            ("flip", &[n, i]) => Self::Flip(fit(n)?, fit(i)?),
            ("flop", &[n, i]) => Self::Flop(fit(n)?, fit(i)?),
            ("flipflop", &[n, i]) => Self::FlipFlop(fit(n)?, fit(i)?),
            ("null", &[n]) => Self::Null(fit(n)?),
            ("bitmap", &[slot]) => Self::Bitmap(Slot(fit(slot)?)),
            ("label", []) => Self::Label,
            ("loop", []) => Self::Loop,
            ("delta", &[dx, dy]) => Self::Delta(fit(dx)?, fit(dy)?),
            ("type", &[bits]) => Self::Type(fit(bits)?),
            ("size", &[x, y, w, h]) => Self::Size(fit(x)?, fit(y)?, fit(w)?, fit(h)?),
            ("fill", &[-1]) => Self::Fill(None),
            ("fill", &[index]) => Self::Fill(Some(fit(index)?)),
            ("event", &[n]) => Self::Event(fit(n).filter(|&n| n < EVENT_COUNT)?),
            ("end", []) => Self::End,
            _ => return None,
        })
    }

    /// How many ticks a timed operation lasts, which is at least 1; `None` for the others.
    pub const fn ticks(self) -> Option<u16> {
        match self {
            Self::Step(n, _)
            | Self::Flip(n, _)
            | Self::Flop(n, _)
            | Self::FlipFlop(n, _)
            | Self::Null(n) => Some(if n == 0 { 1 } else { n }),
            _ => None,
        }
    }

    /// The opcode, the arguments as one little-endian number, and how many of that number's bytes are stored.
    pub(super) const fn encode(self) -> (u8, u64, usize) {
        const fn pair(low: u16, high: u16) -> u64 {
            low as u64 | (high as u64) << 16
        }
        match self {
            Self::Step(n, i) => (STEP, pair(n, i), 4),
            Self::Flip(n, i) => (FLIP, pair(n, i), 4),
            Self::Flop(n, i) => (FLOP, pair(n, i), 4),
            Self::FlipFlop(n, i) => (FLIP_FLOP, pair(n, i), 4),
            Self::Null(n) => (NULL, n as u64, 2),
            Self::Bitmap(slot) => (BITMAP, slot.0 as u64, 2),
            Self::Label => (LABEL, 0, 0),
            Self::Loop => (LOOP, 0, 0),
            Self::Delta(dx, dy) => (DELTA, pair(dx as u16, dy as u16), 4),
            Self::Type(bits) => (TYPE, bits as u64, 4),
            Self::Size(x, y, w, h) => {
                (SIZE, pair(x as u16, y as u16) | pair(w as u16, h as u16) << 32, 8)
            }
            Self::Fill(Some(index)) => (FILL, index as u64, 1),
            Self::Fill(None) => (FILL_OFF, 0, 0),
            Self::Event(n) => (EVENT, n as u64, 1),
            Self::End => (END, 0, 0),
        }
    }

    /// The operation at the start of `bytes`, and its length.
    #[inline(always)]
    pub(super) const fn decode(bytes: &[u8]) -> Option<(Self, usize)> {
        const fn unsigned(low: u8, high: u8) -> u16 {
            u16::from_le_bytes([low, high])
        }
        const fn signed(low: u8, high: u8) -> i16 {
            i16::from_le_bytes([low, high])
        }
        Some(match *bytes {
            [STEP, a, b, c, d, ..] => (Self::Step(unsigned(a, b), unsigned(c, d)), 5),
            [FLIP, a, b, c, d, ..] => (Self::Flip(unsigned(a, b), unsigned(c, d)), 5),
            [FLOP, a, b, c, d, ..] => (Self::Flop(unsigned(a, b), unsigned(c, d)), 5),
            [FLIP_FLOP, a, b, c, d, ..] => (Self::FlipFlop(unsigned(a, b), unsigned(c, d)), 5),
            [NULL, a, b, ..] => (Self::Null(unsigned(a, b)), 3),
            [BITMAP, a, b, ..] => (Self::Bitmap(Slot(unsigned(a, b))), 3),
            [LABEL, ..] => (Self::Label, 1),
            [LOOP, ..] => (Self::Loop, 1),
            [DELTA, a, b, c, d, ..] => (Self::Delta(signed(a, b), signed(c, d)), 5),
            [TYPE, a, b, c, d, ..] => (Self::Type(u32::from_le_bytes([a, b, c, d])), 5),
            [SIZE, a, b, c, d, e, f, g, h, ..] => {
                (Self::Size(signed(a, b), signed(c, d), signed(e, f), signed(g, h)), 9)
            }
            [FILL, index, ..] => (Self::Fill(Some(index)), 2),
            [FILL_OFF, ..] => (Self::Fill(None), 1),
            [EVENT, n, ..] => (Self::Event(n), 2),
            [END, ..] => (Self::End, 1),
            _ => return None,
        })
    }
}

/// The name and the arguments, separated by spaces: `step 4 0`.
impl fmt::Display for Op {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())?;
        self.args().try_for_each(|arg| write!(f, " {arg}"))
    }
}
