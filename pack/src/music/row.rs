//! The rows of a song.
//!
//! A row is a count, and then that many cells. A cell is a byte that holds its channel and says
//! which pairs of bytes follow: note and instrument, the volume column's effect, and the effect.

const CHANNEL: u8 = 0x1f;
/// The flag of the first pair. Those of the others are the bits above it.
const FIRST_PAIR: u8 = 0x20;

/// What a cell does to the note that is playing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Note {
    /// Nothing.
    #[default]
    None,
    /// Plays a key below 120, counted from C-0. Key 48 plays a sample at about 8,300 Hz.
    Key(u8),
    /// Lets go of the key.
    Release,
}

macro_rules! ops {
    ($($(#[$attribute:meta])* $name:ident,)*) => {
        /// An effect command. `x` and `y` are the high and low halves of its value.
        ///
        /// Slides act on every tick of their row but the first, and fine slides on the first alone.
        /// A slide, vibrato, tremolo, tremor, offset or multiple retrigger with a value of 0 reuses
        /// its last one. The volume column's slides neither use nor change that memory.
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
        pub enum Op {
            /// No effect.
            #[default]
            None,
            $($(#[$attribute])* $name,)*
        }

        impl Op {
            /// Every command, in the order of their stored numbers.
            pub const ALL: &[Self] = &[Self::None, $(Self::$name),*];
        }
    };
}

ops! {
    /// `0xy`: plays the note, and those `x` and `y` semitones above it, a tick each.
    Arpeggio,
    /// `1xx`: slides the pitch up.
    SlideUp,
    /// `2xx`: slides the pitch down.
    SlideDown,
    /// `3xx`: slides the pitch to the cell's note, which does not restart the sample.
    Portamento,
    /// `4xy`: vibrato of speed `x` and depth `y`.
    Vibrato,
    /// `5xy`: goes on with the portamento, and slides the volume.
    PortamentoAndVolumeSlide,
    /// `6xy`: goes on with the vibrato, and slides the volume.
    VibratoAndVolumeSlide,
    /// `7xy`: tremolo of speed `x` and depth `y`.
    Tremolo,
    /// `8xx`: sets the pan.
    Pan,
    /// `9xx`: starts the cell's note 256 frames into its sample for each unit.
    Offset,
    /// `Axy`: slides the volume up by `x`, or else down by `y`.
    VolumeSlide,
    /// `Cxx`: sets the volume, up to 64.
    Volume,
    /// `E1x`: a fine slide of the pitch, up.
    FineSlideUp,
    /// `E2x`: a fine slide of the pitch, down.
    FineSlideDown,
    /// `E3x`: whether portamento goes by whole semitones.
    Glissando,
    /// `E4x`: the vibrato's wave: 0 sine, 1 ramp or 2 square, plus 4 if notes do not restart it.
    VibratoWave,
    /// `E5x`: the finetune of the cell's note, as an `i8`.
    Finetune,
    /// `E7x`: the tremolo's wave, numbered as the vibrato's.
    TremoloWave,
    /// `E9x`: restarts the sample every so many ticks.
    Retrigger,
    /// `EAx`: a fine slide of the volume, up.
    FineVolumeUp,
    /// `EBx`: a fine slide of the volume, down.
    FineVolumeDown,
    /// `ECx`: sets the volume to 0 at this tick.
    Cut,
    /// `EDx`: holds the cell's note back until this tick.
    Delay,
    /// `EEx`: makes the row last as long as this many more.
    RowDelay,
    /// `Fxx`, below 32: sets the ticks in a row.
    Speed,
    /// `Fxx`, from 32: sets the beats a minute.
    Tempo,
    /// `Gxx`: sets the whole song's volume, up to 64.
    GlobalVolume,
    /// `Hxy`: slides the whole song's volume up by `x`, or else down by `y`.
    GlobalVolumeSlide,
    /// `Kxx`: lets go of the key at this tick.
    Release,
    /// `Lxx`: moves the envelopes to this tick.
    EnvelopePosition,
    /// `Pxy`: slides the pan right by `x`, or else left by `y`.
    PanSlide,
    /// `Rxy`: restarts the sample every `y` ticks, changing its volume as `x` says.
    MultiRetrigger,
    /// `Txy`: sounds for `x + 1` ticks, and is silent for `y + 1`.
    Tremor,
    /// `X1x`: a quarter of a fine slide up.
    ExtraFineSlideUp,
    /// `X2x`: a quarter of a fine slide down.
    ExtraFineSlideDown,
    /// The volume column's `Sx`: sets the vibrato's speed.
    VibratoSpeed,
}

/// A command and its value.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Effect(pub Op, pub u8);

/// What one row tells one channel.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Cell {
    /// The note.
    pub note: Note,
    /// The instrument, counted from 1, or 0 to keep the last.
    pub instrument: u8,
    /// The volume column's effect, which acts first.
    pub column: Effect,
    /// The effect.
    pub effect: Effect,
}

/// Gives `take` each cell of the row at the start of `bytes` that is not empty, with its channel.
/// Returns the length of the row, or `None` if it is cut short.
pub fn read_row(bytes: &[u8], mut take: impl FnMut(usize, Cell)) -> Option<usize> {
    let (&cells, mut rest) = bytes.split_first()?;
    for _ in 0..cells {
        let (&lead, after) = rest.split_first()?;
        rest = after;
        let mut pairs = [[0; 2]; 3];
        for (index, pair) in pairs.iter_mut().enumerate() {
            if lead & FIRST_PAIR << index != 0 {
                (*pair, rest) = rest.split_first_chunk().map(|(pair, rest)| (*pair, rest))?;
            }
        }
        let effect = |[op, value]: [u8; 2]| {
            Effect(Op::ALL.get(usize::from(op)).copied().unwrap_or_default(), value)
        };
        let [note, instrument] = pairs[0];
        let note = match note {
            0 => Note::None,
            1..=120 => Note::Key(note - 1),
            _ => Note::Release,
        };
        let cell = Cell { note, instrument, column: effect(pairs[1]), effect: effect(pairs[2]) };
        take((lead & CHANNEL).into(), cell);
    }
    Some(bytes.len() - rest.len())
}

/// Appends a row, given as a cell for each channel.
#[cfg(feature = "writer")]
pub(super) fn write_row(cells: &[Cell], out: &mut alloc::vec::Vec<u8>) {
    let used = (0..=CHANNEL).zip(cells).filter(|(_, cell)| **cell != Cell::default());
    out.push(used.clone().count() as u8);
    for (channel, &Cell { note, instrument, column, effect }) in used {
        let note = match note {
            Note::None => 0,
            Note::Key(key) => key.min(119) + 1,
            Note::Release => u8::MAX,
        };
        let pairs = [[note, instrument], [column.0 as u8, column.1], [effect.0 as u8, effect.1]];
        let lead = out.len();
        out.push(channel);
        for (index, pair) in pairs.into_iter().enumerate().filter(|(_, pair)| *pair != [0; 2]) {
            out[lead] |= FIRST_PAIR << index;
            out.extend(pair);
        }
    }
}
