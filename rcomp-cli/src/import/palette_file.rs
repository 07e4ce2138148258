//! Palette files: GIMP's `.gpl`, Lospec's `.hex`, Photoshop's `.act`, and `.pal` as JASC text or raw bytes.

use bblit_bitmap::Rgb;

use super::lines::{Line, decode, lines};
use crate::{Problem, Result};

const MAX_COLORS: usize = 256;
/// The bytes of a raw palette. An `.act` file may add a count and a transparent index.
const TABLE: usize = 3 * MAX_COLORS;
const TRIPLE: &str = "red, green and blue, as whole numbers from 0 to 255";

/// Reads the colours of a palette file, in their order. Names and alpha are ignored.
///
/// A header decides the format; `extension` does so for the formats that have none.
///
/// # Errors
/// If a line is not a colour, the file is cut short, or it has no colours or more than 256.
pub fn read(bytes: &[u8], extension: &str) -> Result<Vec<Rgb>> {
    let text = decode(bytes);
    let mut records = lines(&text).filter(|line| !is_comment(line.text)).peekable();
    let colors = if records.next_if(|line| starts_with(line.text, "GIMP")).is_some() {
        gimp(records)?
    } else if let Some(header) = records.next_if(|line| starts_with(line.text, "JASC-PAL")) {
        jasc(header, records)?
    } else if extension.eq_ignore_ascii_case("hex") {
        records.map(hex).collect::<Result<_>>()?
    } else if extension.eq_ignore_ascii_case("gpl") {
        return Err(Problem::new("the palette does not start with `GIMP Palette`")
            .help("make that its first line, or export it again"));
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

fn gimp<'a>(lines: impl Iterator<Item = Line<'a>>) -> Result<Vec<Rgb>> {
    let is_color = |line: &Line| {
        !["#", "Name:", "Columns:", "Channels:"].iter().any(|prefix| starts_with(line.text, prefix))
    };
    lines.filter(is_color).map(triple).collect()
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
    match u32::from_str_radix(digits, 16).map(u32::to_be_bytes) {
        Ok([_, r, g, b]) if digits.len() == 6 && !digits.starts_with('+') && is_alone => {
            Ok(Rgb::new(r, g, b))
        }
        _ => Err(line.problem("expected one colour as six hex digits, such as `ff8000`")),
    }
}

fn table(bytes: &[u8]) -> Result<Vec<Rgb>> {
    let count = match bytes.get(TABLE..) {
        Some([] | [0, 0, _, _]) => MAX_COLORS,
        Some(&[high, low, _, _]) => u16::from_be_bytes([high, low]).into(),
        _ => {
            let found = match bytes {
                [b'R', b'I', b'F', b'F', ..] => "it is a Microsoft RIFF palette".to_owned(),
                _ => format!("it has {} bytes", bytes.len()),
            };
            return Err(Problem::new(format!(
                "the palette is neither JASC text nor 768 or 772 raw bytes: {found}"
            ))
            .help("export it again, as a .gpl file for instance"));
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
            ("hex", "ff8000\nff80\n", "six hex digits"),
            ("hex", "ff8000\n#ff800\n", "six hex digits"),
            ("hex", "ff8000 000000\n", "one colour"),
            ("hex", &"000000\n".repeat(257), "257 colours"),
            ("pal", "JASC-PAL\n0100\n2\n1 2 3\n", "the count is 2"),
            ("pal", "JASC-PAL\n", "ends before"),
            ("pal", "RIFF....PAL data", "RIFF"),
            ("act", "abc", "3 bytes"),
        ] {
            let message = read(text.as_bytes(), extension).unwrap_err().to_string();
            assert!(message.contains(cause), "{message}");
        }
    }
}
