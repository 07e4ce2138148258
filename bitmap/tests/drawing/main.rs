//! Tests of everything that draws, through the public API.

mod model;
mod properties;
