//! Who attacks, and when.

use bblit::prelude::*;

use crate::boss::BOSS;
use crate::enemy::{Breed, DART, DRONE, Enemy, GUNSHIP};
use crate::mission::{self, Mission};

const TICKS_APART: u32 = 16;
const WARNING_SECOND: u32 = 50;

/// The second at which a wave starts, its breed, and the heights at which they come, in turn.
const WAVES: &[(u32, &Breed, &[u8])] = &[
    (2, &DRONE, &[80; 6]),
    (5, &DRONE, &[160; 6]),
    (8, &DART, &[60, 180, 120]),
    (10, &GUNSHIP, &[120]),
    (14, &DRONE, &[60, 180, 60, 180, 60, 180, 60, 180, 60, 180]),
    (18, &DART, &[40, 70, 100, 130, 160, 190]),
    (21, &GUNSHIP, &[70]),
    (23, &DRONE, &[170; 8]),
    (27, &DART, &[200, 170, 140, 110, 80, 50]),
    (29, &DRONE, &[120; 10]),
    (33, &GUNSHIP, &[60, 180]),
    (38, &DRONE, &[50, 120, 190, 50, 120, 190, 50, 120, 190, 50, 120, 190]),
    (42, &DART, &[30, 210, 60, 180, 90, 150, 120, 120]),
    (44, &GUNSHIP, &[120]),
    (WARNING_SECOND + 2, &BOSS, &[120]),
];

pub fn schedule(cx: &mut Setup<Mission>) {
    let second = cx.tick_rate();
    for &(start, breed, heights) in WAVES {
        for (n, &y) in (0..).zip(heights) {
            cx.after(start * second + n * TICKS_APART, move |cx| {
                Enemy::launch(cx, breed, y.into())
            });
        }
    }
    cx.after(WARNING_SECOND * second, |cx| {
        mission::announce(cx, "WARNING");
        for pulse in 0..3 {
            cx.after(40 * pulse, |cx| cx.scene.flash = (Rgb::hex(0xa8243c), 0.4));
        }
    });
}
