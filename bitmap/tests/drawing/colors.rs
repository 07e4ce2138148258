use std::fmt::Debug;

use bblit_bitmap::testing::art;
use bblit_bitmap::{Expander, Palette, Rgb, SimdLevel};

const ORANGE: Rgb = Rgb::hex(0xff8010);

fn grays<const N: usize>(levels: [u8; N]) -> Palette {
    Palette::from_colors(levels.map(|level| Rgb::new(level, level, level)))
}

#[test]
fn a_fade_ends_exactly_on_its_target() {
    let faded = |amount| {
        let mut palette = Palette::from_colors([ORANGE]);
        palette.fade(Rgb::WHITE, amount);
        palette[0]
    };
    assert_eq!([0.0, 0.5, 1.0].map(faded), [ORANGE, Rgb::hex(0xffc088), Rgb::WHITE]);
    assert_eq!([-1.0, f32::NAN, 9.0].map(faded), [ORANGE, ORANGE, Rgb::WHITE]);
}

#[test]
fn a_cycle_turns_only_its_range() {
    let mut palette = grays([1, 2, 3, 4, 5]);
    palette.cycle(1..=3, 1);
    assert_eq!(palette, grays([1, 4, 2, 3, 5]));
    palette.cycle(1..=3, -4);
    assert_eq!(palette, grays([1, 2, 3, 4, 5]));
}

#[test]
fn tables_pick_the_lowest_nearest_index() {
    let palette = grays([0, 100, 100, 200]);
    assert_eq!(palette.nearest(Rgb::new(120, 90, 100)), 1);
    assert_eq!(palette.shade(Rgb::BLACK, 0.55).0[..4], [0, 0, 0, 1]);
    assert_eq!(palette.remap_to(&grays([210, 5, 90])).0[..4], [3, 2, 2, 0]);
}

#[test]
fn each_format_has_its_own_byte_order() {
    let palette = Palette::from_colors([ORANGE]);
    assert_eq!(Expander::xrgb8888(&palette).colors()[0], 0x00ff_8010);
    assert_eq!(Expander::rgba8888(&palette).colors()[0], [0xff, 0x80, 0x10, 0xff]);
    assert_eq!(Expander::rgb565_be(&palette).colors()[0], [0xfc, 0x02]);
    assert_eq!(Expander::rgb565_le(&palette).colors()[0], [0x02, 0xfc]);
}

fn check_expansion<P: bytemuck::Pod + PartialEq + Debug>(expander: Expander<P>) {
    let indices = crate::model::noise(2000, 1);
    let untouched = P::zeroed();
    for simd in SimdLevel::available() {
        let expander = expander.clone().with_simd(simd);
        for (start, len) in (0..67).map(|start| (start, start * start * 7 % 1900)) {
            let (mut found, mut expected) = (vec![untouched; 2000], vec![untouched; 2000]);
            expander.expand(&indices[..len], &mut found[start..]);
            for (out, &index) in expected[start..].iter_mut().zip(&indices[..len]) {
                *out = expander.colors()[usize::from(index)];
            }
            assert!(found == expected, "{simd:?}: {len} pixels at {start}");
        }
    }
}

#[test]
fn expansion_is_a_look_up_at_any_length_alignment_and_level() {
    let mut rng = fastrand::Rng::with_seed(1);
    let palette = Palette::from_colors((0..256).map(|_| Rgb::hex(rng.u32(..))));
    check_expansion(Expander::xrgb8888(&palette));
    check_expansion(Expander::rgba8888(&palette));
    check_expansion(Expander::rgb565_be(&palette));
    check_expansion(Expander::new(&palette, <[u8; 3]>::from));
    check_expansion(Expander::new(&palette, |color| color.g));
}

#[test]
fn scaled_expansion_leaves_out_what_does_not_fit() {
    let expander = Expander::new(&grays([0, 1, 2, 3, 4]), |color| color.g);
    let mut roomy = [9; 5 * 4];
    expander.expand_scaled(&art(["12", "34"]), &mut roomy, 5, 2);
    assert_eq!(
        roomy,
        [[1, 1, 2, 2, 9], [1, 1, 2, 2, 9], [3, 3, 4, 4, 9], [3, 3, 4, 4, 9]].as_flattened()
    );
    let mut cramped = [9; 3 * 3];
    expander.expand_scaled(&art(["12", "34"]), &mut cramped, 3, 2);
    assert_eq!(cramped, [[1, 1, 2], [1, 1, 2], [3, 3, 4]].as_flattened());
}
