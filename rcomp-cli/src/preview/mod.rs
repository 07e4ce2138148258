//! `rcomp preview`: a whole pack on one page, which needs no other file.

mod card;
mod html;
mod map;
mod sheet;
mod sound;

use std::collections::HashMap;
use std::fmt::Write;

use bblit_pack::{Kind, Pack};
use rayon::prelude::*;

use self::html::Text;
use crate::Result;
use crate::inspect::{self, Entry};
use crate::report::Count;

const SECTIONS: [(Kind, &str); 9] = [
    (Kind::Sheet, "Sheets"),
    (Kind::Image, "Images"),
    (Kind::Animation, "Scripts"),
    (Kind::Map, "Maps"),
    (Kind::Font, "Fonts"),
    (Kind::Palette, "Palettes"),
    (Kind::Sound, "Sounds"),
    (Kind::Music, "Music"),
    (Kind::Raw, "Raw files"),
];

const STYLE: &str = include_str!("style.css");
const CONTROLS: &str = include_str!("controls.html");
const SCRIPT: &str = concat!(include_str!("page.js"), include_str!("maps.js"));

/// The HTML of a page that shows every asset of `pack`, drawn as a game would draw it.
///
/// # Errors
/// If an asset is damaged.
pub fn page(pack: &Pack<&[u8]>, title: &str) -> Result<String> {
    let entries = inspect::listing(pack)?;
    let (shown, scripts) = attach_scripts(&entries);
    let repeats = map::repeated_tilesets(pack, &entries)?;

    let (mut links, mut sections) = (String::new(), String::new());
    for (kind, heading) in SECTIONS {
        let members: Vec<_> = shown.iter().filter(|entry| entry.kind == kind.name()).collect();
        if members.is_empty() {
            continue;
        }
        let cards: String = match kind {
            Kind::Map => map::cards(pack, members.iter().map(|entry| **entry))?,
            _ => {
                let scripts_of =
                    |entry: &Entry| scripts.get(&entry.id).map_or(&[][..], Vec::as_slice);
                let card = |entry: &&&Entry| match &entry.picture {
                    _ if repeats.contains_key(&entry.id) => Ok(card::card(
                        entry,
                        &format!("the same as asset {}", repeats[&entry.id]),
                        "",
                    )),
                    Some(picture) => sheet::card(pack, entry, picture, scripts_of(entry)),
                    None if kind == Kind::Font => card::font(pack, entry),
                    None if kind == Kind::Palette => card::palette(pack, entry),
                    None if entry.seconds.is_some() => sound::player(pack, entry),
                    None => Ok(card::plain(entry)),
                };
                members.par_iter().map(card).collect::<Result<_>>()?
            }
        };
        _ = write!(links, r##"<a href="#{kind}">{heading} <small>{}</small></a>"##, members.len());
        _ = writeln!(sections, "<section id=\"{kind}\"><h2>{heading}</h2>\n{cards}</section>");
    }

    let rate = pack.tick_rate();
    let (title, assets, bytes) =
        (Text(title), Count(entries.len(), "asset"), Count(pack.as_bytes().len(), "byte"));
    Ok(format!(
        r#"<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width">
<title>{title}</title>
<style>{STYLE}</style>
<header><h1>{title} <small>{assets}, {bytes}</small></h1><nav>{links}</nav><form>{CONTROLS}
<label>Ticks a second <input name="rate" type="number" min="1" max="1000" value="{rate}"></label></form></header>
{sections}<script>{SCRIPT}</script>
</html>
"#
    ))
}

/// The entries that get a card of their own, and by sheet id the scripts that play on that sheet's card.
fn attach_scripts(entries: &[Entry]) -> (Vec<&Entry>, HashMap<u16, Vec<&Entry>>) {
    let pictures = entries.iter().rev().filter(|entry| entry.picture.is_some());
    let sheets: HashMap<_, _> = pictures.map(|sheet| (&sheet.name, sheet.id)).collect();
    let (mut shown, mut scripts) = (Vec::new(), HashMap::<_, Vec<_>>::new());
    for entry in entries {
        match sheets.get(&entry.name).filter(|_| entry.ops.is_some()) {
            Some(&sheet) => scripts.entry(sheet).or_default().push(entry),
            None => shown.push(entry),
        }
    }
    (shown, scripts)
}
