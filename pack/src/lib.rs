//! The asset pack format of bblit, read in place.

#![no_std]

#[cfg(feature = "alloc")]
extern crate alloc;
#[cfg(any(feature = "std", test))]
extern crate std;

pub mod font;
pub mod map;
pub mod script;
