//! What the names of files say: sizes, frame numbers and order.

use bblit_bitmap::Size;

/// Reads `16x28`. Both sides must be positive.
pub fn parse_size(text: &str) -> Option<Size> {
    let side = |digits: &str| digits.trim().parse().ok().filter(|&side: &i32| side > 0);
    let (w, h) = text.split_once(['x', 'X', '×'])?;
    Some(Size::new(side(w)?, side(h)?))
}

/// Splits `hero_16x28` into `hero_` and the size.
pub fn split_size(stem: &str) -> Option<(&str, Size)> {
    let is_digit = |c: char| c.is_ascii_digit();
    let rest = stem.trim_end_matches(is_digit).strip_suffix(['x', 'X'])?.trim_end_matches(is_digit);
    Some((rest, parse_size(&stem[rest.len()..])?))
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

/// The name that a numbered frame shares with the others: `knight/run` for `knight/run_f10.png`.
pub fn run_name(name: &str) -> String {
    let is_gap = |c: char| matches!(c, '_' | '-' | ' ' | '.' | '(');
    let stem = stem(name).trim_end_matches(')').trim_end_matches(|c: char| c.is_ascii_digit());
    let stem = stem.strip_suffix('f').filter(|rest| rest.ends_with(is_gap)).unwrap_or(stem);
    match stem.trim_end_matches(is_gap).trim_end_matches('/') {
        "" => "frames".to_owned(),
        run => run.to_owned(),
    }
}
