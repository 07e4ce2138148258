//! Bad projects, and what their authors are told.

use super::*;

/// Checks the cause, and that the line which is shown has `place`.
#[track_caller]
fn assert_refused(project: &Json, cause: &str, place: &str) {
    let problem = Folder::new().try_build(&format!("{project:#}")).unwrap_err().to_string();
    for part in [cause, place, "world.ldtk:", "help:"] {
        assert!(problem.contains(part), "no `{part}` in:\n{problem}");
    }
}

#[test]
fn a_missing_file_is_shown_where_it_is_named() {
    let mut lost = layers(&[layer(json!({"gridTiles": [tile(0, 0, 0)]}))]);
    lost["defs"]["tilesets"][0]["relPath"] = json!("C:/Users/ann/t.png");
    assert_refused(&lost, "is not on this computer", "relPath");
    let apart = json!({"layerInstances": null, "externalRelPath": "w/A.ldtkl"});
    assert_refused(&project(&[with(level("A", &[]), apart)]), "does not exist", "externalRelPath");
    let sky = with(level("A", &[]), json!({"bgRelPath": "sky.png"}));
    assert_refused(&project(&[sky]), "does not exist", "bgRelPath");
}

#[test]
fn a_damaged_layer_is_named() {
    for (changes, cause) in [
        (json!({"__type": "IntGrid", "intGridCsv": [1]}), "has 1 values, and should have 2"),
        (json!({"__type": "IntGrid", "intGridCsv": null}), "has no `intGridCsv`"),
        (json!({"__tilesetDefUid": 9, "gridTiles": [tile(0, 0, 0)]}), "is not in the project"),
        (json!({"__gridSize": 0}), "cells of 0 pixels"),
    ] {
        assert_refused(&layers(&[layer(changes)]), cause, "\"Ground\"");
    }
}

#[test]
fn a_value_of_the_wrong_kind_is_shown_where_it_is() {
    assert_refused(&layers(&[layer(json!({"__cWid": 1.5}))]), "not a whole number", "__cWid");
    assert_refused(&layers(&[layer(json!({"__type": "Hex"}))]), "unknown variant", "__type");
    let life =
        json!({"fieldInstances": [{"__identifier": "life", "__type": "Int", "__value": "x"}]});
    assert_refused(&project(&[with(level("A", &[]), life)]), "of type Int", "__value");
    assert_refused(&json!({"levels": []}), "missing field `defs`", "}");
}

#[test]
fn limits_are_checked_before_any_cell_is_made() {
    let square = |side: i32| layer(json!({"__cWid": side, "__cHei": side}));
    assert_refused(&layers(&[square(90_000)]), "limit of 16 Mi cells", "Ground");
    assert_refused(&layers(&vec![square(4096); 5]), "limit of 64 Mi cells", "Start");
    let many = project(&vec![level("Big", &[square(4096)]); 17]);
    assert_refused(&many, "limit of 256 Mi cells", "Big");

    let mut huge = layers(&[with(square(4096), json!({"gridTiles": vec![tile(0, 0, 0); 9]}))]);
    huge["defs"]["tilesets"][0]["tileGridSize"] = json!(32_000);
    assert_refused(&huge, "over the limit", "Ground");
}

#[test]
fn a_file_cut_short_anywhere_is_refused() {
    let whole = layers(&[layer(json!({"gridTiles": [tile(0, 0, 0)]}))]).to_string();
    for len in (0..whole.len()).step_by(23) {
        let problem = Folder::new().try_build(&whole[..len]).unwrap_err().to_string();
        assert!(problem.contains("not valid JSON") && problem.contains("world.ldtk"), "{problem}");
    }
}
