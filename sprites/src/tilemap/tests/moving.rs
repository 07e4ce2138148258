use super::*;

const BOX: Rect = Rect::new(1, 2, 6, 6);

fn slide(map: &TileMap, from: (f32, f32), by: (f32, f32)) -> ((f32, f32), Sides) {
    let slide = map.slide(BOX, from.into(), by.into(), BLOCKERS);
    (slide.position.into(), slide.blocked)
}

#[test]
fn a_box_stops_flush_with_each_wall() {
    let map = room(&["####", "#..#", "#..#", "####"]);
    assert_eq!(slide(&map, (12.0, 10.0), (99.0, 0.25)), ((17.0, 10.25), Sides::RIGHT));
    assert_eq!(slide(&map, (12.0, 10.0), (-99.0, 0.0)), ((7.0, 10.0), Sides::LEFT));
    assert_eq!(slide(&map, (12.0, 10.0), (0.5, -4.5)), ((12.5, 6.0), Sides::TOP));
    assert_eq!(
        slide(&map, (12.0, 10.0), (900.0, 900.0)),
        ((17.0, 16.0), Sides::RIGHT | Sides::BOTTOM)
    );
    assert_eq!(slide(&map, (12.0, 10.0), (5.0, 6.0)), ((17.0, 16.0), Sides::empty()));
}

#[test]
fn a_walker_is_on_the_floor_on_every_tick_however_weak_gravity_is() {
    let map = room(&["....", "##-#"]);
    let mut walker = Sprite::new(SMALL).with_hitbox(0, 0, 8, 8).moving(0.25, 0.0);
    for _ in 0..80 {
        walker.velocity.y += 0.01;
        assert_eq!(map.move_sprite(&mut walker).blocked, Sides::BOTTOM);
    }
    assert_eq!((walker.position, walker.velocity), (Vec2::new(20.0, 0.0), Vec2::new(0.25, 0.0)));
    assert!(!walker.flags.contains(Flags::MOVE));
}

#[test]
fn a_one_way_tile_blocks_only_from_above() {
    let mut map = room(&["...", "...", ".-.", "..."]);
    // Being in a solid layer does not make it a wall.
    map.layer_mut(0).unwrap().attributes = Attributes::SOLID;
    assert_eq!(slide(&map, (8.0, 0.0), (0.0, 50.0)), ((8.0, 8.0), Sides::BOTTOM));
    assert_eq!(slide(&map, (8.0, 24.0), (0.0, -24.0)), ((8.0, 0.0), Sides::empty()));
    assert_eq!(slide(&map, (0.0, 16.0), (17.0, 0.0)), ((17.0, 16.0), Sides::empty()));
    assert_eq!(slide(&map, (8.0, 9.0), (0.0, 3.0)), ((8.0, 12.0), Sides::empty()));
    assert!(!map.slide(BOX, Vec2::splat(8.0), Vec2::Y, Attributes::SOLID).on_floor());
}

#[test]
fn the_edges_keep_a_box_in_but_not_out_until_they_are_opened() {
    let mut map = room(&["...", "..."]);
    assert_eq!(slide(&map, (8.0, 4.0), (99.0, 99.0)), ((17.0, 8.0), Sides::RIGHT | Sides::BOTTOM));
    assert_eq!(slide(&map, (8.0, 4.0), (-99.0, -99.0)), ((-1.0, -2.0), Sides::LEFT | Sides::TOP));
    assert_eq!(slide(&map, (-40.0, 4.0), (45.0, 0.0)), ((5.0, 4.0), Sides::empty()));
    map.solid_edges.remove(Sides::BOTTOM);
    assert_eq!(slide(&map, (8.0, 4.0), (99.0, 99.0)), ((17.0, 103.0), Sides::RIGHT));
    map.layer_mut(0).unwrap().wrap_x = true;
    assert_eq!(slide(&map, (8.0, 4.0), (99.0, -99.0)), ((107.0, -2.0), Sides::TOP));
}

#[test]
fn the_game_can_give_a_tile_other_attributes() {
    let mut map = room(&[".#-."]);
    map.set_attributes(map.tile(0, (1, 0)), Attributes::empty());
    map.set_attributes(map.tile(0, (2, 0)), Attributes::SOLID);
    assert_eq!(slide(&map, (0.0, 0.0), (99.0, 0.0)), ((9.0, 0.0), Sides::RIGHT));
}

#[test]
fn a_box_inside_a_wall_can_leave_it() {
    assert_eq!(slide(&room(&[".#."]), (8.0, 0.0), (9.0, 0.0)), ((17.0, 0.0), Sides::empty()));
}

#[test]
fn turning_round_does_not_put_a_lopsided_hitbox_through_a_wall_or_an_edge() {
    for map in [room(&["...#..."]), room(&["..."])] {
        let mut skater = Sprite::new(SMALL).with_hitbox(2, 0, 8, 8).moving(99.0, 0.0);
        skater.cell = CellShape::new(Size::new(16, 8), None);
        map.move_sprite(&mut skater);
        skater.face(-1.0);
        for _ in 0..20 {
            skater.velocity.x = 1.0;
            assert_eq!(map.move_sprite(&mut skater).blocked, Sides::RIGHT);
            assert_eq!(skater.world_hitbox().right(), 24);
        }
    }
}

#[test]
fn collisions_follow_a_layers_offset_wrapping_and_changes() {
    let mut map = room(&["#..."]);
    assert_eq!(slide(&map, (11.0, 0.0), (-2.0, 0.0)).0, (9.0, 0.0));
    let layer = map.layer_mut(0).unwrap();
    (layer.offset.x, layer.wrap_x, layer.visible) = (3.0, true, false);
    assert_eq!(slide(&map, (11.0, 0.0), (-2.0, 0.0)).0, (10.0, 0.0));
    assert_eq!(slide(&map, (12.0, 0.0), (99.0, 0.0)).0, (28.0, 0.0));
    let wall = map.find(Rect::new(-30, 0, 2, 1), Attributes::SOLID).unwrap();
    assert_eq!((wall.cell, wall.rect), (Point::ZERO, Rect::new(-29, 0, 8, 8)));
    map.set_tile(wall.layer, (2, 0), Tile::new(2));
    assert_eq!(map.attributes_at((19, 7)), Attributes::ONE_WAY);
    map.layer_mut(0).unwrap().collides = false;
    assert_eq!(map.attributes_in(map.bounds()), Attributes::empty());
}

#[test]
fn nothing_gets_through_a_wall_even_where_it_is_only_corners() {
    let map = room(&[
        "....#....",
        "...#.#...",
        "..#...#..",
        ".#..-..#.",
        "#....#..#",
        ".#.....#.",
        "..#...#..",
        "...#.#...",
        "....#....",
    ]);
    let mut rng = Rng::with_seed(5);
    for _ in 0..100 {
        let hitbox = Rect::new(rng.i32(-9..9), rng.i32(-9..9), rng.i32(1..=12), rng.i32(1..=12));
        let mut position = Vec2::new((24 - hitbox.x) as f32, (32 - hitbox.y) as f32);
        for _ in 0..100 {
            let speed = [0.7, 9.0, 40.0, 3000.0][rng.usize(..4)];
            let motion = Vec2::new(rng.f32() - 0.5, rng.f32() - 0.5) * speed;
            let slide = map.slide(hitbox, position, motion, BLOCKERS);
            assert!(!slide.blocked.is_empty() || slide.position == position + motion);
            position = slide.position;
            let now = hitbox.translated(crate::pixel::pixel_at(position));
            assert!(!map.attributes_in(now).contains(Attributes::SOLID), "{now:?} is in a wall");
            let from_middle = (now.x.div_euclid(8) - 4).abs() + (now.y.div_euclid(8) - 4).abs();
            assert!(from_middle < 4, "{now:?} has escaped");
        }
    }
}

#[test]
fn odd_values_end_quickly_and_never_escape() {
    let mut map = room(&["###", "#.#", "###"]);
    let boxes = [
        Rect::ZERO,
        Rect::new(i32::MIN, i32::MAX, i32::MAX, 1),
        Rect::new(-9, -9, i32::MAX, i32::MAX),
    ];
    for (a, b) in ODD.into_iter().flat_map(|a| ODD.map(|b| (a, b))) {
        let ((x, y), _) = slide(&map, (8.0, 8.0), (a, b));
        assert!((7.0..=9.0).contains(&x) && (6.0..=8.0).contains(&y), "{a}, {b}");
        map.layer_mut(0).unwrap().wrap_x ^= true;
        for hitbox in boxes {
            map.slide(hitbox, Vec2::new(a, b), Vec2::new(b, a), BLOCKERS);
            TileMap::default().slide(hitbox, Vec2::new(a, b), Vec2::new(b, a), BLOCKERS);
        }
    }
}

#[test]
fn cells_of_any_size_stop_a_slow_box() {
    for side in 1..20 {
        let map =
            TileMap::from_cells(SMALL, (side, side), 5, &[1, 0, 0, 0, 1], |_| Attributes::SOLID)
                .unwrap();
        let mut dot = Sprite::invisible(1, 1).at(2.0 * side as f32, 0.0);
        for (speed, stop) in [(0.7, 4 * side - 1), (-0.7, side)] {
            dot.velocity.x = speed;
            (0..99).for_each(|_| _ = map.move_sprite(&mut dot));
            assert_eq!(dot.position.x, stop as f32);
        }
    }
}

#[test]
fn cells_must_make_whole_rows() {
    let make =
        |columns, tile| TileMap::from_cells(SMALL, (tile, 8), columns, &[1; 6], |_| BLOCKERS);
    assert_eq!(make(3, 8).unwrap().bounds(), Rect::new(0, 0, 24, 16));
    assert!(make(4, 8).is_err() && make(0, 8).is_err() && make(3, 0).is_err());
}

fn spawned(sprite: Sprite) -> (Sprites, SpriteId) {
    let mut sprites = Sprites::new();
    let id = sprites.spawn(sprite, &Slots::default());
    (sprites, id)
}

#[test]
fn a_sprite_that_is_spawned_moving_makes_one_move_and_stops_at_the_wall() {
    let map = room(&["..#...."]);
    for (speed, stop) in [(3.0, 3.0), (14.0, 12.0), (30.0, 12.0)] {
        let (mut sprites, id) = spawned(Sprite::invisible(4, 4).moving(speed, 0.0));
        sprites.move_all();
        assert_eq!(map.move_sprite(&mut sprites[id]).position.x, stop);
    }

    let (mut sprites, id) = spawned(Sprite::invisible(4, 4).moving(3.0, 0.0));
    sprites.move_all();
    sprites[id].position.x = 30.0;
    assert_eq!(map.move_sprite(&mut sprites[id]).position.x, 33.0, "the game put it there");
}

#[test]
fn a_hitbox_that_grows_into_a_wall_and_a_floor_pushes_its_sprite_back() {
    let map = room(&["....#...", "....#...", "....#...", "--------"]);
    let (mut sprites, id) = spawned(Sprite::invisible(4, 4).at(27.0, 20.0));
    let sprite = &mut sprites[id];
    *sprite = sprite.with_hitbox(0, 0, 20, 9).moving(1.0, 1.0);
    assert_eq!(map.move_sprite(sprite).blocked, Sides::RIGHT | Sides::BOTTOM);
    assert_eq!(sprite.world_hitbox(), Rect::new(12, 15, 20, 9));
}

#[test]
fn a_hitbox_with_no_room_to_grow_is_still_held_by_the_walls() {
    let map = room(&["........", "#.#.....", "########"]);
    let (mut sprites, id) = spawned(Sprite::invisible(4, 4).at(10.0, 12.0));
    let sprite = &mut sprites[id];
    *sprite = sprite.with_hitbox(-6, 0, 16, 4);
    for speed in [5.0, 5.0, -5.0, -5.0] {
        sprite.velocity.x = speed;
        assert!(map.move_sprite(sprite).on_wall() && sprite.position.x == 10.0);
    }
    sprite.velocity = Vec2::new(0.0, -8.0);
    map.move_sprite(sprite);
    map.move_sprite(sprite);
    assert_eq!(sprite.clear_box.rect().size(), Size::new(16, 4), "it has room above the pit");
}

#[test]
fn no_change_of_hitbox_takes_a_sprite_into_a_wall() {
    let map = room(&["#########", "#...#...#", "#.......#", "#...#.#.#", "#.......#", "#########"]);
    let mut rng = Rng::with_seed(6);
    let (mut sprites, id) = spawned(Sprite::invisible(4, 4).at(10.0, 10.0));
    let (sprite, mut whole) = (&mut sprites[id], 0);
    for _ in 0..20_000 {
        let [x, y, w, h] = [-20..20, -20..20, 1..14, 1..14].map(|range| rng.i16(range));
        *sprite =
            sprite.with_hitbox(x, y, w, h).moving(rng.f32() * 9.0 - 4.5, rng.f32() * 9.0 - 4.5);
        map.move_sprite(sprite);
        let clear = sprite.clear_box.rect().translated(crate::pixel_at(sprite.position));
        assert!(map.attributes_in(clear).is_empty() && clear.overlaps(map.bounds()), "{clear:?}");
        assert_eq!(clear.intersection(sprite.world_hitbox()), clear);
        whole += u32::from(clear == sprite.world_hitbox());
    }
    assert!(whole > 10_000, "the whole hitbox fitted only {whole} times");
}
