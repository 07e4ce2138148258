//! Draws the ratios as an SVG bar chart.

use std::fmt::{self, Display};

use crate::race::Row;

const LEFT: f64 = 110.0;
const TOP: usize = 34;
const ROW: usize = 20;
/// The pixels for a ratio of 1.
const UNIT: f64 = 85.0;
/// Longer bars are cut off, so that the sprite cases stay readable.
const LONGEST: u8 = 6;

pub struct Chart<'a>(pub &'a [Row]);

impl Display for Chart<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (width, bottom) = (LEFT + UNIT * f64::from(LONGEST) + 60.0, TOP + ROW * self.0.len());
        let height = bottom + 24;
        writeln!(
            f,
            r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}""#
        )?;
        writeln!(f, r#"  font-family="sans-serif" font-size="12">"#)?;
        writeln!(f, r#"<rect width="100%" height="100%" fill="white"/>"#)?;
        writeln!(
            f,
            r#"<text x="{LEFT}" y="20" font-weight="bold">Times as fast as the best peer</text>"#
        )?;
        for ratio in 1..=LONGEST {
            let (x, y) = (LEFT + UNIT * f64::from(ratio), bottom + 15);
            writeln!(f, r#"<path d="M{x} {TOP}V{bottom}" stroke="lightgray"/>"#)?;
            writeln!(f, r#"<text x="{x}" y="{y}" text-anchor="middle">{ratio}x</text>"#)?;
        }
        for (Row { case, ratio, .. }, y) in self.0.iter().zip((TOP + 3..).step_by(ROW)) {
            let (bar, baseline) = ((UNIT * ratio.min(f64::from(LONGEST) + 0.2)).round(), y + 11);
            let (name_x, ratio_x) = (LEFT - 6.0, LEFT + bar + 5.0);
            writeln!(f, r#"<text x="{name_x}" y="{baseline}" text-anchor="end">{case}</text>"#)?;
            writeln!(
                f,
                r#"<rect x="{LEFT}" y="{y}" width="{bar}" height="14" fill="steelblue"/>"#
            )?;
            writeln!(f, r#"<text x="{ratio_x}" y="{baseline}">{ratio:.1}</text>"#)?;
        }
        writeln!(f, "</svg>")
    }
}
