//! From an artist's milliseconds to a script's ticks.

use bblit_bitmap::Rect;
use bblit_pack::script::Op;

use crate::source::Animation;

/// The operations that play `animation`, and how many of its frames were too brief to show.
///
/// Each frame ends on the tick nearest to its true end, so rounding errors never add up.
pub fn to_ops(animation: &Animation, tick_rate: u32) -> (Vec<Op>, usize) {
    let (mut ops, mut skipped) = (Vec::new(), 0);
    let (mut millis, mut shown_until) = (0, 0);
    for (n, frame) in animation.frames.iter().enumerate() {
        millis += u64::from(frame.millis);
        let least =
            u64::from(n + 1 == animation.frames.len() && !(animation.looping && shown_until > 0));
        let mut ticks = ((millis * u64::from(tick_rate) + 500) / 1000 - shown_until).max(least);
        shown_until += ticks;
        skipped += usize::from(ticks == 0);
        while ticks > 0 {
            let step = u16::try_from(ticks).unwrap_or(u16::MAX);
            ops.push(Op::Step(step, frame.cell));
            ticks -= u64::from(step);
        }
    }
    ops.push(if animation.looping { Op::Loop } else { Op::End });
    (ops, skipped)
}

/// Gives each cell its `hitbox`, in a script that does not set one itself.
pub fn with_hitbox(ops: Vec<Op>, hitbox: impl Fn(u16) -> Rect) -> Vec<Op> {
    if ops.iter().any(|op| matches!(op, Op::Size(..))) {
        return ops;
    }
    let narrow = |value: i32| value.clamp(i16::MIN.into(), i16::MAX.into()) as i16;
    let (mut result, mut current) = (Vec::new(), None);
    for op in ops {
        if let Some(rect @ Rect { x, y, w, h }) = cell(op).map(&hitbox) {
            if current.replace(rect) != Some(rect) {
                result.push(Op::Size(narrow(x), narrow(y), narrow(w), narrow(h)));
            }
        } else if matches!(op, Op::Label | Op::Bitmap(_)) {
            // A loop may come back here with another box.
            current = None;
        }
        result.push(op);
    }
    result
}

/// The cell that `op` shows, if it shows one.
pub fn cell(op: Op) -> Option<u16> {
    match op {
        Op::Step(_, cell) | Op::Flip(_, cell) | Op::Flop(_, cell) | Op::FlipFlop(_, cell) => {
            Some(cell)
        }
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::source::{Frame, Slice, SliceKey};

    fn timed(millis: &[u32], looping: bool) -> Animation {
        let frames = millis.iter().zip(0..).map(|(&millis, cell)| Frame { cell, millis }).collect();
        Animation { name: "run".into(), frames, looping }
    }

    #[test]
    fn rounding_does_not_drift() {
        let (ops, skipped) = to_ops(&timed(&[25; 40], false), 60);
        assert_eq!(ops[..2], [Op::Step(2, 0), Op::Step(1, 1)]);
        assert_eq!((ops.iter().filter_map(|op| op.ticks()).sum::<u16>(), skipped), (60, 0));
    }

    #[test]
    fn frames_shorter_than_a_tick_give_way_but_never_the_one_that_stays_on_screen() {
        assert_eq!(to_ops(&timed(&[100, 1, 1], true), 60), (vec![Op::Step(6, 0), Op::Loop], 2));
        assert_eq!(
            to_ops(&timed(&[100, 1], false), 60).0,
            [Op::Step(6, 0), Op::Step(1, 1), Op::End]
        );
        assert_eq!(to_ops(&timed(&[1], true), 60).0, [Op::Step(1, 0), Op::Loop]);
    }

    #[test]
    fn the_hitbox_is_set_only_when_it_changes() {
        let key = |frame, bounds| SliceKey { frame, bounds, center: None, pivot: None };
        let keys = vec![key(0, Rect::new(1, 2, 3, 4)), key(2, Rect::new(5, 6, 7, 8))];
        let ops = vec![Op::Step(1, 0), Op::Step(1, 1), Op::Step(1, 2), Op::Loop];
        let expected = [
            Op::Size(1, 2, 3, 4),
            Op::Step(1, 0),
            Op::Step(1, 1),
            Op::Size(5, 6, 7, 8),
            Op::Step(1, 2),
            Op::Loop,
        ];
        let slice = Slice { name: "hitbox".into(), keys };
        assert_eq!(with_hitbox(ops, |cell| slice.at(cell)), expected);
    }
}
