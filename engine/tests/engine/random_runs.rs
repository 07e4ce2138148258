//! Long random runs of scenes, maps, spawns, loads and reloads, held against a count of colours.

use std::collections::BTreeSet;
use std::ops::RangeInclusive;

use bblit::pack::map::{CellsBuf, Layer, ListBuf, Map, TileInfo, Tileset};
use bblit::sprites::Op;

use crate::*;

const PALETTES: usize = 6;
const SHEETS: usize = 30;
const MAPS: usize = 6;
const WIDTH: usize = 60;
/// Each scene has a row of the screen for each of its sprites, one for its map and one for its overlay.
const SPRITES: usize = 3;
const ROWS: usize = SPRITES + 2;
const DEPTH: usize = 4;

/// The art in one build of the pack. Each sheet is one row of pixels.
struct Art {
    palettes: Vec<(Vec<Rgb>, Vec<RangeInclusive<u8>>)>,
    sheets: Vec<(usize, Vec<u8>)>,
}

/// What takes one entry of the screen palette: a colour, or a place in a palette's cycling range.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Entry {
    Plain([u8; 3]),
    Cycled(usize, u8),
}

fn sheet_id(sheet: usize) -> SheetId {
    SheetId::new((PALETTES + sheet) as u16)
}

fn nth_color(n: u32) -> Rgb {
    Rgb::hex(n.wrapping_mul(0x9e37_79b1) >> 8)
}

impl Art {
    /// Its palettes draw on the same `colors`, in different orders.
    fn random(random: &mut fastrand::Rng, colors: u32) -> Self {
        let palette = |n| {
            let entries = (0..256).map(|_| nth_color(random.u32(..colors))).collect();
            let first = random.u8(..240);
            (entries, Vec::from_iter((n < 2).then(|| first..=first + random.u8(1..8))))
        };
        let palettes = (0..PALETTES).map(palette).collect();
        let sheet = |n| (n % PALETTES, (0..WIDTH).map(|_| random.u8(..)).collect());
        Self { palettes, sheets: (0..SHEETS).map(sheet).collect() }
    }

    /// Map n is one tile, of sheet n. It lies below the rows of the sprites.
    fn writer(&self) -> Writer {
        let (mut pack, size) = (Writer::new(), Size::new(WIDTH as i32, 1));
        let mut count = 0;
        let mut add = |content| {
            count += 1;
            pack.add(&format!("{count}.png"), &format!("A{count}"), content);
        };
        self.palettes.iter().for_each(|(colors, cycles)| add(Content::palette(colors, cycles)));
        for (palette, pixels) in &self.sheets {
            let image = SheetData::image(size, pixels.clone(), None);
            add(Content::Sheet(image, PaletteId::new(*palette as u16)));
        }
        for n in 0..MAPS {
            let cells = CellsBuf::new(1, &[Tile::new(1)]);
            let tiles =
                ListBuf::from_iter([TileInfo::NONE, TileInfo { tileset: 0, ..TileInfo::NONE }]);
            let tilesets = ListBuf::from_iter([Tileset {
                sheet: sheet_id(n),
                tile_size: size,
                offset: Point::ZERO,
            }]);
            let layers = ListBuf::from_iter([Layer::new("", size, cells.cells())]);
            let (tilesets, tiles, layers) = (tilesets.list(), tiles.list(), layers.list());
            let map = Map {
                size: Size::new(1, 1),
                tile_size: size,
                tilesets,
                tiles,
                layers,
                ..Map::default()
            };
            add(Content::Map(map.encode()));
        }
        pack
    }

    fn colors(&self, sheet: usize) -> Vec<Rgb> {
        let (palette, pixels) = &self.sheets[sheet];
        pixels.iter().map(|&index| self.palettes[*palette].0[usize::from(index)]).collect()
    }

    fn add_entries(&self, sheet: usize, entries: &mut BTreeSet<Entry>) {
        let (palette, pixels) = &self.sheets[sheet];
        let (colors, cycles) = &self.palettes[*palette];
        for index in pixels {
            match cycles.iter().find(|range| range.contains(index)) {
                Some(range) => {
                    entries.extend(range.clone().map(|index| Entry::Cycled(*palette, index)))
                }
                None => _ = entries.insert(Entry::Plain(colors[usize::from(*index)].into())),
            }
        }
    }
}

#[derive(Clone, Copy, Debug)]
enum Order {
    Push {
        is_clear: bool,
    },
    Replace {
        is_clear: bool,
    },
    Pop,
    Load(usize),
    Release(usize),
    LoadMap(usize),
    Color(Rgb),
    /// Shows a sheet on a row, by one of several routes.
    Show {
        row: usize,
        sheet: usize,
        route: u8,
    },
    Remove {
        row: usize,
    },
    Overlay(Option<usize>),
}

/// The game's state: the order for the top scene, and why it was refused, if it was.
#[derive(Default)]
struct Mailbox {
    order: Option<Order>,
    depth: usize,
    refusal: Option<Error>,
}

/// A scene that does as it is told. One that `IS_CLEAR` lets those beneath it show.
struct Puppet<const IS_CLEAR: bool> {
    top: usize,
    sprites: [SpriteId; SPRITES],
    overlay: Option<usize>,
}

impl<const IS_CLEAR: bool> Puppet<IS_CLEAR> {
    fn new(cx: &mut Setup<Self>) -> Result<Self, Error> {
        cx.set_cycle_ticks(0);
        Ok(Self { top: cx.game.depth * ROWS, sprites: Default::default(), overlay: None })
    }

    fn show(cx: &mut Cx<Self>, row: usize, sheet: SheetId, route: u8) -> Result<(), Error> {
        let at = vec2(0.0, (cx.scene.top + row) as f32);
        let blank = Sprite::new(Slot::NONE).with_position(at);
        cx.sprites.remove(cx.scene.sprites[row]);
        cx.scene.sprites[row] = match route {
            0 => cx.spawn(Sprite::new(sheet).with_position(at)),
            1 => cx.sprites.spawn(Sprite::new(sheet).with_position(at), cx.assets),
            2 => {
                let script =
                    cx.assets.build_script([Op::Bitmap(sheet.into()), Op::Step(9, 0), Op::Loop])?;
                cx.spawn(blank.playing(script))
            }
            _ => {
                let id = cx.spawn(blank);
                cx.sprites[id].slot = sheet.into();
                cx.sprites[id].recolor = Some(cx.sprites.add_recolor(ColorMap::IDENTITY));
                cx.sprites.add_painter(|_, _| ());
                id
            }
        };
        Ok(())
    }
}

impl<const IS_CLEAR: bool> Scene for Puppet<IS_CLEAR> {
    type Game = Mailbox;
    type Output = ();
    const BENEATH: Beneath = if IS_CLEAR { Beneath::FROZEN } else { Beneath::HIDDEN };
    /// It is not, so a pixel that nothing draws can be told.
    const OPAQUE_BACKDROP: bool = true;

    fn update(cx: &mut Cx<Self>) {
        let mut outcome = Ok(());
        match cx.game.order.take() {
            None => return,
            Some(Order::Push { is_clear: true }) => cx.push(Puppet::<true>::new, |_, ()| ()),
            Some(Order::Push { is_clear: false }) => cx.push(Puppet::<false>::new, |_, ()| ()),
            Some(Order::Replace { is_clear: true }) => cx.replace(Puppet::<true>::new),
            Some(Order::Replace { is_clear: false }) => cx.replace(Puppet::<false>::new),
            Some(Order::Pop) => cx.pop(()),
            Some(Order::Load(sheet)) => outcome = cx.load(sheet_id(sheet)).map(drop),
            Some(Order::Release(sheet)) => cx.release(sheet_id(sheet)),
            Some(Order::LoadMap(map)) => {
                outcome = cx.load(MapId::new((PALETTES + SHEETS + map) as u16))
            }
            Some(Order::Color(color)) => outcome = cx.color(color).map(drop),
            Some(Order::Show { row, sheet, route }) => {
                outcome = Self::show(cx, row, sheet_id(sheet), route)
            }
            Some(Order::Remove { row }) => _ = cx.sprites.remove(cx.scene.sprites[row]),
            Some(Order::Overlay(sheet)) => cx.scene.overlay = sheet,
        }
        cx.game.refusal = outcome.err();
        cx.viewport.camera = Vec2::ZERO;
        if let Some(layer) = cx.map.layer_mut(0) {
            layer.offset.y = (cx.scene.top + SPRITES) as f32;
        }
    }

    fn draw_overlay(&self, canvas: &mut Canvas, view: &View<Self>) {
        if let Some(sheet) = self.overlay {
            view.image(canvas, sheet_id(sheet), (0, (self.top + SPRITES + 1) as i32));
        }
    }
}

/// What the test knows of one scene.
#[derive(Clone, Default)]
struct Model {
    is_clear: bool,
    loaded: BTreeSet<usize>,
    /// The sheet that its map keeps loaded.
    map_sheet: Option<usize>,
    colors: Vec<Rgb>,
    rows: [Option<usize>; ROWS],
}

fn shown(scenes: &[Model]) -> impl Iterator<Item = (usize, usize)> {
    let lowest = scenes.iter().rposition(|scene| !scene.is_clear).unwrap_or(0);
    let rows = scenes.iter().flat_map(|scene| scene.rows).enumerate().skip(lowest * ROWS);
    rows.filter_map(|(y, sheet)| Some((y, sheet?)))
}

fn entries_in_use(scenes: &[Model], art: &Art) -> usize {
    let mut entries = BTreeSet::new();
    for scene in scenes {
        entries.extend(scene.colors.iter().map(|&color| Entry::Plain(color.into())));
        scene
            .loaded
            .iter()
            .chain(&scene.map_sheet)
            .for_each(|&sheet| art.add_entries(sheet, &mut entries));
    }
    shown(scenes).for_each(|(_, sheet)| art.add_entries(sheet, &mut entries));
    entries.len()
}

fn random_order(random: &mut fastrand::Rng, depth: usize, colors: u32) -> Order {
    let (sheet, row, is_clear) = (random.usize(..SHEETS), random.usize(..SPRITES), random.bool());
    match random.u8(..24) {
        0 if depth < DEPTH => Order::Push { is_clear },
        1 | 2 if depth > 1 => Order::Pop,
        3 => Order::Replace { is_clear },
        4 | 5 => Order::Load(sheet),
        6..9 => Order::Release(sheet),
        9 | 10 => Order::LoadMap(sheet % MAPS),
        11 => Order::Color(nth_color(random.u32(..colors))),
        12 | 13 => Order::Overlay(is_clear.then_some(sheet)),
        14..17 => Order::Remove { row },
        _ => Order::Show { row, sheet, route: random.u8(..4) },
    }
}

fn follow(scenes: &mut Vec<Model>, order: Order) {
    let top = scenes.last_mut().unwrap();
    match order {
        Order::Push { is_clear } => scenes.push(Model { is_clear, ..Model::default() }),
        Order::Replace { is_clear } => *top = Model { is_clear, ..Model::default() },
        Order::Pop => _ = scenes.pop(),
        Order::Load(sheet) => _ = top.loaded.insert(sheet),
        Order::Release(sheet) => {
            top.loaded.remove(&sheet);
            top.map_sheet.take_if(|held| *held == sheet);
        }
        Order::LoadMap(map) => (top.map_sheet, top.rows[SPRITES]) = (Some(map), Some(map)),
        Order::Color(color) => top.colors.push(color),
        Order::Show { row, sheet, .. } => top.rows[row] = Some(sheet),
        Order::Remove { row } => top.rows[row] = None,
        Order::Overlay(sheet) => top.rows[SPRITES + 1] = sheet,
    }
}

/// A game, with a model of it.
struct Run {
    game: Game<Mailbox>,
    random: fastrand::Rng,
    colors: u32,
    builds: [Art; 2],
    /// Which of `builds` the game has.
    build: usize,
}

/// How often a run met each case.
#[derive(Debug, Default)]
struct Tally {
    nearly_full: usize,
    overfull: usize,
    refused: usize,
}

impl Run {
    fn new(seed: u64, colors: u32) -> Self {
        let mut random = fastrand::Rng::with_seed(seed);
        let builds = [(); 2].map(|()| Art::random(&mut random, colors));
        let config =
            Config { size: Size::new(WIDTH as i32, (DEPTH * ROWS) as i32), ..Config::default() };
        let game = Game::with(embedded(builds[0].writer()), config, Mailbox::default()).unwrap();
        Self { game, random, colors, builds, build: 0 }
    }

    /// Pushes a scene, gives `orders` random orders, and pops back to the root.
    fn play(&mut self, orders: usize, tally: &mut Tally) {
        self.game.state_mut().depth = 0;
        self.game.cx().push(Puppet::<false>::new, |_, ()| ());
        let mut scenes = vec![Model::default()];
        for _ in 0..orders {
            let order = random_order(&mut self.random, scenes.len(), self.colors);
            self.give(order, &mut scenes, tally);
            if self.random.u8(..16) == 0 {
                self.reload(&mut scenes);
            }
            // Frames can be skipped.
            if self.random.u8(..4) > 0 {
                self.check_frame(&scenes, tally);
            }
        }
        while !scenes.is_empty() {
            self.give(Order::Pop, &mut scenes, tally);
        }
    }

    fn give(&mut self, order: Order, scenes: &mut Vec<Model>, tally: &mut Tally) {
        let mut after = scenes.clone();
        follow(&mut after, order);
        self.game.tick(Input::NONE).unwrap();
        *self.game.state_mut() =
            Mailbox { order: Some(order), depth: after.len().max(1) - 1, refusal: None };
        self.game.tick(Input::NONE).unwrap();
        if matches!(order, Order::Push { .. } | Order::Replace { .. } | Order::Pop) {
            self.game.tick(Input::NONE).unwrap();
        }
        assert!(self.game.is_running());
        let Some(error) = self.game.state_mut().refusal.take() else {
            *scenes = after;
            return;
        };
        let needed = entries_in_use(&after, &self.builds[self.build]);
        assert!(needed > 256, "{order:?} was refused, with {needed} colours: {error}");
        tally.refused += 1;
        if let Order::LoadMap(_) = order {
            scenes.last_mut().unwrap().map_sheet = None;
        }
    }

    fn reload(&mut self, scenes: &mut [Model]) {
        let build = self.random.usize(..2);
        match self.game.swap_pack(self.builds[build].writer().finish().unwrap()) {
            Ok(()) => {
                self.build = build;
                // Each map is loaded again, and so holds its sheet again.
                scenes.iter_mut().for_each(|scene| scene.map_sheet = scene.rows[SPRITES]);
            }
            Err(error) => {
                let needed = entries_in_use(scenes, &self.builds[build]);
                assert!(build != self.build && needed > 256, "{error}, with {needed} colours");
            }
        }
    }

    fn check_frame(&mut self, scenes: &[Model], tally: &mut Tally) {
        if picture_on(&mut self.game, 0).1 {
            // An overlay has named a new sheet, so a host draws the frame again.
            assert!(!picture_on(&mut self.game, 0).1);
        }
        let [(low, _), (high, _)] = [0, 255].map(|under| picture_on(&mut self.game, under));
        let (art, palette) = (&self.builds[self.build], self.game.frame().palette());
        let needed = entries_in_use(scenes, art);
        tally.nearly_full += usize::from((230..=256).contains(&needed));
        tally.overfull += usize::from(needed > 256);
        for (y, sheet) in shown(scenes) {
            let [low, high] = [&low, &high].map(|screen| &screen.pixels()[y * WIDTH..][..WIDTH]);
            assert_eq!(low, high, "row {y} is not drawn");
            let is_exact = low.iter().map(|&entry| palette[entry]).eq(art.colors(sheet));
            assert!(is_exact || needed > 256, "row {y} is in other colours, with {needed} in use");
        }
    }
}

/// The frame drawn over pixels of `under`, and whether it lacks any art.
fn picture_on(game: &mut Game<Mailbox>, under: u8) -> (Bitmap, bool) {
    let frame = game.frame();
    let mut screen = Bitmap::from_fn(frame.size(), |_, _| under).unwrap();
    frame.draw(&mut screen.canvas());
    (screen, frame.lacks_art())
}

#[test]
fn art_of_at_most_256_colours_is_drawn_exactly_whatever_came_before() {
    let mut tally = Tally::default();
    (0..6).for_each(|seed| Run::new(seed, 270).play(600, &mut tally));
    assert!(tally.nearly_full > 100, "{tally:?}");
}

#[test]
fn no_game_ends_and_nothing_goes_undrawn_for_want_of_a_colour() {
    let mut tally = Tally::default();
    (0..6).for_each(|seed| Run::new(seed, 700).play(600, &mut tally));
    assert!(tally.overfull > 100 && tally.refused > 20 && tally.nearly_full > 100, "{tally:?}");
}

#[test]
fn the_heap_and_the_palette_return_to_where_they_began() {
    let (mut run, mut tally) = (Run::new(1, 700), Tally::default());
    let play = |run: &mut Run, tally: &mut Tally| {
        run.play(300, tally);
        run.build = 0;
        run.game.swap_pack(run.builds[0].writer().finish().unwrap()).unwrap();
        assert_eq!(*run.game.assets().palette(), Palette::BLACK);
        assert!(!(0..=255).any(|entry| run.game.assets().is_claimed(entry)));
    };
    // The first round makes what a game keeps, such as its queue of changes.
    play(&mut run, &mut tally);
    for _ in 0..6 {
        assert_eq!(allocation_counter::measure(|| play(&mut run, &mut tally)).bytes_current, 0);
    }
}
