//! Choosing an instruction set.

use core::fmt;

use fearless_simd::Level;

use crate::scalar::Processor;

/// An instruction set that this machine can run. Every level draws the same pixels.
///
/// The best is used unless [`Canvas::with_simd`](crate::Canvas::with_simd) names another, which
/// only tests and benchmarks need.
#[derive(Clone, Copy)]
pub struct SimdLevel(Option<Level>, Processor);

impl SimdLevel {
    /// No vector unit: the path that microcontrollers take.
    pub const SCALAR: Self = Self(None, Processor::NATIVE);

    /// The fastest level: found at run time with the `std` feature, else at compile time.
    #[inline]
    pub fn best() -> Self {
        let level = Level::try_detect().unwrap_or(Level::baseline());
        // The kernels need a byte shuffle, which SSE2 lacks.
        #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
        if level.as_sse4_2().is_none() {
            return Self::SCALAR;
        }
        Self(Some(level), Processor::NATIVE)
    }

    /// Every level that this machine has, slowest first. With the `testing` feature there are two
    /// scalar ones, and the first aligns its stores as a Cortex-M0 must.
    pub fn available() -> impl Iterator<Item = Self> {
        let best = Self::best().vector();
        #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
        let levels = [
            best.and_then(Level::as_sse4_2).map(Level::Sse4_2),
            best.and_then(Level::as_avx2).map(Level::Avx2),
            best.and_then(Level::as_avx512).map(Level::Avx512),
        ];
        #[cfg(not(any(target_arch = "x86", target_arch = "x86_64")))]
        let levels = [best];
        let scalar = [
            #[cfg(feature = "testing")]
            Self(None, Processor::ALIGNED),
            Self::SCALAR,
        ];
        let vector = levels.into_iter().flatten().map(|level| Self(Some(level), Processor::NATIVE));
        scalar.into_iter().chain(vector)
    }

    /// `scalar`, `sse4.2`, `avx2`, `avx512`, `neon` or `simd128`.
    pub fn name(self) -> &'static str {
        match self.vector() {
            #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
            Some(Level::Sse4_2(_)) => "sse4.2",
            #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
            Some(Level::Avx2(_)) => "avx2",
            #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
            Some(Level::Avx512(_)) => "avx512",
            #[cfg(target_arch = "aarch64")]
            Some(Level::Neon(_)) => "neon",
            #[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
            Some(Level::WasmSimd128(_)) => "simd128",
            _ => "scalar",
        }
    }

    /// The level to dispatch on. A constant `None` on targets with no vector unit, so that they
    /// carry no vector kernels.
    #[inline(always)]
    pub(crate) fn vector(self) -> Option<Level> {
        self.0.filter(|level| !level.is_fallback())
    }

    /// Whether the compile target has any level but the scalar one.
    pub(crate) const HAS_VECTORS: bool = cfg!(any(
        target_arch = "x86",
        target_arch = "x86_64",
        target_arch = "aarch64",
        target_feature = "simd128",
    ));

    /// What the scalar kernels act for.
    #[inline(always)]
    pub(crate) fn processor(self) -> Processor {
        self.1
    }
}

impl fmt::Debug for SimdLevel {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

/// Runs `$kernel`, compiled for `$level`. Unlike fearless_simd's own, it leaves out SSE2 and
/// captures by value, so that it comes down to a jump with its arguments in registers.
#[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
macro_rules! dispatch {
    ($level:expr, $simd:ident => $kernel:expr) => {{
        use fearless_simd::{Level, Simd};
        match $level {
            Level::Avx512($simd) => Simd::vectorize(
                $simd,
                #[inline(always)]
                move || $kernel,
            ),
            Level::Avx2($simd) => Simd::vectorize(
                $simd,
                #[inline(always)]
                move || $kernel,
            ),
            Level::Sse4_2($simd) => Simd::vectorize(
                $simd,
                #[inline(always)]
                move || $kernel,
            ),
            _ => unreachable!(),
        }
    }};
}
#[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
pub(crate) use dispatch;
#[cfg(not(any(target_arch = "x86", target_arch = "x86_64")))]
pub(crate) use fearless_simd::dispatch;
