//! TMX, TSX and TX files.

use std::rc::Rc;

use quick_xml::escape::unescape;
use quick_xml::events::{BytesStart, Event};
use quick_xml::{Reader, XmlVersion};

use super::element::{Element, File};
use crate::{Problem, Result};

pub fn parse(file: &Rc<File>) -> Result<Element> {
    let mut reader = Reader::from_str(&file.text);
    reader.config_mut().expand_empty_elements = true;
    let mut open: Vec<Element> = Vec::new();
    loop {
        let start = reader.buffer_position() as usize;
        let event = reader.read_event();
        let malformed = |error: &dyn std::error::Error| malformed(file, start, error);
        let text = match event.map_err(|error| malformed(&error))? {
            Event::Start(tag) => {
                let element = element(file, &tag)?;
                element.check_depth(open.len())?;
                open.push(element);
                continue;
            }
            Event::End(_) => match (open.pop(), open.last_mut()) {
                (Some(child), Some(parent)) => {
                    adopt(parent, child);
                    continue;
                }
                (Some(root), None) => return Ok(root),
                (None, _) => continue,
            },
            Event::Text(text) => text.xml10_content(),
            Event::CData(text) => text.xml10_content(),
            Event::GeneralRef(_) => {
                let entity = file.text.get(start..reader.buffer_position() as usize);
                unescape(entity.unwrap_or_default()).map_err(|error| malformed(&error))?
            }
            Event::Eof => return Err(cut_short(file, open.last())),
            _ => continue,
        };
        if let Some(element) = open.last_mut() {
            element.text.push_str(&text);
        }
    }
}

fn element(file: &Rc<File>, tag: &BytesStart) -> Result<Element> {
    let span = file.span_of(tag.name().0);
    let malformed = |error: &dyn std::error::Error| malformed(file, span.start, error);
    let mut element = Element::new(tag.name().0, span.clone(), file);
    // The check for repeated attributes takes quadratic time.
    for attribute in tag.attributes().with_checks(false) {
        let attribute = attribute.map_err(|error| malformed(&error))?;
        let value = attribute.normalized_value(XmlVersion::Implicit1_0);
        let value = value.map_err(|error| malformed(&error))?;
        element.set(attribute.key.0, value, file.span_of(&attribute.value));
    }
    Ok(element)
}

fn adopt(parent: &mut Element, child: Element) {
    // The oldest layer format has an element for each cell. As CSV it takes a fiftieth of the room.
    if child.name == "tile" && matches!(&*parent.name, "data" | "chunk") {
        parent.text.extend([child.word("gid").unwrap_or("0"), ","]);
    } else {
        parent.children.push(child);
    }
}

fn malformed(file: &File, at: usize, error: &dyn std::error::Error) -> Problem {
    file.problem(at..at + 1, format!("this is not valid XML: {error}"))
}

fn cut_short(file: &File, open: Option<&Element>) -> Problem {
    match open {
        Some(element) => element.problem(format!("the file ends inside this {}", element.name)),
        None => file.problem(0..1, "the file has no elements"),
    }
}
