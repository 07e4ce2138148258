//! Projects of several levels.

use bblit_bitmap::{Point, Rect};
use glam::Vec2;

use super::*;

fn showing(name: &str, number: i32) -> Json {
    level(name, &[layer(json!({"gridTiles": [tile(0, 0, 0), tile(number, 8, 0)]}))])
}

#[test]
fn levels_share_one_sheet_of_the_tiles_in_use_and_the_image_is_no_asset() {
    let built = build(&project(&[showing("Start", 1), showing("End", 2)]));
    assert_eq!(
        built.names(),
        ["world.ldtk/Start", "world.ldtk/End", "#palette0", "world.ldtk/Start#0"]
    );
    assert_eq!([0, 1].map(|level| built.art(level)), [["rg..", "b.w."], ["rgbb", "b.bb"]]);
    assert_eq!(built.pack().sheet(built.map(1).sheets().next().unwrap()).unwrap().len(), 3);
}

#[test]
fn levels_whose_colours_do_not_fit_together_stay_exact() {
    let pixels = Vec::from_iter((0..48 * 8).map(|n| [(n % 48) as u8, (n / 48) as u8, 0, 255]));
    let third = |name, first| {
        level(name, &[layer(json!({"gridTiles": [tile(first, 0, 0), tile(first + 1, 8, 0)]}))])
    };
    let folder = Folder::new().with("tiles.png", extract::png(Size::new(48, 8), &pixels));
    let built = folder.build(&project(&[third("A", 0), third("B", 2), third("C", 4)]));
    let mut renderer = Renderer::new(&built.pack()).unwrap();
    for level in 0..3 {
        let own = pixels.chunks(16).skip(level).step_by(3).flatten().copied();
        assert_eq!(renderer.render(built.id(level)).unwrap().1, Vec::from_iter(own));
    }
}

#[test]
fn separate_level_files_give_the_same_pack() {
    let whole = showing("Start", 2);
    let stub = json!({"layerInstances": null, "externalRelPath": "world/Start.ldtkl"});
    let folder =
        Folder::new().with("world/Start.ldtkl", format!("\u{feff}{whole:#}").replace('\n', "\r\n"));
    let apart = folder.build(&project(&[with(whole.clone(), stub)]));
    assert!(apart.0.pack == build(&project(&[whole])).0.pack && apart.0.report.skipped.is_empty());
    assert!(apart.0.inputs.iter().any(|input| input.ends_with("Start.ldtkl")));
}

#[test]
fn a_level_knows_its_place_and_its_neighbours() {
    let west =
        json!({"worldX": -20, "worldY": 100, "__neighbours": [{"levelIid": "East", "dir": "e"}]});
    let east = json!({"worldX": -4, "worldY": 96, "uid": 7, "worldDepth": 0});
    let old =
        json!({"worldX": -4, "worldY": 96, "worldDepth": 1, "__neighbours": [{"levelUid": 7}]});
    let levels = [("West", west), ("East", east), ("Loft", old)];
    let project = project(&levels.map(|(name, place)| with(level(name, &[]), place)));
    // This file sorts first, so the levels' ids are not their numbers.
    let built = Folder::new().with("a.hex", "000000").build(&project);

    let west = built.map(0);
    assert_eq!((west.name(), west.origin()), ("West", Point::new(-20, 100)));
    assert_eq!(west.neighbour_at(Vec2::new(17.0, 1.0)), Some((MapId::new(2), Vec2::new(1.0, 5.0))));
    let loft = built.map(2);
    assert_eq!((loft.neighbours().count(), loft.neighbour_at(Vec2::ONE)), (1, None));
}

#[test]
fn each_of_several_worlds_has_its_own_layout_and_may_repeat_a_name() {
    let world = |name, layout, last| json!({"identifier": name, "worldLayout": layout, "levels": [level("Start", &[]), level(last, &[])]});
    let worlds = [world("Sea", "LinearHorizontal", "Reef"), world("Sky", "LinearVertical", "Peak")];
    let built = build(&with(project(&[]), json!({"worldLayout": null, "worlds": worlds})));
    let names = ["Sea/Start", "Reef", "Sky/Start", "Peak"].map(|name| format!("world.ldtk/{name}"));
    assert_eq!(built.names(), names);
    let neighbours =
        |level| Vec::from_iter(built.map(level).neighbours().map(|it| (it.map.index(), it.bounds)));
    assert_eq!(neighbours(1), [(0, Rect::new(-16, 0, 16, 8))]);
    assert_eq!(neighbours(2), [(3, Rect::new(0, 8, 16, 8))]);
}

#[test]
fn live_art_takes_an_edited_level_and_its_attributes_keep_their_bits() {
    let with_values = |values: [i32; 2], number| {
        let tiles = [tile(number, 0, 0)];
        let grid = json!({"__type": "IntGrid", "intGridCsv": values, "autoLayerTiles": tiles});
        let mut project = layers(&[layer(grid)]);
        project["defs"]["layers"][0]["intGridValues"] =
            json!([{"value": 1, "identifier": "ice"}, {"value": 2, "identifier": "lava"}]);
        Pack::open(build(&project).0.pack.into()).unwrap()
    };
    let mut slots = Slots::new(with_values([1, 2], 0));
    let mut map = TileMap::load(&mut slots, MapId::new(0)).unwrap();
    let lava = map.attribute("lava");
    slots.swap_pack(with_values([2, 1], 2)).unwrap();
    map.refresh(&mut slots).unwrap();
    assert!(!lava.is_empty() && map.attributes_at((0, 0)) == lava);
}

#[test]
fn backups_are_skipped() {
    let project = project(&[showing("Start", 1)]);
    let folder =
        Folder::new().with("world/backups/a1_2024-01-01_10-00-00/world.ldtk", project.to_string());
    assert!(folder.build(&project).0.pack == build(&project).0.pack);
}
