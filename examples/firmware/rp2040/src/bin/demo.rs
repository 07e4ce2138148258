//! The `demo` game on a Pico.

#![no_std]
#![no_main]

#[cortex_m_rt::entry]
fn main() -> ! {
    // Its fish leave no room for a copy of the screen.
    rp2040::run::<true, _>(bblit_lcd::Mode::LowRam, demo::game)
}
