//! The Aseprite, font and palette importers against other people's files, and the preview page.

mod corpus;
mod ldtk;
mod preview;
