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
    /// In ascending order of their numbers, which are never reused.
    built: Vec<(u32, Box<[u8]>)>,
    next_number: u32,
    /// Each script that a swap of the pack has altered, with the last revision that did.
    altered: Vec<(ScriptId, u32)>,
}

impl Library {
    #[inline]
    pub fn code<'a>(&'a self, script: Script, pack: &'a Pack) -> Option<Bytecode<'a>> {
        let bytes = match script.0 {
            Source::Static(code) => return Some(*code),
            Source::Tile(_) => return None,
            Source::Pack(id) => pack.bytes(id).ok()?,
            Source::Built(number) => &self.built[self.find(number)?].1,
        };
        Some(Bytecode::already_checked(bytes))
    }

    pub fn build(&mut self, ops: &[Op]) -> Result<Script, ScriptError> {
        let bytes = assemble(ops)?.into_boxed_slice();
        if let Some(&(number, _)) = self.built.iter().find(|(_, built)| *built == bytes) {
            return Ok(Script(Source::Built(number)));
        }
        self.next_number += 1;
        self.built.push((self.next_number, bytes));
        Ok(Script(Source::Built(self.next_number)))
    }

    pub fn release(&mut self, script: Script) {
        self.built.retain(|&(number, _)| script.0 != Source::Built(number));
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

    fn find(&self, number: u32) -> Option<usize> {
        self.built.binary_search_by_key(&number, |&(number, _)| number).ok()
    }
}
