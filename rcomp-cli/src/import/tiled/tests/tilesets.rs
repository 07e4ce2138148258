//! Tilesets whose images have changed, that have no file, or that are little used.

use super::*;

/// The red of each cell of the first layer, which tells its place in the image.
fn reds(compiled: &Compiled) -> Vec<u8> {
    let map = view(compiled);
    let red = |id| {
        let info = map.tiles.get(id).unwrap();
        compiled.tilesets[usize::from(info.tileset)].image.select([info.cell.into()]).to_rgba()[0]
            [0]
    };
    ids(&map, 0).concat().into_iter().map(red).collect()
}

#[test]
fn tiles_stay_as_painted_when_the_image_gains_or_loses_a_column() {
    let map = |tileset: &str, image: &str| {
        tmx(&format!(
            "<tileset firstgid='1' tilewidth='2' tileheight='2' {tileset}>
            <image source='t.png' {image}/></tileset>
            <layer><data encoding='csv'>1,2,4,5</data></layer>"
        ))
    };
    let folder = Folder::new();
    for width in [4, 6, 8] {
        folder.image("t.png", width, 4);
        for saved in [map("columns='3'", "width='6'"), map("columns='3'", ""), map("", "width='6'")]
        {
            let compiled = folder.compile(saved).unwrap();
            assert_eq!(reds(&compiled), [10, 20, 10, 20]);
            let is_noted = matches!(&compiled.findings[..], [Finding::Note(note)] if note.contains("3 columns"));
            assert_eq!(is_noted, width != 6);
        }
    }
    // The image is as it was, so this count was never right.
    assert_eq!(reds(&folder.compile(map("columns='1'", "width='8'")).unwrap()), [10, 20, 40, 10]);
}

#[test]
fn a_map_of_automapping_rules_builds_without_its_marks() {
    let compiled = Folder::new().compile(tmx(&format!(
        "<tileset firstgid='5' source=':/automap-tiles.tsx'/>{TILESET}
        <layer><data encoding='csv'>1,5,9,4</data></layer>"
    )));
    assert_eq!(ids(&view(&compiled.unwrap()), 0), [[1, 0], [0, 4]]);
}

#[test]
fn a_missing_tileset_is_a_file_to_watch_for() {
    let map = tmx("<tileset firstgid='1' source='../elsewhere/t.tsx'/>");
    let problem = Folder::new().compile(map).unwrap_err();
    assert!(problem.files().any(|file| file.ends_with("../elsewhere/t.tsx")));
}

#[test]
fn the_tiles_in_use_are_those_in_cells_objects_and_animations_and_those_with_a_class() {
    let folder = Folder::new();
    folder.image("t.png", 16, 2);
    let map = tmx("<tileset firstgid='1' tilewidth='2' tileheight='2'><image source='t.png'/>
            <tile id='1'><animation><frame tileid='6' duration='9'/></animation></tile>
            <tile id='4' class='door'/>
        </tileset>
        <tileset firstgid='9' tilewidth='2' tileheight='2'><image source='t.png'/></tileset>
        <layer><data encoding='csv'>2,2,4,2</data></layer>
        <objectgroup><object gid='6'/></objectgroup>");
    let mut world = folder.read("level.tmx", map).unwrap();
    map::keep_used_tiles(&mut world.maps[0], &mut world.tileset_groups[0]);
    let compiled = Compiled::from(world);
    let [tileset] = &compiled.tilesets[..] else { panic!("one tileset is unused") };
    let kept = tileset.image.to_rgba().into_iter().step_by(4).map(|[red, ..]| red);
    assert_eq!(Vec::from_iter(kept), [20, 40, 50, 60, 70]);
    assert_eq!(ids(&view(&compiled), 0), [[2, 2], [4, 2]]);
    assert_eq!(reds(&compiled), [20, 20, 40, 20]);
}

#[test]
fn a_collision_shape_takes_its_size_from_its_template() {
    let folder = Folder::new();
    let shape = "<tile id='0'><objectgroup><object template='edge.tx' y='1'/></objectgroup></tile>";
    let tileset =
        format!("<tileset tilewidth='2' tileheight='2'><image source='t.png'/>{shape}</tileset>");
    let reference = "<tileset firstgid='1' source='t.tsx'/>";
    folder.write("t.tsx", tileset);
    folder.write(
        "edge.tx",
        format!("<template>{reference}<object width='2' height='1'/></template>"),
    );
    let compiled = folder.compile(tmx(reference)).unwrap();
    let shapes = view(&compiled).details_of(stored::Tile::new(1)).unwrap().shapes;
    assert!(shapes.iter().map(|shape| shape.rect()).eq([bblit_bitmap::Rect::new(0, 1, 2, 1)]));
}
