//! However a map is saved, it is the same map.

use std::io::Write;

use base64::prelude::*;
use bblit_bitmap::Orientation;
use flate2::Compression;
use flate2::write::{GzEncoder, ZlibEncoder};
use ruzstd::encoding::{CompressionLevel, compress_to_vec};

use super::*;
use crate::import::tiled::is_map;

const FLIPPED_3: u32 = 0x8000_0003;

#[test]
fn every_encoding_gives_the_same_cells() {
    let folder = Folder::new();
    let csv = folder
        .compile(with_data(&format!("<data encoding='csv'>\n1,0,\n{FLIPPED_3},4\n</data>")))
        .unwrap();
    assert_eq!(ids(&view(&csv), 0), [[1, 0], [3, 4]]);
    let layer = view(&csv).layers.iter().next().unwrap();
    assert_eq!(layer.cells.get(Point::new(0, 1)).orientation(), Orientation::FLIP);

    let xml =
        format!("<data><tile gid='1'/><tile/><tile gid='{FLIPPED_3}'/><tile gid='4'/></data>");
    assert_eq!(folder.compile(with_data(&xml)).unwrap().payload, csv.payload);

    let raw = [1, 0, FLIPPED_3, 4].map(u32::to_le_bytes).concat();
    let mut zlib = ZlibEncoder::new(Vec::new(), Compression::default());
    let mut gzip = GzEncoder::new(Vec::new(), Compression::default());
    zlib.write_all(&raw).and(gzip.write_all(&raw)).unwrap();
    let zstd = compress_to_vec(&*raw, CompressionLevel::Fastest);
    for (name, bytes) in [
        ("", raw),
        ("zlib", zlib.finish().unwrap()),
        ("gzip", gzip.finish().unwrap()),
        ("zstd", zstd),
    ] {
        let text = BASE64_STANDARD.encode(bytes);
        let xml = with_data(&format!(
            "<data encoding='base64' compression='{name}'>\r\n {text}\r\n</data>"
        ));
        let json = format!(
            r#"{{"width":2,"height":2,"tilewidth":2,"tileheight":2,
            "tilesets":[{{"firstgid":1,"tilewidth":2,"tileheight":2,"image":"t.png"}}],
            "layers":[{{"type":"tilelayer","name":"a","encoding":"base64","compression":"{name}","data":"{text}"}}]}}"#
        );
        for file in [xml, json] {
            assert_eq!(folder.compile(&file).unwrap().payload, csv.payload, "{file}");
        }
    }
}

const FULL_TMX: &str = r##"<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE map SYSTEM "http://mapeditor.org/dtd/1.0/map.dtd">
<map orientation="orthogonal" width="2" height="1" tilewidth="2" tileheight="2" backgroundcolor="#102030">
 <properties><property name="story">Café &amp;
crème</property></properties>
 <tileset firstgid="1" name="t" tilewidth="2" tileheight="2">
  <image source="t.png" trans="0ac800"/>
  <tile id="1" type="wall">
   <properties><property name="solid" type="bool" value="true"/></properties>
   <animation><frame tileid="2" duration="50"/></animation>
  </tile>
  <tile id="3"><properties><property name="worth" type="float" value="2"/></properties></tile>
 </tileset>
 <layer name="a" width="2" height="1"><data encoding="csv">2,4</data></layer>
 <objectgroup name="b">
  <object id="1" name="path" x="1.5" y="2"><polyline points="0,0 3,-4.5"/></object>
  <object id="2" class="pool" width="3" height="1" visible="0"><ellipse/></object>
 </objectgroup>
</map>"##;

/// The JSON form of [`FULL_TMX`], but for the parts that changed in Tiled 1.2.
fn full_json(properties: &str, tiles: &str) -> String {
    format!(
        r##"{{ "orientation":"orthogonal", "width":2, "height":1.0, "tilewidth":2, "tileheight":2,
        "backgroundcolor":"#102030", "properties":{properties},
        "tilesets":[{{ "firstgid":1, "name":"t", "tilewidth":2, "tileheight":2, "image":".\/t.png",
            "transparentcolor":"#0ac800", {tiles} }}],
        "layers":[
            {{ "type":"tilelayer", "name":"a", "width":2, "height":1, "x":0, "y":0, "data":[2, 4] }},
            {{ "type":"objectgroup", "name":"b", "objects":[
                {{ "id":1, "name":"path", "x":1.5, "y":2, "polyline":[{{"x":0,"y":0}}, {{"x":3,"y":-4.5}}] }},
                {{ "id":2, "type":"pool", "width":3, "height":1, "visible":false, "ellipse":true }} ] }} ] }}"##
    )
}

#[test]
fn tmx_and_json_of_any_age_or_encoding_agree() {
    let new = full_json(
        r#"[{"name":"story", "type":"string", "value":"Caf\u00e9 &\ncrème"}]"#,
        r#""tiles":[
            {"id":1, "type":"wall", "animation":[{"tileid":2, "duration":50}],
             "properties":[{"name":"solid", "type":"bool", "value":true}]},
            {"id":3, "properties":[{"name":"worth", "type":"float", "value":2}]}]"#,
    );
    let old = full_json(
        r#"{"story":"Café &\ncrème"}"#,
        r#""tiles":{"1":{"type":"wall", "animation":[{"tileid":2, "duration":50}]}},
        "tileproperties":{"1":{"solid":true}, "3":{"worth":2}},
        "tilepropertytypes":{"3":{"worth":"float"}}"#,
    );
    let folder = Folder::new();
    let expected = folder.compile(FULL_TMX).unwrap();
    assert_eq!(view(&expected).properties.text("story"), Some("Café &\ncrème"));

    for text in [FULL_TMX, &new, &old] {
        let windows = format!("\u{feff}\r\n{}\r\n\r\n", text.replace('\n', "\r\n"));
        let utf16: Vec<u8> = windows.encode_utf16().flat_map(u16::to_le_bytes).collect();
        for file in [text.as_bytes(), windows.as_bytes(), &utf16] {
            let found = folder.compile(file).unwrap();
            assert_eq!(format!("{:?}", view(&found)), format!("{:?}", view(&expected)));
            assert_eq!(found.tilesets[0].image, expected.tilesets[0].image);
            assert_eq!(is_map(file), text != FULL_TMX);
        }
    }
}

#[test]
fn each_path_is_resolved_from_the_file_that_holds_it() {
    let folder = Folder::new();
    folder.image("art/héros.png", 4, 2);
    folder.write(
        "sets/a.tsj",
        r#"{"type":"tileset","tilewidth":2,"tileheight":2,"image":"..\\art\\héros.png"}"#,
    );
    let layer = "<layer><data encoding='csv'>1,4,5,6</data></layer>";
    let compiled = folder
        .compile(tmx(&format!("{TILESET}<tileset firstgid='5' source='sets/a.tsj'/>{layer}")))
        .unwrap();
    let sixth = view(&compiled).tiles.get(6).unwrap();
    assert_eq!((sixth.tileset, sixth.cell, compiled.files.len()), (1, 1, 3));
}

#[test]
fn other_json_is_no_map_but_a_damaged_map_is() {
    assert!(!is_map(br#"{"type":"tileset","grid":{"orientation":"orthogonal"}}"#));
    assert!(!is_map(b"[1,2,3]") && !is_map(b"") && !is_map(b"{ // settings\n}"));
    assert!(is_map(br#"{"height":2,"infinite":false,"layers":[{"data":[1,"#));
    assert!(is_map(br#"{"height":2,"layers":[{"data":[1,"#));
    assert!(!is_map(br#"{"frames":{},"meta":{"size":{"height":2},"layers":[{"name":"#));
    assert!(is_map(b"{\"orientation\":\"\",\"layers\":[\"H\xe9ros\"],\"tilesets\":[]}"));
}
