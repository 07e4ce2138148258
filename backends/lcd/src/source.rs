//! What can be presented.

use bblit_bitmap::{BitmapRef, Canvas, Orientation, Palette, Size};

/// A frame that can be drawn a piece at a time.
///
/// The engine's frames are sources (feature `engine`), and so is a [`Picture`]. Implement it to
/// draw from a loop of your own with no framebuffer.
pub trait Source {
    /// The size of the whole frame.
    fn size(&self) -> Size;

    /// The colours to show it in.
    fn palette(&self) -> &Palette;

    /// Draws every pixel that `canvas` covers, in screen coordinates.
    ///
    /// It is called once with a canvas that only takes notes, and then once for each piece that has
    /// changed. It must give the same picture each time.
    fn draw(&self, canvas: &mut Canvas);
}

/// A finished bitmap and its palette. All of it is compared on each frame.
#[derive(Clone, Copy, Debug)]
pub struct Picture<'a> {
    bitmap: BitmapRef<'a>,
    palette: &'a Palette,
}

impl<'a> Picture<'a> {
    /// Pairs them. Every pixel is shown, even if the bitmap has a transparent index.
    pub fn new(bitmap: impl Into<BitmapRef<'a>>, palette: &'a Palette) -> Self {
        Self { bitmap: bitmap.into().with_key(None), palette }
    }
}

impl Source for Picture<'_> {
    fn size(&self) -> Size {
        self.bitmap.size()
    }

    fn palette(&self) -> &Palette {
        self.palette
    }

    fn draw(&self, canvas: &mut Canvas) {
        canvas.blit(self.bitmap, (0, 0), Orientation::default());
    }
}
