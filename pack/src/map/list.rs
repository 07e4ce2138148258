//! Lists of records.
//!
//! Unlike a bincode header, a list stays undecoded until it is walked, and one of fixed-width
//! records is indexed directly. That is what lets a map be used in place.

use core::fmt;
use core::marker::PhantomData;

use super::Record;

/// Set in a list's stored length if each record in it has its own length in front. Pack format 1
/// never sets it, so one reader serves both formats.
const HAS_LENGTHS: u32 = 1 << 31;

/// Records that are decoded one at a time, as they are walked.
#[derive(Clone, Copy)]
pub struct List<'a, T> {
    bytes: &'a [u8],
    has_lengths: bool,
    item: PhantomData<T>,
}

/// Where a [`List`] lies in a map's bytes. It borrows nothing, so their owner can keep it.
#[derive(Clone, Copy, Debug, Default)]
pub struct ListPlace {
    start: u32,
    end: u32,
    has_lengths: bool,
}

impl<'a, T: Record<'a>> List<'a, T> {
    /// The list that these bytes hold, as this version writes it.
    #[inline]
    pub const fn new(bytes: &'a [u8]) -> Self {
        Self { bytes, has_lengths: T::GROWS, item: PhantomData }
    }

    /// The bytes that it is read from.
    #[inline]
    pub const fn bytes(&self) -> &'a [u8] {
        self.bytes
    }

    /// Where it lies in `whole`, which its bytes are a part of.
    pub fn place_in(&self, whole: &[u8]) -> ListPlace {
        let start = self.bytes.as_ptr().addr().wrapping_sub(whole.as_ptr().addr()) as u32;
        let end = start.wrapping_add(self.bytes.len() as u32);
        ListPlace { start, end, has_lengths: self.has_lengths }
    }

    /// The list that [`place_in`](Self::place_in) found in the same bytes.
    #[inline(always)]
    pub fn at_place(whole: &'a [u8], place: ListPlace) -> Self {
        let bytes = whole.get(place.start as usize..place.end as usize).unwrap_or_default();
        Self { bytes, has_lengths: place.has_lengths, item: PhantomData }
    }

    /// Whether it has no records.
    pub const fn is_empty(&self) -> bool {
        self.bytes.is_empty()
    }

    /// Its records in order. Those that are damaged, or of a kind from a later version, are left out.
    pub fn iter(&self) -> Iter<'a, T> {
        Iter(Self { ..*self })
    }

    /// The record that starts `offset` bytes in.
    #[inline]
    pub(super) fn at(&self, offset: u32) -> Option<T> {
        Self { bytes: self.bytes.get(offset as usize..)?, ..*self }.take_first()
    }

    /// Takes off the first record, and gives it if it can be read.
    #[inline]
    fn take_first(&mut self) -> Option<T> {
        let mut rest = core::mem::take(&mut self.bytes);
        let record = if T::GROWS && self.has_lengths {
            T::read_whole(Record::read(&mut rest)?)
        } else {
            Some(T::read(&mut rest)?)
        };
        self.bytes = rest;
        record
    }

    /// Whether every byte is part of a record, and every record passes `test`.
    pub(super) fn is_whole_and(&self, mut test: impl FnMut(T) -> bool) -> bool {
        let Iter(mut rest) = self.iter();
        while !rest.is_empty() {
            if !rest.take_first().is_some_and(&mut test) {
                return false;
            }
        }
        true
    }
}

impl<T> Default for List<'_, T> {
    fn default() -> Self {
        Self { bytes: &[], has_lengths: false, item: PhantomData }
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
        let len = u32::read(bytes)?;
        let bytes = bytes.split_off(..(len & !HAS_LENGTHS) as usize)?;
        Some(Self { bytes, has_lengths: len & HAS_LENGTHS != 0, item: PhantomData })
    }

    fn write(&self, out: &mut impl FnMut(&[u8])) {
        let flag = if self.has_lengths && !self.is_empty() { HAS_LENGTHS } else { 0 };
        (self.bytes.len() as u32 | flag).write(out);
        out(self.bytes);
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

impl<'a, T> Iter<'a, T> {
    /// The records that it has yet to give.
    pub fn rest(&self) -> List<'a, T> {
        List { ..self.0 }
    }
}

impl<'a, T: Record<'a>> Iterator for Iter<'a, T> {
    type Item = T;

    #[inline]
    fn next(&mut self) -> Option<T> {
        while !self.0.is_empty() {
            if let Some(record) = self.0.take_first() {
                return Some(record);
            }
        }
        None
    }
}

/// The bytes of a [`List`] that is being written.
///
/// It does not name its records' type, since records borrow and it outlives what they borrow.
#[cfg(feature = "alloc")]
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct ListBuf(alloc::vec::Vec<u8>);

#[cfg(feature = "alloc")]
impl ListBuf {
    /// Adds a record, and gives the offset that it starts at.
    pub fn push<'a, T: Record<'a>>(&mut self, record: &T) -> u32 {
        let offset = self.0.len() as u32;
        if T::GROWS {
            let mut len = 0;
            record.write_whole(&mut |part| len += part.len() as u32);
            self.0.extend(len.to_le_bytes());
        }
        record.write_whole(&mut |part| self.0.extend_from_slice(part));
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

#[cfg(all(test, feature = "alloc"))]
mod tests {
    use alloc::vec::Vec;

    use super::*;
    use crate::map::record::record;
    use crate::map::{Properties, Property, Value};

    record! {
        #[derive(Debug, PartialEq)]
        pub struct Old { pub a: u8, } added {}
    }
    record! {
        #[derive(Debug, PartialEq)]
        pub struct New { pub a: u8, } added { pub b: u16, }
    }

    #[test]
    fn a_record_that_has_grown_is_read_by_old_and_new_readers_alike() {
        let old = ListBuf::from_iter([Old { a: 1 }, Old { a: 2 }]);
        let new = ListBuf::from_iter([New { a: 1, b: 7 }, New { a: 2, b: 8 }]);
        assert!(new.list::<Old>().iter().eq(old.list::<Old>()));
        assert!(old.list::<New>().iter().eq([New { a: 1, b: 0 }, New { a: 2, b: 0 }]));
        assert!(new.list::<New>().iter().map(|record| record.b).eq([7, 8]));
    }

    #[test]
    fn a_list_of_format_1_has_no_lengths_and_is_written_back_so() {
        let stored = [2, 0, 0, 0, 5, 6];
        let list = List::<New>::read(&mut &stored[..]).unwrap();
        assert!(list.iter().eq([New { a: 5, b: 0 }, New { a: 6, b: 0 }]));
        let mut written = Vec::new();
        list.write(&mut |part| written.extend_from_slice(part));
        assert_eq!(written, stored);
    }

    #[test]
    fn a_value_of_an_unknown_kind_hides_no_other() {
        let list =
            ListBuf::from_iter(["a", "b"].map(|name| Property { name, value: Value::Int(1) }));
        let mut bytes = list.0;
        let first_tag = 4 + 4 + "a".len();
        bytes[first_tag] = 200;
        assert!(Properties::new(&bytes).iter().map(|property| property.name).eq(["b"]));
    }
}
