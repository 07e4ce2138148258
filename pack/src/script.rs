//! Animation scripts, and the bytecode that stores them.
//!
//! A script is a list of [`Op`]s. [`assemble`] and [`assemble_array`] check one and turn it into bytes, at run time
//! and at compile time; [`Bytecode::new`] checks bytes that come from elsewhere. All three apply the same rules.
//!
//! The bytes are a little-endian `u16`, the offset that [`Op::Loop`] jumps to, and then each operation as an opcode
//! and its little-endian arguments. The loop point is worked out here so that a playing sprite need not remember it.

mod bytecode;
mod op;
mod slot;

#[cfg(feature = "alloc")]
pub use bytecode::assemble;
pub use bytecode::{Bytecode, ScriptError, assemble_array, assembled_len};
pub use op::{EVENT_COUNT, Op};
pub use slot::Slot;
