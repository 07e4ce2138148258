//! Retained-mode sprites, animation scripts, collisions and tile maps.
