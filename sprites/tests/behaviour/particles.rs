use bblit_sprites::bitmap::assert_art;
use bblit_sprites::bitmap::testing::art;
use bblit_sprites::{Emitter, ParticleLook, Vec2};

use crate::stage::Stage;

const DOTS: ParticleLook = ParticleLook::Dots { colors: [1, 2, 3, 4], size: 1 };

#[test]
fn a_particle_falls_through_its_looks_and_goes() {
    let mut stage = Stage::new(5, 4);
    let slot = stage.sheet(art(["91234"]));
    stage.slots.set_grid(slot, (1, 1)).unwrap();
    for look in [DOTS, ParticleLook::Cells { slot, first: 1, count: 4 }] {
        let mut emitter = Emitter::new(1, look);
        emitter.gravity.y = 0.5;
        emitter.emit(Vec2::ZERO, Vec2::X, 4);
        let trail = stage.drawn(|canvas| {
            for _ in 0..5 {
                emitter.draw(canvas, &stage.slots, &stage.viewports[0]);
                emitter.step();
            }
        });
        assert_art!(trail, ["12...", "..3..", ".....", "...4."]);
        assert!(emitter.is_empty());
    }
}

#[test]
fn a_burst_fills_the_pool_and_draws_alike_in_bands() {
    let mut stage = Stage::new(40, 40);
    stage.viewports[0].camera = Vec2::splat(-20.5);
    let mut emitter = Emitter::new(50, ParticleLook::Dots { colors: [1; 4], size: 3 });
    emitter.burst(Vec2::ZERO, usize::MAX);
    (0..8).for_each(|_| emitter.step());
    assert_eq!(emitter.len(), 50);

    let whole = stage.drawn(|canvas| emitter.draw(canvas, &stage.slots, &stage.viewports[0]));
    let banded = stage.drawn(|canvas| {
        (0..40).for_each(|y| {
            emitter.draw(&mut canvas.clipped((0, y, 40, 1)), &stage.slots, &stage.viewports[0])
        });
    });
    assert!(whole == banded && whole.pixels().iter().filter(|&&pixel| pixel == 1).count() > 200);
}
