//! The `breakout` game on a Pico.

#![no_std]
#![no_main]

#[cortex_m_rt::entry]
fn main() -> ! {
    rp2040::run::<true, _>(bblit_lcd::Mode::Exact, breakout::game)
}
