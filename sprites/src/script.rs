//! Handles to animation scripts, wherever their bytes are.

use alloc::boxed::Box;
use alloc::vec::Vec;

use bblit_pack::ScriptId;
use bblit_pack::script::{Bytecode, Op, ScriptError, assemble};

use crate::Pack;

/// Names an animation script: one in the pack, one made by [`script!`](crate::script!), or one from
/// [`Slots::build_script`](crate::Slots::build_script).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[doc(alias = "ANIMSCRIPT")]
pub struct Script(Source);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Source {
    Pack(ScriptId),
    /// A reference to a reference is one word, where a slice is two.
    Static(&'static Bytecode<'static>),
    Built(u32),
    /// It has no operations. A map sets the images of the sprites that play it.
    Tile(TileAnimation),
}

/// One of a map's animations.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct TileAnimation {
    /// The index of the map's asset, or `u16::MAX` for a map that is not from the pack.
    pub map: u16,
    pub number: u16,
}

impl Script {
    /// A script whose bytes last for ever. [`script!`](crate::script!) calls this.
    pub const fn from_static(code: &'static Bytecode<'static>) -> Self {
        Self(Source::Static(code))
    }

    pub(crate) fn of_tile(animation: TileAnimation) -> Self {
        Self(Source::Tile(animation))
    }

    #[inline(always)]
    pub(crate) fn tile_animation(self) -> Option<TileAnimation> {
        if let Source::Tile(animation) = self.0 { Some(animation) } else { None }
    }

    #[inline(always)]
    pub(crate) fn is_from_pack(self) -> bool {
        matches!(self.0, Source::Pack(_))
    }

    pub(crate) fn built(number: u32) -> Self {
        Self(Source::Built(number))
    }

    pub(crate) fn built_number(self) -> Option<u32> {
        if let Source::Built(number) = self.0 { Some(number) } else { None }
    }
}

impl From<ScriptId> for Script {
    fn from(id: ScriptId) -> Self {
        Self(Source::Pack(id))
    }
}

/// Makes a [`Script`] from [`Op`]s, written without `Op::`, and checks it at compile time.
///
/// ```
/// # use bblit_sprites::{Script, script};
/// const SPEED: u16 = 4;
/// const WALK: Script = script![Step(SPEED, 0), Event(0), Step(SPEED, 1), Loop];
/// ```
///
/// A script that could not play does not compile:
///
/// ```compile_fail,E0080
/// # use bblit_sprites::{Script, script};
/// const STUCK: Script = script![Step(4, 0), Label, Loop];
/// ```
#[macro_export]
macro_rules! script {
    ($($op:ident $(($($arg:expr),*))?),* $(,)?) => {{
        use $crate::pack::script as __script;
        const __OPS: &[__script::Op] = &[$(__script::Op::$op $(($($arg),*))?),*];
        const __BYTES: [u8; __script::assembled_len(__OPS)] = __script::assemble_array(__OPS);
        const { $crate::Script::from_static(&const { __script::Bytecode::already_checked(&__BYTES) }) }
    }};
}

/// What is known about scripts beyond the pack itself.
#[derive(Clone, Debug, Default)]
pub(crate) struct Library {
    /// In ascending order of their numbers.
    built: Vec<Built>,
    /// Each script that a swap of the pack has altered, with the last revision that did.
    altered: Vec<(ScriptId, u32)>,
}

#[derive(Clone, Debug)]
struct Built {
    /// A hash of the bytes, so that an equal script is found at once; or the next number that is free.
    number: u32,
    bytes: Box<[u8]>,
    /// A sweep has found a sprite that plays it.
    is_used: bool,
}

impl Library {
    #[inline]
    pub fn code<'a>(&'a self, script: Script, pack: &'a Pack) -> Option<Bytecode<'a>> {
        let bytes = match script.0 {
            Source::Static(code) => return Some(*code),
            Source::Tile(_) => return None,
            Source::Pack(id) => pack.bytes(id).ok()?,
            Source::Built(number) => &self.built[self.find(number).ok()?].bytes,
        };
        Some(Bytecode::already_checked(bytes))
    }

    /// Returns the script's number.
    pub fn build(&mut self, ops: &[Op]) -> Result<u32, ScriptError> {
        let bytes = assemble(ops)?.into_boxed_slice();
        let fnv = |hash: u32, &byte: &u8| (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193);
        let mut number = bytes.iter().fold(0x811c_9dc5, fnv);
        loop {
            match self.find(number) {
                Ok(place) if self.built[place].bytes == bytes => return Ok(number),
                Ok(_) => number = number.wrapping_add(1),
                Err(place) => {
                    self.built.insert(place, Built { number, bytes, is_used: false });
                    return Ok(number);
                }
            }
        }
    }

    pub fn release(&mut self, number: u32) {
        if let Ok(place) = self.find(number) {
            self.built.remove(place);
        }
    }

    pub fn mark_used(&mut self, script: Option<Script>) {
        if let Some(Ok(place)) = script.and_then(Script::built_number).map(|n| self.find(n)) {
            self.built[place].is_used = true;
        }
    }

    /// Asks `keep` about each script's number and whether it is marked, and clears the marks.
    pub fn retain(&mut self, mut keep: impl FnMut(u32, bool) -> bool) {
        self.built.retain_mut(|built| keep(built.number, core::mem::take(&mut built.is_used)));
        if self.built.is_empty() {
            self.built = Vec::new();
        }
    }

    pub fn note_swap(&mut self, old: &Pack, new: &Pack, revision: u32) {
        let ids = new.assets().map(|asset| ScriptId::new(asset.id.index()));
        for id in ids.filter(|&id| old.bytes(id) != new.bytes(id)) {
            self.altered.retain(|&(altered, _)| altered != id);
            self.altered.push((id, revision));
        }
    }

    pub fn is_altered_since(&self, script: Script, revision: u32) -> bool {
        self.altered.iter().any(|&(id, altered)| script.0 == Source::Pack(id) && altered > revision)
    }

    fn find(&self, number: u32) -> Result<usize, usize> {
        self.built.binary_search_by_key(&number, |built| built.number)
    }
}
