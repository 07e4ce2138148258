//! A sprite's switches, and the usual kinds of sprite.

bitflags::bitflags! {
    /// A sprite's switches. The top twelve bits are the game's; see [`Flags::user`].
    #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
    pub struct Flags: u32 {
        /// The velocity is added to the position on each tick.
        #[doc(alias = "SFLAG_MOVE")]
        const MOVE = 1 << 0;
        /// The script runs. Clearing this holds it where it is.
        #[doc(alias = "SFLAG_ANIMATE")]
        const ANIMATE = 1 << 1;
        /// The sprite is drawn. A script sets or clears this with each timed operation, so a game
        /// hides a sprite with [`HIDDEN`](Self::HIDDEN).
        #[doc(alias = "SFLAG_RENDER")]
        const RENDER = 1 << 2;
        /// The sprite takes part in collisions, visible or not.
        #[doc(alias = "SFLAG_CHECK")]
        const CHECK = 1 << 3;
        /// The image is mirrored left to right. A script sets this with each image.
        #[doc(alias = "SFLAG_FLIP")]
        const FLIP = 1 << 4;
        /// The image is mirrored top to bottom. A script sets this with each image.
        #[doc(alias = "SFLAG_FLOP")]
        const FLOP = 1 << 5;
        /// The image is turned a quarter clockwise, before any mirroring.
        #[doc(alias = "SFLAG_RIGHT")]
        const ROTATE_RIGHT = 1 << 6;
        /// The image is turned a quarter anticlockwise, before any mirroring. The two turns cancel.
        #[doc(alias = "SFLAG_LEFT")]
        const ROTATE_LEFT = 1 << 7;
        /// The image, the drawing offset and the hitbox are all mirrored about the middle of the
        /// cell. Scripts leave this alone, so one script serves both directions.
        const FACE_LEFT = 1 << 8;
        /// The cell and the [hitbox](crate::Hitbox) are placed by their bottom left corners.
        #[doc(alias = "SFLAG_ANCHOR")]
        const ANCHOR = 1 << 9;
        /// The position is the middle of the cell; with `ANCHOR`, the middle of its bottom edge.
        const CENTERED = 1 << 10;
        /// The position is on the screen, so no camera moves the sprite and no viewport clips it.
        /// It collides with what the first viewport showed beneath it when the list last settled.
        const FIXED = 1 << 11;
        /// Within its priority, the sprite is drawn in order of x and then y.
        #[doc(alias = "SFLAG_SORTX")]
        const SORT_X = 1 << 12;
        /// Within its priority, the sprite is drawn in order of y and then x. It overrides `SORT_X`.
        #[doc(alias = "SFLAG_SORTY")]
        const SORT_Y = 1 << 13;
        /// Only the opaque pixels inside the hitbox collide.
        const PIXEL_EXACT = 1 << 14;
        /// The image missed every viewport when the list last settled.
        #[doc(alias = "SFLAG_CLIPPED")]
        const CLIPPED = 1 << 15;
        /// The sprite is removed when its script ends, as an explosion is.
        const REMOVE_WHEN_DONE = 1 << 16;
        /// The sprite is removed as soon as it is out of view, as a bullet is, even while it is not
        /// drawn. One with no cell goes by its hitbox, and a fixed one goes when it leaves the screen.
        const REMOVE_WHEN_CLIPPED = 1 << 17;
        /// The sprite is not drawn, whatever its script does. It still moves, animates and collides.
        const HIDDEN = 1 << 18;

        const _ = !0;
    }
}

impl Flags {
    /// One of the twelve flags that are left for the game, numbered from 0.
    ///
    /// # Panics
    /// If `n` is 12 or more.
    #[doc(alias = "SFLAG_USER_BIT")]
    pub const fn user(n: u32) -> Self {
        assert!(n < 12, "a game's flags are numbered from 0 to 11");
        Self::from_bits_retain(1 << (20 + n))
    }
}

/// Kinds of sprite, for [`Sprite::kind`](crate::Sprite::kind) and [`mask`](crate::Sprite::mask).
///
/// The four names are only a convention; the library treats all 32 bits alike.
pub mod kind {
    /// The player.
    #[doc(alias = "STYPE_PLAYER")]
    pub const PLAYER: u32 = 1;
    /// Something that the player fired.
    #[doc(alias = "STYPE_PBULLET")]
    pub const PLAYER_BULLET: u32 = 2;
    /// An enemy.
    #[doc(alias = "STYPE_ENEMY")]
    pub const ENEMY: u32 = 4;
    /// Something that an enemy fired.
    #[doc(alias = "STYPE_EBULLET")]
    pub const ENEMY_BULLET: u32 = 8;
    /// As a mask, every kind.
    pub const ANY: u32 = u32::MAX;

    /// One of the 28 kinds that are left for the game, numbered from 0.
    ///
    /// # Panics
    /// If `n` is 28 or more.
    #[doc(alias = "STYPE_USER_BIT")]
    pub const fn user(n: u32) -> u32 {
        assert!(n < 28, "a game's kinds are numbered from 0 to 27");
        1 << (4 + n)
    }
}
