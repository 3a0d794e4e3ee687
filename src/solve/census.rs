//! How often each face occurs in a whole collective.

use num_bigint::BigInt;

use crate::dice::{Frame, counting};

/// Counts the faces at each height, over all dice of the frame.
///
/// A die with j or more faces at v is any die of j fewer faces and a sum less by j·v, and adding
/// those counts over j counts each die once for each of its faces at v.
pub(crate) fn faces_by_height(frame: Frame) -> Vec<BigInt> {
    let sum = frame.sum as usize;
    let mut census = vec![BigInt::ZERO; frame.cap as usize + 1];
    let mut by_sum = vec![BigInt::ZERO; sum + 1];
    by_sum[0] = 1.into();
    for others in 0..frame.faces {
        if others > 0 {
            counting::add_face(&mut by_sum, others, frame.cap)
                .expect("big integers do not overflow");
        }
        let rests = by_sum.iter().rev().step_by(frame.faces - others);
        for (faces, dice) in census.iter_mut().zip(rests) {
            *faces += dice;
        }
    }
    census
}
