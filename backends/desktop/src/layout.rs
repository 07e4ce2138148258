//! Where the game's picture sits in the window.

use bblit::bitmap::{Point, Rect, Size};

/// The game's screen, centred in a window at the largest whole-number scale that fits.
///
/// Window measures are physical pixels, so game pixels stay square and even at any display density.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Layout {
    pub screen: Size,
    pub window: Size,
    pub scale: i32,
}

impl Layout {
    pub fn new(screen: Size, window: Size) -> Self {
        let scale = (window.w / screen.w).min(window.h / screen.h).max(1);
        Self { screen, window, scale }
    }

    /// The picture in window pixels. It overhangs a window that is smaller than the game's screen.
    pub fn picture(&self) -> Rect {
        let (w, h) = (self.screen.w * self.scale, self.screen.h * self.scale);
        Rect::new((self.window.w - w) / 2, (self.window.h - h) / 2, w, h)
    }

    /// The window pixels that show `rect` of the game's screen.
    pub fn to_window(self, rect: Rect) -> Rect {
        let picture = self.picture();
        let Rect { x, y, w, h } = rect;
        Rect::new(
            picture.x + x * self.scale,
            picture.y + y * self.scale,
            w * self.scale,
            h * self.scale,
        )
    }

    /// The game pixel under a window pixel, or `None` on the border.
    pub fn to_screen(self, point: Point) -> Option<Point> {
        let picture = self.picture();
        picture.contains(point).then(|| {
            Point::new((point.x - picture.x) / self.scale, (point.y - picture.y) / self.scale)
        })
    }
}

/// The scale of a new window: the largest that leaves room on the monitor for panels and a title bar.
pub(crate) fn comfortable_scale(screen: Size, monitor: Size) -> i32 {
    Layout::new(screen, Size::new(monitor.w * 4 / 5, monitor.h * 4 / 5)).scale
}

#[cfg(test)]
mod tests {
    use super::*;

    const SCREEN: Size = Size::new(320, 240);

    #[test]
    fn the_tighter_side_sets_the_scale() {
        let layout = Layout::new(SCREEN, Size::new(1920, 1080));
        assert_eq!(layout.picture(), Rect::new(320, 60, 1280, 960));
        assert_eq!(Layout::new(SCREEN, Size::new(959, 2000)).scale, 2);
    }

    #[test]
    fn a_small_window_shows_the_middle() {
        assert_eq!(
            Layout::new(SCREEN, Size::new(100, 300)).picture(),
            Rect::new(-110, 30, 320, 240)
        );
    }

    #[test]
    fn the_pointer_is_in_game_pixels_and_absent_on_the_border() {
        let layout = Layout::new(SCREEN, Size::new(1000, 740));
        assert_eq!(layout.to_screen(Point::new(20, 10)), Some(Point::new(0, 0)));
        assert_eq!(layout.to_screen(Point::new(979, 729)), Some(Point::new(319, 239)));
        assert_eq!(layout.to_screen(Point::new(19, 10)), None);
        assert_eq!(layout.to_screen(Point::new(980, 729)), None);
    }

    #[test]
    fn a_new_window_grows_with_the_monitor() {
        assert_eq!(comfortable_scale(SCREEN, Size::new(1920, 1080)), 3);
        assert_eq!(comfortable_scale(SCREEN, Size::new(3840, 2160)), 7);
        assert_eq!(comfortable_scale(SCREEN, Size::new(320, 240)), 1);
    }
}
