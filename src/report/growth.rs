//! The growth of the number of unbeatable dice with the number of faces.

use itertools::Itertools;
use plotters::prelude::*;

use super::blocks::Blocks;
use super::figure::{Area, Axis, Chart, Drawing, Drawn, PALE, PLOT_HEIGHT, draw_axes, number};
use super::legend::{Legend, Symbol};
use crate::store::FacesRow;

const PREDICTED: Symbol = Symbol::Disc(PALE);
const FOUND: Symbol = Symbol::Dot;

/// The unbeatable dice that were predicted and found for each number of faces.
pub(super) struct Growth(pub Vec<FacesRow>);

impl Growth {
    /// The pixel of each row's `count`. Points that nearly coincide are given once, which keeps the
    /// picture within TeX's memory.
    fn points<B: DrawingBackend>(
        &self,
        chart: &Chart<B>,
        count: fn(&FacesRow) -> u64,
    ) -> Vec<(i32, i32)> {
        self.0
            .iter()
            .map(|row| chart.backend_coord(&(row.faces as f64, count(row) as f64)))
            .unique_by(|&(x, y)| (x / 2, y / 2))
            .collect()
    }
}

fn legend() -> Legend {
    Legend::default().with(None, [(PREDICTED, "in the families"), (FOUND, "found by search")])
}

impl Drawing for Growth {
    fn height(&self) -> u32 {
        PLOT_HEIGHT + legend().height()
    }

    fn draw<B: DrawingBackend>(&self, area: &Area<B>, _: &mut Blocks) -> Drawn<B> {
        const HEADROOM: f64 = 1.05;
        let (plot, below) = area.split_vertically(PLOT_HEIGHT);
        let (least_faces, most_faces) =
            self.0.iter().map(|row| row.faces).minmax().into_option().unwrap_or_default();
        let most_dice =
            self.0.iter().map(|row| row.unbeatable.max(row.prediction.dice)).fold(1, u64::max);
        let x = Axis {
            title: "faces",
            range: least_faces as f64 - 1.0..most_faces as f64 + 1.0,
            label: &number,
        };
        let y = Axis {
            title: "unbeatable dice",
            range: 0.0..most_dice as f64 * HEADROOM,
            label: &number,
        };
        let chart = draw_axes(&plot, x, y)?;
        for point in self.points(&chart, |row| row.prediction.dice) {
            PREDICTED.draw(area, point, 4)?;
        }
        for point in self.points(&chart, |row| row.unbeatable) {
            FOUND.draw(area, point, 2)?;
        }
        legend().draw(&below)
    }
}
