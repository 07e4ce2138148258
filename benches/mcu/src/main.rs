//! bblit's side of each case, as functions that the emulator calls one at a time.
//!
//! Each goes through the public API. The emulator owns the memory: it lends a place for each value
//! that is made here, and passes that place back to the functions that it counts.

#![no_std]
#![no_main]

mod sound;

use core::mem::MaybeUninit;
use core::slice;

use bblit_bitmap::{Canvas, Cell, ColorMap, Expander, Orientation, Paint, Palette, Rgb, Style};
use bblit_pack::{Pack, Sheet, SheetId};

/// A slice as the emulator writes one.
#[repr(C)]
struct Bytes {
    start: *mut u8,
    len: usize,
}

impl Bytes {
    fn get(&self) -> &'static mut [u8] {
        // SAFETY: the emulator maps these bytes for good, and lends each to one value at a time.
        unsafe { slice::from_raw_parts_mut(self.start, self.len) }
    }
}

#[unsafe(no_mangle)]
extern "C" fn open_pack(out: &mut MaybeUninit<Pack>, bytes: &Bytes) {
    out.write(Pack::open_static(bytes.get()).unwrap());
}

#[unsafe(no_mangle)]
extern "C" fn load_sheet(out: &mut MaybeUninit<Sheet>, pack: &Pack, id: u16) {
    out.write(pack.sheet(SheetId::new(id)).unwrap());
}

#[unsafe(no_mangle)]
extern "C" fn find_cell<'a>(
    out: &mut MaybeUninit<Cell<'a>>,
    pack: &'a Pack,
    sheet: &'a Sheet,
    n: u16,
) {
    out.write(sheet.cell(pack, n).unwrap());
}

#[unsafe(no_mangle)]
extern "C" fn make_canvas(out: &mut MaybeUninit<Canvas>, pixels: &Bytes, w: i32, h: i32) {
    out.write(Canvas::new(pixels.get(), (w, h)).unwrap());
}

/// `paint` is 0 to copy, 1 to recolour through `map`, and 2 for a silhouette in its first entry.
#[unsafe(no_mangle)]
extern "C" fn make_style<'a>(
    out: &mut MaybeUninit<Style<'a>>,
    orientation: u8,
    paint: usize,
    map: &'a ColorMap,
) {
    let paint = [Paint::Copy, Paint::Recolor(map), Paint::Silhouette(map[0])][paint];
    out.write(Style::from(Orientation::from_bits(orientation)).painted(paint));
}

#[unsafe(no_mangle)]
extern "C" fn make_expander(out: &mut MaybeUninit<Expander<[u8; 2]>>, colors: &[[u8; 3]; 256]) {
    out.write(Expander::rgb565_be(&Palette::from_colors(colors.map(Rgb::from))));
}

/// Whether to flip is an argument, as it is for the C.
#[unsafe(no_mangle)]
extern "C" fn blit(canvas: &mut Canvas, cell: &Cell, x: i32, y: i32, flip: bool) {
    canvas.blit(cell, (x, y), if flip { Orientation::FLIP } else { Orientation::NORMAL });
}

#[unsafe(no_mangle)]
extern "C" fn blit_styled(canvas: &mut Canvas, cell: &Cell, x: i32, y: i32, style: &Style) {
    canvas.blit(cell, (x, y), *style);
}

#[unsafe(no_mangle)]
extern "C" fn blit_wrapped(canvas: &mut Canvas, cell: &Cell, x: i32, y: i32) {
    canvas.blit_wrapped(cell, canvas.visible(), (x, y), Style::PLAIN);
}

#[unsafe(no_mangle)]
extern "C" fn fill_rect(canvas: &mut Canvas, x: i32, y: i32, w: i32, h: i32, color: u8) {
    canvas.fill_rect((x, y, w, h), color);
}

#[unsafe(no_mangle)]
extern "C" fn text(canvas: &mut Canvas, text: &Bytes, x: i32, y: i32, color: u8) {
    // SAFETY: the emulator passes ASCII. A game's `&str` needs no check, so none is counted.
    canvas.text(unsafe { str::from_utf8_unchecked(text.get()) }, (x, y), color);
}

#[unsafe(no_mangle)]
extern "C" fn expand(expander: &Expander<[u8; 2]>, indices: &Bytes, target: &Bytes) {
    expander.expand(indices.get(), target.get().as_chunks_mut().0);
}

/// Reads address 0, where nothing is mapped, so that the emulator stops with an error.
#[panic_handler]
fn panic(_: &core::panic::PanicInfo) -> ! {
    loop {
        // SAFETY: a volatile read may be of any address, and this one is meant to trap.
        unsafe { core::ptr::null::<u8>().read_volatile() };
    }
}
