//! What the writer is given, the reader gives back; and what is damaged, it refuses.

use std::borrow::Cow;

use bblit_bitmap::{Bitmap, BitmapRef, Cell, ColorMap, Orientation, Point, Rect, Rgb, SLACK, Size};
use bblit_pack::{
    AssetId, Content, Embedded, Error, Frame, Kind, Pack, PaletteId, RawId, SheetData, SheetId,
    Tuning, Writer,
};
use fastrand::Rng;

const PALETTE: PaletteId = PaletteId::new(0);
const SHEET: SheetId = SheetId::new(1);
const SOUND: RawId = RawId::new(2);

fn pack_of(sheet: SheetData, compress: bool) -> Vec<u8> {
    tuned_pack_of(sheet, compress, Tuning::Desktop)
}

fn tuned_pack_of(sheet: SheetData, compress: bool, tuning: Tuning) -> Vec<u8> {
    let encode = |content: Content| if compress { content.compressed() } else { content.into() };
    let mut writer = Writer::new();
    writer.set_tuning(tuning);
    writer.add("a.gpl", "A", encode(Content::palette(&[Rgb::WHITE; 9], &[2..=4, 6..=8])));
    writer.add("b.png", "art::B", encode(Content::Sheet(sheet, PALETTE)));
    writer.add("c.wav", "C", encode(Content::Raw(vec![7; 300])));
    writer.finish().unwrap()
}

fn sample(compress: bool) -> Vec<u8> {
    pack_of(SheetData::cells(Size::new(2, 2), &[0, 1, 2, 0, 3, 3, 3, 3], Some(0)), compress)
}

fn with_right_checksum(mut file: Vec<u8>) -> Vec<u8> {
    let checksum = crc32fast::hash(&file[10..]);
    file[6..10].copy_from_slice(&checksum.to_le_bytes());
    file
}

fn drawn(cell: Cell, orientation: Orientation) -> Bitmap {
    let mut screen = Bitmap::from_fn((90, 90), |_, _| 255).unwrap();
    screen.canvas().blit(cell, (1, 2), orientation);
    screen
}

/// A cell that is clear outside a random rectangle, which may be empty, solid or holed.
fn random_cell(rng: &mut Rng, size: Size) -> Vec<u8> {
    let (columns, rows) = (rng.i32(0..size.w)..rng.i32(0..=size.w), rng.i32(0..size.h)..size.h);
    let least = rng.u8(0..2);
    let pixel = |x, y| if columns.contains(&x) && rows.contains(&y) { rng.u8(least..9) } else { 0 };
    Bitmap::from_fn(size, pixel).unwrap().pixels().to_vec()
}

#[test]
fn stored_cells_draw_as_the_originals_do_in_every_orientation() {
    let mut rng = Rng::with_seed(1);
    for tuning in [Tuning::Desktop, Tuning::Microcontroller].repeat(50) {
        let size = Size::new(rng.i32(1..80), rng.i32(1..48));
        let cells = Vec::from_iter((0..3).map(|_| random_cell(&mut rng, size)));
        let cells = [0, 1, 0, 2].map(|n| &cells[n][..]);
        let key = rng.choice([Some(0), Some(0), None]).unwrap();
        let sheet = SheetData::cells(size, &cells.concat(), key);
        let image = SheetData::image(size, cells[0].to_vec(), key);
        for (data, cells) in [(sheet, &cells[..]), (image, &cells[..1])] {
            let pack = Pack::open(tuned_pack_of(data, rng.bool(), tuning)).unwrap();
            let sheet = pack.sheet(SHEET).unwrap();
            for (n, cell) in (0..).zip(cells) {
                let original = BitmapRef::new(cell, size).unwrap().with_key(key);
                for orientation in Orientation::ALL {
                    let stored = sheet.cell(&pack, n).unwrap();
                    assert_eq!(drawn(stored, orientation), drawn(original.into(), orientation));
                }
            }
            assert_eq!(sheet.cell(&pack, cells.len() as u16), None);
        }
    }
}

#[test]
fn for_a_microcontroller_holed_cells_are_spans_and_other_rows_are_aligned() {
    let cells = [[1, 1, 1, 1, 0, 1, 1, 1, 1], [0, 0, 0, 0, 2, 2, 0, 2, 2]];
    let data = SheetData::cells(Size::new(3, 3), cells.as_flattened(), Some(0));
    let pack = Pack::open(tuned_pack_of(data, false, Tuning::Microcontroller)).unwrap();
    let sheet = pack.sheet(SHEET).unwrap();
    let [holed, solid] = [0, 1].map(|n| sheet.cell(&pack, n).unwrap());

    assert_eq!((holed.bitmap(), holed.solid_rows()), (None, 0..1));
    assert_eq!((solid.bounds(), solid.bitmap().unwrap().key()), (Rect::new(1, 1, 2, 2), None));
    let offset = |row: &[u8]| row.as_ptr().addr() - pack.as_bytes().as_ptr().addr();
    assert!(solid.bitmap().unwrap().rows().all(|row| offset(row) % 4 == 0));
}

#[test]
fn equal_cells_and_clear_borders_take_no_room() {
    let mut cell = [0; 64 * 64];
    cell[64 * 30 + 20..][..5].fill(3);
    let sheet = SheetData::cells(Size::new(64, 64), &cell.repeat(10), Some(0));
    let pack = Pack::open(pack_of(sheet, false)).unwrap();
    assert_eq!(pack.asset(SHEET).unwrap().stored_len, 10 * 12 + 5);
    assert_eq!(pack.sheet(SHEET).unwrap().used().iter().collect::<Vec<_>>(), [3]);
}

#[test]
fn equal_payloads_are_stored_once_and_have_slack_after_them() {
    let mut writer = Writer::new();
    let ids = ["A", "B"].map(|name| writer.add(name, name, Content::Raw(vec![1; 1000])));
    let pack = Pack::open(writer.finish().unwrap()).unwrap();
    let [a, b] = ids.map(|id| pack.bytes(id).unwrap().as_ptr_range());
    assert_eq!(a, b);
    assert_eq!(pack.as_bytes().as_ptr_range().end.addr() - a.end.addr(), SLACK);
}

#[test]
fn a_whole_image_takes_a_grid() {
    for tuning in [Tuning::Desktop, Tuning::Microcontroller] {
        let data = SheetData::image(Size::new(5, 2), (0..10).collect(), Some(2));
        let pack = Pack::open(tuned_pack_of(data, false, tuning)).unwrap();
        let image = pack.sheet(SHEET).unwrap();
        assert_eq!(image.bitmap(&pack).unwrap().pixel((4, 1)), Some(9));
        assert!(matches!(image.clone().with_grid(Size::new(6, 1)), Err(Error::NoCellFits { .. })));

        let sheet = image.with_grid(Size::new(2, 1)).unwrap();
        let corners: Vec<_> = (0..5).map(|n| sheet.cell(&pack, n)?.opaque_pixel((0, 0))).collect();
        assert_eq!(corners, [Some(0), None, Some(5), Some(7), None]);
    }
}

#[test]
fn remapping_moves_pixels_and_key_even_once_compressed() {
    let mut data = SheetData::cells(Size::new(16, 16), &[0, 1].repeat(128), Some(0));
    data.compress();
    data.remap(&ColorMap::IDENTITY.with(0, 1).with(1, 5));
    let pack = Pack::open(pack_of(data, false)).unwrap();
    let sheet = pack.sheet(SHEET).unwrap();
    let cell = sheet.cell(&pack, 0).unwrap();
    assert!(pack.asset(SHEET).unwrap().compressed);
    assert_eq!([cell.opaque_pixel((0, 0)), cell.opaque_pixel((1, 0))], [None, Some(5)]);
}

#[test]
fn it_is_read_at_any_alignment() {
    let shifted = [&[0][..], &sample(true)].concat();
    let pack = Pack::open(&shifted[1..]).unwrap();
    let facts: Vec<_> = pack.assets().map(|asset| (asset.kind, asset.name, asset.symbol)).collect();
    assert_eq!(facts[1], (Kind::Sheet, "b.png", "art::B"));
    assert_eq!(pack.palette(PALETTE).unwrap().cycles().collect::<Vec<_>>(), [2..=4, 6..=8]);
    assert_eq!(pack.load(SOUND).unwrap().bytes(&pack), [7; 300]);
    assert_eq!(pack.bytes(SOUND), Err(Error::Compressed(SOUND.into())));
}

#[test]
fn ids_are_checked() {
    let pack = Pack::open(sample(false)).unwrap();
    let wrong = Error::WrongKind { id: AssetId::new(2), wanted: Kind::Sheet, found: Kind::Raw };
    assert_eq!(pack.sheet(SheetId::new(2)).unwrap_err(), wrong);
    assert_eq!(pack.bytes(RawId::new(3)), Err(Error::NoSuchAsset(AssetId::new(3))));
}

#[test]
fn the_fingerprint_follows_the_ids_and_not_the_art() {
    let fingerprint = Pack::open(sample(true)).unwrap().fingerprint();
    let open = |file: Vec<u8>| {
        Embedded { bytes: file.leak(), fingerprint, origin: None }.open::<Cow<[u8]>>()
    };
    assert!(open(pack_of(SheetData::cells(Size::new(1, 1), &[4], None), false)).is_ok());

    let mut writer = Writer::new();
    writer.add("c.wav", "C", Content::Raw(Vec::new()));
    assert_eq!(open(writer.finish().unwrap()).unwrap_err(), Error::WrongIds);
}

#[test]
fn any_cut_addition_or_flipped_bit_is_refused() {
    let file = sample(true);
    assert!((0..file.len()).all(|len| Pack::open(&file[..len]).is_err()));
    assert!(Pack::open([&file[..], &[0]].concat()).is_err());
    for bit in 0..file.len() * 8 {
        let mut damaged = file.clone();
        damaged[bit / 8] ^= 1 << (bit % 8);
        assert!(Pack::open(damaged).is_err(), "bit {bit}");
    }
}

#[test]
fn damage_under_a_right_checksum_is_an_error_or_harmless() {
    let (mut rng, mut refused) = (Rng::with_seed(2), 0);
    for _ in 0..5000 {
        let data =
            SheetData::cells(Size::new(2, 2), &[0, 1, 2, 0, 3, 3, 3, 3, 0, 1, 2, 0], Some(0));
        let tuning = rng.choice([Tuning::Desktop, Tuning::Microcontroller]).unwrap();
        let mut file = tuned_pack_of(data, rng.bool(), tuning);
        file[rng.usize(10..300)] = rng.u8(..);
        let read = Pack::open(with_right_checksum(file)).and_then(|pack| {
            let sheet = pack.sheet(SHEET)?;
            (0..sheet.len())
                .for_each(|n| drop(drawn(sheet.cell(&pack, n as u16).unwrap(), Orientation::FLIP)));
            pack.palette(sheet.palette()).and(pack.load(SOUND))
        });
        refused += usize::from(read.is_err());
    }
    assert!((500..4500).contains(&refused), "{refused}");
}

#[test]
fn frames_keep_their_own_sizes_pivots_centres_and_names() {
    let (wide, tall) = (Size::new(3, 1), Size::new(1, 3));
    let (pivot, center) = (Some(Point::new(-2, 7)), Some(Rect::new(0, 1, 1, 1)));
    let frames = [
        Frame { size: wide, pixels: &[1, 0, 2], pivot, center: None },
        Frame { size: tall, pixels: &[1, 0, 2], pivot: None, center },
    ];
    let data = SheetData::frames(&frames, Some(0)).with_names(["run 1.png", ""]);
    let pack = Pack::open(pack_of(data, false)).unwrap();
    let sheet = pack.sheet(SHEET).unwrap();

    assert_eq!((sheet.cell_size(), sheet.is_uniform()), (Size::new(3, 3), false));
    assert_eq!([0, 1, 2].map(|n| sheet.size_of(&pack, n)), [Some(wide), Some(tall), None]);
    assert_eq!([0, 1].map(|n| sheet.pivot(&pack, n)), [pivot, None]);
    assert_eq!([0, 1].map(|n| sheet.center(&pack, n)), [None, center]);
    assert_eq!(sheet.cell(&pack, 1).unwrap().opaque_pixel((0, 2)), Some(2));
    assert_eq!(Vec::from_iter(pack.cell_names(SHEET).unwrap()), ["run 1.png", ""]);
}

#[test]
fn a_pack_states_its_tick_rate() {
    let mut writer = Writer::new();
    writer.set_tick_rate(30.try_into().unwrap());
    assert_eq!(Pack::open(writer.finish().unwrap()).unwrap().tick_rate(), 30);
    assert_eq!(Pack::open(sample(false)).unwrap().tick_rate(), 60);
}

#[test]
fn an_asset_of_a_later_kind_leaves_the_others_readable() {
    let mut file = sample(false);
    // The kind of the third row.
    file[30 + 2 * 21] = 200;
    let pack = Pack::open(with_right_checksum(file)).unwrap();
    assert_eq!(pack.bytes(SOUND), Err(Error::UnknownKind(SOUND.into())));
    assert_eq!(Vec::from_iter(pack.assets().map(|asset| asset.name)), ["a.gpl", "b.png"]);
}
