use glam::{Vec3, Vec3Swizzles};

use super::{Coverage, Lane, Patch};
use crate::overlay::{
    Drawing, Fill, Ink, Palette, Storey, Stroke, Swatch, Symbol, heat, translucent,
};
use crate::review::study::{OPACITY, ramp};
use crate::review::words;

/// Of blind spots, so many of the largest are labelled.
const LABELLED: usize = 8;

/// What a heat map of coverage shows.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
pub enum Map {
    /// The share of the time for which a spot is watched
    #[default]
    Share,
    /// How many viewers watch it at some time
    Viewers,
    /// The longest time for which nobody does
    SafeWindow,
    /// Only where nobody ever does
    Blind,
}

impl Coverage {
    /// With a viewer, given by its place, it shows what that one watches, alone and with others.
    pub fn drawing(&self, map: Map, viewer: Option<usize>, storey: Storey) -> Drawing {
        let mut drawing = Drawing::default();
        let watched = || self.patches.items.iter().filter(|patch| !patch.is_blind());
        let most_viewers = watched().map(|patch| patch.viewers.len()).max().unwrap_or(0).max(2);
        // The rim of a view is watched for an instant, and must not set the scale.
        let mut windows: Vec<f32> = watched().map(|patch| patch.longest_safe).collect();
        windows.sort_unstable_by(f32::total_cmp);
        let longest =
            windows.get(windows.len() * 9 / 10).map_or(1.0, |window| window.ceil().max(1.0));
        let warmth = |patch: &Patch| match (viewer, map) {
            (Some(viewer), _) => patch
                .viewers
                .contains(&(viewer as u32))
                .then_some(f32::from(patch.viewers.len() == 1)),
            (None, Map::Share) => Some(patch.share),
            (None, Map::Viewers) => {
                Some((patch.viewers.len() - 1) as f32 / (most_viewers - 1) as f32)
            }
            (None, Map::SafeWindow) => Some(1.0 - patch.longest_safe / longest),
            (None, Map::Blind) => None,
        };
        let green = Palette::DARK.ink(Ink::Good);
        let blind = Fill::new(Ink::Rgb(green), if map == Map::Blind { 0.55 } else { 0.22 });
        drawing.raster(self.patches.raster(storey, |patch| {
            if patch.is_blind() {
                (viewer.is_none() && self.stage.holds(patch.spot.feet))
                    .then_some(translucent(green, blind.opacity))
            } else {
                warmth(patch).map(|warmth| translucent(heat(warmth), OPACITY))
            }
        }));
        if let Some(name) =
            viewer.and_then(|viewer| self.viewers.get(viewer)).map(|viewer| &viewer.name)
        {
            let swatch = |warmth: f32| Swatch::Fill(Fill::new(Ink::Rgb(heat(warmth)), OPACITY));
            drawing.explain(format!("Watched by {name} alone"), swatch(1.0));
            drawing.explain(format!("Watched by {name} and others"), swatch(0.0));
            return drawing;
        }
        match map {
            Map::Share => drawing.explain("Watched, 0 to 100 % of the time", ramp()),
            Map::Viewers => {
                drawing.explain(format!("Watched by 1 to {most_viewers} viewers"), ramp())
            }
            Map::SafeWindow => {
                drawing.explain(format!("Longest safe window, {longest} s or more to none"), ramp())
            }
            Map::Blind => {}
        }
        drawing.explain("Never watched", Swatch::Fill(blind));
        let is_shown = |at: Vec3| {
            self.patches.shown_at(at.xz(), storey).is_some_and(|patch| patch.spot.feet == at)
        };
        for spot in self.blind_spots.iter().filter(|spot| is_shown(spot.at)).take(LABELLED) {
            drawing.symbol(spot.at, Symbol::Dot, Ink::Good);
            drawing.label(spot.at, words::rough_area(spot.area), Ink::Good);
        }
        drawing
    }
}

impl Lane {
    pub fn drawing(&self) -> Drawing {
        let (mut drawing, stroke) = (Drawing::default(), Stroke::new(Ink::Text, 2.5));
        drawing.line(self.path.iter().map(|point| point.at), stroke);
        drawing.explain("Lane", Swatch::Stroke(stroke));
        self.replay.draw(&mut drawing);
        drawing
    }
}
