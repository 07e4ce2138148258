//! Builds of small folders that the tests make, and of real ones.

mod colors;
#[cfg(feature = "cli")]
mod command;
mod corpus;
mod decoding;
mod folders;
mod manifest;
mod resources_r;
mod sheets;
mod support;
mod transparency;
