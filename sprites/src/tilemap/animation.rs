//! Animated tiles, in the map and on sprites.

use core::time::Duration;

use bblit_pack::map::{Frame, List, ListPlace, Tile};

use super::TileMap;
use crate::script::TileAnimation;
use crate::{Flags, Script, Sprite, Sprites};

/// Rounding keeps 60 ticks of 16,666,666 ns from falling short of a second.
const HALF_A_MILLISECOND: Duration = Duration::from_micros(500);

/// One of a map's animations, and how far it has got.
#[derive(Clone)]
pub struct Animation {
    pub frames: ListPlace,
    /// The id of the tile that it shows.
    pub shown: u32,
    /// The map's time at which that frame ends.
    ends: Duration,
}

impl Animation {
    pub fn new(frames: ListPlace) -> Self {
        Self { frames, shown: 0, ends: Duration::ZERO }
    }
}

impl TileMap {
    /// Moves its animated tiles on. The cost follows the tilesets' animations, not the cells.
    pub fn advance(&mut self, elapsed: Duration) {
        if self.animations.is_empty() {
            return;
        }
        self.time = self.time.saturating_add(elapsed);
        let now = self.time.saturating_add(HALF_A_MILLISECOND);
        for animation in self.animations.iter_mut().filter(|animation| animation.ends <= now) {
            let millis = now.as_secs().wrapping_mul(1000).wrapping_add(now.subsec_millis().into());
            let frames = List::<Frame>::at_place(&self.bytes, animation.frames);
            let (shown, ends) = frames.tile_at(millis).unwrap_or((0, u64::MAX));
            (animation.shown, animation.ends) = (shown, Duration::from_millis(ends));
        }
    }

    pub(super) fn start_animations(&mut self) {
        if self.animations.is_empty() {
            return;
        }
        let ids = (0..).map_while(|id| Some((id, self.info(id)?.animation)));
        let mut animated = ids.filter(|&(_, number)| usize::from(number) < self.animations.len());
        let first = animated.next().map_or(0, |(id, _)| id);
        self.animated_ids = first..animated.last().map_or(first, |(id, _)| id) + 1;
        self.advance(Duration::ZERO);
    }

    /// A sprite that looks as `tile` does, as for a tile object or a block that comes loose.
    ///
    /// If the tile is animated, [`animate_sprites`](Self::animate_sprites) keeps the sprite in step
    /// with it, until the sprite is stopped or plays a script.
    pub fn sprite(&self, tile: Tile) -> Option<Sprite> {
        let (tileset, cell) = self.still_picture(self.shown_id(tile))?;
        let mut sprite = Sprite::new(tileset.sheet).showing(cell);
        let orientation = tile.orientation();
        sprite.flags.set(Flags::ROTATE_RIGHT, orientation.transposes());
        sprite.flags.set(Flags::FLIP, orientation.flips() != orientation.transposes());
        sprite.flags.set(Flags::FLOP, orientation.flops());

        let number = self.info(tile.id())?.animation;
        if usize::from(number) < self.animations.len() {
            sprite =
                sprite.playing(Script::of_tile(TileAnimation { map: self.asset_index(), number }));
        }
        Some(sprite)
    }

    /// Gives each [sprite of an animated tile](Self::sprite) the picture that its tile has now. The
    /// engine calls this after [`advance`](Self::advance).
    pub fn animate_sprites(&self, sprites: &mut Sprites) {
        if self.animations.is_empty() {
            return;
        }
        for entry in sprites.arena.entries_mut() {
            let sprite = &mut entry.sprite;
            if let Some(TileAnimation { map, number }) =
                sprite.script().and_then(Script::tile_animation)
                && map == self.asset_index()
                && sprite.flags.contains(Flags::ANIMATE)
                && let Some(animation) = self.animations.get(usize::from(number))
                && let Some((tileset, cell)) = self.still_picture(animation.shown)
            {
                (sprite.slot, sprite.image) = (tileset.sheet.into(), cell);
            }
        }
    }

    fn asset_index(&self) -> u16 {
        self.source.map_or(u16::MAX, |(id, _)| id.index())
    }
}
