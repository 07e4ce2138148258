use super::line::Line;
use crate::notes::Call;
use crate::{Canvas, Point};

impl Canvas<'_> {
    /// Draws the three lines between `corners`.
    pub fn triangle(&mut self, corners: [impl Into<Point>; 3], color: u8) {
        let [a, b, c] = corners.map(Into::into);
        for (from, to) in [(a, b), (b, c), (c, a)] {
            self.line(from, to, color);
        }
    }

    /// Fills the outline that [`triangle`](Self::triangle) draws, and that outline too.
    pub fn fill_triangle(&mut self, corners: [impl Into<Point>; 3], color: u8) {
        self.fill_between(corners.map(|corner| self.locate(corner.into())), color);
    }

    fn fill_between(&mut self, [a, b, c]: [(i64, i64); 3], color: u8) {
        if self.is_noting() {
            return self.note_shape(Call::Triangle, &[a, b, c], &[color.into()]);
        }
        let edges = [Line::new(a, b), Line::new(b, c), Line::new(c, a)];
        let rows = self.rows(a.1.min(b.1).min(c.1)..a.1.max(b.1).max(c.1) + 1);
        let spans = rows.filter_map(|y| {
            let crossings = edges.iter().map(|edge| edge.columns_on(y)).filter(|c| !c.is_empty());
            Some((crossings.reduce(|a, b| a.start.min(b.start)..a.end.max(b.end))?, y))
        });
        self.fill_spans(spans, color);
    }
}
