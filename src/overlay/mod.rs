//! What to draw, as plain data, for the editor, pictures and games alike.
//!
//! A game uses [`SeenGround`] to show where a player would be seen.

#[doc(hidden)]
mod draw;
#[doc(hidden)]
mod flat;
mod ground;
#[doc(hidden)]
mod labels;
#[doc(hidden)]
mod live;
#[doc(hidden)]
mod mark;
#[doc(hidden)]
mod palette;
#[doc(hidden)]
mod roster;
#[doc(hidden)]
mod storey;
#[doc(hidden)]
mod switches;
#[doc(hidden)]
mod symbol;

pub use ground::{SeenGround, Walker};
#[doc(hidden)]
pub use {
    draw::legend,
    flat::{Flat, SWATCH_SIZE},
    labels::{LabelPlacer, round_length},
    live::{Counts, Live, Pace, Request, Shot, Timings, Watch},
    mark::{Dash, Drawing, Fill, Image, LegendEntry, Mark, Pattern, Raster, Stroke, Swatch},
    palette::{Ink, Material, Palette, Rgb, Rgba, Theme, heat, mix, translucent},
    roster::Roster,
    storey::Storey,
    switches::{Overlay, Switches},
    symbol::Symbol,
};
