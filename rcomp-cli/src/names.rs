//! What the names of files say: sizes, frame numbers and order.

use bblit_bitmap::Size;

/// Reads `16x28`. Both sides must be positive.
pub fn parse_size(text: &str) -> Option<Size> {
    let side = |digits: &str| digits.trim().parse().ok().filter(|&side: &i32| side > 0);
    let (w, h) = text.split_once(['x', 'X', '×'])?;
    Some(Size::new(side(w)?, side(h)?))
}

/// Splits `hero_16x28` into `hero_` and the size, which may also be in brackets.
pub fn split_size(stem: &str) -> Option<(&str, Size)> {
    let is_digit = |c: char| c.is_ascii_digit();
    let stem = stem.strip_suffix([')', ']']).unwrap_or(stem);
    let rest = stem.trim_end_matches(is_digit).trim_end().strip_suffix(['x', 'X', '×'])?;
    let rest = rest.trim_end().trim_end_matches(is_digit);
    Some((rest, parse_size(&stem[rest.len()..])?))
}

/// The size of a cell, if a file's name ends in one. Smaller numbers count something else, such
/// as the screens of the room `3x1.png`.
pub fn cell_size(name: &str) -> Option<Size> {
    split_size(stem(name)).map(|(_, size)| size).filter(|size| size.w.min(size.h) >= 4)
}

/// A name without its folders.
pub fn file_name(name: &str) -> &str {
    name.rsplit('/').next().unwrap_or(name)
}

/// A name without its extension.
pub fn stem(name: &str) -> &str {
    let split = name.rsplit_once('.');
    split.filter(|(_, extension)| !extension.contains('/')).map_or(name, |(stem, _)| stem)
}

/// The extensions of the still images that packers read and write.
pub const IMAGE_EXTENSIONS: [&str; 6] = ["png", "bmp", "gif", "jpg", "jpeg", "tga"];

/// A frame's name without the extension of the file that it was packed from. Any other dot is
/// part of the name, as in `walk.01`.
pub fn frame_stem(name: &str) -> &str {
    let sources = IMAGE_EXTENSIONS.iter().chain(&["ase", "aseprite", "psd", "svg", "webp"]);
    let is_source =
        |extension: &str| sources.clone().any(|known| extension.eq_ignore_ascii_case(known));
    name.rsplit_once('.')
        .filter(|(_, extension)| is_source(extension))
        .map_or(name, |(stem, _)| stem)
}

/// Orders names as people count: `a_2` comes before `a_10`.
pub fn natural_key(name: &str) -> (Vec<(usize, Vec<u8>)>, String) {
    let runs = name.as_bytes().chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit());
    let key = |run: &[u8]| {
        if !run[0].is_ascii_digit() {
            return (usize::MAX, run.to_vec());
        }
        let digits: Vec<u8> = run.iter().copied().skip_while(|&digit| digit == b'0').collect();
        (digits.len(), digits)
    };
    (runs.map(key).collect(), name.to_owned())
}

/// Splits `run (10)` into `run (` and the digits.
pub fn split_number(stem: &str) -> Option<(&str, &str)> {
    let rest = stem.trim_end_matches(')');
    let (before, digits) = rest.split_at(rest.trim_end_matches(|c: char| c.is_ascii_digit()).len());
    (!digits.is_empty()).then_some((before, digits))
}

/// The name that a numbered frame shares with the others: `knight/run` for `knight/run_f10`.
pub fn run_name(stem: &str) -> &str {
    let is_gap = |c: char| matches!(c, '_' | '-' | ' ' | '.' | '(');
    let stem = split_number(stem).map_or(stem.trim_end_matches(')'), |(before, _)| before);
    let stem = stem.strip_suffix('f').filter(|rest| rest.ends_with(is_gap)).unwrap_or(stem);
    stem.trim_end_matches(is_gap).trim_end_matches('/')
}
