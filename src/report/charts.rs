//! The distribution of advantages, and the growth of the number of unbeatable dice.

use std::collections::BTreeMap;

use itertools::Itertools;
use plotters::prelude::*;

use super::figure::{Area, Axis, Drawing, Drawn, INK, Legend, frame};
use crate::base::grouped;
use crate::store::FacesRow;

const MOST_BARS: u32 = 150;
const PALE: RGBColor = RGBColor(125, 175, 210);

/// The dice of each advantage.
pub(super) struct Distribution(pub BTreeMap<u32, u128>);

impl Drawing for Distribution {
    fn draw<B: DrawingBackend>(&self, area: &Area<B>) -> Drawn<B> {
        let (plot, mut legend) = Legend::beside(area);
        let width = self.0.keys().last().map_or(1, |greatest| greatest / MOST_BARS + 1);
        // The unbeatable dice keep a bar of their own.
        let bars = self
            .0
            .iter()
            .into_grouping_map_by(|(advantage, _)| advantage.div_ceil(width))
            .fold(0, |all, _, (_, dice)| all + dice);
        let bars = bars
            .into_iter()
            .map(|(bar, dice)| (f64::from(bar), (dice as f64).log10()))
            .sorted_by(|one, other| one.0.total_cmp(&other.0))
            .collect_vec();
        let (step, floor) = (f64::from(width), -0.3);
        let (last, tallest) = bars.iter().fold((2.0, 1.0), |(last, tallest), &(bar, height)| {
            (bar.max(last), height.max(tallest))
        });

        let x = Axis {
            title: "advantage of the best counter",
            range: 0.5 - step..last * step + 1.0,
            label: &|it| it.to_string(),
        };
        let power = |exponent: i64| {
            if tallest < 4.8 {
                grouped(10_u64.pow(exponent.max(0) as u32))
            } else {
                format!("1e{exponent}")
            }
        };
        let mut chart = frame(
            &plot,
            x,
            Axis { title: "dice (logarithmic scale)", range: floor..tallest + 0.2, label: &power },
        )?;
        chart.draw_series(bars.iter().map(|&(bar, height)| {
            let corners = [((bar - 0.9) * step + 0.5, floor), ((bar - 0.1) * step + 0.5, height)];
            Rectangle::new(corners, if bar == 0.0 { INK } else { PALE }.filled())
        }))?;
        legend.swatch("unbeatable", INK)?;
        legend.swatch("beatable", PALE)?;
        if width > 1 { legend.heading(&format!("{} values a bar", grouped(width))) } else { Ok(()) }
    }
}

pub(super) struct Growth(pub Vec<FacesRow>);

impl Drawing for Growth {
    fn draw<B: DrawingBackend>(&self, area: &Area<B>) -> Drawn<B> {
        let (plot, mut legend) = Legend::beside(area);
        let faces = self.0.iter().map(|row| row.faces).minmax().into_option().unwrap_or_default();
        let most =
            self.0.iter().map(|row| row.unbeatable.max(row.prediction.dice)).fold(1, u64::max);
        let x = Axis {
            title: "faces",
            range: faces.0 as f64 - 1.0..faces.1 as f64 + 1.0,
            label: &|it| it.to_string(),
        };
        let chart = frame(
            &plot,
            x,
            Axis {
                title: "unbeatable dice",
                range: 0.0..most as f64 * 1.05,
                label: &|it| it.to_string(),
            },
        )?;

        let (listed, found) =
            (|at| Circle::new(at, 4, PALE.filled()), |at| Circle::new(at, 1, INK.filled()));
        // Points that nearly coincide are drawn once, which keeps the picture within TeX's memory.
        let points = |count: fn(&FacesRow) -> u64| {
            let points = self
                .0
                .iter()
                .map(|row| chart.backend_coord(&(row.faces as f64, count(row) as f64)));
            points.unique_by(|&(x, y)| (x / 2, y / 2)).collect_vec()
        };
        points(|row| row.prediction.dice).into_iter().try_for_each(|at| area.draw(&listed(at)))?;
        points(|row| row.unbeatable).into_iter().try_for_each(|at| area.draw(&found(at)))?;
        let entries =
            [listed(legend.entry("in the families")?), found(legend.entry("found by search")?)];
        entries.iter().try_for_each(|symbol| legend.area.draw(symbol))
    }
}
