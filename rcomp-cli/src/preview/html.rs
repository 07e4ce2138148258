//! The two ways in which a pack's contents enter the page.

use std::fmt::{self, Display, Write};

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use bblit_bitmap::Size;

use crate::extract;
use crate::source::Rgba;

/// Text that stays text, in an element or in a quoted attribute.
pub(super) struct Text<'a>(pub &'a str);

impl Display for Text<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.chars().try_for_each(|c| match c {
            '&' => f.write_str("&amp;"),
            '<' => f.write_str("&lt;"),
            '>' => f.write_str("&gt;"),
            '"' => f.write_str("&quot;"),
            '\'' => f.write_str("&#39;"),
            _ if c.is_control() => f.write_char(char::REPLACEMENT_CHARACTER),
            _ => f.write_char(c),
        })
    }
}

/// A picture as a URL that holds it.
pub(super) fn data_url(size: Size, pixels: &[Rgba]) -> String {
    format!("data:image/png;base64,{}", BASE64_STANDARD.encode(extract::png(size, pixels)))
}
