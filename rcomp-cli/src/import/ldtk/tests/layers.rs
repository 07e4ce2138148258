//! What layers look like, and what their cells mean.

use bblit_bitmap::{Orientation, Rect};
use bblit_pack::SheetId;
use bblit_pack::map::Attributes;
use glam::Vec2;

use super::*;

fn tiles(tiles: &[Json]) -> Json {
    layer(json!({"gridTiles": tiles}))
}

#[test]
fn stacked_flipped_and_off_grid_tiles_are_one_layer() {
    let flipped = |tile, f| with(tile, json!({"f": f}));
    let built = build(&layers(&[tiles(&[
        flipped(tile(0, 0, 0), 1),
        tile(2, 8, 0),
        flipped(tile(0, 4, -4), 2),
        tile(1, 12, 0),
    ])]));
    assert_eq!(built.art(0), ["grgb", ".bbw"]);
    assert_eq!(built.map(0).data().layers.iter().count(), 1);
}

#[test]
fn mirrored_cells_share_a_picture() {
    let stack = |x, f| [0, 3].map(|number| with(tile(number, x, 0), json!({"f": f})));
    let built = build(&layers(&[tiles(&[stack(0, 0), stack(8, 3)].concat())]));
    assert_eq!(built.art(0), ["wg.b", "b.gw"]);
    let map = built.map(0);
    assert_eq!(map.tile(0, (1, 0)), map.tile(0, (0, 0)).turned(Orientation::FLIP_FLOP));
}

#[test]
fn a_faint_tile_is_blended_with_the_layers_and_the_colour_behind_it() {
    let veil = [3, 1].map(|number| tile(number, 0, 0));
    let veil = layer(json!({"__opacity": 0.5, "gridTiles": [veil[0], veil[1], tile(3, 12, 4)]}));
    let hidden = layer(json!({"visible": false, "gridTiles": [tile(2, 0, 0), tile(2, 8, 0)]}));
    let built = build(&layers(&[veil, hidden, tiles(&[tile(0, 0, 0)])]));
    assert_eq!(built.art(0), ["Rg..", "B..K"]);
    assert!(built.0.report.findings.is_empty());
}

#[test]
fn what_scrolls_apart_is_not_blended() {
    let veil = with(tile(2, 0, 0), json!({"a": 0.25}));
    let far = layer(json!({"layerDefUid": 3, "gridTiles": [tile(0, 0, 0)]}));
    let mut project = layers(&[tiles(&[veil]), far]);
    project["defs"]["layers"] =
        json!([{"uid": 3, "parallaxFactorX": 0.25, "parallaxScaling": true}]);
    let built = build(&project);
    assert!(built.says("dithered") && built.says("keeps its size"));
    let map = built.map(0);
    let far = map.layer(0).unwrap();
    assert_eq!((far.parallax, far.collides), (Vec2::new(0.75, 1.0), false));
    assert_eq!(map.data().parallax_origin, Some(Vec2::new(8.0, 4.0)));
}

#[test]
fn a_level_is_cut_at_its_own_size_and_shows_what_an_offset_brings_in() {
    let moved = layer(json!({"__pxTotalOffsetX": 4, "gridTiles": [tile(0, -8, 0), tile(2, 4, 0)]}));
    let built = build(&project(&[with(level("Odd", &[moved]), json!({"pxWid": 12}))]));
    assert_eq!(built.art(0), ["g.b", "..b"]);
    assert_eq!(built.map(0).bounds(), Rect::new(0, 0, 12, 8));
}

#[test]
fn tiles_need_not_be_the_size_of_the_grid() {
    let fine = json!({"__gridSize": 1, "__cWid": 16, "__cHei": 8, "gridTiles": [tile(0, 4, 0)]});
    let built = build(&layers(&[layer(fine)]));
    assert_eq!(built.art(0), [".rg.", ".b.."]);
    assert_eq!(built.map(0).data().layers.iter().next().unwrap().tile_size, Size::new(8, 8));

    let mut coarse =
        layers(&[layer(json!({"__gridSize": 16, "__cWid": 1, "gridTiles": [tile(0, 0, 0)]}))]);
    coarse["defs"]["layers"][0]["tilePivotX"] = json!(1);
    assert_eq!(build(&coarse).art(0), ["..rg", "..b."]);
}

#[test]
fn int_grid_values_and_their_groups_are_attributes_of_their_own_cells() {
    let walls = layer(json!({
        "__identifier": "Walls", "__type": "IntGrid", "__cWid": 3, "intGridCsv": [5, 0, 1],
        "autoLayerTiles": [tile(2, 0, 0), tile(2, 8, 0)],
    }));
    let mut project = project(&[with(level("Start", &[walls]), json!({"pxWid": 24}))]);
    project["defs"]["layers"] = json!([{
        "uid": 2, "intGridValuesGroups": [{"uid": 1, "identifier": "Solid"}],
        "intGridValues": [
            {"value": 5, "identifier": "stone", "groupUid": 1}, {"value": 1}, {"value": 2, "identifier": "lava"},
        ],
    }]);
    let built = build(&project);
    assert_eq!(built.art(0), ["bbbb..", "bbbb.."]);

    let mut map = built.map(0);
    let [stone, unnamed, lava] = ["stone", "Walls_1", "lava"].map(|name| map.attribute(name));
    assert!(!stone.is_empty() && !unnamed.is_empty() && !lava.is_empty());
    let expected = [stone | Attributes::SOLID, Attributes::empty(), unnamed];
    assert_eq!([0, 8, 16].map(|x| map.attributes_at((x, 0))), expected);
    assert_eq!(map.details(map.tile("Walls", (0, 0))).properties.int("value"), Some(5));
    map.set_tile("Walls", (1, 0), map.tile_of_class("lava"));
    assert_eq!(map.attributes_at((8, 0)), lava);
}

#[test]
fn enum_tags_hold_for_the_cell_that_a_tile_is_mostly_in() {
    let mut project = layers(&[tiles(&[tile(2, 0, 0), tile(0, 3, 0)])]);
    project["defs"]["tilesets"][0]["customData"] = json!([{"tileId": 2, "data": "deep"}]);
    project["defs"]["tilesets"][0]["enumTags"] = json!([
        {"enumValueId": "One_way", "tileIds": [0]},
        {"enumValueId": "Water", "tileIds": [2]},
        {"enumValueId": "Open_door", "tileIds": [3]},
    ]);
    let map = build(&project).map(0);
    let both = Attributes::ONE_WAY | map.attribute("Water");
    assert_eq!([0, 8].map(|x| map.attributes_at((x, 0))), [both, Attributes::empty()]);
    let details = map.details(map.tile(0, (0, 0)));
    assert_eq!((details.class, details.properties.text("data")), ("One_way", Some("deep")));
    assert!(map.sprite(map.tile_of_class("Open_door")).is_some());
}

#[test]
fn a_background_is_an_image_layer_that_is_cropped_and_scaled_or_repeats() {
    let veil = layer(json!({"gridTiles": [with(tile(3, 8, 0), json!({"a": 0.5}))]}));
    let placing = json!({"topLeftPx": [4, 0], "scale": [2, 1], "cropRect": [4, 0, 4, 8]});
    let on_sky = |name, how| {
        let sky = json!({"bgRelPath": "sky.png", "bgPos": how, "bgPivotX": 0, "bgPivotY": 0, "__bgPos": placing});
        with(level(name, std::slice::from_ref(&veil)), sky)
    };
    let project = project(&[on_sky("A", "Cover"), on_sky("B", "Repeat")]);
    let built = Folder::new().with("sky.png", png(&["rb", "gw"])).build(&project);
    assert_eq!([0, 1].map(|level| built.art(level)), [["..B.", "...."], ["..R.", "...."]]);

    let (pack, maps) = (built.pack(), [0, 1].map(|level| built.map(level)));
    let [scaled, repeated] = [0, 1].map(|n| maps[n].data().layers.iter().next().unwrap());
    assert!(scaled.is_image && !scaled.settings.wrap_x && repeated.settings.wrap_y);
    assert_eq!(scaled.settings.offset, Vec2::new(4.0, 0.0));
    let sheets: Vec<SheetId> = maps[0].sheets().collect();
    let picture = extract::cell(&pack, &pack.sheet(sheets[0]).unwrap(), 0).unwrap();
    assert_eq!(letters(scaled.tile_size, &picture.1), ["bb", "ww"]);
    assert!(maps[1].sheets().all(|sheet| sheet != sheets[0]));
}

#[test]
fn tiles_with_no_pixels_to_be_had_are_reported() {
    let mut icons = layers(&[tiles(&[tile(0, 0, 0)])]);
    icons["defs"]["tilesets"][0]["relPath"] = Json::Null;
    assert!(build(&icons).says("tiles that have no image file"));
    assert!(build(&layers(&[tiles(&[tile(4, 0, 0)])])).says("tiles that are outside its image"));
}

#[test]
fn an_indexed_tileset_keeps_its_indices() {
    let mut file = Vec::new();
    let mut encoder = ::png::Encoder::new(&mut file, 8, 8);
    encoder.set_color(::png::ColorType::Indexed);
    encoder.set_palette(vec![1, 1, 1, 2, 2, 2, 3, 3, 3]);
    encoder.write_header().unwrap().write_image_data(&[2; 64]).unwrap();
    let built = Folder::new().with("tiles.png", file).build(&layers(&[tiles(&[tile(0, 4, 0)])]));
    let sheet = built.pack().sheet(built.map(0).sheets().next().unwrap()).unwrap();
    assert!(sheet.used().iter().eq([2]));
}
