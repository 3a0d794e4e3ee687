//! SIMD vectors of unsigned integers, in whichever width a solver needs.

use std::sync::LazyLock;

use fearless_simd::prelude::*;
use fearless_simd::{Level, SimdIntElement};

/// The number of lanes in the vector with the narrowest ones.
pub const MAX_LANES: usize = 64;

/// Chooses the best instructions that this processor has, unless `COUNTERDICE_PORTABLE` is set.
/// Every solver takes its level from here.
pub fn detect() -> Level {
    static IS_PORTABLE: LazyLock<bool> =
        LazyLock::new(|| std::env::var_os("COUNTERDICE_PORTABLE").is_some());
    if *IS_PORTABLE { Level::baseline() } else { Level::new() }
}

/// A vector of unsigned lanes.
pub trait Lanes<S: Simd>: SimdInt<S, Element: Lane> {
    #[inline(always)]
    fn all(simd: S, value: usize) -> Self {
        Self::splat(simd, Lane::narrow(value))
    }
}

impl<S: Simd, V: SimdInt<S, Element: Lane>> Lanes<S> for V {}

pub trait Lane: SimdIntElement {
    const GREATEST: usize;

    /// Keeps the low bits of `value`.
    fn narrow(value: usize) -> Self;

    fn widen(self) -> usize;
}

macro_rules! lane {
    ($($unsigned:ty),*) => {$(
        impl Lane for $unsigned {
            const GREATEST: usize = Self::MAX as usize;

            #[inline(always)]
            fn narrow(value: usize) -> Self {
                value as Self
            }

            #[inline(always)]
            fn widen(self) -> usize {
                self as usize
            }
        }
    )*};
}

lane!(u8, u16, u32);
