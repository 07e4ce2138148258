//! Volume, pan and pitch. Games give them as floats, and they are integers from then on.

/// How loud something is: 0 is silent, 1 is as recorded, and the most is nearly 4.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Volume(pub(crate) u16);

impl Volume {
    /// The bits below the point.
    pub(crate) const BITS: u32 = 14;
    /// Nothing is heard.
    pub const SILENT: Self = Self(0);
    /// As recorded.
    pub const FULL: Self = Self(1 << Self::BITS);

    /// The nearest volume to `factor`.
    pub const fn new(factor: f32) -> Self {
        Self((factor * Self::FULL.0 as f32 + 0.5) as u16)
    }

    /// What samples are multiplied by.
    pub const fn get(self) -> f32 {
        self.0 as f32 / Self::FULL.0 as f32
    }

    /// The two volumes, one after the other.
    pub(crate) fn times(self, other: Self) -> Self {
        self.scaled(other.0, Self::BITS)
    }

    /// Multiplied by a `factor` that has `bits` below its point.
    pub(crate) fn scaled(self, factor: u16, bits: u32) -> Self {
        Self(((u32::from(self.0) * u32::from(factor)) >> bits).min(u16::MAX.into()) as u16)
    }
}

/// Where something is heard: -1 is left, 0 the middle and 1 right.
///
/// In the middle both sides play at full volume. Moving to one side turns the other down.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Pan(i16);

impl Pan {
    const BITS: u32 = 8;
    /// The middle.
    pub const CENTER: Self = Self(0);

    /// The nearest pan to `place`.
    pub const fn new(place: f32) -> Self {
        Self((place.clamp(-1.0, 1.0) * (1 << Self::BITS) as f32) as i16)
    }

    /// What `volume` comes to on the left and on the right.
    pub(crate) fn split(self, volume: Volume) -> [Volume; 2] {
        let side = |away: i16| volume.scaled(((1 << Self::BITS) - away.max(0)) as u16, Self::BITS);
        [side(self.0), side(-self.0)]
    }
}

/// How fast a sound plays: 1 is as recorded, and 2 is twice as fast and an octave higher.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Pitch(pub(crate) u32);

impl Pitch {
    /// As recorded.
    pub const NORMAL: Self = Self(1 << 16);

    /// The nearest pitch to `speed`, within six octaves either way. What is no number is normal.
    pub const fn new(speed: f32) -> Self {
        if speed.is_nan() {
            return Self::NORMAL;
        }
        Self((speed.clamp(1.0 / 64.0, 64.0) * Self::NORMAL.0 as f32) as u32)
    }
}
