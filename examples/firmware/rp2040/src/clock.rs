//! Telling the time, and waiting.

use core::time::Duration;

const NS_PER_CYCLE: u32 = 8;

/// Measures the time between frames by the chip's microsecond timer.
pub struct Stopwatch {
    last: u32,
}

impl Stopwatch {
    pub fn start() -> Self {
        Self { last: microseconds() }
    }

    /// Waits until `least` has passed since the last lap, and returns how long it has been.
    pub fn lap_after(&mut self, least: Duration) -> Duration {
        loop {
            let now = microseconds();
            let elapsed = Duration::from_micros(now.wrapping_sub(self.last).into());
            if elapsed >= least {
                self.last = now;
                return elapsed;
            }
        }
    }
}

fn microseconds() -> u32 {
    embassy_rp::pac::TIMER.timerawl().read()
}

/// A busy wait, for the panel's start-up.
pub struct Spin;

impl embedded_hal::delay::DelayNs for Spin {
    fn delay_ns(&mut self, ns: u32) {
        cortex_m::asm::delay(ns.div_ceil(NS_PER_CYCLE));
    }
}

impl embedded_hal_async::delay::DelayNs for Spin {
    async fn delay_ns(&mut self, ns: u32) {
        embedded_hal::delay::DelayNs::delay_ns(self, ns);
    }
}
