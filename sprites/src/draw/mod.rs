//! Drawing a list, whole or in bands.
//!
//! [`settle`] records what each viewport shows in a [`list`], in the order that [`sort`] gives.
//! [`view`] draws from that record, as often as it is asked to.

mod effects;
mod list;
mod settle;
mod sort;
mod view;

pub(crate) use effects::Effects;
pub use effects::{Painter, Recolor};
pub(crate) use list::DrawList;
pub(crate) use sort::Sorter;
pub use view::SpriteView;
