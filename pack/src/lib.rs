//! The asset pack format of bblit, read in place.
//!
//! `rcomp` compiles a folder into one pack and a file of typed ids. [`Pack::open`] checks the
//! bytes once. From then on every look-up takes constant time, and pixels are drawn from where
//! they lie, which may be flash.
//!
//! ```
//! use bblit_bitmap::{Rgb, Size};
//! use bblit_pack::{Content, Pack, PaletteId, SheetData, SheetId, Writer};
//!
//! const COLORS: PaletteId = PaletteId::new(0);
//! const DOTS: SheetId = SheetId::new(1);
//!
//! let mut writer = Writer::new();
//! writer.add("colors", "COLORS", Content::palette(&[Rgb::BLACK, Rgb::WHITE], &[]));
//! let dots = SheetData::cells(Size::new(2, 1), &[1, 0, 0, 1], Some(0));
//! writer.add("dots.png", "DOTS", Content::Sheet(dots, COLORS));
//!
//! let pack = Pack::open(writer.finish()?)?;
//! let sheet = pack.sheet(DOTS)?;
//! let second = sheet.cell(&pack, 1).unwrap();
//! assert_eq!(second.opaque_pixel((0, 0)), None);
//! assert_eq!(second.opaque_pixel((1, 0)), Some(1));
//! # Ok::<(), bblit_pack::Error>(())
//! ```
//!
//! # Features
//! - `alloc`: unpacks compressed assets. Without it the crate needs no heap.
//! - `std` (default): `alloc`, and the checksum picks its instructions at run time.
//! - `writer`: builds packs.

#![no_std]

#[cfg(feature = "alloc")]
extern crate alloc;
#[cfg(any(feature = "std", test))]
extern crate std;

#[cfg(feature = "writer")]
mod block;
mod codec;
mod colors;
mod embedded;
mod error;
pub mod font;
mod id;
mod index_set;
mod layout;
pub mod map;
pub mod music;
mod payload;
mod reader;
pub mod script;
mod sheet;
pub mod sound;
#[cfg(feature = "writer")]
mod writer;

/// For `include_assets!`, since Rust 1.94 cannot import `$crate` itself.
#[doc(hidden)]
pub extern crate self as this_crate;

pub use bblit_bitmap as bitmap;
pub use colors::Colors;
pub use embedded::{Aligned, Embedded, Origin};
pub use error::Error;
pub use id::{
    AssetId, FontId, Id, Kind, MapId, MusicId, PaletteId, RawId, ScriptId, SheetId, SoundId,
};
pub use index_set::IndexSet;
pub use payload::Payload;
pub use reader::{Asset, Pack};
#[cfg(feature = "writer")]
pub use sheet::{Frame, SheetData, Tuning};
pub use sheet::{MAX_CELLS, Sheet};
#[cfg(feature = "writer")]
pub use writer::{Content, Encoded, Writer};

/// The version of the file format that this crate writes. It reads every version up to this one.
pub const FORMAT: u16 = 2;

/// The ticks a second that scripts count in, unless their pack says otherwise.
pub const DEFAULT_TICK_RATE: u16 = 60;
