//! Reading JSON, with the place of any fault.

use serde::Deserialize;

use crate::{Problem, Result};

/// The `T` that `text` holds.
pub fn parse<'a, T: Deserialize<'a>>(text: &'a str) -> Result<T> {
    serde_json::from_str(text).map_err(|error| {
        let lines = text.split_inclusive('\n').take(error.line().saturating_sub(1));
        let at = lines.map(str::len).sum::<usize>() + error.column().saturating_sub(1);
        let fault =
            if error.is_data() { "this is not as expected" } else { "this is not valid JSON" };
        Problem::new(format!("{fault}: {:.200}", error.to_string())).at(text, at..at + 1)
    })
}
