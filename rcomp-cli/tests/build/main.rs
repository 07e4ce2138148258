//! Builds of small folders that the tests make, and of real ones.

mod atlases;
mod bmfont;
mod colors;
#[cfg(feature = "cli")]
mod command;
mod corpus;
mod corpus_atlases;
mod decoding;
mod folders;
mod manifest;
mod maps;
mod resources_r;
mod sheets;
mod support;
mod transparency;
