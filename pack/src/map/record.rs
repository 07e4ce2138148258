//! How a map's parts are laid out: little-endian fields in order, and text behind its length.

use bblit_bitmap::{Point, Rect, Rgb, Size};
use glam::Vec2;

use crate::{MapId, SheetId};

/// A value that can be stored in a map.
pub trait Record<'a>: Sized {
    /// Whether later versions may add fields to it. A list stores the length of each such record.
    const GROWS: bool = false;

    /// Takes one from the front of `bytes`, or gives `None` if they are too few or invalid.
    fn read(bytes: &mut &'a [u8]) -> Option<Self>;

    /// Hands its bytes to `out`, piece by piece.
    fn write(&self, out: &mut impl FnMut(&[u8]));

    /// Reads a record that is all of `bytes`, with the fields that were added after pack format 1.
    /// Those that `bytes` end before keep their defaults, and unknown ones are passed over.
    #[inline]
    fn read_whole(mut bytes: &'a [u8]) -> Option<Self> {
        Self::read(&mut bytes)
    }

    /// Hands out what [`read_whole`](Self::read_whole) reads.
    fn write_whole(&self, out: &mut impl FnMut(&[u8])) {
        self.write(out);
    }
}

/// Declares a struct that is stored as its fields in order, so that the reader and the writer
/// cannot disagree. One that can grow ends with `added { .. }`, where new fields go last.
macro_rules! record {
    ($(#[$meta:meta])* pub struct $name:ident $(<$life:lifetime>)? {
        $($(#[$doc:meta])* pub $field:ident: $type:ty,)*
    } added {
        $($(#[$added_doc:meta])* pub $added:ident: $added_type:ty,)*
    }) => {
        $(#[$meta])*
        pub struct $name $(<$life>)? {
            $($(#[$doc])* pub $field: $type,)*
            $($(#[$added_doc])* pub $added: $added_type,)*
        }

        impl<'a> $crate::map::Record<'a> for $name $(<$life>)? {
            const GROWS: bool = true;

            #[inline]
            fn read(bytes: &mut &'a [u8]) -> Option<Self> {
                Some(Self {
                    $($field: $crate::map::Record::read(bytes)?,)*
                    $($added: Default::default(),)*
                })
            }

            fn write(&self, out: &mut impl FnMut(&[u8])) {
                $($crate::map::Record::write(&self.$field, out);)*
            }

            #[inline]
            fn read_whole(mut bytes: &'a [u8]) -> Option<Self> {
                let record = Self::read(&mut bytes)?;
                $(let record = match bytes {
                    [] => record,
                    _ => Self { $added: $crate::map::Record::read(&mut bytes)?, ..record },
                };)*
                Some(record)
            }

            fn write_whole(&self, out: &mut impl FnMut(&[u8])) {
                self.write(out);
                $($crate::map::Record::write(&self.$added, out);)*
            }
        }
    };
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
record!(impl MapId as u16: MapId::new, MapId::index);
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
