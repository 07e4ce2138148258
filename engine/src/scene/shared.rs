//! What all of a game's scenes use.

use bblit_sprites::Slots;

use super::change::Changes;
use crate::host::Start;
use crate::{Config, Controls, Error, Rng, audio};

pub(crate) struct Shared<G> {
    pub config: Config,
    pub start: Start,
    /// The game's own state.
    pub state: G,
    pub assets: Slots,
    pub rng: Rng,
    /// The next emitter's seed. It starts as the game's.
    pub emitter_seed: u64,
    pub controls: Controls,
    pub changes: Changes<G>,
    pub sounds: audio::Queue,
    pub fps: f32,
    /// How far the frame is through the last tick, if it is interpolated.
    pub fraction: Option<f32>,
}

impl<G> Shared<G> {
    pub fn new(mut assets: Slots, config: Config, state: G) -> Self {
        assets.set_tick_rate(config.tick_rate);
        Self {
            start: Start::new(&config, None),
            state,
            assets,
            rng: Rng::new(config.seed),
            emitter_seed: config.seed,
            controls: Controls::IDLE,
            changes: Changes::default(),
            sounds: audio::Queue::new(),
            fps: 0.0,
            fraction: None,
            config,
        }
    }

    /// Takes the host's seed and save in place of the defaults.
    pub fn restart(&mut self, start: Start) -> Result<(), Error> {
        let old_seed = self.start.seed;
        if start.seed != old_seed {
            let is_in_use = self.rng != Rng::new(old_seed) || self.emitter_seed != old_seed;
            if is_in_use && !self.config.waits_for_start() {
                return Err(Error::SeedInUse(start.seed));
            }
            self.rng.reseed(start.seed);
            self.emitter_seed = start.seed;
        }
        self.start = start;
        Ok(())
    }
}
