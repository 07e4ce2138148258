//! Pictures as ASCII art, so that a test shows what it expects.
//!
//! ```
//! use bblit_bitmap::{Orientation, assert_art, testing::art};
//!
//! let arrow = art(["12.", "3.."]);
//! let mut screen = art(["999", "999"]);
//! screen.canvas().blit(&arrow, (0, 0), Orientation::FLIP);
//! assert_art!(screen, ["921", "993"]);
//! ```

use alloc::string::String;
use alloc::vec::Vec;

use crate::{Bitmap, BitmapRef};

/// Makes a bitmap from rows of text: `.` is index 0 and transparent, and `1` to `9` and `a` to
/// `z` are 1 to 35.
///
/// # Panics
/// On any other character, or if the rows differ in length.
#[track_caller]
pub fn art<const N: usize>(rows: [&str; N]) -> Bitmap {
    let width = rows.first().map_or(0, |row| row.len());
    assert!(rows.iter().all(|row| row.len() == width), "rows of art must be equally long");
    let index = |x: i32, y: i32| match char::from(rows[y as usize].as_bytes()[x as usize]) {
        '.' => 0,
        digit => digit.to_digit(36).expect("art is made of `.`, digits and letters") as u8,
    };
    Bitmap::from_fn((width as i32, N as i32), index).expect("art is small").with_key(0)
}

/// The rows that [`art`] would read, with `#` for any index over 35.
pub fn to_art<'a>(bitmap: impl Into<BitmapRef<'a>>) -> Vec<String> {
    let symbol = |&index: &u8| match index {
        0 => '.',
        _ => char::from_digit(index.into(), 36).unwrap_or('#'),
    };
    bitmap.into().rows().map(|row| row.iter().map(symbol).collect()).collect()
}

/// Asserts that a [`Bitmap`] matches rows of [`art`], and shows both if not.
#[macro_export]
macro_rules! assert_art {
    ($bitmap:expr, $rows:expr $(,)?) => {{
        let (found, expected) = ($crate::testing::to_art(&$bitmap).join("\n"), $rows.join("\n"));
        assert!(found == expected, "the pictures differ\nfound:\n{found}\nexpected:\n{expected}");
    }};
}
