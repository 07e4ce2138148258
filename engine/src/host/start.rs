//! What a run begins with.

use alloc::vec::Vec;

use crate::Config;

/// All that a run depends on, apart from the pack and its input. A recording carries it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Start {
    /// Where all of the game's chance starts.
    pub seed: u64,
    /// The saved game, as the host stores it. It is empty if there is none.
    pub save: Vec<u8>,
}

impl Start {
    /// A new run with no save. `entropy` is a random number from the host, which becomes the seed
    /// if the game asks for a [fresh](Config::fresh_seed) one.
    pub fn new(config: &Config, entropy: Option<u64>) -> Self {
        let seed = entropy.filter(|_| config.fresh_seed).unwrap_or(config.seed);
        Self { seed, save: Vec::new() }
    }
}
