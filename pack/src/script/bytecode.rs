//! Checking and assembling whole scripts.

#[cfg(feature = "alloc")]
use alloc::{vec, vec::Vec};
use core::fmt;

use super::{EVENT_COUNT, Op};

/// Why a list of operations, or some bytes, are not a script.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ScriptError {
    /// Playing would run off the end.
    Unfinished,
    /// Playing would go round for ever within one tick.
    InstantLoop,
    /// An event's number is [`EVENT_COUNT`] or more.
    EventOutOfRange,
    /// The bytecode would be over 65,535 bytes.
    TooLong,
    /// The bytes are not bytecode.
    Damaged,
}

impl ScriptError {
    /// The cause and the cure. This is `const` so that the compiler can show it.
    pub const fn message(self) -> &'static str {
        match self {
            Self::Unfinished => "the script never finishes; close it with `end` or `loop`",
            Self::InstantLoop => {
                "the script's loop takes no time; put a `step`, `flip`, `flop`, `flipflop` or `null` inside it"
            }
            Self::EventOutOfRange => {
                "the script raises an event above 15; number events from 0 to 15"
            }
            Self::TooLong => {
                "the script is over the limit of 65,535 bytes (about 13,000 steps); split it"
            }
            Self::Damaged => "the script's bytecode is damaged; build it again",
        }
    }
}

impl fmt::Display for ScriptError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.message())
    }
}

impl core::error::Error for ScriptError {}

/// A view of a script's bytes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Bytecode<'a>(&'a [u8]);

impl<'a> Bytecode<'a> {
    /// The offset of the first operation.
    pub const START: u16 = 2;

    /// Checks `bytes`, in one pass.
    pub const fn new(bytes: &'a [u8]) -> Result<Self, ScriptError> {
        let code = Self(bytes);
        match code.find_loop_point() {
            Ok(point) if point == code.loop_point() => Ok(code),
            Ok(_) => Err(ScriptError::Damaged),
            Err(error) => Err(error),
        }
    }

    /// Views bytes that have been checked before, at no cost. Other bytes give wrong operations, but no panic.
    pub const fn already_checked(bytes: &'a [u8]) -> Self {
        Self(bytes)
    }

    /// The stored form.
    pub const fn as_bytes(self) -> &'a [u8] {
        self.0
    }

    /// The offset that [`Op::Loop`] jumps to.
    #[inline]
    pub const fn loop_point(self) -> u16 {
        match *self.0 {
            [low, high, ..] => u16::from_le_bytes([low, high]),
            _ => Self::START,
        }
    }

    /// The operation at `offset`, and the offset of the next.
    #[inline(always)]
    pub const fn op_at(self, offset: u16) -> Option<(Op, u16)> {
        let Some((_, rest)) = self.0.split_at_checked(offset as usize) else { return None };
        let Some((op, len)) = Op::decode(rest) else { return None };
        let Some(next) = offset.checked_add(len as u16) else { return None };
        Some((op, next))
    }

    /// Every operation, in the order written.
    pub fn ops(self) -> impl Iterator<Item = Op> + 'a {
        core::iter::successors(self.op_at(Self::START), move |&(_, next)| self.op_at(next))
            .map(|(op, _)| op)
    }

    /// Checks the operations, and finds where the first `loop` goes.
    ///
    /// That is the same on every pass: nothing between the loop point and the `loop` can move it.
    const fn find_loop_point(self) -> Result<u16, ScriptError> {
        if self.0.len() > u16::MAX as usize {
            return Err(ScriptError::TooLong);
        }
        let (mut offset, mut loop_point) = (Self::START, Self::START);
        let (mut takes_time, mut finished) = (false, false);
        while (offset as usize) < self.0.len() {
            let Some((op, next)) = self.op_at(offset) else { return Err(ScriptError::Damaged) };
            match op {
                Op::Event(n) if n >= EVENT_COUNT => return Err(ScriptError::EventOutOfRange),
                _ if finished => {}
                Op::Label => (loop_point, takes_time) = (next, false),
                Op::Bitmap(_) if loop_point == Self::START => {
                    (loop_point, takes_time) = (next, false)
                }
                Op::Loop if !takes_time => return Err(ScriptError::InstantLoop),
                Op::Loop | Op::End => finished = true,
                _ => takes_time |= op.ticks().is_some(),
            }
            offset = next;
        }
        if finished { Ok(loop_point) } else { Err(ScriptError::Unfinished) }
    }
}

/// How many bytes `ops` assemble to.
pub const fn assembled_len(mut ops: &[Op]) -> usize {
    let mut len = Bytecode::START as usize;
    while let [op, rest @ ..] = ops {
        len += 1 + op.encode().2;
        ops = rest;
    }
    len
}

/// Checks `ops` and returns their bytecode.
#[cfg(feature = "alloc")]
pub fn assemble(ops: &[Op]) -> Result<Vec<u8>, ScriptError> {
    let mut bytes = vec![0; assembled_len(ops)];
    assemble_into(ops, &mut bytes)?;
    Ok(bytes)
}

/// [`assemble`] for constants, where `N` is [`assembled_len`].
///
/// # Panics
/// If `ops` are not a script. In a constant, that is a compile error which gives the reason.
pub const fn assemble_array<const N: usize>(ops: &[Op]) -> [u8; N] {
    let mut bytes = [0; N];
    match assemble_into(ops, &mut bytes) {
        Ok(()) => bytes,
        Err(error) => panic!("{}", error.message()),
    }
}

const fn assemble_into(mut ops: &[Op], bytes: &mut [u8]) -> Result<(), ScriptError> {
    let mut offset = Bytecode::START as usize;
    while let [op, rest @ ..] = ops {
        let (opcode, args, args_len) = op.encode();
        bytes[offset] = opcode;
        let mut i = 0;
        while i < args_len {
            bytes[offset + 1 + i] = args.to_le_bytes()[i];
            i += 1;
        }
        offset += 1 + args_len;
        ops = rest;
    }
    match Bytecode(bytes).find_loop_point() {
        Ok(point) => {
            [bytes[0], bytes[1]] = point.to_le_bytes();
            Ok(())
        }
        Err(error) => Err(error),
    }
}

#[cfg(test)]
mod tests {
    use super::super::{Op::*, Slot};
    use super::*;

    const EVERY_OP: &[Op] = &[
        Bitmap(Slot(513)),
        Label,
        Step(0, 65535),
        Flip(300, 1),
        Flop(2, 2),
        FlipFlop(3, 3),
        Null(4),
        Delta(-32768, 32767),
        Type(0x8000_0001),
        Size(-1, -2, 3, 400),
        Fill(Some(255)),
        Fill(None),
        Event(15),
        Loop,
        End,
    ];

    #[test]
    fn every_operation_survives_bytecode() {
        let bytes = assemble(EVERY_OP).unwrap();
        assert_eq!(Bytecode::new(&bytes).unwrap().ops().collect::<Vec<_>>(), EVERY_OP);
        assert_eq!(bytes, const { assemble_array::<{ assembled_len(EVERY_OP) }>(EVERY_OP) });
    }

    #[test]
    fn every_operation_survives_a_listing() {
        for &op in EVERY_OP {
            assert_eq!(Op::from_parts(op.name(), &op.args().collect::<Vec<_>>()), Some(op));
        }
        assert_eq!(Op::from_parts("step", &[65536, 0]), None);
        assert_eq!(Op::from_parts("end", &[1]), None);
    }

    #[test]
    fn scripts_that_cannot_play_are_refused() {
        for (ops, error) in [
            (&[][..], ScriptError::Unfinished),
            (&[Step(1, 0)], ScriptError::Unfinished),
            (&[Loop], ScriptError::InstantLoop),
            (&[Step(1, 0), Label, Delta(1, 1), Loop], ScriptError::InstantLoop),
            (&[Step(1, 0), Bitmap(Slot(1)), Loop], ScriptError::InstantLoop),
            (&[Event(16), End], ScriptError::EventOutOfRange),
            (&vec![Step(1, 0); 14_000], ScriptError::TooLong),
        ] {
            assert_eq!(assemble(ops), Err(error));
        }
    }

    #[test]
    fn damaged_bytes_are_refused() {
        let mut bytes = assemble(&[Label, Step(1, 0), Loop]).unwrap();
        for len in 0..bytes.len() {
            assert!(Bytecode::new(&bytes[..len]).is_err());
        }
        bytes[0] += 5;
        assert_eq!(Bytecode::new(&bytes), Err(ScriptError::Damaged));
    }
}
