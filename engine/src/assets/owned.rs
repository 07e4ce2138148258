//! What one scene owns.

use bblit_bitmap::Rgb;
use bblit_pack::MapId;
use bblit_sprites::tilemap::TileMap;
use bblit_sprites::{Error, Owner, Slot, Slots, Sprites, Viewport};

use super::preload::Preload;

/// A scene's owners in the game's [`Slots`], which keep the record of what each holds.
pub(crate) struct SceneAssets {
    /// Holds what the scene asks for.
    pub owner: Owner,
    /// Holds the sheets of its map, until the next one.
    map_owner: Owner,
    pub(super) preload: Preload,
    pub background: Option<u8>,
    /// The background came with the map, and goes with it.
    is_maps_background: bool,
}

impl SceneAssets {
    pub fn new(owner: Owner, assets: &mut Slots) -> Self {
        Self {
            owner,
            map_owner: assets.new_owner(),
            preload: Preload::new(assets.new_owner()),
            background: None,
            is_maps_background: false,
        }
    }

    /// On failure the background stays as it was.
    pub(super) fn set_background(
        &mut self,
        color: Option<Rgb>,
        assets: &mut Slots,
    ) -> Result<(), Error> {
        // The old colour goes first, so that the new one can have its entry.
        let old = self.background.take().map(|entry| {
            let color = assets.palette()[entry];
            assets.release_color(entry);
            color
        });
        let claimed = color.map(|color| assets.claim_color(color)).transpose();
        self.is_maps_background &= claimed.is_err();
        self.background = match claimed {
            Ok(entry) => entry,
            Err(_) => old.and_then(|color| assets.claim_color(color).ok()),
        };
        claimed.map(drop)
    }

    /// Lets go of `old`, and loads the map `id` in its place. On failure `old` still shows.
    pub(super) fn load_map(
        &mut self,
        id: MapId,
        old: &TileMap,
        sprites: &Sprites,
        assets: &mut Slots,
    ) -> Result<TileMap, Error> {
        let had_background = self.is_maps_background;
        if had_background {
            self.set_background(None, assets)?;
        }
        assets.release_owner(self.map_owner);
        assets.show(sprites, &TileMap::default())?;
        let loaded = self.as_map_owner(assets, |assets| TileMap::load(assets, id));
        let loaded = loaded.and_then(|map| self.take_background(&map, assets).map(|()| map));
        if loaded.is_err() {
            assets.release_owner(self.map_owner);
            assets.show(sprites, old)?;
            if had_background {
                self.take_background(old, assets)?;
            }
        }
        loaded
    }

    /// Takes the map from a new pack, with the bounds and background that the game has left to it.
    pub fn refresh_map<'a>(
        &mut self,
        map: &mut TileMap,
        viewports: impl Iterator<Item = &'a mut Viewport>,
        assets: &mut Slots,
    ) -> Result<(), Error> {
        let bounds = map.bounds();
        self.as_map_owner(assets, |assets| map.refresh(assets))?;
        for viewport in viewports.filter(|viewport| viewport.bounds == Some(bounds)) {
            viewport.bounds = Some(map.bounds());
        }
        if self.is_maps_background || self.background.is_none() {
            self.set_background(None, assets)?;
            self.take_background(map, assets)?;
        }
        Ok(())
    }

    /// Does one tick's share of preloading, and says whether [`Scene::preloaded`](crate::Scene) is due.
    pub fn preload_some(&mut self, assets: &mut Slots, tick: u32) -> Result<bool, Error> {
        self.preload.load_some(assets, tick)
    }

    pub fn progress(&self) -> f32 {
        self.preload.progress()
    }

    pub fn hand_over_preloaded(&self, heir: Owner, assets: &mut Slots) {
        assets.transfer(self.preload.owner, heir);
    }

    pub(super) fn release(&self, slot: Slot, assets: &mut Slots) {
        for owner in self.owners() {
            assets.set_owner(owner);
            assets.release(slot);
        }
    }

    pub fn release_all(&self, assets: &mut Slots) {
        assets.stop_showing(self.owner);
        self.owners().into_iter().for_each(|owner| assets.release_owner(owner));
    }

    /// The scene's own comes last.
    fn owners(&self) -> [Owner; 3] {
        [self.map_owner, self.preload.owner, self.owner]
    }

    fn as_map_owner<R>(&self, assets: &mut Slots, action: impl FnOnce(&mut Slots) -> R) -> R {
        assets.set_owner(self.map_owner);
        let result = action(assets);
        assets.set_owner(self.owner);
        result
    }

    fn take_background(&mut self, map: &TileMap, assets: &mut Slots) -> Result<(), Error> {
        if let Some(color) = map.background() {
            self.set_background(Some(color), assets)?;
            self.is_maps_background = true;
        }
        Ok(())
    }
}
