//! What the parts of a map become.

use bblit_bitmap::{Orientation, Rect, Size};
use bblit_pack::map::{Attributes, Shape, Tile, Value};
use glam::Vec2;

use super::*;

const CELLS: &str = "<data encoding='csv'>1,2,0,2</data>";

fn ticked(name: &str) -> String {
    format!("<properties><property name='{name}' type='bool' value='true'/></properties>")
}

#[test]
fn flip_bits_are_the_turns_that_tiled_shows() {
    let data = format!(
        "<data encoding='csv'>{},{},{},{}</data>",
        0xa000_0001u32, 0x6000_0001, 0xc000_0001u32, 0x3000_0001
    );
    let compiled = Folder::new().compile(with_data(&data)).unwrap();
    let mut tiles = [Tile::NONE; 4];
    let cells = view(&compiled).layers.iter().next().unwrap().cells;
    (0..).zip(tiles.chunks_mut(2)).for_each(|(y, row)| cells.read_row(Point::new(0, y), row));
    let turns = [
        Orientation::ROTATE_RIGHT,
        Orientation::ROTATE_LEFT,
        Orientation::FLIP_FLOP,
        Orientation::TRANSPOSE,
    ];
    assert_eq!(tiles, turns.map(|turn| Tile::new(1).turned(turn)));
}

#[test]
fn an_infinite_map_starts_at_its_chunks_and_objects_stay_on_their_tiles() {
    let compiled = Folder::new().compile(tmx(&format!(
        "{TILESET}<layer width='99' height='99'><data encoding='csv'>
            <chunk x='-2' y='-1' width='2' height='1'>1,2</chunk>
            <chunk x='0' y='0' width='1' height='1'>3</chunk>
        </data></layer>
        <layer width='99' height='99'><data encoding='csv'/></layer>
        <objectgroup>
            <object x='0' y='0' width='2' height='2'/>
            <object x='0' y='2' gid='3'/>
        </objectgroup>"
    )));
    let compiled = compiled.unwrap();
    let map = view(&compiled);
    assert_eq!((map.origin, map.size), (Point::new(-4, -2), Size::new(3, 2)));
    assert_eq!(ids(&map, 0), [[1, 2, 0], [0, 0, 3]]);
    assert_eq!(
        Vec::from_iter(map.objects().map(|object| object.rect())),
        [Rect::new(4, 2, 2, 2); 2]
    );
}

#[test]
fn a_turned_tile_object_keeps_its_anchor() {
    let objects = "<objectgroup offsetx='1'><object gid='1' x='10' y='20' width='4' height='8' rotation='90'/></objectgroup>";
    let compiled = Folder::new().compile(tmx(&format!("{TILESET}{objects}"))).unwrap();
    let corner = view(&compiled).objects().next().unwrap().position;
    assert!(corner.abs_diff_eq(Vec2::new(19.0, 20.0), 1e-4), "{corner}");
}

#[test]
fn an_object_inherits_from_its_template_and_its_tile() {
    let folder = Folder::new();
    let tile = format!("<tile id='1' class='gem'>{}</tile>", ticked("shiny"));
    folder.write(
        "t.tsx",
        format!("<tileset tilewidth='2' tileheight='2'><image source='t.png'/>{tile}</tileset>"),
    );
    folder.write(
        "kinds/gem.tx",
        "<template><tileset firstgid='1' source='../t.tsx'/><object name='ruby' gid='2' width='6' height='6'>
        <properties><property name='worth' type='int' value='1'/><property name='hue' value='red'/></properties>
        </object></template>",
    );
    let compiled = folder.compile(tmx(&format!(
        "{TILESET}<tileset firstgid='5' source='t.tsx'/><objectgroup>
        <object template='kinds/gem.tx' y='6' width='3'><properties>
            <property name='worth' type='int' value='5'/>
            <property name='loot' type='class'><properties>
                <property name='keys' type='list'><item type='object' value='7'/></property>
            </properties></property>
        </properties></object></objectgroup>"
    )));
    let compiled = compiled.unwrap();
    let gem = view(&compiled).objects().next().unwrap();
    assert_eq!((gem.name, gem.class, gem.shape), ("ruby", "gem", Shape::Tile(Tile::new(6))));
    assert_eq!((gem.rect(), compiled.tilesets.len()), (Rect::new(0, 0, 3, 6), 2));
    let properties = gem.properties;
    assert_eq!((properties.int("worth"), properties.text("hue")), (Some(5), Some("red")));
    assert_eq!(properties.value("loot.keys.0"), Some(Value::Object(7)));
    assert!(properties.flag("shiny"));
}

#[test]
fn ticked_properties_become_attributes() {
    let tiles = format!(
        "<tile id='0'>{}</tile><tile id='1'>{}</tile></tileset>",
        ticked("One way"),
        ticked("lava")
    );
    let layer = format!("<layer>{}{CELLS}</layer>", ticked("Solid"));
    let compiled =
        Folder::new().compile(tmx(&(TILESET.replace("</tileset>", &tiles) + &layer))).unwrap();
    let map = view(&compiled);
    assert_eq!(Vec::from_iter(map.attribute_names), ["solid", "one_way", "lava"]);
    assert_eq!([1, 2, 3].map(|id| map.tiles.get(id).unwrap().attributes.bits()), [2, 4, 0]);
    assert_eq!(map.layers.iter().next().unwrap().settings.attributes, Attributes::SOLID);
}

#[test]
fn groups_pass_their_settings_down() {
    let compiled = Folder::new().compile(tmx(&format!(
        "{TILESET}<group offsetx='3' parallaxx='0.5' visible='0'>
            <properties><property name='priority' type='int' value='4'/></properties>
            <layer offsetx='1.6' parallaxx='0.5'>{}{CELLS}</layer>
            <imagelayer repeaty='1'><image source='t.png'/></imagelayer>
        </group>",
        ticked("wrap_x")
    )));
    let compiled = compiled.unwrap();
    let [tiles, image] = Vec::from_iter(view(&compiled).layers).try_into().unwrap();
    let settings = tiles.settings;
    assert_eq!((settings.offset.x, settings.parallax.x, settings.priority), (5.0, 0.25, 4));
    assert!(settings.wrap_x && !settings.wrap_y && !settings.visible && !settings.collides);
    assert!(image.is_image && image.settings.wrap_y && image.tile_size == Size::new(8, 2));
}

#[test]
fn tiles_that_are_parts_of_one_image_each_get_their_own_part_and_key() {
    let compiled = Folder::new().compile(tmx("<tileset firstgid='1'>
            <tile id='0' x='4' width='1' height='1'><image source='t.png'/></tile>
            <tile id='1' x='2' width='1' height='1'><image source='t.png' trans='000000'/></tile>
            <tile id='2' x='0' width='1' height='1'><image source='t.png'/></tile>
            <tile id='3' x='0' width='1' height='1'><image source='t.png' trans='0ac800'/></tile>
        </tileset>"));
    let sheets = compiled.unwrap().tilesets.into_iter().map(|sheet| sheet.image.into_rgba());
    let opaque = [30, 20, 10].map(|red| [red, 200, 0, 255]).to_vec();
    assert_eq!(Vec::from_iter(sheets), [opaque, vec![[10, 200, 0, 0]]]);
}

#[test]
fn a_collection_has_a_sheet_for_each_size_and_may_skip_ids() {
    let folder = Folder::new();
    folder.image("tall.png", 2, 6);
    let compiled = folder.compile(tmx("<tileset firstgid='1'><tileoffset x='1' y='0'/>
            <tile id='0'><image source='tall.png'/></tile>
            <tile id='4' x='2' width='2'><image source='t.png'/></tile>
            <tile id='9'><image source='tall.png'/></tile>
        </tileset><layer><data encoding='csv'>10,5,0,1</data></layer>"));
    let compiled = compiled.unwrap();
    let sheets = compiled.tilesets.iter().map(|set| (set.image.size.h, set.image.frames));
    assert_eq!(Vec::from_iter(sheets), [(2, 1), (6, 2)]);
    assert_eq!(compiled.tilesets[0].image.to_rgba(), [[20, 200, 0, 255]; 4]);
    assert_eq!(view(&compiled).layers.iter().next().unwrap().reach, Rect::new(0, -4, 7, 6));
}

#[test]
fn tiles_can_be_scaled_to_the_grid() {
    let tileset = "<tileset firstgid='1' tilewidth='4' tileheight='2' tilerendersize='grid'
        fillmode='preserve-aspect-fit'><image source='t.png'/></tileset>";
    let compiled = Folder::new().compile(tmx(tileset)).unwrap();
    let reds = compiled.tilesets[0].image.to_rgba().into_iter().map(|[red, ..]| red);
    assert_eq!(Vec::from_iter(reds), [10, 20, 0, 0, 30, 40, 0, 0]);
}

#[test]
fn trans_clears_its_colour_and_a_tint_copies_only_the_tiles_in_use() {
    let tileset = TILESET.replace("<image ", "<image trans='0ac800' ");
    let compiled = Folder::new()
        .compile(tmx(&format!("{tileset}<layer tintcolor='#ff8000'>{CELLS}</layer>")))
        .unwrap();
    assert_eq!(ids(&view(&compiled), 0), [[5, 6], [0, 6]]);
    assert_eq!(
        compiled.tilesets[1].image.to_rgba(),
        [[[10, 100, 0, 0]; 4], [[20, 100, 0, 255]; 4]].concat()
    );
}
