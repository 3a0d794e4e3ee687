//! Filled rectangles under a drawing. Unlike those of plotters, they need not lie on whole pixels,
//! so a bar or a cell may be as narrow as its value needs.

use std::collections::BTreeMap;

use itertools::Itertools;
use plotters::coord::types::RangedCoordf64;
use plotters::prelude::*;

/// TeX takes a time that grows with the square of a path's length.
const BLOCKS_IN_A_PATH: usize = 50;

/// For each colour, the left, right, top and bottom of its rectangles, in pixels.
#[derive(Default)]
pub(super) struct Blocks(BTreeMap<(u8, u8, u8), Vec<[f64; 4]>>);

impl Blocks {
    /// Fills the rectangle between two positions on each axis of the chart.
    pub fn fill<B: DrawingBackend>(
        &mut self,
        chart: &ChartContext<B, Cartesian2d<RangedCoordf64, RangedCoordf64>>,
        x: [f64; 2],
        y: [f64; 2],
        colour: RGBColor,
    ) {
        let (across, up) = (chart.x_range(), chart.y_range());
        let start = chart.backend_coord(&(across.start, up.start));
        let end = chart.backend_coord(&(across.end, up.end));
        let pixel = |share: f64, from: i32, to: i32| f64::from(from) + share * f64::from(to - from);
        let x = x.map(|x| pixel((x - across.start) / (across.end - across.start), start.0, end.0));
        let y = y.map(|y| pixel((y - up.start) / (up.end - up.start), start.1, end.1));
        self.0.entry(colour.rgb()).or_default().push([x[0], x[1], y[0], y[1]]);
    }

    pub fn svg(&self) -> String {
        let block =
            |[x, to_x, y, to_y]: &[f64; 4]| format!("M{x:.2} {y:.2}H{to_x:.2}V{to_y:.2}H{x:.2}z");
        let path = |((red, green, blue), blocks): (_, &Vec<_>)| {
            let outline = blocks.iter().map(block).join("");
            format!("<path fill=\"rgb({red},{green},{blue})\" d=\"{outline}\"/>\n")
        };
        self.0.iter().map(|(&colour, blocks)| path((colour, blocks))).collect()
    }

    pub fn tikz(&self) -> String {
        let block = |[x, to_x, y, to_y]: &[f64; 4]| {
            format!("({x:.2},{y:.2})rectangle({to_x:.2},{to_y:.2})")
        };
        let mut commands = String::new();
        for ((red, green, blue), blocks) in &self.0 {
            commands += &format!("\\definecolor{{ink}}{{RGB}}{{{red},{green},{blue}}}\n");
            for path in blocks.chunks(BLOCKS_IN_A_PATH) {
                commands += &format!("\\fill[ink] {};\n", path.iter().map(block).join(" "));
            }
        }
        commands
    }
}
