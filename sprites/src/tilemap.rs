//! Tile maps.
