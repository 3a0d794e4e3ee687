//! What the search by lines looks for.

use crate::dice::Frame;
use crate::solve::reply;

/// The dice of a frame whose advantage is at most t.
#[derive(Clone, Copy)]
pub(super) struct Goal {
    pub faces: i64,
    pub sum: i64,
    pub cap: i64,
    /// The most that an opponent may be worth: n² + t.
    pub allowed: i64,
}

impl Goal {
    pub fn new(Frame { faces, sum, cap, .. }: Frame, bound: i64) -> Self {
        let faces = faces as i64;
        Self { faces, sum, cap, allowed: faces * faces + bound }
    }

    pub fn bound(self) -> i64 {
        self.allowed - self.faces * self.faces
    }

    /// The worth of a height above all faces.
    pub fn full_worth(self) -> i64 {
        2 * self.faces
    }

    /// How far all heights fall short of the full worth. A face adds 2 for each height below it,
    /// and 1 for its own.
    pub fn shortfalls(self) -> i64 {
        2 * self.sum + self.faces
    }

    pub fn advantage(self, heights: &[i64]) -> i64 {
        let frame = Frame { faces: heights.len(), sum: self.sum, cap: self.cap, floor: 0 };
        reply::by_margin(frame, heights).optimum()
    }

    pub fn is_met_by(self, heights: &[i64]) -> bool {
        self.advantage(heights) <= self.bound()
    }
}
