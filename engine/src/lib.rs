//! A retained-mode, 8-bit palette sprite engine for desktops and microcontrollers.
//!
//! A [`Game`] is a stack of [`Scene`]s. Each scene has sprites, which the engine moves, collides,
//! animates and draws, and [`Process`]es, which steer them through a [`Cx`]. A [`host`] feeds the
//! game time and [`Input`], and draws its [`Frame`]s. The same input always gives the same frames.
//!
//! ```
//! use bblit::prelude::*;
//!
//! struct Countdown(u32);
//!
//! impl Scene for Countdown {
//!     type Game = ();
//!     type Output = ();
//!
//!     fn update(cx: &mut Cx<Self>) {
//!         if cx.controls.was_pressed(Button::A) {
//!             cx.scene.0 -= 1;
//!         }
//!         if cx.scene.0 == 0 {
//!             cx.quit();
//!         }
//!     }
//! }
//!
//! let mut game = Game::with_assets(Slots::default(), Config::default(), ())?;
//! game.open(|_| Ok(Countdown(1)))?;
//! game.tick(Button::A.into())?;
//! game.tick(Input::NONE)?;
//! assert!(!game.is_running());
//! # Ok::<(), Error>(())
//! ```
//!
//! The crate is `no_std` with `alloc`. Its default feature, `std`, picks the best instruction set
//! at run time and adds the `Limiter`.

#![no_std]
#![deny(unsafe_code)]

extern crate alloc;
#[cfg(feature = "std")]
extern crate std;

mod assets;
mod audio;
mod config;
mod context;
mod error;
mod frame;
mod game;
pub mod host;
mod input;
pub mod math;
mod prepare;
mod process;
mod rng;
mod scene;
mod time;
mod view;

pub use assets::Asset;
pub use audio::Audio;
pub use bblit_bitmap as bitmap;
pub use bblit_pack as pack;
pub use bblit_pack::include_assets;
pub use bblit_sound as sound;
pub use bblit_sprites as sprites;
pub use config::Config;
pub use context::{Cx, Setup, Unbuilt};
pub use error::Error;
pub use frame::Frame;
pub use game::Game;
pub use host::{Recorder, Recording, RecordingError};
pub use input::{Button, Buttons, Controls, Input, PLAYERS, Pad};
pub use log;
pub use prepare::Prepare;
pub use process::{Flow, Playfield, Process, ProcessId};
pub use rng::{Random, RandomRange, Rng};
pub use scene::{Beneath, Root, Scene};
#[cfg(feature = "std")]
pub use time::Limiter;
pub use time::{Clock, FpsCounter, Timer};
pub use view::View;

/// All that game code usually needs: `use bblit::prelude::*;`.
pub mod prelude {
    pub use bblit_bitmap::{
        Align, Bitmap, BitmapRef, Canvas, ColorMap, Displacements, Dither, Font, Orientation,
        Paint, Palette, Point, Rect, Rgb, Size, Style, TextStyle,
    };
    pub use bblit_pack::{FontId, MapId, MusicId, PaletteId, RawId, ScriptId, SheetId, SoundId};
    pub use bblit_sound::{Effect, Group, Handle as SoundHandle, Music};
    pub use bblit_sprites::tilemap::{Attributes, Object, Sides, Tile, TileMap};
    pub use bblit_sprites::{
        Contact, Emitter, Fill, Flags, Hitbox, ParticleLook, Script, Slot, Slots, Sprite, SpriteId,
        Viewport, kind, pixel_at, script,
    };

    pub use crate::math::*;
    pub use crate::{
        Beneath, Button, Buttons, Config, Cx, Error, Flow, Game, Input, Playfield, Prepare,
        Process, ProcessId, Rng, Root, Scene, Setup, Timer, View,
    };
}
