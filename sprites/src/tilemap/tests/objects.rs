use alloc::format;

use super::*;

#[test]
fn objects_are_found_by_name_and_by_class_in_the_maps_order() {
    let names: Vec<_> = (0..300).map(|n| format!("n{}", n % 200)).collect();
    let object = |id: u32| {
        let (name, class) = (&names[id as usize], ["", "bat", "door"][id as usize % 3]);
        Object { id, name, class, ..Object::default() }
    };
    let lists = [0..100, 100..100, 100..300].map(|ids| ListBuf::from_iter(ids.map(object)));
    let tile_size = Size::new(8, 8);
    let blank = map::Layer::new("", tile_size, map::Cells::default());
    let layers =
        ListBuf::from_iter(lists.iter().map(|it| map::Layer { objects: it.list(), ..blank }));
    let map =
        TileMap::new(Map { tile_size, layers: layers.list(), ..Map::default() }.encode()).unwrap();

    assert!(map.objects().eq((0..300).map(object)));
    assert!((0..300).all(|id| map.object(&names[id as usize]) == Some(object(id % 200))));
    assert!(map.objects_of("bat").eq((1..300).step_by(3).map(object)));
    assert_eq!((map.object("bat"), map.objects_of("n1").count()), (None, 0));
    assert_eq!(TileMap::default().object(""), None);
}
