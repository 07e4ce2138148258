//! How a map's parts are laid out: fixed-width little-endian fields, and lists behind a length.
//!
//! Unlike a bincode header, a list stays undecoded until it is walked, and one of fixed-width
//! records is indexed directly. That is what lets a map be used in place.

use core::fmt;
use core::marker::PhantomData;

use bblit_bitmap::{Point, Rect, Rgb, Size};
use glam::Vec2;

use crate::SheetId;

/// A value that can be stored in a map.
pub trait Record<'a>: Sized {
    /// Takes one from the front of `bytes`, or gives `None` if they are too few or invalid.
    fn read(bytes: &mut &'a [u8]) -> Option<Self>;

    /// Hands its bytes to `out`, piece by piece.
    fn write(&self, out: &mut impl FnMut(&[u8]));
}

/// Declares a struct that is stored as its fields in order, so that the reader and the writer
/// cannot disagree.
macro_rules! record {
    ($(#[$meta:meta])* pub struct $name:ident $(<$life:lifetime>)? {
        $($(#[$doc:meta])* pub $field:ident: $type:ty,)*
    }) => {
        $(#[$meta])*
        pub struct $name $(<$life>)? { $($(#[$doc])* pub $field: $type,)* }
        record!(impl $name $(<$life>)? { $($field),* });
    };
    (impl $type:ty { $($field:ident),* }) => {
        impl<'a> $crate::map::Record<'a> for $type {
            #[inline]
            fn read(bytes: &mut &'a [u8]) -> Option<Self> {
                Some(Self { $($field: $crate::map::Record::read(bytes)?),* })
            }

            fn write(&self, out: &mut impl FnMut(&[u8])) {
                $($crate::map::Record::write(&self.$field, out);)*
            }
        }
    };
    // A type that is stored as another: how to turn that into this, and this into that.
    (impl $type:ty as $stored:ty: $from:expr, $into:expr) => {
        impl<'a> $crate::map::Record<'a> for $type {
            #[inline]
            fn read(bytes: &mut &'a [u8]) -> Option<Self> {
                <$stored as $crate::map::Record>::read(bytes).map($from)
            }

            fn write(&self, out: &mut impl FnMut(&[u8])) {
                <$stored as $crate::map::Record>::write(&$into(*self), out);
            }
        }
    };
}
pub(super) use record;

record!(impl u8 as [u8; 1]: u8::from_le_bytes, u8::to_le_bytes);
record!(impl u16 as [u8; 2]: u16::from_le_bytes, u16::to_le_bytes);
record!(impl u32 as [u8; 4]: u32::from_le_bytes, u32::to_le_bytes);
record!(impl i16 as [u8; 2]: i16::from_le_bytes, i16::to_le_bytes);
record!(impl i32 as [u8; 4]: i32::from_le_bytes, i32::to_le_bytes);
record!(impl f32 as [u8; 4]: f32::from_le_bytes, f32::to_le_bytes);
record!(impl bool as u8: |byte| byte != 0, u8::from);
record!(impl SheetId as u16: SheetId::new, SheetId::index);
record!(impl Point { x, y });
record!(impl Size { w, h });
record!(impl Rect { x, y, w, h });
record!(impl Vec2 { x, y });
record!(impl Rgb { r, g, b });

impl<const N: usize> Record<'_> for [u8; N] {
    #[inline]
    fn read(bytes: &mut &[u8]) -> Option<Self> {
        let (first, rest) = bytes.split_first_chunk()?;
        *bytes = rest;
        Some(*first)
    }

    fn write(&self, out: &mut impl FnMut(&[u8])) {
        out(self);
    }
}

impl<'a> Record<'a> for &'a [u8] {
    #[inline]
    fn read(bytes: &mut &'a [u8]) -> Option<Self> {
        let len = u32::read(bytes)?;
        bytes.split_off(..len as usize)
    }

    fn write(&self, out: &mut impl FnMut(&[u8])) {
        (self.len() as u32).write(out);
        out(self);
    }
}

impl<'a> Record<'a> for &'a str {
    fn read(bytes: &mut &'a [u8]) -> Option<Self> {
        str::from_utf8(Record::read(bytes)?).ok()
    }

    fn write(&self, out: &mut impl FnMut(&[u8])) {
        self.as_bytes().write(out);
    }
}

impl<'a, T: Record<'a>> Record<'a> for Option<T> {
    fn read(bytes: &mut &'a [u8]) -> Option<Self> {
        if bool::read(bytes)? { T::read(bytes).map(Some) } else { Some(None) }
    }

    fn write(&self, out: &mut impl FnMut(&[u8])) {
        self.is_some().write(out);
        self.iter().for_each(|value| value.write(out));
    }
}

/// Records that are decoded one at a time, as they are walked.
#[derive(Clone, Copy)]
pub struct List<'a, T> {
    bytes: &'a [u8],
    item: PhantomData<T>,
}

impl<'a, T: Record<'a>> List<'a, T> {
    /// The list that these bytes hold.
    #[inline]
    pub const fn new(bytes: &'a [u8]) -> Self {
        Self { bytes, item: PhantomData }
    }

    /// The bytes that it is read from.
    #[inline]
    pub const fn bytes(&self) -> &'a [u8] {
        self.bytes
    }

    /// Whether it has no records.
    pub const fn is_empty(&self) -> bool {
        self.bytes.is_empty()
    }

    /// Its records in order. A damaged one ends the list.
    pub fn iter(&self) -> Iter<'a, T> {
        Iter(Self::new(self.bytes))
    }

    /// The record that starts `offset` bytes in.
    #[inline]
    pub(super) fn at(&self, offset: u32) -> Option<T> {
        T::read(&mut self.bytes.get(offset as usize..)?)
    }

    /// Whether every byte is part of a record, and every record passes `test`.
    pub(super) fn is_whole_and(&self, test: impl FnMut(T) -> bool) -> bool {
        let mut records = self.iter();
        records.all(test) && records.0.is_empty()
    }
}

impl<T> Default for List<'_, T> {
    fn default() -> Self {
        Self { bytes: &[], item: PhantomData }
    }
}

impl<T> PartialEq for List<'_, T> {
    fn eq(&self, other: &Self) -> bool {
        self.bytes == other.bytes
    }
}

impl<'a, T: Record<'a> + fmt::Debug> fmt::Debug for List<'a, T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.iter()).finish()
    }
}

impl<'a, T: Record<'a>> Record<'a> for List<'a, T> {
    #[inline]
    fn read(bytes: &mut &'a [u8]) -> Option<Self> {
        Record::read(bytes).map(Self::new)
    }

    fn write(&self, out: &mut impl FnMut(&[u8])) {
        self.bytes.write(out);
    }
}

impl<'a, T: Record<'a>> IntoIterator for List<'a, T> {
    type Item = T;
    type IntoIter = Iter<'a, T>;

    fn into_iter(self) -> Iter<'a, T> {
        Iter(self)
    }
}

/// Walks a [`List`].
#[derive(Clone)]
pub struct Iter<'a, T>(List<'a, T>);

impl<'a, T: Record<'a>> Iterator for Iter<'a, T> {
    type Item = T;

    #[inline]
    fn next(&mut self) -> Option<T> {
        let mut rest = self.0.bytes;
        let record = T::read(&mut rest)?;
        self.0.bytes = rest;
        Some(record)
    }
}

/// The bytes of a [`List`] that is being written.
///
/// It does not name its records' type, since records borrow and it outlives what they borrow.
#[cfg(feature = "alloc")]
#[derive(Clone, Debug, Default)]
pub struct ListBuf(alloc::vec::Vec<u8>);

#[cfg(feature = "alloc")]
impl ListBuf {
    /// Adds a record, and gives the offset that it starts at.
    pub fn push<'a>(&mut self, record: &impl Record<'a>) -> u32 {
        let offset = self.0.len() as u32;
        record.write(&mut |part| self.0.extend_from_slice(part));
        offset
    }

    /// The records so far. `T` is the type that was pushed.
    pub fn list<'a, T: Record<'a>>(&'a self) -> List<'a, T> {
        List::new(&self.0)
    }
}

#[cfg(feature = "alloc")]
impl<'a, T: Record<'a>> FromIterator<T> for ListBuf {
    fn from_iter<I: IntoIterator<Item = T>>(records: I) -> Self {
        let mut list = Self::default();
        for record in records {
            list.push(&record);
        }
        list
    }
}
