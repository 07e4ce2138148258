//! Compares blits with the per-pixel model, at every SIMD level.
#![no_main]

#[expect(dead_code, reason = "each target uses half of the model")]
#[path = "../../bitmap/tests/drawing/model/mod.rs"]
mod model;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let _ = model::blits::check(&mut arbitrary::Unstructured::new(bytes));
});
