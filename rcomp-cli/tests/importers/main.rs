//! LDtk's own samples, and the preview page.

mod ldtk;
mod preview;
