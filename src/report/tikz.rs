//! A back end for plotters that writes TikZ, so that a figure's text is set in the paper's font.

use std::convert::Infallible;

use itertools::Itertools;
use plotters_backend::text_anchor::{HPos, VPos};
use plotters_backend::{
    BackendColor, BackendCoord, BackendStyle, BackendTextStyle, DrawingBackend, DrawingErrorKind,
    FontTransform,
};

use crate::output::latex::escape;

/// The width in points of a line of one pixel.
const POINTS_PER_STROKE: f64 = 0.4;

type Drawn = Result<(), DrawingErrorKind<Infallible>>;

/// A canvas that appends a TikZ command for each thing drawn on it.
pub(super) struct Tikz<'a> {
    pub commands: &'a mut String,
    pub size: (u32, u32),
}

/// Wraps drawing commands in a picture, scaled to fit the text of `article` and `amsart`.
pub(super) fn picture(commands: &str, (width, height): (u32, u32)) -> String {
    format!(
        "\\begin{{tikzpicture}}\
         [x=0.47pt,y=-0.47pt,line width=0.4pt,inner sep=0pt,font=\\scriptsize]\n\
         \\useasboundingbox (0,0) rectangle ({width}, {height});\n\
         {commands}\\end{{tikzpicture}}%\n"
    )
}

impl Tikz<'_> {
    fn path(&mut self, style: &impl BackendStyle, fill: bool, path: String) -> Drawn {
        let BackendColor { alpha, rgb: (red, green, blue) } = style.color();
        if alpha <= 0.0 {
            return Ok(());
        }
        let command = if fill {
            "\\fill[ink]".into()
        } else {
            let width = POINTS_PER_STROKE * f64::from(style.stroke_width());
            format!("\\draw[ink][line width={width:.1}pt]")
        };
        self.commands.push_str(&format!(
            "\\definecolor{{ink}}{{RGB}}{{{red},{green},{blue}}}{command} {path};\n"
        ));
        Ok(())
    }
}

fn point((x, y): BackendCoord) -> String {
    format!("({x},{y})")
}

fn polyline(points: impl IntoIterator<Item = BackendCoord>) -> String {
    points.into_iter().map(point).join("--")
}

impl DrawingBackend for Tikz<'_> {
    type ErrorType = Infallible;

    fn get_size(&self) -> (u32, u32) {
        self.size
    }

    fn ensure_prepared(&mut self) -> Drawn {
        Ok(())
    }

    fn present(&mut self) -> Drawn {
        Ok(())
    }

    fn draw_pixel(&mut self, (x, y): BackendCoord, colour: BackendColor) -> Drawn {
        self.draw_rect((x, y), (x + 1, y + 1), &colour, true)
    }

    fn draw_line<S: BackendStyle>(
        &mut self,
        from: BackendCoord,
        to: BackendCoord,
        style: &S,
    ) -> Drawn {
        self.draw_path([from, to], style)
    }

    fn draw_rect<S: BackendStyle>(
        &mut self,
        one: BackendCoord,
        other: BackendCoord,
        style: &S,
        fill: bool,
    ) -> Drawn {
        self.path(style, fill, format!("{} rectangle {}", point(one), point(other)))
    }

    fn draw_path<S: BackendStyle, I: IntoIterator<Item = BackendCoord>>(
        &mut self,
        points: I,
        style: &S,
    ) -> Drawn {
        self.path(style, false, polyline(points))
    }

    fn draw_circle<S: BackendStyle>(
        &mut self,
        centre: BackendCoord,
        radius: u32,
        style: &S,
        fill: bool,
    ) -> Drawn {
        self.path(style, fill, format!("{} circle ({radius})", point(centre)))
    }

    fn fill_polygon<S: BackendStyle, I: IntoIterator<Item = BackendCoord>>(
        &mut self,
        corners: I,
        style: &S,
    ) -> Drawn {
        let outline = polyline(corners);
        if outline.is_empty() { Ok(()) } else { self.path(style, true, outline + "--cycle") }
    }

    fn draw_text<S: BackendTextStyle>(&mut self, text: &str, style: &S, at: BackendCoord) -> Drawn {
        if text.is_empty() {
            return Ok(());
        }
        let anchor = match (style.anchor().v_pos, style.anchor().h_pos) {
            (VPos::Top, _) => "north",
            (VPos::Bottom, _) => "south",
            (VPos::Center, HPos::Left) => "west",
            (VPos::Center, HPos::Right) => "east",
            (VPos::Center, HPos::Center) => "center",
        };
        let rotation =
            if matches!(style.transform(), FontTransform::Rotate270) { ",rotate=90" } else { "" };
        let colour = if style.color().rgb == (255, 255, 255) { ",white" } else { "" };
        self.commands.push_str(&format!(
            "\\node[anchor={anchor}{rotation}{colour}] at {} {{{}}};\n",
            point(at),
            escape(text)
        ));
        Ok(())
    }
}
