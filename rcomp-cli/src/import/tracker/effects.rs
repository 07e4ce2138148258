//! The effect commands, as XM and MOD files number them.

use bblit_pack::music::{Effect, Op};

use crate::source::module::Jump;

/// What the effect column can hold.
pub(super) enum Command {
    Effect(Effect),
    Jump(Jump),
}

/// An XM's effect. Letters count on from `A`, which is 10.
pub(super) fn xm(number: u8, value: u8, channel: usize) -> Command {
    let (x, y) = (value >> 4, value & 15);
    let letter = char::from_digit(number.into(), 36).map(|it| it.to_ascii_uppercase());
    let (op, value) = match (letter.unwrap_or_default(), x) {
        ('0', _) if value != 0 => (Op::Arpeggio, value),
        ('1', _) => (Op::SlideUp, value),
        ('2', _) => (Op::SlideDown, value),
        ('3', _) => (Op::Portamento, value),
        ('4', _) => (Op::Vibrato, value),
        ('5', _) => (Op::PortamentoAndVolumeSlide, value),
        ('6', _) => (Op::VibratoAndVolumeSlide, value),
        ('7', _) => (Op::Tremolo, value),
        ('8', _) => (Op::Pan, value),
        ('9', _) => (Op::Offset, value),
        ('A', _) => (Op::VolumeSlide, value),
        ('B', _) => return Command::Jump(Jump::Order(value.into())),
        ('C', _) => (Op::Volume, value),
        // The row is written in decimal digits.
        ('D', _) => return Command::Jump(Jump::Break((10 * x + y).into())),
        ('E', 1) => (Op::FineSlideUp, y),
        ('E', 2) => (Op::FineSlideDown, y),
        ('E', 3) => (Op::Glissando, y),
        ('E', 4) => (Op::VibratoWave, y),
        ('E', 5) => (Op::Finetune, (y << 4) ^ 0x80),
        ('E', 6) if y == 0 => return Command::Jump(Jump::LoopStart { channel }),
        ('E', 6) => return Command::Jump(Jump::Loop { channel, times: y }),
        ('E', 7) => (Op::TremoloWave, y),
        ('E', 8) => (Op::Pan, y * 17),
        ('E', 9) => (Op::Retrigger, y),
        ('E', 0xa) => (Op::FineVolumeUp, y),
        ('E', 0xb) => (Op::FineVolumeDown, y),
        ('E', 0xc) => (Op::Cut, y),
        ('E', 0xd) => (Op::Delay, y),
        ('E', 0xe) => (Op::RowDelay, y),
        ('F', _) if value == 0 => return Command::Jump(Jump::Stop),
        ('F', ..2) => (Op::Speed, value),
        ('F', _) => (Op::Tempo, value),
        ('G', _) => (Op::GlobalVolume, value),
        ('H', _) => (Op::GlobalVolumeSlide, value),
        ('K', _) => (Op::Release, value),
        ('L', _) => (Op::EnvelopePosition, value),
        ('P', _) => (Op::PanSlide, value),
        ('R', _) => (Op::MultiRetrigger, value),
        ('T', _) => (Op::Tremor, value),
        ('X', 1) => (Op::ExtraFineSlideUp, y),
        ('X', 2) => (Op::ExtraFineSlideDown, y),
        _ => (Op::None, 0),
    };
    Command::Effect(Effect(op, value))
}

/// A MOD's effect. They are an XM's first 16, but its slides have no memory.
pub(super) fn protracker(number: u8, value: u8, channel: usize) -> Command {
    let effect = match xm(number, value, channel) {
        Command::Effect(effect) => effect,
        jump => return jump,
    };
    Command::Effect(match effect {
        Effect(Op::PortamentoAndVolumeSlide, 0) => Effect(Op::Portamento, 0),
        Effect(Op::VibratoAndVolumeSlide, 0) => Effect(Op::Vibrato, 0),
        Effect(Op::SlideUp | Op::SlideDown | Op::FineSlideUp | Op::FineSlideDown, 0)
        | Effect(Op::VolumeSlide | Op::FineVolumeUp | Op::FineVolumeDown | Op::Retrigger, 0) => {
            Effect::default()
        }
        Effect(Op::Finetune, value) => Effect(Op::Finetune, value ^ 0x80),
        _ => effect,
    })
}

/// The byte in an XM's volume column.
pub(super) fn volume_column(byte: u8) -> Effect {
    let y = byte & 15;
    match byte {
        0x10..=0x50 => Effect(Op::Volume, byte - 0x10),
        0x60..=0x6f => Effect(Op::VolumeSlide, y),
        0x70..=0x7f => Effect(Op::VolumeSlide, y << 4),
        0x80..=0x8f => Effect(Op::FineVolumeDown, y),
        0x90..=0x9f => Effect(Op::FineVolumeUp, y),
        0xa0..=0xaf => Effect(Op::VibratoSpeed, y),
        0xb0..=0xbf => Effect(Op::Vibrato, y),
        0xc0..=0xcf => Effect(Op::Pan, y << 4),
        0xd0..=0xdf => Effect(Op::PanSlide, y),
        0xe0..=0xef => Effect(Op::PanSlide, y << 4),
        0xf0..=0xff => Effect(Op::Portamento, y << 4),
        _ => Effect::default(),
    }
}

impl Command {
    /// The effect, after putting any jump with the row's others.
    pub fn sort(self, jumps: &mut Vec<Jump>) -> Effect {
        match self {
            Self::Effect(effect) => return effect,
            Self::Jump(jump) => jumps.push(jump),
        }
        Effect::default()
    }
}
