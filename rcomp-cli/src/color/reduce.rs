//! Choosing a few colours to stand for many.
//!
//! Wu's method gives a start, and k-means improves it, both in Oklab. Each centre then moves to a
//! colour that the art really has, so large flat areas come through unchanged.

use std::sync::LazyLock;

use bblit_bitmap::Rgb;
use quantette::color_map::{IndexedColorMap, NearestNeighborColorMap};
use quantette::deps::palette;
use quantette::wu::{BinnerF32x3, WuF32x3};
use quantette::{PaletteBuf, PaletteCounts, PaletteSize};
use rayon::prelude::*;

/// Lightness and two axes of hue, in which equal distances look about equally different.
pub type Oklab = [f32; 3];

/// Uses `libm`, since the standard library's roots and powers differ from machine to machine.
pub fn oklab(color: Rgb) -> Oklab {
    static LINEAR: LazyLock<[f32; 256]> = LazyLock::new(|| {
        std::array::from_fn(|level| match level as f32 / 255.0 {
            dark @ ..=0.04045 => dark / 12.92,
            light => libm::powf((light + 0.055) / 1.055, 2.4),
        })
    });
    const TO_CONES: [[f32; 3]; 3] = [
        [0.412_221_5, 0.536_332_5, 0.051_446],
        [0.211_903_5, 0.680_699_5, 0.107_397],
        [0.088_302_5, 0.281_718_8, 0.629_978_7],
    ];
    const TO_LAB: [[f32; 3]; 3] = [
        [0.210_454_3, 0.793_617_8, -0.004_072],
        [1.977_998_5, -2.428_592_2, 0.450_593_7],
        [0.025_904, 0.782_771_8, -0.808_675_8],
    ];
    let apply =
        |matrix: [[f32; 3]; 3], [x, y, z]: [f32; 3]| matrix.map(|[a, b, c]| a * x + b * y + c * z);
    let linear = [color.r, color.g, color.b].map(|level| LINEAR[usize::from(level)]);
    apply(TO_LAB, apply(TO_CONES, linear).map(libm::cbrtf))
}

/// Finds the nearest of up to 256 colours.
pub struct Nearest(NearestNeighborColorMap<palette::Oklab, f32, 3>);

impl Nearest {
    pub fn new(colors: &[Oklab]) -> Self {
        let colors = colors.iter().map(|&color| color.into()).collect();
        Self(NearestNeighborColorMap::new(PaletteBuf::new(colors).expect("1 to 256 colours")))
    }

    pub fn to(&self, color: Oklab) -> usize {
        self.0.palette_index(&color.into()).into()
    }
}

/// Fewer samples than this are not worth another thread.
const BATCH: usize = 1 << 14;

struct Sample {
    color: Rgb,
    lab: Oklab,
    weight: u32,
}

/// At most `wanted` of the histogram's colours, which has more than that.
pub fn choose(histogram: &[(Rgb, u32)], wanted: usize) -> Vec<Rgb> {
    // By the root of the count, a backdrop cannot take every colour from the details in front.
    let sample =
        |&(color, count): &(Rgb, u32)| Sample { color, lab: oklab(color), weight: count.isqrt() };
    let samples: Vec<_> = histogram.par_iter().with_min_len(BATCH).map(sample).collect();

    let mut centres = first_guess(&samples, wanted);
    // A photograph has samples enough to be well placed from the start.
    for _ in 0..((1 << 19) / samples.len()).clamp(1, 8) {
        centres = recentre(&samples, centres);
    }

    let mut best = vec![None; centres.len()];
    for (sample, cluster) in samples.iter().zip(clusters(&samples, &centres)) {
        let cost = (distance(sample.lab, centres[cluster]) + 1e-4) / sample.weight as f32;
        if best[cluster].is_none_or(|(least, _)| cost < least) {
            best[cluster] = Some((cost, sample));
        }
    }
    // A centre can end up nearest to nothing.
    let mut chosen: Vec<_> = best.into_iter().flatten().map(|(_, sample)| sample).collect();
    let labs: Vec<_> = chosen.iter().map(|sample| sample.lab).collect();
    chosen.extend(worst_served(&samples, &labs, wanted));
    chosen.iter().map(|sample| sample.color).collect()
}

fn first_guess(samples: &[Sample], wanted: usize) -> Vec<Oklab> {
    // Scaled down if need be, since the library wants the total to fit 32 bits.
    let total: u64 = samples.iter().map(|sample| u64::from(sample.weight)).sum();
    let scale = (total >> 31) as u32 + 1;
    let (colors, weights) =
        samples.iter().map(|s| (palette::Oklab::from(s.lab), s.weight.div_ceil(scale))).unzip();
    let counts = PaletteCounts::new(colors, weights).expect("the total fits");
    let wu = WuF32x3::run_palette_counts(&counts, BinnerF32x3::oklab_from_srgb8());
    let guess = wu.expect("there are samples").palette(PaletteSize::from_usize_clamped(wanted));
    let mut centres: Vec<Oklab> = guess.iter().map(|&color| color.into()).collect();

    // Wu's method cannot part close colours, so it may stop short.
    centres.extend(worst_served(samples, &centres, wanted).iter().map(|sample| sample.lab));
    centres
}

/// The samples to add to `centres`, each in turn where it helps most, for there to be `wanted`.
fn worst_served<'a>(samples: &'a [Sample], centres: &[Oklab], wanted: usize) -> Vec<&'a Sample> {
    if centres.len() >= wanted {
        return Vec::new();
    }
    let nearest = Nearest::new(centres);
    let error = |sample: &Sample, centre| distance(sample.lab, centre) * sample.weight as f32;
    let mut errors: Vec<_> = samples.iter().map(|s| error(s, centres[nearest.to(s.lab)])).collect();
    let next = |_| {
        let worst = (0..samples.len()).max_by(|&a, &b| errors[a].total_cmp(&errors[b]));
        let worst = &samples[worst.unwrap_or(0)];
        for (least, sample) in errors.iter_mut().zip(samples) {
            *least = least.min(error(sample, worst.lab));
        }
        worst
    };
    (centres.len()..wanted).map(next).collect()
}

/// The centre that is nearest to each sample.
fn clusters(samples: &[Sample], centres: &[Oklab]) -> Vec<usize> {
    let nearest = Nearest::new(centres);
    samples.par_iter().with_min_len(BATCH).map(|sample| nearest.to(sample.lab)).collect()
}

/// One round of k-means.
fn recentre(samples: &[Sample], mut centres: Vec<Oklab>) -> Vec<Oklab> {
    let mut sums = vec![([0.0; 3], 0.0); centres.len()];
    // One thread adds, since sums of floats depend on their order.
    for (sample, cluster) in samples.iter().zip(clusters(samples, &centres)) {
        let (sum, weight) = &mut sums[cluster];
        *sum = std::array::from_fn(|axis| {
            sum[axis] + f64::from(sample.lab[axis]) * f64::from(sample.weight)
        });
        *weight += f64::from(sample.weight);
    }
    for (centre, (sum, weight)) in centres.iter_mut().zip(sums) {
        if weight > 0.0 {
            *centre = sum.map(|axis| (axis / weight) as f32);
        }
    }
    centres
}

fn distance(a: Oklab, b: Oklab) -> f32 {
    a.iter().zip(b).map(|(a, b)| (a - b) * (a - b)).sum()
}
