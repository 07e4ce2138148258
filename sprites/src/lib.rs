//! Retained-mode sprites for a game loop of your own: animation scripts, collisions, viewports,
//! tile maps and particles, over assets that share one 256-colour screen.
//!
//! ```
//! use bblit_sprites::bitmap::{Bitmap, Canvas, Rect, Rgb};
//! use bblit_sprites::{Contacts, Slot, Slots, Sprite, Sprites, Viewport, kind, script};
//!
//! // With compiled assets: `Slots::open(assets::PACK)?`, and `slots.load(assets::BALL)?`.
//! let mut slots = Slots::default();
//! let red = slots.claim_color(Rgb::hex(0xb13e53))?;
//! let sheet = slots.insert(Slot::numbered(0), Bitmap::from_fn((8, 8), |_, _| red)?)?;
//!
//! let (mut sprites, mut contacts) = (Sprites::new(), Contacts::new());
//! let ball = Sprite::new(sheet).moving(2.0, 0.0).playing(script![Step(6, 0), Null(2), Loop]);
//! let ball = sprites.spawn(ball.colliding(kind::PLAYER, kind::ENEMY), &slots);
//! sprites.spawn(Sprite::new(sheet).at(40.0, 0.0).colliding(kind::ENEMY, 0), &slots);
//!
//! let mut pixels = vec![0; 320 * 240];
//! for _ in 0..20 {
//!     sprites.step(&slots, &mut contacts);
//!     for contact in contacts.of(ball) {
//!         sprites.remove(contact.other);
//!     }
//!     sprites.settle(&mut slots, &[Viewport::new(Rect::new(0, 0, 320, 240))]);
//!
//!     let mut canvas = Canvas::new(&mut pixels, (320, 240))?;
//!     canvas.clear(0);
//!     sprites.draw(&mut canvas, &slots);
//! }
//! assert_eq!(sprites.len(), 1);
//! # Ok::<(), bblit_sprites::Error>(())
//! ```
//!
//! The crate is `no_std`, and needs a heap. Its `std` feature, which is on by default, lets the
//! blitter pick its instruction set at run time.

#![no_std]

extern crate alloc;

mod animation;
mod arena;
mod blocks;
mod bounds;
mod buckets;
mod collide;
mod draw;
mod error;
mod fixed;
mod flags;
mod list;
mod memo;
mod particles;
mod pixel;
mod placement;
mod projection;
mod script;
mod slots;
mod sprite;
pub mod tilemap;
mod viewport;

pub use bblit_bitmap as bitmap;
pub use bblit_pack as pack;
pub use bblit_pack::include_assets;
pub use bblit_pack::script::{Op, Slot};
pub use glam::{I16Vec2, Vec2};

pub use arena::SpriteId;
pub use collide::{Contact, Contacts};
pub use draw::{Painter, Recolor, SpriteView};
pub use error::Error;
pub use flags::{Flags, kind};
pub use list::Sprites;
pub use particles::{Emitter, ParticleLook};
pub use pixel::pixel_at;
pub use placement::Hitbox;
pub use script::Script;
pub use slots::{Owner, SheetRef, Slots};
pub use sprite::{Fill, Sprite};
pub use viewport::Viewport;

/// A pack as a game holds it: compiled into the program, or read at run time.
pub type Pack = bblit_pack::Pack<alloc::borrow::Cow<'static, [u8]>>;
