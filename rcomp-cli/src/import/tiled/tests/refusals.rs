//! Bad maps, and what their authors are told.

use super::*;

#[track_caller]
fn assert_refused(map: &str, cause: &str) {
    let problem = Folder::new().compile(map).unwrap_err().to_string();
    for part in [cause, "level.tmx", "help:"] {
        assert!(problem.contains(part), "no `{part}` in:\n{problem}");
    }
}

#[test]
fn other_grids_are_named() {
    for kind in ["isometric", "hexagonal", "staggered"] {
        assert_refused(&tmx("").replace("orthogonal", kind), &format!("this map is {kind}"));
    }
}

#[test]
fn a_path_into_someones_home_is_named() {
    for path in ["C:/Users/ann/t.tsx", "/home/ann/t.tsx", "../../../../Desktop/t.tsx"] {
        let map = tmx(&format!("<tileset firstgid='1' source='{path}'/>"));
        assert_refused(&map, &format!("`{path}` is not on this computer"));
    }
    assert_refused(&tmx(&TILESET.replace("t.png", "u.png")), "`u.png` does not exist");
}

#[test]
fn a_property_of_no_known_type_is_not_taken_for_text() {
    let property = "<properties><property name='solid' type='tick' value='true'/></properties>";
    assert_refused(&tmx(property), "`tick` is not a type of property");
}

#[test]
fn a_layer_must_have_exactly_its_cells() {
    assert_refused(
        &with_data("<data encoding='csv'>1,2,3</data>"),
        "it has 3 cells, and should have 4",
    );
    assert_refused(&with_data("<data encoding='csv'>1,2,3,4,1</data>"), "more than its 4 cells");
    assert_refused(&with_data("<data encoding='csv'>1,2,x,4</data>"), "hold `x`");
    assert_refused(
        &with_data("<data encoding='csv'>1,2,5,4</data>"),
        "tile 5, which is in no tileset",
    );
    assert_refused(
        &with_data("<data encoding='base64' compression='zlib'>AAAA</data>"),
        "cannot be unpacked",
    );
}

#[test]
fn limits_are_checked_before_any_cell_is_read() {
    let sized = |side: &str, inside: &str| tmx(inside).replace(r#"width="2" height="2""#, side);
    assert_refused(&sized("width='90000' height='90000'", ""), "limit of 16 Mi cells");
    assert_refused(&sized("width='5000000000' height='1'", ""), "limit of 16 Mi cells");
    assert_refused(
        &sized("width='4096' height='4096'", &"<layer/>".repeat(5)),
        "limit of 64 Mi cells",
    );
    let far_apart = ["-900000", "900000"]
        .map(|at| format!("<chunk x='{at}' y='{at}' width='1' height='1'>1</chunk>"));
    assert_refused(
        &with_data(&format!("<data>{}</data>", far_apart.concat())),
        "limit of 16 Mi cells",
    );
    assert_refused(&tmx(&"<group>".repeat(100_000)), "limit of 64 deep");
    assert_refused(&(r#"{"layers":["#.repeat(1000) + &"]}".repeat(1000)), "limit of 64 deep");
}

#[test]
fn a_value_is_shown_where_it_is() {
    let map = "<map width='2' height='2'\n  tilewidth='wide' tileheight='2'/>";
    assert_refused(map, "level.tmx:2:14");
    assert_refused("{\"width\":2, \"height\":2,\n\"tilewidth\":0.5}", "level.tmx:2:13");
    assert_refused(r#"{"type":"tileset"}"#, "expected a map, but this is a tileset");
}

#[test]
fn a_file_cut_short_anywhere_is_refused() {
    let json = r#"{"width":1,"height":1,"tilewidth":2,"tileheight":2,"layers":[{"data":[0]}]}"#;
    for whole in [&with_data("<data encoding='csv'>1,2,3,4</data>"), json] {
        (0..whole.len()).step_by(3).for_each(|len| assert_refused(&whole[..len], "error: "));
    }
}
