//! Shrinks a box until some die reaches each of its limits.
//!
//! Faces can rise from `low` to `high` one step at a time, so a box holds a die of every sum between
//! theirs. The i-th face can therefore be x exactly when raising the faces from i on to x leaves the
//! sum of `low` at most the dice's, and lowering those up to i leaves that of `high` at least so.

/// Tightens ascending limits for dice of this sum. Returns false if there is no such die.
#[inline(always)]
pub(super) fn tighten(low: &mut [u16], high: &mut [u16], sum: u32) -> bool {
    let (least, most) = (total(low), total(high));
    if least > sum || most < sum {
        return false;
    }
    let slack = sum - least;
    lower_the_highs(low, high, slack);
    let excess = total(high) - sum;
    // No face can span more than the slack, so a greater excess forces none upwards.
    if excess < slack {
        raise_the_lows(low, high, excess);
    }
    true
}

/// Heights are below 2¹⁶ and faces fewer than 2¹⁶, so no sum in this file wraps.
#[inline(always)]
pub(super) fn total(heights: &[u16]) -> u32 {
    heights.iter().fold(0, |total, &height| total.wrapping_add(height.into()))
}

#[inline(always)]
fn lower_the_highs(low: &[u16], high: &mut [u16], slack: u32) {
    for (place, limit) in high.iter_mut().enumerate() {
        let (mut height, mut available, mut faces) = (u32::from(*limit), slack, 0_u32);
        for &later in &low[place..] {
            if u32::from(later) >= height {
                break;
            }
            faces = faces.wrapping_add(1);
            available = available.wrapping_add(later.into());
            if height.wrapping_mul(faces) > available {
                height = available / faces;
            }
        }
        *limit = height as u16;
    }
}

#[inline(always)]
fn raise_the_lows(low: &mut [u16], high: &[u16], excess: u32) {
    for (place, limit) in low.iter_mut().enumerate() {
        let (mut height, mut needed, mut faces) = (u32::from(*limit), 0_u32, 0_u32);
        for &earlier in high[..=place].iter().rev() {
            if u32::from(earlier) <= height {
                break;
            }
            faces = faces.wrapping_add(1);
            needed = needed.wrapping_add(earlier.into());
            if height.wrapping_mul(faces).wrapping_add(excess) < needed {
                height = (needed - excess).div_ceil(faces);
            }
        }
        *limit = height as u16;
    }
}
