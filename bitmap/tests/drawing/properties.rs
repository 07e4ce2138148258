//! Seeded comparisons with the per-pixel model, at every SIMD level that the machine has.

use arbitrary::Unstructured;
use fastrand::Rng;

use crate::model;

fn for_many(cases: u64, check: impl Fn(&mut Unstructured) -> arbitrary::Result<()>) {
    for seed in 0..cases {
        let mut bytes = [0; 256];
        Rng::with_seed(seed).fill(&mut bytes);
        check(&mut Unstructured::new(&bytes)).unwrap();
    }
}

#[test]
fn blits_match_the_model() {
    for_many(20_000, model::blits::check);
}

#[test]
fn shapes_match_the_model() {
    for_many(10_000, model::shapes::check);
}
