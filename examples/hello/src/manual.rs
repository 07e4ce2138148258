//! Compiles and runs the samples in the manual, with this package's art.

#![cfg(doctest)]

#[doc = include_str!("../../../docs/animation.md")]
struct Animation;

#[doc = include_str!("../../../docs/atlases.md")]
struct Atlases;

#[doc = include_str!("../../../docs/desktop.md")]
struct Desktop;

#[doc = include_str!("../../../docs/engine.md")]
struct Engine;

#[doc = include_str!("../../../docs/maps.md")]
struct Maps;

#[doc = include_str!("../../../docs/ldtk.md")]
struct Ldtk;

#[doc = include_str!("../../../docs/own-loop.md")]
struct OwnLoop;

#[doc = include_str!("../../../docs/importers.md")]
struct Importers;

#[doc = include_str!("../../../docs/pack-format.md")]
struct PackFormat;

#[doc = include_str!("../../../docs/porting.md")]
struct Porting;

#[doc = include_str!("../../../docs/rcomp.md")]
struct Rcomp;

#[doc = include_str!("../../../docs/recordings.md")]
struct Recordings;

#[doc = include_str!("../../../docs/sound.md")]
struct Sound;

#[doc = include_str!("../../../docs/sprites.md")]
struct Sprites;

#[doc = include_str!("../../../docs/tutorial.md")]
struct Tutorial;

#[doc = include_str!("../../../docs/drawing.md")]
struct Drawing;

#[doc = include_str!("../../../README.md")]
struct Readme;
