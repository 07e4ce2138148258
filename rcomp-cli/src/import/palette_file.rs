//! Palette files: GIMP's `.gpl`, Lospec's `.hex`, Adobe's `.act` and `.ase`, and `.pal` as JASC
//! text or raw bytes.

use std::path::Path;

use bblit_bitmap::Rgb;

use super::adobe_swatches;
use super::lines::{Line, lines};
use crate::{Problem, Result, source};

const MAX_COLORS: usize = 256;
/// The bytes of a raw palette. An `.act` file may add a count and a transparent index.
const TABLE: usize = 3 * MAX_COLORS;
const EXPORT: &str = "export it again, as a .gpl file for instance";
const TRIPLE: &str = "red, green and blue, as whole numbers from 0 to 255";

/// Reads the palette file at `path`.
pub fn open(path: &Path) -> Result<Vec<Rgb>> {
    read(&source::read(path)?, &source::extension(path)).map_err(|problem| problem.in_file(path))
}

/// Reads the colours of a palette file, in their order. Names and alpha are ignored.
///
/// A header decides the format; `extension` does so for the formats that have none.
///
/// # Errors
/// If a line is not a colour, the file is cut short, or it has no colours or more than 256.
pub fn read(bytes: &[u8], extension: &str) -> Result<Vec<Rgb>> {
    let text = source::lossy_text(bytes);
    let mut records = lines(&text).filter(|line| !is_comment(line.text)).peekable();
    let colors = if bytes.starts_with(adobe_swatches::SIGNATURE) {
        adobe_swatches::read(bytes)?
    } else if records.next_if(|line| starts_with(line.text, "GIMP")).is_some() {
        gimp(records, text.ends_with(['\n', '\r']))?
    } else if let Some(header) = records.next_if(|line| starts_with(line.text, "JASC-PAL")) {
        jasc(header, records)?
    } else if extension.eq_ignore_ascii_case("hex") {
        records.map(hex).collect::<Result<_>>()?
    } else if extension.eq_ignore_ascii_case("gpl") {
        return Err(Problem::new("the palette does not start with `GIMP Palette`")
            .help("make that its first line, or export it again"));
    } else if bytes.starts_with(b"RIFF") {
        return Err(Problem::new("a Microsoft RIFF palette is not supported").help(EXPORT));
    } else {
        return table(bytes);
    };
    match colors.len() {
        0 => Err(Problem::new("the palette has no colours").help("add some, or export it again")),
        1..=MAX_COLORS => Ok(colors),
        count => Err(Problem::new(format!("the palette has {count} colours; the limit is 256"))
            .help("remove some, or split it into several files")),
    }
}

fn starts_with(line: &str, prefix: &str) -> bool {
    line.get(..prefix.len()).is_some_and(|start| start.eq_ignore_ascii_case(prefix))
}

/// `#` also starts a colour, so one with nothing but hex digits after it is no comment.
fn is_comment(line: &str) -> bool {
    let first = line.split_whitespace().next().and_then(|word| word.strip_prefix('#'));
    let is_words =
        |word: &str| word.len() < 3 || !word.starts_with(|c: char| c.is_ascii_hexdigit());
    line.starts_with(';') || line.starts_with("//") || first.is_some_and(is_words)
}

fn triple(line: Line) -> Result<Rgb> {
    line.numbers(TRIPLE).map(|[r, g, b]| Rgb::new(r, g, b))
}

/// The format has no count and no end mark, but Lospec puts a count in a comment. People leave that
/// as it is when they delete a colour, so it is believed only if the file stops in mid-line.
fn gimp<'a>(lines: impl Iterator<Item = Line<'a>>, ends_a_line: bool) -> Result<Vec<Rgb>> {
    let (remarks, colors): (Vec<_>, Vec<_>) = lines.partition(|line| {
        ["#", "Name:", "Columns:", "Channels:"].iter().any(|prefix| starts_with(line.text, prefix))
    });
    let stated =
        remarks.iter().find_map(|line| line.text.strip_prefix("#Colors:")?.trim().parse().ok());
    if let Some(stated) = stated.filter(|&stated: &usize| stated > colors.len() && !ends_a_line) {
        let message =
            format!("the palette is cut short, with {} of its {stated} colours", colors.len());
        return Err(Problem::new(message).help("download it again, or correct its `#Colors:` line"));
    }
    colors.into_iter().map(triple).collect()
}

fn jasc<'a>(header: Line, mut lines: impl Iterator<Item = Line<'a>>) -> Result<Vec<Rgb>> {
    let stated =
        lines.nth(1).ok_or_else(|| header.problem("the file ends before its count of colours"))?;
    let [count]: [usize; 1] = stated.numbers("the count of colours")?;
    let colors = lines.map(triple).collect::<Result<Vec<_>>>()?;
    if colors.len() != count {
        return Err(
            stated.problem(format!("the count is {count}, but {} colours follow", colors.len()))
        );
    }
    Ok(colors)
}

fn hex(line: Line) -> Result<Rgb> {
    let (word, rest) = line.split_word();
    let digits = word.trim_start_matches('#').trim_start_matches("0x");
    let is_alone = rest.text.is_empty() || is_comment(rest.text);
    let color = source::parse_rgb(digits).filter(|_| is_alone);
    color.ok_or_else(|| line.problem("expected one colour as six hex digits, such as `ff8000`"))
}

fn table(bytes: &[u8]) -> Result<Vec<Rgb>> {
    let count = match bytes.get(TABLE..) {
        Some([] | [0, 0, _, _]) => MAX_COLORS,
        Some(&[high, low, _, _]) => u16::from_be_bytes([high, low]).into(),
        _ => {
            let message = format!(
                "the palette has {} bytes, and is neither JASC text nor 768 or 772 raw bytes",
                bytes.len()
            );
            return Err(Problem::new(message).help(EXPORT));
        }
    };
    Ok(bytes[..TABLE]
        .as_chunks()
        .0
        .iter()
        .take(count)
        .map(|&[r, g, b]| Rgb::new(r, g, b))
        .collect())
}

#[cfg(test)]
mod tests {
    use super::*;

    const COLORS: [Rgb; 3] = [Rgb::new(255, 128, 0), Rgb::new(1, 2, 3), Rgb::new(255, 128, 0)];

    #[test]
    fn every_text_form_gives_the_same_colours_however_it_is_saved() {
        for (extension, text) in [
            (
                "gpl",
                "GIMP Palette\nName: Été\nColumns: 3\n#\n255 128   0\tor\n#add\n  1 2 3\n255 128 0 9",
            ),
            ("GPL", "GIMP Palette\nChannels: RGBA\n255 128 0 255 a\n1 2 3 0 b\n255 128 0 255 c\n"),
            ("gpl", "GIMP Palette\n#Colors: 3\n255 128 0\n1 2 3\n255 128 0"),
            ("hex", "; sunset\nff8000\n# dark\n#010203 ; night\n0xFF8000\n"),
            ("pal", "JASC-PAL\n0100\n3\n255 128 0\n1 2 3\n255 128 0\n"),
            ("pal", "JASC-PAL\n0100\n3\n255 128 0 255\n1 2 3 255\n255 128 0 0\n"),
        ] {
            for ending in ["\n", "\r\n", "\r", " \n\n\t"] {
                for start in ["", "\u{feff}", "\n"] {
                    let saved = format!("{start}{}", text.replace('\n', ending));
                    assert_eq!(read(saved.as_bytes(), extension).unwrap(), COLORS, "{saved:?}");
                }
            }
        }
    }

    #[test]
    fn a_colour_can_be_deleted_without_correcting_the_comment_that_counts_them() {
        assert_eq!(read(b"GIMP Palette\n#Colors: 2\n1 2 3\n", "gpl").unwrap(), [COLORS[1]]);
    }

    #[test]
    fn a_raw_table_has_256_colours_unless_it_states_a_count() {
        let mut table = vec![255, 128, 0, 1, 2, 3, 255, 128, 0];
        table.resize(TABLE, 0);
        for extension in ["act", "pal"] {
            let colors = read(&table, extension).unwrap();
            assert_eq!((&colors[..3], colors.len()), (&COLORS[..], 256));
        }
        table.extend([0, 3, 0xff, 0xff]);
        assert_eq!(read(&table, "act").unwrap(), COLORS);
    }

    #[test]
    fn a_bad_palette_is_refused_with_its_cause() {
        for (extension, text, cause) in [
            ("gpl", "", "GIMP Palette"),
            ("gpl", "GIMP Palette\n", "no colours"),
            ("gpl", "GIMP Palette\n1 2 256\n", "0 to 255"),
            ("gpl", "GIMP Palette\n#Colors: 3\n1 2 3\n255 128 2", "cut short"),
            ("hex", "ff8000\nff80\n", "six hex digits"),
            ("hex", "ff8000\n#ff800\n", "six hex digits"),
            ("hex", "ff8000 000000\n", "one colour"),
            ("hex", &"000000\n".repeat(257), "257 colours"),
            ("pal", "JASC-PAL\n0100\n2\n1 2 3\n", "the count is 2"),
            ("pal", "JASC-PAL\n", "ends before"),
            ("pal", &format!("{:768}", "RIFF....PAL data"), "RIFF"),
            ("act", "abc", "3 bytes"),
        ] {
            let message = read(text.as_bytes(), extension).unwrap_err().to_string();
            assert!(message.contains(cause), "{message}");
        }
    }
}
