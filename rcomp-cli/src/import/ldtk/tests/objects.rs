//! Entities and fields.

use bblit_bitmap::Rect;
use bblit_pack::map::{Shape, Value};
use glam::Vec2;

use super::*;

fn entity(name: &str, changes: Json) -> Json {
    let base = json!({
        "__identifier": name, "iid": name, "px": [8, 8], "__pivot": [0.5, 1], "width": 6, "height": 4,
    });
    with(base, changes)
}

fn entities(entities: &[Json]) -> Json {
    layer(json!({"__type": "Entities", "__pxTotalOffsetX": 2, "entityInstances": entities}))
}

fn field(name: &str, kind: &str, value: Json) -> Json {
    json!({"__identifier": name, "__type": kind, "__value": value})
}

#[test]
fn an_entity_is_an_object_placed_by_its_top_left_corner() {
    let picture = json!({"__tile": {"tilesetUid": 1, "x": 4, "y": 0, "w": 16, "h": 8}});
    let built = build(&layers(&[entities(&[entity("Hero", json!({})), entity("Chest", picture)])]));
    let map = built.map(0);
    let hero = map.objects_of("Hero").next().unwrap();
    assert_eq!((hero.rect(), hero.shape), (Rect::new(7, 4, 6, 4), Shape::Rectangle));
    assert!(
        matches!(map.object("Chest").unwrap().shape, Shape::Tile(tile) if map.sprite(tile).is_some())
    );

    let pack = built.pack();
    let picture = extract::cell(&pack, &pack.sheet(map.sheets().next().unwrap()).unwrap(), 0);
    assert_eq!(letters(Size::new(16, 8), &picture.unwrap().1), ["g..b", ".w.b"]);
}

#[test]
fn an_entity_does_without_art_that_only_the_editor_has() {
    let icon = json!({"__tile": {"tilesetUid": 1, "x": 0, "y": 0, "w": 8, "h": 8}});
    let mut project = layers(&[entities(&[entity("Hero", icon)])]);
    for (path, is_reported) in [(Json::Null, false), (json!("../icons.png"), true)] {
        project["defs"]["tilesets"][0]["relPath"] = path;
        let built = build(&project);
        assert_eq!(built.map(0).object("Hero").unwrap().shape, Shape::Rectangle);
        assert_eq!(built.says("`../icons.png` does not exist"), is_reported);
    }
}

#[test]
fn each_type_of_field_is_a_property() {
    let fields = json!([
        field("life", "Int", json!(-3)),
        field("speed", "Float", json!(2)),
        field("angry", "Bool", json!(true)),
        field("says", "Multilines", json!("Café\n\"ouvert\"")),
        field("tint", "Color", json!("#FF8000")),
        field("loot", "Array<LocalEnum.Item>", json!(["Key", null, "Meat"])),
        field("path", "Array<Point>", json!([{"cx": 1, "cy": 2}])),
        field("icon", "Tile", json!({"tilesetUid": 1, "x": 0, "y": 0, "w": 8, "h": 8})),
        field("owner", "String", Json::Null),
        field("friend", "EntityRef", json!({"entityIid": "Cat"})),
        field("exit", "EntityRef", json!({"entityIid": "Door"})),
    ]);
    let here =
        entities(&[entity("Hero", json!({"fieldInstances": fields})), entity("Cat", json!({}))]);
    let music = json!({"fieldInstances": [field("music", "FilePath", json!("a.xm"))]});
    let there = with(level("Cave", &[entities(&[entity("Door", json!({}))])]), music);
    let built = build(&project(&[level("Start", &[here]), there]));
    let (start, cave) = (built.map(0), built.map(1));
    assert_eq!(cave.properties().text("music"), Some("a.xm"));

    let properties = start.object("Hero").unwrap().properties;
    let icon = properties.tile("icon").unwrap();
    assert!(start.sprite(icon).is_some());
    let found = Vec::from_iter(properties.iter().map(|property| (property.name, property.value)));
    let expected = [
        ("angry", Value::Bool(true)),
        ("exit", Value::Object(cave.object("Door").unwrap().id)),
        ("exit.map", Value::Map(MapId::new(1))),
        ("friend", Value::Object(start.object("Cat").unwrap().id)),
        ("icon", Value::Tile(icon)),
        ("life", Value::Int(-3)),
        ("loot.0", Value::Text("Key")),
        ("loot.2", Value::Text("Meat")),
        ("path.0", Value::Point(Vec2::new(10.0, 16.0))),
        ("says", Value::Text("Café\n\"ouvert\"")),
        ("speed", Value::Float(2.0)),
        ("tint", Value::Color([255, 128, 0, 255])),
    ];
    assert_eq!(found, expected);
}

#[test]
fn old_versions_leave_more_to_the_definitions() {
    let common = json!({"__cWid": 2, "__cHei": 1, "__gridSize": 8, "layerDefUid": 2});
    let walls = json!({
        "__identifier": "Walls", "__type": "IntGrid", "intGrid": [{"coordId": 1, "v": 0}],
        "autoLayerTiles": [{"px": [8, 0], "src": [0, 0], "f": 0, "d": [4, 1, 0]}],
    });
    let hero = json!({
        "__identifier": "Hero", "defUid": 3, "px": [8, 8],
        "__tile": {"tilesetUid": 1, "srcRect": [0, 0, 8, 8]},
    });
    let people = json!({"__identifier": "People", "__type": "Entities", "entityInstances": [hero]});
    let layers = [people, walls].map(|layer| with(common.clone(), layer));
    let mut project =
        project(&[json!({"identifier": "Old", "pxWid": 16, "pxHei": 8, "layerInstances": layers})]);
    project["defs"]["entities"] =
        json!([{"uid": 3, "width": 4, "height": 6, "pivotX": 0.5, "pivotY": 1}]);
    project["defs"]["layers"] =
        json!([{"uid": 2, "autoTilesetDefUid": 1, "intGridValues": [{"identifier": "solid"}]}]);
    let built = build(&project);
    assert_eq!(built.art(0), ["..rg", "..b."]);
    let map = built.map(0);
    assert_eq!([0, 8].map(|x| map.attributes_at((x, 0)).bits()), [0, 1]);
    let hero = map.object("Hero").unwrap();
    assert!(hero.rect() == Rect::new(6, 2, 4, 6) && matches!(hero.shape, Shape::Tile(_)));
}
