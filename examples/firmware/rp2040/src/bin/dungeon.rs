//! The `dungeon` game on a Pico.

#![no_std]
#![no_main]

#[cortex_m_rt::entry]
fn main() -> ! {
    rp2040::run::<false, _>(bblit_lcd::Mode::Exact, dungeon::game)
}
